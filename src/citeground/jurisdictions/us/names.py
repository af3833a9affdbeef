"""Read the case name that stands before a citation."""

import re
from functools import lru_cache
from typing import NamedTuple

from citeground.jurisdictions.us.details import court_and_date
from citeground.jurisdictions.us.framing import SIGNAL_ENDINGS
from citeground.jurisdictions.us.name_words import (
    CAPITALISED_CONNECTORS,
    CONNECTORS,
    NOT_A_SHORT_NAME,
    OPENERS,
    is_abbreviation,
    may_follow_comma,
)
from citeground.jurisdictions.us.tables import squash, states

REACH = 700
"""How far back a name is sought; a page break in the middle of one can be some hundreds of spaces."""
_MOST_WORDS = 24

# Smith v. Jones, Smith v Jones, Smith vs. Jones, Smith v.Jones
VERSUS = re.compile(r"v(?:(?<=\sv)|(?<=[a-z]\.v))(?:s?\.(?![a-z])|s?(?=\s)|ersus(?=\s+[A-Z]))")
# SMITH V. JONES, and OCR's Smith y. Jones
_CAPITAL_VERSUS = re.compile(r" (?:V\.?|VS\.?|Vs\.?|y\.)(?=\s)")
# In re Gault, Matter of Knapp, Ex parte Young
IN_RE = re.compile(
    r"""[IEM] (?<! [A-Za-z]. )
        (?: (?<= I ) (?: [nN] \s+ [rR][eE]\b :? | n \s+ the \s+ (?: [Mm]atter | Interest | Marriage | Estate ) \s+ of\b )
          | (?<= E ) x \s+ [pP]arte\b | (?<= M ) atter \s+ of\b )""",
    re.VERBOSE,
)

# No. 3:19-CV-152-E    Civ. A. No. 10 C 7725    Nos. 21-1, 21-2    1:20-cv-00491 (ABJ)
_DOCKET_LABEL = r"""(?: (?: Civ(?:il)? | Crim(?:inal)? | Case | Docket | Index | Appeal | Adv | Bankr | Misc | MDL
                          | C\.?\s?A | Cause ) \.? \s* (?: A(?:ction|\.)? \s* | Case \s+ )? )?
                    (?: N[oO][sS]? \b \.? | Action | \# ) :? \s*"""
_DOCKET_PART = r"[A-Za-z0-9] (?: [\w:/] | \.(?=\w) | [-–] (?: \s*+ (?=[0-9A-Z]) )? ){0,30}+"
DOCKET = rf"""(?: {_DOCKET_LABEL} | (?= (?: [0-9]: )? [0-9]{{2}} [-–]? (?i: c[vr] | md | [0-9]{{3}} ) | C[VR][-\s]?[0-9] ) )
    (?P<docket> (?= [^,0-9]{{0,16}} [0-9] ) {_DOCKET_PART}
                (?: (?: \.? \s++ | \s*+ [,&] \s*+ ) {_DOCKET_PART} | \s* \( [A-Z][-A-Za-z/]{{1,9}} \) ){{0,6}}? )"""
_DOCKET_AT_END = re.compile(rf"[\s,(] (?= [A-Z0-9\#] ) {DOCKET} \.? \Z", re.VERBOSE)
_DOCKET_HINT = re.compile(r"N[oO]|Action|#|[0-9][-–]?(?i:c[vr]|md)|C[VR][-\s]?[0-9]|[0-9][-–][0-9]{3}")
_LINK_WORDS = re.compile(r"(?:\b(?:supra|(?:(?:reported|found|cited|available)\s+)?a[ts])|Citation|Cite)\Z")
# Words that no party's name has, as a quick test before the slow ones.
_PROSE = re.compile(r" (?:that|was|were|has|had|held|is|are|not|which|see|court) ")
# The commonest ending of a name, which needs none of the care that the others do: "Bell Atlantic Corp., "
_PLAIN_DEFENDANT = re.compile(
    r"(\s*+[A-Z][A-Za-z]++(?:\s++(?:[A-Z][A-Za-z]++|of|&))*+(?:(?<=Corp)\.|(?<=Co)\.|,\s++(?:Inc\.|LLC))?),\s++"
)
_TRAILING = " \t\r\n\f\xa0,:;|([”\"'’–—-"

