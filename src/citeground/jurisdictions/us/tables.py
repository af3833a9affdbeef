"""Read the name tables: our own, and the states' as reporters-db publishes them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from citeground.jurisdictions.abbreviations import published_table, squash


@cache
def own_table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def states() -> dict[str, str]:
    """Each state's abbreviation, by its squashed name and abbreviation."""
    names: dict[str, str] = published_table("reporters_db", "state_abbreviations")
    spellings = {squash(spelling): short for short, name in names.items() for spelling in (short, name)}
    return spellings | {squash(old): short for old, short in own_table("courts")["state_spellings"].items()}
