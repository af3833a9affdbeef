"""Decide what the sources are told. Nothing else of a document reaches one."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from citeground.checks.context import Context
from citeground.checks.existence.case import SEARCHED_FOR
from citeground.checks.own_case import OwnCase
from citeground.checks.table import CHECKS, Seen, observe, texts_needed
from citeground.checks.verdict import decide
from citeground.model.citation import RECORD, Kind
from citeground.model.finding import NOT_COMPARED, Rule, Verdict
from citeground.model.keys import is_database, is_docket
from citeground.model.source import Query, Source

_BEFORE_ASKING = [check for check in CHECKS if check.informs_sources]
_LAST_YEAR_OF_THE_VOLUMES = 2019


class Plan:
    """What there is to ask about a document, given what the corpus now holds."""

    def __init__(self, context: Context) -> None:
        own_case = OwnCase(context.examination)
        self._queries = [
            (key, query)
            # A source's allowance of requests can run out before the last question.
            for seen in sorted(observe(context, _BEFORE_ASKING), key=_risk, reverse=True)
            # A name with no citation may be a client's.
            if (key := seen.mention.held.full.key) and seen.mention.citation.jurisdiction != RECORD
            for query in _queries(key, seen, own_case)
        ]

    def questions(self, source: Source, leave: Container[str]) -> dict[str, list[str]]:
        """Each question for the source, with the keys of the citations that wait on it, riskiest first.

        None is about `leave`.
        """
        waiting = defaultdict(list)
        for key, query in self._queries:
            if key not in leave and (question := source.question(query)):
                waiting[question].append(key)
        return waiting


def _risk(seen: Seen) -> tuple[bool, ...]:
    """The signs that a citation may be invented, weightiest first."""
    held, found = seen.mention.held, seen.mention.held.cases
    has_no_trace = not (held.exists or found.presumed or found.searched)
    is_in_no_volume = is_database(held.full.key or "") or (held.full.year or 0) > _LAST_YEAR_OF_THE_VOLUMES
    is_anothers_page = bool(found.listed) and not held.case
    return has_no_trace, bool(held.full.name), is_anothers_page, bool(seen.mention.quotations), is_in_no_volume


def _needs_wording(seen: Seen) -> bool:
    """Whether a provision's text would settle a quotation, a subsection or a claim."""
    mention = seen.mention
    has_a_doubtful_part = any(
        each.rule is Rule.SUBSECTION_UNCHECKED for each in seen.observations.get("subsection", ())
    )
    is_wanted = mention.quotations or has_a_doubtful_part or mention.context.occasion.judge
    return bool(is_wanted) and not mention.held.wording.is_whole


def _queries(key: str, seen: Seen, own_case: OwnCase) -> Iterator[Query]:
    mention, citation = seen.mention, seen.mention.held.full
    needed = texts_needed(mention, mention.context)
    known = mention.held.particulars
    unplaced = known.entries if citation.court and not known.placed and citation.court != known.court else ()
    bare = Query(
        key=key,
        kind=citation.kind,
        as_of=mention.context.as_of,
        verdict=_verdict_before_searching(seen),
        is_settled=mention.held.is_settled,
        needs_text=bool(needed) if citation.kind is Kind.CASE else _needs_wording(seen),
        records=tuple(case.record for case in needed if case.record),
        without_a_court=tuple(case.record for case in unplaced if case.record),
    )
    if citation.kind is not Kind.CASE:
        yield bare
    elif not own_case.is_cited_by(citation):
        # An inferred name was taken from the document's prose, and may be no part of the citation.
        name = None if citation.name_is_inferred else citation.name
        yield replace(bare, name=name, docket=citation.docket, court=citation.court, year=citation.year)
    elif not (is_docket(key) or (citation.docket and citation.docket in key)):
        yield bare
    yield from (replace(bare, key=other) for other in citation.parallel if not is_docket(other))


def _verdict_before_searching(seen: Seen) -> Verdict:
    """The verdict on the authority, leaving out what was only not compared, for which no search is needed.

    What a search did not find is left out too, so that the search is repeated once its answer has aged.
    """
    others = {
        name: [each for each in observations if SEARCHED_FOR not in each.evidence and each.rule not in NOT_COMPARED]
        for name, observations in seen.observations.items()
    }
    verdict, case = decide(others).verdict, seen.mention.held.case
    # A file may be an invented opinion, so the publishers are still asked.
    return Verdict.UNCHECKED if verdict is Verdict.VERIFIED and case and case.source.is_a_file else verdict
