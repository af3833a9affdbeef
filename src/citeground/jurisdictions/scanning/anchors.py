"""Run a pattern only where a literal occurs. `str.find` is several times faster than a pattern's own search."""

import re
from codecs import utf_16_le_decode
from collections.abc import Iterable, Iterator

# UTF-16 would read such a byte and the next three as one character.
_SURROGATE_BYTES = bytes(range(0xD8, 0xE0))
_WITHOUT_SURROGATES = bytes.maketrans(_SURROGATE_BYTES, b"?" * len(_SURROGATE_BYTES))
# Where other words with the same first two letters stand closer together than this, `str.find` is the faster.
_FEWEST_BETWEEN_MISSES = 200


def matches_at(literal: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The same as `pattern.finditer(text)`, for a pattern that starts with `literal`."""
    position = text.find(literal)
    while position >= 0:
        if match := pattern.match(text, position):
            yield match
        position = text.find(literal, match.end() if match else position + 1)


def places_of(literals: Iterable[str], text: str) -> list[int]:
    """In order, each place where one of the literals starts."""
    places = []
    for literal in literals:
        position = -1
        while (position := text.find(literal, position + 1)) >= 0:
            places.append(position)
    return sorted(places)


def matches_around(
    places: Iterable[int], pattern: re.Pattern[str], text: str, *, before: int, after: int
) -> Iterator[re.Match[str]]:
    """The same as `pattern.finditer(text)`, if each match holds one of the places, which are in order.

    A match starts at most `before` characters before its place, and reads fewer than `after` from there on.
    """
    floor = 0
    for place in places:
        match = pattern.search(text, max(floor, place - before), place + after) if place >= floor else None
        if match and match.start() <= place:
            floor = match.end()
            yield match


class Anchors:
    """Finds the words of one text that open with a capital, several times as fast as `str.find`.

    `str.find` seeks one character twenty times as fast as two, since it then uses `memchr`. So the text is held with
    each two letters read as one character: once from its first letter, and once from its second.
    """

    def __init__(self, text: str, latin: bytes) -> None:
        """`latin` is the text with one byte for each character, in which at least the ASCII ones are themselves."""
        if any(map(latin.__contains__, _SURROGATE_BYTES)):
            latin = latin.translate(_WITHOUT_SURROGATES)
        self._text = text
        self._pairs = [(shift, utf_16_le_decode(latin[shift:])[0]) for shift in (0, 1)]

    def places(self, word: str, start: int, end: int) -> list[int]:
        """In order, each place where a word of two letters or more stands within `text[start:end]`."""
        if not word.isascii():
            return self._plain_places(word, start, end)
        text, places, misses = self._text, [], 0
        pair, last = chr(ord(word[0]) + 256 * ord(word[1])), end // 2
        for shift, pairs in self._pairs:
            index = (start - shift + 1) // 2
            while (index := pairs.find(pair, index, last)) >= 0:
                if text.startswith(word, place := 2 * index + shift, end):
                    places.append(place)
                elif (misses := misses + 1) * _FEWEST_BETWEEN_MISSES > end - start:
                    return self._plain_places(word, start, end)
                index += 1
        places.sort()
        return places

    def _plain_places(self, word: str, start: int, end: int) -> list[int]:
        return [start + place for place in places_of([word], self._text[start:end])]

    def matches(self, pattern: re.Pattern[str], *openings: str) -> list[re.Match[str]]:
        """The same as `pattern.finditer(text)`, for a pattern that starts with one of the `openings`."""
        text, places = self._text, []
        for opening in openings:
            places += self.places(opening, 0, len(text))
        matches: list[re.Match[str]] = []
        for place in sorted(places):
            if (match := pattern.match(text, place)) and not (matches and place < matches[-1].end()):
                matches.append(match)
        return matches
