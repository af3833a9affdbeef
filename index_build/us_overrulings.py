"""The Supreme Court's overrulings of its own decisions."""

import tomllib
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from citeground.model.history import Treatment, TreatmentKind
from index_build.rows import read_rows
from index_build.us_sources import OVERRULED


def overrulings(index: Path) -> Iterator[Treatment]:
    corrections = tomllib.loads((Path(__file__).parent / "data/overrulings.toml").read_text(encoding="utf-8"))
    found = {}
    for row in read_rows(index / "overruled.jsonl.xz"):
        later, cite = row["overruling"], row["overruled"]["cite"]
        cite = corrections["first_page"].get(cite, cite)
        # Where only the year is known, its last day accuses no one too early.
        day = date.fromisoformat(later["date"]) if later["date"] else date(later["year"], 12, 31)
        if cite and day < corrections["confirmed_until"]:
            by_cite = later["cite"] or next(iter(later["parallel"]), None)
            in_part = row["in_part"] or cite in corrections["in_part"]
            found[cite, later["name"]] = _treatment(cite, later["name"], by_cite, day, in_part)
    yield from found.values()
    yield from (_treatment(**added) for added in corrections["added"])


def _treatment(cite: str, by_name: str, by_cite: str | None, on: date, in_part: bool) -> Treatment:
    kind = TreatmentKind.OVERRULED_IN_PART if in_part else TreatmentKind.OVERRULED
    by_key = f"us:{by_cite}" if by_cite else None
    return Treatment(key=f"us:{cite}", kind=kind, by_name=by_name, by_key=by_key, on=on, source=OVERRULED)
