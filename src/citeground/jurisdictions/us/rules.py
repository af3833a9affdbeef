"""The federal rules of procedure and evidence, and rule numbers that stand alone."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.framing import frame
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS
from citeground.jurisdictions.us.sections import SectionList
from citeground.jurisdictions.us.tables import states
from citeground.model.citation import Kind

RULE_SETS = {"civ": "Civ. P.", "cri": "Crim. P.", "app": "App. P.", "ban": "Bankr. P.", "evi": "Evid."}
_INITIALS = {"cp": "civ", "crp": "cri", "ap": "app", "bp": "ban", "e": "evi"}

_NUMBER = r"[0-9]{1,4}+ (?: \.[0-9]{1,2} (?! [0-9] ) )? (?: A\b )? (?! [0-9A-Za-z] )"
_FEDERAL_NUMBERS = SectionList(_NUMBER)
# "Rule 2-341" is one of Maryland's, where "Fed. R. Evid. 401-403" is a range.
_BARE_NUMBERS = SectionList(rf"{_NUMBER} (?! [-/:][0-9]{{3}} )")
_GAP = r"[\s.,]*+"
# Civ. P.    Civil Procedure    Evid.    Bankr. Proc.
_SET = rf"""(?i: (?P<set> civ(?:il)? | crim(?:inal)? | app(?:ellate)? | bankr?(?:uptcy)? )
                 {_GAP} p(?:roc?(?:edure)?)? (?! [a-z] )
               | (?P<evidence> evid(?:ence)? ) )"""
_RULES_OF = rf"(?i: r(?:ules?)? {_GAP} (?: of \s++ )? )"
# Fed. R. Civ. P. 12    Federal Rule of Evidence 702    F.R.C.P. 56    FRAP 4
_FEDERAL = re.compile(
    rf"""F (?<! [A-Za-z]F ) (?: (?i: ed(?:eral)? )? {_GAP} {_RULES_OF} {_SET}
                              | \.? \s? R \.? \s? (?P<initials> C\.?\s?P | Cr\.?\s?P | A\.?\s?P | B\.?\s?P | E )
                                (?! [A-Za-z] ) )
         \.? \s*+ (?: ,? \s*+ (?P<sign> [Rr]ules? (?: \s++ Nos?\. )? | Nos?\. | § ) \s*+ )? (?= [0-9] )""",
    re.VERBOSE,
)
# Rule 56    Rules of Court, rule 8.204(a)
_RULE = re.compile(
    r"""Rule (?P<plural> s )? \s++
        (?: (?P<of_court> of \s++ C(?:ourt|t\.) ,? \s++ (?: [Rr]ule (?P<rules_of_court> s )? \s++ )? )
          | (?P<numbered> No\. \s*+ ) )? (?= [0-9] )""",
    re.VERBOSE,
)
_SET_AFTER = re.compile(
    rf"\s*+ (?: , | of (?: \s++ the )? ) \s*+ (?i: fed(?:eral)? ) {_GAP} {_RULES_OF} {_SET} ", re.VERBOSE
)
# Tex. R. Civ. P. 91a    Ohio R. Evid. 702
_STATE = re.compile(
    rf"R\. (?<= [\s.]R\. ) \s*+ {_SET} \.? \s*+ (?P<number> [0-9]{{1,4}} [a-z]? (?: \.[0-9]{{1,3}} )? )", re.VERBOSE
)
_CALIFORNIA = re.compile(r"Cal(?:\.|ifornia)\s++\Z")
_CALIFORNIA_NUMBERS = SectionList(r"[0-9]{1,4}+ (?: \.[0-9]{1,4}+ )?")
_NO_SET_OF_RULES = OPENERS | {"Federal", "The", "A"}
_NAMED_SETS = {"Bankruptcy": "ban"}


def _set_of(match: re.Match[str]) -> str:
    groups = match.groupdict()
    name = _INITIALS[squash(groups["initials"])] if groups.get("initials") else groups["set"] or groups["evidence"]
    return RULE_SETS[name[:3].lower()]


def _listed(numbers: SectionList, text: str, opens: int, start: int, plural: bool) -> list[Mention]:
    """A mention for each rule number at `start`, its key still to be set."""
    mentions: list[Mention] = []
    for rule in numbers.read(text, start, plural or _has_subsection_list(text, start)):
        mentions.append(Mention(rule.start, rule.end, Kind.RULE, pin=rule.subsection, pointer=rule.number))
    if mentions:
        frame(text, mentions, opens)
    return mentions


_JOINED_RULE = re.compile(
    r"[0-9.]+(?:\s?\(\w{1,4}\))*(?:,\s*[0-9.]+(?:\(\w{1,4}\))*){0,9},?\s+(?:and|or|&)\s+[0-9]|[0-9.]+(?:\(\w{1,4}\))*,\s*[0-9.]+\("
)


def _has_subsection_list(text: str, start: int) -> bool:
    """Rule numbers are too short to tell from counts by their length: "12(b)(1) and 56" shows a list."""
    return bool(_JOINED_RULE.match(text, start, start + 200))


def _is_a_footnote_mark(text: str, match: re.Match[str]) -> bool:
    """The number after "the Federal Rules of Evidence." is no rule."""
    words = match[0].rstrip()
    is_the_title = "ules" in words and text[max(0, match.start() - 12) : match.start()].split()[-1:] == ["the"]
    has_subsection = "(" in text[match.end() : match.end() + 6]
    return words.endswith(("Evidence.", "Procedure.")) or (is_the_title and not match["sign"] and not has_subsection)


def read_rules(text: str, anchors: Anchors) -> Iterator[Mention]:
    taken: set[int] = set()
    for match in _FEDERAL.finditer(text):
        if _is_a_footnote_mark(text, match):
            continue
        taken.add(match.end())
        is_plural = "ules" in match[0] or match["sign"] == "Nos."
        for mention in _listed(_FEDERAL_NUMBERS, text, match.start(), match.end(), is_plural):
            mention.key = f"us:Fed. R. {_set_of(match)} {mention.pointer}"
            yield mention
    for match in anchors.matches(_RULE, "Rule"):
        if match["of_court"]:
            yield from _california_rules(text, match)
        elif match.end() not in taken:
            yield from _bare_rules(text, match)
    for match in anchors.matches(_STATE, "R."):
        words = text[max(0, match.start() - 30) : match.start()].split()
        words = [" ".join(words[-2:])] if words[-2:] == ["W.", "Va."] else words
        if words and (state := states().get(squash(words[-1]))):
            start = text.rfind(words[-1].split()[0].lstrip("("), 0, match.start())
            yield Mention(start, match.end(), Kind.RULE, f"us:{state} R. {_set_of(match)} {match['number']}")


def _california_rules(text: str, match: re.Match[str]) -> list[Mention]:
    state = _CALIFORNIA.search(text, match.start() - 60, match.start())
    if not state:
        return []
    mentions = _listed(_CALIFORNIA_NUMBERS, text, state.start(), match.end(), bool(match["rules_of_court"]))
    for mention in mentions:
        mention.key = f"us:Cal. R. Ct. {mention.pointer}"
    return mentions


def _bare_rules(text: str, match: re.Match[str]) -> list[Mention]:
    mentions = _listed(_BARE_NUMBERS, text, match.start(), match.end(), bool(match["plural"]))
    if not mentions:
        return []
    before = "".join(text[max(0, match.start() - 30) : match.start()].split()[-1:]).lstrip("(")
    after = _SET_AFTER.match(text, mentions[-1].end)
    if after or before in _NAMED_SETS:
        rule_set = _set_of(after) if after else RULE_SETS[_NAMED_SETS[before]]
        for mention in mentions:
            mention.key = f"us:Fed. R. {rule_set} {mention.pointer}"
        if after:
            mentions[-1].end = mentions[-1].closes = after.end()
        return mentions
    # "Local Rule 7" and "Rule 4 of the Rules Governing Section 2254 Cases" belong to sets that we do not read.
    is_qualified = before[:1].isupper() and before[-1].isalpha() and before not in _NO_SET_OF_RULES
    end = mentions[-1].end
    if is_qualified or match["numbered"] or before == "local" or text[end : end + 30].split()[:1] == ["of"]:
        return []
    for mention in mentions:
        mention.shape = "rule"
    return mentions
