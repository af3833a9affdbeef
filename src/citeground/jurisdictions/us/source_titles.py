"""Read the title of a code, a set of rules or a book, and tell it from the name of a paper in the record."""

import re
from functools import lru_cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.framing import SIGNAL_ENDINGS
from citeground.jurisdictions.us.name_words import OPENERS, is_abbreviation
from citeground.jurisdictions.us.tables import own_table
from citeground.model.citation import Kind

_TABLE = own_table("sources")
KINDS = {word: Kind(kind) for kind, words in _TABLE["kinds"].items() for word in words.split()}
_WORDS = {name: frozenset(words.split()) for name, words in _TABLE["words"].items()}
PAPERS, OFFICIAL, SUBJECTS, CUT_SHORT = (_WORDS[name] for name in ("papers", "official", "subjects", "cut_short"))
_RECORD, _RECORD_INITIALS = _WORDS["record"], _WORDS["record_initials"]
_SUREST_FIRST = (Kind.RULE, Kind.REGULATION, Kind.STATUTE, Kind.TREATY, Kind.OTHER)

_REACH, _MOST_WORDS, _WIDEST_GAP = 400, 22, 30
_NO_TITLE = OPENERS | {"The", "A", "Its", "Their", "Our"}
_JOINERS = frozenset(("of", "and", "for", "on", "to", "in", "the"))
_OF_AUTHORS = frozenset(("&", "et", "al.", "al.,"))
_ORDINAL = re.compile(r"[0-9]{1,3}(?:st|[nr]?d|th)")
_VOLUME = re.compile(r"(?<![^\s(])[0-9]{1,3}[A-Z]?[ \xa0]+\Z")
_WORD = r"(?: [A-Z][\w'’&-]*+ ,? | (?>(?: [A-Z][a-z]{0,4}\. )+) | and | of | for | on | to | with | & | [12][0-9]{3} )"
_NOUN = "Act|Code|Laws?|Rules|Regulations?|Ordinance|Statutes|Convention|Treaty|Charter|Constitution|Guidelines|Decree"
# of the Clean Air Act    of the Civil Code of Ukraine    of the Rules Governing Section 2254 Cases    of ERISA
_TITLE_AFTER = re.compile(
    rf"""\s*+ ,? \s*+ of \s++ (?: the \s++ )?
         (?P<title> (?= [A-Z12] ) (?: {_WORD} \s++ ){{0,12}}? (?: {_NOUN} ) \b
             (?: \s++ of \s++ [12][0-9]{{3}} \b
               | \s++ Governing \s++ (?: § | Section ) \s*+ [0-9]++ \s++ [A-Z][a-z]++
               | \s++ (?: of | on | for ) (?: \s{{1,2}} [A-Z][a-z]++ ){{1,3}} ){{0,2}}
           | [A-Z]{{2,8}} \b (?! \.[A-Z] | [ ][A-Z][a-z] | ['’-] ) )""",
    re.VERBOSE,
)


def title_before(text: str, floor: int, end: int, *, is_long: bool = False, is_a_book: bool = False) -> int:
    """Where the capitalised words that end at `end` begin.

    A long title has small words in it ("Immigration and Nationality Act"), and a book's has its authors before it.
    """
    floor = max(floor, end - _REACH)
    words = text[floor:end].rsplit(None, _MOST_WORDS)[-_MOST_WORDS:]
    start = position = end
    right = ""
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        position = text.rfind(word, floor, position)
        if right and not is_a_book and start - position - len(word) > _WIDEST_GAP:
            break
        if word in _OF_AUTHORS and right:
            continue
        if word in _JOINERS and right:
            follows_a_noun = word == "of" and index and squash(words[index - 1]) in (*KINDS, "court", "district")
            if is_a_book or follows_a_noun or (is_long and word in ("of", "and", "for")):
                continue
            break
        bare = word.lstrip('([“"‘')
        if not _is_in_a_title(bare, right, is_a_book):
            break
        start, right = position + len(word) - len(bare), bare
        if bare != word:
            break
    return start


@lru_cache(maxsize=8192)
def _is_in_a_title(word: str, right: str, is_a_book: bool) -> bool:
    if _ORDINAL.fullmatch(word):
        return True
    plain = word.capitalize() if word.isupper() and word != "OF" else word
    if not word[:1].isupper() or (
        plain.rstrip(",") in _NO_TITLE and not (is_a_book and right and word in ("The", "A"))
    ):
        return False
    if word.endswith(("'s", "’s", "s'", "s’")):
        return is_a_book and bool(right)
    if word[-1] in ",:":
        return is_a_book or not right
    if word[-1] != ".":
        is_a_heading = word.isupper() and len(word) > 6 and right.istitle()
        return word[-1].isalpha() and not is_a_heading
    if len(word) == 2 and right.isalpha() and word not in ("S.", "H.", "D."):
        return is_a_book  # An author's initial, or else a heading's letter.
    return (
        is_abbreviation(word) or (len(word) < 7 and word.istitle() and right.endswith(".")) or squash(word) in CUT_SHORT
    )


def with_volume(text: str, floor: int, start: int, *, is_expected: bool) -> int:
    """Back over the number before a title. Where none is expected, one that opens a sentence is a footnote's mark."""
    volume = _VOLUME.search(text, max(floor, start - 8), start)
    if not volume:
        return start
    before = "".join(text[max(0, volume.start() - 20) : volume.start()].split()[-1:])
    is_led_up_to = before.isalpha() or before.endswith(";") or before.lower().strip("(.,") in SIGNAL_ENDINGS
    return volume.start() if is_expected or is_led_up_to else start


def title_after(text: str, start: int) -> re.Match[str] | None:
    return _TITLE_AFTER.match(text, start)


@lru_cache(maxsize=4096)
def words_of(title: str) -> tuple[str, ...]:
    """In lower case, and apart: "Pa.R.C.P." has four."""
    return tuple(filter(None, map(squash, re.split(r"[\s.]+", title))))


@lru_cache(maxsize=4096)
def kind_of(title: str) -> Kind | None:
    kinds = {KINDS.get(word) for word in words_of(title)}
    return next((kind for kind in _SUREST_FIRST if kind in kinds), None)


def is_of_the_record(title: str) -> bool:
    return squash(title) in _RECORD_INITIALS or squash(title) in _RECORD


class Record:
    """The names by which one text calls its exhibits, pleadings and contracts."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._defined: dict[str, bool] = {}

    def has(self, title: str) -> bool:
        words = words_of(title)
        if not words or is_of_the_record(title):
            return True
        if not _RECORD.isdisjoint(words):
            return KINDS.get(words[-1]) not in (Kind.STATUTE, Kind.RULE) or words[0] in _RECORD
        return title.isalpha() and title.isupper() and self._is_defined_as_a_paper(title)

    def _is_defined_as_a_paper(self, initials: str) -> bool:
        """As in: a Stock Purchase Agreement (the “SPA”)."""
        if initials not in self._defined:
            first = self._text.find(initials)
            before, bracket, _ = self._text[max(0, first - 60) : first].rpartition("(")
            self._defined[initials] = bool(bracket) and not _RECORD.isdisjoint(words_of(before)[-1:])
        return self._defined[initials]
