"""Look citations up in CourtListener, many to a request."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.records import cluster_case, is_cluster, provenance
from citeground.corpus.sources.courtlistener.spelling import citation_spellings
from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import captions_in
from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.authority import Case, Miss
from citeground.model.citation import Kind
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.keys import leading_number, split_key
from citeground.model.source import Answer, Known, Query

_MOST_IN_A_REQUEST = 250
_FOUND, _AMBIGUOUS, _UNKNOWN_REPORTER, _NOT_FOUND = 200, 300, 400, 404


class CitationLookup:
    name = "courtlistener"
    title = "CourtListener's look-up"
    lifetime = timedelta(days=7)
    known = (Known("Obergefell v. Hodges, 576 U.S. 644", "us:576 U.S. 644", "us:576 U.S. 644"),)

    def __init__(self, api: Api) -> None:
        self._api = api

    def question(self, query: Query) -> str | None:
        """Also what another source has called wrong: a hit here overturns that."""
        is_wanted = not query.is_settled or (query.needs_text and not any(map(is_cluster, query.records)))
        address = split_reporter_key(query.key) if query.kind is Kind.CASE and is_wanted else None
        return query.key if address and address[1] in editions() else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        self._api.renew_patience()
        for batch in _batches(questions):
            yield from self._answer_batch(batch)

    def _answer_batch(self, batch: Sequence[str]) -> Iterator[Answer]:
        items: dict[str, list[Any]] = {}
        failure = self._api.answer("", lambda _: self._send(batch, items)).failure
        for key in batch:
            yield Answer(key, failure=failure) if failure else self._api.answer(key, partial(_facts, items))

    def _send(self, batch: Sequence[str], items: dict[str, list[Any]]) -> list[Fact]:
        """Fills `items` with the server's item for each spelling of a key that it recognised."""
        text, starts, by_spelling = "", {}, {}
        for key in batch:
            for spelling in citation_spellings(key):
                starts[len(text)] = by_spelling[squash(spelling)] = key
                text += f"{spelling}; "
        if not isinstance(answer := self._api.look_up(text.strip(), len(starts)), list):
            raise TypeError("the answer is a list")
        for item in answer:
            spellings = map(squash, [item["citation"], *item["normalized_citations"]])
            cited = next(filter(None, map(by_spelling.get, spellings)), None) or starts.get(item["start_index"])
            if cited:
                items.setdefault(cited, []).append(item)
        return []


def _batches(keys: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for key in keys:
        if (size := size + len(citation_spellings(key))) > _MOST_IN_A_REQUEST:
            yield batch
            batch, size = [], len(citation_spellings(key))
        batch.append(key)
    if batch:
        yield batch


def _facts(items: dict[str, list[Any]], key: str) -> list[Fact]:
    source = provenance(date.today())
    if not (known := [item for item in items.get(key, ()) if item["status"] != _UNKNOWN_REPORTER]):
        return []
    for item in known:
        if item["status"] not in (_FOUND, _AMBIGUOUS, _NOT_FOUND):
            raise SourceError(f"CourtListener: it did not look this up ({item['error_message'] or item['status']})")
    clusters = [cluster for item in known for cluster in item["clusters"]]
    cases = _merged([case for cluster in clusters if (case := _case(cluster, key))])
    if any(key in case.keys for case in cases):
        return list(cases)
    # With no case at that page, the server answers with the one before it, if that one's text seems to reach it.
    volume, page = split_key(key)
    earlier = (
        own
        for case in cases
        for own in case.keys
        if split_key(own)[0] == volume and (leading_number(split_key(own)[1]) or 0) < (leading_number(page) or 0)
    )
    nearest = next(earlier, None)
    # A record with no name confirms nothing, and is no miss either.
    return [*cases, Miss(key=key, source=source, nearest=nearest)] if nearest or not clusters else list(cases)


def _case(cluster: dict[str, Any], key: str) -> Case | None:
    address = split_reporter_key(key)
    return cluster_case(
        cluster["id"],
        names=[cluster["case_name"], *captions_in(cluster.get("case_name_full") or "")],
        filed=cluster["date_filed"],
        is_approximate=bool(cluster.get("date_filed_is_approximate")),
        citations=[(str(cite["volume"]), cite["reporter"], str(cite["page"])) for cite in cluster["citations"]],
        # A cluster does not name its court, but some reporters print only one.
        court=editions()[address[1]].court if address else None,
        source=provenance(date.today()),
    )


def _merged(cases: Sequence[Case]) -> list[Case]:
    """One case is often held several times, each with some of its citations."""
    merged: list[Case] = []
    for case in cases:
        for place, other in enumerate(merged):
            is_at_one_page = other.year == case.year and not set(other.keys).isdisjoint(case.keys)
            if is_at_one_page and NAMES.compare(case.name, other.name) is Likeness.SAME:
                keys, names = dict.fromkeys(other.keys + case.keys), dict.fromkeys(other.names + case.names)
                days = [day for day in (other.decided, case.decided) if day]
                merged[place] = replace(other, keys=tuple(keys), names=tuple(names), decided=min(days, default=None))
                break
        else:
            merged.append(case)
    return merged
