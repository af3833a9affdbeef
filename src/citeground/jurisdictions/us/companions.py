"""The names of cases that were decided together."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from citeground.jurisdictions.us.tables import own_table

_TOGETHER = re.compile(r"^\W*Together with (?=Nos?\.)(.*)", re.MULTILINE)
# No. 2,   Nos. 14-562 and 14-571,   No. 90, Misc.,
_NUMBER = re.compile(r"\bNos?\. ?[0-9][-–0-9A-Za-z]*+(?>(?:(?:,| and|, and| to) [0-9][-–0-9]*+)*)(?:, Misc\.)?[,.]? ")
# What follows a caption: ", also on appeal from", ". Certiorari to", "; and"
_AFTER_A_CAPTION = re.compile(
    r";|,? and\W*$|[,.]? (?:(?:also|both|all|each)\b|on (?:appeal|cert|writ|petition|error|cross|motion|appl)|argued)"
    r"|[,.] (?:[Aa]ppeals?|[Cc]ertiorari|[Cc]ertificates?|[Ee]rror|[Ww]rits?|On|from|Both|All|Argued|Submitted)\b"
)
_VERSUS = re.compile(r"\s(?:vs?|VS)\.?\s")
_MOST_CAPTIONS = 12
_LONGEST_CAPTION = 250


def decided_together(lead: str, text: str) -> list[str]:
    """Those in the note that the United States Reports put under the caption of the `lead` case."""
    numbered = (entry for note in _TOGETHER.findall(text) for entry in _NUMBER.split(note)[1:])
    captions = (_AFTER_A_CAPTION.split(entry[:_LONGEST_CAPTION])[0].strip(" ,") for entry in numbered)
    return list(with_same_spelt_out(lead, captions))


def with_same_spelt_out(lead: str, captions: Iterable[str]) -> Iterator[str]:
    """In "Same v. Mulcahy", the first party is that of the caption before. Only those of two sides are kept."""
    before = _VERSUS.split(lead)
    for caption in captions:
        if len(sides := _VERSUS.split(caption)) != 2:
            continue
        if len(before) == 2:
            sides = [last if _is_same(side) else side for side, last in zip(sides, before, strict=True)]
        if not any(map(_is_same, sides)):
            yield " v. ".join(before := sides)


def _is_same(side: str) -> bool:
    return side.strip(" .,").lower() in ("same", "the same")


def recalled_companions(key: str) -> list[str]:
    """From general knowledge, so they confirm nothing."""
    names: list[str] = own_table("companions").get(key.removeprefix("us:"), [])
    return names[1:]


def captions_in(full_caption: str) -> list[str]:
    """One for each "v.". Nothing shows where a case's last party ends, so the words between two go to both."""
    sides = _VERSUS.split(full_caption)[: _MOST_CAPTIONS + 1]
    return [f"{one} v. {other}" for one, other in pairwise(sides)] or [full_caption]
