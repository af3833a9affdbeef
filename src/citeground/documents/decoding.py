"""Bytes to text."""

import re

from charset_normalizer import from_bytes

from citeground.documents.formats import SAVE_AS
from citeground.model.errors import DocumentError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes, source: str) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None or _CONTROL.search(str(match)):
        raise DocumentError(source, f"binary, or text in an unknown encoding; {SAVE_AS} in UTF-8")
    return str(match)
