"""CourtListener's records as facts, whether they come from its API or its bulk files."""

from collections.abc import Iterable
from datetime import date

from citeground.jurisdictions.us.dockets import docket_key
from citeground.jurisdictions.us.reporters import reporter_key
from citeground.model.authority import Case, Provenance
from citeground.model.keys import is_database

_LONGEST_NAME = 300


def provenance(as_of: date) -> Provenance:
    return Provenance(
        id="courtlistener",
        title="CourtListener",
        origin="CourtListener, Free Law Project",
        as_of=as_of,
        may_accuse=True,
    )


def cluster_record(cluster: int | str) -> str:
    return f"courtlistener:{cluster}"


def is_cluster(record: str) -> bool:
    return record.startswith(cluster_record(""))


def cluster_case(
    cluster: int | str,
    *,
    names: Iterable[str | None],
    filed: str | None,
    source: Provenance,
    citations: Iterable[tuple[str, str, str]] = (),
    is_approximate: bool = False,
    court: str | None = None,
    docket: str | None = None,
) -> Case | None:
    """None for a cluster with no name or no address. `names` are the usual one, then the full one.

    `citations` are (volume, reporter, page). A `filed` that is no ISO date raises ValueError.
    """
    keys = sorted(filter(None, (reporter_key(*citation) for citation in citations)), key=is_database)
    keys += filter(None, [docket_key(court, docket)])
    captions = tuple(dict.fromkeys(name[:_LONGEST_NAME] for name in names if name and not name.isspace()))
    decided = date.fromisoformat(filed[:10]) if filed else None
    if not keys or not captions:
        return None
    return Case(
        keys=tuple(dict.fromkeys(keys)),
        names=captions,
        source=source,
        court=court or None,
        year=decided.year if decided else None,
        decided=None if is_approximate else decided,
        record=cluster_record(cluster),
    )