_ENDS_A_CLAUSE = frozenset(';:”"]?!|…>—–')
_NOT_PLAIN = OPENERS | {"Case", "Cases", "CASE", "CASES"}
_OPENS_A_CLAUSE = "([“\"‘'#>•"
_GLUED = re.compile(r".*(?:[—–|(\[“]|--|\.\.|[a-z][.;][”\"]?(?=[A-Z][a-z]{3}))(?=.)")
_BROKEN_WORD = re.compile(r"(?<=[A-Za-z])-\s*\n\s*(\w)")


class Lead(NamedTuple):
    """What stands before a citation."""

    start: int
    name: str | None = None
    docket: str | None = None
    date: str | None = None
    """A California-style parenthetical between the name and the volume."""


def read_lead(text: str, floor: int, end: int) -> Lead:
    """The name that ends at `end`, looking no further back than `floor`."""
    floor = max(floor, end - REACH)
    if (plain := text.rfind(" v. ", floor, end)) > 0 and (
        defendant := _PLAIN_DEFENDANT.fullmatch(text, plain + 4, end)
    ):
        start = party_start(text, floor, plain)
        if start < plain:
            return Lead(start, tidy(text[start : defendant.end(1)]))
    versus = None
    for versus in VERSUS.finditer(text, floor, end):  # noqa: B007
        pass
    if versus and not _PROSE.search(text, versus.end(), end) and (lead := _two_parties(text, floor, versus, end)):
        return lead
    floor = versus.end() if versus else floor
    if not text[floor:end].rstrip(_TRAILING):
        return Lead(end)
    stop, docket, date = _before_link(text, floor, end)
    for versus in _CAPITAL_VERSUS.finditer(text, max(floor, stop - 60), stop):
        # "V." is also an initial and a heading's number.
        is_initial = text[versus.end() : stop].strip()[1:2] == "." or IN_RE.search(text, floor, versus.start())
        if not is_initial and (lead := _two_parties(text, floor, versus, end)):
            return lead
    for opening in reversed(list(IN_RE.finditer(text, max(floor, stop - 200), stop))):
        if _is_party(text[opening.end() : stop].split(), loosely=True):
            return Lead(opening.start(), tidy(text[opening.start() : stop]), docket, date)
    if date or docket or text[stop:end].lstrip()[:1] in (",", "("):
        start = party_start(text, floor, stop)
        words = text[start:stop].split()
        if words and NOT_A_SHORT_NAME.isdisjoint(words) and _ends_like_a_name(words[-1]):
            return Lead(start, tidy(text[start:stop]), docket, date)
    return Lead(stop if docket or date else end, None, docket, date)


def _two_parties(text: str, floor: int, versus: re.Match[str], end: int) -> Lead | None:
    stop, docket, date = _before_link(text, versus.end(), end)
    if not _is_party(text[versus.end() : stop].split()):
        return None
    start = party_start(text, floor, versus.start())
    if start == versus.start():
        return None
    return Lead(start, tidy(text[start:stop]), docket, date)


def _before_link(text: str, floor: int, end: int) -> tuple[int, str | None, str | None]:
    """Where the name stops, with the docket number and date that stand between it and the citation."""
    kept = text[floor:end].rstrip(_TRAILING)
    docket = date = None
    if kept.endswith(("at", "as", "supra", "Citation", "Cite")) and (
        words := _LINK_WORDS.search(kept, max(0, len(kept) - 20))
    ):
        kept = kept[: words.start()].rstrip(_TRAILING + "." * kept.endswith(("Citation", "Cite")))
    if kept.endswith((")", "]", ").")) and (bracket := max(kept.rfind("("), kept.rfind("["))) >= 0:
        inside = " ".join(kept[bracket + 1 :].rstrip(".")[:-1].split())
        if not kept.endswith(".") and len(inside) < 80 and (dated := court_and_date(inside)) and dated.year:
            kept, date = kept[:bracket].rstrip(_TRAILING), inside
    near = max(0, len(kept) - 90)
    if (
        not kept[-9:].isalpha()
        and _DOCKET_HINT.search(kept, near)
        and (number := _DOCKET_AT_END.search(" " + kept[near:]))
    ):
        kept, docket = (kept[: max(0, near + number.start() - 1)].rstrip(_TRAILING), tidy_docket(number["docket"]))
    return floor + len(kept), docket, date


