"""Turn the facts of one part into a store's rows."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple
from datetime import date

from citeground.corpus.store.outlines import packed
from citeground.corpus.store.schema import ON_DEMAND
from citeground.model.authority import (
    Act,
    Case,
    Coverage,
    Enactment,
    Miss,
    Outline,
    Period,
    Provenance,
    Provision,
    Reference,
    Text,
    VolumeYears,
)
from citeground.model.facts import Fact
from citeground.model.history import Invalidation, NamedTreatment, Remark, Revision, Treatment, TreatmentKind
from citeground.model.keys import split_key

TABLE_OF = {
    Act: "act",
    Coverage: "coverage",
    Enactment: "enactment",
    Invalidation: "invalidation",
    Miss: "miss",
    NamedTreatment: "named_treatment",
    Outline: "outline",
    Provision: "provision",
    Reference: "reference",
    Remark: "remark",
    Revision: "revision",
    Text: "text",
    Treatment: "treatment",
    VolumeYears: "volume_years",
    Case: "decision",
}
_BATCH = 2000
# A register of case numbers has nearly as many collections as cases.
_COLLECTIONS_REMEMBERED = 200_000
# Millions of rows go into these in no order. Sorting them first keeps the time linear and the log small.
_SORTED_FIRST = {"address": "1, 2, 3", "reference": "1, 2"}


def caption_words(names: str) -> str:
    return names.replace("'", "").replace("’", "")


class PartRows:
    """Writes one part, inside the caller's transaction."""

    def __init__(self, db: sqlite3.Connection, part: int, first_decision: int) -> None:
        self._db, self._part = db, part
        self.last_decision = first_decision - 1
        self._pending: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._sources: dict[Provenance, int] = {}
        self._collections: dict[str, int] = {}
        self._tallies: defaultdict[tuple[int, str, str], list[int]] = defaultdict(lambda: [0, 0])

    def write(self, facts: Iterable[Fact]) -> dict[str, int]:
        """Returns how many rows went into each table."""
        for table in _SORTED_FIRST:
            self._db.execute(f"CREATE TEMP TABLE IF NOT EXISTS unsorted_{table} AS SELECT * FROM {table} WHERE 0")
        source, source_row = None, 0
        for count, fact in enumerate(facts, 1):
            if type(fact) not in TABLE_OF:
                raise TypeError(f"{type(fact).__name__} is not a kind of fact")
            if fact.source is not source:
                source, source_row = fact.source, self._source(fact.source)
            self._add(fact, source_row)
            if count % _BATCH == 0 or isinstance(fact, Text):
                self._flush()
        counts: defaultdict[str, int] = defaultdict(int)
        for (source_row, table, court), (count, year) in self._tallies.items():
            self._pending["tally"].append((self._part, source_row, table, court, count, year or None))
            counts[table] += count
        self._flush()
        for table, order in _SORTED_FIRST.items():
            self._db.execute(f"INSERT OR IGNORE INTO {table} SELECT * FROM unsorted_{table} ORDER BY {order}")
            self._db.execute(f"DELETE FROM unsorted_{table}")
        return dict(counts)

    def _add(self, fact: Fact, source: int) -> None:
        table, part = TABLE_OF[type(fact)], self._part
        row: tuple[object, ...]
        court, year = "", 0
        match fact:
            case Case():
                row, court, year = self._decision(fact, source), fact.court or "", fact.year or 0
            case Reference():
                row = fact.cited, fact.citing, part, source, fact.times
            case Provision():
                periods = json.dumps([_period(period) for period in fact.periods], ensure_ascii=False)
                row = *self._address(fact.key), part, source, None if fact.periods == (Period(),) else periods
            case Outline():
                row = *self._address(fact.key), part, source, _day(fact.since), fact.is_whole, packed(fact.parts)
            case Enactment():
                row = fact.key, fact.parallel, part, source, _day(fact.enacted), fact.last_page
            case Text():
                stored = json.dumps(fact.pages), zlib.compress(fact.body.encode(errors="replace"))
                row = fact.of, part, source, fact.kind, fact.author, *_period(fact.period)[:2], *stored
            case Act():
                row = fact.key, part, source, fact.title, *_period(fact.period)
            case Coverage():
                limits = fact.last_page, _day(fact.since), _day(fact.until), fact.ceiling, fact.lists_former
                row = self._collection(fact.collection), part, source, fact.completeness, *limits
            case Treatment():
                row = fact.key, fact.by_name, part, source, TreatmentKind(fact.kind), fact.by_key, _day(fact.on)
                row += (fact.name, fact.point) if isinstance(fact, NamedTreatment) else ()
            case Invalidation():
                row = fact.key, fact.pin, fact.by, part, source, fact.kind, _day(fact.on), fact.point, _day(fact.until)
            case Remark():
                said = fact.kind, fact.words, fact.sentence.encode(errors="replace").decode(), fact.said_in
                cited = json.dumps(astuple(fact.about)), json.dumps(astuple(fact.by)) if fact.by else None
                row = fact.about.key, part, source, *said, fact.is_on_appeal, *cited
            case Revision():
                row = *self._address(fact.key), _day(fact.on), fact.by, fact.pin, fact.kind, part, source
            case VolumeYears():
                row = self._collection(fact.collection), part, source, fact.first, fact.last
            case Miss():
                row = fact.key, fact.name or "", part, source, fact.nearest
        self._pending[table].append(row)
        tally = self._tallies[source, table, court]
        tally[0] += 1
        tally[1] = max(tally[1], year)

    def _decision(self, case: Case, source: int) -> tuple[object, ...]:
        if isinstance(case.keys, str) or isinstance(case.names, str) or not (case.keys and any(case.names)):
            raise ValueError("a case needs a tuple of keys and a tuple of names")
        self.last_decision += 1
        names = "\n".join(" ".join(name.split()) for name in case.names if name)
        self._pending["caption (rowid, names)"].append((self.last_decision, caption_words(names)))
        self._pending["address"] += [(*self._address(key), self.last_decision) for key in case.keys]
        if case.state or case.has_every_caption:
            self._pending["decision_detail"].append((self.last_decision, case.state, case.has_every_caption))
        details = case.court, case.year, _day(case.decided), case.last_page, case.record
        return self.last_decision, source, "\n".join(case.keys), names, *details

    def _flush(self) -> None:
        for table, rows in self._pending.items():
            for statement in ON_DEMAND.get(table, ()):
                self._db.execute(statement)
            target = f"unsorted_{table}" if table in _SORTED_FIRST else table
            # Where a part states a fact twice, the later one stands.
            verb = "INSERT" if table.startswith("caption") else "REPLACE"
            self._db.executemany(f"{verb} INTO {target} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        self._pending.clear()

    def _source(self, source: Provenance) -> int:
        if source not in self._sources:
            values = source.id, source.title, source.origin, _day(source.as_of), source.may_accuse
            same = "SELECT id FROM source WHERE (slug, title, origin, as_of, may_accuse) = (?, ?, ?, ?, ?)"
            held = self._db.execute(same, values).fetchone()
            added = held or [self._db.execute("INSERT INTO source VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid]
            self._sources[source] = added[0]
        return self._sources[source]

    def _collection(self, key: str) -> int:
        if key not in self._collections:
            if len(self._collections) >= _COLLECTIONS_REMEMBERED:
                self._collections.clear()
            held = self._db.execute("SELECT id FROM collection WHERE key = ?", (key,)).fetchone()
            added = held or [self._db.execute("INSERT INTO collection VALUES (NULL, ?)", (key,)).lastrowid]
            self._collections[key] = added[0]
        return self._collections[key]

    def _address(self, key: str) -> tuple[int, str]:
        collection, number = split_key(key)
        return self._collection(collection), number


def _day(day: date | None) -> str | None:
    """A datetime, which is a date to Python, is kept without its time."""
    return date.isoformat(day) if day else None


def _period(period: Period) -> tuple[str | None, ...]:
    return _day(period.start), _day(period.end), period.started_by, period.ended_by
