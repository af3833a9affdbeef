"""Read one store."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from citeground.corpus.store import history
from citeground.corpus.store.connection import IN_COLLECTION, Connection, stored_day
from citeground.corpus.store.flaws import flaws_of
from citeground.corpus.store.outlines import unpacked
from citeground.model.authority import (
    OWN_FILES,
    Act,
    Case,
    Completeness,
    Coverage,
    Enactment,
    Miss,
    Outline,
    Period,
    Provenance,
    Provision,
    Text,
    TextKind,
    VolumeYears,
)
from citeground.model.facts import Fact
from citeground.model.history import (
    Remark,
    Revision,
    Treatment,
)
from citeground.model.keys import split_key

_DECISION = "SELECT source, keys, names, court, year, decided, last_page, record"
_WITH_DETAIL = f"{_DECISION}, state, has_every_caption FROM decision LEFT JOIN decision_detail USING (id)"
_WITHOUT_DETAIL = f"{_DECISION}, NULL, NULL FROM decision"
_MOST_NAMESAKES = 200
_TEXTS_AT_ONCE = 200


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


class Store(Connection):
    """The `Holdings` of one file."""

    def part(self, name: str) -> PartRecord | None:
        return next(iter(self._parts("WHERE name = ?", name)), None)

    def parts(self) -> list[PartRecord]:
        return self._parts("ORDER BY written, name")

    def parts_with_texts(self) -> list[tuple[PartRecord, int]]:
        """Each with how many it has."""
        counts = "SELECT part AS id, sum(count) AS texts FROM tally WHERE kind = 'text' GROUP BY 1"
        rows = self.rows(f"SELECT name, written, facts, texts FROM part JOIN ({counts}) USING (id) ORDER BY name")
        return [(PartRecord(name, datetime.fromisoformat(day), facts), texts) for name, day, facts, texts in rows]

    def date_of(self, part: str) -> date | None:
        """The date of the latest source of a part's facts."""
        sources = "SELECT source FROM tally WHERE part = (SELECT id FROM part WHERE name = ?)"
        return stored_day(self.rows(f"SELECT max(as_of) FROM source WHERE id IN ({sources})", part)[0][0])

    def facts_in(self, part: str) -> Iterator[Fact]:
        """Its cases, and then its texts, treatments and provisions.

        A store does not keep what parts a provision's number from its act, so compare those keys by `split_key`.
        """
        own = "part = (SELECT id FROM part WHERE name = ?)"
        numbered = "SELECT decision.id FROM part JOIN decision ON decision.id BETWEEN first_decision AND last_decision"
        yield from self._cases(f"{numbered} WHERE name = ?", part)
        yield from self.texts_in(part)
        yield from history.plain_treatments(self, own, part)
        listing = f"SELECT key, number, source, periods FROM provision JOIN collection ON collection = id WHERE {own}"
        for collection, number, source, periods in self.rows(listing, part):
            yield self._provision(f"{collection}/{number}", source, periods)

    def _parts(self, clause: str, *values: object) -> list[PartRecord]:
        rows = self.rows(f"SELECT name, written, facts FROM part {clause}", *values)
        return [PartRecord(name, datetime.fromisoformat(written), facts) for name, written, facts in rows]

    def tallies(self) -> list[Tally]:
        rows = self.rows("SELECT source, kind, court, sum(count), max(latest_year) FROM tally GROUP BY 1, 2, 3")
        return [Tally(self.source(source), *rest) for source, *rest in rows]

    def latest_date(self) -> date | None:
        return stored_day(self.rows("SELECT max(as_of) FROM source WHERE id IN (SELECT source FROM tally)")[0][0])

    def whole_volumes(self) -> list[str]:
        of_cases = "EXISTS (SELECT 1 FROM address WHERE address.collection = coverage.collection)"
        claims = f"SELECT collection FROM coverage WHERE completeness != ? AND {of_cases}"
        claimed = self.rows(f"SELECT key FROM collection WHERE id IN ({claims})", Completeness.PARTIAL)
        return [
            key for (key,) in claimed if any(c.completeness is not Completeness.PARTIAL for c in self.coverages(key))
        ]

    def cases(self, key: str) -> list[Case]:
        return self._cases(f"SELECT decision FROM address WHERE {IN_COLLECTION} AND number = ?", *split_key(key))

    def cases_in(self, collection: str) -> list[Case]:
        return self._cases(f"SELECT decision FROM address WHERE {IN_COLLECTION}", collection)

    def cases_named(self, words: Sequence[str], collection: str | None = None) -> list[Case]:
        if not (query := " ".join(f'"{word}"' for word in words if word.isalnum())):
            return []
        named = "SELECT rowid FROM caption WHERE caption MATCH ?"
        if collection is None:
            return self._cases(f"{named} LIMIT {_MOST_NAMESAKES}", query)
        # The plus keeps SQLite from searching the captions anew for each case of the volume.
        in_it = f"SELECT decision FROM address WHERE {IN_COLLECTION} AND +decision IN ({named})"
        return self._cases(in_it, collection, query)

    def printed_cases(self) -> list[Case]:
        files = "SELECT id FROM source WHERE slug = ?"
        # Without the first query, a dump's millions of decisions would all be read.
        has_any = self.rows(f"{files} LIMIT 1", OWN_FILES)
        return self._cases(f"SELECT id FROM decision WHERE source IN ({files})", OWN_FILES) if has_any else []

    def cases_filed_as(self, records: Iterable[str]) -> list[Case]:
        filed = "SELECT id FROM decision WHERE record IN (SELECT value FROM json_each(?))"
        return self._cases(filed, json.dumps(list(records)))

    def _cases(self, ids: str, *values: object) -> list[Case]:
        if self.lacks("decision"):
            return []
        decisions = _WITH_DETAIL if self.has("decision_detail") else _WITHOUT_DETAIL
        cases = [
            Case(
                keys=tuple(keys.split("\n")),
                names=tuple(names.split("\n")),
                source=self.source(source),
                court=court,
                year=year,
                decided=stored_day(decided),
                last_page=last_page,
                record=record,
                state=state,
                has_every_caption=bool(is_whole),
            )
            for source, keys, names, court, year, decided, last_page, record, state, is_whole in self.rows(
                f"{decisions} WHERE id IN ({ids})", *values
            )
        ]
        return [flaws.corrected_case(case) if (flaws := flaws_of(case.source)) else case for case in cases]

    def treatments(self, key: str) -> list[Treatment]:
        return history.treatments(self, key)

    def remarked_keys(self) -> list[str]:
        return history.remarked_keys(self)

    def remarks(self, key: str) -> list[Remark]:
        return history.remarks(self, key, self._speaker)

    def _speaker(self, of: str) -> Case | None:
        return next(iter(self._cases("SELECT id FROM decision WHERE record = ?", of) or self.cases(of)), None)

    def revisions(self, key: str) -> list[Revision]:
        return history.revisions(self, key)

    def misses(self, key: str) -> list[Miss]:
        if self.lacks("miss"):
            return []
        return [
            Miss(key=key, name=name or None, source=self.source(source), nearest=nearest)
            for _, name, _, source, nearest in self.rows("SELECT * FROM miss WHERE key = ?", key)
        ]

    def has_texts(self) -> bool:
        return bool(self.rows("SELECT 1 FROM text LIMIT 1"))

    def texts(self, of: str) -> list[Text]:
        texts = self._texts("of = ?", of)
        if not texts or not (flaws := flaws_of(texts[0].source)):
            return texts
        filed = f"SELECT decision FROM address JOIN decision ON decision = id WHERE {IN_COLLECTION} AND record = ?"
        case = next(iter(self._cases(filed, flaws.volume_of(of), of)), None)
        return flaws.corrected_texts(case, texts) if case else texts

    def texts_in(self, part: str) -> Iterator[Text]:
        """A few at a time: a part can have millions."""
        step = "SELECT rowid FROM text WHERE part = (SELECT id FROM part WHERE name = ?) AND rowid > ? ORDER BY 1"
        last = 0
        while rows := self.rows(f"{step} LIMIT {_TEXTS_AT_ONCE}", part, last):
            yield from self._texts(f"rowid IN ({step} LIMIT {_TEXTS_AT_ONCE})", part, last)
            [last] = rows[-1]

    def _texts(self, condition: str, *values: object) -> list[Text]:
        return [
            Text(
                of=of,
                kind=TextKind(kind),
                body=zlib.decompress(body).decode(),
                source=self.source(source),
                author=author,
                pages=tuple(map(tuple, json.loads(pages))),
                period=_period(start, end, None, None),
            )
            for of, _, source, kind, author, start, end, pages, body in self.rows(
                f"SELECT * FROM text WHERE {condition} ORDER BY rowid", *values
            )
        ]

    def volume_years(self, collection: str) -> VolumeYears | None:
        if self.lacks("volume_years"):
            return None
        for _, _, source, first, last in self.rows(f"SELECT * FROM volume_years WHERE {IN_COLLECTION}", collection):
            return VolumeYears(collection=collection, first=first, last=last, source=self.source(source))
        return None

    def coverages(self, collection: str) -> list[Coverage]:
        claims = [
            Coverage(
                collection=collection,
                completeness=Completeness(completeness),
                source=self.source(source),
                last_page=last_page,
                since=stored_day(since),
                until=stored_day(until),
                ceiling=ceiling,
                lists_former=bool(lists_former),
            )
            for _, _, source, completeness, last_page, since, until, ceiling, lists_former in self.rows(
                f"SELECT * FROM coverage WHERE {IN_COLLECTION} ORDER BY part DESC", collection
            )
        ]
        return [flaws.corrected_coverage(claim) if (flaws := flaws_of(claim.source)) else claim for claim in claims]

    def provisions(self, key: str) -> list[Provision]:
        if self.lacks("provision"):
            return []
        query = f"SELECT source, periods FROM provision WHERE {IN_COLLECTION} AND number = ? ORDER BY part DESC"
        return [self._provision(key, source, stored) for source, stored in self.rows(query, *split_key(key))]

    def _provision(self, key: str, source: int, stored: str | None) -> Provision:
        periods = tuple(_period(*period) for period in json.loads(stored)) if stored else (Period(),)
        return Provision(key=key, source=self.source(source), periods=periods)

    def outlines(self, key: str) -> list[Outline]:
        query = f"SELECT * FROM outline WHERE {IN_COLLECTION} AND number = ? ORDER BY part DESC"
        return [
            Outline(
                key=key, parts=unpacked(parts), source=self.source(row), since=stored_day(since), is_whole=bool(whole)
            )
            for *_, row, since, whole, parts in (self.rows(query, *split_key(key)) if self.has("outline") else ())
        ]

    def enactments(self, key: str) -> list[Enactment]:
        rows = self.rows("SELECT * FROM enactment WHERE key = ?", key) if self.has("enactment") else []
        return [
            Enactment(
                key=key, parallel=parallel, enacted=date.fromisoformat(day), source=self.source(row), last_page=last
            )
            for _, parallel, _, row, day, last in rows
        ]

    def numbers(self, collection: str) -> set[str]:
        both = " UNION ".join(f"SELECT number FROM {t} WHERE {IN_COLLECTION}" for t in ("provision", "address"))
        return {number for (number,) in self.rows(both, collection, collection)}

    def act(self, key: str) -> Act | None:
        return max(self._acts("key = ? ORDER BY part DESC", key), key=lambda act: act.source.as_of, default=None)

    def acts(self, jurisdiction: str) -> list[Act]:
        return self._acts("key GLOB ?", f"{jurisdiction}:*")

    def _acts(self, condition: str, value: str) -> list[Act]:
        return [
            Act(key=key, title=title, source=self.source(source), period=_period(*period))
            for key, _, source, title, *period in self.rows(f"SELECT * FROM act WHERE {condition}", value)
        ]


def _period(start: str | None, end: str | None, started_by: str | None, ended_by: str | None) -> Period:
    return Period(start=stored_day(start), end=stored_day(end), started_by=started_by, ended_by=ended_by)
