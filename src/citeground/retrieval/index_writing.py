"""Bring one index up to date with its parts, in steps that each outlast a kill. One process at a time."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

from citeground.model.progress import Progress
from citeground.retrieval import index_file
from citeground.retrieval.entry import Entry, Part
from citeground.retrieval.word_forms import index_words

_STEP = 250
_CACHE_KIB = 64_000
# Only a part that is begun may be taken up where it was left.
_BEGUN, _WHOLE, _DOUBTFUL = "begun", "whole", "doubtful"
# A fact that is noted before a part is removed, and stands until no trace of the part is left in the files.
_HAS_TRACES = "has traces"


def is_current(path: Path, parts: Sequence[Part]) -> bool:
    return _states(path) == {part.name: _WHOLE for part in parts}


def holds_more_than(path: Path, parts: Sequence[Part]) -> bool:
    """Whether it may have words that its origin no longer has."""
    names = {part.name for part in parts}
    return any(name not in names or state == _DOUBTFUL for name, state in (_states(path) or {}).items())


def _states(path: Path) -> dict[str, str] | None:
    """That of each part, and the traces of removed ones as one more. None if the index has yet to be made."""
    with index_file.explained(path, "read"):
        if not path.exists():
            return None
        with closing(index_file.connect(path)) as db:
            if not index_file.is_of_this_format(db, path):
                return None
            return dict(db.execute("SELECT name, state FROM part")) | ({"": _DOUBTFUL} if _has_traces(db) else {})


def update(path: Path, origin: str, parts: Sequence[Part], label: str, progress: Progress | None) -> None:
    with index_file.explained(path), closing(_opened(path, origin)) as db:
        names = {part.name for part in parts}
        held = db.execute("SELECT id, name, state FROM part").fetchall()
        for row, name, state in held:
            if name not in names or state == _DOUBTFUL:
                _remove(db, row)
        whole = {name for _, name, state in held if state == _WHOLE}
        missing = [part for part in parts if part.name not in whole]
        size = sum(part.size for part in missing)
        # A job of one step is over before anyone wonders.
        watching = progress if size > _STEP else None
        if watching:
            watching.begin(label, size)
        for part in missing:
            _add(db, part, watching)
        if _has_traces(db):
            _erase_traces(db, path)
        if watching:
            watching.advance(size)


def _has_traces(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM fact WHERE name = ?", (_HAS_TRACES,)).fetchone())


def _erase_traces(db: sqlite3.Connection, path: Path) -> None:
    """FTS5 only marks a word as deleted, and SQLite leaves deleted rows in free pages and in its log."""
    if db.execute("SELECT 1 FROM vector WHERE digest NOT IN (SELECT digest FROM entry)").fetchone():
        index_file.delete_links(path)
        db.execute("DELETE FROM fact WHERE name = 'linked'")
        db.execute("DELETE FROM vector WHERE digest NOT IN (SELECT digest FROM entry)")
    db.execute("INSERT INTO words (words) VALUES ('optimize')")
    db.execute("VACUUM")
    is_held_up, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if not is_held_up:
        db.execute("DELETE FROM fact WHERE name = ?", (_HAS_TRACES,))


def _opened(path: Path, origin: str) -> sqlite3.Connection:
    with closing(index_file.connect(path, to_write=True)) as db:
        is_usable = index_file.is_of_this_format(db, path)
        is_blank = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_usable and not is_blank:
        index_file.delete(path)
    db = index_file.connect(path, to_write=True)
    db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -{_CACHE_KIB}")
    if not is_usable:
        index_file.delete_links(path)
        db.executescript(index_file.TABLES)
    db.execute("INSERT OR REPLACE INTO fact VALUES ('origin', ?)", (json.dumps(origin),))
    return db


def _add(db: sqlite3.Connection, part: Part, progress: Progress | None) -> None:
    state = _BEGUN if part.is_settled else _DOUBTFUL
    db.execute("INSERT OR IGNORE INTO part VALUES (NULL, ?, ?, 0)", (part.name, state))
    [row] = db.execute("SELECT id FROM part WHERE name = ?", (part.name,)).fetchone()
    entries = iter(part.entries())
    while step := list(islice(entries, _STEP)):
        db.execute("BEGIN IMMEDIATE")
        added = sum(_insert(db, row, entry) for entry in step)
        db.execute("UPDATE part SET entries = entries + ? WHERE id = ?", (added, row))
        db.execute("COMMIT")
        if progress:
            progress.advance(len(step))
    db.execute("UPDATE part SET state = ? WHERE id = ? AND state = ?", (_WHOLE, row, _BEGUN))


def _insert(db: sqlite3.Connection, part: int, entry: Entry) -> bool:
    if db.execute("SELECT 1 FROM entry WHERE part = ? AND ref = ?", (part, entry.ref)).fetchone():
        return False
    if not (words := index_words(entry.text)):
        return False
    days = [day and day.isoformat() for day in (entry.first, entry.last)]
    what = entry.ref, entry.kind, entry.record, entry.source, entry.role, json.dumps(entry.keys), entry.name
    row = part, hashlib.blake2b(" ".join(words[1::2]).encode(), digest_size=12).hexdigest(), *what
    values = (*row, entry.jurisdiction, entry.court, *days)
    new = db.execute(f"INSERT INTO entry VALUES (NULL{', ?' * len(values)})", values).lastrowid
    packed = zlib.compress(entry.text.encode(errors="replace"), 3)
    db.execute("INSERT INTO body VALUES (?, ?, ?)", (new, json.dumps(entry.cites, ensure_ascii=False), packed))
    db.execute("INSERT INTO words (rowid, stems) VALUES (?, ?)", (new, _with_name(entry.name, words)))
    return True


def _with_name(name: str | None, words: Iterable[str]) -> str:
    return " ".join([*index_words(name or ""), *words])


def _remove(db: sqlite3.Connection, part: int) -> None:
    db.execute("INSERT OR REPLACE INTO fact VALUES (?, 'true')", (_HAS_TRACES,))
    db.execute("UPDATE part SET state = ? WHERE id = ?", (_DOUBTFUL, part))
    listing = f"SELECT id, name, text FROM entry JOIN body USING (id) WHERE part = ? LIMIT {_STEP}"
    while step := db.execute(listing, (part,)).fetchall():
        db.execute("BEGIN IMMEDIATE")
        for row, name, packed in step:
            # An index that keeps no text has to be told which words to forget.
            words = _with_name(name, index_words(zlib.decompress(packed).decode()))
            db.execute("INSERT INTO words (words, rowid, stems) VALUES ('delete', ?, ?)", (row, words))
            db.execute("DELETE FROM entry WHERE id = ?", (row,))
            db.execute("DELETE FROM body WHERE id = ?", (row,))
        db.execute("UPDATE part SET entries = entries - ? WHERE id = ?", (len(step), part))
        db.execute("COMMIT")
    db.execute("DELETE FROM part WHERE id = ?", (part,))
