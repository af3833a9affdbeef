"""The abbreviations of English case names, and the tables that reporters-db and courts-db publish."""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from citeground.model.word_lists import WordLists

NAME_WORDS = WordLists(Path(__file__).with_name("names.toml"))


def published_table(package: str, name: str) -> Any:
    """Importing either package builds regular expressions that we never use, and takes ten times as long."""
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return json.loads((Path(spec.origin).parent / "data" / f"{name}.json").read_bytes())


_NOT_SPELLING = str.maketrans("", "", " \t\r\n\f\xa0.,'’‘`()[]-–—")


@lru_cache(maxsize=8192)
def squash(abbreviation: str) -> str:
    """What is left of an abbreviation however it is punctuated: "F. Supp. 2nd" gives "fsupp2d"."""
    return "".join(abbreviation.split()).translate(_NOT_SPELLING).lower().replace("2nd", "2d").replace("3rd", "3d")


@cache
def abbreviations() -> dict[str, tuple[str, ...]]:
    """The lower-case words that each squashed abbreviation can stand for."""
    meanings: dict[str, list[str]] = {}
    own = {short: words.split() for short, words in NAME_WORDS.table["abbreviations"].items()}
    for table in (published_table("reporters_db", "case_name_abbreviations"), own):
        for short, words in table.items():
            meanings.setdefault(squash(short), []).extend(word.lower() for word in words)
    return {short: tuple(words) for short, words in meanings.items()}
