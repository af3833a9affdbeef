"""Does the answer keep to its sources, in what it cites and in what it quotes?"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.evidence.namesakes import disagreements, names_of
from citeground.checks.verdict import finding_of
from citeground.claims import WORDS
from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted
from citeground.claims.attribution import is_given_to_another, is_negated
from citeground.claims.marks import Span
from citeground.guard.messages import cut_short
from citeground.guard.objection import Fault, fault_of
from citeground.jurisdictions.names import Likeness
from citeground.model.citation import Form, Kind
from citeground.model.claim import Quotation, QuotationStatus
from citeground.model.finding import Rule
from citeground.model.keys import address, is_open, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_FEWEST_WORDS, _SHOWN = 5, 80


def strays(answer: Checked, sources: "Sources") -> Iterator[Fault]:
    """A citation inside a quotation is the source's own, and stands or falls with the quotation."""
    known = sources.keys | {split_key(key)[0] for key in sources.keys if "/" in key}
    for citation in answer.report.citations:
        if (why := _why_not(citation, known, sources)) and not _is_quoted_from(answer, citation, sources):
            fact, evidence = phrase("{label} {why}", label=citation.label, why=why), {"key": citation.key}
            stray = Observation.noted(Rule.NOT_RETRIEVED, fact, phrase("cite only what they give"), evidence=evidence)
            yield fault_of(citation, finding_of(stray))


def _why_not(citation: CheckedCitation, known: frozenset[str], sources: "Sources") -> str | None:
    absent = phrase("is not among the retrieved sources")
    if not citation.key or is_open(citation.key):
        return None if _could_be_one(citation, sources) else absent
    if citation.key not in known:
        return absent
    if other := next((key for key in citation.parallel if key not in known), None):
        return phrase("has the parallel citation {address}, which {absent}", address=address(other), absent=absent)
    if citation.day and (days := sources.days.get(citation.key)) and citation.day not in days:
        return phrase("has no ruling of {day} in the retrieved sources", day=citation.day)
    # The checks would let these pass, since a source that may have typos accuses no one.
    cases = sources.layer.cases(citation.key) if citation.form is Form.FULL else ()
    if cases and all(disagreements(citation, case) for case in cases):
        return phrase("has another year or court in the retrieved sources")
    return None


def _could_be_one(citation: CheckedCitation, sources: "Sources") -> bool:
    """It has no whole address, which is a finding of its own."""
    if citation.key and "/" in citation.key:
        return any(split_key(key)[1] == split_key(citation.key)[1] for key in sources.keys)
    return not citation.name or names_a_source(citation, sources)


def names_a_source(citation: CheckedCitation, sources: "Sources") -> bool:
    """A case that has no address in the answer, but the name of one that was retrieved."""
    name = citation.name if citation.kind is Kind.CASE and not citation.key else None
    return any(names_of(citation).compare(name, known) is Likeness.SAME for known in sources.names) if name else False


def _is_quoted_from(answer: Checked, citation: CheckedCitation, sources: "Sources") -> bool:
    span = answer.examination.prose.span_at(citation.start)
    return bool(span and _is_long(answer, span) and _is_in(answer, span, sources.letters))


def given_words(answer: Checked, sources: "Sources | None", question: str | None) -> set[int]:
    """The starts of the quotations that no check matched, but which are in the question or a retrieved text."""
    unsettled = {each.start for each in answer.report.quotations if each.status is not QuotationStatus.MATCHED}
    texts = [Letters(question or ""), *(sources.letters if sources else ())] if unsettled else []
    own = (each for each in answer.examination.quotations if each.start in unsettled)
    return {each.start for each in own if any(map(answer.examination.quoted(each).is_in, texts))}


def loose_quotations(answer: Checked, sources: "Sources | None", given: Container[int]) -> Iterator[Fault]:
    """The quotations that a reader would take for the law's, and of which no citation's finding speaks."""
    findings = (finding for citation in answer.report.citations for finding in citation.findings)
    spoken_of = {each.evidence.get("quoted_start"): each.rule for each in findings}
    has_texts = bool(sources and sources.texts)
    for listed, quotation in zip(answer.report.quotations, answer.examination.quotations, strict=True):
        if listed.status is QuotationStatus.MATCHED or listed.start in given or not _is_given_as_law(answer, quotation):
            continue
        said, shown = spoken_of.get(listed.start), phrase("The words “{words}”", words=cut_short(listed.text, _SHOWN))
        if has_texts and said in (None, Rule.QUOTE_UNCHECKED):
            observation = Observation.noted(
                Rule.NOT_RETRIEVED,
                phrase("{shown} are in none of the retrieved sources", shown=shown),
                phrase("quote exactly"),
            )
        elif not said:
            observation = Observation.unknown(
                Rule.QUOTE_UNCHECKED, phrase("{shown} were not checked", shown=shown), phrase("find them")
            )
        else:
            continue
        finding = finding_of(replace(observation, evidence={"quoted": listed.text}))
        yield Fault(finding, listed.start, listed.end + (not quotation.is_block))


def _is_given_as_law(answer: Checked, quotation: Quotation) -> bool:
    prose = answer.examination.prose
    if quotation.is_sure or not _is_long(answer, Span(quotation.start, quotation.end)):
        return quotation.is_sure
    lead = prose.own_words(prose.sentence_at(quotation.start)[0], quotation.start)
    is_introduced = quotation.sources or quotation.is_block or prose.cluster_before(quotation.start)
    return bool(is_introduced or WORDS.any_word("speech").search(lead)) and not is_given_to_another(prose, quotation)


def _is_long(answer: Checked, span: Span) -> bool:
    return len(answer.examination.text[span.start : span.end].split()) >= _FEWEST_WORDS


def _is_in(answer: Checked, span: Span, texts: Sequence[Letters]) -> bool:
    prose = answer.examination.prose
    quoted = Quoted(prose.words_of(span.start, span.end), is_negated(prose, span))
    return any(map(quoted.is_in, texts))
