"""Read a pin: the pages that it names in a case, or the subsection that it names in a provision."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from citeground.model.authority import Presence, Subdivision
from citeground.model.claim import PartSearch

LONGEST_OPINION = 400
"""In pages."""
FOOTNOTE = re.compile(r"(?:&|and)?\s*\b(?:nn?|fn)\.?\s*[0-9]+(?:\s*[-–—]\s*[0-9]+)?")  # & n.3    nn. 4-5
_PAGES = re.compile(r"([0-9]+)\]?(?:\s*[-–—]+\s*[\[*]?([0-9]+))?")  # 555-56    [12]-[14]    *3-*4
_PATH = re.compile(r"(?>(?:\(\w+\))+)")  # (a)(1)(B)
_CITED = re.compile(r"\((\w{1,6})\)")
# "(a)(1) The", "2. The" and "a) the" open a line; "whether (1) it" runs in; "section 3(a)" and "clause (i)" refer.
_LABEL = re.compile(
    r"""^ \[? (?P<opening> (?: \( \w{1,6} \) [ ]? )+ | \w{1,3} [.)] (?= \s ) )
      | (?<= [\s—] ) (?<! section \s ) (?<! graph \s ) (?<! clause \s ) (?<! point \s ) \( (?P<inner> \w{1,6} ) \)""",
    re.VERBOSE | re.MULTILINE,
)
_DEEPEST = 6
_JOINER = re.compile(r"\s*+(?:,?\s*+(?:and/or|and|or|&|to|through)|[,–—‑-])\s*+(?=\()")
_POINTS = re.compile(r",? points? (?=\()")
_NUMERAL = re.compile(r"(?i:x{0,3}(?:ix|iv|v?i{0,3}))")


class _Label(NamedTuple):
    name: str
    opens_a_line: bool


def page_ranges(pin: str) -> list[range]:
    """The pages or paragraphs that a pin names: "555-56, 560 n.3" gives 555 to 556, and 560."""
    ranges = []
    for first, last in _PAGES.findall(FOOTNOTE.sub("", pin)):
        end = int(first[: max(0, len(first) - len(last))] + last) if last else int(first)
        ranges.append(range(int(first), max(end, int(first)) + 1))
    return ranges


def first_pages(pin: str | None) -> range | None:
    """The first range of a pin that starts with a page, and not with a paragraph or a database's screen."""
    return page_ranges(pin)[0] if pin and re.match("(?:at )?[0-9]", pin) else None


def levels(pin: str) -> dict[str, set[str]]:
    paths = [path_of(reading) for readings in members(pin) for reading in readings]
    found = {str(depth): set(labels) for depth, labels in enumerate(zip(*paths, strict=False))}
    # A range takes in labels that it does not name.
    return dict(takewhile(lambda level: len(level[1]) == 1, found.items())) if "-" in pin else found


def members(pin: str) -> list[list[str]]:
    """Each part that a list or a range names, in every way that it can be read, the likeliest first.

    "(a)(1), (2)" names (a)(1) and (a)(2). After "(h)(1)(i)", a "(v)" is a clause, or else a subsection.
    """
    first, *later = paths = [path_of(each) for each in _JOINER.split(_POINTS.sub("", pin))]
    if not later or not all(paths):
        return [[pin]]
    found = [[first]]
    for path in later:
        beside = [(*last[:depth], *path) for last in found[-1] for depth in levels_like(path[0], last)]
        found.append(list(dict.fromkeys(beside or [(*found[-1][0], *path), path]))[:_DEEPEST])
    return [list(map(pin_of, readings)) for readings in found]


def levels_like(label: str, path: Sequence[str]) -> list[int]:
    """The depths at which the path has a label of the same series, the likeliest first."""
    alike = [depth for depth, other in enumerate(path) if _style(other) == _style(label)]
    if len(alike) > 1 and not _NUMERAL.fullmatch(label):
        alike = [depth for depth in alike if depth == alike[0] or not _NUMERAL.fullmatch(path[depth])]
    return alike[::-1]


