"""Keep the guard's events."""

from citeground.database.connection import Database
from citeground.database.tables import LONGEST_NAME, events
from citeground.guard.events import Event

_NAMES, _TEXTS = ("policy", "model", "query_type"), ("question", "answer")


def store_event(database: Database, event: Event) -> None:
    row = {name: getattr(event, name) for name in events.columns.keys() if hasattr(event, name)}  # noqa: SIM118
    row |= {name: row[name] and _storable(row[name])[:LONGEST_NAME] for name in _NAMES}
    row |= {name: row[name] and _storable(row[name]) for name in _TEXTS}
    with database.writing() as connection:
        connection.execute(events.insert(), {**row, **event.verdicts})


def _storable(text: str) -> str:
    """No database takes half of a surrogate pair, and some take no zero."""
    return text.encode(errors="replace").decode().replace("\0", "?")
