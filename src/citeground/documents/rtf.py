"""Rich Text Format.

striprtf supplies the format's tables. Its converter is not used, because it drops footnotes, keeps
tracked deletions, and joins a superscript to the number before it.
"""

import re
from binascii import hexlify, unhexlify
from copy import copy
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from citeground.documents import limits
from citeground.documents.decoding import codec_named, tell_encoding
from citeground.documents.flow import NARROWEST_PICTURE_OF_TEXT, Aside, Break, Note, Picture, Piece, Raised, lay_out
from citeground.model.document import Document
from citeground.model.errors import DocumentError

_TOKEN = re.compile(
    rb"""(?P<text>    (?>(?: [^\\{}\r\n]++ | \\'[0-9a-fA-F]{2} [\r\n]*+ )+) )     # \'f1\'f2. 625
    | \\ (?P<word>    [a-zA-Z]{1,32} ) (?P<number> -?\d{1,10} )? \ ?           # \f0
    | \\ (?P<symbol>  . )                                                      # \~
    |    (?P<brace>   [{}] )""",
    re.VERBOSE | re.DOTALL,
)
_CHARACTERS = {**specialchars, "par": "\n\n", "\n": "\n\n", "\r": "\n\n", "_": "-", "row": "\n\n"}
_CHARACTERS |= {"cell": "\t", "nestcell": "\t", "nestrow": "\n\n", "column": "\n"}
_SHOWN = frozenset(
    {"footnote", "shp", "shpinst", "shpgrp", "shptxt", "field", "fldrslt", "object", "result", "shppict"}
)
# Each picture comes twice: as it was inserted, and under "nonshppict" for old readers.
_UNSHOWN = (destinations | {"fonttbl", "shprslt", "nonesttables", "nonshppict"}) - _SHOWN - {"rtf"}
# With one more for left, right and first pages.
_ASIDES = {f"{kind}{pages}": kind for kind in ("header", "footer") for pages in ("", "l", "r", "f")}
_ASIDES["annotation"] = "comment"
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_STAND_IN = re.compile(rb"\\u-?\d+ ?\\'[0-9a-fA-F]{2}")  # \u1089\'3f: the byte is for old readers alone.
_ANSI = "cp1252"  # The format's default.
_DEEPEST_GROUP = 1_000
_TWIPS_IN_AN_INCH = 1440
_NOT_HEX = re.compile(rb"[^0-9a-fA-F]+")


@dataclass(slots=True)
class _Drawing:
    """A picture while its group is being read."""

    digits: bytearray = field(default_factory=bytearray)
    twips: int | None = None
    percent: int = 100

    def may_hold_text(self) -> bool:
        return self.twips is None or self.twips * self.percent / 100 >= NARROWEST_PICTURE_OF_TEXT * _TWIPS_IN_AN_INCH


@dataclass(slots=True)
class _Group:
    """What holds from an opening brace to its closing one."""

    pieces: list[Piece]
    shown: bool = True
    font: int | None = None
    raised: bool = False
    hidden: bool = False
    deleted: bool = False
    fallback_length: int = 1
    is_property: bool = False
    drawing: _Drawing | None = None


def read(data: bytes, source: str) -> Document:
    reader = _Reader(data, source)
    document = lay_out(reader.read_body(), source, reader.stated_pages, reader.asides)
    cause = "an embedded file; open it in Word and save it apart"
    skipped = (DocumentError(f"{source}/object {number + 1}", cause) for number in range(reader.objects))
    return replace(document, skipped=tuple(skipped))


