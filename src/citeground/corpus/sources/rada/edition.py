"""The facts of one edition of one Rada document."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from citeground.corpus.sources.rada.page import LONGEST_GAP, RadaAct, article_order
from citeground.corpus.sources.rada.periods import as_table_ends_it, from_notes, table_period
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, KnownAct, whole_act
from citeground.jurisdictions.ua.law_numbers import official_number
from citeground.model.authority import Act, Completeness, Coverage, Period, Provenance, Provision, Text, TextKind
from citeground.model.errors import CorpusError
from citeground.model.history import Revision

SOURCE_ID = "rada"
A_DAY = timedelta(days=1)

_SITE = "https://zakon.rada.gov.ua/laws"
_ORIGIN = re.compile(rf"{_SITE}/show/(\S+)/ed([0-9]{{8}})")
# Acts are numbered without gaps, so a number that is skipped was removed, or has a heading that we cannot read.
_SKIPPED = (Period(ended_by="skipped in the text"),)


def card_source(number: str, day: date) -> Provenance:
    title = "Verkhovna Rada, cards of acts"
    return Provenance(id=f"{SOURCE_ID}-card", title=title, origin=f"{_SITE}/card/{number}", as_of=day, may_accuse=True)


@dataclass(frozen=True, slots=True, order=True)
class EditionId:
    day: date
    """When it took effect."""
    document: str
    """The Rada's number for the act, or for one of the documents that it is split into."""

    @classmethod
    def of(cls, source: Provenance) -> "EditionId | None":
        origin = _ORIGIN.fullmatch(source.origin)
        return cls(date.fromisoformat(origin[2]), origin[1]) if origin and source.id == SOURCE_ID else None

    def __str__(self) -> str:
        return f"{self.document}/ed{self.day:%Y%m%d}"

    @property
    def act(self) -> str:
        return whole_act(self.document)

    @property
    def is_part(self) -> bool:
        return self.document in parts_of(self.act)

    @property
    def source(self) -> Provenance:
        title, origin = "Verkhovna Rada, editions of acts", f"{_SITE}/show/{self}"
        return Provenance(id=SOURCE_ID, title=title, origin=origin, as_of=self.day, may_accuse=True)

    def spans(self, article: str) -> bool:
        return not self.is_part or self.document == _part_with(self.act, article)


def parts_of(act: str) -> Mapping[str, int]:
    known = KNOWN_ACTS.get(act)
    return known.parts if known else {}


def _part_with(act: str, article: str) -> str:
    base = max(1, article_order(article)[0])
    return max((first, part) for part, first in parts_of(act).items() if first <= base)[1]


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    id: EditionId
    periods: Mapping[str, tuple[Period, ...]]
    """For each article that it prints or mentions, what its notes say."""
    wordings: Mapping[str, str]
    revisions: Sequence[Revision]

    def provisions(self) -> Iterator[Provision]:
        source = self.id.source
        for number, periods in self.periods.items():
            yield Provision(key=f"ua:{self.id.act}/{number}", source=source, periods=periods)

    def texts(self, until: date | None) -> Iterator[Text]:
        for number, body in self.wordings.items():
            yield wording(self.id, number, body, Period(start=self.id.day, end=until))

    def coverage(self) -> Coverage:
        """A page does not show how long it stayed in force, so alone it vouches for its first day only."""
        return Coverage(
            collection=f"ua:{self.id.act}",
            completeness=Completeness.COMPLETE if self.periods and not self.id.is_part else Completeness.PARTIAL,
            source=self.id.source,
            since=self.id.day,
            until=self.id.day + A_DAY,
            ceiling=ceiling(KNOWN_ACTS.get(self.id.act), self.periods, is_current=False) if self.periods else None,
            lists_former=False,
        )


def wording(last_seen: EditionId, number: str, body: str, period: Period) -> Text:
    key = f"ua:{last_seen.act}/{number}"
    return Text(of=key, kind=TextKind.PROVISION, body=body, source=last_seen.source, period=period)


