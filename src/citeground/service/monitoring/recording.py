"""Keep events, add them to their days' sums, and log their false citations."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, date
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable

from citeground.guard.events import Event
from citeground.service.database.columns import LONGEST_NAME, storable
from citeground.service.database.connection import upsert_in
from citeground.service.database.tables.monitoring import COUNTS, VERDICTS, days, events, incidents
from citeground.service.monitoring.incidents import incident_of
from citeground.service.monitoring.rates import coverage_of

_NAMES = ("policy", "model", "query_type")
_COPIED = [column.name for column in events.columns if column.name in Event.__annotations__]
_KEY = [column.name for column in days.primary_key]
_LOGGING = incidents.insert()


def record(connection: Connection, given: Iterable[Event], memo: str | None = None) -> int:
    """Returns how many were new. One that is given again is passed over."""
    by_id = {event.id: event for event in given}
    if not (rows := {id: _row(event, memo) for id, event in by_id.items()}):
        return 0
    adding, adding_up = _statements(connection.dialect.name)
    new = connection.execute(adding, list(rows.values())).scalars().all()
    sums: defaultdict[tuple[date, str, str, str], Counter[str]] = defaultdict(Counter)
    for row in (rows[id] for id in new):
        key = row["time"].astimezone(UTC).date(), row["query_type"], row["model"] or "", coverage_of(row["confidence"])
        sums[key].update({name: int(row.get(name, 1)) for name in COUNTS})
    if sums:
        connection.execute(adding_up, [{**dict(zip(_KEY, key, strict=True)), **sums[key]} for key in sorted(sums)])
    logged = [
        incident_of(false, rows[id]["time"], event=id, model=rows[id]["model"], query_type=rows[id]["query_type"])
        for id in new
        for false in by_id[id].false_citations
    ]
    if logged:
        connection.execute(_LOGGING, logged)
    return len(new)


@cache
def _statements(dialect: str) -> tuple[Executable, Executable]:
    """Those that add events and add up days. Making them takes longer than running them, and the lock is held."""
    insert = upsert_in(dialect, days)
    added = {name: days.c[name] + insert.excluded[name] for name in COUNTS}
    return (
        upsert_in(dialect, events).on_conflict_do_nothing().returning(events.c.id),
        insert.on_conflict_do_update(index_elements=_KEY, set_=added),
    )


def _row(event: Event, memo: str | None) -> dict[str, Any]:
    row = {name: getattr(event, name) for name in _COPIED}
    names = {name: row[name] and storable(row[name])[:LONGEST_NAME] for name in _NAMES}
    return row | names | {name: event.verdicts.get(name, 0) for name in VERDICTS} | {"memo": memo}
