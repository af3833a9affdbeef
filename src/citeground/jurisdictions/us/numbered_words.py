"""Find the words that may end a title before a number, in one pass that the readers of codes and of titles share."""

import re
from collections import defaultdict
from collections.abc import Callable

# The outline is read backwards, so that the pattern starts with a literal.
_NUMBER_AND_WORD = re.compile(
    rb"""0 [A ] (?! (?<= \)0000[ ] ) \.aaA [ ] ) (?<! 0000[ ],00. ) (?<! 0000[ ],0. )   # not Cir. 2008) or May 12, 2020
         (?> (?<= [ ] ) | [ ] ) [ ]{0,200}+                                             # Code R2-5-101
         (?P<word> [a.]{0,14}+ [Aa.]{0,14} (?<= A )
                 | (?: \.a | \.aaaa? | a{7,8} ) (?= [ (] | \Z ) )                       # r.    art.    article
         (?! [Aa.0] )""",
    re.VERBOSE,
)
_SPACE = ord(" ")


class NumberedWords:
    def __init__(self, text: str, outline: bytes) -> None:
        self._size = size = len(outline)
        self._backwards = backwards = bytearray(outline)
        backwards.reverse()
        by_word: defaultdict[str, list[re.Match[bytes]]] = defaultdict(list)
        for match in _NUMBER_AND_WORD.finditer(backwards):
            by_word[text[size - match.end() : size - match.start(1)]].append(match)
        self._by_word = by_word

    def where(self, is_wanted: Callable[[str], bool]) -> list[tuple[int, str, int]]:
        """In reading order: where each such word starts, the word, and where its number starts."""
        size, backwards, by_word = self._size, self._backwards, self._by_word
        places = []
        for word in filter(is_wanted, by_word):
            for match in by_word[word]:
                digit, end = match.span()
                has_a_letter = backwards[digit + 1] != _SPACE
                places.append((size - end, word, size - digit - 1 - has_a_letter))
        return sorted(places)
