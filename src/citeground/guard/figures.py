"""Find the periods, rates and sums in a text, whether they are in digits or in words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from citeground.guard.phrases import folded
from citeground.model.word_lists import WordLists

WORDS = WordLists(Path(__file__).with_name("data") / "figures.toml")
_DIGITS = r"[0-9]{1,3}(?:[ ,\u00a0][0-9]{3}){1,4}(?![0-9])|[0-9]{1,12}(?:[.,][0-9]{1,2}(?![0-9]))?"
_TOKEN = re.compile(rf"{_DIGITS}|[^\W\d_][^\W\d_]*(?:'[^\W\d_]+)?|[%$.,;:|\n–—]|(?<=[0-9])-(?=[0-9])")
_FIRST_CALENDAR_YEAR = 1000


class Figure(NamedTuple):
    start: int
    end: int
    unit: str
    measures: str
    amounts: frozenset[float]
    """Both ends of a range, in the smallest unit of its kind."""
    is_implied: bool = False
    """The unit stands alone, as in "within a year"."""


def figures_in(text: str) -> Iterator[Figure]:
    tokens = list(_TOKEN.finditer(folded(text)))
    words = [token[0] for token in tokens]
    for index, word in enumerate(words):
        if word == "$" and (amount := _number("".join(words[index + 1 : index + 2]))):
            yield Figure(tokens[index].start(), tokens[index + 1].end(), "dollar", "dollars", frozenset([amount]))
        if not (found := _unit(word)):
            continue
        unit, joined = found
        first, values = (index, [joined]) if joined else _numbers_before(words, index)
        if unit != "year" or all(value < _FIRST_CALENDAR_YEAR for value in values):
            entry = WORDS.table["units"][unit]
            amounts = frozenset(value * entry["size"] for value in values or [1])
            yield Figure(tokens[first].start(), tokens[index].end(), unit, entry["of"], amounts, not values)


def _numbers_before(words: list[str], index: int) -> tuple[int, list[float]]:
    end = index - bool(index and WORDS.pattern("between").fullmatch(words[index - 1]))
    start, value = _number_before(words, end)
    if value is None:
        return index, []
    if start and (words[start - 1] in ("-", "–") or words[start - 1] in WORDS.words("ranging")):
        earlier, lower = _number_before(words, start - 1)
        if lower is not None and lower < value:
            return earlier, [lower, value]
    return start, [value]


def _number_before(words: list[str], end: int) -> tuple[int, float | None]:
    if end and words[end - 1][0].isdigit():
        return end - 1, _number(words[end - 1])
    start, total = end, 0.0
    while start and end - start < 6 and not words[start - 1][0].isdigit() and _number(words[start - 1]):
        start -= 1
    for word in words[start:end]:
        value = _number(word) or 0
        total = total * value if total and (word == "hundred" or value == 1000) else total + value
    return start, total or None


@lru_cache(maxsize=4096)
def _number(word: str) -> float | None:
    if re.fullmatch(_DIGITS, word):
        return float(re.sub(r"[ ,\u00a0](?=[0-9]{3})", "", word).replace(",", "."))
    found = _numbers().fullmatch(word)
    return float(found.lastgroup[1:]) if found and found.lastgroup else None


@lru_cache(maxsize=4096)
def _unit(word: str) -> tuple[str, float | None] | None:
    """With the number that is a part of the word, as in «тримісячний» and «півроку»."""
    if not (found := _units().search(word)) or not found.lastgroup:
        return None
    if not (prefix := word[: found.start()]):
        return found.lastgroup, None
    number = 0.5 if prefix == "пів" else _number(prefix)
    return (found.lastgroup, number) if number else None


@cache
def _numbers() -> re.Pattern[str]:
    numbers = (f"(?P<n{value}>{words})" for value, words in WORDS.table["numbers"].items())
    return re.compile(f"(?:{'|'.join(numbers)}){WORDS.source('ending')}?")


@cache
def _units() -> re.Pattern[str]:
    units = (f"(?P<{name}>{unit['words']})" for name, unit in WORDS.table["units"].items())
    return re.compile(rf"(?:{'|'.join(units)})\Z")
