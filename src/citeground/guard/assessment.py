"""Check an answer, and weigh each finding by the policy."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from citeground.checks.checker import Checker
from citeground.checks.engine import Checked
from citeground.checks.examination import Examination
from citeground.claims.lists import span_of
from citeground.guard.asked import cases_asked, only_repeated, relied_on
from citeground.guard.contradictions import contradicted_figures, contradicted_headings
from citeground.guard.grounding import (
    another_name,
    given_words,
    is_requoted,
    loose_quotations,
    names_a_source,
    repeats_a_source,
    strays,
)
from citeground.guard.links import misleading_links
from citeground.guard.marks import Cut, cuts_for
from citeground.guard.messages import Messages, language_of
from citeground.guard.objection import Fault, Objection, fault_of
from citeground.guard.policy import Action, Policy
from citeground.guard.provisions import with_bare_numbers_read
from citeground.guard.reading import SourceReading
from citeground.guard.references import false_references, references_in
from citeground.guard.uncited import uncited_claims
from citeground.model.citation import Kind
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import holds
from citeground.model.language import local, say, speaking
from citeground.model.report import STATUS_UNKNOWN, UNRECORDED, CheckedCitation, Report, reason_of

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

LONGEST_ANSWER = 500_000
_OF_A_BARE_NAME = Rule.UNRESOLVED, Rule.NUMBER_UNCONFIRMED


@dataclass(frozen=True, slots=True, kw_only=True)
class Exchange:
    """All that is known of an answer but its words."""

    question: str | None = None
    sources: "Sources | None" = None
    as_of: date | None = None
    forum: str | None = None
    model: str | None = None
    query_type: str | None = None
    confidence: float | None = None

    def language(self, answer: str) -> str:
        """The reader's."""
        return language_of(self.question or answer)


@dataclass(frozen=True, slots=True)
class Assessment:
    answer: Checked
    findings: tuple[Finding, ...]
    """The guard's own."""
    objections: tuple[Objection, ...]
    sources: tuple[SourceReading, ...] = ()

    def those_that(self, action: Action) -> list[Objection]:
        return [objection for objection in self.objections if objection.action is action]

    def cuts(self, messages: Messages) -> list[Cut]:
        removed = self.those_that(Action.REMOVE)
        return cuts_for(removed, self.answer.examination.prose, messages) if removed else []

    def with_finding(self, rule: Rule, message: str, policy: Policy) -> "Assessment":
        """One about the whole answer."""
        with speaking(self.answer.report.language):
            finding = Finding(rule, Severity.NOTE, local(message))
        fault = Fault(finding, 0, len(self.answer.examination.text.rstrip()))
        return replace(self, findings=(*self.findings, finding), objections=self.objections + _weighed([fault], policy))

    @property
    def report(self) -> Report:
        document = self.answer.report
        return Report(documents=(replace(document, findings=document.findings + self.findings),))


@dataclass(frozen=True, slots=True)
class Assessor:
    """Checks the answers, or the parts of one answer, in one exchange."""

    exchange: Exchange
    checker: Checker
    policy: Policy

    def __call__(self, text: str) -> Assessment:
        return self.assess(self.examine(text))

    def examine(self, text: str) -> Examination:
        if not isinstance(text, str):
            raise TypeError(f"an answer must be a str, not {type(text).__name__}")
        refuse_if_long(len(text))
        return self.checker.engine.examine(Document.from_text(text), self.exchange.as_of or date.today())

    def assess(self, examination: Examination) -> Assessment:
        with speaking(self.exchange.language(examination.text)):
            return self._assess(examination)

    def _assess(self, examination: Examination) -> Assessment:
        exchange, policy, sources = self.exchange, self.policy, self.exchange.sources
        # Relevance costs a search of the graph, so it is asked only if something would come of it.
        question = exchange.question if policy.actions.get(Rule.IRRELEVANT, Action.ALLOW) is not Action.ALLOW else None
        supplied = sources.layer if sources and sources.layer.facts else None
        examination = with_bare_numbers_read(examination, sources) if sources else examination
        answer = self.checker.engine.check(examination, forum=exchange.forum, question=question, supplied=supplied)
        given = given_words(answer, sources, exchange.question)
        own = [
            *(_departures(answer, sources, exchange.question) if sources else ()),
            *loose_quotations(answer, sources, given),
        ]
        own += (*misleading_links(answer, sources), *uncited_claims(answer))
        found = list(_found(answer, sources, given, policy))
        if exchange.question and (asked := cases_asked(exchange.question, examination.as_of)):
            repeated = only_repeated(answer, asked, exchange.question)
            found, own = (_without_bare_names(faults, answer, repeated) for faults in (found, own))
            with self.checker.engine.snapshot() as corpus:
                own += relied_on(answer, asked, exchange.question, repeated, sources, corpus)
        objections = _weighed([*found, *own], policy)
        readings = tuple(each.reading for each in sources.given) if sources else ()
        return Assessment(answer, tuple(fault.finding for fault in own), objections, readings)


