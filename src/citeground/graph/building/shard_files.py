"""The one function that workers run, and the file that it leaves."""

import json
from collections.abc import Mapping, Set
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from citeground.graph.building.entries import Entry, Shard, Skip
from citeground.graph.building.extraction import row_of
from citeground.graph.manifest import MANIFEST
from citeground.graph.places import Place, cause_of
from citeground.model.errors import GraphError, TableError

_WORDS = pa.string()
_CITE = pa.struct([("authority", _WORDS), ("citations", pa.int32()), ("kind", _WORDS), ("name", _WORDS)])
SCHEMA = pa.schema(
    [
        *((name, pa.int64()) for name in ("decision", "digest", "tag")),
        *((name, _WORDS) for name in ("id", "name", "court", "jurisdiction", "source", "shard")),
        *(("day", pa.date32()), ("year", pa.int32()), ("position", pa.int32()), ("keys", pa.list_(_WORDS))),
        ("cites", pa.list_(_CITE)),
        ("parallels", pa.list_(pa.struct([("address", _WORDS), ("authority", _WORDS)]))),
        ("text", pa.large_string()),
    ]
)
# Rows are in the order of their random numbers, so a sample of the graph reads only the first group of each file.
_ROWS_TO_A_GROUP = 128
_OUTCOME = b"citeground"


@dataclass(frozen=True, slots=True)
class Job:
    shard: Shard
    name: str
    output: Place
    keeps_texts: bool
    release: str


@dataclass(frozen=True, slots=True)
class Outcome:
    decisions: int
    skips: list[Skip]


def read_shard(job: Job) -> Outcome:
    """Safe to run twice, even at once: both runs write the same file, whole."""
    if version("citeground") != job.release:
        raise GraphError(f"a worker has citeground {version('citeground')}; install {job.release} on every machine")
    graph = job.output.parent.parent
    if not graph.fs.exists((graph / MANIFEST).path):
        raise GraphError(f"{graph}: a worker cannot see it; keep the graph and the inputs where every machine can")
    rows: list[dict[str, Any]] = []
    skips: list[Skip] = []
    try:
        for entry in job.shard.content.entries():
            if isinstance(row := _row(entry) if isinstance(entry, Entry) else entry, Skip):
                skips.append(row)
            else:
                rows.append(
                    row | {"position": len(rows), "shard": job.name} | ({} if job.keeps_texts else {"text": None})
                )
    except TableError as error:
        skips.append(Skip(job.shard.place, str(error).removeprefix(f"{job.shard.place}: "), may_pass=True))
    except OSError as error:
        skips.append(Skip(job.shard.place, f"cannot be read ({cause_of(error)})", may_pass=True))
    outcome = Outcome(len(rows), skips)
    rows.sort(key=lambda row: row["decision"])
    _write(pa.Table.from_pylist(rows, SCHEMA.with_metadata({_OUTCOME: json.dumps(asdict(outcome))})), job.output)
    return outcome


def keep_only(place: Place, positions: Set[int]) -> None:
    with place.open() as file:
        table = parquet.read_table(file)
    _write(table.filter(pa.array([at in positions for at in table["position"].to_pylist()], pa.bool_())), place)


def renumber(place: Place, numbers: Mapping[int, int]) -> None:
    """Give new numbers to the decisions at these positions."""
    with place.open() as file:
        table = parquet.read_table(file)
    column = pa.array(map(numbers.get, table["position"].to_pylist(), table["decision"].to_pylist()), pa.int64())
    _write(table.set_column(table.column_names.index("decision"), "decision", column).sort_by("decision"), place)


def _write(table: Any, place: Place) -> None:
    with place.replacing() as file:
        parquet.write_table(
            table, file, _ROWS_TO_A_GROUP, compression="zstd", use_dictionary=False, write_statistics=["decision"]
        )


def _row(entry: Entry) -> dict[str, Any] | Skip:
    try:
        return row_of(entry)
    except Exception as error:  # No one text may stop a build of days.
        return Skip(entry.source, f"cannot be scanned ({type(error).__name__}: {error})", may_pass=True)


def outcome_in(place: Place) -> Outcome | None:
    """That of a shard which an earlier run read, but did not live to commit."""
    try:
        with place.open() as file:
            fields = json.loads(parquet.read_schema(file).metadata[_OUTCOME])
    except (OSError, pa.ArrowException):
        return None
    return Outcome(fields["decisions"], [Skip(*skip) for skip in fields["skips"]])
