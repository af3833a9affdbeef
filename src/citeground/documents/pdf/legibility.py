"""Tells a text layer that says something from one that holds only glyph codes."""

import re

# Control codes, private-use codes and the replacement character: what a font with no Unicode map yields.
_NOT_A_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# A font subset numbers its glyphs from "!" upwards, so the commonest letters come out as these.
_RARE_SIGN = re.compile(r"""[!"#%&+<>@\\^`{}~]""")
# Cyrillic in a font that claims to be Western: "Ñòàòòÿ".
_ACCENTED_WORD = re.compile("[À-ÿ]{4,}")
_COMMON_WORD = re.compile(r"\b(?:the|and|of|to|in|for|v|та|що|на|до|від|ст)\b", re.IGNORECASE)
_FEWEST_CHARACTERS = 20


def is_garbled(text: str, *, is_unmapped: bool) -> bool:
    """`is_unmapped` says that the PDF names no character for most glyphs, so that the text is a guess.

    The guess is right for the many old fonts that number their glyphs as ASCII does.
    """
    length = len("".join(text.split()))
    if length < _FEWEST_CHARACTERS:
        return False
    if len(_NOT_A_CHARACTER.findall(text)) > length * 0.15:
        return True
    if len(_COMMON_WORD.findall(text)) * 300 > length:
        return False
    return (
        is_unmapped
        or len(_RARE_SIGN.findall(text)) > length * 0.15
        or sum(map(len, _ACCENTED_WORD.findall(text))) > length * 0.3
    )