def _ends_like_a_name(word: str) -> bool:
    return word[-1].isalpha() or (word[-1] == "." and is_abbreviation(word))


def _is_party(words: list[str], loosely: bool = False) -> bool:
    """Whether these words can all be one party's name, and not a name that runs on into prose."""
    if not 0 < len(words) <= _MOST_WORDS + 10 * loosely or (words[0].islower() and words[0] not in CONNECTORS):
        return len(words) == 1
    previous = words[0]
    for word in words[1:]:
        if previous.endswith("-"):
            pass
        elif word.islower() and word.rstrip(",") not in CONNECTORS and word[0].isalpha():
            return False
        elif previous[-1] == "," and word.rstrip(".,").isdigit() and len(word.rstrip(".,")) != 4:
            return False  # The volume or page of a citation that we could not read.
        elif previous[-1:] in (".", ",") and previous[1:]:
            opens = word.rstrip(",") in OPENERS and word not in CAPITALISED_CONNECTORS
            if opens or (previous[-1] == "." and _ends_a_sentence(previous, word)):
                return False
        elif previous[-1:] in _ENDS_A_CLAUSE and previous[-1] not in "–—":
            return False
        previous = word
    return True


def _ends_a_sentence(word: str, following: str) -> bool:
    """An unknown short word may be an abbreviation, unless it ends like a whole one."""
    if is_abbreviation(word) or may_follow_comma(following) or word.endswith(".."):
        return False
    return len(word) > 7 or word[-2:-1] in "aeiouy)"


def party_start(text: str, floor: int, end: int) -> int:
    """Walk back from `end` over the words of one party's name; `end` itself where there are none."""
    words = text[floor:end].rsplit(None, _MOST_WORDS)[-_MOST_WORDS:]
    # Whatever stands just before "v." is a party, even "Page" or "Case".
    is_plaintiff = text[end : end + 3].lstrip()[:1] == "v"
    start = position = end
    right = ""
    has_ampersand = False
    after_and = None
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        position = text.rfind(word, floor, position)
        if word.isalpha() and word[0].isupper() and (word not in _NOT_PLAIN or (is_plaintiff and not right)):
            start, right = position, word
            continue
        left = words[index - 1] if index else ""
        if word in ("v.", "v", "vs."):
            return after_and or start
        if word.lower() in ("case", "cases") and right and not (right in CONNECTORS or may_follow_comma(right)):
            break  # A heading, unlike the last word of "Slaughter-House Cases".
        if word in (",", "."):
            # Emphasis marks were here: "*Acme*, Inc."
            if word == "." or not may_follow_comma(right):
                break
            continue
        if left[-1:] == "-" and left[-2:-1].isalpha() and word[0].islower():
            right = word
            continue
        if word in CONNECTORS or word in CAPITALISED_CONNECTORS or word.rstrip(",") in ("al.", "rel.", "inc."):
            if not _connects(word, left, right):
                break
            has_ampersand |= word == "&"
            after_and = after_and or (start if word == "and" else None)
            right = word
            continue
        if word.isalpha() and (word.islower() or word in OPENERS):
            break
        bare = _without_lead(word)
        if not _continues(bare, right, has_ampersand):
            break
        if bare[0].isdigit() and bare.rstrip(",").isdigit():
            # A number that opens a name ("303 Creative") looks like a footnote mark or an index's page.
            if right and "\n" in text[position:start]:
                break
            if not right or left.lower().strip("(,") in SIGNAL_ENDINGS or left[-1:] == ";" or position == 0:
                start = position
        else:
            start = position + len(word) - len(bare)
        if bare is not word and len(bare) < len(word) and not (word[0] == "(" and ")" in text[position:end]):
            break
        right = word
    if text.startswith(("Re ", "Parte "), start) or text.endswith((" re ", " parte ", "re: "), 0, start):
        opening = IN_RE.search(text, max(floor, start - 10), start + 6)
        start = opening.start() if opening else start
    return _below_heading(text, start, end) if "\n" in text[start:end] else start


