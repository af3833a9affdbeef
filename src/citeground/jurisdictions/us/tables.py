"""Read the name tables: our own, and those that reporters-db and courts-db publish."""

import json
import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any


@cache
def own_table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def published_table(package: str, name: str) -> Any:
    """Importing either package builds regular expressions that we never use, and takes ten times as long."""
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return json.loads((Path(spec.origin).parent / "data" / f"{name}.json").read_bytes())


_NOT_SPELLING = str.maketrans("", "", " \t\r\n\f\xa0.,'’‘`()[]-–—")


def squash(abbreviation: str) -> str:
    """What is left of an abbreviation however it is punctuated: "F. Supp. 2nd" gives "fsupp2d"."""
    return "".join(abbreviation.split()).translate(_NOT_SPELLING).lower().replace("2nd", "2d").replace("3rd", "3d")


@cache
def states() -> dict[str, str]:
    """Each state's abbreviation, by its squashed name and abbreviation."""
    names: dict[str, str] = published_table("reporters_db", "state_abbreviations")
    spellings = {squash(spelling): short for short, name in names.items() for spelling in (short, name)}
    return spellings | {squash(old): short for old, short in own_table("courts")["state_spellings"].items()}
