"""Read an act as the Verkhovna Rada publishes it: its articles, and what its notes say befell each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from citeground.corpus.sources.rada.notes import (
    ARTICLE_NUMBER,
    Amendment,
    Change,
    article_changes,
    division_change,
    division_kind,
    own_insertion,
)
from citeground.model.errors import CorpusError

# Some headings start with a Latin "C". A heading quoted from another act starts with a quotation mark.
_HEADING = re.compile(rf"[СC]таття\s*({ARTICLE_NUMBER})\s*\.")
_DIVISION = re.compile(r"(книга|розділ|підрозділ|глава|параграф|§)\s*[0-9IVXІХ]", re.IGNORECASE)
_NOTE = re.compile(r"\{[^{}]*\}")
_DAY = r"([0-9]{2})\.([0-9]{2})\.([0-9]{4})"
_ADDRESS = re.compile(r"zakon\.rada\.gov\.ua/go/(\S+?)(?=\s|Законодавство|$)")
_LINK = re.compile(r"/laws/show/([0-9]+(?:-[0-9]{2}|/9[0-9]-вр))(?:#|$)", re.IGNORECASE)
_TITLED_LAW = re.compile(r'(?:Закон\w* України )?["«](Про (?!внесення)[^"«»]+)["»]')
# The most numbers that a removed chapter is taken to have held.
_LONGEST_GAP = 60


class Status(StrEnum):
    PRESENT = "present"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True, kw_only=True)
class RadaArticle:
    number: str
    status: Status
    amendments: tuple[Amendment, ...] = ()
    """What the notes say of the article as a whole, in order of time."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RadaAct:
    number: str
    title: str
    adopted: date
    edition: date
    """The day this wording took effect."""
    saved: date
    articles: tuple[RadaArticle, ...]
    linked_laws: Mapping[str, str]
    """The title of each law that the text links to, by its Rada number."""


def read_rada_html(html: str) -> RadaAct:
    """Read a page saved from zakon.rada.gov.ua with its closing stamp, as the site's "download" gives it."""
    page = LexborHTMLParser(html)
    title = page.css_first("title")
    name, _, adoption = (title.text() if title else "").partition(" | ")
    stamp = " ".join(cell.text(separator=" ") for cell in page.css("td")[-6:])
    address = _ADDRESS.search(stamp)
    adopted, saved = _day("від ", adoption), _day("станом на ", stamp)
    if not (address and adopted and saved):
        raise CorpusError("not an act saved from zakon.rada.gov.ua: its title or closing stamp is missing")
    paragraphs = (" ".join(paragraph.text().split()) for paragraph in page.css("p"))
    return RadaAct(
        number=unquote(address[1]).lower(),
        title=name.strip(),
        adopted=adopted,
        edition=_day(r"Редакція\s+від\s+", stamp) or adopted,
        saved=saved,
        articles=tuple(_Articles().read(paragraphs)),
        linked_laws=dict(_linked_laws(page)),
    )


def _linked_laws(page: LexborHTMLParser) -> Iterator[tuple[str, str]]:
    for anchor in page.css("a[href]"):
        target = _LINK.search(unquote(anchor.attributes["href"] or ""))
        following = anchor.next.text() if anchor.next else ""
        if target and (law := _TITLED_LAW.match(" ".join((anchor.text() + following).split()))):
            yield target[1].lower(), law[1]


def _day(lead: str, text: str) -> date | None:
    match = re.search(lead + _DAY, text)
    return date(int(match[3]), int(match[2]), int(match[1])) if match else None


def article_order(number: str) -> tuple[int, ...]:
    return tuple(map(int, number.split("-")))


class _Articles:
    """Walks an act's paragraphs in order."""

    def __init__(self) -> None:
        self._headed: set[str] = set()
        self._amendments: dict[str, list[Amendment]] = defaultdict(list)
        self._current: str | None = None
        self._since_heading: dict[str, list[str]] = {}
        self._removed_division: Amendment | None = None

    def read(self, paragraphs: Iterator[str]) -> Iterator[RadaArticle]:
        for paragraph in paragraphs:
            if heading := _HEADING.match(paragraph):
                self._enter_article(heading[1].replace(" ", ""))
            elif division := _DIVISION.match(paragraph):
                self._since_heading[division_kind(division[1])] = []
            for note in _NOTE.findall(paragraph):
                self._take_note(note)
        for number in sorted(self._headed | set(self._amendments), key=article_order):
            amendments = tuple(sorted(set(self._amendments[number]), key=lambda each: (each.adopted, each.change)))
            is_removed = bool(amendments) and amendments[-1].change in (Change.REMOVED, Change.STRUCK_DOWN)
            if is_removed or number in self._headed:
                status = Status.REMOVED if is_removed else Status.PRESENT
                yield RadaArticle(number=number, status=status, amendments=amendments)

    def _enter_article(self, number: str) -> None:
        previous = article_order(self._current)[0] if self._current else 0
        base = article_order(number)[0]
        if base < previous - _LONGEST_GAP:
            return  # Final provisions restate articles of the acts that they amend.
        # A chapter goes without leaving a stub for each article, so its articles are the gap in the numbers.
        if self._removed_division and base - previous <= _LONGEST_GAP:
            for missing in map(str, range(previous + 1, base)):
                if not self._amendments.get(missing):
                    self._amendments[missing].append(self._removed_division)
        self._removed_division, self._current = None, number
        self._headed.add(number)
        for articles in self._since_heading.values():
            articles.append(number)

    def _take_note(self, note: str) -> None:
        for number, amendment in article_changes(note):
            # An article that was later renumbered keeps the note that gives its first number.
            if amendment.change is not Change.INSERTED or number in self._headed:
                self._amendments[number].append(amendment)
        if self._current and (insertion := own_insertion(note)):
            self._amendments[self._current].append(insertion)
        if not (division := division_change(note)):
            return
        kind, amendment = division
        if amendment.change is Change.REMOVED:
            self._removed_division = amendment
        else:  # The note on an inserted chapter stands at its end.
            for number in self._since_heading.pop(kind, ()):
                if not any(each.change is Change.INSERTED for each in self._amendments[number]):
                    self._amendments[number].append(amendment)
