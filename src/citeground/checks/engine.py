"""Owns the corpus, the sources, the judge, the graph and the caches, and runs the checks with them."""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

from citeground.checks.attribution.accounting import account_for
from citeground.checks.attribution.judges.choosing import judge_named
from citeground.checks.attribution.questions import judge_all
from citeground.checks.authority import authority_of
from citeground.checks.context import Context, Occasion
from citeground.checks.evidence.case import KnownCases
from citeground.checks.evidence.held import Held
from citeground.checks.evidence.record import NO_RECORD, Record
from citeground.checks.examination import Examination
from citeground.checks.filing_date import filing_date
from citeground.checks.given_files import account_for_files
from citeground.checks.notes.stale_source import check_staleness
from citeground.checks.notes.table_of_authorities import check_table
from citeground.checks.notes.unread_pages import check_readability
from citeground.checks.queries import Plan
from citeground.checks.table import Seen, observe
from citeground.checks.verdict import decide, finding_of
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.layers import Corpus
from citeground.corpus.supplied.holdings import Loose
from citeground.corpus.sync.consulting import consult, unanswered
from citeground.jurisdictions.forums import forum_in_caption, forum_named
from citeground.jurisdictions.scanning.limits import refuse_too_many_in_all
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.authority import YOUR_FILE
from citeground.model.citation import RECORD, Kind
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.language import ENGLISH, speaking, spoken
from citeground.model.progress import Progress
from citeground.model.protocols import Holdings
from citeground.model.report import Authority, CheckedCitation, DocumentReport, Report
from citeground.model.source import Source

if TYPE_CHECKING:
    from citeground.checks.notes.similar_decisions import Relevance, Topic
    from citeground.corpus.supplied.files import Files
    from citeground.retrieval.search import Search

_SECONDS_THAT_A_SEARCH_IS_FRESH = 60
_Failures = Mapping[str | None, Iterable[str]]


class Checked(NamedTuple):
    report: DocumentReport
    examination: Examination
    """The reading that the report is of. A source's answers can change which articles a range holds."""


