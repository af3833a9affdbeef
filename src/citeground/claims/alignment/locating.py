"""Find roughly where some words are in a long text, without splitting it into words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from citeground.claims.alignment.tokens import CYRILLIC, LATIN, Role, Token

# One byte a character, for both alphabets, so that the work is done by `bytes` and offsets survive.
_ONE_BYTE = "cp1251"
_CHARACTERS = bytes(range(256)).decode(_ONE_BYTE, errors="replace")
_LIKE = str.maketrans(CYRILLIC + "й", LATIN + "и")
_FOLDED = "".join(c.lower().translate(_LIKE) for c in _CHARACTERS).encode(_ONE_BYTE, errors="replace")
_NO_LETTERS = bytes(byte for byte, character in enumerate(_CHARACTERS) if not character.isalpha())
_BLOCK = 256
_MOST_PLACES, _MOST_GUESSES = 24, 3
_MOST_SHINGLES, _NEAR = 60, 120


class Place(NamedTuple):
    """Near `offset` in the text is the quotation's word of that number."""

    offset: int
    word: int


def _letters(data: bytes) -> bytes:
    return data.translate(_FOLDED, _NO_LETTERS)


def _spelled(tokens: Sequence[Token]) -> bytes:
    signs = ("section", "and", "percent")
    words = (token.word for token in tokens if token.end - token.start > 1 or token.word not in signs)
    return _letters("".join(words).encode(_ONE_BYTE, errors="replace"))


class Letters:
    """A text's letters alone: no spacing, hyphen, digit or mark can hide a phrase from a search of them."""

    def __init__(self, body: str) -> None:
        self.body = body
        self._data = body.encode(_ONE_BYTE, errors="replace")
        self._letters = _letters(self._data)

    @cached_property
    def _counts(self) -> list[int]:
        """How many letters come before each block."""
        blocks = (self._data[start : start + _BLOCK] for start in range(0, len(self._data), _BLOCK))
        return [0, *accumulate(len(_letters(block)) for block in blocks)]

    def _offset(self, position: int) -> int:
        block = min(bisect_right(self._counts, position), len(self._counts) - 1) - 1
        start, wanted = block * _BLOCK, position - self._counts[block]
        return start + bisect_right(
            range(1, _BLOCK), wanted, key=lambda n: len(_letters(self._data[start : start + n]))
        )

    def _position(self, offset: int) -> int:
        block = offset // _BLOCK
        return self._counts[block] + len(_letters(self._data[block * _BLOCK : offset]))

    def exactly(self, tokens: Sequence[Token], after: int | None = None, before: int | None = None) -> list[Place]:
        """Where the longest run of unbracketed words is: from the top, or going away from an offset."""
        runs = (
            list(run)
            for is_plain, run in groupby(range(len(tokens)), lambda i: tokens[i].role is not Role.SUPPLIED)
            if is_plain
        )
        run = max(runs, key=len)
        phrase = _spelled(tokens[run[0] : run[-1] + 1])
        if before is None:
            found = self._all(phrase, self._position(after) if after else 0, _MOST_PLACES)
        else:
            found, end = [], self._position(before)
            while phrase and len(found) < _MOST_PLACES and (end := self._letters.rfind(phrase, 0, end)) >= 0:
                found.append(end)
        return [Place(self._offset(position), run[0]) for position in found]

    def roughly(self, tokens: Sequence[Token]) -> list[Place]:
        """Where most of its short phrases are, at about their right distances."""
        length = 3 if len(tokens) > 8 else 2 if len(tokens) > 2 else 1
        starts = [0, *accumulate(len(token.word) for token in tokens)]
        votes: Counter[int] = Counter()
        witness: dict[int, tuple[int, int]] = {}
        for index in range(0, len(tokens) - length + 1, 1 + len(tokens) // _MOST_SHINGLES):
            found = self._all(_spelled(tokens[index : index + length]), 0, 8)
            for position in found:
                near = (position - starts[index]) // _NEAR
                for bucket in (near, near + 1):
                    votes[bucket] += 8 // len(found)
                    witness.setdefault(bucket, (position, index))
        best: list[int] = []
        for bucket, _ in votes.most_common(3 * _MOST_GUESSES):
            best += [bucket] if all(abs(bucket - other) > 1 for other in best) else []
        return [Place(self._offset(witness[bucket][0]), witness[bucket][1]) for bucket in best[:_MOST_GUESSES]]

    def _all(self, phrase: bytes, start: int, most: int) -> list[int]:
        found: list[int] = []
        while phrase and len(found) < most and (start := self._letters.find(phrase, start)) >= 0:
            found.append(start)
            start += len(phrase)
        return found
