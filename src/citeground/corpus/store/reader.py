"""Read one store."""

import json
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from citeground.corpus.store import schema
from citeground.corpus.store.outlines import unpacked
from citeground.model.authority import (
    OWN_FILES,
    Act,
    Case,
    Cited,
    Completeness,
    Coverage,
    Enactment,
    Fact,
    Invalidation,
    Miss,
    NamedTreatment,
    Outline,
    Period,
    Provenance,
    Provision,
    Remark,
    Revision,
    RevisionKind,
    Text,
    TextKind,
    Treatment,
    TreatmentKind,
    VolumeYears,
)
from citeground.model.errors import CorpusError
from citeground.model.keys import split_key

_IN_COLLECTION = "collection = (SELECT id FROM collection WHERE key = ?)"
_DECISION = "SELECT source, keys, names, court, year, decided, last_page, record"
_WITH_DETAIL = f"{_DECISION}, state, has_every_caption FROM decision LEFT JOIN decision_detail USING (id)"
_WITHOUT_DETAIL = f"{_DECISION}, NULL, NULL FROM decision"
_MOST_NAMESAKES = 200
_TEXTS_AT_ONCE = 200
_CAP = "cap"
_KINDS: dict[str, TreatmentKind | RevisionKind] = {k: k for k in TreatmentKind} | {k: k for k in RevisionKind}


@dataclass(frozen=True, slots=True)
class PartRecord:
    name: str
    written: datetime
    facts: int


@dataclass(frozen=True, slots=True)
class Tally:
    source: Provenance
    table: str
    court: str
    count: int
    latest_year: int | None


def require_a_store(db: sqlite3.Connection, path: Path) -> None:
    """Raise if the file is not a store that this release can use. A new store has its tables when it appears."""
    facts = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = db.execute(facts).fetchone()
    if not tables:
        raise CorpusError(f"{path}: is empty, so what it held is lost; copy it again, or delete it and import again")
    if application != schema.APPLICATION_ID:
        raise CorpusError(f"{path}: is not a citeground corpus")
    if version > schema.FORMAT_VERSION:
        raise CorpusError(f"{path}: has format {version}, from a newer citeground; upgrade to read it")


