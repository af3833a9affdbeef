"""Check a document: scan it, examine its citations, and ask the sources about what is left."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from citeground.checks.attribution.judges.choosing import judge_named
from citeground.checks.context import Occasion
from citeground.checks.examination import examine
from citeground.checks.notes.stale_source import check_staleness
from citeground.checks.notes.unread_pages import allow_for_ocr, check_readability
from citeground.checks.outcomes import Result
from citeground.checks.queries import Asking
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.layers import Corpus
from citeground.corpus.sync.consulting import consult, unanswered
from citeground.jurisdictions.forums import forum_in_caption, forum_named
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.scanning.limits import refuse_too_many_in_all
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Severity, Verdict, worst_verdict
from citeground.model.protocols import Holdings
from citeground.model.report import NOT_RUN, CheckedCitation, DocumentReport, Report
from citeground.model.source import Source

if TYPE_CHECKING:
    from citeground.checks.notes.relevance import Relevance, Topic


class Checker:
    """Checks documents against the corpus. Reusable, and safe to share between threads.

    `corpus` is the folder of stores to layer over the built-in index. With `online`, the publishers are asked about
    what the corpus lacks. `sources` are asked in any case. The answers of both are kept in the corpus.
    `support` names who judges whether an authority supports its claim: "model", on this machine, or "llm".
    `graph` is the folder or URL of the graph that tells what is relevant to a question (default: the corpus's).
    """

    def __init__(
        self,
        *,
        corpus: str | os.PathLike[str] | None = None,
        online: bool = False,
        sources: Iterable[Source] = (),
        support: str | None = None,
        graph: str | os.PathLike[str] | None = None,
    ) -> None:
        self._sources = list(sources)
        if online:
            from citeground.corpus.sources.registry import online_sources

            self._sources = online_sources(self._sources)
        self._folder = CorpusFolder(corpus, will_be_written=bool(self._sources))
        self._folder.stores()
        for source in self._sources:
            self._folder.store_path(source.name)
        # One thread at a time asks a source, so that two do not fetch the same thing or outrun a quota together.
        self._turns = [threading.Lock() for _ in self._sources]
        self._judge = judge_named(support)
        self._graph = graph and os.fspath(graph)
        self._relevance: Relevance | None = None
        self._layer: Holdings | None = None

    def check(
        self,
        document: str | Document,
        *,
        as_of: date | None = None,
        forum: str | None = None,
        question: str | None = None,
    ) -> Report:
        """Check a text, or a document from `read_document`, against the law on `as_of` (default: today).

        `forum` is the court that it is written for, such as "S.D.N.Y." (default: the one in its caption, if any).
        `question` is what it answers. With one, an authority that decisions on like questions never cite gets a note.
        Each file inside the document has a report of its own, or is among the report's `errors`.
        """
        whole, day = as_document(document), as_day(as_of) or date.today()
        reports = []
        for part in whole.parts:
            reports.append(self._check_one(part, day, forum, question))
            refuse_too_many_in_all(whole.source, sum(len(report.citations) for report in reports))
        return Report(documents=tuple(reports), errors=whole.skipped)

    def _check_one(self, document: Document, as_of: date, forum: str | None, question: str | None) -> DocumentReport:
        court = forum_in_caption(document.text) if forum is None else forum_named(forum)
        occasion = Occasion(as_of=as_of, today=date.today(), forum=court, judge=self._judge)
        failures = self._ask_the_sources(document, replace(occasion, is_draft=True)) if self._sources else {}
        if question is not None:
            occasion = replace(occasion, relevance=self._relevance_to(question).weigh)
        citations, results = self._examine(document, occasion)
        checked = tuple(
            _checked(citation, result, list(failures.get(citation.key, ())), document)
            for citation, result in zip(citations, results, strict=True)
        )
        return DocumentReport(
            document=document,
            as_of=as_of,
            forum=court,
            citations=checked,
            findings=(*check_readability(document), *check_staleness(citations, as_of, self._folder)),
            asked=tuple(dict.fromkeys(source.name for source in self._sources)),
        )

    def _relevance_to(self, question: str) -> "Topic":
        from citeground.checks.notes.relevance import Relevance

        self._relevance = self._relevance or Relevance(self._folder, self._graph or None)
        return self._relevance.to(question)

    def _ask_the_sources(self, document: Document, occasion: Occasion) -> Mapping[str | None, Iterable[str]]:
        """Returns why the look-ups of each key failed."""
        citations, results = self._examine(document, occasion)
        asking = Asking(document.text, citations, occasion.as_of)
        failures: defaultdict[str | None, dict[str, None]] = defaultdict(dict)
        failed_at: defaultdict[str, set[str]] = defaultdict(set)
        for source, turn in zip(self._sources, self._turns, strict=True):
            # That a publisher's search finds nothing says little while its look-up of the same citation has failed.
            if questions := asking.questions(source, results, leave=failed_at[source.name]):
                with turn:
                    failed = consult(source, unanswered(source, questions, self._folder), self._folder)
                for question, cause in failed.items():
                    for key in questions.get(question, ()):
                        failures[key][cause] = None
                        failed_at[source.name].add(key)
                results = self._examine(document, occasion)[1]
        return failures

    def _examine(self, document: Document, occasion: Occasion) -> tuple[list[Citation], list[Result]]:
        """The scan is repeated too: which articles a Ukrainian range holds depends on the act's list."""
        with self._folder.snapshot() as corpus:
            citations = scan(document, occasion.as_of, corpus)
            held = Corpus([corpus, self._layer]) if self._layer else corpus
            return citations, examine(citations, document.text, occasion, held)


def with_layer(checker: Checker, layer: Holdings) -> Checker:
    """One that also knows these facts, and shares all else."""
    layered = copy(checker)
    layered._layer = layer
    return layered


def snapshot_of(checker: Checker) -> AbstractContextManager[Corpus]:
    return checker._folder.snapshot()


def holdings_of(checker: Checker) -> tuple[CorpusFolder, str | None]:
    """Its corpus, and where its graph is if that was named."""
    return checker._folder, checker._graph or None


def as_document(document: str | Document) -> Document:
    if isinstance(document, Document):
        return document
    if not isinstance(document, str):
        raise TypeError(
            f"expected a str or a Document, not {type(document).__name__}; open a file with read_document()"
        )
    return Document.from_text(document)


def as_day(day: date | None) -> date | None:
    """A datetime is a date to Python, but cannot be compared with one."""
    if day is not None and not isinstance(day, date):
        raise TypeError(f"a date must be a datetime.date, not {type(day).__name__}")
    return day and date(day.year, day.month, day.day)


def _checked(citation: Citation, result: Result, failures: Sequence[str], document: Document) -> CheckedCitation:
    country = jurisdiction(citation.jurisdiction)
    is_ocr = (citation.page or 1) in document.ocr_pages
    findings = tuple(map(allow_for_ocr, result.findings) if is_ocr else result.findings)
    checks = result.checks
    if failures:
        checks["lookup"] = NOT_RUN + "; ".join(failures)
        findings = _with_failures(findings, failures)
    return CheckedCitation(
        **vars(citation),
        verdict=worst_verdict(findings),
        checks=checks,
        findings=findings,
        label=country.label(citation),
        authority=result.authority,
        link=country.link(citation),
        ocr=is_ocr,
        claim=result.claim,
        passages=tuple(result.passages),
        weight=result.weight,
    )


def _with_failures(findings: tuple[Finding, ...], failures: Sequence[str]) -> tuple[Finding, ...]:
    """What another source verified stays verified."""
    if worst_verdict(findings) is Verdict.VERIFIED:
        return findings
    message = f"The look-up failed. {'. '.join(failures)}. The next run will ask again."
    failed = Finding(Rule.LOOKUP_FAILED, Severity.UNCHECKED, message, {"causes": list(failures)})
    flags = [finding for finding in findings if finding.severity in (Severity.WRONG, Severity.SUSPECT)]
    rest = [f for f in findings[len(flags) :] if f.rule is not Rule.NOT_COVERED or f.evidence]
    return (*flags, failed, *rest)
