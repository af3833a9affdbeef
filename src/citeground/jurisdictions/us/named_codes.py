"""State codes and other codes cited by name, and section numbers that stand alone."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from citeground.jurisdictions.us.federal_codes import is_plural, read_sections
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import OPENERS, is_abbreviation
from citeground.jurisdictions.us.names import read_signal
from citeground.jurisdictions.us.sections import STATE_NUMBER, SectionList
from citeground.jurisdictions.us.tables import own_table, squash, states
from citeground.model.citation import Form, Kind
from citeground.model.protocols import ActCatalog

SECTIONS = SectionList(STATE_NUMBER)

_CODES = own_table("codes")
_SIGNS = (re.compile(r"§\s?§?\s*+(?=[0-9])"), re.compile(r"ection(?<=\b[Ss]ection)s?\s++(?=[0-9])"))


def _spelled_loosely(names: list[str]) -> str:
    """A pattern for each name with or without its full stops: "R.C." also matches "RC"."""
    letters = sorted((re.findall(r"[A-Z][a-z]*", name) for name in names), key=len, reverse=True)
    return "|".join(r"\.?\ ?".join(parts) for parts in letters)


# R.C. 2305.10    CPLR 3211    735 ILCS 5/2-619
_UNSIGNED = re.compile(
    rf"(?:{_spelled_loosely([*_CODES['initials'], *_CODES['titled']])})\.?\s{{1,200}}+(?=[0-9]{{1,4}}[A-Z]?[-.:/][0-9]|[0-9]{{3}})"
)
_TITLE_OR_DATE = re.compile(
    r"(?:,?\s*(?P<unit>[Tt]it(?:le|\.)|[Cc]h?(?:apter|\.)|[Aa]rt\.)\s*(?P<title>[0-9]{1,4}[A-Z]?)|\s+19[0-9]{2})?,?\Z"
)
_CODE_WORDS = frozenset(("code", "stat", "stats", "statute", "statutes", "laws", "law", "regs", "cplr", "gl", "mgl"))
_JOINING_WORDS = frozenset(("&", "of", "and"))
_LEFT_OUT = frozenset(("ann", "annotated", "of", "the"))
_REGULATIONS = ("Admin.", "Regs.", "U.S.S.G.")


def read_named_codes(text: str, taken: list[Mention], catalog: ActCatalog) -> Iterator[Mention]:
    """Read the section signs that no mention in `taken`, which is in reading order, has used."""
    signs = [(match.start() - (match[0][0] == "e"), match.end()) for sign in _SIGNS for match in sign.finditer(text)]
    signs += [(match.end(), match.end()) for match in _UNSIGNED.finditer(text)]
    index = floor = 0
    for start, end in sorted(signs):
        while index < len(taken) and taken[index].start <= end:
            floor = max(floor, taken[index].end if taken[index].kind is not Kind.STATUTE else _reach(taken[index]))
            index += 1
        if end < floor:
            continue
        mentions = _read_at(text, floor, start, end, catalog)
        floor = mentions[-1].end if mentions else floor
        yield from mentions


def _reach(statute: Mention) -> int:
    """A public law's section sign comes after its number."""
    return statute.closes if statute.key and statute.key.startswith("us:Pub") else statute.end


def _read_at(text: str, floor: int, start: int, end: int, catalog: ActCatalog) -> list[Mention]:
    sign = text[start:end].strip()
    opens, words = _name_before(text, floor, start)
    code = _code_named(words) if words else None
    if code and code.endswith(("U.S.C.", "C.F.R.")):
        return read_sections(text, opens, end, code, is_plural(sign), catalog)
    if not code and not sign:
        return []
    mentions = []
    for section in SECTIONS.read(text, end, is_plural(sign)):
        mention = Mention(section.start, section.end, Kind.STATUTE, pin=section.subsection)
        if code:
            mention.key = f"us:{code} § {section.number}"
            mention.kind = Kind.REGULATION if any(word in code for word in _REGULATIONS) else Kind.STATUTE
        else:
            # A treatise, a contract or an act's own numbering has a name before its sign, or "of" after.
            is_named = bool(words) or text[section.end : section.end + 12].split()[:1] == ["of"]
            mention.form, mention.pointer = Form.SHORT, section.number
            mention.shape = "named section" if is_named else "section" if sign[0] == "§" else "section in words"
        mentions.append(mention)
    if mentions:
        mentions[0].start = mentions[0].opens = opens if code else start
        mentions[0].signal = read_signal(text, mentions[0].start)
    return mentions


def _name_before(text: str, floor: int, end: int) -> tuple[int, str]:
    """The capitalised words before a section sign, with a title or chapter, and where they begin."""
    floor = max(floor, end - 400)
    before = text[floor:end].rstrip()
    if not before or (before[-1].islower() and before.rpartition(" ")[2].islower()):
        return end, ""
    suffix = _TITLE_OR_DATE.search(before, max(0, len(before) - 24))
    assert suffix  # The pattern matches the empty string.
    position = start = floor + suffix.start()
    kept: list[str] = []
    for word in reversed(before[: suffix.start()].rsplit(None, 10)[-10:]):
        position = text.rfind(word, floor, position)
        bare = word.lstrip("([“\"")
        if bare.isdigit() and kept and squash("".join(kept)) in _titled_codes():
            return position + len(word) - len(bare), " ".join([bare, *kept])
        if word not in _JOINING_WORDS:
            if not bare[:1].isupper() or bare.rstrip(",") in OPENERS or bare == "The" or bare[-1] in ";:)”":
                break
            if bare[-1] == "." and not is_abbreviation(bare) and squash(bare) not in _CODE_WORDS | _LEFT_OUT:
                if not kept or len(bare) > 6:
                    break
            start = position + len(word) - len(bare)
        kept.insert(0, bare)
        if bare != word:
            break
    words = text[start : floor + suffix.start()].split()
    # The state opens the name; what stands before it is the end of a sentence or an act's popular title.
    for index in range(len(words) - 1):
        if index and _state_at(words, index) and not _state_at(words, index - 1):
            start, words = text.find(words[index], start + len("".join(words[:index]))), words[index:]
            break
    if words and suffix["title"]:
        words.append(f"{'tit.' if suffix['unit'][0] in 'Tt' else 'art.' if suffix['unit'][0] in 'Aa' else 'ch.'} {suffix['title']}")
    return start, " ".join(words)


def _state_at(words: list[str], index: int) -> tuple[str, int] | None:
    """The state named at `index`, and how many words name it."""
    for length in (2, 1):
        spelling = squash("".join(words[index : index + length]))
        if len(words) >= index + length and (state := "D.C." if spelling == "dc" else states().get(spelling)):
            return state, length
    return None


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
        word = word.rstrip(",").capitalize() if word.isupper() and word.count(".") < 2 and word[0].isalpha() else word.rstrip(",")
        if squash(word) not in _LEFT_OUT:
            spelled.append(_CODES["words"].get(word.rstrip("."), word))
    return " ".join(spelled) if len(spelled) > 1 else None
