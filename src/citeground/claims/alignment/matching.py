"""Find a whole quotation, ellipses and all, in one text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from citeground.claims.alignment.aligning import Alignment, Difference, align
from citeground.claims.alignment.lawful import elides_a_negation
from citeground.claims.alignment.locating import Letters, Place
from citeground.claims.alignment.tokens import Role, Token, segments

_TIGHT, _LOOSE = 40, 700
_LONGEST_ELLIPSIS = 30_000
_NEGATION_BEFORE = re.compile(r"(?<!\bor )\b(?:not|no|never|cannot|[Nn]o|[Nn]ever|не)(?=[ \"“'‘]+\Z)")


class Quoted:
    """A quotation, ready to be looked for. `is_negated` says that the quoter's own words negate it."""

    def __init__(self, text: str, is_negated: bool = False) -> None:
        self._text, self._is_negated = text, is_negated

    @cached_property
    def _segments(self) -> list[list[Token]]:
        """Most quotations have no text to be sought in, and are never split."""
        return segments(self._text)

    @cached_property
    def length(self) -> int:
        """In words, without those in brackets."""
        return sum(token.role is not Role.SUPPLIED for segment in self._segments for token in segment)

    def is_in(self, letters: Letters) -> bool:
        """Whether the text has the words faithfully."""
        found = (each for is_thorough in (False, True) for each in self.matches(letters, is_thorough=is_thorough))
        return any(not each.differences for each in found)

    def matches(self, letters: Letters, *, is_thorough: bool) -> list[Alignment]:
        """Each place where its longest stretch is letter for letter; or if `is_thorough`, where it comes nearest."""
        if not letters.body or not self._segments:
            return []
        body = letters.body
        index, longest = max(enumerate(self._segments), key=lambda pair: len(pair[1]))
        places = letters.roughly(longest) if is_thorough else letters.exactly(longest)
        anchors = (self._align(longest, body, place, is_thorough) for place in places)
        return [self._extend(anchor, index, body, letters) for anchor in anchors if anchor]

    def _align(self, tokens: Sequence[Token], body: str, place: Place, is_rough: bool) -> Alignment | None:
        tight = None if is_rough else align(self._text, tokens, body, place, _TIGHT)
        return tight if tight and not tight.differences else align(self._text, tokens, body, place, _LOOSE)

    def _extend(self, anchor: Alignment, index: int, body: str, letters: Letters) -> Alignment:
        whole = replace(anchor, differences=list(anchor.differences))
        for tokens in self._segments[index + 1 :]:
            found = self._beside(tokens, body, letters, whole.end, is_after=True)
            elided = body[whole.end : found.start] if found else ""
            whole.differences += self._across(tokens, found, elided, is_after=True)
            if found:
                whole.end, whole.agreeing = found.end, whole.agreeing + found.agreeing
        for tokens in reversed(self._segments[:index]):
            found = self._beside(tokens, body, letters, whole.start, is_after=False)
            elided = body[found.end : whole.start] if found else ""
            whole.differences[:0] = self._across(tokens, found, elided, is_after=False)
            if found:
                whole.start, whole.agreeing = found.start, whole.agreeing + found.agreeing
        negation = _NEGATION_BEFORE.search(body, max(0, whole.start - 16), whole.start)
        if negation and not self._is_negated and self._segments[0][0].role is not Role.SUPPLIED:
            whole.differences.insert(0, Difference("", negation[0], is_elided=True))
        return whole

    def _beside(
        self, tokens: Sequence[Token], body: str, letters: Letters, edge: int, *, is_after: bool
    ) -> Alignment | None:
        """The nearest on that side of the edge that has no difference, or else the one that agrees most."""

        def on_that_side(places: Iterable[Place], is_rough: bool) -> Iterable[Alignment]:
            for place in places:
                found = self._align(tokens, body, place, is_rough)
                if found and 0 <= (found.start - edge if is_after else edge - found.end) < _LONGEST_ELLIPSIS:
                    yield found

        exact = letters.exactly(tokens, after=edge) if is_after else letters.exactly(tokens, before=edge)
        # A short stretch may be a few words on, with a letter changed, and again much further on as it is quoted.
        adjacent = Place(edge, 0 if is_after else len(tokens) - 1)
        seen = []
        for places, is_rough in ((exact, False), ([adjacent], True), (None, True)):
            for found in on_that_side(letters.roughly(tokens) if places is None else places, is_rough):
                if not found.differences:
                    return found
                seen.append(found)
        best = max(seen, key=lambda found: found.agreeing, default=None)
        return best if best and 2 * best.agreeing >= len(tokens) else None

    def _across(
        self, tokens: Sequence[Token], found: Alignment | None, elided: str, *, is_after: bool
    ) -> list[Difference]:
        if not found:
            return [Difference(" ".join(self._text[tokens[0].start : tokens[-1].end].split()), "")]
        # Brackets beside an ellipsis can put the negation back.
        at = tokens[0].start if is_after else tokens[-1].end
        is_restored = elides_a_negation(" ".join(re.findall(r"\[([^\]]*)", self._text[max(0, at - 40) : at + 40])))
        is_lost = elides_a_negation(elided) and not is_restored
        lost = [Difference("", " ".join(elided.split()).strip(" ,;"), is_elided=True)] if is_lost else []
        return [*lost, *found.differences] if is_after else [*found.differences, *lost]