class _Reader:
    def __init__(self, data: bytes, source: str) -> None:
        self.data = data
        self.source = source
        self.stated_pages: int | None = None
        self.group = _Group([])
        self.code_page: str | None = None
        self.default_font: int | None = None
        self.font_code_pages: dict[int | None, str | None] = {}
        self.footnotes: list[Note] = []
        self.endnotes: list[Note] = []
        self.asides: list[Aside] = []
        self.objects = 0
        self.section_break: int | None = None
        self.to_skip = 0
        self.characters = 0
        self.high_surrogate = ""

    def read_body(self) -> list[Piece]:
        body = self.group.pieces
        outer: list[_Group] = []
        position = self.data.index(b"{")
        starred = False
        while (token := _TOKEN.search(self.data, position)) and len(outer) < _DEEPEST_GROUP:
            position = token.end()
            text, word, number, symbol, brace = token.groups()
            if text:
                self._text(text)
            elif word == b"bin":
                start, position = position, position + max(int(number or 0), 0)
                if self.group.drawing:
                    self.group.drawing.digits += hexlify(self.data[start:position])
            elif word:
                self._control(word.decode("ascii"), int(number) if number else None, starred)
            elif symbol:
                self._character(_CHARACTERS.get(symbol.decode("latin-1"), ""))
            elif brace == b"{":
                outer.append(self.group)
                self.group, self.to_skip = copy(self.group), 0
                self.group.drawing = None
            else:
                self._close_picture()
                self.group, self.to_skip = outer.pop(), 0
                if not outer:
                    return body
            starred = symbol == b"*"
        raise DocumentError(self.source, "a corrupt or truncated RTF file; save or download it again")

    def _control(self, word: str, number: int | None, starred: bool) -> None:
        group = self.group
        match word:
            case "u" if number is not None:
                self._unicode(number % 0x10000)
            case "uc":
                group.fallback_length = max(number or 0, 0)
            case "f":
                group.font = number
            case "deff":
                self.default_font = number
            case "ansicpg":
                self.code_page = codec_named(f"cp{number}")
            case "fcharset" if number and number > 2:  # The first three name no script.
                self.font_code_pages[group.font] = codec_named(charset_map.get(number, ""))
            case "plain":
                group.raised = group.hidden = group.deleted = False
                group.font = None
            case "super" | "sub" | "nosupersub" | "up":
                group.raised = word in ("super", "up") and number != 0
            case "v":
                group.hidden = number != 0
            case "deleted":
                group.deleted = number != 0
            case "nofpages":
                self.stated_pages = number
            case "page" | "softpage":
                self._add(Break.PAGE if word == "page" else Break.RENDERED)
            case "pagebb" if number != 0:
                self._add(Break.BEFORE_PARAGRAPH)
            case "sect":
                self._add("\n\n")
                self.section_break = len(group.pieces)
                self._add(Break.PAGE)
            case "sbknone" | "sbkcol":
                self._continue_page()
            case "footnote":
                self._open_note()
            case "ftnalt":
                self._make_endnote()
            case "shptxt":
                self._add("\n")
            case "pict":
                group.drawing = _Drawing()
            case "picwgoal" if group.drawing:
                group.drawing.twips = number
            case "picscalex" if group.drawing:
                group.drawing.percent = number or 100
            case "sp":
                # A shape's property, which is no text, though it may be a floating picture.
                group.is_property = True
            case "sv":
                pass
            case "objemb" if group.shown and not group.deleted:
                self.objects = min(self.objects + 1, limits.MAX_ATTACHMENTS)
            case "mac" | "pc" | "pca":
                self.code_page = _CODE_PAGES[word]
            case _ if word in _ASIDES:
                self.asides.append(Aside(_ASIDES[word]))
                group.pieces = self.asides[-1].content
                group.raised = group.hidden = False  # Old versions of Word hide a comment's mark.
            case _ if word in _UNSHOWN or (starred and word not in _SHOWN):
                group.shown = False
            case _ if word in _CHARACTERS:
                self._character(_CHARACTERS[word])

    def _continue_page(self) -> None:
        """A section says only after its break that it stays on the same page."""
        pieces, index = self.group.pieces, self.section_break
        if index is not None and pieces[index : index + 1] == [Break.PAGE]:
            pieces[index] = ""

    def _close_picture(self) -> None:
        drawing = self.group.drawing
        if drawing and drawing.digits and drawing.may_hold_text():
            self._add(Picture(unhexlify(drawing.digits[: len(drawing.digits) // 2 * 2])))

    def _open_note(self) -> None:
        note = Note(str(len(self.footnotes) + 1))
        if self._add(note):
            self.footnotes.append(note)
        self.group.pieces = note.content
        self.group.raised = False

    def _make_endnote(self) -> None:
        if self.footnotes and self.footnotes[-1].content is self.group.pieces:
            self.endnotes.append(self.footnotes.pop())
            self.endnotes[-1].label = str(len(self.endnotes))

    def _unicode(self, unit: int) -> None:
        if 0xD800 <= unit < 0xDC00:
            self.high_surrogate = chr(unit)
        elif 0xDC00 <= unit < 0xE000:
            pair = (self.high_surrogate + chr(unit)).encode("utf-16", "surrogatepass")
            self._write(pair.decode("utf-16", "replace"))
        else:
            self._write(chr(unit))
        self.to_skip = self.group.fallback_length

    def _character(self, text: str) -> None:
        self.to_skip = 0
        self._write(text)

    def _text(self, escaped: bytes) -> None:
        if not self.group.shown:
            return
        if self.group.drawing:
            self.group.drawing.digits += _NOT_HEX.sub(b"", escaped)
            return
        raw = _unescape(escaped)
        raw, self.to_skip = raw[self.to_skip :], max(self.to_skip - len(raw), 0)
        font = self.default_font if self.group.font is None else self.group.font
        self._write(raw.decode(self.font_code_pages.get(font) or self._code_page(raw), "replace"))

    def _code_page(self, raw: bytes) -> str:
        """Some court systems write Cyrillic bytes and declare no code page."""
        if self.code_page is None and not raw.isascii():
            tokens = _TOKEN.finditer(_STAND_IN.sub(b"", self.data))
            runs = (_unescape(token["text"] or b"") for token in tokens)
            sample = b" ".join(run for run in runs if not run.isascii())
            self.code_page = tell_encoding(sample) or _ANSI
        return self.code_page or _ANSI

    def _write(self, text: str) -> None:
        if text and not self.group.is_property:
            text = text.replace("\f", "\n")
            if self._add(Raised(text) if self.group.raised else text):
                self.characters += len(text)
                limits.enforce(self.source, self.characters, limits.MAX_CHARACTERS, "characters")

    def _add(self, piece: Piece) -> bool:
        group = self.group
        is_seen = group.shown and not group.hidden and not group.deleted
        if is_seen:
            group.pieces.append(piece)
        return is_seen


def _unescape(escaped: bytes) -> bytes:
    first, *rest = escaped.translate(None, b"\r\n").split(b"\\'")
    return first + b"".join(bytes([int(part[:2], 16)]) + part[2:] for part in rest)