class Engine:
    """It is safe to share between threads."""

    def __init__(
        self,
        corpus: str | os.PathLike[str] | None,
        sources: Sequence[Source],
        support: str | None,
        graph: str | None,
    ) -> None:
        self.folder, self.graph = CorpusFolder(corpus, will_be_written=bool(sources)), graph
        self.folder.stores()
        for source in sources:
            self.folder.store_path(source.name)
        # One thread at a time asks a source, so that two do not fetch the same thing or outrun a quota together.
        self._sources = [(source, threading.Lock()) for source in sources]
        self._judge, self._known = judge_named(support), KnownCases()
        self._relevance: Relevance | None = None
        self._search: tuple[float, Search] | None = None
        self._search_turn = threading.Lock()

    def snapshot(self) -> AbstractContextManager[Corpus]:
        return self.folder.snapshot()

    def examine(self, document: Document, as_of: date) -> Examination:
        with self.snapshot() as corpus:
            return Examination(document, as_of, scan(document, as_of, corpus))

    def report(
        self,
        whole: Document,
        as_of: date | Literal["filed"],
        *,
        forum: str | None,
        question: str | None,
        files: "Files | None",
        language: str = ENGLISH,
    ) -> Report:
        """Check a document, and each file inside it. "filed" is the day of each one's stamp, or else today."""
        reports = []
        for part in whole.parts:
            day = as_of if isinstance(as_of, date) else filing_date(part) or date.today()
            with speaking(language):
                checked = self.check(self.examine(part, day), forum=forum, question=question, files=files)
            reports.append(checked.report)
            refuse_too_many_in_all(whole.source, sum(len(report.citations) for report in reports))
        return Report(documents=tuple(reports), errors=whole.skipped)

    def check(
        self,
        examination: Examination,
        *,
        forum: str | None = None,
        question: str | None = None,
        supplied: Holdings | None = None,
        files: "Files | None" = None,
    ) -> Checked:
        """`supplied` has facts that count in this check alone, beneath those of the corpus, and so do `files`."""
        if files := files and files.without(examination.document):
            supplied = Corpus([supplied, files.layer]) if supplied else files.layer
        document, as_of = examination.document, examination.as_of
        court = forum_in_caption(document.text) if forum is None else forum_named(forum)
        examination, failures = self._ask_the_sources(examination, supplied) if self._sources else (examination, {})
        record = Record(files.papers) if files and files.papers else NO_RECORD
        if record.papers and supplied:
            examination = record.read_into(examination)
            supplied = Corpus([supplied, Loose(record.facts(examination.citations))])
        relevance = None if question is None else self._topic(question).weigh
        authorities: dict[Held, Authority | None] = {}
        with self._context(
            examination, Occasion(forum=court, judge=self._judge, record=record, relevance=relevance), supplied
        ) as run:
            run.judgements = judge_all(run)
            citations, compared = [], []
            for seen in observe(run):
                citations.append(_checked(seen, failures, authorities))
                compared += [(seen.mention, each) for each in seen.compared]
            quotations = account_for(run, compared)
            given = tuple(account_for_files(files, run)) if files else ()
        cited = [each for each in examination.citations if each.jurisdiction != RECORD]
        notes = (
            *check_readability(document),
            *check_staleness(cited, as_of, self.folder),
            *check_table(examination, citations),
        )
        report = DocumentReport(
            document=document,
            as_of=as_of,
            filed=filing_date(document),
            forum=court,
            citations=tuple(citations),
            quotations=quotations,
            findings=tuple(map(finding_of, notes)),
            asked=tuple(dict.fromkeys(source.name for source, _ in self._sources)),
            files=given,
            language=spoken(),
        )
        return Checked(report, examination)

    def search(self, progress: Progress | None = None) -> "Search":
        """A search of the corpus and the graph, which finds within a minute what was imported meanwhile."""
        from citeground.checks.validity.search_results import status_of
        from citeground.graph.location import open_graph
        from citeground.retrieval.search import Search

        with self._search_turn:
            if not self._search or not self._search[1].indexed or time.monotonic() > self._search[0]:
                opened = Search(self.folder, open_graph(self.graph, self.folder), status_of, progress)
                self._search = time.monotonic() + _SECONDS_THAT_A_SEARCH_IS_FRESH, opened
            search = self._search[1]
        if not search.indexed:
            raise CitegroundError("there is no text to search; add some with citeground corpus import or graph build")
        return search

    @contextmanager
    def _context(self, examination: Examination, occasion: Occasion, supplied: Holdings | None) -> Iterator[Context]:
        with self.snapshot() as corpus:
            yield Context(examination, Corpus([corpus, supplied]) if supplied else corpus, occasion, self._known)

    def _topic(self, question: str) -> "Topic":
        from citeground.checks.notes.similar_decisions import Relevance

        self._relevance = self._relevance or Relevance(self.folder, self.graph)
        return self._relevance.to(question)

    def _ask_the_sources(self, examination: Examination, supplied: Holdings | None) -> tuple[Examination, _Failures]:
        """Ask each source about what those before it left. Returns the last reading, and why any look-up failed."""
        failures: defaultdict[str | None, dict[str, None]] = defaultdict(dict)
        failed_at: defaultdict[str, set[str]] = defaultdict(set)
        plan = None
        for source, turn in self._sources:
            if not plan:
                with self._context(examination, Occasion(judge=self._judge), supplied) as context:
                    plan = Plan(context)
            # That a publisher's search finds nothing says little while its look-up of the same citation has failed.
            if questions := plan.questions(source, leave=failed_at[source.name]):
                with turn:
                    failed = consult(source, unanswered(source, questions, self.folder), self.folder)
                for question, cause in failed.items():
                    for key in questions.get(question, ()):
                        failures[key][cause] = None
                        failed_at[source.name].add(key)
                plan, again = None, self.examine(examination.document, examination.as_of)
                examination = examination if again.citations == examination.citations else again
        return examination, failures


def _checked(seen: Seen, failures: _Failures, authorities: dict[Held, Authority | None]) -> CheckedCitation:
    mention = seen.mention
    citation, country, held = mention.citation, mention.country, mention.held
    is_ocr = (citation.page or 1) in mention.examination.document.ocr_pages
    is_guessed = citation.name_is_inferred and citation.kind is not Kind.CASE
    decision = decide(
        seen.observations, is_ocr=is_ocr, is_guessed=is_guessed, failures=list(failures.get(citation.key, ()))
    )
    if mention.held not in authorities:
        authorities[mention.held] = authority_of(mention)
    return CheckedCitation(
        **vars(citation),
        verdict=decision.verdict,
        checks=decision.checks,
        findings=decision.findings,
        label=country.label(citation),
        authority=authorities[mention.held],
        link=(held.case and country.rulings.link(held.case)) or country.link(citation),
        ocr=is_ocr,
        claim=(mention.claim.proposition or None) if seen.passages else None,
        passages=tuple(seen.passages),
        weight=seen.weight,
        files=tuple(dict.fromkeys(source.title.removeprefix(YOUR_FILE) for source in held.files)),
        is_only_in_files=held.is_only_in_files,
    )
