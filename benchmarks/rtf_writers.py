"""Write a Ukrainian text as RTF, in the manner of several programs. No file of the register's own was at hand."""

import random
import re
from collections.abc import Callable, Iterator

_LINE = re.compile(r"((?:\\'..|\\[\\{}]|[^\\]){64})")
_BETWEEN_WORDS = re.compile(r"(?<=\\'..)[ ,.]+(?=\\')")
_CHARSETS = (0, 238, 204, 161, 162, 177, 178, 186, 163)
_PARAGRAPH = r"\pard\plain \ltrpar\qj \fi709\li0\ri0\widctlpar\wrapdefault\aspalpha\aspnum\faauto\adjustright\rin0\lin0"
_LETTERS = r"\rtlch\fcs1 \af0\afs24\alang1025 \ltrch\fcs0 \fs24\lang1058\langfe1049\cgrid\langnp1058\langfenp1049 "


def _escaped(text: str, form: str = r"\'{byte:02x}") -> str:
    """`form` is how a letter outside ASCII is written."""
    pairs = zip(text, text.encode("cp1251", "replace"), strict=True)
    return "".join(
        f"\\{sign}" if sign in "\\{}" else sign if sign.isascii() else form.format(byte=byte, unit=ord(sign))
        for sign, byte in pairs
    )


def _runs(line: str, chance: random.Random) -> Iterator[str]:
    """Word starts a run wherever a paragraph was once edited."""
    while line:
        length = chance.randint(1, 200)
        yield line[:length]
        line = line[length:]


def plain(text: str) -> str:
    """One run to a paragraph, and hardly a header."""
    body = _escaped(text).replace("\n", "}\\par\n\\pard\\qj\\fi709\\sl240\\slmult1{\\f0\\fs28\\lang1058 ")
    return rf"{{\rtf1\ansi\ansicpg1251\deff0{{\fonttbl{{\f0\fcharset204 Times New Roman;}}}}{{{body}}}}}"


def unicode(text: str) -> str:
    """Each letter by its number, with a question mark for old readers, as editing controls write."""
    body = _escaped(text, r"\u{unit}?").replace("\n", "\\par\r\n\\pard\\fi709\\qj\\plain\\f0\\fs28 ")
    return rf"{{\rtf1\ansi\ansicpg0\uc1\deff0{{\fonttbl{{\f0\fnil\fcharset204 Times New Roman;}}}}{body}}}"


def word(text: str) -> str:
    """With 90 fonts, 400 styles, a theme, an emblem, a table, a field and a note; and short runs on short lines."""
    chance = random.Random(len(text))
    edits = [chance.randrange(10**7) for _ in range(12)]

    def run(words: str) -> str:
        lines = _LINE.sub("\\1\r\n", _escaped(words))
        return rf"{{\rtlch\fcs1 \af0\afs28 \ltrch\fcs0 \f2\fs28\lang1058\insrsid{chance.choice(edits)} {lines}}}"

    def digits(size: int) -> str:
        return chance.randbytes(size).hex("\n", 126)

    fonts = "".join(
        rf"{{\f{number}\fbidi \froman\fcharset{charset}\fprq2{{\*\panose 02020603050405020304}}Times New Roman;}}"
        for number, charset in enumerate(_CHARSETS * 10)
    )
    styles = "".join(rf"{{\s{number}\ql \li0\ri0{_LETTERS}\sbasedon0 \snext0 Style {number};}}" for number in range(25))
    latent = "".join(rf"\lsdsemihidden1 \lsdunhideused1 \lsdlocked0 List {number};" for number in range(375))
    cells = rf"\trowd \trgaph108\cellx4785\cellx9570\pard\intbl {run('м. Київ')}\cell {run('копія')}\cell\row "
    link = rf'{{\field{{\*\fldinst {{HYPERLINK "https://example.org"}}}}{{\fldrslt {run("сайт суду")}}}}}'
    note = rf"{{\super\chftn{{\footnote {_PARAGRAPH}{{\super\chftn}}{run('Примітка.')}}}}}"
    body = "".join(
        f"{_PARAGRAPH}{_LETTERS}{''.join(map(run, _runs(line, chance)))}\r\n\\par " for line in text.split("\n")
    )
    return (
        rf"{{\rtf1\adeflang1025\ansi\ansicpg1251\uc1\deff0{{\fonttbl{fonts}}}{{\stylesheet{styles}}}"
        rf"{{\info{{\nofpages3}}}}{{\pict\picwgoal680\pngblip {digits(4000)}}}{body}{cells}{link}{note}"
        rf"{{\*\themedata {digits(3000)}}}{{\*\latentstyles{{\lsdlockedexcept {latent}}}}}"
        rf"{{\*\datastore {digits(1600)}}}}}"
    )


def word_by_words(text: str) -> str:
    """Where a file has a font for East Asian scripts too, Word names the font again after each word."""
    return _BETWEEN_WORDS.sub(r"\\loch\\f2 \\hich\\f2 \g<0>", word(text))


WRITERS: dict[str, Callable[[str], str]] = {write.__name__: write for write in (plain, unicode, word, word_by_words)}
