"""Turn a printed page's lines back into paragraphs, without what runs along its edges."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.model.document import Document

Span = tuple[int, int]
Line = tuple[int, str]
"""Where it starts, and its words."""

_PLACE, _GONE = "\x00", "\x01"
_EDGE_LINES = 4
_OTHER_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# Word's line break is a vertical tab, and a Mac's is U+2028.
_OTHER_LINE_END = re.compile("[\r\v\x85\u2028\u2029]")
_LINE = re.compile(r"\S[^\n\f]*+")
_NUMBERING = re.compile(r"[\d\s_–-]+")
# What a research service or a court prints on a page, even on the only one.
_RUNNING = re.compile(
    r"""(?: WESTLAW \s* )? © \s* [0-9]{4} \s Thomson .* | WESTLAW | For \s Educational \s Use \s Only
      | .* No \s claim \s to \s original \s U\.S\. .* | .* About \s LexisNexis .* | Page \s [0-9]+ \s of \s [0-9]+
      | (?: [0-9]+ \s )? (?: Opinion \s of \s (?: the \s Court | \w+ , \s (?: C\.\s? )? J\. ) | Per \s Curiam
                           | \w+ , \s (?: C\.\s? )? J\., \s (?: concurring | dissenting ) [a-z\s]* )
        \.? (?: \s [0-9]+ \s U\.\s?S\. )?""",
    re.VERBOSE,
)
_LONGEST_WRAPPED_LINE = 135
_FULL, _SHORT = 0.85, 0.55
"""Shares of the usual line's length."""
_ENDS_A_SENTENCE = re.compile(r"""(?:[a-z0-9)\]]{2}|\b[Ii]d|[A-Z]{4})[.?!:][”"’')\]]*[⁰¹²³⁴-⁹*]*\Z""")
_OPENS_AN_OPINION = re.compile(
    r"(?:M[Rr]\. )?(?:CHIEF |Chief )?(?:JUSTICE|Justice) [A-Z]|PER CURIAM|Per Curiam"
    r"|[A-Z][\w.'’ -]{2,40}, (?:\w+ ){0,3}Judge\b"
)
_BROKEN_WORD = re.compile(rf"(\w+)[-\xad][ ]*\n([ {_PLACE}]*)([a-z]\w*)")
_PAGE_NUMBER = re.compile(
    r"(?:\A|\bPage |\A[-–—] ?)([0-9]{1,4})(?:\Z| ?[-–—]\Z| of | [A-Z]{2})|(?<=[A-Z.)] )([0-9]{1,4})\Z"
)
_NUMBERED_PARAGRAPH = re.compile(r"(?:\A|[\n\f])[ \t]*(?:¶ ?([0-9]{1,4})\.?|([0-9]{1,4})\.)(?=[ \t]+\S)")


def body_of(document: Document) -> str:
    """Without its notes, with plain spaces, and with every line ending in a line feed. Offsets are kept."""
    text = document.text[: document.footnotes[0].start] if document.footnotes else document.text
    return _OTHER_LINE_END.sub("\n", _OTHER_SPACE.sub(" ", text.replace("\r\n", " \n")))


def edge_lines(text: str) -> list[tuple[list[Line], list[Line]]]:
    """The first and last lines of each page, from the edge inwards."""
    pages = text.split("\f")
    edges = []
    for page, start in zip(pages, accumulate((len(page) + 1 for page in pages), initial=0), strict=False):
        lines = [(start + line.start(), line[0].rstrip()) for line in _LINE.finditer(page)]
        edges.append((lines[:_EDGE_LINES], lines[: -_EDGE_LINES - 1 : -1]))
    return edges


def without_furniture(text: str) -> str:
    """Every offset is kept. A running line goes even if it has a citation in it, which in a brief it would not."""
    plain = blank_furniture(text)
    if "\f" not in text and "Thomson" not in text:
        return plain
    edges = edge_lines(text)
    seen = Counter(shape for head, foot in edges for shape in {_shape(line) for _, line in (*head, *foot)})
    running = []
    for start, line in (each for page in edges for edge in page for each in _running(edge, seen, plain)):
        running.append((start, start + len(line)))
    return overwritten(plain, running, " ")


def _shape(line: str) -> str:
    return _NUMBERING.sub("", line).lower()


def _running(edge: Sequence[Line], seen: Counter[str], plain: str) -> Iterator[Line]:
    """From the edge inwards, as far as the innermost that is known for one."""
    known = max((index for index, (_, line) in enumerate(edge) if _RUNNING.fullmatch(line)), default=-1)
    for index, (start, line) in enumerate(edge):
        is_repeated = seen[_shape(line)] > 1 and not line[:1].islower()
        if is_repeated or _RUNNING.fullmatch(line) or plain[start : start + len(line)].isspace():
            yield start, line
        elif index > known:
            return


