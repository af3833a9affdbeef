"""What a document says anywhere in it. Many citations ask the same, so each answer is kept while it is read."""

import re
from functools import cached_property
from weakref import WeakKeyDictionary

from citeground.checks.use import Reading

_ENOUGH_TO_DATE_IT = 5


class WholeDocument:
    def __init__(self, reading: Reading) -> None:
        self._text = reading.text
        self._answers: dict[str, bool] = {}
        years = [use.citation.year for use in reading.uses if use.citation.year]
        self.latest_year = max(years) if len(years) >= _ENOUGH_TO_DATE_IT else None
        """A brief is about as old as its newest citation."""

    def says(self, pattern: str) -> bool:
        """The pattern is sought in lower-case text, which is quick if it starts with a word."""
        if pattern not in self._answers:
            self._answers[pattern] = bool(re.search(pattern, self._lowered))
        return self._answers[pattern]

    @cached_property
    def _lowered(self) -> str:
        return " ".join(self._text.lower().split())


_BY_READING: WeakKeyDictionary[Reading, WholeDocument] = WeakKeyDictionary()


def whole_document(reading: Reading) -> WholeDocument:
    if reading not in _BY_READING:
        _BY_READING[reading] = WholeDocument(reading)
    return _BY_READING[reading]
