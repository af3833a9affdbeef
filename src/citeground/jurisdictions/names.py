"""Compare two names of a case. A country adds its own spellings in a subclass."""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from functools import cache, lru_cache

from citeground.jurisdictions.abbreviations import NAME_WORDS, abbreviations, squash
from citeground.model.authority import Case

Party = tuple[str, ...]
"""The words of one side's name, in lower case and without punctuation."""

_SOVEREIGNS = frozenset(("state", "people", "commonwealth", "government", "territory"))
_VERSUS = re.compile(r"\s(?:v|vs|versus|against|проти|против)\.?\s|\sv\.")
_OPENING = re.compile(r"^(?:in re:?|ex parte|(?:in the )?(?:matter|interest) of|application of|petition of)\s")
_INITIALS = re.compile(r"\b(?:[a-z]\. ?)+[a-z]\b\.?")  # n.l.r.b.
_OLD_MC = re.compile(r"\bm['`]")  # M'Culloch
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("(?<=[A-Za-z])[\\u0300-\\u036f]+")
_FOREIGN_SIGN = re.compile(r"[^\w\x00-\x7f]")
_REMEMBERED = 16384


class Likeness(IntEnum):
    DIFFERENT = 0
    PARTLY = 1
    """One party agrees, and is not just a government or an office; the other does not."""
    SAME = 2