def path_of(pin: str) -> tuple[str, ...]:
    """The labels of a pin like "(a)(1)(B)"; none for a pin of another form."""
    return tuple(re.findall(r"\w+", pin)) if _PATH.fullmatch(pin) else ()


def is_listed(pin: str, parts: Sequence[Subdivision]) -> bool:
    path = path_of(pin)
    return any(part.path == path and part.presence is Presence.PRESENT for part in parts)


def pin_of(path: Sequence[str]) -> str:
    return "".join(f"({label})" for label in path)


def find_part(pin: str, body: str) -> PartSearch | None:
    """A label does not show its level: "(i)" is a letter or a numeral. So every reading is tried, and one is enough."""
    if not (path := _CITED.findall(pin.replace(", point ", "").partition(",")[0].partition("-")[0])[:_DEEPEST]):
        return None
    labels = [
        _Label(name, bool(found["opening"]))
        for found in _LABEL.finditer(body)
        for name in re.findall(r"\w+", found["opening"] or found["inner"])
    ]
    depth, scope = _deepest(path, labels)
    if depth == len(path):
        return PartSearch() if _deepest(path, labels, may_skip=False)[0] == depth else None
    return PartSearch(pin_of(path[: depth + 1]), tuple(f"({name})" for name in _first_run(scope)))


def _deepest(path: Sequence[str], labels: Sequence[_Label], may_skip: bool = True) -> tuple[int, Sequence[_Label]]:
    """How many steps of the path can be taken, and the labels under the last.

    A step that skips a level, such as "(1)" for "(b)(1)", is no reason to flag a citation, but confirms none.
    """
    first = next((index for index, label in enumerate(labels) if label.opens_a_line), len(labels))
    if not may_skip and path and first < len(labels) and _style(labels[first].name) != _style(path[0]):
        labels = labels[:first]
    best = 0, labels
    for index in (index for index, label in enumerate(labels) if path and label.name == path[0]):
        rest, following = labels[index + 1 :], _Label(_after(path[0]), True)
        end = max((at for at, label in enumerate(rest) if label == following), default=None)
        end = None if end is None else _end_of_the_part(path[0], rest, end)
        depth, scope = _deepest(path[1:], rest[:end], may_skip)
        best = max(best, (depth + 1, scope), key=lambda reading: reading[0])
        if best[0] == len(path) or end is None:
            break
    return best


def _end_of_the_part(name: str, rest: Sequence[_Label], end: int) -> int | None:
    """The "(i)" after "(h)" may be a numeral inside it, and the "(3)" after "(2)" may go on with a deeper series."""
    following, names = rest[end].name, [label.name for label in rest]
    if following.lower() == "i":
        # The letter is the last one that no "(ii)" follows.
        ours = [at for at, each in enumerate(names) if each in (following, following * 2)]
        pairs = zip(ours, [*(names[at] for at in ours[1:]), ""], strict=True)
        return max((at for at, then in pairs if rest[at] == rest[end] and then != following * 2), default=None)
    before = {"v": "iv", "x": "ix", "V": "IV", "X": "IX"}.get(following, name)
    earlier = [each for each in rest[:end] if each.opens_a_line and each.name in (before, following)]
    return None if earlier and earlier[-1].name == before else end


def _style(name: str) -> tuple[bool, bool]:
    return name[0].isdecimal(), name.isupper()


def _after(name: str) -> str:
    if name.isdecimal():
        return str(int(name) + 1)
    return chr(ord(name) + 1) if len(name) == 1 and name not in "ivxIVX" else ""


def _first_run(labels: Sequence[_Label]) -> list[str]:
    """The labels of the highest level, as far as they follow one another."""
    run: list[str] = []
    for name in (label.name for label in labels if label.opens_a_line):
        if not run or name == (_after(run[-1]) or chr(ord(run[-1][-1]) + 1)):
            run.append(name)
    return run
