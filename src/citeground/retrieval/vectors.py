"""The embeddings of an index's entries, and an approximate index of them in a file beside it."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from citeground.model.progress import Progress
from citeground.retrieval import index_file
from citeground.retrieval.entry import Scope
from citeground.retrieval.index import Index
from citeground.retrieval.models import Embedder

_STEP = 16
_FIRST_ASKED = 256
_MOST_ASKED_ROUGHLY = 4096
_LINKED_AT_ONCE = 5000


class Vectors:
    """Safe to share between threads."""

    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._opened: dict[Path, Any] = {}
        self._turn = threading.Lock()

    def of(self, question: str) -> Any:
        return self.embedder.embed([question], are_questions=True)[0]

    def similarity(self, index: Index, row: int, meaning: Any) -> float | None:
        held = index.rows("SELECT floats FROM entry JOIN vector USING (digest) WHERE id = ?", row)
        vector = _unpacked(held[0][0]) if held else ()
        return float(vector @ meaning) if len(vector) == len(meaning) else None

    def nearest(self, index: Index, meaning: Any, scope: Scope) -> Iterator[tuple[float, int]]:
        """Distances and entries, nearest first. It looks further for as long as it is read, so no filter starves."""
        links, seen, count = self._links(index), set[int](), _FIRST_ASKED
        while links is not None and len(seen) < len(links):
            is_exact = count > _MOST_ASKED_ROUGHLY
            with self._turn:
                found = links.search(meaning, len(links) if is_exact else count, exact=is_exact, threads=1).to_list()
            new = [(distance, row) for row, distance in found if row not in seen]
            allowed = index.within((row for _, row in new), scope)
            yield from (pair for pair in new if pair[1] in allowed)
            if is_exact:
                break
            seen.update(row for _, row in new)
            count *= 4

    def _links(self, index: Index) -> Any:
        with self._turn:
            if index.path not in self._opened:
                # Another process removes the file when a text is replaced, and the next search makes it again.
                is_there = index.size and index.path.with_suffix(".usearch").exists()
                self._opened[index.path] = _restored(index.path, view=True) if is_there else None
            return self._opened[index.path]

    def is_current(self, index: Index) -> bool:
        is_there = index.path.with_suffix(".usearch").exists() or not index.size
        return is_there and bool(index.fact("linked") == self._state(index))

    def _state(self, index: Index) -> list[object]:
        return [self.embedder.name, index.size, index.rows("SELECT max(id) FROM entry")[0][0]]

    def update(self, index: Index, label: str, progress: Progress | None) -> None:
        """One process at a time. What is embedded outlasts a kill."""
        with index_file.explained(index.path), closing(index_file.connect(index.path, to_write=True)) as db:
            if index.fact("model") != self.embedder.name:
                db.execute("DELETE FROM fact WHERE name = 'linked'")
                index_file.delete_links(index.path)
                db.execute("DELETE FROM vector")
                _note(db, "model", self.embedder.name)
            db.execute("DELETE FROM vector WHERE digest NOT IN (SELECT digest FROM entry)")
            self._embed(db, index, label, progress)
            _link(index)
            _note(db, "linked", self._state(index))

    def _embed(self, db: sqlite3.Connection, index: Index, label: str, progress: Progress | None) -> None:
        missing = index.rows(
            "SELECT min(id), digest FROM entry WHERE digest NOT IN (SELECT digest FROM vector) GROUP BY 2 ORDER BY 1"
        )
        if progress and len(missing) > _STEP:
            progress.begin(label, len(missing))
        for start in range(0, len(missing), _STEP):
            rows, digests = zip(*missing[start : start + _STEP], strict=True)
            vectors = self.embedder.embed([index.entry(row).text for row in rows]).astype("<f2")
            db.execute("BEGIN IMMEDIATE")
            db.executemany("INSERT INTO vector VALUES (?, ?)", zip(digests, map(bytes, vectors), strict=True))
            db.execute("COMMIT")
            if progress and len(missing) > _STEP:
                progress.advance(len(rows))


def _note(db: sqlite3.Connection, name: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO fact VALUES (?, ?)", (name, json.dumps(value)))


def _unpacked(floats: bytes) -> Any:
    import numpy

    return numpy.frombuffer(floats, "<f2").astype("float32")


def _restored(path: Path, view: bool) -> Any:
    from usearch.index import Index as Links

    file = path.with_suffix(".usearch")
    try:
        links = Links.restore(str(file), view=view)
    except (RuntimeError, ValueError) as error:
        raise index_file.damaged(file, error) from error
    if links is None:
        raise index_file.damaged(file, "it cannot be read")
    return links


def _link(index: Index) -> None:
    """New entries are added to the file. If any is gone, it is made anew: removals would wear its links thin."""
    import numpy
    from usearch.index import Index as Links

    file, draft = index.path.with_suffix(".usearch"), index.path.with_suffix(".draft")
    links = _restored(index.path, view=False) if file.exists() else None
    last = int(numpy.asarray(links.keys).max()) if links else 0
    if links and index.rows("SELECT count(*) FROM entry WHERE id <= ?", last)[0][0] != len(links):
        links, last = None, 0
    query = f"SELECT id, floats FROM entry JOIN vector USING (digest) WHERE id > ? ORDER BY id LIMIT {_LINKED_AT_ONCE}"
    while held := index.rows(query, last):
        vectors = numpy.stack([_unpacked(floats) for _, floats in held])
        links = links or Links(ndim=vectors.shape[1], metric="cos", dtype="f32")
        # With several threads, the links and so the results would differ from one build to the next.
        links.add(numpy.array([row for row, _ in held], "uint64"), vectors, threads=1)
        last = held[-1][0]
    if links:
        index_file.make_private(draft)
        links.save(str(draft))
        draft.replace(file)
    else:
        file.unlink(missing_ok=True)