class Names:
    """The rules by which names are compared. Every answer is remembered, since the same names recur."""

    nation: str | None = None
    """The one word that `respell_party` gives for the country itself as a party."""

    def __init__(self) -> None:
        self.parties, self.compare = lru_cache(_REMEMBERED)(self._parties), lru_cache(_REMEMBERED)(self._compare)
        self.is_common = lru_cache(_REMEMBERED)(self._is_common)
        self.is_same_party = lru_cache(_REMEMBERED)(self._is_same_party)
        self.is_same_word = lru_cache(4 * _REMEMBERED)(self._is_same_word)

    @property
    def regions(self) -> Mapping[str, str]:
        """One word for each state or province that can be a party, by each way of spelling it as one word."""
        return {}

    def respell(self, name: str) -> str:
        """A whole name, in lower case, with one spelling for each party that has several."""
        return name

    def respell_party(self, party: str) -> str:
        """The same for one side, after its initials have been joined."""
        return party

    def sides(self, name: str) -> list[str]:
        """Each side of a name, in lower case and with its punctuation. Only Latin letters lose their accents."""
        if not name.isascii():
            name = name.replace("’", "'").replace("‘", "'")
            name = _ACCENT.sub("", unicodedata.normalize("NFKD", name.replace("ʼ", "'")))
            name = _FOREIGN_SIGN.sub("", unicodedata.normalize("NFC", name))
        name = _OPENING.sub("", _OLD_MC.sub("mc", name.lower()).replace("'", "").replace("&", " and "))
        return _VERSUS.split(self.respell(name), maxsplit=1)

    def words(self, side: str) -> Party:
        if "." in side:
            side = _INITIALS.sub(lambda initials: squash(initials[0]) + " ", side)
        return tuple(_WORD.findall(self.respell_party(side.strip())))

    def _parties(self, name: str) -> tuple[Party, ...]:
        return tuple(filter(None, map(self.words, self.sides(name))))

    def likeness(self, name: str, case: Case) -> Likeness:
        return max(self.compare(name, known) for known in case.names)

    def _compare(self, cited: str, known: str) -> Likeness:
        """How far a name as cited agrees with a case's caption. The parties may be in either order."""
        ours, theirs = self.parties(cited), self.parties(known)
        if not ours or not theirs:
            return Likeness.DIFFERENT
        if ours == theirs:
            return Likeness.SAME
        if len(ours) == 1 or len(theirs) == 1:
            return self._compare_one_party(ours, theirs)
        return max(self._compare_in_order(ours, order) for order in (theirs, theirs[::-1]))

    def _compare_one_party(self, ours: tuple[Party, ...], theirs: tuple[Party, ...]) -> Likeness:
        pairs = [(one, other) for one in ours for other in theirs]
        can_tell = len(ours) == 1 and ours[0] != (self.nation,) and not _SOVEREIGNS.issuperset(ours[0])
        if any(self.is_same_party(*pair) and (can_tell or all(map(self.is_telling, pair))) for pair in pairs):
            return Likeness.SAME
        is_near = any(self._shares_a_rare_word(*pair) or self._looks_alike(*pair) for pair in pairs)
        return Likeness.PARTLY if is_near else Likeness.DIFFERENT

    def _compare_in_order(self, ours: tuple[Party, ...], theirs: tuple[Party, ...]) -> Likeness:
        pairs = list(zip(ours, theirs, strict=True))
        agree = [self.is_same_party(*pair) for pair in pairs]
        near = [agrees or self._shares_a_rare_word(*pair) for agrees, pair in zip(agree, pairs, strict=True)]
        telling = list(map(self.is_telling, ours))
        if all(agree) or (all(near) and any(a and t for a, t in zip(agree, telling, strict=True))):
            return Likeness.SAME
        # Old reports name a company by its kind alone: "Railroad Co. v. Husen".
        if any(agree[i] and self.rare_words(ours[i]) and _is_only_a_kind(theirs[1 - i]) for i in (0, 1)):
            return Likeness.SAME
        if any(n and t for n, t in zip(near, telling, strict=True)) or any(self._looks_alike(*pair) for pair in pairs):
            return Likeness.PARTLY
        return Likeness.DIFFERENT

    def is_same_caption(self, cited: str, known: str) -> bool:
        """A stricter test than `compare`: each party's first rare word is there to the letter."""
        ours, theirs = self.parties(cited), self.parties(known)
        is_caption = len(ours) == 2 or cited.startswith(("In re", "Ex parte"))
        if not is_caption or len(ours) != len(theirs):
            return False
        ours_rare, theirs_rare = (list(map(self.rare_words, side)) for side in (ours, theirs))
        has_the_words = any(
            all(not one or one[0] in other for one, other in zip(ours_rare, order, strict=True))
            for order in (theirs_rare, theirs_rare[::-1])
        )
        return has_the_words and self.compare(cited, known) is Likeness.SAME

    def agree_in_order(self, cited: str, known: str) -> bool:
        ours, theirs = self.parties(cited), self.parties(known)
        return len(ours) == len(theirs) and all(map(self.is_same_party, ours, theirs))

    def lacks_a_party(self, cited: str, case: Case) -> bool:
        """Whether a list that cuts captions short has only one of the two parties that are cited."""
        ours = self.parties(cited)
        if case.source.may_accuse or len(ours) < 2 or any(_OPENING.match(name.lower()) for name in case.names):
            return False
        known = filter(None, map(self.parties, case.names))
        return not any(len(theirs) > 1 or all(self._is_within(one, theirs[0]) for one in ours) for theirs in known)

    def is_distinctive(self, name: str) -> bool:
        """Whether few cases can share the name: neither party is just a government or an office."""
        return len(self.parties(name)) == 2 and all(map(self.is_telling, self.parties(name)))

    def search_words(self, name: str) -> list[str]:
        """A word of each party to search captions for. A name that is too common to search by has none."""
        return [word for party in self.parties(name) for word in self.rare_words(party)[:1]]

    def stems(self, name: str) -> list[str]:
        """How the name's rare words start. A caption with none of these in it is very seldom the same case's."""
        return [word[:3] for party in self.parties(name) for word in self.rare_words(party)]

    def rare_words(self, party: Party) -> Party:
        return tuple(word for word in telling_words(party) if not self.is_common(word))

    def is_telling(self, party: Party) -> bool:
        """Whether the party is more than a government or an office."""
        return not self.is_sovereign(party) and not NAME_WORDS.words("offices").issuperset(telling_words(party))

    def has_all(self, among: Party, words: Party) -> bool:
        return all(any(self.is_same_word(word, other) for other in among) for word in words)

    def _is_common(self, word: str) -> bool:
        """Whether a great many parties have this word."""
        return word in self.regions or word in _common_words() or word.removesuffix("s") in _common_words()

    def is_sovereign(self, party: Party) -> bool:
        others = self.nation, "com", "commw"
        return all(word in _SOVEREIGNS or word in self.regions or word in others for word in telling_words(party))

    def _is_same_party(self, one: Party, other: Party) -> bool:
        if one == other:
            return True
        ours, theirs = telling_words(one), telling_words(other)
        if self.is_sovereign(one) and self.is_sovereign(other):
            # "State" and "People" can be any state, but not the nation, and Ohio is not Texas.
            named = [
                {self.regions.get(word, word) for word in party if word == self.nation or word in self.regions}
                for party in (ours, theirs)
            ]
            return named[0] == named[1] or (not all(named) and self.nation not in named[0] | named[1])
        if self._agree_by_initials(_without_noise(one), _without_noise(other)):
            return True
        for words, among in ((ours, other), (theirs, one)):
            found = self._found(words, among)
            if all(found) and (not self.is_sovereign(words) or {among[0], among[-1]} & {*words, *_SOVEREIGNS}):
                return True
            rare = [is_found for word, is_found in zip(words, found, strict=True) if not self.is_common(word)]
            if (rare and 2 * sum(rare) > len(rare)) or (sum(found) >= 3 and 3 * sum(found) >= 2 * len(found)):
                return True
        return False

    def _agree_by_initials(self, ours: Party, theirs: Party) -> bool:
        """Whether they agree word for word, as "B. & O. R." does with "Baltimore and Ohio Railroad"."""
        for initials, words in ((ours, theirs), (theirs, ours)):
            if len(words) > 2 and len(initials) > 1 and "".join(initials) == "".join(word[0] for word in words):
                return True
        pairs = list(zip(ours, theirs, strict=False))
        return len(pairs) > 2 and all(self.is_same_word(*pair) or _is_cut_short(*pair) for pair in pairs)

    def _is_within(self, party: Party, words: Party) -> bool:
        return self.is_same_party(party, words) or self._shares_a_rare_word(party, words)

    def _shares_a_rare_word(self, one: Party, other: Party) -> bool:
        return any(self._found(self.rare_words(one), other))

    def _looks_alike(self, one: Party, other: Party) -> bool:
        """Whether one may be a misspelling of the other: Hope and Hoke, Turney and Tumey."""
        ours, theirs = ([word for word in self.rare_words(party) if len(word) > 3] for party in (one, other))
        return any(slips(a, b) <= (1 if len(a) < 6 else 2) for a in ours[:1] for b in theirs)

    def _found(self, words: Party, among: Party) -> list[bool]:
        """For each word, whether the other party has it: whole, shortened, run together or as initials."""
        found = [
            any(self.is_same_word(word, other) for other in among) or _spells(word, among) or _is_split_in(word, among)
            for word in words
        ]
        for index in range(len(words) - 1):
            if words[index] + words[index + 1] in among:
                found[index] = found[index + 1] = True
        return found

    def _is_same_word(self, one: str, other: str) -> bool:
        if one == other:
            return True
        if one[0] != other[0] and min(len(one), len(other)) < 6:
            return False
        short, long = sorted((one, other), key=len)
        if long in (short + "s", short + "es") or self.regions.get(short) == long:
            return True
        for stem in {short, short.removesuffix("s")}:
            meanings = abbreviations().get(stem, ())
            if any(long.startswith(word[:-1]) or word in abbreviations().get(long, ()) for word in meanings):
                return True
            if len(stem) > 2 and long.startswith(stem) and (meanings or self.is_common(long) or len(stem) > 5):
                return True
        # One slip in a long word: the sources have typing and OCR errors, and so do briefs.
        return len(short) > 5 and len(long) - len(short) < 3 and slips(short, long) <= (1 if len(short) < 9 else 2)


