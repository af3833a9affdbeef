"""Find the words that point back to an earlier citation: Id., supra, and a case's name alone."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from citeground.jurisdictions.us.details import PLACES
from citeground.jurisdictions.us.framing import frame
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS
from citeground.jurisdictions.us.names import read_lead
from citeground.jurisdictions.us.sections import STATE_NUMBER, SUBSECTION
from citeground.model.citation import Form, Kind

_AT = r"(?: at \s*+ (?: pp?\. \s*+ )? | pp?\. \s*+ )"
# Id. at 679    id., ¶ 7    Id. § 1367(a)    Ibid.    id. at 116:17
_ID = re.compile(
    rf"""d (?: (?<= \b[Ii]d ) | (?<= \b[Ii]bid ) ) (?: \s{{0,3}} \. (?! [a-z] ) | (?= ,? \s+ at \s+ [0-9*] ) )
         (?: [\s,]*+ (?: {_AT}? §§? \s*+ (?P<section> {STATE_NUMBER} ) (?P<subsection> {SUBSECTION} )?
                       | {_AT} (?P<transcript> [0-9]{{1,4}} : [0-9]{{1,3}} | (?: Ex | App | [A-Z]{{1,4}} ) [-.\s]{{0,2}} [0-9] )
                       | (?: {_AT} | (?= [¶*] ) ) (?P<pin> {PLACES} ) ) )?""",
    re.VERBOSE,
)
# supra, at 678    supra note 4, at 12
_SUPRA = re.compile(
    rf"""supra (?<! [A-Za-z]supra ) \b (?: [\s,]++ (?: note | n\. ) \s*+ [0-9]{{1,3}} )?
         (?: [\s,]*+ {_AT} (?P<pin> {PLACES} ) )?""",
    re.VERBOSE,
)
# In the outline: Mapp, Cardoza-Fonseca, O'Brien; but not before "v."
_CAPITALISED = re.compile(rb"A(?<![Aa]A)(?:[Aa]{2,30}+(?:-Aa++)?|['?]Aa++)(?! a\. A)")
_NAME_PIN = re.compile(rf"[\s,]++ {_AT} (?P<pin> {PLACES} )", re.VERBOSE)
_NEXT_WORD = re.compile(r"\s++([\w&.]++(?:['’](?!s\b)\w++)?)")
_GOES_ON = re.compile(r"-|\s++(?:&|(?!Court\b|I+\b)[A-Z])")  # Hudson River, Wright & Miller, FDA-000184
_NO_FIRST_NAME = OPENERS | {"The"}
_TITLES = frozenset(("Mr.", "Ms.", "Mrs.", "Dr.", "Mr", "Ms", "Mrs", "Dr"))
_CUES_BEFORE = frozenset(
    ("in", "under", "see", "also", "cf.", "citing", "quoting", "per", "unlike", "overruled")
)
_CUE_AFTER = re.compile(
    r"(?:['’]s)?\s++(?:[Cc]ourt|held|holds|holding|decision|opinion|standard|test|factors?|majority|and its progeny)\b"
)


def find_ids(text: str) -> Iterator[Mention]:
    for match in _ID.finditer(text):
        start = match.start() - (1 if text[match.start() - 2 : match.start() - 1] != "b" else 3)
        mention = Mention(start, match.end(), Kind.OTHER, form=Form.SHORT, shape="id")
        if match["section"]:
            mention.pointer = match["section"].replace("–", "-")
            mention.pin = match["subsection"] and "".join(match["subsection"].split())
        elif pin := match["pin"] or match["transcript"]:
            mention.pin = " ".join(pin.split())
        frame(text, [mention], start)
        yield mention


def find_supras(text: str) -> Iterator[Mention]:
    floor = 0
    for match in _SUPRA.finditer(text):
        lead = read_lead(text, floor, match.start())
        floor = match.end()
        if (
            lead.name and lead.name.strip("IVXABCDEF.") and not lead.name[0].isdigit()
        ):  # Not "Part IV.B, supra".
            mention = Mention(
                lead.start, match.end(), Kind.OTHER, form=Form.SHORT, name=lead.name, shape="supra"
            )
            mention.pin = match["pin"] and " ".join(match["pin"].split())
            frame(text, [mention], lead.start)
            yield mention


class ShortName(NamedTuple):
    first_cited: int
    rest: tuple[str, ...]
    """The party's other words: ("Point", "Nursery") after "Cedar"."""


def find_names(
    text: str, outline: bytes, names: dict[str, ShortName], is_taken: Callable[[int, int], bool]
) -> Iterator[Mention]:
    """Words that are a cited case's short name, after its first full citation.

    A word that also names a person or an agency counts only beside a cue: "under Smith", "the Smith court".
    """
    others: set[str] = set()
    alone = []
    for start, end in map(re.Match.span, _CAPITALISED.finditer(outline)):
        if (word := text[start:end]) not in names or is_taken(start, end):
            continue
        end = _name_end(text, end, names[word].rest)
        before = "".join(text[max(0, start - 24) : start].split()[-1:]).lstrip("(")
        is_cued = _is_cued(text, word, before, end)
        has_first_name = before in _TITLES or (
            before.istitle() and before.isalpha() and before not in _NO_FIRST_NAME
        )
        if has_first_name or (not is_cued and (word.isupper() or start < names[word].first_cited)):
            others.add(word)
        elif start > names[word].first_cited and not _GOES_ON.match(text, end):
            alone.append((word, start, end, is_cued))
    for word, start, end, is_cued in alone:
        pin = _NAME_PIN.match(text, end)
        if pin or is_cued or word not in others:
            name = " ".join(text[start:end].split())
            mention = Mention(
                start, pin.end() if pin else end, Kind.CASE, form=Form.SHORT, name=name, shape="word"
            )
            mention.pin = " ".join(pin["pin"].split()) if pin else None
            yield mention


def _name_end(text: str, end: int, rest: tuple[str, ...]) -> int:
    """Past as many of the party's other words as follow."""
    reached = end
    for expected in rest:
        following = _NEXT_WORD.match(text, reached)
        if not following or following[1].rstrip(".") != expected.rstrip(".,"):
            break
        reached = following.start(1) + len(expected.rstrip(","))
        end = reached if expected[0].isupper() else end
    return end


def _is_cued(text: str, word: str, before: str, end: int) -> bool:
    if _CUE_AFTER.match(text, end):
        return not word.isupper() or text[end] not in "'’"
    if word.isupper():
        return before.lower() in ("in", "under") and text[end : end + 1] == ","
    return before.lower() in _CUES_BEFORE and text[end : end + 1] not in ("'", "’")
