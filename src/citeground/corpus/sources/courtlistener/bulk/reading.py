"""Read the rows of the bulk files, and keep those that are too many for memory in a scratch database."""

import csv
import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.unpacking import DamagedFile, ReadAhead
from citeground.corpus.sync.importing import ImportRun
from citeground.model.errors import CorpusError

# Far more than the longest opinion. The parser keeps four bytes for each character.
_LONGEST_VALUE = 100_000_000
_LONGEST_NUMBER = 18
_FEW = 100
_CACHE_KIB = 200_000


def rows(file: BulkFile, run: ImportRun, numbers: str, texts: str) -> Iterator[list[Any]]:
    """Each sound row as [its first line, *the columns named in `numbers` as integers, *those in `texts`].

    A text that the file has no column for is "". Raises if the file is cut short, or most of it is bad.
    """
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_VALUE))
    width, names = len(file.columns), (*numbers.split(), *texts.split())
    pick = itemgetter(width + 1, *(file.columns.index(name) if name in file.columns else width for name in names))
    number_places = range(1, len(numbers.split()) + 1)
    good = bad = 0
    content = io.BufferedReader(ReadAhead(file.path, run.advance))
    with io.TextIOWrapper(content, encoding="utf-8", errors="replace", newline="\n") as lines:
        lines.readline()
        reader: Any = csv.reader(lines, quotechar=file.quote, escapechar=file.escape, strict=True)
        while True:
            line = reader.line_num + 2
            try:
                if (row := next(reader, None)) is None:
                    return
                if len(row) != width:
                    if not row:
                        continue
                    raise ValueError(f"it has {len(row)} columns, not {width}")
                row += "", line
                picked = list(pick(row))
                for place in number_places:
                    if not picked[place].isdecimal() or len(picked[place]) > _LONGEST_NUMBER:
                        raise ValueError(f"its {names[place - 1]} is {picked[place][:40]!r}, not a number")
                    picked[place] = int(picked[place])
            except (csv.Error, ValueError) as error:
                if "end of data" in str(error):
                    raise DamagedFile(file.path, f"it is cut short in the row at line {line}") from error
                run.reject(file.place(line), f"bad quoting ({error})" if isinstance(error, csv.Error) else str(error))
                bad += 1
                if bad > max(good, _FEW):
                    raise CorpusError(f"{file.path}: most of its rows cannot be read; nothing was imported") from error
            else:
                good += 1
                yield picked


@contextmanager
def scratch_database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -{_CACHE_KIB}; BEGIN"
            )
            yield db
    finally:
        path.unlink(missing_ok=True)
