"""A TOML file of word lists that ships with the package. It is read when it is first needed."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path
from typing import Any

_ANOTHER_LIST = re.compile(r"\{([a-z_]+)\}")


class WordLists:
    """A list is an array, or a string of entries with spaces between them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.words, self.source = cache(self._words), cache(self._source)
        self.pattern, self.any_word = cache(self._pattern), cache(self._any_word)

    @cached_property
    def table(self) -> dict[str, Any]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))

    def entries(self, name: str) -> list[str]:
        listed = self.table.get("lists", self.table)[name]
        return listed.split() if isinstance(listed, str) else list(listed)

    def _words(self, name: str) -> frozenset[str]:
        return frozenset(self.entries(name))

    def _source(self, name: str) -> str:
        """A pattern for any entry of a list of patterns, in which `{name}` stands for another list."""
        return _ANOTHER_LIST.sub(lambda inner: self.source(inner[1]), f"(?:{'|'.join(self.entries(name))})")

    def _pattern(self, name: str) -> re.Pattern[str]:
        return re.compile(self.source(name), re.IGNORECASE)

    def _any_word(self, name: str) -> re.Pattern[str]:
        """The same as whole words. The "n't" of "isn't" counts as a word."""
        return re.compile(rf"(?:(?<!\w)|(?=n't)){self.source(name)}(?!\w)", re.IGNORECASE)


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)
