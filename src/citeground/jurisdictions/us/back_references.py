"""Find the words that point back to an earlier citation: Id., supra, and a case's name alone."""

import re
from collections.abc import Container, Iterator

from citeground.jurisdictions.us.details import PLACES, read_details
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS
from citeground.jurisdictions.us.names import read_lead, read_signal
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
_CAPITALISED = re.compile(r"[A-Z][A-Za-z]{2,30}+(?:[-'’][A-Z][a-z]{1,30}+)?")
_NAME_PIN = re.compile(rf"[\s,]++ {_AT} (?P<pin> {PLACES} )", re.VERBOSE)
_TITLES = frozenset(("Mr.", "Ms.", "Mrs.", "Dr.", "Mr", "Ms", "Mrs", "Dr"))
_CUES_BEFORE = frozenset(("in", "under", "see", "also", "cf.", "citing", "quoting", "per", "unlike", "overruled"))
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
        yield _finished(text, mention)


def find_supras(text: str) -> Iterator[Mention]:
    floor = 0
    for match in _SUPRA.finditer(text):
        lead = read_lead(text, floor, match.start())
        floor = match.end()
        if lead.name:
            mention = Mention(lead.start, match.end(), Kind.OTHER, form=Form.SHORT, name=lead.name, shape="supra")
            mention.pin = match["pin"] and " ".join(match["pin"].split())
            yield _finished(text, mention)


def _finished(text: str, mention: Mention) -> Mention:
    details = read_details(text, mention.end, dated=False)
    mention.closes, mention.parentheticals = details.end, details.parentheticals
    mention.signal = read_signal(text, mention.start)
    return mention


def find_names(text: str, first_cited: dict[str, int], taken: Container[int]) -> Iterator[Mention]:
    """Words that are a cited case's short name. `first_cited` says where each is first cited in full.

    A word that also names a person or a party counts only beside a cue, as in "under Smith" or "the Smith court".
    """
    found = [match for match in _CAPITALISED.finditer(text) if match[0] in first_cited and match.start() not in taken]
    people: set[str] = set()
    alone = []
    for match in found:
        name, (start, end) = match[0], match.span()
        if start and text[start - 1].isalpha():
            continue
        before = "".join(text[max(0, start - 24) : start].split()[-1:]).lstrip("(")
        after = text[end : end + 12].split()[:1] if text[end : end + 1].isspace() else []
        is_cued = before.lower() in _CUES_BEFORE or bool(_CUE_AFTER.match(text, end))
        has_first_name = before in _TITLES or (before[:1].isupper() and before[-1].isalpha() and before not in OPENERS | {"The"})
        is_longer = bool(after) and after[0][0].isupper() and not after[0].startswith("Court")
        if has_first_name or (start < first_cited[name] and not is_cued):
            people.add(name)
        elif start > first_cited[name] and (is_cued or not is_longer):
            alone.append((match, is_cued))
    for match, is_cued in alone:
        pin = _NAME_PIN.match(text, match.end())
        if pin or is_cued or match[0] not in people:
            mention = Mention(match.start(), pin.end() if pin else match.end(), Kind.CASE, form=Form.SHORT)
            mention.name, mention.shape = match[0], "name"
            mention.pin = " ".join(pin["pin"].split()) if pin else None
            yield mention
