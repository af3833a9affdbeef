"""Read a year's dump: a zip archive, or its `documents.csv` unpacked. It lists decisions, and has no text."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, NamedTuple

from citeground.corpus.sources.edrsr.tables import COURTS, DOCUMENTS, day_of, rows, table_in
from citeground.documents.tables.packed import first_bytes, reporting_damage, unpacking
from citeground.graph.places import Place
from citeground.model.errors import TableError

_LONGEST_HEADER = 2000
Withdraw = Callable[[str, date | None], object]
"""It is told the number and the day of each decision that the register no longer shows."""


class Listed(NamedTuple):
    id: str
    url: str
    day: date | None
    court: str | None


def is_dump(place: Place) -> bool:
    try:
        with _member(place, DOCUMENTS) as (file, _):
            header = file.read(_LONGEST_HEADER).partition(b"\n")[0].lower() if file else b""
    except TableError:
        return False
    return b"doc_id" in header and b"doc_url" in header and b"text" not in header


class Dump:
    def __init__(self, place: Place, reject: Callable[[str, str], object], withdraw: Withdraw | None = None) -> None:
        self.place, self._reject, self._withdraw = place, reject, withdraw
        self.withdrawn = 0
        """The rows that the register no longer shows, or that have no address."""
        self.position = 0
        """How many of the file's bytes have been read."""

    def __iter__(self) -> Iterator[Listed]:
        with _member(self.place, COURTS) as (file, _):
            courts = {row.get("court_code", "").lstrip("0"): row.get("name") for _, row in rows(file)}
        with _member(self.place, DOCUMENTS) as (file, tell):
            for number, row in rows(file):
                self.position = tell()
                doc_id = row.get("doc_id", "")
                if not (doc_id.isascii() and doc_id.isdecimal()) or "doc_url" not in row:
                    self._reject(f"{self.place}, line {number}", "is not a whole row of the register's dump")
                elif row.get("status") == "0" or not row["doc_url"]:
                    self.withdrawn += 1
                    if self._withdraw and row.get("status") == "0":
                        self._withdraw(doc_id, day_of(row.get("adjudication_date", "")))
                else:
                    court = courts.get(row.get("court_code", "").lstrip("0"))
                    yield Listed(doc_id, row["doc_url"], day_of(row.get("adjudication_date", "")), court)


@contextmanager
def _member(place: Place, name: str) -> Iterator[tuple[IO[bytes] | None, Callable[[], int]]]:
    """A table of the dump, if it has it, and how far its file on disk has been read."""
    with reporting_damage(str(place)), place.open() as packed:
        if first_bytes(packed).startswith(b"PK"):
            archive = zipfile.ZipFile(packed)
            yield archive.open(found) if (found := table_in(archive, name)) else None, packed.tell
        elif name == DOCUMENTS:
            with unpacking(packed, str(place)) as file:
                yield file, packed.tell
        else:
            beside = place.parent / name
            yield io.BytesIO(beside.fs.cat_file(beside.path)) if beside.fs.exists(beside.path) else None, packed.tell
