"""Find where an opinion cites in full the case that it later calls by a short name."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from citeground.corpus.citator.reading import citations_in
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.short_names import short_names
from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import is_open, split_key

_VERSUS = re.compile(r" v\.|Ex parte |In re ")
# Also "The Widget, 1 U.S. 1" and "Widget Cases, 1 U.S. 1". Apart, each starts with a literal, which is far faster.
_MARKS = [
    re.compile(mark)
    for mark in (r" v\.", "Ex parte ", "In re ", r"The (?=[A-Z][\w -]{2,30}, [0-9])", "Cases?(?=, [0-9])")
]
_DIGIT = re.compile("[0-9]")
_WORD = re.compile(r"[A-Z][\w'’]{2,}")
_BEFORE, _AFTER = 90, 260
_MOST_PLACES = 12
_MISREADINGS = (("-", ""), ("m", "ra"), ("m", "rn"), ("rn", "m"), ("li", "h"), ("B", "R"))


def is_full(citation: Citation) -> bool:
    return citation.kind is Kind.CASE and citation.form is Form.FULL and not is_open(citation.key or ":?")


class Captions:
    """Scanning a whole opinion for a name or two would double the time of an import."""

    def __init__(self, body: str) -> None:
        self._body = body
        self._read: dict[int, Citation | None] = {}
        self._called: dict[str, Citation | None] = {}

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """For each word, the captions that it is in or near, where numbers follow."""
        places = defaultdict(list)
        for at in sorted(each.start() for mark in _MARKS for each in mark.finditer(self._body)):
            if page := _DIGIT.search(self._body, at, at + 120):
                for word in set(_WORD.findall(self._body, max(0, at - 60), page.start())):
                    places[word].append(at)
        return places

    def _at(self, place: int) -> Citation | None:
        if place not in self._read:
            start = max(0, place - _BEFORE)
            found = citations_in(self._body[start : place + _AFTER])
            self._read[place] = next((c for c in found if _is_captioned_at(place - start, c)), None)
        return self._read[place]

    def case_called(self, name: str) -> Citation | None:
        """None unless one case alone fits: "Brown" may be Brown I or Brown II."""
        if name not in self._called:
            self._called[name] = self._only(name) or self._misread(name)
        return self._called[name]

    def _misread(self, name: str) -> Citation | None:
        """A scan keeps the hyphen at a line's end, and runs italic letters together: "m" for "ra"."""
        guesses = dict.fromkeys(name.replace(seen, meant, 1) for seen, meant in _MISREADINGS if seen in name)
        return next(filter(None, (self._only(each) for each in guesses if each in self._places)), None)

    def _only(self, name: str) -> Citation | None:
        words = _WORD.findall(name)
        if len(words) == 1 and NAMES.is_common(words[0].lower()):
            return None
        near = [self._places.get(word, []) for word in words]
        near = [places for places in near if places or not _VERSUS.search(name)]
        places = min(near, key=len, default=[])[:_MOST_PLACES]
        fitting = [cited for place in places if (cited := self._at(place)) and _fits(name, words, cited.name or "")]
        first = next(iter(fitting), None)
        if not first:
            return None
        twins = [cited for cited in fitting if _is_one_case(cited, first)]
        if not all(cited in twins or cited.history for cited in fitting):
            return None
        # The corpus will tell which of a misprint's two addresses has a case of that name.
        keys = dict.fromkeys(key for cited in twins for key in (cited.key, *cited.parallel) if key)
        return replace(first, parallel=tuple(keys)[1:])


def _is_one_case(one: Citation, other: Citation) -> bool:
    """They share an address; or a name, and either a volume or a page, as a misprint or a renumbered reporter does."""
    if {one.key, *one.parallel} & {other.key, *other.parallel}:
        return True
    is_alike = one.name == other.name and (one.year == other.year or not (one.year and other.year))
    return is_alike and bool(set(split_key(one.key or "")) & set(split_key(other.key or "")))


def _is_captioned_at(offset: int, cited: Citation) -> bool:
    return is_full(cited) and not cited.name_is_inferred and (cited.full_start or 0) <= offset < cited.start


def _fits(name: str, words: list[str], caption: str) -> bool:
    if " v" in name and _VERSUS.search(name):
        return NAMES.compare(name, caption) is Likeness.SAME
    own = _WORD.findall(caption)
    return all(word in own for word in words) and (len(words) > 1 or words[0].lower() in short_names(caption).words)
