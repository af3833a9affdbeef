"""Changes and comments on a Word file's text, and leaves everything else in the file as it was."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from citeground.documents import limits
from citeground.documents.docx.parts import OpenPackage, Part, as_attribute
from citeground.documents.docx.places import Place, Places, Story
from citeground.documents.docx.reading import OUR_NAME
from citeground.documents.docx.runs import INSERTIONS, Runs, text_markup
from citeground.documents.package import DAMAGE, refuse_if_crowded
from citeground.model.errors import DocumentError

_SOURCE = "the Word file"
_WORD_OR_SIGN = re.compile(r"\w+|.", re.DOTALL)
_LINK = re.compile(r"https?://\S+")
_SMALL = '<w:sz w:val="18"/>'
BANNER = (
    '<w:p><w:pPr><w:spacing w:after="240"/><w:jc w:val="center"/></w:pPr>'
    '<w:r><w:rPr><w:b/><w:color w:val="C00000"/></w:rPr>{text}</w:r></w:p>'
)


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` takes the place of what lies between two offsets in the text that `read_bytes` gives."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Comment:
    """A remark in the margin, on what lies between two offsets. A line that is a web address becomes a link."""

    start: int
    end: int
    text: str


class _Change(NamedTuple):
    deleted: list[Place]
    text: str
    beside: Place
    is_after: bool


class _Earlier(NamedTuple):
    """A comment that is already in the file, with the bytes that it spans."""

    comment: Element
    part: Part
    start: int
    end: int


def edited(
    data: bytes,
    edits: Iterable[Edit],
    *,
    comments: Iterable[Comment] = (),
    tracked: bool = False,
    author: str = OUR_NAME,
) -> bytes:
    """The file with only the differing words of each edit changed. Raises `DocumentError` if one cannot be made."""
    editor = Editor(data, tracked=tracked, author=author)
    for edit in edits:
        editor.edit(edit)
    for comment in comments:
        editor.comment(comment)
    return editor.written()


def with_banner(data: bytes, text: str) -> bytes:
    """The file with a line in bold red above its first paragraph."""
    with refusing_damage():
        package = opened(data)
        part = package.part(package.main)
        part.prepend(part.root.findall("body")[0], BANNER.format(text=text_markup(text)))
        return package.written()


def opened(data: bytes) -> OpenPackage:
    limits.enforce(_SOURCE, len(data), limits.MAX_FILE_BYTES, "bytes")
    refuse_if_crowded(data, _SOURCE)
    return OpenPackage(data, _SOURCE)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise DocumentError(_SOURCE, "not a DOCX, or a corrupt one; open it in Word and save a copy") from error


class Editor:
    """Takes edits one at a time, for a caller that can do without those that are refused."""

    def __init__(self, data: bytes, *, tracked: bool = False, author: str = OUR_NAME) -> None:
        with refusing_damage():
            self._package = opened(data)
            self._places = Places(self._package)
        self.text = self._places.text
        self._data, self._author = data, author
        self._signature = f'w:author={as_attribute(author)} w:date="{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"'
        self._runs = Runs(self._package, self._signature if tracked else None)
        self._edited: set[int] = set()
        self._comments: list[str] = []
        self._earlier = self._earlier_comments()

    def edit(self, edit: Edit) -> None:
        """Make the whole edit, or raise `DocumentError` and make none of it."""
        if not 0 <= edit.start <= edit.end <= len(self.text):
            raise self._refusal(edit, "it lies outside the document")
        if not self._edited.isdisjoint(range(edit.start, edit.end)):
            raise self._refusal(edit, "another change is made to the same words")
        changes = [
            self._change(story, difference, edit)
            for difference in _differences(self.text, edit)
            for story in self._places.stories_at(difference.start, difference.end) or [self._places.body]
        ]
        self._edited.update(range(edit.start, edit.end))
        for deleted, text, beside, is_after in changes:
            for place in deleted:
                self._runs.delete(place)
            if text:
                self._runs.insert(text, beside, after=is_after, like=deleted[0] if deleted else beside)

    def comment(self, comment: Comment) -> None:
        """One that this author has already made there, with the same first line, is brought up to date instead."""
        first, last = self._span(comment)
        lines = comment.text.splitlines() or [""]
        earlier = self._take_earlier(lines[0], first, last)
        if earlier is not None and _words(earlier) == "".join(comment.text.split()):
            return
        content = "".join(
            f"<w:p>{'' if index else '<w:r><w:annotationRef/></w:r>'}{self._comment_line(line)}</w:p>"
            for index, line in enumerate(lines)
        )
        if earlier is None:
            number = self._package.new_id()
            self._runs.comment(number, first, last)
            self._comments.append(f'<w:comment w:id="{number}" {self._signature}>{content}</w:comment>')
        else:
            part = self._package.part_of(earlier)
            part.splice(part.starts[earlier[0]], part.end(earlier[-1]), content)

    def written(self) -> bytes:
        """The changed file. Call it once."""
        if not self._runs.plans and not any(part.is_changed for part in self._package.parts.values()):
            return self._data
        with refusing_damage():
            self._runs.write()
            if self._comments:
                self._package.part(self._package.comments).append("".join(self._comments))
            return self._package.written()

    def _change(self, story: Story, difference: Edit, edit: Edit) -> _Change:
        start, end, text = difference.start, difference.end, difference.text
        if "\n\n" in text:
            raise self._refusal(edit, "it would add a paragraph")
        # A page break is no character of the file's, and stays where it is.
        found = [story.place_at(offset) for offset in range(start, end) if self.text[offset] != "\f"]
        deleted = [place for place in found if place]
        before, after = story.place_at(start - 1), story.place_at(start + self.text.startswith("\f", start))
        leans_on_next = start == edit.start < edit.end or not before
        beside = deleted[-1] if deleted else (after if leans_on_next else None) or before
        if len(deleted) < len(found) or beside is None:
            raise self._refusal(edit, "it takes in a paragraph's end, a footnote's mark or a picture")
        for place in {each.run: each for each in (*deleted, beside)}.values():
            if cause := self._why_fixed(story, place):
                raise self._refusal(edit, cause)
        return _Change(deleted, text, beside, bool(deleted) or beside is before)

    def _why_fixed(self, story: Story, place: Place) -> str | None:
        ancestors = self._package.part_of(place.run).ancestors(place.run)
        if any(each.tag in ("r", "oMath") for each in ancestors):
            return "it lies in a text box or an equation"
        if any(each.tag == "sdt" and each.find("sdtPr/dataBinding") is not None for each in ancestors):
            return "Word fills it in from the document's properties"
        if any(each.tag in INSERTIONS for each in ancestors[1:]):
            return "it lies in a tracked change that cannot be divided"
        return "it lies in a comment" if story.kind == "comment" and self._runs.signature else None

    def _refusal(self, edit: Edit, cause: str) -> DocumentError:
        words = " ".join(self.text[edit.start : edit.end].split()) or edit.text
        return DocumentError(_SOURCE, f"the change to “{words[:60]}” cannot be made, as {cause}; make it in Word")

    def _span(self, comment: Comment) -> tuple[Place, Place]:
        """Word has no comments in headers or in other comments, so those stand at the top of the body.

        LibreOffice 7.4 cannot open a file with a comment inside a note, so that stands on the note's mark.
        """
        body = self._places.body
        story = next(iter(self._places.stories_at(comment.start, comment.start)), body)
        if story.mark:
            return self._outside_boxes(story.mark[0]), self._outside_boxes(story.mark[1])
        if story is body:
            offsets = range(max(comment.start, story.start), min(comment.end, story.end))
            first, last = story.first_place(offsets), story.first_place(offsets[::-1])
            if first and last:
                return self._outside_boxes(first), self._outside_boxes(last)
        near = body.first_place(range(comment.start, -1, -1)) if story is body else None
        if near := near or body.first_place(range(body.end)):
            return self._outside_boxes(near), self._outside_boxes(near)
        for run in self._package.parse(self._package.main).iter("r"):
            if len(run) and run[-1].tag != "rPr":
                return Place(run, run[-1], 0), Place(run, run[-1], 0)
        raise DocumentError(_SOURCE, "has nothing in its body to put a comment on")

    def _outside_boxes(self, place: Place) -> Place:
        """A comment on the words of a text box goes on the box."""
        for inner, outer in pairwise([place.run, *self._package.part_of(place.run).ancestors(place.run)]):
            if outer.tag == "r":
                place = Place(outer, inner, 0)
        return place

    def _comment_line(self, line: str) -> str:
        """LibreOffice shows the code of a field in a comment, so a link is a relationship of the part."""
        if not _LINK.fullmatch(line):
            return f"<w:r><w:rPr>{_SMALL}</w:rPr>{text_markup(line)}</w:r>"
        link = self._package.link_from_comments(quote(line, safe="%/:?#[]@!$&()*+,;=", errors="replace"))
        style = f'<w:rPr><w:color w:val="0563C1"/>{_SMALL}<w:u w:val="single"/></w:rPr>'
        return f"<w:hyperlink {link}><w:r>{style}{text_markup(line)}</w:r></w:hyperlink>"

    def _earlier_comments(self) -> defaultdict[str, list[_Earlier]]:
        """This author's, by the words of their first lines."""
        package, found = self._package, defaultdict(list)
        comments = package.parse(package.related(package.main, "comments"))
        own = {each.get("id"): each for each in comments if each.get("author") == self._author and len(each)}
        for part in package.parts.values() if own else ():
            starts = {each.get("id"): part.starts[each] for each in part.root.iter("commentRangeStart")}
            for reference in part.root.iter("commentReference"):
                if (number := reference.get("id")) in own:
                    end = part.starts[reference]
                    found[_words(own[number][0])].append(_Earlier(own[number], part, starts.get(number, end), end))
        return found

    def _take_earlier(self, line: str, first: Place, last: Place) -> Element | None:
        part, alike = self._package.part_of(first.run), self._earlier["".join(line.split())]
        for each in alike:
            if each.part is part and each.start <= part.end(last.run) and part.starts[first.run] <= each.end:
                alike.remove(each)
                return each.comment
        return None


def _words(element: Element) -> str:
    return "".join("".join(each.text or "" for each in element.iter("t")).split())


def _differences(text: str, edit: Edit) -> Iterator[Edit]:
    """The edit as changes of whole words and signs."""
    offsets = [offset for offset in range(edit.start, edit.end) if text[offset] != "\f"]
    old = _WORD_OR_SIGN.findall(text[edit.start : edit.end].replace("\f", ""))
    new = _WORD_OR_SIGN.findall(edit.text.replace("\f", "").replace("\r\n", "\n"))
    edges = [0, *accumulate(map(len, old))]
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for action, first, last, new_first, new_last in matcher.get_opcodes():
        if action != "equal":
            begins, ends = edges[head + first], edges[head + last]
            end = offsets[ends - 1] + 1 if ends else edit.start
            yield Edit(offsets[begins] if begins < ends else end, end, "".join(new[head + new_first : head + new_last]))


def _shared(one: list[str], other: list[str]) -> int:
    pairs = zip(one, other, strict=False)
    return next((count for count, (left, right) in enumerate(pairs) if left != right), min(len(one), len(other)))
