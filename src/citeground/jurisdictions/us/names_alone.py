"""Find an authority's name standing alone in prose: "Later courts read Mapp narrowly", or "Rule at 27,175"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.back_references import AT
from citeground.jurisdictions.us.details import PLACES
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS
from citeground.jurisdictions.us.short_names import short_names
from citeground.model.citation import Kind

# A name is sought until about seven pages pass without it, which keeps the search linear in a long text.
_BEFORE, _AFTER = 2_000, 15_000

_PIN = re.compile(rf"[\s,]++ {AT} (?P<pin> {PLACES} )", re.VERBOSE)
# (“Rule”)    (hereafter the "Final Rule")    [hereinafter Guidance]
_COINING = re.compile(
    r"""[(\[] (?: (?: here(?:in)?after ,? \s+ )? (?: the \s+ )? [“"] (?P<quoted> [A-Z0-9] [^“”"()]{1,40}? ) [”"]
                | here(?:in)?after \s+ (?P<bare> [A-Z0-9] [^“”"()\[\]]{1,40}? ) ) [)\]]""",
    re.VERBOSE,
)
_ONLY_A_DATE = re.compile(r"[\s,0-9–-]*+(?:\([^()]{4,30}\))?\s*")
_COINING_REACH, _MOST_COINED = 100, 50
_NEXT_WORD = re.compile(r"\s++([\w&.]++(?:['’](?!s\b)\w++)?)")
_GOES_ON = re.compile(r"-|\s++(?:&|(?!Court\b|I+\b)[A-Z])")  # Hudson River, Wright & Miller, FDA-000184
_NO_FIRST_NAME = OPENERS | {"The"}
_TITLES = frozenset(("Mr.", "Ms.", "Mrs.", "Dr."))
_CUES_BEFORE = frozenset(("in", "under", "see", "also", "cf.", "citing", "quoting", "unlike", "overruled"))
_CUE_AFTER = re.compile(
    r"(?:['’]s)?\s++(?:[Cc]ourt|held|holds|holding|decision|opinion|standard|test|factors?|majority)\b"
)


def find_names(
    text: str, anchors: Anchors, mentions: list[Mention], is_taken: Callable[[int, int], bool]
) -> Iterator[Mention]:
    cited_at: defaultdict[str, list[int]] = defaultdict(list)
    other_words: dict[str, tuple[str, ...]] = {}
    opens = {mention.opens for mention in mentions}
    case = Kind.CASE
    for mention in mentions:
        if mention.name and not mention.shape and mention.kind is case:
            for word, rest in short_names(mention.name).usual.items():
                cited_at[word].append(mention.opens)
                other_words.setdefault(word, rest)
    for word, places in cited_at.items():
        found = _occurrences(text, anchors, word, places, opens)
        if starts := found and [start for start in found if not is_taken(start, start + 1)]:
            yield from _references(text, word, other_words[word], starts, places[0])


def find_coined_names(text: str, mentions: list[Mention]) -> Iterator[Mention]:
    """A name that the text gives to a publication counts wherever a page follows it."""
    coined: dict[str, Mention] = {}
    case = Kind.CASE
    for mention in mentions:
        is_a_publication = mention.kind is not case and mention.key and " § " not in mention.key
        if is_a_publication and not mention.shape and (name := _name_given(text, mention)):
            coined.setdefault(name, mention)
    for name, full in list(coined.items())[:_MOST_COINED]:
        words = r"\s+".join(map(re.escape, name.split()))
        for use in re.compile(rf"{words} {_PIN.pattern}", re.VERBOSE).finditer(text, full.closes):
            if text[use.start() - 1].isalpha():
                continue
            short = Mention(use.start(), use.end(), full.kind, shape="coined")
            short.pin = " ".join(use["pin"].split())
            short.lean_on(full)
            yield short


def _name_given(text: str, mention: Mention) -> str | None:
    coining = _COINING.search(text, mention.end, mention.closes + _COINING_REACH)
    if coining and (coining.start() <= mention.closes or _ONLY_A_DATE.fullmatch(text, mention.closes, coining.start())):
        return " ".join((coining["quoted"] or coining["bare"]).split())
    return None


def _occurrences(text: str, anchors: Anchors, word: str, places: list[int], known: set[int]) -> list[int]:
    """Where the word stands near those places, other than at the `known` ones."""
    starts = []
    position, length = 0, len(word)
    for place in places:
        if position < place - _BEFORE:
            position = place - _BEFORE
        limit = place + _AFTER
        while position < limit:
            # Most finds move the limit only a little, so searching past it spares a second search.
            searched = limit + _BEFORE
            for start in anchors.places(word, position, searched):
                if start < position or start + length > limit:
                    continue
                position = start + length
                if start > place:
                    limit = start + _AFTER
                if not (start in known or text[position : position + 1].isalpha() or text[start - 1 : start].isalpha()):
                    starts.append(start)
            position = max(position, searched - length + 1) if searched < limit else limit
    return starts


def _references(text: str, word: str, rest: tuple[str, ...], starts: list[int], cited: int) -> Iterator[Mention]:
    """A word that also names a person or an agency counts only beside a cue: "under Smith", "the Smith court"."""
    is_ambiguous = word.isupper()
    alone = []
    for start in starts:
        end = _name_end(text, start + len(word), rest)
        before = "".join(text[max(0, start - 24) : start].split()[-1:]).lstrip("(")
        is_cued = _is_cued(text, word, before, end)
        has_first_name = before in _TITLES or (before.istitle() and before.isalpha() and before not in _NO_FIRST_NAME)
        if has_first_name or (start < cited and not is_cued):
            is_ambiguous = True
        elif start > cited and not _GOES_ON.match(text, end):
            alone.append((start, end, is_cued))
    for start, end, is_cued in alone:
        pin = _PIN.match(text, end)
        if pin or is_cued or not is_ambiguous:
            mention = Mention(start, pin.end() if pin else end, Kind.CASE, shape="word")
            mention.name = " ".join(text[start:end].split())
            mention.pin = " ".join(pin["pin"].split()) if pin else None
            yield mention


def _name_end(text: str, end: int, rest: tuple[str, ...]) -> int:
    """Past as many of the party's other words as follow."""
    reached = end
    for expected in rest:
        following = _NEXT_WORD.match(text, reached)
        if not following or following[1].rstrip(".") != expected.rstrip(".,"):
            break
        reached = following.start(1) + min(len(following[1]), len(expected.rstrip(",")))
        end = reached if expected[0].isupper() else end
    return end


def _is_cued(text: str, word: str, before: str, end: int) -> bool:
    following = text[end : end + 1]
    if _CUE_AFTER.match(text, end):
        return not word.isupper() or following not in "'’"
    if word.isupper():
        return before.lower() in ("in", "under") and following == ","
    return before.lower() in _CUES_BEFORE and following not in ("'", "’")
