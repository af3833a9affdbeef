"""Words, in the one form in which a quotation's and a source's are compared."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from citeground.model.word_lists import WordLists

WORDS = WordLists(Path(__file__).with_name("words.toml"))
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LETTER = rf"[^\W\d_{RAISED}]"
# A source's own brackets, as in "[t]he", are a part of the word.
WORD = re.compile(rf"{_LETTER}++(?>(?:['’ʼ`\[\]]{_LETTER}++)*)|[0-9]++|[§&%]|[{RAISED}]++")
_ELLIPSIS = re.compile(r"[(\[<]?(?:\.\s{0,3}\.\s{0,3}\.(?:\s{0,3}\.)*|…|\*\s{0,3}\*\s{0,3}\*)[)\]>]?")
_QUOTED_WORD = re.compile(
    rf"""(?P<adapted> {_LETTER}*+ (?>(?: \[ (?>(?: {_LETTER} | ['’ ] ){{0,9}}) \] {_LETTER}*+ )+) (?: ['’]s \b )? )
       | (?P<supplied> \[ [^\[\]]*+ \] )
       | {_LETTER}++ (?>(?: ['’ʼ`] {_LETTER}++ )*) | [0-9]++ | [§&%] | [{RAISED}]++""",
    re.VERBOSE,
)
# What a raised number is a part of: Article 111¹    10⁶    20 m²
_TAKES_AN_INDEX = re.compile(r"(?:\b[Aa]rt(?:icles?|s?\.)\s[0-9]+|(?<![0-9.,])\b10|\b(?:[ckmксм]?[mм]|ft))\Z")
# Ukrainian law numbers whatever is inserted so: стаття 111¹, розділ IV¹
_NUMERAL = re.compile(r"[0-9IVXІХ]")
_UKRAINIAN = re.compile("[а-яіїє]")
_REACH = 40
_BRACKETED = re.compile(r"\[[^\]]*\]")
_SIGNS = {"§": "section", "&": "and", "%": "percent"}
# Typists mix the Latin and Cyrillic letters that look alike.
CYRILLIC, LATIN = "аеіїорсух", "aeiiopcyx"
_PLAIN = str.maketrans(CYRILLIC, LATIN, "'’ʼ`[] ") | {ord("æ"): "ae", ord("œ"): "oe"}


class Role(Enum):
    PLAIN = auto()
    ADAPTED = auto()
    """Partly in brackets: "tak[ing]"."""
    SUPPLIED = auto()
    """Wholly in brackets: "[the tenant]"."""


class Token(NamedTuple):
    word: str
    start: int
    end: int
    role: Role = Role.PLAIN


@lru_cache(maxsize=65536)
def plain(written: str) -> str:
    word = written.lower()
    if word.isascii() and word.isalnum():
        return word
    letters = unicodedata.normalize("NFKD", word.translate(_PLAIN))
    return _SIGNS.get(word) or "".join(letter for letter in letters if letter.isalnum())


def source_tokens(body: str, start: int, end: int) -> list[Token]:
    return [Token(plain(word[0]), *word.span()) for word in _words(WORD, body, start, end)]


def _words(pattern: re.Pattern[str], text: str, start: int, end: int) -> list[re.Match[str]]:
    """Without footnotes' marks."""
    found = pattern.finditer(text, start, end)
    return [word for word in found if word[0][0] not in RAISED or _is_an_index(text, word.start())]


def _is_an_index(text: str, at: int) -> bool:
    start = max(0, at - _REACH)
    is_inserted = at and _NUMERAL.match(text, at - 1) and _UKRAINIAN.search(text, start, at + _REACH)
    return bool(is_inserted or _TAKES_AN_INDEX.search(text, start, at))


def segments(quoted: str) -> list[list[Token]]:
    """The stretches between its ellipses that have a word of the source's."""
    edges = [0, *(edge for ellipsis in _ELLIPSIS.finditer(quoted) for edge in ellipsis.span()), len(quoted)]
    stretches = (
        [_quoted_token(word) for word in _words(_QUOTED_WORD, quoted, start, end)]
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    )
    return [tokens for tokens in stretches if any(token.role is not Role.SUPPLIED for token in tokens)]


def _quoted_token(word: re.Match[str]) -> Token:
    if not word.lastgroup:
        return Token(plain(word[0]), *word.span())
    if word["supplied"] or not _BRACKETED.sub("", word[0]).removesuffix("s").strip("'’"):
        return Token(word[0], *word.span(), Role.SUPPLIED)  # With its brackets, it equals no word of the source.
    return Token(plain(word[0]), *word.span(), Role.ADAPTED)


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(map(plain, WORDS.entries(name)))
