"""Ask CourtListener which court decided the cases that its look-up found, since a look-up does not say."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial

from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.records import cluster_record, is_cluster
from citeground.corpus.sources.courtlistener.search import EVERY_STATUS, result_case
from citeground.model.authority import Case
from citeground.model.facts import Fact
from citeground.model.source import Answer, Query

_RESULTS_ON_A_PAGE = 20


class CourtSearch:
    """It sends only CourtListener's own numbers for those cases."""

    name = "courtlistener"
    lifetime = timedelta(days=7)

    def __init__(self, api: Api) -> None:
        self._api = api

    def question(self, query: Query) -> str | None:
        record = next(filter(is_cluster, query.without_a_court), None)
        return f"court of {record}" if record and not query.verdict.is_flag else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        self._api.renew_patience()
        for start in range(0, len(questions), _RESULTS_ON_A_PAGE):
            batch = {each: each.removeprefix("court of ") for each in questions[start : start + _RESULTS_ON_A_PAGE]}
            found: list[Case] = []
            failure = self._api.answer("", partial(self._send, list(batch.values()), found)).failure
            for question, record in batch.items():
                yield Answer(question, [case for case in found if case.record == record], failure)

    def _send(self, records: Sequence[str], found: list[Case], _question: str) -> list[Fact]:
        numbers = " OR ".join(record.removeprefix(cluster_record("")) for record in records)
        page = self._api.search(type="o", q=f"cluster_id:({numbers})", **EVERY_STATUS)
        found += filter(None, map(result_case, page["results"]))
        return []
