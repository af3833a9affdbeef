"""The public laws, and where the Statutes at Large print them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.model.authority import Completeness, Coverage, Enactment, Provenance, Provision
from citeground.model.facts import Fact
from index_build.rows import Row

NUMBERS = Provenance(
    id="public-laws",
    title="Public laws of the 85th to 117th Congresses",
    origin="Statutes at Large, US Government Publishing Office",
    as_of=date(2026, 8, 4),
    may_accuse=True,
)
# That a law was passed says nothing of whether it is still in force, so its entry must not speak to that.
LAWS = replace(NUMBERS, id="statutes-at-large", title="United States Statutes at Large", may_accuse=False)

_WHOLE_CONGRESSES = range(85, 118)
_WIDEST_GAP = 10


def session_laws(rows: Sequence[Row]) -> Iterator[Fact]:
    numbers: defaultdict[int, set[int]] = defaultdict(set)
    for row in rows:
        if row["type"] == "Public Law" and row["congress"] and str(row["number"]).isdecimal():
            numbers[row["congress"]].add(int(row["number"]))
            # The pages and dates were read from scans, so they count only where the Code's source credits agree.
            if row.get("usc_agrees") and row["page"]:
                yield from _printed(row)
    for congress, held in sorted(numbers.items()):
        is_whole = congress in _WHOLE_CONGRESSES
        for number in range(1, _last(held) + 1) if is_whole else sorted(held):
            yield Provision(key=f"us:Pub. L. {congress}-{number}", source=LAWS)
        if is_whole:
            collection = f"us:Pub. L. {congress}"
            yield Coverage(collection=collection, completeness=Completeness.NEAR_COMPLETE, source=NUMBERS, ceiling=0)


def _last(numbers: set[int]) -> int:
    """Laws are numbered without gaps, so a number that is lacking below this is real, and one far above is misread."""
    return max(number for number in numbers if not numbers.isdisjoint(range(number - _WIDEST_GAP, number)))


def _printed(row: Row) -> Iterator[Fact]:
    law, page = f"us:Pub. L. {row['congress']}-{int(row['number'])}", f"us:{row['volume']} Stat. {row['page']}"
    day = date.fromisoformat(row["date"])
    yield Provision(key=page, source=LAWS)
    for key, parallel in ((law, page), (page, law)):
        yield Enactment(key=key, parallel=parallel, enacted=day, source=NUMBERS, last_page=row.get("next_page"))
