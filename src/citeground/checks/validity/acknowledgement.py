"""Does the document itself say that an authority is no longer the law?"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from citeground.checks.examination import Examination
from citeground.model.citation import Citation

_UNDONE = r"""(?: overruled | overturned | reversed | vacated | abrogated | superseded | disapproved
                | repealed | renumbered | recodified | transferred )"""
_NO_NEW_SENTENCE = r"(?:(?![a-z)”\"]{4}\.\s+[A-Z]|\)\.\s|;).)"
# Roe v. Wade, 410 U.S. 113 (1973), was overruled    … (repealed 1996)    … is no longer good law
_AFTER = re.compile(
    rf"""{_NO_NEW_SENTENCE}{{0,160}}?
         (?: (?: [(,\[—] | \b (?: was | were | is | been | later | since | now | then | expressly ) ) \s* {_UNDONE} \b
               (?! \s+ (?! by\b | in\b | on\b | as\b | and\b | to\b | when\b | last\b | [0-9] ) \w )
           | no \s+ longer \s+ (?: good | the ) \s+ law | \b now \s+ codified )""",
    re.VERBOSE | re.DOTALL,
)
# Dobbs overruled Roe v. Wade,    (overruling Roe v. Wade,    former 28 U.S.C.
_BEFORE = re.compile(
    rf"\b(?:overrul(?:ed|ing|es)|overturn(?:ed|ing|s)|abrogat(?:ed|ing)|repeal(?:ed|ing)|former)\b{_NO_NEW_SENTENCE}{{0,140}}\Z",
    re.DOTALL,
)
_DENIAL = re.compile(r"\b(?:not|never|n['’]t|nor|no (?!longer)\w+|declin\w+|without|whether|if|should)\b")
_INVALID = re.compile(
    r"""unconstitutional | str(?:uck|ik\w+) \s (?: \w+ \s )? down | invalid | \b void | неконституційн
      | не \s відповіда\w+ \s Конституції | Конституційн\w+ \s Суд | \b КСУ \b | трати\w+ \s чинність""",
    re.VERBOSE | re.IGNORECASE,
)
_REACH = 400


class Admissions:
    """An admission in any one mention of an authority counts for all of them."""

    def __init__(self, examination: Examination) -> None:
        self._examination = examination
        self._known: dict[tuple[object, ...], bool] = {}

    def of_bad_law(self, citation: Citation) -> bool:
        return self._in_any_mention(citation, _is_acknowledged)

    def of_invalidity(self, citation: Citation) -> bool:
        return self._in_any_mention(citation, _admits_invalidity)

    def _in_any_mention(self, citation: Citation, admits: Callable[[Citation, str], bool]) -> bool:
        authority = citation.key or citation.name
        if (asked := (admits, authority)) not in self._known:
            self._known[asked] = any(admits(each, self._examination.text) for each in self._mentions[authority])
        return self._known[asked]

    @cached_property
    def _mentions(self) -> dict[str | None, list[Citation]]:
        mentions = defaultdict(list)
        for citation in self._examination.citations:
            mentions[citation.key or citation.name].append(citation)
        return mentions


def _is_acknowledged(citation: Citation, text: str) -> bool:
    if citation.acknowledged:
        return True
    after = _AFTER.match(" ".join(text[citation.end : citation.end + _REACH].split()))
    if after and not _DENIAL.search(after[0][-50:]) and " v. " not in after[0]:
        return True
    lead = " ".join(text[max(0, citation.start - _REACH) : citation.start].split())
    before = _BEFORE.search(lead)
    if not before or _DENIAL.search(lead[max(0, before.start() - 30) : before.start()]):
        return False
    # After "overruled by" or "overruled in" comes the case that did the overruling.
    return not re.match(r"\w+ (?:by|in|on)\b", before[0])


def _admits_invalidity(citation: Citation, text: str) -> bool:
    """A writer who speaks of invalidity in the same paragraph knows of the doubt, whichever side they take."""
    before = re.split(r"\n\s*\n", text[max(0, citation.start - _REACH) : citation.start])[-1]
    after = re.split(r"\n\s*\n", text[citation.end : citation.end + _REACH])[0]
    return _is_acknowledged(citation, text) or bool(_INVALID.search(" ".join(f"{before} {after}".split())))
