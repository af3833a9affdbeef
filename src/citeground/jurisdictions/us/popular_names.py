"""An act's popular name beside a section of the Code that is no part of that act."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from citeground.jurisdictions.impossibility import inconsistent
from citeground.jurisdictions.us.tables import own_table
from citeground.model.citation import Citation, Form
from citeground.model.language import joined, phrase
from citeground.model.observation import Observation

Spans = Mapping[str, Sequence[Sequence[int]]]

_SECTION = re.compile(r"us:([0-9]+) U\.S\.C\. § ([0-9]+)")
# What stands between "Fair Labor Standards Act" and its citation: of 1938 (“FLSA”), as amended,
_AFTER_THE_NAME = re.compile(
    r"""(?P<name> .* (?: Act | Statute | Amendments | \b [A-Z]{2,6} ) ) (?P<year> \s of \s [0-9]{4} )?
        (?: ,? \s \( [^()0-9]{2,30} \) )? (?: ,? \s as \s amended )?
        (?: , \s | ,? \s \( | ,? \s \(? codified \s (?: as \s amended \s )? at \s ) \Z""",
    re.VERBOSE,
)
_THE_REST = r"(?P<rest> ,? \s* et \.? \s* seq \b \.? )?"
_IN_A_PARENTHETICAL = re.compile(
    rf'{_THE_REST} \s* \( (?: the \s )? [“"]? (?P<name> [^()“”"]{{3,80}} ) [”"]? \)', re.VERBOSE
)
_ET_SEQ = re.compile(r",?\s*et\.?\s*seq\b")
_LIST_GOES_ON = re.compile(r"(?:\s?\(\w{1,4}\))*,?\s+(?:and|or)\b|,\s+(?:the\s|[0-9§])")
_AMENDING = re.compile(r"\b(?:amended|added|modified|incorporated) by (?:the )?\Z")
_VIOLATED = re.compile(r"\bviolat(?:e[sd]?|ing|ions? of)\s+\Z")
_WORD = re.compile(r"[a-z0-9]+")
_BEFORE_A_NAME = "The", "Federal", "Under", "See"
_REACH = 160
_MOST_WORDS = 10


def misnamed_act(citation: Citation, text: str) -> Iterator[Observation]:
    if citation.form is not Form.FULL or not (cited := _SECTION.match(citation.key or "")):
        return
    before = re.sub(r"\s+", " ", text[max(0, citation.start - _REACH) : citation.start])
    yield from _purpose_violated(citation, before)
    if not citation.text[:1].isdecimal() or "U" not in citation.text:
        return  # A later member of a list need not be of the act that the first is.
    is_whole = bool(_ET_SEQ.match(text, citation.end))
    after = _IN_A_PARENTHETICAL.match(text, citation.end)
    written = after and re.sub(r"\s+of\s+[0-9]{4}\Z", "", after["name"])
    if not written or _words(written) not in _names():
        # "Claims under the FLSA, 29 U.S.C. § 1132, and state law" names three things.
        is_listed = not is_whole and _LIST_GOES_ON.match(text, citation.end) and _is_in_a_list(before)
        written = None if is_listed else _name_ending(before)
    if not written:
        return
    name = _names()[_words(written)]
    table, title, number = own_table("popular_names"), cited[1], int(cited[2])
    own = table["acts"][name]["sections"]
    if _has(own, title, number) or (not is_whole and _has(table["beside_any_act"], title, number)):
        return
    owners = [other for other, act in table["acts"].items() if _has(act["sections"], title, number)]
    # Initials and titles are shared: the ADA is also the Airline Deregulation Act.
    if not owners and not {"act", "statute", "amendments"} & set(_words(written)):
        return
    home, [(first, _), *_] = next(iter(own.items()))
    whose = ""
    if len(owners) == 1:
        owner = owners[0] if owners[0].startswith("Title") else phrase("the {act}", act=owners[0])
        whose = phrase(", and this section is in {act}", act=owner)
    subject = name if name.startswith("Title") else phrase("The {act}", act=name)
    fact = phrase(
        "{subject} is not at {title} U.S.C. § {number}: a model-written table has it in title {home} near § {first}",
        subject=subject,
        title=title,
        number=number,
        home=home,
        first=first,
    )
    yield inconsistent(joined("", (fact, whose)), phrase("check the name and the section"), act=name, belongs_to=owners)


def _is_in_a_list(before: str) -> bool:
    return bool(re.search(r"\b(?:under|of|to|including|violat\w+) (?:the )?[A-Z][^.;]*\Z", before))


def _purpose_violated(citation: Citation, before: str) -> Iterator[Observation]:
    """§ 1692(e) is real, so only what is said of it can show that § 1692e is meant."""
    section, pin = (citation.key or "").removeprefix("us:"), (citation.pin or "").partition(",")[0]
    if (
        re.fullmatch(r"\([a-e]\)", pin)
        and _VIOLATED.search(before)
        and section in own_table("popular_names")["purposes"]
    ):
        fact = phrase("{section}{pin} states findings or a purpose, which cannot be violated", section=section, pin=pin)
        yield inconsistent(
            fact, phrase("{section}{pin} may be meant", section=section, pin=pin[1]), meant=section + pin[1]
        )


def _name_ending(before: str) -> str | None:
    """The name just before a citation, unless it is the end of a longer one, or that of an act that amended another."""
    if not (found := _AFTER_THE_NAME.match(before)):
        return None
    words = found["name"].split()
    for start in range(max(0, len(words) - _MOST_WORDS), len(words)):
        name = " ".join(words[start:])
        known = [each for each in (name + (found["year"] or ""), name) if _words(each) in _names()]
        if known and name.lstrip('(“"')[:1].isupper():
            last = words[start - 1] if start else "the"
            is_part_of_another = last[-1].isalpha() and last[0].isupper() and last not in _BEFORE_A_NAME
            return None if is_part_of_another or _AMENDING.search(" ".join([*words[:start], ""])) else known[0]
    return None


def _has(spans: Spans, title: str, number: int) -> bool:
    return any(first <= number <= last for first, last in spans.get(title, ()))


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in _WORD.findall(name.lower()) if word != "and")


@cache
def _names() -> dict[tuple[str, ...], str]:
    acts = own_table("popular_names")["acts"]
    return {_words(spelling): name for name, act in acts.items() for spelling in (name, *act.get("also", ()))}
