"""When an act and its articles were in force, from the table of acts and one edition's notes.

Where only a law's adoption is known, an article is taken to start as early and to end as late as it
could have, so that a citation made in between is never flagged.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from citeground.corpus.sources.rada.notes import Amendment, Change
from citeground.jurisdictions.ua.known_acts import KnownAct
from citeground.model.authority import Period

REMOVED_BY_THEN = "removed on or before that day"
# Law 1909-IX, among the slowest, removed articles just over two years after its adoption.
_LONGEST_DELAY = timedelta(days=3 * 365)


def table_period(known: KnownAct) -> Period:
    until = None if known.survives else known.until
    return Period(start=known.start, end=until, ended_by="repealed" if until else None)


def as_table_ends_it(known: KnownAct, article: str, period: Period) -> Period:
    if article in known.struck_down:
        return replace(period, end=known.struck_down[article], ended_by="struck down by the Constitutional Court")
    if known.survives and article not in known.survives and not period.end:
        return replace(period, end=known.until, ended_by="repealed")
    return period


def from_notes(amendments: Sequence[Amendment], edition: date) -> list[Period]:
    periods = [Period()]
    for amendment in amendments:
        last = periods[-1]
        if amendment.change in (Change.REMOVED, Change.STRUCK_DOWN):
            periods[-1] = last if last.end else _ended(last, amendment, edition)
        elif last.end:
            periods[-1] = replace(last, end=min(last.end, amendment.adopted))
            periods.append(_started(amendment))
        elif amendment.change is Change.INSERTED and last == Period():
            periods[-1] = _started(amendment)
    return periods


def _started(amendment: Amendment) -> Period:
    # A note's date of effect may be that of one clause only, so it never delays the start.
    return Period(start=min(amendment.adopted, amendment.effective or amendment.adopted), started_by=amendment.by)


def _ended(period: Period, amendment: Amendment, edition: date) -> Period:
    if amendment.change is Change.STRUCK_DOWN:  # Constitution, article 152: void from the day of the decision.
        return replace(period, end=amendment.effective or amendment.adopted, ended_by=f"struck down by {amendment.by}")
    if amendment.effective:
        return replace(period, end=amendment.effective, ended_by=f"removed by {amendment.by}")
    ended_by = f"{REMOVED_BY_THEN} by {amendment.by} of {amendment.adopted}"
    return replace(period, end=min(amendment.adopted + _LONGEST_DELAY, edition), ended_by=ended_by)
