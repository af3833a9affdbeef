"""The Constitutional Court of Ukraine's decisions that the Rada notes in the texts of acts, by number and day."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from citeground.jurisdictions.ua.decisions import CONSTITUTIONAL
from citeground.model.authority import Case, Provenance
from index_build.rows import read_rows

NOTED = Provenance(
    id="ua-constitutional-court",
    title="the Rada's notes of the Constitutional Court's decisions",
    origin="https://zakon.rada.gov.ua, the notes in the texts of acts",
    as_of=date(2026, 2, 1),
    may_accuse=False,
)
INPUTS = {NOTED: ("ua/constitutional_court_noted.jsonl.xz",)}


def facts(data: Path) -> Iterator[Case]:
    """They claim no coverage, since many decisions touch no act's text."""
    for row in sorted(read_rows(data / INPUTS[NOTED][0]), key=lambda row: (row["date"], row["number"])):
        day = date.fromisoformat(row["date"])
        yield Case(
            keys=(CONSTITUTIONAL + row["number"],),
            names=(f"рішення КСУ № {row['number']}",),
            source=NOTED,
            court="ua-ccu",
            year=day.year,
            decided=day,
        )
