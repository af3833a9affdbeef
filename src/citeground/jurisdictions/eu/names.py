"""The table of names that acts and treaties go by."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class NamedAct:
    celex: str
    names: list[str]
    ambiguous: list[str]
    articles: int | None


def _load() -> dict[str, NamedAct]:
    table = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
    return {
        celex: NamedAct(celex, row["names"], row.get("ambiguous", []), row.get("articles"))
        for celex, row in (table["treaties"] | table["acts"]).items()
    }


NAMED_ACTS = _load()
BY_NAME = {name: act for act in NAMED_ACTS.values() for name in (*act.names, *act.ambiguous)}
CHARTER = "12016P"


def any_of(names: Iterable[str]) -> str:
    """A pattern for the longest of these names, however it is wrapped."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return "|".join(r"\s++".join(map(re.escape, name.split())) for name in longest_first)
