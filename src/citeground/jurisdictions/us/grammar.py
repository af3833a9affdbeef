"""Read every US citation in a text."""

import re
import string
from bisect import bisect_left
from datetime import date
from operator import attrgetter

from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.addresses import find_addresses
from citeground.jurisdictions.us.antecedents import Resolver
from citeground.jurisdictions.us.back_references import find_ids, find_supras
from citeground.jurisdictions.us.cases import read_cases
from citeground.jurisdictions.us.constitution import read_constitutions
from citeground.jurisdictions.us.federal_codes import read_federal_codes
from citeground.jurisdictions.us.mention import AS_WRITTEN, Mention
from citeground.jurisdictions.us.named_codes import read_named_codes
from citeground.jurisdictions.us.names_alone import find_coined_names, find_names
from citeground.jurisdictions.us.numbered_words import NumberedWords
from citeground.jurisdictions.us.other_authorities import with_other_authorities
from citeground.jurisdictions.us.rules import read_rules
from citeground.jurisdictions.us.split_citations import join_split_citations
from citeground.jurisdictions.us.unreported import read_unreported
from citeground.model.citation import Citation
from citeground.model.protocols import ActCatalog

# Unless they resolve, these shapes are most often not legal citations at all: a contract's clause, a treatise.
_ONLY_IF_RESOLVED = ("named section", "section in words", "rule", "word")
_CYRILLIC = re.compile("[а-яєії]{4}")
_START = attrgetter("start")
_CLASSES = {
    "0": string.digits,
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    " ": string.whitespace + "\xa0\x85",
}
# In the outline, "347 U.S. 483" is b"000 A.A. 000".
_OUTLINE = bytes.maketrans(
    "".join(_CLASSES.values()).encode("latin-1"),
    "".join(mark * len(members) for mark, members in _CLASSES.items()).encode(),
)
_WIDE_SPACES = "\u2002\u2003\u2005\u2007\u2008\u2009\u200a\u202f\u2028\u2029\u3000"


def scan(text: str, as_of: date, catalog: ActCatalog, *, is_exact: bool = False) -> list[Citation]:
    """With `is_exact`, what only the general reader would find is left out."""
    latin = _in_latin_1(text)
    outline, anchors = latin.translate(_OUTLINE), Anchors(text, latin)
    words = NumberedWords(text, outline)
    addresses = find_addresses(text, outline, anchors)
    reported = list(read_cases(text, addresses))
    mentions = _merged(reported, [*read_federal_codes(text, outline, anchors, catalog), *read_constitutions(text)])
    mentions = _merged(mentions, [*read_rules(text, anchors), *find_ids(text), *find_supras(text)])
    mentions = _merged(mentions, list(read_unreported(text, anchors, mentions)))
    join_split_citations(text, mentions)
    mentions = _merged(mentions, list(read_named_codes(text, words, mentions, catalog)))
    if not any(mention.key for mention in mentions) and _CYRILLIC.search(text):
        return []  # Its "§ 58" and "Torija v. Spain" are the Strasbourg court's.
    if not is_exact:
        mentions = with_other_authorities(text, outline, anchors, words, mentions, addresses)
    mentions = _merged(mentions, list(find_names(text, anchors, mentions, _Taken(mentions).overlaps)))
    mentions = _merged(mentions, list(find_coined_names(text, mentions)))
    Resolver(text, mentions, catalog).resolve()
    for mention in () if is_exact else mentions:
        if not mention.key and mention.shape == "rule":
            mention.key = f"{AS_WRITTEN}Rule {mention.pointer}"
    return [m.citation(text) for m in mentions if m.key or m.shape not in _ONLY_IF_RESOLVED]


def _merged(taken: list[Mention], found: list[Mention]) -> list[Mention]:
    """Both in reading order, without those of `found` that overlap one already taken."""
    if not found:
        return taken
    is_taken = _Taken(taken).overlaps
    kept = [mention for mention in found if not is_taken(mention.start, mention.end)]
    return sorted(taken + kept, key=_START)


class _Taken:
    """The stretches of text that mentions have used, names included."""

    def __init__(self, mentions: list[Mention]) -> None:
        self._opens = [mention.opens for mention in mentions]
        self._mentions = mentions

    def overlaps(self, start: int, end: int) -> bool:
        index = bisect_left(self._opens, end)
        return index > 0 and self._mentions[index - 1].end > start


def _in_latin_1(text: str) -> bytes:
    """Other spaces become " ", and other characters "?"."""
    for space in _WIDE_SPACES:
        if space in text:  # Many times faster than a `replace` that finds nothing.
            text = text.replace(space, " ")
    return text.encode("latin-1", "replace")
