"""How a build's time and memory follow its workers, its size and its format. Decisions are the real ones, repeated."""

import argparse
import json
import tempfile
import time
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import cycle, islice
from pathlib import Path

import citeground
from benchmarks.data_sets import Row, ratio, read_rows
from benchmarks.graph_runs import Run, build
from benchmarks.rtf_writers import WRITERS
from citeground.documents import read_bytes

_RTF_READ = 500


def repeated(data: Path, count: int) -> Iterator[Row]:
    """Each with an id and a last line of its own."""
    for number, row in enumerate(islice(cycle(read_rows(data / "ua/decisions.jsonl.xz")), count)):
        yield {"id": str(number), "date": row["date"], "court": row["court"], "text": f"{row['text']}\n{number}"}


def written(path: Path, rows: Iterator[Row]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def built(source: Path, workers: int, count: int | None = None) -> tuple[Run, int]:
    """With the bytes of the graph."""
    with tempfile.TemporaryDirectory() as corpus:
        run = build(Path(corpus), source, "--workers", workers)
        assert count in (None, run.output["decisions"])
        return run, sum(path.stat().st_size for path in Path(corpus).rglob("*.parquet"))


def extraction_alone(texts: list[tuple[str, date | None]]) -> float:
    start = time.perf_counter()
    for text, day in texts:
        citeground.extract(text, day)
    return time.perf_counter() - start


def from_json_lines(data: Path, scratch: Path, small: int, large: int) -> Mapping[str, object]:
    source = written(scratch / "small.jsonl", repeated(data, small))
    alone = extraction_alone([(row["text"], date.fromisoformat(row["date"])) for row in repeated(data, small)])
    (one, _), (two, _) = built(source, 1, small), built(source, 2, small)
    many, size = built(source := written(scratch / "large.jsonl", repeated(data, large)), 2, large)
    return {
        "build_over_extraction": ratio(one.seconds, alone),
        "two_workers_over_one": ratio(one.seconds, two.seconds),
        "decisions_a_second": {"one_worker": round(small / one.seconds), "two": round(large / many.seconds)},
        "time_a_decision_large_over_small": ratio(many.seconds / large, two.seconds / small),
        "megabytes": {small: two.megabytes, large: many.megabytes},
        "bytes_a_decision": {"input": source.stat().st_size // large, "graph": size // large},
    }


def by_workers(data: Path, scratch: Path, count: int) -> Mapping[str, object]:
    """On more decisions, where the few seconds of starting and of committing weigh less."""
    source = written(scratch / "middling.jsonl", repeated(data, count))
    (one, _), (two, _) = built(source, 1, count), built(source, 2, count)
    return {"decisions": count, "two_workers_over_one": ratio(one.seconds, two.seconds)}


def from_us_opinions(data: Path, scratch: Path) -> Mapping[str, object]:
    rows = read_rows(data / "us/opinions/scotus_1922_1944.jsonl.xz")
    alone = extraction_alone([("\n\n".join(one["text"] for one in row["opinions"]), None) for row in rows])
    run, _ = built(written(scratch / "us.jsonl", iter(rows)), 1)
    return {"build_over_extraction": ratio(run.seconds, alone), "opinions_a_second": round(len(rows) / run.seconds)}


def reading_over_extraction(files: list[bytes]) -> float | None:
    """In CPU time, with the two taking turns. The first file only loads the grammar."""
    citeground.extract(read_bytes(files[0], "a.rtf").text)
    reading = extraction = 0.0
    for file in files[1:]:
        start = time.process_time()
        text = read_bytes(file, "a.rtf").text
        middle = time.process_time()
        citeground.extract(text)
        reading, extraction = reading + middle - start, extraction + time.process_time() - middle
    return ratio(reading, extraction)


def from_rtf(data: Path, scratch: Path, count: int) -> Mapping[str, object]:
    """For each way of writing it, against JSON Lines of the same decisions."""
    from_lines, _ = built(written(scratch / "same.jsonl", repeated(data, count)), 1, count)
    figures = {}
    for name, write in WRITERS.items():
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            for row in repeated(data, count):
                Path(folder, f"{10_000_000 + int(row['id'])}.rtf").write_bytes(write(row["text"]).encode("ascii"))
            files = sorted(Path(folder).iterdir())
            run, _ = built(Path(folder), 1, count)
            figures[name] = {
                "reading_over_extraction": reading_over_extraction([file.read_bytes() for file in files[:_RTF_READ]]),
                "build_over_json_lines": ratio(run.seconds, from_lines.seconds),
                "files_a_second": round(count / run.seconds),
                "megabytes_a_second": ratio(sum(file.stat().st_size for file in files) / 1e6, run.seconds),
            }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.graph_building", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("--small", type=int, default=20_000)
    parser.add_argument("--large", type=int, default=200_000, help="each takes 15 kB of the temporary folder")
    parser.add_argument("--rtf", type=int, default=5000, help="how many files of each kind")
    parser.add_argument("--only", nargs="+", choices=("rtf", "us", "workers", "json_lines"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data, scratch = arguments.data, Path(folder)
        measures = {
            "rtf": lambda: from_rtf(data, scratch, arguments.rtf),
            "us": lambda: from_us_opinions(data, scratch),
            "workers": lambda: by_workers(data, scratch, 3 * arguments.small),
            "json_lines": lambda: from_json_lines(data, scratch, arguments.small, arguments.large),
        }
        for name in arguments.only or measures:
            print(json.dumps({name: measures[name]()}), flush=True)


if __name__ == "__main__":
    main()
