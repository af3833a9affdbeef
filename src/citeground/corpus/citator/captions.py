"""Find where an opinion cites in full the case that it later calls by a short name."""

import re
from collections import defaultdict
from functools import cached_property

from citeground.corpus.citator.reading import citations_in
from citeground.jurisdictions.us.captions import Likeness, compare_names, is_common
from citeground.jurisdictions.us.short_names import short_names
from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import is_open

_VERSUS = re.compile(r" v\.|Ex parte |In re ")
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
        for versus in _VERSUS.finditer(self._body):
            at = versus.start()
            if page := re.search("[0-9]", self._body[at : at + 120]):
                for word in set(_WORD.findall(self._body, max(0, at - 60), at + page.start())):
                    places[word].append(at)
        return places

    def _at(self, place: int) -> Citation | None:
        if place not in self._read:
            start = max(0, place - _BEFORE)
            found = filter(is_full, citations_in(self._body[start : place + _AFTER]))
            self._read[place] = next((c for c in found if (c.full_start or 0) <= place - start < c.start), None)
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
        if len(words) == 1 and is_common(words[0].lower()):
            return None
        near = [self._places.get(word, []) for word in words]
        near = [places for places in near if places or not _VERSUS.search(name)]
        places = min(near, key=len, default=[])[:_MOST_PLACES]
        fitting = [cited for place in places if (cited := self._at(place)) and _fits(name, words, cited.name or "")]
        first = next(iter(fitting), None)
        keys = {first.key, *first.parallel} if first else set()
        is_one = all(cited.key in keys or keys & set(cited.parallel) or cited.history for cited in fitting)
        return first if is_one else None


def _fits(name: str, words: list[str], caption: str) -> bool:
    if " v" in name and _VERSUS.search(name):
        return compare_names(name, caption) is Likeness.SAME
    own = _WORD.findall(caption)
    return all(word in own for word in words) and (len(words) > 1 or words[0].lower() in short_names(caption).words)