def read_edition(page: RadaAct) -> Edition:
    edition = EditionId(page.edition, _document(page))
    known = KNOWN_ACTS.get(edition.act)
    articles = [article for article in page.articles if edition.spans(article.number)]
    first = parts_of(edition.act).get(edition.document, 1)
    bases = sorted({first - 1, *(article_order(article.number)[0] for article in articles)})
    if known and articles and bases[1] - first > LONGEST_GAP:
        raise CorpusError(f"the page lacks the act's beginning: its first article is {articles[0].number}")
    periods: dict[str, tuple[Period, ...]] = {
        str(number): _SKIPPED
        for low, high in pairwise(bases)
        if high - low <= LONGEST_GAP
        for number in range(low + 1, high)
    }
    for article in articles:
        *former, last = from_notes(article.amendments, page.edition)
        periods[article.number] = (*former, as_table_ends_it(known, article.number, last) if known else last)
    wordings, source = {each.number: each.text for each in articles if each.text}, edition.source
    revisions = [
        Revision(key=f"ua:{edition.act}/{article}", kind=kind, by=by, on=on, pin=pin, source=source)
        for article, kind, by, on, pin in page.revisions
        if article in wordings
    ]
    return Edition(id=edition, periods=periods, wordings=wordings, revisions=revisions)


def _document(page: RadaAct) -> str:
    """Each part of a split act bears the whole act's official number, so its articles must tell which it is."""
    act = whole_act(page.number)
    if not parts_of(act) or (page.number != act and page.number in parts_of(act)):
        return page.number
    printed = {_part_with(act, article.number) for article in page.articles if article.text}
    return printed.pop() if len(printed) == 1 else page.number


def act_on_page(page: RadaAct, edition: EditionId, today: date) -> Act:
    """A page says whether its act has been repealed, but not when."""
    known = KNOWN_ACTS.get(edition.act)
    period = table_period(known) if known else Period(start=page.adopted)
    if page.is_repealed and not (known and known.until):
        period = replace(period, end=page.saved or today, ended_by="repealed on or before that day")
    title = known.title if known else page.title or f"№ {official_number(edition.act)}"
    return Act(key=f"ua:{edition.act}", title=title, source=edition.source, period=period)


def ceiling(known: KnownAct | None, articles: Iterable[str], *, is_current: bool) -> int:
    if known and known.last_article:
        return known.last_article
    highest = max(article_order(article)[0] for article in articles)
    # New articles are nearly always inserted as "111-1"; but an older list may predate a whole rewriting.
    return highest + (max(20, highest // 20) if is_current else max(50, highest // 2))


def vouched(coverage: Coverage, last_day: date) -> Coverage:
    """The coverage of an edition that is known to have been in force up to that day."""
    until = max(last_day, coverage.since or last_day) + A_DAY
    return replace(coverage, source=replace(coverage.source, as_of=last_day), until=until)


def joined(coverages: Mapping[EditionId, Coverage]) -> Iterator[Coverage]:
    """The coverage of a split act as a whole, from each day on which one of its parts began an edition."""
    latest: dict[str, Coverage] = {}
    by_day: dict[date, Sequence[Coverage]] = {}
    for edition in sorted(coverages):
        if edition.is_part and coverages[edition].ceiling:
            latest[edition.document] = coverages[edition]
            if len(latest) == len(parts_of(edition.act)):
                by_day[edition.day] = [latest[document] for document in sorted(latest)]
    for day, parts in by_day.items():
        last_day = min(part.source.as_of for part in parts)
        whole = replace(
            parts[0],
            # Where the parts are not known to have been in force together, one may have changed.
            completeness=Completeness.COMPLETE if last_day >= day else Completeness.NEAR_COMPLETE,
            source=replace(parts[0].source, origin=" ".join(part.source.origin for part in parts)),
            since=day,
            ceiling=max(part.ceiling or 0 for part in parts),
        )
        yield vouched(whole, max(last_day, day))
