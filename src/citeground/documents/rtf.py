"""Rich Text Format.

striprtf supplies the format's tables. Its converter is not used, because it drops footnotes, keeps
tracked deletions, and joins a superscript to the number before it.

Nearly all of a file is formatting and escaped letters, and a step in Python for each would cost more than finding the
citations. So a run of markup is turned once into the few steps that bear on the text, a run of text is unescaped
whole, and a group that shows nothing is passed over.
"""

import re
from binascii import hexlify, unhexlify
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from string import hexdigits
from typing import Any, NamedTuple

from striprtf.striprtf import charset_map, destinations, specialchars

from citeground.documents import limits
from citeground.documents.decoding import codec_named, tell_encoding
from citeground.documents.flow import NARROWEST_PICTURE_OF_TEXT, Aside, Break, Note, Picture, Piece, Raised, lay_out
from citeground.documents.rtf_escapes import NUMBER, decoder, unescape
from citeground.model.document import Document
from citeground.model.errors import DocumentError

# `re` holds memory for each turn of a group until it leaves an atomic one, so the turns are bounded.
_PLAIN = r"[^\\{}]*+"
_HEX = "[0-9a-fA-F][0-9a-fA-F]"
_WORD = rf"\\ (?: [a-tv-zA-Z] | u (?! {NUMBER} ) ) [a-zA-Z]{{0,31}}+ (?: {NUMBER} | ) \ ?+"  # \f0
_SYMBOL = rf"\\ (?! '{_HEX} ) [^a-zA-Z]"  # \~
_MARK = rf"{_WORD} | [{{}}\r\n] | \\\* [\r\n]{{0,9}}+ {_WORD} | {_SYMBOL}"
_BYTES = rf"(?>(?: (?>(?: \\'{_HEX} {_PLAIN} ){{1,1000}}) )*)"  # \'f1\'f2. 625
_UNITS = rf"(?>(?: \\u{NUMBER} (?: \\'{_HEX} | ) {_PLAIN} ){{0,1000}})"  # \u1089\'3f\u1090?. 625
_TOKEN = re.compile(
    rf"(?P<markup> (?>(?: {_MARK} ){{0,64}}) ) (?P<text> {_PLAIN} {_UNITS} {_BYTES} )".encode(), re.VERBOSE
)
_MARKS = re.compile(_MARK.encode(), re.VERBOSE)
_WORD_AND_NUMBER = re.compile(r"([a-zA-Z]+)(-?[0-9]+)?")


def _balanced(depth: int) -> str:
    """Anything but binary data, in whole groups that are nested no deeper than this."""
    group = rf"| \{{ {_balanced(depth - 1)} \}}" if depth else ""
    return rf"{_PLAIN} (?>(?: (?: \\ (?! bin[^a-zA-Z] ) . {group} ) {_PLAIN} ){{0,1000}})"


_PASSED_OVER = re.compile(
    rf"{_balanced(2)} (?: (?P<brace> [{{}}] ) | \\bin (?![a-zA-Z]) (?P<size> {NUMBER} )? \ ? )?".encode(),
    re.VERBOSE | re.DOTALL,
)
_FONT_OR_CHARSET = re.compile(rf"\\f(charset|)({NUMBER})".encode())
_PAGES = re.compile(rf"\\nofpages({NUMBER})".encode())
_STAND_IN = re.compile(rb"\\u-?\d+ ?\\'[0-9a-fA-F]{2}")  # \u1089\'3f: the byte is for old readers alone.
_ANY_UNIT = re.compile(rf"\\u{NUMBER} ?".encode())
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_HEX = bytes(set(range(256)) - set(hexdigits.encode()))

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
_ANSI = "cp1252"  # The format's default.
_DEEPEST_GROUP = 1_000
_TWIPS_IN_AN_INCH = 1440
_MOST_JOINED = 64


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
    font: int | None = None
    raised: bool = False
    hidden: bool = False
    deleted: bool = False
    fallback_length: int = 1
    is_property: bool = False
    drawing: _Drawing | None = None


_Step = tuple[Callable[["_Reader", Any], object], Any]
"""A method of the reader, and its argument."""


