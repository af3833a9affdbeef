"""Reduce English and Ukrainian words to stems. A stem is a prefix of its word's forms, so a plain search finds them."""

import re
from functools import lru_cache
from pathlib import Path

from citeground.model.word_lists import WordLists

_WORD = re.compile(r"[a-z]{3,}|[а-яіїєґ]{3,}")
listed = WordLists(Path(__file__).with_name("words.toml")).words
_LONGEST_STEM = 8


def stems(text: str) -> list[str]:
    """Those of the words that name a subject, each once, in order."""
    return [found for found in dict.fromkeys(map(stem, _WORD.findall(text.lower()))) if found]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Of a word in lower case; empty for one that names no subject."""
    if word in listed("empty"):
        return ""
    endings, shortest = (listed("english"), 4) if word.isascii() else (listed("ukrainian"), 3 + (len(word) > 5))
    cut = next((cut for cut in range(shortest, len(word)) if word[cut:] in endings), len(word))
    return word[: min(cut, _LONGEST_STEM)]
