"""Find the words of a cited name that a case's captions do not bear out.

`Names.compare` asks whether two names can be one case's, and is lenient so that no one is accused. This asks whether
the name is confirmed. A word that no caption has counts against it, unless it is a known way to lengthen a real name.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from citeground.jurisdictions.abbreviations import NAME_WORDS, abbreviations, squash
from citeground.jurisdictions.names import Names, Party, slips, telling_words

# What follows these says for whom a party acts, or what else it is called.
_CAPACITY = re.compile(r"\s(?:ex\.? ?rel\b|on behalf of\b|o/b/o|[dafn]/[bk]/a|dba\b|aka\b|by\s|et\.? al\b|as\s)")
# "Re B (A Child)". In "R (on the application of Hart)" the brackets hold the party itself.
_ASIDE = re.compile(r"\(on the application of\b|(?<!^r )\([^()]*\)")
_SHORTENED = re.compile(r"[^\W_]+(?:['’][^\W_]+)?(?=\.)|[^\W_]{2,}['’][^\W_]{1,3}\b")  # Tr.    Comm'n
_RUN_OF_INITIALS = re.compile(r"\b(?:[A-Z]\. ?){3,}")
_FOOTNOTE = re.compile(r"^[0-9]{1,3}(?=[a-z]{4})|(?<=[a-z]{4})[0-9]{1,3}$")  # 13Anderson
_MOST_FIRST_NAMES = 3
_LONG_WORD = 6


@dataclass(frozen=True, slots=True)
class Difference:
    """How a cited party differs from the captions."""

    words: Party
    """Its words that they lack. There are none where it is a government, and theirs only starts like one."""
    is_plain: bool = False
    """It is a company, and theirs is a government."""


def differences(cited: str, captions: Sequence[str], names: Names) -> list[Difference]:
    """One for each cited party that the captions of one case, taken together, do not confirm."""
    if any(names.parties(cited) == names.parties(caption) for caption in captions):
        return []
    held = _Captions(cited, captions, names)
    return [difference for side in names.sides(cited) if (difference := held.difference(side))]


class _Captions:
    def __init__(self, cited: str, captions: Sequence[str], names: Names) -> None:
        self._names = names
        self._sides = [side for caption in captions for side in names.sides(caption)]
        self._parties = [party for caption in captions for party in names.parties(caption)]
        self._words = {word for party in self._parties for word in party}
        self._cited = {word for party in names.parties(cited) for word in party}
        self._initials = {squash(initials) for initials in _RUN_OF_INITIALS.findall(cited)}
        written = " ".join([cited, *captions]).lower()
        self._shortened = {re.sub("['’]", "", word) for word in _SHORTENED.findall(written)}

    def difference(self, side: str) -> Difference | None:
        """`side` is one party as cited. Its name comes first, and commas part that from its office."""
        names, side = self._names, _ASIDE.sub(" ", side)
        parts = [names.words(part) for part in _CAPACITY.split(side)[0].split(",")]
        whole, relator = names.words(side), names.words(_CAPACITY.split(side)[-1])
        if not (party := next(filter(None, parts), ())):
            return None
        lacking = set(self._lacking(whole))
        if lacking.issuperset(party) and not lacking.issuperset(telling_words(relator)) and _CAPACITY.search(side):
            party, parts = relator, [relator]
        theirs = [self._head(other) for other in self._sides if names.is_same_party(whole, names.words(other))]
        is_a_government = bool(theirs) and all(map(names.is_sovereign, theirs))
        is_a_company = not NAME_WORDS.words("companies").isdisjoint(whole)
        if is_a_government and is_a_company and self._words.isdisjoint(NAME_WORDS.words("companies") & set(whole)):
            added = tuple(word for word in whole if word not in self._words)
            return Difference(added, is_plain=not names.is_sovereign(party) and not _CAPACITY.search(side))
        if names.is_sovereign(party) and theirs and all(map(self._only_starts_like_a_government, theirs)):
            return None if whole != party or is_a_company else Difference(())
        excused = set(self._lengthening(party, lacking, theirs, is_a_company))
        description = dropwhile(lambda part: part == party or not self._describes(part), parts)
        excused.update(word for part in description for word in part)
        added = tuple(word for part in parts for word in part if word in lacking and word not in excused)
        return Difference(added) if added else None

    def _head(self, side: str) -> Party:
        return self._names.words(_CAPACITY.split(side)[0].partition(",")[0])

    def _only_starts_like_a_government(self, party: Party) -> bool:
        words = tuple(word for word in telling_words(party) if word not in NAME_WORDS.words("places"))
        return self._names.is_sovereign(words[:1]) and not self._names.is_sovereign(words[-1:])

    def _describes(self, part: Party) -> bool:
        """Whether what follows a comma is an office or a place: "Corrections Director", "Miss."."""
        return not NAME_WORDS.words("titles").isdisjoint(part) or self._names.is_sovereign(part)

    def _lengthening(self, party: Party, lacking: set[str], theirs: list[Party], is_a_company: bool) -> Iterator[str]:
        """The words that a lawyer may add to this party's name: "State of", "City of", a title or a first name."""
        names = self._names
        if any(map(names.is_sovereign, theirs)):
            yield from (word for word in party if names.is_sovereign((word,)) and word not in names.regions)
        if all(map(names.is_sovereign, theirs)):
            return
        yield from NAME_WORDS.words("titles")
        if party[1:2] == ("of",) and party[0] in NAME_WORDS.words("places"):
            yield party[0]
        if party[0] == names.nation and not is_a_company:  # U.S. Border Patrol
            yield party[0]
        *before, last = [word for word in telling_words(party) if word not in NAME_WORDS.words("titles")] or [""]
        is_a_person = not is_a_company and len(before) <= _MOST_FIRST_NAMES and {"of", "and"}.isdisjoint(party)
        # A caption that gives a first name of its own leaves room for no other.
        is_a_surname = last not in lacking and all(len(telling_words(other)) == 1 for other in theirs)
        if is_a_person and is_a_surname:
            yield from (word for word in before if word in NAME_WORDS.words("first_names") or not names.is_common(word))

    def _lacking(self, party: Party) -> Iterator[str]:
        """The words that no caption has whole, shortened, split, run together or as initials."""
        found: set[str] = set()
        for start in range(len(party)):
            for end in range(start + 2, min(start + 8, len(party) + 1)):
                run = party[start:end]
                spellings = {"".join(run), *_initials(run)}
                if any(each in self._words or self._names.regions.get(each) in self._words for each in spellings):
                    found.update(run)
        return (word for word in telling_words(party) if word not in found and not self._has(_FOOTNOTE.sub("", word)))

    def _has(self, word: str) -> bool:
        if word in self._words or any(self._is_a_spelling(word, other) for other in self._words):
            return True
        runs = (party[at : at + count] for party in self._parties for at in range(len(party)) for count in range(2, 8))
        spellings = {word, word.removeprefix("us")}  # USAID
        return any(len(run) > 1 and not spellings.isdisjoint({"".join(run), *_initials(run)}) for run in runs)

    def _is_a_spelling(self, one: str, other: str) -> bool:
        """Whether `one`, as cited, is the caption's word `other`."""
        short, long = sorted((one, other), key=len)
        if long in (short + "s", short + "es") or (len(short) >= _LONG_WORD and slips(short, long) <= 1):
            return True
        if len(one) >= _LONG_WORD and other.startswith(one) and len(other) - len(one) >= _LONG_WORD:
            return True  # Daimler, for DaimlerChrysler
        if one in self._initials and one[0] == other[0] and other not in self._cited:
            return True  # E. R.R., for Eastern R.
        if short in self._shortened and short[0] == long[0] and (len(short) > 1 or self._names.is_common(long)):
            letters = iter(long)
            if all(letter in letters for letter in short.removesuffix("s") or short):
                return True
        is_an_abbreviation = short in self._names.regions or {short, short.removesuffix("s")} & abbreviations().keys()
        is_cut_by_the_list = short == other and self._names.is_common(long)
        return bool(is_an_abbreviation or is_cut_by_the_list) and self._names.is_same_word(short, long)


def _initials(run: Party) -> set[str]:
    """With and without those of its small words: "doj" and "dj"."""
    spellings = ("".join(word[0] for word in words) for words in (run, telling_words(run)))
    return {letters for letters in spellings if len(letters) > 1}
