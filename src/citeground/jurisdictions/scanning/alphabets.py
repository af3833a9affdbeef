"""Tell quickly which alphabets a text is written in."""

import re

# Cyrillic text has stray Latin letters (IBANs, Roman numerals), but seldom in these shapes.
_LATIN = re.compile(
    r"""[A-Z] (?: [a-z]{2} | [a-z]?\.\s?[0-9A-Z] | [0-9]d | (?<= [0-9]\s[A-Z] ) [A-Z]{1,4} \s+ [0-9] )""", re.VERBOSE
)


def has_cyrillic(text: str) -> bool:
    return any(map(text.__contains__, "аеиітАЕИІТ"))


def has_latin(text: str) -> bool:
    return bool(_LATIN.search(text)) or not has_cyrillic(text)
