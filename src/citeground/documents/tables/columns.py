"""Tell which column a heading names, however it is typed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

# "Date (MM/DD/YYYY)", "Citation(s)", "Parallel cite 2"
_ASIDE = re.compile(r"\([^()]*\)|[0-9]+\s*$")
ROWS_TO_FIND_THE_HEADER_IN = 30
_LONGEST_HEADING = 80


class Columns:
    """`headings` has the other words for each column. A row of headings names at least one of `needed`."""

    def __init__(self, headings: Mapping[str, Sequence[str]], needed: Sequence[str]) -> None:
        known = spellings(headings)
        self.needed = tuple(needed)
        self.named = lru_cache(maxsize=1024)(lambda heading: known.get(letters(_ASIDE.sub("", heading))))

    def fit(self, cells: Sequence[str]) -> int:
        """How many columns the cells name; 0 if they are no row of headings."""
        named = [self.named(cell) for cell in cells if len(cell) < _LONGEST_HEADING]
        return sum(map(bool, named)) if set(self.needed).intersection(named) else 0

    @property
    def missing(self) -> str:
        *others, last = (f'"{name.capitalize()}"' for name in self.needed)
        return f"no column is headed {', '.join(others)}{' or ' if others else ''}{last}; add a row of headings"


def spellings(words: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The word that each spelling stands for, by its `letters`."""
    return {letters(other): word for word, others in words.items() for other in (word, *others)}


def letters(written: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKC", written).casefold() if letter.isalnum())
