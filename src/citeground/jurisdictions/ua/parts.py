"""Find a part (частина) and its point (пункт) in an article's text."""

import re
from collections.abc import Iterator, Sequence

from citeground.jurisdictions.impossibility import inconsistent
from citeground.jurisdictions.ua.outlines import last_paragraph
from citeground.model.citation import Citation
from citeground.model.claim import PartSearch
from citeground.model.language import phrase
from citeground.model.observation import Observation

_UNIT = re.compile(r"\b(ч|пп?|абз)\. ([^\s,]+(?:, [^\s,.]+(?![\w.]))*)")
_PART = re.compile(r"([0-9]+(?:-[0-9]+)?)\.\s")
_POINT = re.compile(r"([0-9]+(?:-[0-9]+)?|[а-яіїєґ](?:-[0-9])?)\)|([0-9]+(?:\.[0-9]+)+)\.?\s")
# An older code does not number its parts, and one that was removed leaves no line but keeps its place in the count.
_REMOVED_PARTS_ALLOWED = 3
_TAX_CODE = "ua:2755-17/"
_SEVERAL_ARTICLES = re.compile(r"ст\.?\s?ст|стат(?:ей|тями|тях)")


def is_the_first_part(citation: Citation) -> bool:
    """Every article has one, even if it has no other."""
    return citation.pin in ("ч. 1", "абз. 1", "абз. 1 ч. 1", "ч. 1 абз. 1")


def misplaced_tax_points(citation: Citation) -> Iterator[Observation]:
    """The Tax Code numbers a point after its article, and a subpoint after its point."""
    key, pin = citation.key or "", citation.pin or ""
    if not key.startswith(_TAX_CODE) or _SEVERAL_ARTICLES.search(citation.text):
        return
    article, named = key.removeprefix(_TAX_CODE), levels(pin)
    points, subpoints = (sorted(value for value in named.get(unit, ()) if "." in value) for unit in ("п", "пп"))
    for point in (*points, *subpoints):
        if (own := point.partition(".")[0]).replace("-", "") != article.replace("-", ""):
            yield inconsistent(
                phrase(
                    "Point {point} would be in article {own}, not in article {article}",
                    point=point,
                    own=own,
                    article=article,
                ),
                phrase("check both"),
            )
            return
    if len(points) == 1 and "-" not in pin:
        for subpoint in subpoints:
            if subpoint.count(".") > points[0].count(".") and not subpoint.startswith(f"{points[0]}."):
                yield inconsistent(
                    phrase("Subpoint {subpoint} cannot be in point {points}", subpoint=subpoint, points=points[0]),
                    phrase("check both"),
                )


def levels(pin: str) -> dict[str, set[str]]:
    """The numbers that a pin such as "п. 2 ч. 1, 3" names, by their unit."""
    found: dict[str, set[str]] = {}
    for unit, values in re.findall(r"(ч|пп|п|абз)\. ((?>(?:[^\s,]+, )*)[^\s,]+)", pin):
        for value in values.split(", "):
            found.setdefault(unit, set()).update(_spanned(value))
    return found


def _spanned(value: str) -> list[str]:
    """The value "2-4" is a range, but "4-1" is the part that was inserted after 4."""
    span = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", value)
    return [value, *map(str, range(int(span[1]), int(span[2]) + 1))] if span else [value]


def find_part(pin: str, body: str) -> PartSearch | None:
    units = _UNIT.findall(pin)
    parts, points, subpoints, paragraphs = (
        [value for unit, values in units if unit == name for value in values.split(", ")]
        for name in ("ч", "п", "пп", "абз")
    )
    lines = body.partition("\nПримітк")[0].splitlines()[1:]
    numbered = _numbered_parts(lines)
    if numbered:
        if missing := _missing(parts, [*numbered]):
            return PartSearch(f"ч. {missing}", tuple(numbered))
    elif beyond := [part for part in parts if part.isdecimal() and int(part) > len(lines) + _REMOVED_PARTS_ALLOWED]:
        return PartSearch(f"ч. {beyond[0]}")
    own = parts[0] if len(parts) == 1 and parts[0] in numbered else None
    listed = [found[1] or found[2] for line in numbered.get(own or "", lines) if (found := _POINT.match(line))]
    # With no part named, a writer may call the parts points.
    if listed and (missing := _missing(points, listed if parts else [*listed, *numbered])):
        of = f" ч. {own}" if own else ""
        return PartSearch(f"п. {missing}{of}", tuple(listed) if own else ())
    is_seen = (parts or points or paragraphs) and (numbered or not parts) and (listed or not points)
    within = numbered.get(own or "", lines)
    if len(points) == 1 and (subpoints or paragraphs):
        within = _lines_of_point(points[0], within)
    if _missing(subpoints, [found[1] or found[2] for line in within if (found := _POINT.match(line))]):
        return None
    # A removed paragraph keeps its place in the count, so one past the last line is not denied.
    if paragraphs:
        is_of_one = not subpoints and len(points) < 2 and (own or not parts)
        is_seen = is_seen and 0 < (last_paragraph(paragraphs) or 0) <= (len(within) if is_of_one else 1)
    return PartSearch() if is_seen else None


def _lines_of_point(point: str, lines: Sequence[str]) -> list[str]:
    """Up to the next part, or the next point that is no subpoint of it."""
    own: list[str] = []
    for line in lines:
        found = _POINT.match(line)
        label = found and (found[1] or found[2])
        is_another = label and label[0].isdecimal() == point[0].isdecimal() and not label.startswith(f"{point}.")
        if own and (is_another or _PART.match(line)):
            break
        if own or label == point:
            own.append(line)
    return own


def _numbered_parts(lines: Sequence[str]) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines if lines and _PART.match(lines[0]) else ():
        if number := _PART.match(line):
            current = parts.setdefault(number[1], [])
        current.append(line)
    return parts


def _missing(cited: Sequence[str], held: Sequence[str]) -> str | None:
    """ "2-4" is an inserted number or a range, and "21" may be 2¹ with its superscript lost."""
    known = {*held, *(number.replace("-", "") for number in held)}
    return next((value for value in cited if value not in known and not known.issuperset(value.split("-"))), None)
