"""Gather the corpus's copies of an authority's words."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from citeground.checks.evidence.case import look_up_case
from citeground.checks.evidence.namesakes import names_of
from citeground.claims.alignment.locating import Letters
from citeground.corpus.opinions import Section, sections
from citeground.jurisdictions.country import Pins
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case, Period, Provenance, Text, TextKind
from citeground.model.citation import Citation, Kind
from citeground.model.claim import Passage
from citeground.model.keys import country_of, first_page_of, is_docket
from citeground.model.protocols import Holdings

_DAYS_THAT_A_RELEASE_IS_CURRENT = 30
_DAYS_THAT_AN_UNDATED_TEXT_REACHES_BACK = 365


class Copy:
    """One opinion, or one edition of a provision, as one source has it."""

    def __init__(self, text: Text, paged_by: str | None = None) -> None:
        self.text, self.paged_by = text, paged_by
        """`paged_by` is the key of the citation whose pages are marked in it."""

    @cached_property
    def sections(self) -> list[Section]:
        return sections(self.text)

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.text.body)

    def section_at(self, offset: int) -> Section:
        return self.sections[max(0, bisect_right(self.sections, offset, key=lambda section: section.start) - 1)]

    def pages_at(self, offset: int) -> range:
        """More than one where a mark is missing; none where the page is not known."""
        marks = self.text.pages
        index = bisect_right(marks, offset, key=lambda mark: mark[0])
        own, following = (_number(marks[i][1]) if 0 <= i < len(marks) else None for i in (index - 1, index))
        if not index and following and self.paged_by:
            is_from_the_top = self.text.kind is TextKind.OPINION and offset < 3000 < marks[0][0] / 2
            return range(first_page_of(self.paged_by) if is_from_the_top else following - 1, following)
        if not own:
            return range(0)
        return range(own, following if following and 0 < following - own < 10 else own + 1)

    def passage(self, start: int, end: int, quoted: str | None = None, at: int | None = None) -> Passage:
        """Its page and opinion are those of the offset `at`, or of its start."""
        section, pages = self.section_at(at or start), self.pages_at(at or start)
        return Passage(
            text=" ".join(self.text.body[start:end].split()),
            source=self.text.source.title,
            page=str(pages[0]) if len(pages) == 1 else None,
            opinion=None if section.kind in (TextKind.PROVISION, TextKind.OPINION) else section.kind,
            author=section.author,
            quoted=quoted,
        )


class Wording:
    """All that the corpus has of one authority's words."""

    def __init__(
        self, copies: Sequence[Copy] = (), *, is_whole: bool = False, of_other_dates: Sequence[Copy] = ()
    ) -> None:
        self.copies = [copy for copy in copies if not (is_whole and copy.text.source.is_a_file)]
        """A user's file cannot add words to a publisher's whole text."""
        self.is_whole = is_whole
        """A reliable source has every word, as of the date. Only then does a miss prove anything."""
        self.of_other_dates = of_other_dates

    @property
    def source(self) -> Provenance:
        return min((copy.text.source for copy in self.copies), key=lambda source: source.rank)

    def long_after(self, day: date) -> date | None:
        """The date of a publisher's text of a provision, if all that is held is too late to show that day's words."""
        texts = [copy.text for copy in self.copies]
        is_late = all(
            text.kind is TextKind.PROVISION
            and text.source.may_accuse
            and text.period == Period()
            and (text.source.as_of - day).days > _DAYS_THAT_AN_UNDATED_TEXT_REACHES_BACK
            for text in texts
        )
        return min((text.source.as_of for text in texts), default=None) if is_late else None


def words_of(citation: Citation, day: date, corpus: Holdings) -> str:
    """One source's text of the cited authority; empty if none has any."""
    if citation.kind is Kind.CASE:
        case = look_up_case(citation, corpus).match
        copies = case_wording(twins(case, citation, corpus), corpus).copies if case else []
    else:
        copies = provision_wording(citation.key, day, False, corpus).copies if citation.key else []
    texts = [copy.text for copy in copies if copy.text.source == copies[0].text.source]
    return "\n\n".join(f"[{text.kind}]\n" * (len(texts) > 1) + text.body for text in texts)


def twins(case: Case, cited: Citation, corpus: Holdings) -> list[Case]:
    """Every source's record of the case, its own first."""
    keys = dict.fromkeys(key for key in (cited.key, *cited.parallel, *case.keys) if key and not is_docket(key))
    names = [name for name in (cited.name, *case.names) if name]
    others = (other for key in keys for other in corpus.cases(key) if other.record or other.last_page)
    same = (other for other in others if any(names_of(cited).likeness(name, other) is Likeness.SAME for name in names))
    return list(dict.fromkeys([case, *same]))


def case_wording(records: Sequence[Case], corpus: Holdings) -> Wording:
    copies: list[Copy] = []
    is_whole = False
    filed = {case.record or case.keys[0]: case for case in reversed(records)}
    for name, case in reversed(filed.items()):
        texts = corpus.texts(name)
        copies += (Copy(text, _paged_by(case, text)) for text in texts)
        is_whole |= _is_whole(case, texts)
    return Wording(copies, is_whole=is_whole)


def _is_whole(case: Case, texts: Sequence[Text]) -> bool:
    if not any(text.kind.is_the_courts and text.source.may_accuse for text in texts):
        return False
    pages = [number for text in texts for _, label in text.pages if (number := _number(label))]
    # With no last page to reach, a text may be one of several opinions, or cut short.
    return _pins(case).counts_paragraphs or bool(case.last_page and max(pages, default=0) >= case.last_page - 1)


def _paged_by(case: Case, text: Text) -> str | None:
    first = next((number for _, label in text.pages if (number := _number(label))), None)
    return _pins(case).marked_in(case, text, first) if first else None


def _pins(case: Case) -> Pins:
    return jurisdiction(country_of(case.keys[0])).pins


def provision_wording(key: str, day: date, is_settled: bool, corpus: Holdings, *, only_files: bool = False) -> Wording:
    """`is_settled` says that the corpus has the very edition of that day."""
    by_source: defaultdict[str, list[Text]] = defaultdict(list)
    for text in corpus.texts(key):
        if text.source.is_a_file or not only_files:
            by_source[text.source.id].append(text)
    current = [text for texts in by_source.values() for text in _of_the_day(texts, day)]
    others = [text for texts in by_source.values() for text in texts if text not in current]
    is_whole = any(
        text.source.may_accuse
        and text.period.includes(day)
        and (is_settled or abs((day - text.source.as_of).days) <= _DAYS_THAT_A_RELEASE_IS_CURRENT)
        for text in current
    )
    return Wording(list(map(Copy, current)), is_whole=is_whole, of_other_dates=list(map(Copy, others)))


def _of_the_day(texts: Sequence[Text], day: date) -> list[Text]:
    """The wordings that were in force on the day or, if none was, the nearest in time."""

    def distance(period: Period) -> int:
        return 0 if period.includes(day) else min(abs((day - edge).days) for edge in (period.start, period.end) if edge)

    nearest = min(distance(text.period) for text in texts)
    return [text for text in texts if distance(text.period) == nearest]


def _number(label: str) -> int | None:
    digits = label.rstrip("ABCDEF")
    return int(digits) if digits.isdecimal() else None
