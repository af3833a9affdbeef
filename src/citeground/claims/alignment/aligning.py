"""Align one unbroken stretch of a quotation with the source, word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from citeground.claims.alignment.lawful import changes_the_sense, is_noise, is_same_word
from citeground.claims.alignment.locating import Place
from citeground.claims.alignment.tokens import Role, Token, source_tokens

_MOST_WORDS_IN_ONE = 3
_MOST_WORDS_UNDER_BRACKETS = 30
_LONGEST_LEAP = 6


@dataclass(frozen=True, slots=True)
class Difference:
    """Either side may be empty."""

    quoted: str
    source: str
    is_elided: bool = False
    """An ellipsis, or the quotation's start, stands for the source's words."""
    at: tuple[int, int] | None = field(default=None, compare=False)
    """Where in the quotation the source's words belong, if that is known."""


@dataclass(slots=True)
class Alignment:
    """`start` and `end` are in the source."""

    start: int
    end: int
    agreeing: int = 0
    differences: list[Difference] = field(default_factory=list)


def align(quoted: str, tokens: Sequence[Token], body: str, place: Place, slack: int) -> Alignment | None:
    """`slack` is how many characters of omitted citations to allow for, on each side."""
    before, after = tokens[place.word].start - tokens[0].start, tokens[-1].end - tokens[place.word].start
    start, end = place.offset - before * 5 // 4 - slack, place.offset + after * 5 // 4 + slack
    return _Aligner(quoted, tokens, body, source_tokens(body, max(start, 0), end), place).run()


