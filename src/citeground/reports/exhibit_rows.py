"""What an exhibit says of each citation. It is for a judge, so it states what was found, and gives no verdict."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from citeground.jurisdictions.scanning.page_edges import court_stamps
from citeground.model.authority import OWN_TITLES
from citeground.model.citation import Kind
from citeground.model.claim import QuotationStatus
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.model.keys import address
from citeground.model.language import local, say, stored
from citeground.model.report import MATCHED_BY_NAME, CheckedCitation, CheckedQuotation, DocumentReport
from citeground.reports import digest
from citeground.reports.comparisons import place_of
from citeground.reports.excerpts import Excerpts
from citeground.reports.places import Places
from citeground.reports.ranking import entries, untied_quotations

# "Page 3 of 15", "Page: 3"; and not "PageID 86".
_STAMPED_PAGE = re.compile(r"\bPage:?\s+([0-9]+)")
_STAMPED_DOCUMENT = re.compile(r"\b(?:Document|Doc\.?|ECF No\.|DktEntry)\s*#?:?\s*#?([0-9]+(?:[-.][0-9]+)?)")


class Part(Enum):
    DIFFERING = auto()
    CONFIRMED = auto()
    UNCHECKED = auto()


@dataclass(frozen=True, slots=True)
class Row:
    """It stands for all the mentions of an authority of which the same is to be said."""

    part: Part
    written: tuple[str, ...]
    """The citation, and then each quotation."""
    found: tuple[str, ...]
    sources: tuple[str, ...]
    pages: list[str] = field(default_factory=list)


class Pages:
    """Gives a place by the number in the court's stamp, which is how a court cites its own docket."""

    def __init__(self, document: Document) -> None:
        self._document, self._places = document, Places(document)
        stamps: dict[int | None, tuple[str, str]] = {}
        for start, end in court_stamps(document.text) if document.page_starts else ():
            if page := _STAMPED_PAGE.search(document.text, start, end + 20):
                paper = _STAMPED_DOCUMENT.search(document.text, start, end)
                stamps.setdefault(document.page_at(start), (paper[1] if paper else "", page[1]))
        self._stamps = stamps
        self._has_several_papers = len({paper for paper, _ in stamps.values() if paper}) > 1

    @property
    def are_stamped(self) -> bool:
        return bool(self._stamps)

    def of(self, cited: CheckedCitation | CheckedQuotation) -> str:
        note = self._document.footnote_at(cited.start)
        if not self._stamps or not cited.page:
            return self._places.with_first_words(cited)
        if cited.page not in self._stamps:
            return say("{place} of the file", place=self._places.of(cited))
        paper, page = self._stamps[cited.page]
        is_a_footnote = note and note.label.isdigit()
        place = say("p. {page} n.{note}", page=page, note=note.label) if note and is_a_footnote else ""
        place = place or say("p. {page}", page=page)
        return say("Doc. {paper}, {place}", paper=paper, place=place) if paper and self._has_several_papers else place


def rows_of(report: DocumentReport, pages: Pages) -> list[Row]:
    """In the order of the document."""
    excerpts = Excerpts(report)
    quoted: dict[tuple[int | None, str | None], list[CheckedQuotation]] = {}
    for quotation in report.quotations:
        quoted.setdefault((quotation.cited_at, quotation.key), []).append(quotation)
    rows: dict[object, tuple[int, Row]] = {}
    for number, entry in enumerate(entries(report)):
        for mention in entry.mentions:
            row = _row(mention, quoted.get((mention.start, mention.key), []), excerpts)
            # A difference is shown beside the very words that differ.
            words = row.written if row.part is Part.DIFFERING or not mention.key else row.written[1:]
            _, row = rows.setdefault((number, row.part, words, row.found, row.sources), (mention.start, row))
            row.pages.append(pages.of(mention))
    for each in untied_quotations(report):
        if each.status is not QuotationStatus.MATCHED:
            found = say("No source could be identified for these words, so they were not checked.")
            rows[each] = each.start, Row(Part.UNCHECKED, (_quoted(each.text),), (found,), (), pages=[pages.of(each)])
    return [row for _, row in sorted(rows.values(), key=lambda pair: pair[0])]


