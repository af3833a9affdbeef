"""Read one store."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from citeground.corpus import schema
from citeground.model.authority import (
    Act,
    Case,
    Completeness,
    Coverage,
    Period,
    Provenance,
    Provision,
    Treatment,
    TreatmentKind,
    VolumeYears,
)
from citeground.model.errors import CorpusError
from citeground.model.keys import split_key

_IN_COLLECTION = "collection = (SELECT id FROM collection WHERE key = ?)"
_DECISION = "SELECT source, keys, names, court, year, decided FROM decision"
_MOST_NAMESAKES = 200


class Store:
    """A `Source` over one file. Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        try:
            # A store is replaced whole and never edited, so SQLite need not lock it.
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise CorpusError(f"{path}: cannot be opened as a corpus ({error})") from error
        weakref.finalize(self, self._db.close)
        self._require_known_format()
        self._sources = {
            row: Provenance(
                id=slug, title=title, origin=origin, as_of=date.fromisoformat(day), may_accuse=bool(accuses)
            )
            for row, slug, title, origin, day, accuses in self._rows("SELECT * FROM source")
        }

    def _require_known_format(self) -> None:
        if self._rows("PRAGMA application_id") != [(schema.APPLICATION_ID,)]:
            raise CorpusError(f"{self._path}: is not a citeground corpus")
        [(version,)] = self._rows("PRAGMA user_version")
        if version > schema.FORMAT_VERSION:
            raise CorpusError(f"{self._path}: has format {version}, from a newer citeground; upgrade to read it")

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except UnicodeEncodeError:
            return []  # A key with a lone surrogate in it is in no store.
        except sqlite3.Error as error:
            raise CorpusError(f"{self._path}: cannot be read as a corpus ({error})") from error

    def cases(self, key: str) -> list[Case]:
        at_address = f"SELECT decision FROM address WHERE {_IN_COLLECTION} AND number = ?"
        return self._cases(f"{_DECISION} WHERE id IN ({at_address})", *split_key(key))

    def cases_named(self, words: Sequence[str]) -> list[Case]:
        query = " ".join(f'"{word}"' for word in words if word.isalnum())
        if not query:
            return []
        named = f"SELECT rowid FROM caption WHERE caption MATCH ? LIMIT {_MOST_NAMESAKES}"
        return self._cases(f"{_DECISION} WHERE id IN ({named})", query)

    def _cases(self, query: str, *values: object) -> list[Case]:
        return [
            Case(
                keys=tuple(keys.split("\n")),
                names=tuple(names.split("\n")),
                source=self._sources[source],
                court=court,
                year=year,
                decided=_day(decided),
            )
            for source, keys, names, court, year, decided in self._rows(query, *values)
        ]

    def treatments(self, key: str) -> list[Treatment]:
        return [
            Treatment(
                key=key,
                kind=TreatmentKind(kind),
                by_name=by_name,
                by_key=by_key,
                on=date.fromisoformat(day),
                source=self._sources[source],
            )
            for _, by_name, source, kind, by_key, day in self._rows("SELECT * FROM treatment WHERE key = ?", key)
        ]

    def volume_years(self, collection: str) -> VolumeYears | None:
        for _, source, first, last in self._rows(f"SELECT * FROM volume_years WHERE {_IN_COLLECTION}", collection):
            return VolumeYears(collection=collection, first=first, last=last, source=self._sources[source])
        return None

    def coverage(self, collection: str) -> Coverage | None:
        rows = self._rows(f"SELECT * FROM coverage WHERE {_IN_COLLECTION}", collection)
        for _, source, completeness, last_page, since, ceiling, lists_former in rows:
            return Coverage(
                collection=collection,
                completeness=Completeness(completeness),
                source=self._sources[source],
                last_page=last_page,
                since=_day(since),
                ceiling=ceiling,
                lists_former=bool(lists_former),
            )
        return None

    def provision(self, key: str) -> Provision | None:
        query = f"SELECT source, periods FROM provision WHERE {_IN_COLLECTION} AND number = ?"
        for source, stored in self._rows(query, *split_key(key)):
            periods = tuple(_period(*period) for period in json.loads(stored)) if stored else (Period(),)
            return Provision(key=key, source=self._sources[source], periods=periods)
        return None

    def numbers(self, collection: str) -> set[str]:
        both = " UNION ".join(f"SELECT number FROM {t} WHERE {_IN_COLLECTION}" for t in ("provision", "address"))
        return {number for (number,) in self._rows(both, collection, collection)}

    def act(self, key: str) -> Act | None:
        return next(iter(self._acts("key = ?", key)), None)

    def acts(self, jurisdiction: str) -> list[Act]:
        return self._acts("key GLOB ?", f"{jurisdiction}:*")

    def _acts(self, condition: str, value: str) -> list[Act]:
        return [
            Act(key=key, title=title, source=self._sources[source], period=_period(*period))
            for key, source, title, *period in self._rows(f"SELECT * FROM act WHERE {condition}", value)
        ]


def _day(stored: str | None) -> date | None:
    return date.fromisoformat(stored) if stored else None


def _period(start: str | None, end: str | None, started_by: str | None, ended_by: str | None) -> Period:
    return Period(start=_day(start), end=_day(end), started_by=started_by, ended_by=ended_by)