def refuse_if_long(characters: int) -> None:
    if characters > LONGEST_ANSWER:
        raise CitegroundError(f"the guard takes at most {LONGEST_ANSWER:,} characters; use check for a longer text")


def _departures(answer: Checked, sources: "Sources", question: str | None) -> Iterator[Fault]:
    references = references_in(answer, sources)
    yield from strays(answer, sources)
    yield from false_references(answer, references, sources)
    yield from contradicted_figures(answer, sources, references, question)
    yield from contradicted_headings(answer, sources)


def _without_bare_names(faults: list[Fault], answer: Checked, starts: Container[int]) -> list[Fault]:
    """The report still lists such a name as unchecked."""
    spans = {span_of(each) for each in answer.report.citations if each.start in starts}
    rules = (*_OF_A_BARE_NAME, Rule.NOT_RETRIEVED)
    return [each for each in faults if (each.start, each.end) not in spans or each.finding.rule not in rules]


def _is_answered(answer: Checked, citation: CheckedCitation, finding: Finding, sources: "Sources") -> bool:
    """The corpus could not settle it, and the source was retrieved and says nothing against it."""
    if finding.rule is Rule.QUOTE_UNCHECKED:
        return is_requoted(answer, citation, finding, sources)
    if finding.evidence.get(STATUS_UNKNOWN):
        key = citation.key or ""
        return any(key in each.keys or any(holds(key, own) for own in each.keys) for each in sources.given)
    retrieved = sources.of(citation.key)
    if finding.evidence.get(UNRECORDED):
        return bool(retrieved)
    # A source with a text can show a part, and so must.
    if finding.rule is Rule.SUBSECTION_UNCHECKED and "part" in finding.evidence:
        return bool(retrieved) and not any(each.texts for each in retrieved)
    if finding.rule is Rule.NOT_COVERED or (finding.rule is Rule.UNRESOLVED and citation.kind is not Kind.CASE):
        return repeats_a_source(citation, sources)
    return finding.rule in _OF_A_BARE_NAME and names_a_source(citation, sources)


def _is_better_said(citation: CheckedCitation, finding: Finding, sources: "Sources", policy: Policy) -> bool:
    """That no source covers an address misleads, beside as grave an objection that a source has another case there."""
    if finding.rule is not Rule.NOT_COVERED or not another_name(citation, sources):
        return False
    stray, gravity = Finding(Rule.NOT_RETRIEVED, Severity.NOTE, ""), list(Action).index
    return gravity(policy.action_for(stray)) <= gravity(policy.action_for(finding))


def _naming(citation: CheckedCitation, finding: Finding) -> Finding:
    """A report shows a finding under its citation, but an objection is read alone."""
    words = " ".join(citation.text.split())
    if any(name and name in finding.message for name in (words, citation.label, citation.name)):
        return finding
    return replace(finding, message=f"{words}: {finding.message}")


def _found(answer: Checked, sources: "Sources | None", given: Container[object], policy: Policy) -> Iterator[Fault]:
    for citation in answer.report.citations:
        for finding in citation.findings:
            if finding.rule is Rule.QUOTE_UNCHECKED and finding.evidence["quoted_start"] in given:
                continue
            if sources and (
                _is_answered(answer, citation, finding, sources) or _is_better_said(citation, finding, sources, policy)
            ):
                continue
            yield fault_of(citation, _naming(citation, finding))
        # One source can verify a citation while another, which had its text or its history, gave no answer.
        if "lookup" in citation.checks and all(f.rule is not Rule.LOOKUP_FAILED for f in citation.findings):
            message = say("A look-up failed: {reason}.", reason=reason_of(citation.checks["lookup"]))
            yield fault_of(citation, Finding(Rule.LOOKUP_FAILED, Severity.UNCHECKED, message))


def _weighed(faults: Iterable[Fault], policy: Policy) -> tuple[Objection, ...]:
    return tuple(
        Objection(finding=finding, action=action, start=start, end=end, key=key)
        for finding, start, end, key in sorted(faults, key=lambda fault: fault.start)
        if (action := policy.action_for(finding)) is not Action.ALLOW
    )
