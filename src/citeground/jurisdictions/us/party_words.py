"""Tell where a party's name begins, and whether some words can be one."""

import re
from functools import lru_cache
from itertools import takewhile

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.framing import SIGNAL_ENDINGS
from citeground.jurisdictions.us.name_words import (
    CAPITALISED_CONNECTORS,
    CONNECTORS,
    HEADINGS,
    NOT_A_SHORT_NAME,
    OPENERS,
    TOPICS,
    is_abbreviation,
    may_follow_comma,
)
from citeground.jurisdictions.us.tables import states

REACH = 700
"""How far back a name is sought; a page break in the middle of one can be some hundreds of spaces."""
_MOST_WORDS = 24

# In re Gault, Matter of Knapp, Ex parte Young
IN_RE = re.compile(
    r"""[IEM] (?<! [A-Za-z]. )
        (?: (?<= I ) (?: [nN] \s+ [rR][eE]\b :?
                         | n \s+ the \s+ (?: [Mm]atter | Interest | Marriage | Estate ) \s+ of\b )
          | (?<= E ) x \s+ [pP]arte\b | (?<= M ) atter \s+ of\b )""",
    re.VERBOSE,
)

_ENDS_A_CLAUSE = frozenset(';:”"]?!|…>—–')
_NOT_PLAIN = OPENERS | {"Case", "Cases", "CASE", "CASES"}
_BEFORE_A_NAME = ("See", " see", " also", "citing", "quoting", ";", ").", ".”", '."', "e.g.,", " In")
_OPENS_A_CLAUSE = "([“\"‘'#>•"
_GLUED = re.compile(
    r""".* (?: [—–|(\[“…] | -- | \.\.
             | [a-z] [.;] [”"]? (?= [A-Z][a-z]{3} )                     # settled.Hanna
             | (?: ^ | [.,;”")] [0-9]? ) [0-9⁰¹²³⁴-⁹]{1,2} (?= [A-Z][a-z]{2} )     # held.13Hanna
             | (?: [;\]] | \b (?: citing | quoting | see | also ) ) (?= [A-Z] )   # (1938);Hanna    citingHanna
           ) (?= . )""",
    re.VERBOSE,
)

# LEGAL STANDARD Hanna v. Plumer
_RUN_IN_HEADING = re.compile(r"(?=(?:[A-Z]+ )*[A-Z]{6})(?:[A-Z]{8,} +|(?:[A-Z]+ +){2,})(?P<next>[A-Z][a-z]\S*)")
_NUMBERED_HEADING = re.compile(r"(?:[IVX]{1,4}|[A-H])\.\s+\S+\s")
_SIGNATURE = re.compile(r"/s/|\bsubmitted,|\bEsq\b|\b(?:Counsel|Attorneys?) for\b|\bBy:")
_CONTACT = re.compile(r"[0-9]{3}[-.][0-9]{4}\b|@\w")


def is_party(words: list[str], loosely: bool = False) -> bool:
    """Whether these words can all be one party's name, and not a name that runs on into prose."""
    if not 0 < len(words) <= _MOST_WORDS + 10 * loosely or (words[0].islower() and words[0] not in CONNECTORS):
        return len(words) == 1
    previous = words[0]
    for word in words[1:]:
        if previous.endswith("-") or (word == "or" and previous.isalpha()):  # "Acres of Land, More or Less"
            pass
        elif word.islower() and word.rstrip(",") not in CONNECTORS and word[0].isalpha():
            return False
        elif previous[-1] == "," and word.rstrip(".,").isdigit() and len(word.rstrip(".,")) != 4:
            return False  # The volume or page of a citation that we could not read.
        elif previous[-1:] in (".", ",") and previous[1:]:
            opens = word.rstrip(",") in OPENERS and word not in CAPITALISED_CONNECTORS
            if opens or (previous[-1] == "." and ends_a_sentence(previous, word)):
                return False
        elif previous[-1:] in _ENDS_A_CLAUSE and previous[-1] not in "–—":
            return False
        previous = word
    return True


def ends_a_sentence(word: str, following: str) -> bool:
    """An unknown short word may be an abbreviation, unless it ends like a whole one."""
    if is_abbreviation(word) or may_follow_comma(following) or word.endswith(".."):
        return False
    return len(word) > 7 or word[-2:-1] in "aeiouy)"


def lone_word_start(text: str, floor: int, end: int) -> int | None:
    """The commonest party needs no walk: one word, after a signal or the end of a sentence."""
    before = text[floor if floor > end - 80 else end - 80 : end]
    words = before.rsplit(None, 1)
    if len(words) < 2 or not (word := words[1]).isalpha() or not word.istitle() or word in _NOT_PLAIN:
        return None
    lead = words[0]
    if word == "States" and lead.endswith("United"):
        word, lead = "United", lead.removesuffix("United").rstrip() or " "
    is_after_prose = lead[-1] == "." and lead[-9:-1].isalpha() and lead[-9:-1].islower() and not may_follow_comma(word)
    return end - len(before) + before.rfind(word) if is_after_prose or lead.endswith(_BEFORE_A_NAME) else None


