"""SQL over a graph's Parquet files."""

import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from citeground import settings
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch
from citeground.graph.places import Place
from citeground.model.errors import GraphError

_COLUMNS = {
    "decisions": """decision BIGINT, id VARCHAR, name VARCHAR, court VARCHAR, day DATE, jurisdiction VARCHAR,
        keys VARCHAR[], source VARCHAR, digest BIGINT, tag BIGINT, shard VARCHAR, year INTEGER""",
    "edges": "decision BIGINT, authority VARCHAR, citations INTEGER, year INTEGER",
    "names": "authority VARCHAR, kind VARCHAR, name VARCHAR, decisions BIGINT",
    "parallels": "address VARCHAR, authority VARCHAR, decisions BIGINT",
    "counts": "authority VARCHAR, kind VARCHAR, citations BIGINT, decisions BIGINT",
    "replaced": "decision BIGINT, digest BIGINT, shard VARCHAR, successor VARCHAR",
    "outdated": "decision BIGINT, digest BIGINT, file VARCHAR",
}
# A decision's source is its file and, in a table, its place there.
_FILE_OF = r"""
    CREATE MACRO file_of(source) AS
    regexp_replace(source, ', (line|item|the line at byte|(sheet ".*", )?row) [0-9]+$', '')
"""
# An edge to any address of a case is an edge to the case.
_MERGED_EDGES = """
    SELECT * FROM filed_edges WHERE authority NOT IN (SELECT address FROM aliases)
    UNION ALL
    SELECT decision, aliases.authority, sum(citations)::INTEGER, year
    FROM filed_edges JOIN aliases ON filed_edges.authority = address GROUP BY ALL
"""


def quoted(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


class Database:
    """Safe to share between threads. What does not fit in its memory goes to the temporary folder."""

    def __init__(self, folder: GraphFolder) -> None:
        self.folder = folder
        self._scratch = tempfile.mkdtemp(prefix="citeground-")
        options = {
            "memory_limit": f"{settings.graph_memory():.0f}MB",
            "temp_directory": self._scratch,
            "autoinstall_known_extensions": False,  # It would download them.
            "preserve_insertion_order": False,
        }
        self._db = duckdb.connect(config=options)
        self.close = weakref.finalize(self, _close, self._db, self._scratch)
        self._db.execute(_FILE_OF)
        if not folder.root.is_local:
            self._db.register_filesystem(folder.root.fs)

    @contextmanager
    def cursor(self) -> Iterator[Any]:
        try:
            with self._db.cursor() as cursor:
                cursor.execute("SET enable_progress_bar = false")
                yield cursor
        except duckdb.OutOfMemoryException as error:
            raise GraphError(f"the graph needs more memory or temporary space: raise {settings.MEMORY}") from error
        except (duckdb.IOException, duckdb.InvalidInputException, duckdb.SerializationException) as error:
            raise GraphError(f"{self.folder.root}: cannot be read ({str(error).splitlines()[0]})") from error
        except RuntimeError as error:
            raise error.__cause__ or error from None  # DuckDB wraps Ctrl-C in one.

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.cursor() as cursor:
            return list(cursor.execute(query, values).fetchall())

    def save(self, query: str, place: Place, options: str = "FORMAT parquet, COMPRESSION zstd") -> None:
        draft = Path(self._scratch, "draft")
        draft.touch(mode=0o600)
        self.rows(f"COPY ({query}) TO {quoted(draft)} ({options}, USE_TMP_FILE false)")
        with draft.open("rb") as written, place.replacing() as file:
            shutil.copyfileobj(written, file)
        draft.unlink()

    def attach(self, view: str, places: Iterable[Place], like: str = "") -> None:
        """With no files, the view is an empty table `like` the one named."""
        # DuckDB takes a local path for a pattern, in which "[*]" is a star and no more.
        paths = ["".join(f"[{c}]" if c in "*?[" and place.is_local else c for c in str(place)) for place in places]
        by_year = "true, hive_types = {'year': INTEGER}" if like in ("decisions", "edges") else "false"
        if paths:
            files = f"read_parquet([{', '.join(map(quoted, paths))}], hive_partitioning = {by_year})"
        else:
            self.rows(f"CREATE TABLE IF NOT EXISTS no_{like} ({_COLUMNS[like]})")
            files = f"no_{like}"
        columns = ", ".join(column.split()[0] for column in _COLUMNS[like].split(",")) if like else "*"
        self.rows(f"CREATE OR REPLACE VIEW {view} AS SELECT {columns} FROM {files}")

    def attach_by_year(self, view: str, table: str, batches: Sequence[Batch]) -> None:
        self.attach(
            view, (self.folder.partition(table, y, batch.name) for batch in batches for y in batch.years), table
        )

    def attach_edges(self, batches: Sequence[Batch]) -> None:
        """`filed_edges` has them as they were read, and `edges` has them after `aliases`."""
        self.attach_by_year("filed_edges", "edges", batches)
        edges = _MERGED_EDGES if any(batch.has_aliases for batch in batches) else "SELECT * FROM filed_edges"
        self.rows(f"CREATE OR REPLACE VIEW edges AS {edges}")


def _close(db: Any, scratch: str) -> None:
    db.close()
    shutil.rmtree(scratch, ignore_errors=True)
