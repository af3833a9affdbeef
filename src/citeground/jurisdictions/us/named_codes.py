"""State codes and other codes cited by name, and section numbers that stand alone."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import attrgetter

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import matches_at
from citeground.jurisdictions.us.federal_codes import is_plural, read_sections
from citeground.jurisdictions.us.framing import frame
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS, is_abbreviation
from citeground.jurisdictions.us.numbered_words import NumberedWords
from citeground.jurisdictions.us.sections import STATE_NUMBER, SectionList
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.citation import Kind
from citeground.model.protocols import ActCatalog

SECTIONS = SectionList(STATE_NUMBER)

_CODES = own_table("codes")
_SIGN = re.compile(r"§\s?§?\s*+(?=[0-9])")
_SIGN_IN_WORDS = re.compile(r"ection(?<=\b[Ss]ection)s?\s++(?=[0-9])")
# A number after initials, as in R.C. 2305.10, CPLR 3211 and 735 ILCS 5/2-619.
_UNSIGNED = re.compile(r"[0-9](?:[0-9]{0,3}+[A-Z]?[-.:/][0-9]|[0-9]{2})")
_COMPILED_IN = re.compile(r"19[0-9][0-9],?\s*§")  # NMSA 1978, § 41-4-1
_TITLE_OR_DATE = re.compile(
    r"(?:,?\s*(?P<unit>[Tt]it(?:le|\.)|[Cc]h?(?:apter|\.)|[Aa]rt\.)\s*(?P<title>[0-9]{1,4}[A-Z]?)|\s+19[0-9]{2})?,?\Z"
)
_START = attrgetter("start")
_UNITS = {"t": "tit.", "c": "ch.", "a": "art."}
_CODE_WORDS = frozenset(("code", "stat", "stats", "statute", "statutes", "laws", "law", "regs", "cplr", "gl", "mgl"))
_JOINING_WORDS = frozenset(("&", "of", "and"))
_LEFT_OUT = frozenset(("ann", "annotated", "of", "the"))
_OF_A_CODE = _CODE_WORDS | _LEFT_OUT | {squash(word) for word in _CODES["words"].values()}
_REGULATIONS = ("Admin.", "Regs.", "U.S.S.G.")


def read_named_codes(text: str, words: NumberedWords, taken: list[Mention], catalog: ActCatalog) -> Iterator[Mention]:
    """Read the section signs that no mention in `taken`, which is in reading order, has used."""
    signs = [match.span() for match in matches_at("§", _SIGN, text)]
    signs += [(match.start() - 1, match.end()) for match in matches_at("ection", _SIGN_IN_WORDS, text)]
    for _, _, start in words.where(_ends_a_short_name):
        if _UNSIGNED.match(text, start) and not _COMPILED_IN.match(text, start):
            signs.append((start, start))
    index = floor = 0
    for start, end in sorted(signs):
        passed = bisect_right(taken, end, index, key=_START)
        if passed > index:
            floor, index = max(floor, _reach(taken[passed - 1])), passed
        if end < floor:
            continue
        mentions = _read_at(text, floor, start, end, catalog)
        floor = mentions[-1].end if mentions else floor
        yield from mentions


def listed_as(key: str) -> str:
    """ "Cal. Code Civ. Proc." is "Cal. Civ. Proc. Code". Its numbers have no hyphen, so a range goes by its start."""
    if not key.startswith("us:Cal. "):
        return key
    code, _, number = key.removeprefix("us:").partition(" § ")
    name = _californian().get(_in_any_order(code))
    return f"us:{name} § {number.partition('-')[0]}" if name else key


def _in_any_order(code: str) -> frozenset[str]:
    return frozenset(map(squash, code.split()))


@cache
def _californian() -> dict[frozenset[str], str]:
    return {
        _in_any_order(_code_named(spelling) or spelling): name
        for name, others in _CODES["california"].items()
        for spelling in (name, *(f"Cal. {other}" for other in others))
    }


def _reach(mention: Mention) -> int:
    """A public law's section sign comes after its number."""
    return mention.closes if mention.key and mention.key.startswith("us:Pub") else mention.end


def _read_at(text: str, floor: int, start: int, end: int, catalog: ActCatalog) -> list[Mention]:
    sign = text[start:end].strip()
    opens, words = _name_before(text, floor, start)
    code = _code_named(words) if words else None
    if code and code.endswith(("U.S.C.", "C.F.R.")):
        return read_sections(text, opens, end, code, is_plural(sign), catalog)
    if not sign and not (code and (code[0].isdigit() or code in _short_names().values())):
        return []
    mentions = []
    for section in SECTIONS.read(text, end, is_plural(sign)):
        mention = Mention(section.start, section.end, Kind.STATUTE, pin=section.subsection)
        if code:
            mention.key = f"us:{code} § {section.number}"
            mention.kind = _kind_of(code)
        else:
            # A treatise, a contract or an act's own numbering has a name before its sign, or "of" after.
            is_named = bool(words) or text[section.end : section.end + 12].split()[:1] == ["of"]
            mention.pointer = section.number
            mention.shape = "named section" if is_named else "section" if sign[0] == "§" else "section in words"
        mentions.append(mention)
    if mentions:
        frame(text, mentions, opens if code else start)
    return mentions


