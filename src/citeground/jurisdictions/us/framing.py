"""Give a citation the signal before it and the explanation after it."""

import re

from citeground.jurisdictions.us.details import read_details
from citeground.jurisdictions.us.mention import Mention

_SIGNAL = re.compile(
    r"""(?: (?: but \s )? (?: see | cf\.? ) (?: ,? \s? (?: also | generally ) )? (?: ,? \s? e\.\s?g\. )?
          | e\.\s?g\. | accord | compare | contra | quoting | citing | (?: quoted | cited ) \s in ) (?= ,? \Z )""",
    re.VERBOSE,
)
SIGNAL_ENDINGS = frozenset(
    ("see", "cf", "also", "generally", "e.g", "g", "accord", "compare", "contra", "quoting", "citing", "in")
)


def read_signal(text: str, end: int) -> str | None:
    """The introductory signal that ends at `end`, in lower case."""
    before = text[end - 48 : end] if end > 48 else text[:end]
    if before[-2:] in (". ", "; ") and before[-4:-2] not in ("Cf", "cf", ".g", " g"):
        return None
    words = before.lower().split()
    while words and words[-1] == ",":
        words.pop()
    if not words or words[-1].rpartition("(")[2].strip(",.[") not in SIGNAL_ENDINGS:
        return None
    signal = _SIGNAL.search(" ".join(words[-4:]).replace(" ,", ","))
    return signal[0] if signal else None


def frame(text: str, members: list[Mention], opens: int) -> None:
    """The first member of a list takes the words from `opens` and the signal; the last, the parentheticals."""
    first, last = members[0], members[-1]
    first.start = first.opens = opens
    first.signal = read_signal(text, opens)
    details = read_details(text, last.end, dated=False)
    last.closes, last.parentheticals = details.end, details.parentheticals