class Store:
    """The `Holdings` of one file. One that `is_frozen` has no writer, and is safe to share between threads."""

    def __init__(self, path: Path, is_frozen: bool = False) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._sources: dict[int, Provenance] = {}
        self._is_frozen = is_frozen
        self._tables: set[str] | None = None
        self._is_empty: dict[str, bool] = {}
        try:
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable={is_frozen:d}"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False, isolation_level=None)
            weakref.finalize(self, self._db.close)
            require_a_store(self._db, path)
        except sqlite3.Error as error:
            raise CorpusError(f"{path}: cannot be opened as a corpus ({error})") from error

    def hold_still(self) -> int:
        """Show no later change until `let_go`. The number returned differs after each change."""
        self._rows("BEGIN")
        self._rows("SELECT 1 FROM part LIMIT 1")
        return int(self._rows("PRAGMA data_version")[0][0])

    def let_go(self) -> None:
        self._db.rollback()
        self._tables = None

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except UnicodeEncodeError:
            return []  # A key with a lone surrogate in it is in no store.
        except sqlite3.Error as error:
            raise CorpusError(f"{self.path}: cannot be read as a corpus ({error})") from error

    def _source(self, row: int) -> Provenance:
        if row not in self._sources:
            [(_, slug, title, origin, day, accuses)] = self._rows("SELECT * FROM source WHERE id = ?", row)
            self._sources[row] = Provenance(
                id=slug, title=title, origin=origin, as_of=date.fromisoformat(day), may_accuse=bool(accuses)
            )
        return self._sources[row]

    def part(self, name: str) -> PartRecord | None:
        return next(iter(self._parts("WHERE name = ?", name)), None)

    def parts(self) -> list[PartRecord]:
        return self._parts("ORDER BY written, name")

    def parts_with_texts(self) -> list[tuple[PartRecord, int]]:
        """Each with how many it has."""
        counts = "SELECT part AS id, sum(count) AS texts FROM tally WHERE kind = 'text' GROUP BY 1"
        rows = self._rows(f"SELECT name, written, facts, texts FROM part JOIN ({counts}) USING (id) ORDER BY name")
        return [(PartRecord(name, datetime.fromisoformat(day), facts), texts) for name, day, facts, texts in rows]

    def date_of(self, part: str) -> date | None:
        """The date of the latest source of a part's facts."""
        sources = "SELECT source FROM tally WHERE part = (SELECT id FROM part WHERE name = ?)"
        return _day(self._rows(f"SELECT max(as_of) FROM source WHERE id IN ({sources})", part)[0][0])

    def facts_in(self, part: str) -> Iterator[Fact]:
        """Its cases, and then its texts, treatments and provisions.

        A store does not keep what parts a provision's number from its act, so compare those keys by `split_key`.
        """
        own = "part = (SELECT id FROM part WHERE name = ?)"
        numbered = "SELECT decision.id FROM part JOIN decision ON decision.id BETWEEN first_decision AND last_decision"
        yield from self._cases(f"{numbered} WHERE name = ?", part)
        yield from self.texts_in(part)
        yield from self._treatments(own, part)
        listing = f"SELECT key, number, source, periods FROM provision JOIN collection ON collection = id WHERE {own}"
        for collection, number, source, periods in self._rows(listing, part):
            yield self._provision(f"{collection}/{number}", source, periods)

    def _parts(self, clause: str, *values: object) -> list[PartRecord]:
        rows = self._rows(f"SELECT name, written, facts FROM part {clause}", *values)
        return [PartRecord(name, datetime.fromisoformat(written), facts) for name, written, facts in rows]

    def tallies(self) -> list[Tally]:
        rows = self._rows("SELECT source, kind, court, sum(count), max(latest_year) FROM tally GROUP BY 1, 2, 3")
        return [Tally(self._source(source), *rest) for source, *rest in rows]

    def latest_date(self) -> date | None:
        return _day(self._rows("SELECT max(as_of) FROM source WHERE id IN (SELECT source FROM tally)")[0][0])

    def whole_volumes(self) -> list[str]:
        of_cases = "EXISTS (SELECT 1 FROM address WHERE address.collection = coverage.collection)"
        claims = f"SELECT collection FROM coverage WHERE completeness != ? AND {of_cases}"
        claimed = self._rows(f"SELECT key FROM collection WHERE id IN ({claims})", Completeness.PARTIAL)
        return [
            key for (key,) in claimed if any(c.completeness is not Completeness.PARTIAL for c in self.coverages(key))
        ]

    def cases(self, key: str) -> list[Case]:
        return self._cases(f"SELECT decision FROM address WHERE {_IN_COLLECTION} AND number = ?", *split_key(key))

    def cases_in(self, collection: str) -> list[Case]:
        return self._cases(f"SELECT decision FROM address WHERE {_IN_COLLECTION}", collection)

    def cases_named(self, words: Sequence[str], collection: str | None = None) -> list[Case]:
        if not (query := " ".join(f'"{word}"' for word in words if word.isalnum())):
            return []
        named = "SELECT rowid FROM caption WHERE caption MATCH ?"
        if collection is None:
            return self._cases(f"{named} LIMIT {_MOST_NAMESAKES}", query)
        # The plus keeps SQLite from searching the captions anew for each case of the volume.
        in_it = f"SELECT decision FROM address WHERE {_IN_COLLECTION} AND +decision IN ({named})"
        return self._cases(in_it, collection, query)

    def printed_cases(self) -> list[Case]:
        files = "SELECT id FROM source WHERE slug = ?"
        # Without the first query, a dump's millions of decisions would all be read.
        has_any = self._rows(f"{files} LIMIT 1", OWN_FILES)
        return self._cases(f"SELECT id FROM decision WHERE source IN ({files})", OWN_FILES) if has_any else []

    def cases_filed_as(self, records: Iterable[str]) -> list[Case]:
        filed = "SELECT id FROM decision WHERE record IN (SELECT value FROM json_each(?))"
        return self._cases(filed, json.dumps(list(records)))

    def _cases(self, ids: str, *values: object) -> list[Case]:
        if self._lacks("decision"):
            return []
        decisions = _WITH_DETAIL if self._has("decision_detail") else _WITHOUT_DETAIL
        cases = [
            Case(
                keys=tuple(keys.split("\n")),
                names=tuple(names.split("\n")),
                source=self._source(source),
                court=court,
                year=year,
                decided=_day(decided),
                last_page=last_page,
                record=record,
                state=state,
                has_every_caption=bool(is_whole),
            )
            for source, keys, names, court, year, decided, last_page, record, state, is_whole in self._rows(
                f"{decisions} WHERE id IN ({ids})", *values
            )
        ]
        return [_cap_flaws().corrected_case(case) if case.source.id == _CAP else case for case in cases]

    def _lacks(self, table: str) -> bool:
        """Known only of a frozen store. Each built-in one fills few tables, and asking the rest costs as much."""
        if self._is_frozen and table not in self._is_empty:
            self._is_empty[table] = not (self._has(table) and self._rows(f"SELECT 1 FROM {table} LIMIT 1"))
        return self._is_empty.get(table, False)

    def treatments(self, key: str) -> list[Treatment]:
        plain = [] if self._lacks("treatment") else self._treatments("key = ?", key)
        return [*plain, *self._named_treatments(key)] if self._has("named_treatment") else plain

    def _named_treatments(self, key: str) -> Iterator[NamedTreatment]:
        rows = self._rows("SELECT * FROM named_treatment WHERE key = ?", key)
        for _, by_name, _, source, kind, by_key, day, name, point in rows:
            yield NamedTreatment(
                key=key,
                kind=TreatmentKind(kind),
                by_name=by_name,
                by_key=by_key,
                on=date.fromisoformat(day),
                source=self._source(source),
                name=name,
                point=point,
            )

    def _treatments(self, condition: str, value: str) -> list[Treatment]:
        query = f"SELECT * FROM treatment WHERE {condition}"
        return [
            Treatment(
                key=key,
                kind=TreatmentKind(kind),
                by_name=by_name,
                by_key=by_key,
                on=date.fromisoformat(day),
                source=self._source(source),
            )
            for key, by_name, _, source, kind, by_key, day in self._rows(query, value)
        ]

    def remarked_keys(self) -> list[str]:
        rows = self._rows("SELECT DISTINCT key FROM remark ORDER BY 1") if self._has("remark") else []
        return [key for (key,) in rows]

    def remarks(self, key: str) -> list[Remark]:
        rows = self._rows("SELECT * FROM remark WHERE key = ?", key) if self._has("remark") else []
        return [
            Remark(
                about=_cited(about),
                kind=_KINDS[kind],
                words=words,
                sentence=sentence,
                said_in=said_in,
                source=self._source(source),
                by=_cited(by) if by else None,
                is_on_appeal=bool(is_on_appeal),
                speaker=next(iter(self._cases("SELECT id FROM decision WHERE record = ?", said_in)), None)
                or next(iter(self.cases(said_in)), None),
            )
            for _, _, source, kind, words, sentence, said_in, is_on_appeal, about, by in rows
        ]

    def revisions(self, key: str) -> list[Revision]:
        return [*self._revisions(key), *(self._invalidations(key) if self._has("invalidation") else ())]

    def _invalidations(self, key: str) -> Iterator[Invalidation]:
        rows = self._rows("SELECT * FROM invalidation WHERE key = ?", key)
        for _, pin, by, _, source, kind, day, point, until in rows:
            yield Invalidation(
                key=key,
                kind=RevisionKind(kind),
                by=by,
                on=date.fromisoformat(day),
                source=self._source(source),
                pin=pin,
                point=point,
                until=_day(until),
            )

    def _revisions(self, key: str) -> list[Revision]:
        # Every edition of an act repeats the notes of those before it.
        query = f"""SELECT day, by, pin, kind, max(source) FROM revision WHERE {_IN_COLLECTION} AND number = ?
                    GROUP BY 1, 2, 3, 4"""
        return [
            Revision(
                key=key, kind=RevisionKind(kind), by=by, on=date.fromisoformat(day), pin=pin, source=self._source(row)
            )
            for day, by, pin, kind, row in (self._rows(query, *split_key(key)) if self._has("revision") else ())
        ]

    def _has(self, table: str) -> bool:
        if self._tables is None:
            tables = {name for (name,) in self._rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
            # A writer may add one at any time, but not while the store is held still.
            self._tables = tables if self._is_frozen or self._db.in_transaction else None
            return table in tables
        return table in self._tables

    def misses(self, key: str) -> list[Miss]:
        if self._lacks("miss"):
            return []
        return [
            Miss(key=key, name=name or None, source=self._source(source), nearest=nearest)
            for _, name, _, source, nearest in self._rows("SELECT * FROM miss WHERE key = ?", key)
        ]

    def has_texts(self) -> bool:
        return bool(self._rows("SELECT 1 FROM text LIMIT 1"))

    def texts(self, of: str) -> list[Text]:
        texts = self._texts("of = ?", of)
        if not texts or texts[0].source.id != _CAP:
            return texts
        volume = f"us:{of.removeprefix('cap:').rpartition('/')[0]}"
        filed = f"SELECT decision FROM address JOIN decision ON decision = id WHERE {_IN_COLLECTION} AND record = ?"
        case = next(iter(self._cases(filed, volume, of)), None)
        return _cap_flaws().corrected_texts(case, texts) if case else texts

    def texts_in(self, part: str) -> Iterator[Text]:
        """A few at a time: a part can have millions."""
        step = "SELECT rowid FROM text WHERE part = (SELECT id FROM part WHERE name = ?) AND rowid > ? ORDER BY 1"
        last = 0
        while rows := self._rows(f"{step} LIMIT {_TEXTS_AT_ONCE}", part, last):
            yield from self._texts(f"rowid IN ({step} LIMIT {_TEXTS_AT_ONCE})", part, last)
            [last] = rows[-1]

    def _texts(self, condition: str, *values: object) -> list[Text]:
        return [
            Text(
                of=of,
                kind=TextKind(kind),
                body=zlib.decompress(body).decode(),
                source=self._source(source),
                author=author,
                pages=tuple(map(tuple, json.loads(pages))),
                period=_period(start, end, None, None),
            )
            for of, _, source, kind, author, start, end, pages, body in self._rows(
                f"SELECT * FROM text WHERE {condition} ORDER BY rowid", *values
            )
        ]

    def volume_years(self, collection: str) -> VolumeYears | None:
        if self._lacks("volume_years"):
            return None
        for _, _, source, first, last in self._rows(f"SELECT * FROM volume_years WHERE {_IN_COLLECTION}", collection):
            return VolumeYears(collection=collection, first=first, last=last, source=self._source(source))
        return None

    def coverages(self, collection: str) -> list[Coverage]:
        claims = [
            Coverage(
                collection=collection,
                completeness=Completeness(completeness),
                source=self._source(source),
                last_page=last_page,
                since=_day(since),
                until=_day(until),
                ceiling=ceiling,
                lists_former=bool(lists_former),
            )
            for _, _, source, completeness, last_page, since, until, ceiling, lists_former in self._rows(
                f"SELECT * FROM coverage WHERE {_IN_COLLECTION} ORDER BY part DESC", collection
            )
        ]
        return [_cap_flaws().corrected_coverage(claim) if claim.source.id == _CAP else claim for claim in claims]

    def provisions(self, key: str) -> list[Provision]:
        if self._lacks("provision"):
            return []
        query = f"SELECT source, periods FROM provision WHERE {_IN_COLLECTION} AND number = ? ORDER BY part DESC"
        return [self._provision(key, source, stored) for source, stored in self._rows(query, *split_key(key))]

    def _provision(self, key: str, source: int, stored: str | None) -> Provision:
        periods = tuple(_period(*period) for period in json.loads(stored)) if stored else (Period(),)
        return Provision(key=key, source=self._source(source), periods=periods)

    def outlines(self, key: str) -> list[Outline]:
        query = f"SELECT * FROM outline WHERE {_IN_COLLECTION} AND number = ? ORDER BY part DESC"
        return [
            Outline(key=key, parts=unpacked(parts), source=self._source(row), since=_day(since), is_whole=bool(whole))
            for *_, row, since, whole, parts in (self._rows(query, *split_key(key)) if self._has("outline") else ())
        ]

    def enactments(self, key: str) -> list[Enactment]:
        rows = self._rows("SELECT * FROM enactment WHERE key = ?", key) if self._has("enactment") else []
        return [
            Enactment(
                key=key, parallel=parallel, enacted=date.fromisoformat(day), source=self._source(row), last_page=last
            )
            for _, parallel, _, row, day, last in rows
        ]

    def numbers(self, collection: str) -> set[str]:
        both = " UNION ".join(f"SELECT number FROM {t} WHERE {_IN_COLLECTION}" for t in ("provision", "address"))
        return {number for (number,) in self._rows(both, collection, collection)}

    def act(self, key: str) -> Act | None:
        return max(self._acts("key = ? ORDER BY part DESC", key), key=lambda act: act.source.as_of, default=None)

    def acts(self, jurisdiction: str) -> list[Act]:
        return self._acts("key GLOB ?", f"{jurisdiction}:*")

    def _acts(self, condition: str, value: str) -> list[Act]:
        return [
            Act(key=key, title=title, source=self._source(source), period=_period(*period))
            for key, _, source, title, *period in self._rows(f"SELECT * FROM act WHERE {condition}", value)
        ]


def _cap_flaws() -> Any:
    from citeground.corpus.sources.cap import flaws  # It loads the US reporters, which most stores do not need.

    return flaws


def _cited(stored: str) -> Cited:
    key, name, court, year, *pin = json.loads(stored)
    return Cited(key=key, name=name, court=court, year=year, pin=next(iter(pin), None))


def _day(stored: str | None) -> date | None:
    return date.fromisoformat(stored) if stored else None


def _period(start: str | None, end: str | None, started_by: str | None, ended_by: str | None) -> Period:
    return Period(start=_day(start), end=_day(end), started_by=started_by, ended_by=ended_by)
