"""What the text and HTML reports say of each authority. What holds for many is said once, above them."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from citeground.model.citation import Kind
from citeground.model.claim import QuotationStatus, Weight
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.language import phrase, say, stored
from citeground.model.report import MATCHED_BY_NAME, NO_TEXT, NOT_RUN, CheckedCitation, CheckedQuotation, DocumentReport
from citeground.reports import digest
from citeground.reports.excerpts import Excerpts
from citeground.reports.places import Places
from citeground.reports.ranking import Entry, Risk, distinct, entries

HEADINGS = {
    Risk.WRONG: phrase("Wrong"),
    Risk.SUSPECT: phrase("Suspect"),
    Risk.CONFLICTING: phrase("Not checked: a source has something else"),
    Risk.UNKNOWN: phrase("Not checked: not known to exist"),
    Risk.LOOSE: phrase("Not checked: tied to no authority"),
    Risk.IN_PART: phrase("Not checked in full: the authority exists"),
    Risk.VERIFIED: phrase("Verified"),
}
ADVICE = {
    Risk.CONFLICTING: phrase("These may be sound, but a source differs from what is written. Read them first."),
    Risk.UNKNOWN: phrase("No source at hand confirms these. Look each one up, and compare whatever is quoted from it."),
    Risk.LOOSE: phrase(
        "No earlier citation of law matches these. Many point to the record; check what each refers to."
    ),
    Risk.IN_PART: phrase(
        "Each of these exists, but what is listed under it was not confirmed. Read that in the source."
    ),
}
UNTIED_HEADING = phrase("Quotations tied to no authority")
UNTIED_ADVICE = phrase(
    "These may be from the record, a party or an authority. Find out whose words each is, and compare them."
)
_FEWEST_TO_SHARE = 3


@dataclass(frozen=True, slots=True)
class Point:
    finding: Finding
    mentions: list[CheckedCitation]
    """Those that it was found of."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    number: int
    entry: Entry
    title: str
    points: list[Point]
    """Worst first, without those that the heading, `parts` or `quotations` tell."""
    parts: list[str]
    """The subsections that nothing confirms."""
    quotations: list[CheckedQuotation]
    """Those that were not matched, and that no point is about."""
    description: str
    sources: list[tuple[str, str]]
    """Each with its date."""
    weight: str = ""
    forms: str = ""
    """Where it stands for several short forms, the words and the places of each."""

    @property
    def files(self) -> str:
        told = {point.finding.evidence.get(MATCHED_BY_NAME) for point in self.points}
        names = dict.fromkeys(name for mention in self.entry.mentions for name in mention.files if name not in told)
        if len(names) > 1:
            return say("Checked against your files {names}.", names=", ".join(names))
        return say("Checked against your file {name}.", name=next(iter(names))) if names else ""


@dataclass(frozen=True, slots=True)
class Batch:
    shared: list[Finding]
    """They hold for each of the cards, which do not repeat them."""
    cards: list[Card]


@dataclass(frozen=True, slots=True)
class Group:
    risk: Risk
    batches: list[Batch]

    @property
    def cards(self) -> list[Card]:
        return [card for batch in self.batches for card in batch.cards]

    @property
    def count(self) -> int:
        """As in the headline: of authorities, or of the short forms that lead to none."""
        return sum(len(card.entry.mentions) if self.risk is Risk.LOOSE else 1 for card in self.cards)


def groups_of(report: DocumentReport, excerpts: Excerpts) -> list[Group]:
    quotations = {quotation.start: quotation for quotation in report.quotations}
    cards = [_card(number, entry, excerpts, quotations) for number, entry in enumerate(entries(report))]
    for card in cards:
        if _is_of_several_forms(card.entry):
            cards[card.number] = replace(card, forms=_forms(card.entry, excerpts, Places(report.document)))
    groups = [Group(risk, _batches(risk, list(own))) for risk, own in groupby(cards, lambda card: card.entry.risk)]
    explained: set[Weight] = set()
    for batch in (batch for group in groups for batch in group.batches):
        batch.cards[:] = [replace(card, weight=digest.weight(card.entry.mentions, explained)) for card in batch.cards]
    return groups


