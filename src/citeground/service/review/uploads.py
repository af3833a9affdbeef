"""A memo's own file: keep it, and carry each change of the text into it if it is a Word file."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import accumulate, groupby

from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from sqlalchemy import Connection, select

from citeground.documents import read_bytes
from citeground.documents.attachments import as_one_text
from citeground.documents.docx.editing import Edit, edited
from citeground.model.errors import CitegroundError
from citeground.model.progress import announce
from citeground.service.audit.log import SERVICE
from citeground.service.database.columns import storable
from citeground.service.database.connection import Database, upsert
from citeground.service.database.tables.review import uploads
from citeground.service.review.access import change, note, version_of
from citeground.service.review.jobs import Claim, still_holds
from citeground.service.review.layout import offsets
from citeground.service.review.records import Memo, Version

# The comma before a volume is a word of its own kind, since a case name's italics end there and not at ", Inc.".
_WORD = re.compile(r",\s+(?=\d)|[\w.'’&-]+\s*|\S\s*|\s+")
_PARAGRAPH_END = "\n\n"


def keep_file(connection: Connection, memo: Memo, name: str, data: bytes) -> str:
    """Returns its hash, under which it is kept until the memo is purged."""
    hash = hashlib.sha256(data).hexdigest()
    new = upsert(connection, uploads).values(memo=memo.id, hash=hash, name=name, data=data)
    connection.execute(new.on_conflict_do_update(index_elements=["memo", "hash"], set_={"name": name}))
    return hash


def kept_file(connection: Connection, memo: Memo, hash: str | None) -> tuple[str, bytes] | None:
    query = select(uploads.c.name, uploads.c.data).where(uploads.c.memo == memo.id, uploads.c.hash == hash)
    return (row.name, row.data) if (row := connection.execute(query).first()) else None


def correct_the_file(database: Database, claim: Claim, memo: Memo, version: Version) -> None:
    """The result is stored, so that every export of it is the same. A file that cannot follow is left behind."""
    if not (kept := version.kept) or version.own_file:
        return
    with database.reading() as connection:
        old, new = version_of(connection, memo, kept.version).text or "", version.text or ""
        found = kept_file(connection, memo, kept.hash)
    if not found or (kept.format != "docx" and old.split() != new.split()):
        return
    announce("Correcting the file")
    if not (data := _with_text(found[1], kept.name, old, new) if kept.format == "docx" else found[1]):
        return
    with database.writing() as connection:
        if still_holds(connection, claim):
            hash = keep_file(connection, memo, kept.name, data)
            change(connection, version, file=asdict(replace(kept, hash=hash, version=version.number)))
            note(connection, SERVICE, "file-updated", memo, version.number, export_hash=hash)


def _with_text(data: bytes, name: str, old: str, new: str) -> bytes | None:
    """The file is read back, since a certificate must never name one whose words are not those that were reviewed."""
    if (edits := edits_between(old, new)) is None:
        return None
    try:
        moved = offsets(old, read_bytes(data, name).text)
        placed = [Edit(moved(each.start), moved(each.start) + each.end - each.start, each.text) for each in edits]
        result = edited(data, placed) if placed else data
        text = storable(as_one_text(read_bytes(result, name)).text)
    except CitegroundError:
        return None
    return result if "".join(text.split()) == "".join(new.split()) else None


def edits_between(old: str, new: str) -> list[Edit] | None:
    """The least changes, so that the other words keep their formatting. None if paragraphs were added, cut or moved."""
    ours, theirs = (text.rstrip().split(_PARAGRAPH_END) for text in (old, new))
    if len(ours) != len(theirs):
        return None
    starts = accumulate((len(each) + len(_PARAGRAPH_END) for each in ours), initial=0)
    changed = [(start, was, now) for start, was, now in zip(starts, ours, theirs, strict=False) if was != now]
    if {was for _, was, _ in changed if was} & {now for _, _, now in changed}:
        return None
    return [edit for paragraph in changed for edit in _edits_in(*paragraph)]


def _edits_in(start: int, old: str, new: str) -> Iterator[Edit]:
    ours, theirs = _WORD.findall(old), _WORD.findall(new)
    starts = list(accumulate(map(len, ours), initial=start))
    for is_equal, group in groupby(Levenshtein.opcodes(ours, theirs, score_hint=1), lambda each: each.tag == "equal"):
        if is_equal:
            continue
        blocks = list(group)
        was = "".join(ours[blocks[0].src_start : blocks[-1].src_end])
        now = "".join(theirs[blocks[0].dest_start : blocks[-1].dest_end])
        # One old character is always replaced, so that the new ones take its formatting and not a neighbour's.
        spare = max(len(was) - 1, 0)
        first = min(Prefix.similarity(was, now), spare)
        last = min(Postfix.similarity(was[first:], now[first:]), spare - first)
        at = starts[blocks[0].src_start]
        yield Edit(at + first, at + len(was) - last, now[first : len(now) - last])
