"""Look up the words of a table, however they are typed."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any


@lru_cache(maxsize=1024)
def meaning(section: str, written: str) -> str | None:
    """What a section of `words.toml` takes the words for: "name" for the column "Case Name:"."""
    return _spellings(section).get(_letters(written))


def is_blank(cell: str) -> bool:
    return not cell or (len(cell) < 10 and cell.lower() in _words()["blank"])


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _spellings(section: str) -> dict[str, str]:
    return {_letters(other): word for word, others in _words()[section].items() for other in (word, *others)}


def _letters(written: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKC", written).casefold() if letter.isalnum())
