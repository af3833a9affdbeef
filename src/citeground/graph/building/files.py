"""Decisions that are one to a file: in any format that `read_bytes` knows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from citeground.documents import read_bytes
from citeground.documents.limits import MAX_FILE_BYTES
from citeground.graph.building.entries import Entry, Shard, Skip, without_the_registers_notes
from citeground.graph.places import Place, cause_of
from citeground.jurisdictions.forums import forum_in_caption
from citeground.model.document import Document
from citeground.model.errors import DocumentError

SHARD_FILES = 250
# 116075970.rtf    reyestr_review_101476997.html
_REGISTER_NUMBER = re.compile(r"(?:\A|(?:review|print|reyestr)[\W_])([0-9]{7,9})\.\w+\Z", re.IGNORECASE)
_ANY_NUMBER = re.compile(r"([0-9]+)\.\w+")


class File(NamedTuple):
    place: Place
    stamp: str
    id: str | None = None
    day: date | None = None
    court: str | None = None


@dataclass(frozen=True, slots=True)
class Files:
    files: Sequence[File]

    def entries(self) -> Iterator[Entry | Skip]:
        for file in self.files:
            yield from _entries(file)


def shard_of(files: Sequence[File], size: int) -> Shard:
    place = f"{files[0].place}" + f" and {len(files) - 1} more" * (len(files) > 1)
    return Shard(repr([file[1:] for file in files]), place, Files(files), size)


def _entries(file: File) -> list[Entry | Skip]:
    """A file inside another is a decision of its own, of which the list of files says nothing."""
    source = str(file.place)
    try:
        with file.place.open() as opened:
            document = read_bytes(opened.read(MAX_FILE_BYTES + 1), source)
    except DocumentError as error:
        return [Skip(source, error.cause)]
    except OSError as error:
        return [Skip(source, f"cannot be opened ({cause_of(error)})", may_pass=True)]
    except Exception as error:  # Among millions of files, one will break a parser in a way of its own.
        return [Skip(source, f"cannot be read ({type(error).__name__}: {error})")]
    read = [_entry(part, file if part is document else File(file.place, file.stamp)) for part in document.parts]
    return [*read, *(Skip(error.source, error.cause) for error in document.skipped)]


def _entry(document: Document, file: File) -> Entry | Skip:
    source = document.source
    if document.is_unreadable:
        return Skip(source, document.why_unreadable, may_pass=True)
    text = without_the_registers_notes(document.text)
    entry = Entry(text=text, source=source, id=file.id, day=file.day, court=file.court)
    name = re.split(r"[/\\]", source)[-1]
    if not file.id and (number := _REGISTER_NUMBER.search(name)):
        entry = replace(entry, id=number[1])
    elif number := _ANY_NUMBER.fullmatch(name):
        entry = replace(entry, file_number=number[1])
    if not file.court and (forum := forum_in_caption(text)):
        entry = replace(entry, court=forum.court if forum.jurisdiction == "us" else forum.name)
    return entry
