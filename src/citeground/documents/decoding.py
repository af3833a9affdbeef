"""Bytes to text. One library call decodes them, and a result that cannot be the author's text is refused."""

import codecs
import re
from collections.abc import Sequence

from charset_normalizer import CharsetMatch, from_bytes

from citeground.documents.formats import SAVE_AS
from citeground.model.errors import DocumentError

# Given every encoding that it knows, the library takes a short file for Chinese or Baltic.
_UNICODE = ("utf_8", "utf_16", "utf_32")
_COMMON = (*_UNICODE, "cp1252", "cp1251")
_RARE = ("mac_roman", "cp1125", "cp866", "koi8_u", "iso8859_5", "mac_cyrillic")
_ENOUGH_TO_TELL_A_RARE_ONE = 300  # Bytes.
_HANDICAP = 0.01  # By how much less noisy a rare encoding's text must be.
# Editors and HTTP clients declare these whatever the bytes are.
_DECLARED_BY_DEFAULT = ("utf-8", "utf-8-sig", "ascii", "iso8859-1")
# Citations are mostly signs and digits, and an LLM's answer has emoji: the default of 0.2 rejects both as noise.
_MOST_NOISE = 10.0
# The default of five samples can miss the only Cyrillic in a page of markup.
_SAMPLES = 64
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x13\x16-\x1a]")  # DOS wrote ¶ and § as 14 and 15.
_SURELY_UTF_8 = re.compile(
    rb"""\xc2 [\xa7\xb6]                                    # a section or paragraph sign
    | \xe2\x80 [\x90-\xa6]                                  # a dash or a curly quotation mark
    | (?: \xd0 [\xb0-\xbf] | \xd1 [\x80-\x8f] ){2}          # two small Cyrillic letters""",
    re.VERBOSE,
)
_FOREIGN_WORD = re.compile(r"[^\x00-\x7f]+")
_GARBLED_WORD = re.compile(
    r"""[À-ÿ]{4} | \b [а-я] [А-Я]{2}                      # "Статті" as "Ñòàòò³" or "уФБФФ¦"
    | [ÒТ] (?<= [\s(] . ) [A-Za-z]{2} | [ÓÕÑÐУХСР] (?<= [a-z]{2} . | [a-z][.,] . )   # Mac Roman's “ ” ’ — –""",
    re.VERBOSE,
)
_GARBLED_UKRAINE = re.compile("кра[є»]н")  # Some code pages differ only in a few letters, of which "ї" is one.
# All that is left of Ukrainian in a Western encoding, and of its "і" in DOS's Russian one.
_LOST_LETTERS = re.compile(r"\?(?:(?<=[а-я]\?)[а-я]|\?\?++(?= \?\?))")
_FEWEST_WORDS_TO_A_LOSS = 20


def decode(data: bytes, source: str, charset: str | None = None) -> str:
    """`charset` is the one that the file or the request declares, if it declares any."""
    match = _match(data, _encodings(data, source, charset))
    if match is None or _is_binary(text := str(match)):
        cause = "binary, or text in an unknown encoding such as UTF-16 with no byte order mark"
        raise DocumentError(source, f"{cause}; {SAVE_AS} in UTF-8")
    if "?" in text and len(_LOST_LETTERS.findall(text)) > 1 + text.count(" ") / _FEWEST_WORDS_TO_A_LOSS:
        cause = "letters became question marks, in an encoding that lacks them; save the original as UTF-8"
        raise DocumentError(source, cause)
    if not match.encoding.startswith("utf"):
        _refuse_if_misread(data, text, source)
    return text


def tell_encoding(data: bytes) -> str | None:
    match = _match(data, _COMMON)
    return None if match is None else match.encoding


def codec_named(charset: str) -> str | None:
    """Python's name for a charset, if it knows one."""
    try:
        return codecs.lookup(charset.lower().removeprefix("x-")).name
    except (LookupError, ValueError):
        return None


def _encodings(data: bytes, source: str, charset: str | None) -> Sequence[str]:
    """Those that the bytes may be in, likeliest first."""
    if not (declared := codec_named(charset or "utf-8")):
        raise DocumentError(source, f"declares the unknown charset {str(charset)[:40]!r}; use UTF-8")
    if declared in _DECLARED_BY_DEFAULT:
        return _COMMON + _RARE * (len(data) >= _ENOUGH_TO_TELL_A_RARE_ONE)
    own = declared.replace("-", "_")
    return (own,) if own.startswith("utf") else (*_UNICODE, own)


def _match(data: bytes, encodings: Sequence[str]) -> CharsetMatch | None:
    """Other encodings are next to never valid UTF-8 by chance, though they can make a tidier text of its bytes."""

    def rank(match: CharsetMatch) -> tuple[bool, float, float]:
        is_rare = set(match.could_be_from_charset).isdisjoint(_COMMON)
        return match.encoding != "utf_8", match.chaos + _HANDICAP * is_rare, -match.coherence * is_rare

    found = from_bytes(
        data, steps=_SAMPLES, threshold=_MOST_NOISE, cp_isolation=list(encodings), preemptive_behaviour=False
    )
    return min(found, key=rank, default=None)


def _is_binary(text: str) -> bool:
    """Real exports hold a stray control character or two, so one proves nothing."""
    head = text[:8192]
    return len(_CONTROL.findall(head)) > 1 + len(head) // 50


def _refuse_if_misread(data: bytes, text: str, source: str) -> None:
    """Any bytes are some text in a single-byte encoding, but one in which no citation would be found."""
    if _SURELY_UTF_8.search(data):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = f"UTF-8, but line {line} has a byte of another encoding or a letter cut in half"
        raise DocumentError(source, f"{cause}; retype the odd character there and save it as UTF-8")
    if _GARBLED_UKRAINE.search(text) or len(_GARBLED_WORD.findall(text)) * 10 > len(_FOREIGN_WORD.findall(text)):
        cause = "text in an old encoding, such as Mac Roman or CP866, that cannot be told for sure"
        raise DocumentError(source, f"{cause}; open it in an editor and save it as UTF-8")