def _row(mention: CheckedCitation, quotations: Sequence[CheckedQuotation], excerpts: Excerpts) -> Row:
    part = {Verdict.VERIFIED: Part.CONFIRMED, Verdict.UNCHECKED: Part.UNCHECKED}.get(mention.verdict, Part.DIFFERING)
    findings = [each for each in digest.findings(mention) if each.rule is not Rule.IRRELEVANT]
    words = [
        *(each.text for each in quotations),
        *(str(f.evidence["quoted"]) for f in findings if "quoted" in f.evidence),
    ]
    written = tuple(dict.fromkeys([excerpts.title(mention), *map(_quoted, words)]))
    found = [say("Located.")] if mention.authority and part is not Part.DIFFERING else []
    found += (
        line for finding in findings for line in _statements(finding, mention, is_one_of_several=len(written) > 2)
    )
    matched = {each.text for each in quotations if each.status is QuotationStatus.MATCHED}
    passages = [each for each in mention.passages if each.quoted in matched]
    for passage in passages:
        place = place_of(passage)
        found.append(say("The source reads: “{words}”", words=passage.text) + f" ({place})" * bool(place))
    if mention.ocr and part is Part.DIFFERING:
        found.append(say("The citation was read by machine from a scanned page."))
    sources = [
        _source(f.evidence["source"], f.evidence["source_date"]) for f in findings if "source_date" in f.evidence
    ]
    if authority := mention.authority:
        sources.append(_source(authority.source, authority.source_date))
    sources += (title for each in passages if (title := _title(each.source)) not in " ".join(sources))
    if not sources and any(each.rule in (Rule.IMPOSSIBLE_CITATION, Rule.INCONSISTENT_CITATION) for each in findings):
        sources.append(say("The form of the citation, and the document itself"))
    elif not sources and mention.key:
        sources.append(say("All the sources available to the program"))
    return Row(part, written, tuple(dict.fromkeys(found)), tuple(dict.fromkeys(sources)))


def _statements(finding: Finding, mention: CheckedCitation, *, is_one_of_several: bool) -> Iterator[str]:
    evidence: Mapping[str, Any] = finding.evidence
    source, is_a_flag = _title(evidence.get("source", "")), finding.severity in (Severity.WRONG, Severity.SUSPECT)
    which = f"{_opening(evidence['quoted'])}: " if is_one_of_several and "quoted" in evidence else ""
    match finding.rule:
        case Rule.NOT_FOUND | Rule.NAME_MISMATCH if source and is_a_flag:
            yield say("Not located in {source}, as cited.", source=source)
            yield from _what_is_there(finding, mention)
        case Rule.QUOTE_NOT_FOUND if source:
            yield which + say("The quoted words were not located in the text consulted.")
            if not evidence.get("has_whole_text", True):
                yield say("That text may be incomplete.")
        case Rule.QUOTE_ALTERED if "source_text" in evidence:
            yield which + say("The quoted words differ from the text consulted.")
        case Rule.QUOTE_UNCHECKED:
            yield which + say("The quoted words were not confirmed.")
        case Rule.UNSUPPORTED:
            yield say("A language model did not find support for the statement. That is an estimate, not a finding.")
        case Rule.NOT_COVERED if MATCHED_BY_NAME in evidence:
            yield from [f"{finding.fact}."] * (len(evidence) > 1)
            yield say(
                "The supplied file {name} shows no caption or citation. It was matched by its name and used only to"
                " compare words, so the citation itself is not confirmed.",
                name=evidence[MATCHED_BY_NAME],
            )
        case Rule.NOT_COVERED if not evidence and not mention.authority:
            yield say("None of the sources consulted covers it.")
        case Rule.LOOKUP_FAILED:
            yield say("A source did not answer when it was asked.")
        case _:
            yield f"{finding.fact}."
    if evidence.get("source_text"):
        yield say("The source reads: “{words}”", words=evidence["source_text"])


def _what_is_there(finding: Finding, mention: CheckedCitation) -> Iterator[str]:
    evidence: Mapping[str, Any] = finding.evidence
    if mention.kind is Kind.CASE and evidence.get("keys"):
        yield say("The source has {case}.", case=_case(evidence))
    for case in [evidence["right"]] if "right" in evidence else evidence.get("same_name", ())[:2]:
        yield say("A case of that name is {cases}.", cases=_case(case))
    if "coverage" in evidence and evidence["coverage"] != "complete":
        yield say("That source is not complete.")
    elif "coverage" not in evidence and not evidence.get("keys"):
        yield f"{finding.fact}."


def _case(evidence: Mapping[str, Any]) -> str:
    return f"{evidence['name']}, {address(evidence['keys'][0])}" + f" ({evidence['year']})" * bool(evidence["year"])


def _source(title: object, day: object) -> str:
    return say("{source}, as it stood on {day}", source=_title(title), day=digest.day_in_words(day))


def _title(title: object) -> str:
    """ "Your file" would read as the judge's."""
    for opening in OWN_TITLES:
        if str(title).startswith(opening):
            return say("Supplied file {name}", name=str(title).removeprefix(opening))
    return local(stored(title if isinstance(title, str) else str(title)))


def _quoted(words: str) -> str:
    return say("“{words}”", words=" ".join(words.split()))


def _opening(quotation: str) -> str:
    words = quotation.split()
    return _quoted(" ".join(words[:5]) + " …" * (len(words) > 5))
