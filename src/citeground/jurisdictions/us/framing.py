"""Give a citation the signal before it and the explanation after it."""

import re

from citeground.jurisdictions.us.details import read_details
from citeground.jurisdictions.us.mention import Mention

_SIGNAL = re.compile(
    r"""(?= [abceqs] ) \b
        (?: (?: but \s )? (?: see | cf\.? ) (?: ,? \s? (?: also | generally ) )? (?: ,? \s? e\.\s?g\. )?
          | e\.\s?g\. | accord | compare | contra | quoting | citing | (?: quoted | cited ) \s in ) (?= ,? \Z )""",
    re.VERBOSE,
)
SIGNAL_ENDINGS = frozenset(
    ("see", "cf", "also", "generally", "e.g", "g", "accord", "compare", "contra", "quoting", "citing", "in")
)
_LAST_LETTERS = ("ee", "EE", "f.", "Cf", "so", "ly", "g.", "rd", "re", "ra", "ing", "in")


def read_signal(text: str, end: int) -> str | None:
    """The introductory signal that ends at `end`, in lower case."""
    before = (text[end - 60 : end] if end > 60 else text[:end]).rstrip(" \t\r\n\f\xa0,")
    if not before.endswith(_LAST_LETTERS):
        return None
    if before.endswith((". See", "” See", "\nSee", "  See", "; see")) and "ut" not in before[-12:]:
        return "see"
    if before.endswith(("(quoting", "(citing")):
        return before.rpartition("(")[2]
    words = before.lower().rsplit(None, 4)[-4:]
    if words[-1] == "see" and "but" not in before[-12:].lower():
        return "see"
    signal = words[-1].rpartition("(")[2].strip(".[") in SIGNAL_ENDINGS and _SIGNAL.search(
        " ".join(words).replace(" ,", ",")
    )
    return signal[0].replace("e. g.", "e.g.") if signal else None


def frame(text: str, members: list[Mention], opens: int) -> None:
    """The first member of a list takes the words from `opens` and the signal; the last, the parentheticals."""
    first, last = members[0], members[-1]
    first.start = first.opens = opens
    first.signal = read_signal(text, opens)
    last.closes, _, last.parentheticals = read_details(text, last.end, dated=False)
