"""Reduce a word to what is left when case endings and typing damage are set aside."""

from functools import lru_cache

from citeground.jurisdictions.ua.patterns import pattern

APOSTROPHES = "'’ʼ`‘´′"
DASHES = r"\-‐‑‒–—−"  # The hyphen is escaped for use anywhere in a character class.
QUOTES = '"«»„“”‟'
BLANKED_LINK = "[ ]{0,800}+"
"""The spaces that are left of a Markdown link's address."""

# Typists mix keyboard layouts, so these Latin letters turn up inside Cyrillic words.
_LOOKALIKES = str.maketrans("ABCEHIKMOPTXaceikopxyïё", "АВСЕНІКМОРТХасеікорхуїе", APOSTROPHES + "\u00ad")

# "Цивільн|ого", "кодекс|ом", "Конституц|ією", "Уголовн|ый"
_ENDING = pattern(
    r"(?<=...)(?:ього|ьому|ьої|ьою|ого|ому|его|ією|ией|ами|ими|ія|ії|ію|ия|ии|ию|ій|ий|ый|ім|им|ым|их|іх"
    r"|ої|ою|ой|ом|ам|ах|ая|ую|[аяуюіиеь])$"
)
_TITLE_WORD = pattern(rf"\w+(?:[{APOSTROPHES}\"”]\w+)*")
_SAME_WORD = {"та": "і", "й": "і", "у": "в", "із": "з", "зі": "з"}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """ "Цивільного" gives "цивільн". An abbreviation such as "ЦКУ" has no ending to lose."""
    plain = word.translate(_LOOKALIKES)
    lower = plain.lower()
    if len(plain) <= 7 and sum(map(str.isupper, plain)) > 1 and not lower.startswith(("закон", "кодекс", "укр")):
        return lower
    return _ENDING.sub("", lower)


def title_words(title: str) -> tuple[str, ...]:
    """The stems of a law's title, with one spelling of each conjunction."""
    words = (stem(word.replace('"', "").replace("”", "").capitalize()) for word in _TITLE_WORD.findall(title))
    return tuple(_SAME_WORD.get(word, word) for word in words)
