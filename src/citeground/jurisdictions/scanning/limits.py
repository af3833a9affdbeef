"""How many citations a text may give. Each costs a check some kilobytes, and a few letters can stand for a hundred."""

from citeground.model.errors import CitegroundError, DocumentError

MOST_CITATIONS = 100_000
_FROM_RANGES, _CHARACTERS_FOR_EACH = 2_000, 100


class TooManyCitations(CitegroundError):
    """A grammar's refusal, to which the scanner adds the document's name."""


def is_too_many(citations: int) -> bool:
    return citations > MOST_CITATIONS


def refuse_too_many(citations: int) -> None:
    if citations > MOST_CITATIONS:
        raise TooManyCitations(f"over the limit of {MOST_CITATIONS:,} citations; split it into smaller parts")


def refuse_too_many_in_all(source: str, citations: int) -> None:
    """The files of one archive share the limit."""
    if citations > MOST_CITATIONS:
        raise DocumentError(source, f"over the limit of {MOST_CITATIONS:,} citations; check its files apart")


def refuse_too_many_in_ranges(members: int, characters: int) -> None:
    """`members` leaves out each range's two ends, which the text spells out."""
    if members > (most := max(_FROM_RANGES, characters // _CHARACTERS_FOR_EACH)):
        raise TooManyCitations(
            f"its ranges of articles stand for more than {most:,} citations, the limit for a text of this length; "
            "cite narrower ranges, or split it into smaller parts"
        )
