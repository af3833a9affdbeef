"""The years to expect in each volume, from the years observed in it and its neighbours."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median_low

from citeground.jurisdictions.us.reporters import editions
from citeground.model.authority import VolumeYears
from index_build.rows import Row, read_rows
from index_build.us_sources import VOLUME_YEARS

# A volume can print a decision years late, but hardly one that is later than its neighbours'.
_YEARS_EARLIER, _YEARS_LATER = 3, 2
_NEIGHBOURS = 2
_FEWEST_VOLUMES = 15
_SURE_COUNT = 3
_STEADY_SHARE = 0.95


def volume_years(index: Path) -> Iterator[VolumeYears]:
    by_reporter: defaultdict[str, list[Row]] = defaultdict(list)
    for row in read_rows(index / "volume_years.jsonl.xz"):
        if row["reporter"] in editions() and row["median"] and row["volume"] < 1000:
            by_reporter[row["reporter"]].append(row)
    for reporter, rows in by_reporter.items():
        yield from _smoothed(reporter, sorted(rows, key=lambda row: row["volume"]))


def _smoothed(reporter: str, rows: list[Row]) -> Iterator[VolumeYears]:
    medians = [row["median"] for row in rows]
    trend = [median_low(medians[max(0, i - _NEIGHBOURS) : i + _NEIGHBOURS + 1]) for i in range(len(rows))]
    steady = [row for row, year in zip(rows, trend, strict=True) if abs(row["median"] - year) <= _YEARS_EARLIER]
    # Years that jump about show that several reporters share this abbreviation.
    if len(steady) < max(_FEWEST_VOLUMES, _STEADY_SHARE * len(rows)):
        return
    volumes = [row["volume"] for row in steady]
    for volume in range(volumes[0] + 1, volumes[-1]):
        around = steady[
            max(0, bisect_left(volumes, volume) - _NEIGHBOURS) : bisect_right(volumes, volume) + _NEIGHBOURS
        ]
        years = [row["median"] for row in around]
        years += [
            row[edge]
            for row in around
            if row["volume"] == volume and row["n"] >= _SURE_COUNT
            for edge in ("p10", "p90")
        ]
        yield VolumeYears(
            collection=f"us:{volume} {reporter}",
            first=min(years) - _YEARS_EARLIER,
            last=max(years) + _YEARS_LATER,
            source=VOLUME_YEARS,
        )
