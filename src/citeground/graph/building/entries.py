"""Hold a decision as an input gives it, and read its date from its heading where nothing else gives one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple, Protocol

from citeground.corpus.layers import builtin_corpus
from citeground.model.dates import DATE, read_date

_HEADING = 1500
_EARLIEST_IN_THE_REGISTER = 1940
# "від" brings in the date of another paper, unless it follows the decision's own title: "Ухвала від 12.03.2020".
_UKRAINIAN = re.compile(rf"(?P<of> \bв[іi]д\s{{1,9}} )? (?<![0-9./-]) {DATE}", re.VERBOSE)
_OWN_TITLE = re.compile(r"(?im)(?:^\W*(?:ухвала|постанова|рішення|вирок|наказ)|[сc]права\W*№\s*\S+)\W*\Z")
# A row of underscores, as under a letterhead, may fill a line or two.
_FILLER = re.compile(r"[\s_]+")
# "Decided May 13, 1963", or "Opinion filed on May 13, 1963" alone on a line. In a sentence, it is another paper's.
_AMERICAN = re.compile(
    r"""(?: (?= [DF] ) | (?P<line> ^ \W* (?: \w+ \s ){0,2} ) ) (?i: decided | filed | dated ) (?: \s on )? :? \s{1,9}
        (?P<month> [A-Z][A-Za-z]{2} ) [A-Za-z.]{0,6} \s (?P<day> \d\d? ) , \s (?P<year> \d{4} )
        (?(line) [^\w\n]* $ )""",
    re.VERBOSE | re.MULTILINE,
)
# What the register's page for printing puts above a decision. Its dates are those of filing and publication.
_REGISTERS_OWN = re.compile(r"\AКатегорія\sсправи\s№.{0,1500}?Єдиний державний реєстр судових рішень\s*", re.DOTALL)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    text: str
    source: str
    id: str | None = None
    name: str | None = None
    court: str | None = None
    day: date | None = None
    year: int | None = None
    keys: tuple[str, ...] = ()
    """Its own citations."""
    file_number: str | None = None
    """A file's name that may be only a count. It is shown as the id, but does not tell decisions apart."""


class Skip(NamedTuple):
    place: str
    cause: str
    may_pass: bool = False
    """The fault is not in the file, so the next build tries again."""


class Content(Protocol):
    """Some decisions, or where to find them. It is sent to a worker."""

    def entries(self) -> Iterator[Entry | Skip]: ...


@dataclass(frozen=True, slots=True)
class Shard:
    stamp: str
    """The same for as long as its content is."""
    place: str
    content: Content
    size: int = 0
    """The bytes of input that it stands for."""


Reject = Callable[[str, str], object]


def without_the_registers_notes(text: str) -> str:
    return _REGISTERS_OWN.sub("", text, 1) if text.startswith("Категорія") else text


def date_of(entry: Entry) -> tuple[date | None, int | None]:
    """Its day and its year. A heading that contradicts the table's year, or the index's, is not believed."""
    if entry.day:
        return entry.day, entry.day.year
    listed = (case.year for key in entry.keys for case in builtin_corpus().cases(key) if case.source.may_accuse)
    year, day = entry.year or next(listed, None), date_in_heading(entry.text)
    return (day, day.year) if day and year in (None, day.year) else (None, year)


def date_in_heading(text: str) -> date | None:
    heading = _FILLER.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text[: 2 * _HEADING])[:_HEADING]
    for found in _UKRAINIAN.finditer(heading):
        is_its_own = not found["of"] or _OWN_TITLE.search(heading, max(0, found.start() - 60), found.start())
        if is_its_own and (day := read_date(found)) and _EARLIEST_IN_THE_REGISTER < day.year <= date.today().year:
            return day
    if decided := _AMERICAN.search(heading):
        try:
            return datetime.strptime("{month} {day} {year}".format_map(decided), "%b %d %Y").date()
        except ValueError:
            return None
    return None