class _Plan(NamedTuple):
    """What a run of markup does."""

    steps: tuple[_Step, ...]
    cut: int = 0
    """Where binary data or a group that is not shown begins, if one does. The last step moves past it."""
    font: int | None = None
    """The font that it names, if it does nothing else."""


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
        self.position = 0
        self.stated_pages: int | None = None
        self.group = _Group([])
        self.outer: list[_Group] = []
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
        body, outer, position = self.group.pieces, self.outer, self.data.index(b"{")
        run: list[bytes] = []
        while (token := _TOKEN.match(self.data, position)) and token.end() > position:
            markup, text = token.groups()
            steps, cut, font = _plan(markup)
            # Word may name the same font again at each space, and that need not end a run.
            if font is None or font != self.group.font or len(run) >= _MOST_JOINED:
                if run:
                    self._text(b"\n".join(run))
                    run.clear()
                self.position = position + cut
                for step, argument in steps:
                    step(self, argument)
                    if not outer:
                        return body
                if cut:
                    position = self.position
                    continue
            if text:
                run.append(text)
            position = token.end()
        self._text(b"\n".join(run))
        raise self._corrupt()

    def _corrupt(self) -> DocumentError:
        return DocumentError(self.source, "a corrupt or truncated RTF file; save or download it again")

    def open_group(self, _: None) -> None:
        old = self.group
        self.outer.append(old)
        if len(self.outer) >= _DEEPEST_GROUP:
            raise self._corrupt()
        self.to_skip = 0
        self.group = _Group(
            old.pieces, old.font, old.raised, old.hidden, old.deleted, old.fallback_length, old.is_property
        )

    def close_group(self, _: None) -> None:
        drawing = self.group.drawing
        if drawing and drawing.digits and drawing.may_hold_text():
            self.add(Picture(unhexlify(drawing.digits[: len(drawing.digits) // 2 * 2])))
        self.group, self.to_skip = self.outer.pop(), 0

    def pass_over_group(self, _: None) -> None:
        passed, depth = bytearray(), 1
        while depth:
            found = _PASSED_OVER.match(self.data, self.position)
            if not found or not found[0] or len(self.outer) + depth > _DEEPEST_GROUP:
                raise self._corrupt()
            passed += found[0]
            self.position = found.end() + max(int(found["size"] or 0), 0)
            depth += (found["brace"] == b"{") - (found["brace"] == b"}")
        if b"\\fcharset" in passed or b"\\nofpages" in passed:
            self._read_declarations(passed.replace(b"\\\\", b"  "))
        self.group, self.to_skip = self.outer.pop(), 0

    def _read_declarations(self, unshown: bytearray) -> None:
        """All that matters in what is not shown is each font's script, and the count of pages."""
        for pages in _PAGES.finditer(unshown):
            self.stated_pages = int(pages[1])
        font = None
        for is_charset, number in map(re.Match.groups, _FONT_OR_CHARSET.finditer(unshown)):
            if not is_charset:
                font = int(number)
            elif int(number) > 2:  # The first three name no script.
                self.font_code_pages[font] = _codec_of(int(number))

    def take_binary(self, size: int) -> None:
        start, self.position = self.position, self.position + size
        if self.group.drawing:
            self.group.drawing.digits += hexlify(self.data[start : self.position])

    def set_font(self, number: int | None) -> None:
        self.group.font = number

    def set_plain(self, _: None) -> None:
        group = self.group
        group.raised = group.hidden = group.deleted = False
        group.font = None

    def set_on_group(self, setting: tuple[str, object]) -> None:
        setattr(self.group, *setting)

    def set_on_file(self, setting: tuple[str, object]) -> None:
        setattr(self, *setting)

    def set_on_picture(self, setting: tuple[str, object]) -> None:
        if self.group.drawing:
            setattr(self.group.drawing, *setting)

    def open_picture(self, _: None) -> None:
        self.group.drawing = _Drawing()

    def count_object(self, _: None) -> None:
        if not self.group.deleted:
            self.objects = min(self.objects + 1, limits.MAX_ATTACHMENTS)

    def end_section(self, _: None) -> None:
        self.add("\n\n")
        self.section_break = len(self.group.pieces)
        self.add(Break.PAGE)

    def continue_page(self, _: None) -> None:
        """A section says only after its break that it stays on the same page."""
        pieces, index = self.group.pieces, self.section_break
        if index is not None and pieces[index : index + 1] == [Break.PAGE]:
            pieces[index] = ""

    def open_aside(self, label: str) -> None:
        self.asides.append(Aside(label))
        self.group.pieces = self.asides[-1].content
        self.group.raised = self.group.hidden = False  # Old versions of Word hide a comment's mark.

    def open_note(self, _: None) -> None:
        note = Note(str(len(self.footnotes) + 1))
        if self.add(note):
            self.footnotes.append(note)
        self.group.pieces = note.content
        self.group.raised = False

    def make_endnote(self, _: None) -> None:
        if self.footnotes and self.footnotes[-1].content is self.group.pieces:
            self.endnotes.append(self.footnotes.pop())
            self.endnotes[-1].label = str(len(self.endnotes))

    def character(self, text: str) -> None:
        self.to_skip = 0
        self._write(text)

    def _text(self, escaped: bytes) -> None:
        group = self.group
        if group.drawing:
            group.drawing.digits += escaped.translate(None, _NOT_HEX)
            return
        font = self.default_font if group.font is None else group.font
        code_page, to_skip = self.font_code_pages.get(font) or self.code_page, self.to_skip
        text, self.to_skip = decoder(code_page or "ascii", group.fallback_length).read(escaped, to_skip)
        if not code_page and "\ufffd" in text:
            self.code_page, self.to_skip = self._likely_code_page, to_skip
            self._text(escaped)
        else:
            self._write(_SURROGATE.sub(self._pair, text).replace("\f", "\n"))

    @cached_property
    def _likely_code_page(self) -> str:
        """Some court systems write Cyrillic bytes and declare no code page."""
        texts = (token["text"] for token in _TOKEN.finditer(_STAND_IN.sub(b"", self.data)))
        runs = (unescape(run) for text in texts for run in _ANY_UNIT.split(text))
        return tell_encoding(b" ".join(run for run in runs if not run.isascii())) or _ANSI

    def _pair(self, half: re.Match[str]) -> str:
        """Markup may stand between the halves of a character."""
        if half[0] < "\udc00":
            self.high_surrogate = half[0]
            return ""
        return (self.high_surrogate + half[0]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _write(self, text: str) -> None:
        group = self.group
        if text and not (group.is_property or group.hidden or group.deleted):
            group.pieces.append(Raised(text) if group.raised else text)
            self.characters += len(text)
            if self.characters > limits.MAX_CHARACTERS:
                limits.enforce(self.source, self.characters, limits.MAX_CHARACTERS, "characters")

    def add(self, piece: Piece) -> bool:
        is_seen = not self.group.hidden and not self.group.deleted
        if is_seen:
            self.group.pieces.append(piece)
        return is_seen


@lru_cache(maxsize=2048)
def _plan(markup: bytes) -> _Plan:
    steps: list[_Step] = []
    marks = _MARKS.findall(markup)
    for index, own in enumerate(map(_steps_of_mark, marks)):
        if not own:
            continue
        if steps and steps[-1][0] is own[0][0] is _Reader.set_font:
            steps.pop()
        steps += own
        if own[-1][0] in (_Reader.take_binary, _Reader.pass_over_group):
            return _Plan(tuple(steps), cut=sum(map(len, marks[: index + 1])))
    is_only_a_font = len(steps) == 1 and steps[0][0] is _Reader.set_font
    return _Plan(tuple(steps), font=steps[0][1] if is_only_a_font else None)


@lru_cache(maxsize=4096)
def _steps_of_mark(mark: bytes) -> tuple[_Step, ...]:
    written = mark.decode("latin-1")
    if written in "{}":
        return ((_Reader.open_group if written == "{" else _Reader.close_group, None),)
    if not (word := _WORD_AND_NUMBER.search(written)):
        return () if written.isspace() else ((_Reader.character, _CHARACTERS.get(written[1], "")),)
    starred = written[1] == "*"
    step = _step_of_word(word[1], int(word[2]) if word[2] else None, starred)
    return (_steps_of_mark(rb"\*") if starred else ()) + ((step,) if step else ())


def _step_of_word(word: str, number: int | None, starred: bool) -> _Step | None:
    match word:
        case "bin":
            return _Reader.take_binary, max(number or 0, 0)
        case "uc":
            return _Reader.set_on_group, ("fallback_length", max(number or 0, 0))
        case "f":
            return _Reader.set_font, number
        case "deff":
            return _Reader.set_on_file, ("default_font", number)
        case "ansicpg":
            return _Reader.set_on_file, ("code_page", codec_named(f"cp{number}"))
        case "mac" | "pc" | "pca":
            return _Reader.set_on_file, ("code_page", _CODE_PAGES[word])
        case "nofpages":
            return _Reader.set_on_file, ("stated_pages", number)
        case "plain":
            return _Reader.set_plain, None
        case "super" | "sub" | "nosupersub" | "up":
            return _Reader.set_on_group, ("raised", word in ("super", "up") and number != 0)
        case "v":
            return _Reader.set_on_group, ("hidden", number != 0)
        case "deleted":
            return _Reader.set_on_group, ("deleted", number != 0)
        case "page" | "softpage":
            return _Reader.add, Break.PAGE if word == "page" else Break.RENDERED
        case "pagebb" if number != 0:
            return _Reader.add, Break.BEFORE_PARAGRAPH
        case "sect":
            return _Reader.end_section, None
        case "sbknone" | "sbkcol":
            return _Reader.continue_page, None
        case "footnote":
            return _Reader.open_note, None
        case "ftnalt":
            return _Reader.make_endnote, None
        case "shptxt":
            return _Reader.add, "\n"
        case "pict":
            return _Reader.open_picture, None
        case "picwgoal":
            return _Reader.set_on_picture, ("twips", number)
        case "picscalex":
            return _Reader.set_on_picture, ("percent", number or 100)
        case "sp":
            # A shape's property, which is no text, though it may be a floating picture.
            return _Reader.set_on_group, ("is_property", True)
        case "sv":
            pass
        case "objemb":
            return _Reader.count_object, None
        case _ if word in _ASIDES:
            return _Reader.open_aside, _ASIDES[word]
        case _ if word in _UNSHOWN or (starred and word not in _SHOWN):
            return _Reader.pass_over_group, None
        case _ if word in _CHARACTERS:
            return _Reader.character, _CHARACTERS[word]
    return None


@lru_cache(maxsize=256)
def _codec_of(charset: int) -> str | None:
    return codec_named(charset_map.get(charset, ""))
