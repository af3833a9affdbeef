"""What a corpus covers, from where, how old that is, and what it lacks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from citeground.corpus.ages import DUMP, STALE_AFTER, decisions_known_until
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.layers import builtin_stores
from citeground.corpus.store.reader import Store, Tally
from citeground.jurisdictions.us.courts import circuits, court_name, highest_courts

# Each of these courts has published many times more.
_FEWEST_CASES_OF_A_COURT = 1000
_SUPREME_COURT_INDEX = "us-reports"
# What these hold does not change, so their age says nothing.
_CLOSED = frozenset(
    (
        "cap",
        "cap-most-cited",
        "courtlistener-circuits",
        "cited-in-opinions",
        "history-in-opinions",
        "known-bad-law",
        "corroborated",
        "us-reports-companions",
        "volume-years",
    )
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Holding:
    """What one store has from one source."""

    store: str
    source: str
    origin: str
    oldest: date
    newest: date
    age_in_days: int
    is_stale: bool
    rows: Counter[str]
    """By table."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CourtHolding:
    court: str
    name: str
    cases: int
    """Those from sources that may contradict a citation. A case that two stores hold counts twice."""
    latest_year: int | None
    gap: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    path: Path
    holdings: Sequence[Holding]
    whole_volumes: dict[str, list[int]]
    """For each reporter, the volumes in which a citation can be proved false."""
    courts: Sequence[CourtHolding]
    """The least that a litigator needs: the Supreme Court, the circuits, and each state's highest court."""


def status(folder: CorpusFolder, today: date) -> Status:
    stores = {store.path.stem: store for store in folder.stores()}
    stores |= {f"built-in {store.path.stem}": store for store in builtin_stores()}
    with folder.snapshot():
        tallies = {name: store.tallies() for name, store in stores.items()}
        current = decisions_known_until(folder)
        return Status(
            path=folder.path,
            holdings=[holding for name, own in tallies.items() for holding in _holdings(name, own, today, current)],
            whole_volumes=_whole_volumes(list(stores.values())),
            courts=_courts(tallies, today, current),
        )


def _holdings(store: str, tallies: Sequence[Tally], today: date, current: date | None) -> list[Holding]:
    by_title = defaultdict(list)
    for tally in tallies:
        by_title[tally.source.title].append(tally)
    holdings = []
    for title, own in by_title.items():
        days, source = [tally.source.as_of for tally in own], own[0].source
        rows: Counter[str] = Counter()
        for tally in own:
            rows[tally.table] += tally.count
        # Weekly updates keep a dump current.
        known_until = current if store == DUMP and current else max(days)
        holding = Holding(
            store=store,
            source=title,
            origin=source.origin,
            oldest=min(days),
            newest=max(days),
            age_in_days=max((today - max(days)).days, 0),
            is_stale=source.id not in _CLOSED and today - known_until > STALE_AFTER,
            rows=rows,
        )
        holdings.append(holding)
    return holdings


def _whole_volumes(stores: Sequence[Store]) -> dict[str, list[int]]:
    volumes = defaultdict(set)
    for collection in (collection for store in stores for collection in store.whole_volumes()):
        number, _, reporter = collection.removeprefix("us:").partition(" ")
        if number.isdecimal():
            volumes[reporter].add(int(number))
    return {reporter: sorted(numbers) for reporter, numbers in sorted(volumes.items())}


def _courts(tallies: dict[str, list[Tally]], today: date, current: date | None) -> list[CourtHolding]:
    by_court = defaultdict(list)
    for store, own in tallies.items():
        for tally in own:
            if tally.table == "decision" and tally.source.may_accuse:
                by_court[tally.court].append((store, tally))
    courts = []
    for court in ("scotus", *(court.id for court in (*circuits(), *highest_courts()))):
        held = by_court[court]
        whole = [
            current if store == DUMP and current else tally.source.as_of
            for store, tally in held
            if (store == DUMP or tally.source.id == _SUPREME_COURT_INDEX) and tally.count >= _FEWEST_CASES_OF_A_COURT
        ]
        gap: str | None
        if not whole:
            gap = "scattered cases only" if held else "not covered"
        else:
            gap = f"nothing after {max(whole)}" if today - max(whole) > STALE_AFTER else None
        cases = sum(tally.count for _, tally in held)
        latest = max((tally.latest_year for _, tally in held if tally.latest_year), default=None)
        courts.append(CourtHolding(court=court, name=court_name(court), cases=cases, latest_year=latest, gap=gap))
    return courts
