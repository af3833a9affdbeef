"""Read what follows the word "Закон": a title, a number and a date, in any order."""

import re
from datetime import date
from typing import NamedTuple

from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, whole_act
from citeground.jurisdictions.ua.law_numbers import database_number, has_suffix, match_number, serial_of
from citeground.jurisdictions.ua.law_titles import (
    Words,
    is_another_title,
    law_meant,
    longest_title,
    title_key,
)
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import APOSTROPHES, QUOTES, title_words
from citeground.model.dates import DATE, read_date, year_without_the_day
from citeground.model.protocols import ActCatalog

# A quotation mark between two letters is a mistyped apostrophe: обов"язкове.
_UNQUOTED = rf"[^{QUOTES}]{{1,450}}+(?:(?<=[бвпмфр])[\"”](?=[яюєї])[^{QUOTES}]{{1,450}}+){{0,3}}"
# «Про внесення змін до Закону України «Про освіту» щодо ...», whose last mark is often left out.
_ANY_TITLE = rf"""
    [{QUOTES}]\s{{0,3}}(?P<title>[ПпОоO](?:[рp][оo]|б)?\s{_UNQUOTED}
        (?: (?<=\s)[{QUOTES}](?=\w){_UNQUOTED}
            (?: [{QUOTES}]\s+(?:щодо|стосовно|та\sінших|у\sзв|з\sметою){_UNQUOTED}(?<=\S)(?=[{QUOTES}]\W) )?
        )?
    )[{QUOTES}]{{1,2}}
    | (?:''|[{APOSTROPHES}]|<<)
      (?P<plain_title>Про\s(?>(?:[^{APOSTROPHES}>\n]|[{APOSTROPHES}](?=\w)){{1,300}}))(?:''|[{APOSTROPHES}]|>>)
"""
_TITLE_FORMS = (
    pattern(rf"[{QUOTES}](Про [^{QUOTES}]{{1,450}}+)(?<=\S)[{QUOTES}]{{1,2}}(?!\w)"),  # the usual form, and cheap
    pattern(_ANY_TITLE, re.VERBOSE),
)
_ELEMENT = pattern(
    rf"""
    (?P<comma>,)?\s{{0,20}}+
    (?: (?P<quoted>(?=[{QUOTES}{APOSTROPHES}<]{{1,2}}\s{{0,3}}[ПпОоO]))  # «Про судовий збір»
      | (?P<bracket>\(\s?(?:(?:rada|рада)_id:?\s?)?)?
        (?: (?:в[іi]д|от)\s{{1,9}}{DATE}                # від 21.12.2000 р.
          | (?P<sign>(?:за\s)?(?:№|N[оo°]?\.?)\s{{0,9}})?(?P<digit>(?=[0-9]))
        )
      | (?=[Пп]ро\s)                 # Закон про судовий збір
    )
    """,
    re.VERBOSE,
)
_BARE_WORDS = pattern(rf"(?:[\s,-]{{0,9}}\w{{1,30}}+(?:[{APOSTROPHES}]\w{{1,30}})?){{1,30}}")
_BARE_WORD = pattern(rf"\w+(?:[{APOSTROPHES}]\w+)?")
_NICKNAME = pattern(rf"\w+\s+[\w{APOSTROPHES}-]{{1,40}}")


class Designation(NamedTuple):
    """How a text identifies a law. `end` is where it stops doing so."""

    end: int
    title: str | None = None
    number: str | None = None
    serial: str | None = None
    adopted: date | None = None
    impossible_in: int | None = None
    """The year of its date, if the calendar has no such day."""


def read_designation(text: str, position: int, catalog: ActCatalog) -> Designation:
    title = adopted = number = impossible_in = None
    end, in_brackets = position, False
    while element := _ELEMENT.match(text, end):
        if element["digit"] is not None:
            found = None if number else match_number(text, element.end())
            # Without "№", only the suffix tells a law's number from any other.
            if not found or not (element["sign"] or (has_suffix(found) and not element["comma"])):
                break
            number, end = found, found.end()
        elif element["day"]:
            if adopted or impossible_in:
                break
            adopted, end = read_date(element), element.end()
            impossible_in = None if adopted else year_without_the_day(element)
        elif title or not _may_start_title(element, number is not None, adopted is not None):
            break
        elif found_title := _title(text, element.end(), catalog):
            title, end = found_title
        else:
            break
        in_brackets = in_brackets or bool(element["bracket"])
        if in_brackets and text.startswith(")", end):
            end, in_brackets = end + 1, False
    if not number:
        return Designation(end, title, adopted=adopted, impossible_in=impossible_in)
    database = database_number(number, adopted)
    return Designation(end, title, database and whole_act(database), number["serial"], adopted, impossible_in)


def _may_start_title(element: re.Match[str], has_number: bool, has_date: bool) -> bool:
    """After a comma or a number, an unquoted "про" is just the sentence going on."""
    if element["quoted"] is None:
        return not (element["comma"] or has_number)
    return not element["comma"] or has_number or has_date


def _title(text: str, position: int, catalog: ActCatalog) -> tuple[str, int] | None:
    """The title that starts here, and where it ends."""
    if not text[position].isalpha():
        for form in _TITLE_FORMS:
            if quoted := form.match(text, position):
                return next(title for title in quoted.groups() if title), quoted.end()
        position += 1  # The closing mark is missing.
    bare = _bare_title(text, position, catalog) if text.startswith(("Про", "про"), position) else None
    return (bare, position + len(bare)) if bare else None


def _bare_title(text: str, position: int, catalog: ActCatalog) -> str | None:
    """The longest real title that starts here; failing that, two words to stand for a nickname."""
    run = _BARE_WORDS.match(text, position)
    length = longest_title(title_words(run[0]), catalog) if run else 0
    if run and length:
        return run[0][: list(_BARE_WORD.finditer(run[0]))[length - 1].end()]
    nickname = _NICKNAME.match(text, position)
    return nickname[0] if nickname else None


class LawResolver:
    """Tells which law a designation means, remembering the numbers that the text has paired with titles."""

    def __init__(self, as_of: date, catalog: ActCatalog) -> None:
        self._as_of = as_of
        self._catalog = catalog
        self._by_title: dict[Words, str] = {}
        self._by_serial: dict[str, str] = {}

    def resolve(self, law: Designation) -> str | None:
        words = title_key(law.title) if law.title else ()
        number = self._numbered(law.number, words) if law.number else None
        if not law.number and words:
            number = None if law.serial or law.adopted else self._by_title.get(words)
            number = number or law_meant(words, law.serial, law.adopted, self._as_of, self._catalog)
        if not law.number and not number and law.serial:
            number = self._by_serial.get(law.serial)
        if number:
            self._by_serial[serial_of(number)] = number
            if words and (law.serial or law.adopted):
                self._by_title[words] = number
        return number

    def is_misdated(self, number: str | None, written: date | None) -> bool:
        act = self._catalog.act(f"ua:{number}") if written else None
        known = KNOWN_ACTS.get(number or "")
        return act is not None and written not in (act.period.start, known and known.adopted)

    def _numbered(self, number: str, words: Words) -> str | None:
        """None where the title and the number are of two different laws: either could be the mistake."""
        if not words or self._by_title.get(words) == number:
            return number
        if known := KNOWN_ACTS.get(number):
            titles = [known.title, *known.titles]
        else:
            titles = [act.title] if (act := self._catalog.act(f"ua:{number}")) else []
        return None if titles and all(is_another_title(words, title) for title in titles) else number
