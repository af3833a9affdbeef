"""The stretch of text that a citation cannot be parted from."""

import re
from collections.abc import Sequence

from citeground.model.citation import Citation, Kind
from citeground.model.keys import split_key

_BETWEEN_MEMBERS = re.compile(r"[\s,–—-]*(?:(?:and|or|&|to|through|і|й|та|або)\s+)?")
_TO = re.compile(r" ?(?:[-‐‑–—]|to|through) ?")


def span_of(citation: Citation) -> tuple[int, int]:
    """With its name, pin and parentheticals."""
    return citation.start if citation.full_start is None else citation.full_start, citation.full_end or citation.end


def spans_with_lists(citations: Sequence[Citation], text: str) -> list[tuple[int, int]]:
    """One for each citation. The members of "§§ 1331, 1343 and 1367" share the code's name, so each gets the list's."""
    lists: list[list[Citation]] = []
    for citation in citations:
        last = lists[-1][-1] if lists and citation.kind is not Kind.CASE else None
        is_of_one_act = last and split_key(last.key or "")[0] == split_key(citation.key or "")[0]
        if last and is_of_one_act and _BETWEEN_MEMBERS.fullmatch(text[span_of(last)[1] : span_of(citation)[0]]):
            lists[-1].append(citation)
        else:
            lists.append([citation])
    spans = ((span_of(own[0])[0], max(span_of(each)[1] for each in own), len(own)) for own in lists)
    return [(start, end) for start, end, members in spans for _ in range(members)]


def is_one_range(first: Citation, second: Citation, text: str) -> bool:
    if (
        first.kind is Kind.CASE
        or not first.key
        or not second.key
        or split_key(first.key)[0] != split_key(second.key)[0]
    ):
        return False
    return second.start < first.end or bool(
        second.text[:1].isdecimal() and _TO.fullmatch(text, first.end, second.start)
    )
