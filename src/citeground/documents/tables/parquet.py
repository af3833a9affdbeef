"""Read the rows of a Parquet file, as a stream."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.row import Line
from citeground.model.errors import TableError
from citeground.model.extras import require

_ROWS_AT_ONCE = 256
_BUFFER = 1 << 20


def row_groups(file: IO[bytes], source: str, columns: Columns) -> list[tuple[int, int]]:
    """The rows and the unpacked bytes of each group."""
    with _reporting_damage(source):
        from pyarrow.parquet import ParquetFile

        table = ParquetFile(file)
        if not columns.fit(table.schema_arrow.names):
            raise TableError(f"{source}: has no column named {' or '.join(columns.needed)}")
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        return [(group.num_rows, group.total_byte_size) for group in groups]


def parquet_lines(
    file: IO[bytes], source: str, columns: Columns, groups: Sequence[int] | None = None, first_row: int = 1
) -> Iterator[Line]:
    with _reporting_damage(source):
        from pyarrow.parquet import ParquetFile

        groups = range(len(row_groups(file, source, columns))) if groups is None else groups
        table = ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False)
        known = [name for name in table.schema_arrow.names if columns.named(name)]
        batches = table.iter_batches(_ROWS_AT_ONCE, row_groups=groups, columns=known, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), first_row):
            yield Line(f"{source}, row {number}", list(row.items()))


@contextmanager
def _reporting_damage(source: str) -> Iterator[None]:
    require("graph", "a Parquet file", "pyarrow")
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError) as error:
        raise TableError(f"{source}: is not a Parquet file, or is damaged or cut short") from error
