"""Find the words that may end a title before a number, in one pass that the readers of codes and of titles share."""

import re
from collections import defaultdict
from collections.abc import Callable

# The outline is read backwards, so that the pattern starts with a literal.
_NUMBER_AND_WORD = re.compile(
    rb"""0 (?! (?<= \)0000 ) [ ] \.aaA [ ] ) (?<! 0000[ ],00 ) (?<! 0000[ ],0 )   # not Cir. 2008) or May 12, 2020
         (A?+) [ ] [ ]{0,200}+                                                    # Code R2-5-101
         (?P<word> [a.]{0,14}+ [Aa.]{0,14} (?<= A )
                 | (?: \.a | \.aaaa? | a{7,8} ) (?= [ (] | \Z ) )                 # r.    art.    article
         (?! [Aa.0] )""",
    re.VERBOSE,
)


class NumberedWords:
    def __init__(self, text: str, outline: bytes) -> None:
        self._by_word: defaultdict[str, list[re.Match[bytes]]] = defaultdict(list)
        self._size = size = len(outline)
        for match in _NUMBER_AND_WORD.finditer(outline[::-1]):
            first, last = match.span(2)
            self._by_word[text[size - last : size - first]].append(match)

    def has(self, *endings: str) -> bool:
        return any(word.endswith(endings) for word in self._by_word)

    def where(self, is_wanted: Callable[[str], bool]) -> list[tuple[int, str, int]]:
        """In reading order: where each such word starts, the word, and where its number starts."""
        return sorted(
            (self._size - match.end(), word, self._size - match.end(1))
            for word in filter(is_wanted, self._by_word)
            for match in self._by_word[word]
        )
