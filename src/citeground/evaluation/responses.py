"""Read the responses to score."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.reading import is_named_json_lines, read_rows
from citeground.documents.tables.row import BadRow, Row
from citeground.model.errors import TableError

_COLUMNS = Columns(
    {
        "response": ["answer", "output", "completion", "відповідь"],
        "query": ["question", "prompt", "питання", "запитання", "запит"],
        "system": ["system name", "система"],
        "model": ["model name", "модель"],
        "domain": ["legal domain", "галузь", "галузь права"],
        "date": ["as of", "дата"],
        "id": ["question id", "query id"],
    },
    needed=("response",),
)
# Many logs keep the system prompt under "system".
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    system: str
    text: str
    day: date
    """The date whose law applies."""
    query: str = ""
    domain: str = ""
    id: str = ""
    place: str = ""
    """The file and line that it came from."""

    @property
    def question(self) -> str:
        """The same for all responses to one question, and empty where that is not known."""
        return however_typed(self.query) or self.id


@dataclass(frozen=True, slots=True)
class Reject:
    place: str
    cause: str


def however_typed(words: str) -> str:
    """The same for "Civil." and "civil"."""
    return unicodedata.normalize("NFKC", words).casefold().rstrip(".")


def read_responses(paths: Iterable[Path], as_of: date) -> Iterator[Response | Reject]:
    """A row without a date takes `as_of`, and one without a system its file's name."""
    for path in paths:
        is_empty = True
        for row in read_rows(path, _COLUMNS):
            is_empty = False
            try:
                yield _response(row, path, as_of)
            except BadRow as error:
                yield Reject(row.place, str(error))
        if is_empty:
            raise TableError(f"{path}: has no rows; give it one for each response")


def _response(row: Row, path: Path, as_of: date) -> Response:
    text, when = row.text("response"), date_in(row, "date")
    if text is None:
        raise BadRow('has no "response"; give the text, or "" if the system said nothing')
    # In a sheet, a footer such as "Total" would pass for a system that said nothing, and score a CG of 1.
    # It is in the first column, which is often that of the ids, so an id counts only beside the name of a system.
    is_identified = row.value("id") and (row.value("system") or row.value("model"))
    if not text and row.text("query") == "" and not is_identified and not is_named_json_lines(path.name):
        raise BadRow("has neither a query nor a response; delete it, or give the query that went unanswered")
    if when and not when.is_exact:
        raise BadRow(f'"{row.value("date")}" is not a day, and the law changes by the day; write it as YYYY-MM-DD')
    system = row.value("system") or row.value("model") or _file_name(path)
    if len(system) > _LONGEST_NAME:
        raise BadRow(f'"system" is over {_LONGEST_NAME} characters; put the name of the system there, not its prompt')
    return Response(
        system=system,
        text=text,
        day=when.day if when else as_of,
        query=row.value("query"),
        domain=row.value("domain"),
        id=row.value("id"),
        place=row.place,
    )


def _file_name(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() in (".gz", ".xz", ".bz2") else path.stem