def party_start(text: str, floor: int, end: int) -> int:
    """Walk back from `end` over the words of one party's name; `end` itself where there are none."""
    if (lone := lone_word_start(text, floor, end)) is not None:
        return lone
    words = text[floor:end].rsplit(None, _MOST_WORDS)[-_MOST_WORDS:]
    # Whatever stands just before "v." is a party, even "Page" or "Case".
    is_plaintiff = text[end : end + 3].lstrip()[:1] == "v"
    start = position = end
    right = ""
    has_ampersand = False
    after_and = None
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word.isalpha() and word[0].isupper() and (word not in _NOT_PLAIN or (is_plaintiff and not right)):
            start = position = text.rfind(word, floor, position)
            right = word
            continue
        left = words[index - 1] if index else ""
        if _is_in_no_name(word) and left != "&" and not left.endswith("-"):
            break
        position = text.rfind(word, floor, position)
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
        if _is_a_connector(word):
            if not _connects(word, left, right) and not (word == "in" and _is_a_group(words[:index], right)):
                break
            has_ampersand |= word == "&"
            after_and = after_and or (start if word == "and" else None)
            right = word
            continue
        if word.isalpha() and (word.islower() or word in OPENERS):
            break
        bare = _without_lead(word)
        is_shortened = left == "&" and bare[-1:] == "." == right[-1:] and len(bare) < 7  # & Urb. Affs.
        if not (is_shortened or _continues(bare, right, has_ampersand)):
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
    if text[start : start + 4].isupper() and (heading := _RUN_IN_HEADING.match(text, start, end)):
        start = start if may_follow_comma(heading["next"]) else heading.start("next")
    return _below_heading(text, start, end) if "\n" in text[start:end] else start


@lru_cache(maxsize=8192)
def _is_in_no_name(word: str) -> bool:
    """A quick test for the word that ends most walks: one of prose, or the end of a quotation or a citation."""
    is_special = word in ("v.", "v", "vs.", ",") or _is_a_connector(word)
    return not is_special and not _may_be_in_a_name(_without_lead(word))


def _is_a_connector(word: str) -> bool:
    return word in CONNECTORS or word in CAPITALISED_CONNECTORS or word.rstrip(",") in ("al.", "rel.", "inc.")


def _is_a_group(before: list[str], right: str) -> bool:
    """Whether the words before "in" open a name: "Parents Involved in", or any that follow a signal."""
    names = list(takewhile(lambda word: word.isalpha() and word.istitle() and word not in OPENERS, reversed(before)))
    if not names or not right or not NOT_A_SHORT_NAME.isdisjoint(names) or not TOPICS.isdisjoint(names):
        return False
    lead = before[-len(names) - 1].lower().strip("(.,") if len(before) > len(names) else ""
    is_described = len(names) > 1 and names[0].endswith("ed") and names[1].endswith("s")
    return is_described or lead in ("see", "also", "cf", "e.g", "accord", "citing", "quoting")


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
    if word == "at":  # Center for Justice at New York University
        return left.isalpha() and left.istitle() and left not in OPENERS and right[:1].isupper()
    if word in ("as", "with", "upon", "nom.", "sub"):
        return False
    return (
        word not in ("by", "to", "on") or right in CONNECTORS or (left[-1:].isalpha() and left not in NOT_A_SHORT_NAME)
    )


@lru_cache(maxsize=8192)
def _may_be_in_a_name(word: str) -> bool:
    if not word or word.rstrip(",") in OPENERS or (len(word) > 7 and _CONTACT.search(word)):
        return False
    first = word[0]
    is_opened_so = first.isupper() or first.isdigit() or first == "$" or (first.isalpha() and not word.islower())
    return is_opened_so and word[-1] not in _ENDS_A_CLAUSE


def _continues(word: str, right: str, has_ampersand: bool) -> bool:
    """Whether this word can stand in a name, before the word `right`."""
    if not _may_be_in_a_name(word):
        return False
    first, last = word[0], word[-1]
    if not right or last.isalnum():
        return not (right and first.isdigit() and last.isdigit() and "." in word)
    if last == ".":
        return not word.endswith("].") and (is_abbreviation(word) or (may_follow_comma(right) and not first.isdigit()))
    if last == ",":
        return (
            may_follow_comma(right)
            or right in ("U.", "P.", "N.", "L.", "S.")
            or (has_ampersand and not first.isdigit())
        )
    if last == ")":
        return not any(character.isdigit() for character in word) and len(word) < 12
    return True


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
    is_a_heading = is_set_apart or last in HEADINGS or last in TOPICS or bool(_NUMBERED_HEADING.match(above))
    if is_title and not has_signal and not may_follow_comma(text[below:end].split()[0]):
        two_lines = "\n".join(text[max(0, start - 120) : line_end].split("\n")[-2:])
        if is_a_heading or _SIGNATURE.search(two_lines):
            return below
    return below if above[0] == "#" or is_shouted else start
