"""What a US citation shows of the court and the state that a case comes from."""

from collections.abc import Sequence
from functools import cache

from citeground.jurisdictions.abbreviations import published_table, squash
from citeground.jurisdictions.us.courts import Level, court_by_id, court_written_as
from citeground.jurisdictions.us.judiciary.places import place_called
from citeground.jurisdictions.us.reporters import Edition, editions, split_reporter_key
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.citation import Citation

_FEDERAL = frozenset({"federal"})


def court_in_address(citation: Citation) -> str | None:
    """The court of a reporter that prints only one. A reporter that bears a state's name is its highest court's."""
    for edition in _editions([citation.key or "", *citation.parallel]):
        if edition.court:
            return edition.court
        if edition.cite_type in ("state", "neutral") and squash(edition.family) in states():
            # Such a reporter may once have printed other courts, so it only bears out a citation of that one.
            return citation.court if citation.court == court_written_as(edition.family) else None
    return None


def states_of(court: str | None, keys: Sequence[str]) -> frozenset[str]:
    """The states whose courts may have decided a case. The federal courts count as one more."""
    if (known := court_by_id(court or "")) and known.level is not Level.OTHER:
        return frozenset({known.location}) if known.level is Level.STATE else _FEDERAL
    for edition in _editions(keys):
        if region := own_table("reporters")["regions"].get(edition.family):
            return frozenset(region)
        if edition.cite_type in ("federal", "scotus_early"):
            return _FEDERAL
        if state := _states_of_reporters().get(edition.name):
            return frozenset({state})
    return frozenset()


def _editions(keys: Sequence[str]) -> list[Edition]:
    names = (parts[1] for parts in map(split_reporter_key, keys) if parts)
    return [editions()[name] for name in names if name in editions()]


@cache
def _states_of_reporters() -> dict[str, str | None]:
    """reporters-db lists a reporter's own court first, as in "us:ne;supreme.court"."""
    return {
        name: place_called(reporter["mlz_jurisdiction"][0].partition(";")[0].removeprefix("us:").upper())
        for namesakes in published_table("reporters_db", "reporters").values()
        for reporter in namesakes[:1]
        if reporter["cite_type"] in ("state", "neutral") and reporter["mlz_jurisdiction"]
        for name in reporter["editions"]
    }
