"""Bytes to text."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from citeground.documents.formats import SAVE_AS
from citeground.model.errors import DocumentError

# Given every encoding that it knows, the library takes a short file for Chinese or Baltic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]
# Citations are mostly signs and digits, and an LLM's answer has emoji: the default of 0.2 rejects both as noise.
_MOST_NOISE = 10.0
# The default of five samples can miss the only Cyrillic in a page of markup.
_SAMPLES = 64
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


def decode(data: bytes, source: str, charset: str | None = None) -> str:
    """`charset` is the one that the file or the request declares, if it declares any."""
    if charset:
        try:
            return data.decode(charset, "replace").removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            raise DocumentError(source, f"declares the unknown charset {charset[:40]!r}; use UTF-8") from error
    match = _match(data)
    if match is None or _is_binary(str(match)):
        raise DocumentError(source, f"binary, or text in an unknown encoding; {SAVE_AS} in UTF-8")
    return str(match)


def tell_encoding(data: bytes) -> str | None:
    match = _match(data)
    return None if match is None else match.encoding


def _match(data: bytes) -> CharsetMatch | None:
    """Other encodings are next to never valid UTF-8 by chance, though they can make a tidier text of its bytes."""
    found = from_bytes(data, steps=_SAMPLES, threshold=_MOST_NOISE, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return min(found, key=lambda match: match.encoding != "utf_8", default=None)


def _is_binary(text: str) -> bool:
    """Real exports hold a stray control character or two, so one proves nothing."""
    head = text[:8192]
    return len(_CONTROL.findall(head)) > 1 + len(head) // 50
