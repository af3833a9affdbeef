"""Copy one database into another, of either kind."""

from sqlalchemy import Connection, Table, select

from citeground.model.errors import DatabaseError
from citeground.service.database.tables import access, metadata

# A copy that is stolen, or restored months later, must let nobody in.
_LEFT_OUT = (access.sessions, access.invitations, access.attempts, access.receipts)
_ROWS_AT_ONCE = {"versions": 10, "uploads": 1, "authorities": 1}


def copy_rows(source: Connection, target: Connection) -> dict[str, int]:
    """Returns how many each table had."""
    tables = [table for table in metadata.sorted_tables if table not in _LEFT_OUT]
    if any(target.execute(select(*table.primary_key).limit(1)).first() for table in tables):
        raise DatabaseError("that database is in use, and is not overwritten; name a new one with --database")
    return {table.name: _copy(table, source, target) for table in tables}


def _copy(table: Table, source: Connection, target: Connection) -> int:
    count = 0
    with source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE.get(table.name, 1000))) as found:
        for rows in found.partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])
            count += len(rows)
    return count