def overwritten(text: str, spans: Iterable[Span], filler: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], filler * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def flowed(text: str, places: Sequence[int] = (), dropped: Iterable[Span] = ()) -> tuple[str, list[int]]:
    """The text with one paragraph to a line, and where each of the places, which are in order, now is."""
    text = overwritten(text.replace(_PLACE, " "), dropped, _GONE)
    marked = _PLACE.join(text[start:end] for start, end in zip([0, *places], [*places, len(text)], strict=True))
    lines, waiting = [], ""
    for written in marked.replace(_GONE, "").replace("\f", "\n").split("\n"):
        if words := " ".join(written.split()).strip():
            if words.strip(f"{_PLACE} "):
                lines.append(waiting + words)
            waiting = "" if words.strip(f"{_PLACE} ") else waiting + words.replace(" ", "")
    body = (_unwrapped(lines) if _is_wrapped(lines) else "\n".join(lines)) + waiting
    pieces = re.sub(rf"(?<![^ \n])({_PLACE}+) ", r"\1", body).split(_PLACE)
    return "".join(pieces), list(accumulate(map(len, pieces[:-1])))


def _usual_length(lines: Sequence[str]) -> int:
    return sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0


def _is_wrapped(lines: Sequence[str]) -> bool:
    return bool(lines) and sorted(map(len, lines))[len(lines) * 19 // 20] <= _LONGEST_WRAPPED_LINE


def _unwrapped(lines: Sequence[str]) -> str:
    usual, pieces = _usual_length(lines), []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        following = following.lstrip(f"{_PLACE} ")
        if line.endswith(("-", "\xad")) and following[:1].islower():
            joint = "\n"
        elif following[:1].islower():
            joint = " "
        elif len(line) < _SHORT * usual:
            joint = " " if line.endswith((",", " v.")) else "\n"
        elif _ENDS_A_SENTENCE.search(line, len(line) - 14):
            joint = "\n" if len(line) < _FULL * usual or _OPENS_AN_OPINION.match(following) else " "
        else:
            joint = "\n" if line.endswith(".") and _OPENS_AN_OPINION.match(following) else " "
        pieces += [line, joint]
    text = "".join(pieces).rstrip()
    if "-\n" not in text and "\xad\n" not in text:
        return text
    compounds = set(re.findall(r"(?<=\w-)\w+", text))
    return _BROKEN_WORD.sub(lambda word: _mended(word, text, compounds), text)


def _mended(word: re.Match[str], text: str, compounds: set[str]) -> str:
    """The hyphen stays only in a word that has one elsewhere."""
    is_compound = word[3] in compounds and f"{word[1]}-{word[3]}" in text
    return word[1] + "-" * is_compound + word[2].replace(" ", "") + word[3]


def page_numbers(text: str) -> list[set[int]]:
    """For each page, the numbers at its edges that may be its own."""
    return [
        {int(found[1] or found[2]) for _, line in (*head[:3], *foot[:3]) for found in _PAGE_NUMBER.finditer(line)}
        for head, foot in edge_lines(text)
    ]


def numbered_paragraphs(plain: str) -> list[tuple[int, int]]:
    """Where each starts, with its number."""
    return rising(line_opening_numbers(plain))


def line_opening_numbers(plain: str) -> list[tuple[int, int]]:
    found = _NUMBERED_PARAGRAPH.finditer(plain)
    return [(each.start(1 if each[1] else 2), int(each[1] or each[2])) for each in found]


def rising(numbers: Sequence[tuple[int, int]], widest_step: int = 3) -> list[tuple[int, int]]:
    """Of numbers with their places, the longest series that goes up in small steps."""
    best: dict[int, tuple[int, int]] = {}
    before: list[int | None] = []
    for index, (_, number) in enumerate(numbers):
        earlier = (best[each] for each in range(number - widest_step, number) if each in best)
        length, last = max(earlier, default=(0, None))
        before.append(last)
        if length + 1 > best.get(number, (0, 0))[0]:
            best[number] = length + 1, index
    series, at = [], max(best.values(), key=lambda each: (each[0], -each[1]), default=(0, None))[1]
    while at is not None:
        series.append(numbers[at])
        at = before[at]
    return series[::-1]


def label_at(marks: Sequence[tuple[int, str]], offset: int) -> str:
    index = bisect_right(marks, offset, key=lambda mark: mark[0])
    return marks[index - 1][1] if index else ""
