"""The word lists of `words.toml`, as patterns."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def listed(name: str) -> frozenset[str]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return frozenset(table[name].split())


@cache
def any_of(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\b|(?=n't))(?:{'|'.join(sorted(listed(name)))})\b", re.IGNORECASE)
