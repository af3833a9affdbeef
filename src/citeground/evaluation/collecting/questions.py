"""The questions to ask: a shipped set, or a user's table."""

import hashlib
import logging
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest
from pathlib import Path

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.reading import read_rows
from citeground.documents.tables.row import BadRow, Row
from citeground.model.errors import TableError

_log = logging.getLogger("citeground")

DATA = Path(__file__).with_name("data")
SETS = ("ua", "us")
_COLUMNS = Columns(
    {
        "query": ["question", "prompt", "питання", "запитання", "запит"],
        "domain": ["legal domain", "галузь", "галузь права"],
        "date": ["as of", "дата"],
        "id": ["question id", "query id"],
    },
    needed=("query",),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    id: str
    query: str
    domain: str = ""
    day: date | None = None
    """The date whose law applies, if it is not that on which the question is asked."""


def questions_in(name: str) -> list[Question]:
    """A table with one bad row is refused whole, since asking costs money."""
    if name in SETS:
        return _shipped(name)
    path = Path(name)
    if not path.suffix and not path.exists():
        raise TableError(f"{name}: no such file or set of questions; the sets are {' and '.join(SETS)}")
    if not (questions := list(_distinct(path))):
        raise TableError(f"{path}: has no rows; give it one for each question")
    return questions


def _shipped(name: str) -> list[Question]:
    """The domains take turns, so that the first few questions are a fair sample."""
    domains = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    lists = (
        [Question(id=f"{name}-{domain}-{n:02}", query=query, domain=domain) for n, query in enumerate(queries, 1)]
        for domain, queries in domains.items()
    )
    return [question for turn in zip_longest(*lists) for question in turn if question]


def _distinct(path: Path) -> Iterator[Question]:
    seen: dict[str, Question] = {}
    repeats = 0
    for row in read_rows(path, _COLUMNS):
        try:
            question = _question(row)
        except BadRow as error:
            raise TableError(f"{row.place}: {error}") from error
        if question.id not in seen:
            seen[question.id] = question
            yield question
        elif seen[question.id] == question:
            repeats += 1
        else:
            raise TableError(f"{row.place}: its id, {question.id:.40}, is that of another question; give each its own")
    if repeats:
        _log.warning("%s: %d of its rows repeat others, and are asked once; give each an id to ask all", path, repeats)


def _question(row: Row) -> Question:
    query, domain, when = row.text("query"), row.value("domain"), date_in(row, "date")
    if not query:
        raise BadRow('has no "query"; give the question, or remove the row')
    if when and not when.is_exact:
        raise BadRow(f'"{row.value("date")}" is not a day, and the law changes by the day; write it as YYYY-MM-DD')
    day = when.day if when else None
    # Not the row's number, which would change when the table is sorted or added to.
    own = hashlib.sha256(f"{query}\n{domain}\n{day}".encode()).hexdigest()[:12]
    return Question(id=row.value("id") or f"q-{own}", query=query, domain=domain, day=day)
