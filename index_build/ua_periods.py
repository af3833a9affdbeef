"""When each article was in force, from an act's dated editions and the notes in its latest text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from citeground.corpus.sources.rada.page import RadaAct, RadaArticle
from citeground.corpus.sources.rada.periods import REMOVED_BY_THEN, from_notes
from citeground.jurisdictions.ua.law_numbers import official_number
from citeground.model.authority import Period
from index_build.rows import Row

Timelines = dict[str, list[Period]]

# An article that drops out of the text with no note, and is back this soon, may only have been suspended.
_LONGEST_SILENCE = timedelta(days=400)


def from_editions(editions: Sequence[Row]) -> Timelines:
    """`editions` are one document's, oldest first. What the first holds goes back as far as the act."""
    timelines: Timelines = defaultdict(list)
    vanished: set[str] = set()
    before: set[str] = set()
    for edition in editions:
        day, is_first = date.fromisoformat(edition["edition"]), edition is editions[0]
        law = _basis(edition["basis"])
        excluded = set(edition["excluded"])
        present = set(edition["articles"]) - excluded
        for number in present - before:
            periods = timelines[number]
            if number in vanished and periods[-1].end and day - periods[-1].end <= _LONGEST_SILENCE:
                periods[-1] = replace(periods[-1], end=None, ended_by=None)
            else:
                periods.append(Period() if is_first else Period(start=day, started_by=law))
            vanished.discard(number)
        for number in before - present:
            ended_by = f"removed by {law}" if law else "removed"
            timelines[number][-1] = replace(timelines[number][-1], end=day, ended_by=ended_by)
        vanished |= before - present - excluded
        for number in excluded - set(timelines):
            timelines[number] = [Period(end=day, ended_by=REMOVED_BY_THEN)]
        before = present
    return dict(timelines)


def _basis(numbers: str | None) -> str | None:
    """The laws that made an edition; the data does not say which of several touched a given article."""
    laws = [official_number(number.lower()) for number in (numbers or "").split(",") if number[:1].isdecimal()]
    return "Law " + " or ".join(laws) if 0 < len(laws) <= 3 else None


def brought_up_to_date(earlier: Timelines, known_until: date | None, act: RadaAct) -> Timelines:
    """Add what the latest text says to timelines that are right up to `known_until`."""
    timelines = {
        article.number: _with_notes(earlier.get(article.number, []), known_until, article, act.edition)
        for article in act.articles
    }
    for number, periods in earlier.items():
        if number not in timelines:
            last = periods[-1]
            gone = last if last.end else replace(last, end=act.edition, ended_by=REMOVED_BY_THEN)
            timelines[number] = [*periods[:-1], gone]
    return timelines


def _with_notes(dated: list[Period], known_until: date | None, article: RadaArticle, edition: date) -> list[Period]:
    periods = from_notes(article.amendments, edition)
    if not dated:
        return periods
    removed = periods[-1].end
    if removed and dated == [Period(end=dated[0].end, ended_by=REMOVED_BY_THEN)]:
        # Gone before the first edition at hand: the note names the law, and may give an earlier day.
        return [*periods[:-1], replace(periods[-1], end=min(removed, dated[0].end or removed))]
    merged = list(dated)
    if removed and len(dated) > 1 and dated[-1].start and removed <= dated[-1].start and removed < edition:
        return dated[:-1]  # The Rada's text knows of no return, so an edition's heading was misread.
    for index, period in enumerate(periods):
        last = merged[-1]
        is_latest = index == len(periods) - 1
        if last.end and not period.end:  # Enacted again since the last edition.
            start = max(period.start or last.end, last.end)
            merged.append(replace(period, start=start))
        elif not last.end and period.end and (is_latest or _is_struck_down(period)):
            end = period.end if _is_struck_down(period) else max(period.end, known_until or period.end)
            if not last.start or last.start < end:
                merged[-1] = replace(last, end=end, ended_by=period.ended_by)
    return merged


def _is_struck_down(period: Period) -> bool:
    """The editions go on printing such an article, so only the note tells."""
    return (period.ended_by or "").startswith("struck down")
