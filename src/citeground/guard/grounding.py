"""Does the answer keep to its sources, in what it cites and in what it quotes?"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.evidence.namesakes import disagreements, names_of
from citeground.claims import WORDS
from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted
from citeground.claims.attribution import is_a_name, is_negated
from citeground.claims.marks import Span
from citeground.guard.messages import cut_short
from citeground.guard.objection import Fault, fault_of
from citeground.jurisdictions.names import Likeness
from citeground.model.citation import Form, Kind
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import address, is_open, split_key
from citeground.model.report import CheckedCitation

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_MARKS = '"“«„‘>'
_FEWEST_WORDS, _SHOWN = 5, 80


def strays(answer: Checked, sources: "Sources") -> Iterator[Fault]:
    """A citation inside a quotation is the source's own, and stands or falls with the quotation."""
    known = sources.keys | {split_key(key)[0] for key in sources.keys if "/" in key}
    for citation in answer.report.citations:
        if (why := _why_not(citation, known, sources)) and not _is_quoted_from(answer, citation, sources):
            message = f"{citation.label} {why}; cite only what they give."
            yield fault_of(citation, Finding(Rule.NOT_RETRIEVED, Severity.NOTE, message, {"key": citation.key}))


def _why_not(citation: CheckedCitation, known: frozenset[str], sources: "Sources") -> str | None:
    absent = "is not among the retrieved sources"
    if not citation.key or is_open(citation.key):
        return None if _could_be_one(citation, sources) else absent
    if citation.key not in known:
        return absent
    if other := next((key for key in citation.parallel if key not in known), None):
        return f"has the parallel citation {address(other)}, which {absent}"
    # The checks would let these pass, since a source that may have typos accuses no one.
    cases = sources.layer.cases(citation.key) if citation.form is Form.FULL else ()
    if cases and all(disagreements(citation, case) for case in cases):
        return "has another year or court in the retrieved sources"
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


def loose_quotations(answer: Checked, sources: "Sources | None", question: str | None) -> Iterator[Fault]:
    """Those that the checks neither found in a cited authority nor flagged."""
    if not any(mark in answer.examination.text for mark in _MARKS) and " '" not in answer.examination.text:
        return
    settled = {passage.quoted for citation in answer.report.citations for passage in citation.passages}
    settled.update(str(f.evidence.get("quoted")) for citation in answer.report.citations for f in citation.findings)
    attributed = {quotation.start: quotation for quotation in answer.examination.quotations}
    texts, asked = sources.letters if sources else (), Letters(question or "")
    for span in answer.examination.prose.spans:
        quotation = attributed.get(span.start)
        words = quotation.text if quotation else " ".join(answer.examination.text[span.start : span.end].split())
        is_given_as_law = quotation.is_sure or _is_long(answer, span) if quotation else _is_reported(answer, span)
        if is_given_as_law and words not in settled and not _is_in(answer, span, [asked, *texts]):
            shown = f"The words “{cut_short(words, _SHOWN)}”"
            rule = Rule.NOT_RETRIEVED if texts else Rule.QUOTE_UNCHECKED
            why = "are in none of the retrieved sources; quote exactly" if texts else "were not checked; find them"
            finding = Finding(rule, Severity.NOTE, f"{shown} {why}.", {"quoted": words})
            yield Fault(finding, span.start, span.end + (not span.is_block))


def _is_long(answer: Checked, span: Span) -> bool:
    return len(answer.examination.text[span.start : span.end].split()) >= _FEWEST_WORDS


def _is_reported(answer: Checked, span: Span) -> bool:
    """No citation answers for it, but a reader would take it for the words of one above, or of some other authority."""
    if not _is_long(answer, span) or is_a_name(prose := answer.examination.prose, span):
        return False
    lead = prose.own_words(prose.sentence_at(span.start)[0], span.start)
    is_introduced = span.is_block or prose.cluster_before(span.start) or WORDS.any_word("speech").search(lead)
    return bool(is_introduced) and not WORDS.any_word("other_speaker").search(lead)


def _is_in(answer: Checked, span: Span, texts: Sequence[Letters]) -> bool:
    prose = answer.examination.prose
    quoted = Quoted(prose.words_of(span.start, span.end), is_negated(prose, span))
    return any(map(quoted.is_in, texts))
