"""Pair a name and an address that do not stand in the usual order, or side by side."""

import re
from itertools import zip_longest

from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.names import Lead
from citeground.jurisdictions.us.party_words import REACH
from citeground.model.citation import Kind

_MARK = r"(?P<mark>[⁰¹²³⁴-⁹]{1,3}|\[\^\w{1,6}\])"  # ¹, or Markdown's [^1]
_NOTE_OPENS = re.compile(rf"\n{_MARK}:?\s*+(?:See\s++)?\Z")
_MARK_IN_TEXT = re.compile(rf"(?<![\n⁰¹²³⁴-⁹]){_MARK}")
_MARK_OPENS = re.compile(r"[⁰¹²³⁴-⁹\[]")
# 367 U.S. 643 – Mapp v. Ohio    | 367 U.S. 643 | 1961 | Mapp v. Ohio |
_NEXT_IN_ROW = re.compile(r" *+(?:[|\t:–—-][ \t]*+(?:[12][0-9]{3} *+)?){1,4}")
_NEXT_IN_PROSE = re.compile(r" *+,? *+")
_ENDS_A_CLAUSE = re.compile(r" *+(?:[.;)]|\r?\n|\Z)")
_NEXT_ROW = re.compile(r"[^,\n]*+\n")
_IN_BRACKETS = re.compile(r"\([ \t]*+\Z")
# at 799, 109 S. Ct. 1494
_AFTER_A_PIN = re.compile(r"\bat\s+(?:pp?\.\s*)?[0-9][-–0-9]*(?:,?\s*nn?\.\s*[0-9]+)?\s*,\s")
_SENTENCE_END = re.compile(r"[a-z)”][.;?!][”\"]?\s+[A-Z]|;")
_DISCUSSED = re.compile(r"\b[Ii]n\s++[A-Z][^;\n]{0,80}?\sv\.?\s")
# "In Terry, the Court…" and "the stop in Terry was…" turn to a case that has only its short name.
_TURNS_TO_ANOTHER = re.compile(r"\bIn\s++[A-Z][a-z]++ ?,|\bin\s++[A-Z][a-z]++ ?(?:, holding|\s(?:was|held)\b)")
_NEXT_ENTRY = re.compile(r"\n[ \t]*+(?:[0-9]{1,2}\.|#++) ")
_MOST_NAMES = 4


def is_anothers_name(text: str, lead: Lead, start: int, previous: Mention | None) -> bool:
    """Whether the name before the address at `start` only happens to end there."""
    floor = previous.closes if previous else 0
    if _NOTE_OPENS.search(text, start - 12, start):
        return True
    if previous and not previous.name and _NEXT_IN_ROW.fullmatch(text, floor, lead.start):
        # A list that gives each address before its name.
        return previous.kind is Kind.CASE and bool(_NEXT_ROW.match(_gap(text, lead, start)))
    # "In Brown v. Board, the Court overruled Plessy v. Ferguson. 347 U.S. 483."
    ends_a_sentence = _gap(text, lead, start).strip() == "."
    return ends_a_sentence and bool(_DISCUSSED.search(text, max(floor, lead.start - REACH), lead.start))


def _gap(text: str, lead: Lead, start: int) -> str:
    """What stands between the name and the address."""
    return text[lead.start : start].rpartition((lead.name or " ").rpartition(" ")[2] or " ")[2]


def join_split_citations(text: str, mentions: list[Mention]) -> None:
    """Give each bare address the name that the text means for it."""
    case = Kind.CASE
    cases = [mention for mention in mentions if mention.kind is case]
    marked: dict[str, Mention] = {}
    names: list[Mention] = []  # Those since the last citation that no address has taken.
    taken = None
    for mention, following in zip_longest(cases, cases[1:]):
        if mention.shape == "name":
            if mention is not taken:
                names = [*names[1 - _MOST_NAMES :], mention]
            if mark := _mark_after(text, mention, following):
                marked[mark["mark"]] = _subject(text, names or [mention], mark.start()) or mention
            continue
        if not mention.name and not mention.shape and not mention.history:
            if note := _NOTE_OPENS.search(text, mention.start - 20, mention.start):
                named = marked.get(note["mark"])
            else:
                taken = _name_after(text, mention, following)
                named = taken or _name_before(text, mention, names)
            if named:
                mention.name, mention.name_is_inferred = named.name, True
        names.clear()


def _mark_after(text: str, named: Mention, following: Mention | None) -> re.Match[str] | None:
    """The first footnote mark in the rest of the name's sentence."""
    limit = min(named.end + REACH, following.start if following else len(text))
    opening = _MARK_OPENS.search(text, named.end, limit)
    mark = opening and _MARK_IN_TEXT.search(text, opening.start(), limit)
    return mark if mark and not _ends_between(text, named, mark.start()) else None


def _ends_between(text: str, named: Mention, place: int) -> bool:
    """Whether the name's sentence has ended before `place`. Its own last letter may stand before the full stop."""
    return bool(_SENTENCE_END.search(text, named.end - 1, place))


def _name_after(text: str, bare: Mention, named: Mention | None) -> Mention | None:
    """ "347 U.S. 483 (Brown v. Board)", or the next cell of a table."""
    if not named or named.shape != "name":
        return None
    if named.start < bare.closes:
        return named if _IN_BRACKETS.search(text, bare.end, named.start) else None
    is_apposed = _NEXT_IN_PROSE.fullmatch(text, bare.closes, named.start) and _ENDS_A_CLAUSE.match(text, named.end)
    return named if is_apposed or _NEXT_IN_ROW.fullmatch(text, bare.closes, named.start) else None


def _name_before(text: str, bare: Mention, names: list[Mention]) -> Mention | None:
    """ "In Camp v. Pitts, the Court…. 411 U.S. 138"."""
    if not names or bare.signal not in (None, "see") or _AFTER_A_PIN.search(text, bare.start - 24, bare.end):
        return None
    last = names[-1]
    if bare.start - last.end >= REACH:
        return None
    if _NEXT_ENTRY.search(text, last.end, bare.start) or _TURNS_TO_ANOTHER.search(text, last.end, bare.start):
        return None
    return _subject(text, names, bare.start) or (None if _ends_between(text, last, bare.start) else last)


def _subject(text: str, names: list[Mention], place: int) -> Mention | None:
    """The case that the last name's sentence is about, unless that name stands hard by `place`."""
    last = names[-1]
    if not text[last.end : place].strip(" ,(["):
        return last
    for named in reversed(names):
        if _ends_between(text, named, last.start + 1) or last.start - named.end >= REACH:
            break
        if text[max(0, named.start - 12) : named.start].lower().split()[-1:] == ["in"]:
            return named
    return None
