"""Show a corpus's status."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from citeground.checks.notes.unread_pages import number_list
from citeground.corpus.status import Holding, Status
from citeground.jurisdictions.us.courts import court_by_id
from citeground.reports.as_json import as_json
from citeground.reports.corpus import counts_in_words, named_counts
from citeground.reports.terminal import printable

_WIDTH = 110
_LONGEST_LIST_OF_VOLUMES = 70


def status_as_json(status: Status) -> str:
    sources = [
        {name: getattr(holding, name) for name in Holding.__slots__ if name != "rows"} | named_counts(holding.rows)
        for holding in status.holdings
    ]
    return as_json(
        {
            "corpus": status.path,
            "sources": sources,
            "whole_volumes": status.whole_volumes,
            "courts": [asdict(court) for court in status.courts],
            "gaps": [court.court for court in status.courts if court.gap],
        }
    )


def status_as_text(status: Status) -> str:
    lines = [f"Corpus: {status.path}", "", "SOURCES", *_sources(status), "", "WHOLE VOLUMES", *_volumes(status)]
    lines += ["", *_gaps(status)]
    wrapped = (textwrap.fill(printable(line), _WIDTH, subsequent_indent=" " * 6) for line in lines)
    return "\n".join(wrapped) + "\n"


def _sources(status: Status) -> Iterator[str]:
    for holding in status.holdings:
        if any(named_counts(holding.rows).values()):
            dates = f"{holding.oldest} to " * (holding.oldest != holding.newest) + str(holding.newest)
            age = f"{holding.age_in_days:,} day{'s' * (holding.age_in_days != 1)} old" + ", stale" * holding.is_stale
            yield f"  {holding.source}  [{holding.store}]"
            yield f"    {counts_in_words(holding.rows)}; as of {dates} ({age})"


def _volumes(status: Status) -> Iterator[str]:
    for reporter, volumes in status.whole_volumes.items():
        listed = number_list(volumes)
        is_long = len(listed) > _LONGEST_LIST_OF_VOLUMES
        yield f"  {reporter}: " + (f"{len(volumes)} volumes from {volumes[0]} to {volumes[-1]}" if is_long else listed)


def _gaps(status: Status) -> Iterator[str]:
    by_gap = defaultdict(list)
    for holding in status.courts:
        if holding.gap:
            court = court_by_id(holding.court)
            by_gap[holding.gap].append(court.abbreviation if court else holding.name)
    count = sum(map(len, by_gap.values()))
    yield f"GAPS: {count} of {len(status.courts)} courts (the Supreme Court, the circuits, the states' highest courts)"
    for gap, courts in by_gap.items():
        yield f"  {gap.capitalize()}: {', '.join(courts)}"
    if count:
        yield "  `citeground corpus fetch us` fills them; `citeground check --online` fetches only what is cited."
