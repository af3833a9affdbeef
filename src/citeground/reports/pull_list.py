"""The authorities that still need a text, ready to paste into Westlaw's Find & Print or Lexis's Get & Print."""

from collections.abc import Iterable, Sequence
from itertools import islice

from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import RECORD, Kind
from citeground.model.finding import Rule, Severity
from citeground.model.keys import country_of, is_docket, is_open
from citeground.model.language import local, phrase
from citeground.model.report import CheckedCitation, DocumentReport, Report
from citeground.reports import digest
from citeground.reports.ranking import Entry, Risk, entries

BATCH = 100
_BY_NAME = phrase("These have no number that Westlaw or Lexis takes, so find each by name:")
_TO_FIND = phrase("Find and download each of these:")
_AGAIN = phrase("The files given for the following do not show their citations, so download copies that do.")
# A download cannot settle these.
_NO_HELP = Rule.UNRESOLVED, Rule.LOOKUP_FAILED


def missing(report: DocumentReport) -> list[CheckedCitation]:
    """One citation of each authority that a download could settle, the riskiest first."""
    return [entry.citation for entry in entries(report) if _needs_a_text(entry)]


def _needs_a_text(entry: Entry) -> bool:
    citation = entry.citation
    if entry.risk is Risk.LOOSE or citation.jurisdiction == RECORD or not (citation.key or citation.name):
        return False
    findings = [finding for mention in entry.mentions for finding in mention.findings]
    if any(each.rule is Rule.IMPOSSIBLE_CITATION and each.severity is Severity.WRONG for each in findings):
        return False
    if not citation.authority:
        # Unless a file or a publisher has already shown what is at that address.
        return not entry.verdict.is_flag or not (citation.files or entry.risk is Risk.WRONG)
    doubts = [each.rule for each in findings if each.severity is Severity.UNCHECKED and each.rule not in _NO_HELP]
    return bool(doubts) and not citation.files and not (set(doubts) == {Rule.QUOTE_UNCHECKED} and _had_a_text(entry))


def _had_a_text(entry: Entry) -> bool:
    return all(map(digest.had_a_text, entry.mentions))


def render_pull_list(report: Report) -> str:
    return render_pull_list_of(report.documents)


def render_pull_list_of(documents: Iterable[DocumentReport]) -> str:
    """Bare citations between semicolons, with a blank line after each batch."""
    wanted = [citation for document in documents for citation in missing(document)]
    paragraphs = _paragraphs([each for each in wanted if not each.files])
    if again := _paragraphs([each for each in wanted if each.files]):
        paragraphs += [local(_AGAIN), *again]
    return "\n".join(f"{paragraph}\n" for paragraph in paragraphs)


def _paragraphs(wanted: Sequence[CheckedCitation]) -> list[str]:
    numbers = iter(_distinct(citation.label for citation in wanted if _can_be_pasted(citation)))
    paragraphs = list(iter(lambda: "; ".join(islice(numbers, BATCH)), ""))
    if others := [citation for citation in wanted if not _can_be_pasted(citation)]:
        heading = _BY_NAME if is_for_westlaw(others) else _TO_FIND
        paragraphs.append("\n".join([local(heading), *_distinct(map(_to_search_for, others))]))
    return paragraphs


def is_for_westlaw(wanted: Iterable[CheckedCitation]) -> bool:
    return any(citation.jurisdiction == "us" for citation in wanted)


def _to_search_for(citation: CheckedCitation) -> str:
    """A case with no number can be told from its namesakes only by its court and year."""
    if citation.key or citation.kind is not Kind.CASE:
        return digest.title(citation)
    court = citation.court and jurisdiction(citation.jurisdiction).court_name(citation.court)
    known = ", ".join(str(each) for each in (court, citation.year) if each)
    return digest.title(citation) + f" ({known})" * bool(known)


def _distinct(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(" ".join(line.split()) for line in lines))


def _can_be_pasted(citation: CheckedCitation) -> bool:
    key = citation.key
    is_numbered = key and country_of(key) == "us" and not is_open(key)
    return bool(is_numbered) and not (citation.kind is Kind.CASE and is_docket(key or ""))
