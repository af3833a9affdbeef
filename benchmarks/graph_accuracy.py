"""The graph against independent records: of what the Supreme Court cited, and of when decisions were given."""

import csv
import gzip
import tempfile
from collections.abc import Mapping
from pathlib import Path

from benchmarks.data_sets import misses, ratio, read_rows
from benchmarks.graph_runs import build, opened
from citeground.graph.building.entries import date_in_heading


def supreme_court_edges(data: Path) -> Mapping[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), data / "us/opinions/scotus_1922_1944.jsonl.xz")
        return against_the_published_edges(Path(folder), data)


def against_the_published_edges(folder: Path, data: Path) -> Mapping[str, object]:
    graph = opened(folder).whole
    held = {key for (key,) in graph.rows("SELECT unnest(keys) FROM decisions")}
    ours = set(graph.rows("SELECT keys[1], authority FROM edges JOIN decisions USING (decision)"))
    with gzip.open(data / "us/scotus_edges.csv.gz", "rt") as file:
        listed = {(f"us:{row['citing']}", f"us:{row['cited']}") for row in csv.DictReader(file)}
    theirs = {edge for edge in listed if edge[0] in held}
    for citing, cited in sorted(theirs - ours):
        misses.info("%s cites %s", citing, cited)
    return {"opinions": len({citing for citing, _ in theirs}), "edges": len(theirs)} | {
        "held": ratio(len(theirs & ours), len(theirs))
    }


def heading_dates(data: Path) -> Mapping[str, object]:
    """Only the decisions whose date comes from the register, and not from their text."""
    rows = [row for row in read_rows(data / "ua/decisions.jsonl.xz") if "date" not in row["inferred"]]
    read = [(row, str(day)) for row in rows if (day := date_in_heading(row["text"]))]
    for row, day in read:
        if day != row["date"]:
            misses.info("%s is of %s, not %s", row["id"], row["date"], day)
    return {"decisions": len(rows), "read": len(read), "right": sum(day == row["date"] for row, day in read)}
