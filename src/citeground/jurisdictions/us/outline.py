"""A copy of a text in which each character stands for its class, to search quickly for a shape.

`re` finds a literal ten times faster than a member of a class. In the outline every digit is the
literal "0" and every capital the literal "A", at the same offsets as in the text.
"""

import string

_CLASSES = {
    "0": string.digits,
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    " ": string.whitespace + "\xa0\x85",
}
_TABLE = bytes.maketrans(
    "".join(_CLASSES.values()).encode("latin-1"),
    "".join(mark * len(members) for mark, members in _CLASSES.items()).encode(),
)
_WIDE_SPACES = "\u2002\u2003\u2005\u2007\u2008\u2009\u200a\u202f\u2028\u2029\u3000"


def outline_of(text: str) -> bytes:
    """ "347 U.S. 483" gives b"000 A.A. 000". Characters beyond Latin-1 become "?"."""
    for space in _WIDE_SPACES:
        if space in text:  # Many times faster than a `replace` that finds nothing.
            text = text.replace(space, " ")
    return text.encode("latin-1", "replace").translate(_TABLE)