@lru_cache(maxsize=2048)
def _kind_of(code: str) -> Kind:
    return Kind.REGULATION if any(word in code for word in _REGULATIONS) else Kind.STATUTE


def _name_before(text: str, floor: int, end: int) -> tuple[int, str]:
    """The capitalised words before a section sign, with a title or chapter, and where they begin."""
    floor = max(floor, end - 400)
    before = text[floor:end].rstrip()
    if not before or before[-1] in "(;" or (before[-1].islower() and before.rsplit(None, 1)[-1].islower()):
        return end, ""
    has_number = any(map(str.isdigit, before[-3:]))
    suffix = _TITLE_OR_DATE.search(before, len(before) - (16 if has_number else 1))
    assert suffix  # The pattern matches the empty string.
    position = start = floor + suffix.start()
    kept: list[str] = []
    for word in reversed(before[: suffix.start()].rsplit(None, 10)[-10:]):
        position = text.rfind(word, floor, position)
        bare = word.lstrip('([“"')
        if bare.isdigit() and kept and squash("".join(kept)) in _titled_codes():
            return position + len(word) - len(bare), " ".join([bare, *kept])
        if word not in _JOINING_WORDS:
            if not _may_name_a_code(bare, not kept):
                break
            start = position + len(word) - len(bare)
        kept.insert(0, bare)
        if bare != word:
            break
    words = text[start : floor + suffix.start()].split()
    # The state opens the name; what stands before it is the end of a sentence or an act's popular title.
    for index in range(1, len(words) - 1):
        if _state_at(words, index) and not _state_at(words, index - 1):
            start, words = text.find(words[index], start + len("".join(words[:index]))), words[index:]
            break
    if words and suffix["title"]:
        words += [_UNITS[suffix["unit"][0].lower()], suffix["title"]]
    return start, " ".join(words)


@lru_cache(maxsize=4096)
def _may_name_a_code(word: str, is_last: bool) -> bool:
    if not word[:1].isupper() or word.rstrip(",") in OPENERS or word == "The" or word[-1] in ";:)”":
        return False
    is_whole_word = word[-1] == "." and not is_abbreviation(word) and squash(word) not in _OF_A_CODE
    return not (is_whole_word and (is_last or len(word) > 6))


def _state_at(words: list[str], index: int) -> tuple[str, int] | None:
    """The state named at `index`, and how many words name it."""
    for length in (2, 1):
        spelling = squash("".join(words[index : index + length]))
        if len(words) >= index + length and (state := "D.C." if spelling == "dc" else states().get(spelling)):
            return state, length
    return None


@lru_cache(maxsize=1024)
def _ends_a_short_name(word: str) -> bool:
    return squash(word) in _last_words()


@cache
def _last_words() -> frozenset[str]:
    return frozenset(squash(name.split()[-1]) for name in (*_CODES["initials"], *_CODES["titled"]))


@cache
def _titled_codes() -> dict[str, str]:
    return {squash(spelling): name for spelling, name in _CODES["titled"].items()}


@cache
def _short_names() -> dict[str, str]:
    names = {squash(spelling): name for spelling, name in (_CODES["federal"] | _CODES["initials"]).items()}
    return names | {squash(name): name for name in _CODES["initials"].values()}


@lru_cache(maxsize=2048)
def _code_named(written: str) -> str | None:
    """The name that a code has in its keys; None where the words name no code."""
    words = written.split()
    if words[0].isdigit():
        return f"{words[0]} {_titled_codes()[squash(''.join(words[1:]))]}"
    for index in range(len(words)):
        if name := _short_names().get(squash("".join(words[index:]))):
            return name
    if _CODE_WORDS.isdisjoint(squash(word) for word in words):
        return None
    state = _state_at(words, 0)
    if not state and squash(words[0]) in ("gl", "mgl"):
        return " ".join(["Mass. Gen. Laws", *words[1:]])
    if not state and not any(squash(word) == "code" for word in words[:1] + words[-1:]) and squash(words[-1]) != "law":
        return None
    spelled = [state[0]] if state else []
    for word in words[state[1] if state else 0 :]:
        word = (
            word.rstrip(",").capitalize()
            if word.isupper() and word.count(".") < 2 and word[0].isalpha()
            else word.rstrip(",")
        )
        if squash(word) not in _LEFT_OUT:
            spelled.append(_CODES["words"].get(word.rstrip("."), word))
    return " ".join(spelled) if len(spelled) > 1 else None
