"""Read an act as the Verkhovna Rada publishes it: its articles, and what its notes say befell each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from citeground.corpus.sources.rada.imprint import read_imprint
from citeground.corpus.sources.rada.notes import (
    Amendment,
    Change,
    article_changes,
    division_change,
    division_kind,
    own_insertion,
    with_notes_in_braces,
)
from citeground.corpus.sources.rada.revisions import NotedRevision, noted_revisions
from citeground.model.errors import CorpusError

# Some headings start with a Latin "C". A heading quoted from another act starts with a quotation mark.
# The open-data service spaces out a superscript: "Стаття 39 - 1 .".
_HEADING = re.compile(r"[СC]таття\s*([0-9]{1,4}(?: ?- ?[0-9]{1,2}){0,2})\s*(?:\.|$)")
_DIVISION = re.compile(r"(книга|розділ|підрозділ|глава|параграф|§)\s*[0-9IVXІХ]", re.IGNORECASE)
_NAMED_DIVISION = re.compile(r"(?:книга\s+[\w'’]+|(?:загальна|особлива)\s+частина)\b", re.IGNORECASE)
_FINAL = re.compile(r"(?:розділ\s+[\w-]+\.?\s*)?(?:прикінцев|перехідн|заключн)і\s.{0,20}положення\W*$", re.IGNORECASE)
_SIGNATURE = re.compile(
    r"""(?: Президент | Голова \s (?:Президії\s)? Верховної \s Ради ) \s Україн\w+ [А-ЯІЇЄҐ.\s]* $
      | м\. \s? Київ,? \s [0-9]{1,2} \s \w+ \s [0-9]{4}""",
    re.VERBOSE,
)
_NOTE = re.compile(r"\{[^{}]*\}")
_LINK = re.compile(r"/laws/show/([0-9]+(?:-[0-9]{2}|/9[0-9]-вр))(?:#|$)", re.IGNORECASE)
_TITLED_LAW = re.compile(r'(?:Закон\w* України )?["«](Про (?!внесення)[^"«»]+)["»]')
# The most numbers that a removed chapter is taken to have held.
LONGEST_GAP = 60
# The most articles of an enacting law that old editions print before the code itself.
_LONGEST_ENACTMENT = 5


class Status(StrEnum):
    PRESENT = "present"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True, kw_only=True)
class RadaArticle:
    number: str
    status: Status
    amendments: tuple[Amendment, ...] = ()
    """What the notes say of the article as a whole, in order of time."""
    text: str = ""
    """Its heading and words without the notes, one paragraph to a line."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RadaAct:
    number: str
    title: str
    adopted: date | None
    edition: date
    """The day this wording took effect."""
    saved: date | None
    articles: tuple[RadaArticle, ...]
    linked_laws: Mapping[str, str]
    """The title of each law that the text links to, by its Rada number."""
    is_repealed: bool = False
    revisions: tuple[NotedRevision, ...] = ()
    paragraphs: tuple[str, ...] = ()
    """The whole text, with its notes."""


def read_rada_html(html: str, number: str | None = None, edition: date | None = None) -> RadaAct:
    """Read a whole page of either Rada site. `number` and `edition` serve where the page does not give its own."""
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style"])
    text = page.css_first("#article")
    blocks = (text or page).css("p, pre")
    reader = _Articles()
    paragraphs = tuple(with_notes_in_braces(map(_words, blocks)))
    articles = tuple(reader.read(paragraphs))
    linked_laws = dict(_linked_laws(page))
    for node in [text] if text else reversed(blocks):
        node.remove()
    imprint = read_imprint(page, html)
    number, edition = imprint.number or number, imprint.edition or edition
    if not articles and not (imprint.number and imprint.is_closed):
        raise CorpusError("not an act from the Rada: it has no articles")
    if imprint.is_paged or not (imprint.is_closed or reader.is_past_the_articles):
        raise CorpusError("the page is cut off before the act's end; save it again with the site's download button")
    if not number:
        raise CorpusError("the page does not say which act it is; put the number in the file's name, as in 435-15.html")
    if not edition:
        raise CorpusError("the page does not date its edition; give the day that it took effect with --as-of")
    return RadaAct(
        number=number,
        title=imprint.title,
        adopted=imprint.adopted,
        edition=edition,
        saved=imprint.saved,
        articles=articles,
        linked_laws=linked_laws,
        is_repealed=imprint.is_repealed,
        paragraphs=paragraphs,
        revisions=tuple(dict.fromkeys(reader.revisions)),
    )


