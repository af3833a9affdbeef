"""Turn a run of RTF text, with its escaped bytes and characters, into a string."""

import codecs
import re
from binascii import a2b_qp
from functools import lru_cache

NUMBER = "-?+[0-9]{1,10}+"
_UNIT = re.compile(rf"({NUMBER}) ?(.*)".encode(), re.DOTALL)
_LONGEST_UNIT_KEPT = 16  # Bytes: a letter, its stand-in, and a few signs or digits.
_MOST_UNITS_KEPT = 10_000


class _Decoder(dict[bytes, str]):
    """Unescapes text. It remembers what each short stretch from one \\u to the next stands for, since they recur."""

    def __init__(self, code_page: str, fallback_length: int) -> None:
        self.decode = codecs.getdecoder(code_page)
        self.fallback_length = fallback_length

    def read(self, escaped: bytes, to_skip: int) -> tuple[str, int]:
        """`to_skip` counts the bytes that still stand in for an earlier character, before the text and after it."""
        first, *units = escaped.split(b"\\u")
        raw = unescape(first)
        text = self.decode(raw[to_skip:], "replace")[0]
        if units:
            text += "".join(map(self.__getitem__, units))
            raw, to_skip = _unit(units[-1])[1], self.fallback_length
        return text, max(to_skip - len(raw), 0)

    def __missing__(self, unit: bytes) -> str:
        character, raw = _unit(unit)
        text = character + self.decode(raw[self.fallback_length :], "replace")[0]
        if len(unit) <= _LONGEST_UNIT_KEPT:
            if len(self) >= _MOST_UNITS_KEPT:
                self.clear()
            self[unit] = text
        return text


decoder = lru_cache(maxsize=16)(_Decoder)


def _unit(escaped: bytes) -> tuple[str, bytes]:
    """The character that a number names, and the bytes after it."""
    _, number, rest, _ = _UNIT.split(escaped, 1)
    return chr(int(number) % 0x10000), unescape(rest)


def unescape(escaped: bytes) -> bytes:
    """Quoted-printable differs only in its sign."""
    return a2b_qp(escaped.replace(b"=", b"=3D").replace(b"\\'", b"\\=").translate(None, b"\\\r\n"))
