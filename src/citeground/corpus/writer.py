"""Write facts to a store."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import assert_never

from citeground.corpus import schema
from citeground.model.authority import Act, Case, Coverage, Fact, Period, Provenance, Provision, Treatment, VolumeYears
from citeground.model.keys import split_key


def write_store(path: Path, facts: Iterable[Fact]) -> None:
    """Replace the store at `path`, all at once: a failure leaves the old one as it was."""
    draft = path.with_name(path.name + ".partial")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as db:
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
            db.executescript(schema.TABLES)
            rows = _Rows(db)
            for fact in facts:
                rows.add(fact)
            db.execute("INSERT INTO caption (caption) VALUES ('optimize')")
            db.commit()
            db.execute("VACUUM")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class _Rows:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._sources: dict[Provenance, int] = {}
        self._collections: dict[str, int] = {}

    def add(self, fact: Fact) -> None:
        source = self._source(fact.source)
        match fact:
            case Case():
                keys, names = "\n".join(fact.keys), "\n".join(fact.names)
                row = self._insert("decision", None, source, keys, names, fact.court, fact.year, fact.decided)
                words = names.replace("'", "").replace("’", "")
                self._db.execute("INSERT INTO caption (rowid, names) VALUES (?, ?)", (row, words))
                for key in fact.keys:
                    self._insert("address", *self._address(key), row)
            case Act():
                self._insert("act", fact.key, source, fact.title, *_period(fact.period))
            case Provision():
                periods = json.dumps([_period(period) for period in fact.periods], ensure_ascii=False)
                is_undated = fact.periods == (Period(),)
                self._insert("provision", *self._address(fact.key), source, None if is_undated else periods)
            case Coverage():
                limits = fact.last_page, fact.since, fact.ceiling, fact.lists_former
                self._insert("coverage", self._collection(fact.collection), source, fact.completeness, *limits)
            case Treatment():
                self._insert("treatment", fact.key, fact.by_name, source, fact.kind, fact.by_key, fact.on)
            case VolumeYears():
                self._insert("volume_years", self._collection(fact.collection), source, fact.first, fact.last)
            case _:
                assert_never(fact)

    def _insert(self, table: str, *values: object) -> int | None:
        marks = ", ".join("?" * len(values))
        row = [value.isoformat() if isinstance(value, date) else value for value in values]
        return self._db.execute(f"INSERT INTO {table} VALUES ({marks})", row).lastrowid

    def _source(self, source: Provenance) -> int:
        if source not in self._sources:
            row = self._sources[source] = len(self._sources) + 1
            self._insert("source", row, source.id, source.title, source.origin, source.as_of, source.may_accuse)
        return self._sources[source]

    def _collection(self, key: str) -> int:
        if key not in self._collections:
            self._collections[key] = len(self._collections) + 1
            self._insert("collection", key, self._collections[key])
        return self._collections[key]

    def _address(self, key: str) -> tuple[int, str]:
        collection, number = split_key(key)
        return self._collection(collection), number


def _period(period: Period) -> tuple[str | None, ...]:
    start, end = (day.isoformat() if day else None for day in (period.start, period.end))
    return start, end, period.started_by, period.ended_by
