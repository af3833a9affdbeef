"""Gather the corpus's copies of an authority's words."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from citeground.checks.evidence.case import look_up_case
from citeground.claims.alignment.locating import Letters
from citeground.corpus.opinions import Section, sections
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.authority import Case, Period, Provenance, Text, TextKind
from citeground.model.citation import Citation, Kind
from citeground.model.claim import Passage
from citeground.model.keys import is_database, is_docket, page_of
from citeground.model.protocols import Holdings

_OF_THE_COURT = (TextKind.MAJORITY, TextKind.PLURALITY, TextKind.OPINION)
# Old reports print the arguments of counsel, which can run to a hundred pages, before the opinion.
_MOST_PAGES_BEFORE_THE_TEXT = 120
_DAYS_THAT_A_RELEASE_IS_CURRENT = 30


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
            return range(page_of(self.paged_by) if is_from_the_top else following - 1, following)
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
        self.copies = copies
        self.is_whole = is_whole
        """A reliable source has every word, as of the date. Only then does a miss prove anything."""
        self.of_other_dates = of_other_dates

    @property
    def source(self) -> Provenance:
        return min((copy.text.source for copy in self.copies), key=lambda source: not source.may_accuse)


def words_of(citation: Citation, day: date, holdings: Holdings) -> str:
    """One source's text of the cited authority; empty if none has any."""
    if citation.kind is Kind.CASE:
        case = look_up_case(citation, holdings).match
        copies = case_wording(twins(case, citation, holdings), holdings).copies if case else ()
    else:
        copies = provision_wording(citation.key, day, False, holdings).copies if citation.key else ()
    texts = [copy.text for copy in copies if copy.text.source == copies[0].text.source]
    return "\n\n".join(f"[{text.kind}]\n" * (len(texts) > 1) + text.body for text in texts)


def twins(case: Case, cited: Citation, holdings: Holdings) -> list[Case]:
    """Every source's record of the case, its own first."""
    keys = dict.fromkeys(key for key in (cited.key, *cited.parallel, *case.keys) if key and not is_docket(key))
    names = [name for name in (cited.name, *case.names) if name]
    others = (other for key in keys for other in holdings.cases(key) if other.record or other.last_page)
    same = (other for other in others if any(NAMES.likeness(name, other) is Likeness.SAME for name in names))
    return list(dict.fromkeys([case, *same]))


def case_wording(records: Sequence[Case], holdings: Holdings) -> Wording:
    copies: list[Copy] = []
    is_whole = False
    filed = {case.record or case.keys[0]: case for case in reversed(records)}
    for name, case in reversed(filed.items()):
        texts = holdings.texts(name)
        copies += (Copy(text, _paged_by(case, text)) for text in texts)
        is_whole |= _is_whole(case, texts)
    return Wording(copies, is_whole=is_whole)


def _is_whole(case: Case, texts: Sequence[Text]) -> bool:
    if not any(text.kind in _OF_THE_COURT and text.source.may_accuse for text in texts):
        return False
    pages = [number for text in texts for _, label in text.pages if (number := _number(label))]
    # With no last page to reach, a text may be one of several opinions, or cut short.
    return case.keys[0].startswith("uk:") or bool(case.last_page and max(pages, default=0) >= case.last_page - 1)


def _paged_by(case: Case, text: Text) -> str | None:
    """The first of its citations whose pages these can be."""
    first = next((number for _, label in text.pages if (number := _number(label))), None)
    if not first or not case.keys[0].startswith("us:"):
        return case.keys[0] if first else None
    reach = _MOST_PAGES_BEFORE_THE_TEXT * (1 if text.kind in _OF_THE_COURT else 3)
    fitting = [
        key for key in case.keys if not (is_docket(key) or is_database(key)) and 0 <= first - page_of(key) <= reach
    ]
    return case.keys[0] if case.last_page else max(fitting, key=page_of, default=None)


def provision_wording(key: str, day: date, is_settled: bool, holdings: Holdings) -> Wording:
    """`is_settled` says that the corpus has the very edition of that day."""
    by_source: defaultdict[str, list[Text]] = defaultdict(list)
    for text in holdings.texts(key):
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
    """Or else the nearest in time."""

    def distance(period: Period) -> int:
        return 0 if period.includes(day) else min(abs((day - edge).days) for edge in (period.start, period.end) if edge)

    nearest = min(distance(text.period) for text in texts)
    return [text for text in texts if distance(text.period) == nearest]


def _number(label: str) -> int | None:
    digits = label.rstrip("ABCDEF")
    return int(digits) if digits.isdecimal() else None
