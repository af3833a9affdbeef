"""Look up the words of a firm's table, however they are typed."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from citeground.documents.tables.columns import Columns, letters, spellings


@lru_cache(maxsize=1024)
def meaning(section: str, written: str) -> str | None:
    """What a section of `words.toml` takes the words for: "reversed" for "Rev'd"."""
    return _spellings(section).get(letters(written))


def headings() -> dict[str, list[str]]:
    return dict(_words()["columns"])


@cache
def columns() -> Columns:
    return Columns(headings(), needed=("citation", "docket", "text"))


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _spellings(section: str) -> dict[str, str]:
    return spellings(_words()[section])
