"""Read one search index."""

import json
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from math import log
from pathlib import Path
from typing import Any

from citeground.model.authority import TextKind
from citeground.retrieval import index_file
from citeground.retrieval.entry import Entry, EntryKind, Scope

# FTS5's own constants.
_K1, _LEAST_RARITY = 1.2, 1e-6
_ENTRY = "SELECT ref, kind, record, source, role, keys, name, jurisdiction, court, first, last, cites, text"


class Index:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.RLock()
        with index_file.explained(path, "read"):
            self._db = index_file.connect(path)
        weakref.finalize(self, self._db.close)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._turn, index_file.explained(self.path, "read"):
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """Show no change that another process makes meanwhile."""
        with self._turn:
            self.rows("BEGIN")
            try:
                yield
            finally:
                self._db.rollback()

    @property
    def size(self) -> int:
        return int(self.rows("SELECT total(entries) FROM part")[0][0])

    def size_of(self, jurisdiction: str) -> int:
        return int(self.rows("SELECT count(*) FROM entry WHERE jurisdiction = ?", jurisdiction)[0][0])

    def has_any(self, scope: Scope) -> bool:
        condition, values = _condition(scope)
        return bool(self.rows(f"SELECT 1 FROM entry WHERE {condition} LIMIT 1", *values))

    def at(self, keys: Iterable[str], scope: Scope) -> list[int]:
        """The entries with any of those addresses, the latest first."""
        condition, values = _condition(scope)
        quoted = list(map(json.dumps, keys))
        query = f"SELECT id FROM entry WHERE ({' OR '.join(['instr(keys, ?)'] * len(quoted))}) AND {condition}"
        return [row for (row,) in self.rows(f"{query} ORDER BY first DESC, id", *quoted, *values)]

    def of_records(self, records: Iterable[str], scope: Scope) -> list[int]:
        condition, values = _condition(scope)
        query = f"SELECT id FROM entry WHERE record IN (SELECT value FROM json_each(?)) AND {condition}"
        return [row for (row,) in self.rows(query, json.dumps(list(records)), *values)]

    def fact(self, name: str) -> Any:
        return next((json.loads(value) for (value,) in self.rows("SELECT value FROM fact WHERE name = ?", name)), None)

    def tally(self) -> dict[EntryKind, int]:
        return {EntryKind(kind): count for kind, count in self.rows("SELECT kind, count(*) FROM entry GROUP BY 1")}

    def courts(self) -> list[tuple[str, str | None]]:
        """Each with its jurisdiction."""
        return self.rows("SELECT DISTINCT court, jurisdiction FROM entry WHERE court IS NOT NULL")

    def having(self, word: str) -> int:
        """How many entries have it. One that ends in * stands for all that start so."""
        return int(self.rows("SELECT count(*) FROM words WHERE words MATCH ?", _phrase(word))[0][0])

    def scores(self, weights: Mapping[str, float], having: Mapping[str, int], scope: Scope) -> dict[int, float]:
        """For each entry with any of the words, the sum of their weights, each times BM25's 0 to 1 for frequency.

        FTS5 gives no weight to a word that half of the entries have, which would leave a small index with no order.
        So its idea of a word's rarity is divided out again.
        """
        size = self.size
        factors = {
            _phrase(word): weight / (_K1 + 1) / (rarity if rarity > 0 else _LEAST_RARITY)
            for word, weight in weights.items()
            for rarity in [log((size - having[word] + 0.5) / (having[word] + 0.5))]
        }
        matches = """SELECT words.rowid AS id, -sum(words.rank * asked.value) AS score
                     FROM json_each(?) AS asked CROSS JOIN words WHERE words MATCH asked.key GROUP BY 1"""
        condition, values = _condition(scope)
        within = f"SELECT id, score FROM ({matches}) CROSS JOIN entry USING (id) WHERE {condition}"
        return dict(self.rows(within if values else matches, json.dumps(factors, ensure_ascii=False), *values))

    def within(self, ids: Iterable[int], scope: Scope) -> set[int]:
        condition, values = _condition(scope)
        query = f"SELECT id FROM entry WHERE id IN (SELECT value FROM json_each(?)) AND {condition}"
        return {row for (row,) in self.rows(query, json.dumps(list(ids)), *values)}

    def editions(self, row: int, day: date) -> list[int]:
        """If that entry is a provision, those that may have its words of that day, the latest first."""
        condition, values = _condition(Scope(kinds={EntryKind.PROVISION}, since=day, until=day))
        query = f"SELECT id FROM entry WHERE record = (SELECT record FROM entry WHERE id = ?) AND {condition}"
        return [found for (found,) in self.rows(f"{query} ORDER BY first DESC, id DESC", row, *values)]

    def digest(self, row: int) -> str:
        """The same for two entries with the same words."""
        return str(self.rows("SELECT digest FROM entry WHERE id = ?", row)[0][0])

    def entry(self, row: int, with_text: bool = True) -> Entry:
        columns = _ENTRY if with_text else _ENTRY.replace(", text", ", NULL")
        [held] = self.rows(f"{columns} FROM entry JOIN body USING (id) WHERE id = ?", row)
        ref, kind, record, source, role, keys, name, jurisdiction, court, first, last, cites, packed = held
        try:
            text = zlib.decompress(packed).decode() if packed else ""
        except zlib.error as error:
            raise index_file.damaged(self.path, error) from error
        return Entry(
            ref=ref,
            kind=EntryKind(kind),
            record=record,
            text=text,
            source=source,
            role=TextKind(role),
            keys=tuple(json.loads(keys)),
            name=name,
            jurisdiction=jurisdiction,
            court=court,
            first=first and date.fromisoformat(first),
            last=last and date.fromisoformat(last),
            cites=tuple(json.loads(cites)),
        )


def _phrase(word: str) -> str:
    return f'"{word[:-1]}"*' if word.endswith("*") else f'"{word}"'


def _condition(scope: Scope) -> tuple[str, list[str]]:
    """An edition with no dates may be of any day, but a decision with none is of no day."""
    tests = {
        "kind IN (SELECT value FROM json_each(?))": None if scope.kinds is None else json.dumps(list(scope.kinds)),
        "court IN (SELECT value FROM json_each(?))": None if scope.courts is None else json.dumps(list(scope.courts)),
        "jurisdiction = ?": scope.jurisdiction,
        "coalesce(last >= ?, kind = 'provision')": scope.since and scope.since.isoformat(),
        "coalesce(first <= ?, kind = 'provision')": scope.until and scope.until.isoformat(),
    }
    asked = {test: value for test, value in tests.items() if value}
    return " AND ".join(asked) or "1", list(asked.values())
