"""The part of the index that holds US cases."""

from collections.abc import Iterator
from pathlib import Path

from citeground.model.facts import Fact
from index_build import us_sources as sources
from index_build.us_dockets import with_dockets
from index_build.us_lower_courts import circuit_cases, cited_cases, corroborated, state_cases
from index_build.us_opinions import Opinions
from index_build.us_overrulings import overrulings
from index_build.us_supreme_court import SupremeCourt
from index_build.us_volume_years import volume_years

INPUTS = {
    sources.SUPREME_COURT: (
        "us/index/us_reports.jsonl.xz",
        "us/index/loc_*.jsonl.xz",
        "us/index/scotus_565_609.jsonl.xz",
        "us/index/scotus_all_cites_dockets.jsonl.xz",
    ),
    sources.CONSOLIDATED: ("us/index/scotus_consolidated.jsonl.xz",),
    sources.AGREED: ("us/opinions/*.jsonl.xz",),
    sources.SUPREME_COURT_UNSURE: ("us/index/us_592_606.jsonl.xz",),
    sources.STATE_COURTS: ("us/index/state_most_cited.jsonl.xz", "native/cap/ReportersMetadata.json.gz"),
    sources.CIRCUITS: ("us/index/circuits_1_2_3.jsonl.xz",),
    sources.CITED: ("us/index/cited_in_opinions.jsonl.xz",),
    sources.OVERRULED: ("us/index/overruled.jsonl.xz",),
    sources.VOLUME_YEARS: ("us/index/volume_years.jsonl.xz",),
}


def facts(data: Path) -> Iterator[Fact]:
    """The soundest cases come first, because a search by name stops after the first few hundred."""
    index = data / "us/index"
    opinions = Opinions(data / "us/opinions")
    supreme_court = SupremeCourt(index, opinions)
    yield from with_dockets(supreme_court.cases, index, opinions)
    yield from supreme_court.coverage
    states, circuits = list(state_cases(data)), list(circuit_cases(index))
    yield from states
    yield from corroborated(cited_cases(index, supreme_court, states), circuits, opinions)
    yield from circuits
    yield from overrulings(index)
    yield from volume_years(index)
