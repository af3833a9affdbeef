"""Decide what the sources are told. Nothing else of a document reaches one."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.checks.existence.case import SEARCHED_FOR
from citeground.checks.outcomes import Result
from citeground.checks.own_case import OwnCase
from citeground.model.citation import Citation, Kind
from citeground.model.finding import Verdict, worst_verdict
from citeground.model.keys import is_docket
from citeground.model.source import Query, Source


class Asking:
    def __init__(self, text: str, citations: Sequence[Citation], as_of: date) -> None:
        self._own_case = OwnCase(text, citations)
        self._as_of = as_of

    def questions(
        self, source: Source, results: Sequence[Result], leave: Container[str | None]
    ) -> dict[str, list[str]]:
        """Each question for the source, with the keys of the citations that wait on it. None is about `leave`."""
        waiting = defaultdict(list)
        for result in (result for result in results if result.held.full.key not in leave):
            for query in self._queries(result):
                if question := source.question(query):
                    waiting[question].append(result.held.full.key or "")
        return waiting

    def _queries(self, result: Result) -> Iterator[Query]:
        citation = result.held.full
        if not citation.key:
            return  # A name with no citation may be a client's.
        bare = Query(
            key=citation.key,
            kind=citation.kind,
            as_of=self._as_of,
            verdict=_verdict_before_searching(result),
            is_settled=result.is_settled,
            needs_text=bool(result.needs),
            records=tuple(record for need in result.needs for record in need.records),
        )
        if citation.kind is not Kind.CASE:
            yield bare
        elif not self._own_case.is_cited_by(citation):
            # An inferred name was taken from the document's prose, and may be no part of the citation.
            name = None if citation.name_is_inferred else citation.name
            yield replace(bare, name=name, docket=citation.docket, court=citation.court, year=citation.year)
        elif not (is_docket(citation.key) or (citation.docket and citation.docket in citation.key)):
            yield bare
        yield from (replace(bare, key=key) for key in citation.parallel if not is_docket(key))


def _verdict_before_searching(result: Result) -> Verdict:
    """What a search did not find counts as unchecked here, so that it is repeated once its answer has aged."""
    others = [finding for finding in result.findings if SEARCHED_FOR not in finding.evidence]
    verdict = worst_verdict(others)
    return verdict if verdict.is_flag or len(others) == len(result.findings) else Verdict.UNCHECKED