NAMES = Names()


@lru_cache(_REMEMBERED)
def telling_words(party: Party) -> Party:
    """The party without "Inc.", "et al." and the like, unless nothing else is left."""
    return tuple(word for word in _without_noise(party) if len(word) > 1) or party


def is_popular_name(name: str) -> bool:
    """Whether it is a name such as "The Slaughter-House Cases", which names no party."""
    return name.rstrip(".").endswith((" Case", " Cases"))


def share_an_alphabet(one: str, other: str) -> bool:
    """Names that do not may be translations of each other. A lone letter, such as the "v.", does not count."""
    ours, theirs = (
        {unicodedata.name(word[0], "").partition(" ")[0] for word in re.findall(r"[^\W\d_]{2,}", name)}
        for name in (one, other)
    )
    return not ours or not theirs or not ours.isdisjoint(theirs)


def _without_noise(party: Party) -> Party:
    noise = NAME_WORDS.words("noise")
    return tuple(word for word in party if word not in noise)


@cache
def _common_words() -> frozenset[str]:
    return NAME_WORDS.words("common").union(abbreviations(), *abbreviations().values())


def _is_only_a_kind(party: Party) -> bool:
    return len(words := telling_words(party)) == 1 and words[0] in NAME_WORDS.words("kinds")


def slips(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


def _spells(initials: str, party: Party) -> bool:
    """Whether "nlrb" stands for a run of the party's words."""
    if not 2 <= len(initials) <= 7 or len(party) < 2:
        return False
    telling = [word for word in party if word not in ("of", "the", "and", "for", "on", "in", "to")]
    initials = initials.removeprefix("us") if len(initials) > 4 else initials  # USAID, USCIS
    spelled = ["".join(word[0] for word in words) for words in (telling, party)]
    return any(letters.startswith(initials) or (len(initials) > 2 and initials in letters) for letters in spelled)


def _is_split_in(word: str, among: Party) -> bool:
    if len(word) <= 3 or word not in "".join(among) or word in NAME_WORDS.words("common"):
        return False
    return any(word == "".join(among[at : at + count]) for count in (2, 3) for at in range(len(among) - 1))


def _is_cut_short(one: str, other: str) -> bool:
    is_an_initial = one[0] == other[0] and min(len(one), len(other)) < 3
    return is_an_initial or one.startswith(other) or other.startswith(one) or {one, other} <= {"railroad", "railway"}