def _card(number: int, entry: Entry, excerpts: Excerpts, quotations: Mapping[int, CheckedQuotation]) -> Card:
    citation, points, parts = entry.citation, _points(entry, quotations), list(_unconfirmed_parts(entry))
    told = {point.finding.evidence.get("quoted_start") for point in points}
    unmatched = [each for each in entry.quotations if each.status is not QuotationStatus.MATCHED]
    # An authority that is quoted at second hand answers for words that are tied to another.
    starts = (_uncompared_at(finding, mention) for mention in entry.mentions for finding in mention.findings)
    unmatched += (
        replace(quotations[start], key=citation.key, status=QuotationStatus.NOT_COMPARED)
        for start in set(starts) - {each.start for each in unmatched}
        if start in quotations
    )
    sources = [(str(e["source"]), str(e["source_date"])) for p in points if "source_date" in (e := p.finding.evidence)]
    sources += [(citation.authority.source, str(citation.authority.source_date))] if citation.authority else []
    is_described = entry.risk is Risk.VERIFIED or citation.kind is not Kind.CASE
    return Card(
        number=number,
        entry=entry,
        title=say("Short forms with no antecedent") if _is_of_several_forms(entry) else excerpts.title(citation),
        points=points,
        parts=list(dict.fromkeys(parts)),
        quotations=[each for each in distinct(unmatched) if each.start not in told],
        description=digest.description(citation) if is_described else "",
        sources=[(stored(title), digest.day_in_words(day)) for title, day in dict.fromkeys(sources)],
    )


def _is_of_several_forms(entry: Entry) -> bool:
    return entry.risk is Risk.LOOSE and len(entry.mentions) > 1


def _forms(entry: Entry, excerpts: Excerpts, places: Places) -> str:
    by_words: dict[str, list[CheckedCitation]] = {}
    for mention in entry.mentions:
        by_words.setdefault(excerpts.written(mention), []).append(mention)
    return "; ".join(f"{say('“{words}”', words=words)} ({places.of_all(own)})" for words, own in by_words.items())


def _points(entry: Entry, listed: Container[int]) -> list[Point]:
    points: dict[str, Point] = {}
    for mention in entry.mentions:
        for finding in digest.findings(mention):
            if not _is_told_otherwise(finding, mention, entry.risk, listed):
                points.setdefault(_gist(finding), Point(finding, [])).mentions.append(mention)
    return sorted(points.values(), key=lambda point: list(Severity).index(point.finding.severity))


def _is_told_otherwise(finding: Finding, mention: CheckedCitation, risk: Risk, listed: Container[int]) -> bool:
    match finding.rule:
        case Rule.NOT_COVERED:
            return risk is Risk.UNKNOWN and not finding.evidence
        case Rule.UNRESOLVED:
            return risk is Risk.LOOSE and not finding.evidence
        case Rule.SUBSECTION_UNCHECKED:
            return finding.evidence.keys() == {"part"}
    return _uncompared_at(finding, mention) in listed


def _uncompared_at(finding: Finding, mention: CheckedCitation) -> int:
    """Where the words start, if the finding says only that there was no text to compare them with; or else -1."""
    start = finding.evidence.get("quoted_start")
    had_no_text = finding.rule is Rule.QUOTE_UNCHECKED and mention.checks.get("quotation") == NOT_RUN + NO_TEXT
    return start if had_no_text and isinstance(start, int) else -1


def _unconfirmed_parts(entry: Entry) -> Iterator[str]:
    for finding in (finding for mention in entry.mentions for finding in mention.findings):
        if finding.rule is Rule.SUBSECTION_UNCHECKED and finding.evidence.keys() == {"part"}:
            yield str(finding.evidence["part"])


def _gist(finding: Finding) -> str:
    """It is equal for findings that would read the same. Some have no evidence to be told apart by."""
    return repr((finding.rule, finding.severity, finding.evidence, finding.message))


def _batches(risk: Risk, cards: Sequence[Card]) -> list[Batch]:
    """A flag is always on its own card."""
    counted = Counter(_gist(point.finding) for card in cards for point in card.points)
    common = {gist for gist, count in counted.items() if count >= _FEWEST_TO_SHARE and not risk.verdict.is_flag}
    alike: dict[tuple[str, ...], list[Card]] = {}
    for card in cards:
        alike.setdefault(tuple(gist for point in card.points if (gist := _gist(point.finding)) in common), []).append(
            card
        )
    alone, batches = [], []
    for gists, own in alike.items():
        if not gists or len(own) == 1:
            alone += own
            continue
        shared = [point.finding for point in own[0].points if _gist(point.finding) in gists]
        rest = [
            replace(card, points=[each for each in card.points if _gist(each.finding) not in gists]) for card in own
        ]
        batches.append(Batch(shared, rest))
    return [Batch([], sorted(alone, key=lambda card: card.number))] * bool(alone) + batches