class _Aligner:
    def __init__(self, quoted: str, ours: Sequence[Token], body: str, theirs: Sequence[Token], place: Place) -> None:
        self._quoted, self._ours, self._body, self._theirs, self._place = quoted, ours, body, theirs, place
        self._pairs: list[tuple[int, int, int, int]] = []
        """Runs that agree, in order: from and to in the quotation, and in the source."""

    def run(self) -> Alignment | None:
        ours, theirs = [token.word for token in self._ours], [token.word for token in self._theirs]
        at = next((j for j, token in enumerate(self._theirs) if token.end > self._place.offset), 0) - self._place.word
        if at >= 0 and theirs[at : at + len(ours)] == ours:
            return Alignment(self._theirs[at].start, self._theirs[at + len(ours) - 1].end, len(ours))
        if not (blocks := self._blocks(ours, theirs)):
            return None
        self._pair_up(blocks)
        first, last = self._pairs[0], self._pairs[-1]
        alignment = Alignment(self._theirs[first[2]].start, self._theirs[last[3] - 1].end)
        alignment.agreeing = sum(stop - start for start, stop, _, _ in self._pairs)
        gaps = [(a[1], b[0], a[3], b[2]) for a, b in zip(self._pairs, self._pairs[1:], strict=False)]
        head, tail = first[0], len(ours) - last[1]
        gaps = [(0, head, max(0, first[2] - head), first[2]), *gaps, (last[1], len(ours), last[3], last[3] + tail)]
        for index, gap in enumerate(gaps):
            alignment.differences += self._judge(*gap, is_at_an_end=index in (0, len(gaps) - 1))
        return alignment

    def _blocks(self, ours: list[str], theirs: list[str]) -> list[tuple[int, int, int]]:
        """Outwards from the longest, so that of two equal matches the nearer is taken."""
        i, j, size = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match()
        if not size:
            return []
        left = self._outwards(ours[:i][::-1], theirs[:j][::-1])
        right = self._outwards(ours[i + size :], theirs[j + size :])
        return [
            *((i - a - n, j - b - n, n) for a, b, n in reversed(left)),
            (i, j, size),
            *((i + size + a, j + size + b, n) for a, b, n in right),
        ]

    def _outwards(self, ours: list[str], theirs: list[str]) -> list[tuple[int, int, int]]:
        if not ours:
            return []
        blocks = [tuple(block) for block in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()]
        kept: list[tuple[int, int, int]] = []
        for a, b, n in blocks[:-1]:
            leap = (b - a) - (kept[-1][1] - kept[-1][0] if kept else 0)
            # A word or two that turn up much further on are a coincidence, unless more follow them.
            if leap > _LONGEST_LEAP and sum(size for start, _, size in blocks if start >= a) < 3:
                break
            kept.append((a, b, n))
        return kept

    def _pair_up(self, blocks: list[tuple[int, int, int]]) -> None:
        """Between the blocks, and beside them, pair the words that differ only lawfully."""
        i, j, _ = blocks[0]
        lead = list(self._near(0, i, max(0, j - i - _LONGEST_LEAP), j, is_backwards=True))
        self._pairs += reversed(lead)
        for (i, j, size), following in zip(blocks, [*blocks[1:], None], strict=True):
            self._pairs.append((i, i + size, j, j + size))
            rest = len(self._ours) - i + _LONGEST_LEAP
            stops = following[:2] if following else (len(self._ours), min(len(self._theirs), j + rest))
            self._pairs += self._near(i + size, stops[0], j + size, stops[1])

    def _near(
        self, i: int, i_stop: int, j: int, j_stop: int, is_backwards: bool = False
    ) -> Iterator[tuple[int, int, int, int]]:
        while i < i_stop and j < j_stop:
            starts = range(j_stop - 1, j - 1, -1) if is_backwards else range(j, j_stop)
            at = i_stop - 1 if is_backwards else i
            pairs = (self._pair(at, start, (i, i_stop, j, j_stop), is_backwards) for start in starts)
            if pair := next(filter(None, pairs), None):
                yield pair
            if is_backwards:
                i_stop, j_stop = (pair[0], pair[2]) if pair else (i_stop - 1, j_stop)
            else:
                i, j = (pair[1], pair[3]) if pair else (i + 1, j)

    def _pair(
        self, i: int, j: int, bounds: tuple[int, int, int, int], is_backwards: bool
    ) -> tuple[int, int, int, int] | None:
        """One side may have as two or three words what the other has as one: "per cent", "sub- sequent"."""
        token, word = self._ours[i], self._theirs[j].word
        if token.role is Role.SUPPLIED:
            return None
        if self._is_same(token, word):
            return i, i + 1, j, j + 1
        for count in range(2, _MOST_WORDS_IN_ONE + 1):
            a, b = (i - count + 1, j - count + 1) if is_backwards else (i, j)
            if bounds[2] <= b <= bounds[3] - count and self._is_split(token, self._theirs[b : b + count]):
                return i, i + 1, b, b + count
            if bounds[0] <= a <= bounds[1] - count and word == _joined(self._ours[a : a + count]):
                return a, a + count, j, j + 1
        return None

    def _is_same(self, token: Token, word: str) -> bool:
        return is_same_word(token, self._quoted[token.start : token.end], word)

    def _is_split(self, token: Token, pieces: Sequence[Token]) -> bool:
        """Across a hyphen, a letter may be misread too: "re-suit" for "result"."""
        is_hyphenated = "-" in self._body[pieces[0].end : pieces[1].start] and len(pieces) == 2
        return token.word == _joined(pieces) or (is_hyphenated and self._is_same(token, _joined(pieces)))

    def _judge(self, i: int, i_stop: int, j: int, j_stop: int, is_at_an_end: bool) -> Iterator[Difference]:
        ours, theirs = self._ours[i:i_stop], self._theirs[j:j_stop]
        if _joined(ours) == _joined(theirs):
            return
        quoted, source = _written(ours, self._quoted), _written(theirs, self._body)
        unbracketed = [token for token in ours if token.role is not Role.SUPPLIED]
        if unbracketed and not is_noise(unbracketed, self._quoted):
            # At an end, only the count of words tells which of the source's they stand for.
            is_placed = not is_at_an_end or len(ours) == len(theirs) == 1
            yield Difference(quoted, source, at=(ours[0].start, ours[-1].end) if is_placed else None)
        elif len(unbracketed) < len(ours):
            # At an end there is no telling how many words the brackets stand for, nor whether a "not" was moved.
            is_too_much = len(theirs) > _MOST_WORDS_UNDER_BRACKETS and not is_noise(theirs, self._body)
            if not is_at_an_end and (is_too_much or changes_the_sense(quoted, source)):
                yield Difference(quoted, source)
        elif theirs and not is_at_an_end and not is_noise(theirs, self._body):
            yield Difference("", source, at=None if ours else (self._ours[i].start,) * 2)


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(token.word for token in tokens)


def _written(tokens: Sequence[Token], text: str) -> str:
    return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""
