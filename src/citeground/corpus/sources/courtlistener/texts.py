"""Fetch a case's opinions from CourtListener, when a check needs its words."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.opinions import MARKUP_COLUMNS, cluster_texts, read_opinion
from citeground.corpus.sources.courtlistener.records import is_cluster, provenance
from citeground.model.facts import Fact
from citeground.model.source import Answer, Query


class OpinionTexts:
    name = "courtlistener"
    # A slip opinion gives way to the reporter's text, with its pages, after a while.
    lifetime = timedelta(days=180)

    def __init__(self, api: Api) -> None:
        self._api = api

    def question(self, query: Query) -> str | None:
        return next(filter(is_cluster, query.records), None)

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        self._api.renew_patience()
        return (self._api.answer(question, self._read) for question in questions)

    def _read(self, record: str) -> list[Fact]:
        cluster = int(record.partition(":")[2])
        rows = self._api.opinions(cluster)["results"]
        if any(row["cluster_id"] != cluster for row in rows):
            raise ValueError("another case's words would make a sound quotation look false")
        opinions = (
            read_opinion(
                row["type"],
                row.get("author_str") or "",
                bool(row.get("per_curiam")),
                [row.get(column) or "" for column in MARKUP_COLUMNS.split()],
                row.get("plain_text") or "",
            )
            for row in sorted(rows, key=lambda row: (row["type"], row["id"]))
        )
        return list(cluster_texts(cluster, opinions, provenance(date.today())))
