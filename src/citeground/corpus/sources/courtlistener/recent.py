"""List the higher courts' published decisions, a week at a time, to bridge the months between dumps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

import httpx

from citeground.corpus.ages import RECENT, dump_date
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.records import provenance
from citeground.corpus.sources.courtlistener.search import result_case
from citeground.jurisdictions.us.courts import circuits, highest_courts
from citeground.model.facts import Fact
from citeground.model.source import Answer, Query

_WEEK = timedelta(days=7)
# A court's site is read, and a decision indexed, some time after the decision's date.
_SETTLING = timedelta(days=3)


def weeks_due(folder: CorpusFolder, today: date) -> list[str]:
    """The Monday of each week that is not yet held whole: since the dump, or else since updates began."""
    store = folder.store(RECENT)
    held = {date.fromisoformat(part.name): part.written.date() for part in (store.parts() if store else ())}
    start = dump_date(folder) or min(held, default=today - _WEEK)
    monday, due = start - timedelta(days=start.weekday()), []
    while monday <= today:
        if held.get(monday, date.min) < min(monday + _WEEK + _SETTLING, today):
            due.append(monday.isoformat())
        monday += _WEEK
    return due


class RecentDecisions:
    """A `Source` that no citation calls on. Its questions are `weeks_due`."""

    name = RECENT
    lifetime = timedelta.max

    def __init__(self, api: Api) -> None:
        self._api = api

    def question(self, query: Query) -> None:
        return None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        """After a failure it asks no more, so that the weeks held have no gap."""
        failure = None
        for week in questions:
            answer = Answer(week, failure=failure) if failure else self._api.answer(week, self._read)
            failure = answer.failure
            yield answer

    def _read(self, week: str) -> list[Fact]:
        sunday = date.fromisoformat(week) + timedelta(days=6)
        source = provenance(min(sunday, date.today()))
        parameters = {
            "type": "o",
            "court": " ".join(["scotus", *(court.id for court in (*circuits(), *highest_courts()))]),
            "filed_after": week,
            "filed_before": sunday.isoformat(),
            "order_by": "dateFiled asc",
            "stat_Published": "on",
        }
        cases: list[Fact] = []
        cursors: dict[str, None] = {}
        while True:
            page = self._api.search(**parameters)
            cases += [replace(case, source=source) for case in map(result_case, page["results"]) if case]
            if not page["next"]:
                return cases
            # Only the cursor is taken from the link, so that the token goes to no other server.
            parameters["cursor"] = cursor = httpx.URL(page["next"]).params["cursor"]
            if cursor in cursors:
                raise ValueError("the pages run in a circle")
            cursors[cursor] = None