@lru_cache(maxsize=4096)
def _without_lead(word: str) -> str:
    """The word without the bracket, dash or unspaced sentence that it is glued to."""
    glued = _GLUED.match(word)
    return word[glued.end() if glued else 0 :].lstrip(_OPENS_A_CLAUSE)


def _connects(word: str, left: str, right: str) -> bool:
    if word in ("the", "a", "an"):
        return left in CONNECTORS and left not in ("and", "in", "as", "by", "to", "with", "at")
    if word == "in":
        # "Ethics in Wash. v. FEC", but not "the Court in Washington v. Davis".
        return squash(right) in states() and left not in NOT_A_SHORT_NAME and left.istitle() and left[-1].isalpha()
    if word in ("as", "with", "upon", "nom.", "sub", "at"):
        return False
    return (
        word not in ("by", "to", "on") or right in CONNECTORS or (left[-1:].isalpha() and left not in NOT_A_SHORT_NAME)
    )


def _continues(word: str, right: str, has_ampersand: bool) -> bool:
    """Whether this word can stand in a name, before the word `right`."""
    if not word or word.rstrip(",") in OPENERS:
        return False
    first, last = word[0], word[-1]
    if not (first.isupper() or first.isdigit() or first == "$" or (first.isalpha() and not word.islower())):
        return False
    if not right or last.isalnum():
        return last not in _ENDS_A_CLAUSE and not (right and first.isdigit() and last.isdigit() and "." in word)
    if last == ".":
        return is_abbreviation(word) or (may_follow_comma(right) and not first.isdigit())
    if last == ",":
        return (
            may_follow_comma(right)
            or right in ("U.", "P.", "N.", "L.", "S.")
            or (has_ampersand and not first.isdigit())
        )
    if last == ")":
        return not any(character.isdigit() for character in word) and len(word) < 12
    return last not in _ENDS_A_CLAUSE


def _below_heading(text: str, start: int, end: int) -> int:
    """Leave out a heading, which has capitals like a name but ends its line with no full stop."""
    end = start + len(text[start:end].rstrip())
    if (line_end := text.rfind("\n", start, end)) < 0:
        return start
    below = end - len(text[line_end:end].lstrip())
    above = text[max(0, start - 80) : below].rstrip().rpartition("\n")[2].strip()
    last = above.rpartition(" ")[2]
    if not last[-1:].isalpha() or last in CONNECTORS or text[below].islower():
        return start
    is_shouted = above.isupper() and len(above) > 6 and not text[below:end].isupper()
    is_set_apart = text.count("\n", text.rfind(last, 0, below), below) > 1 and len(above) < 60
    is_title = all(word[0].isupper() or word in CONNECTORS or not word[0].isalpha() for word in above.split())
    has_signal = above.startswith(("See ", "In ", "Cf. ")) or ";" in above or "). " in above
    return below if above[0] == "#" or is_shouted or (is_set_apart and is_title and not has_signal) else start


def tidy(name: str) -> str:
    """Collapse whitespace, and mend words that a line break hyphenated."""
    if "\n" in name and "-" in name:
        name = _BROKEN_WORD.sub(lambda match: match[1] if match[1].islower() else "-" + match[1], name)
    name = " ".join(name.split()).replace(" ,", ",").replace("\xad", "").removesuffix(" .").rstrip(",")
    if name[-1:] == "." and not is_abbreviation(last := name.rpartition(" ")[2]) and _ends_a_sentence(last, ""):
        return name[:-1]
    return name


def tidy_docket(docket: str) -> str:
    return " ".join(docket.split()).replace("–", "-").replace("- ", "-")