def _words(block: LexborNode) -> str:
    return " ".join(block.text().split())


def _linked_laws(page: LexborHTMLParser) -> Iterator[tuple[str, str]]:
    for anchor in page.css("a[href]"):
        target = _LINK.search(unquote(anchor.attributes["href"] or ""))
        following = anchor.next.text() if anchor.next else ""
        if target and (law := _TITLED_LAW.match(" ".join((anchor.text() + following).split()))):
            yield target[1].lower(), law[1]


def article_order(number: str) -> tuple[int, ...]:
    return tuple(map(int, number.split("-")))


def _is_stub(number: str, lines: list[str]) -> bool:
    return lines in ([], [f"Стаття {number}."])


class _Articles:
    """Walks an act's paragraphs in order."""

    def __init__(self) -> None:
        self._headed: set[str] = set()
        self._amendments: dict[str, list[Amendment]] = defaultdict(list)
        self._current: str | None = None
        self._since_heading: dict[str, list[str]] = {}
        self._removed_division: Amendment | None = None
        self._texts: dict[str, list[str]] = {}
        self._lines: list[str] = []
        self.revisions: list[NotedRevision] = []
        self.is_past_the_articles = False
        """A signature or the final provisions came after the last heading."""

    def read(self, paragraphs: Iterable[str]) -> Iterator[RadaArticle]:
        for paragraph in paragraphs:
            words = " ".join(_NOTE.sub(" ", paragraph).split())
            if heading := _HEADING.match(paragraph):
                number = heading[1].replace(" ", "")
                self._enter_article(number)
                words = f"Стаття {number}.{words[heading.end() :]}"
            elif division := _DIVISION.match(paragraph):
                self._since_heading[division_kind(division[1])] = []
            self._take_words(words)
            for note in _NOTE.findall(paragraph):
                self._take_note(note)
        for number in sorted(self._headed | set(self._amendments), key=article_order):
            amendments = tuple(sorted(set(self._amendments[number]), key=lambda each: (each.adopted, each.change)))
            is_removed = bool(amendments) and amendments[-1].change in (Change.REMOVED, Change.STRUCK_DOWN)
            if is_removed or number in self._headed:
                status = Status.REMOVED if is_removed else Status.PRESENT
                lines = self._texts.get(number, [])
                text = "" if _is_stub(number, lines) else "\n".join(lines)
                yield RadaArticle(number=number, status=status, amendments=amendments, text=text)

    def _enter_article(self, number: str) -> None:
        previous = article_order(self._current)[0] if self._current else 0
        base = article_order(number)[0]
        if base < previous - LONGEST_GAP:
            return  # Final provisions restate articles of the acts that they amend.
        # A chapter goes without leaving a stub for each article, so its articles are the gap in the numbers.
        if self._removed_division and base - previous <= LONGEST_GAP:
            for missing in map(str, range(previous + 1, base)):
                if not self._amendments.get(missing):
                    self._amendments[missing].append(self._removed_division)
        if number == "1" and previous <= _LONGEST_ENACTMENT:
            self._texts.clear()
        if _is_stub(number, self._texts.get(number, [])):
            self._lines = self._texts[number] = []
            self.is_past_the_articles = False
        self._removed_division, self._current = None, number
        self._headed.add(number)
        for articles in self._since_heading.values():
            articles.append(number)

    def _take_words(self, words: str) -> None:
        is_end = bool(_FINAL.match(words) or _SIGNATURE.match(words))
        # A sentence can open with "Розділ V" too, but no heading ends as a sentence does.
        is_heading = (_DIVISION.match(words) or _NAMED_DIVISION.match(words)) and (
            words.isupper() or len(words) < len("Підрозділ XXVIII-1.") or words[-1] not in ".;:,"
        )
        if is_end or is_heading:
            self._lines = []
            self.is_past_the_articles |= is_end
        elif words:
            self._lines.append(words)

    def _take_note(self, note: str) -> None:
        # A note that names another article is about an old numbering, or about another act.
        self.revisions += (each for each in noted_revisions(note) if each.article == self._current)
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
