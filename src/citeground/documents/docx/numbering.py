"""Counts Word's automatic paragraph numbers, which a file does not store."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

_LEVELS = range(9)
_OWN_NUMBER = re.compile(r"\s*(?:¶\s*)?\[?%([1-9])[.\]]?\s*")  # "%1.", "¶ %1", "[%1]"; not "(%2)" or "%1.%2"


class Numbering:
    def __init__(self, part: Element) -> None:
        self._lists = {each.get("numId"): each for each in part.iterfind("num")}
        self._definitions = {each.get("abstractNumId"): each for each in part.iterfind("abstractNum")}
        self._by_style = {_value(each, "styleLink"): each for each in self._definitions.values()}
        # Lists that share a definition go on from one another, unless one says where it starts.
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def count(self, list_id: str, depth: str | None, style: str | None) -> int | None:
        """Count a paragraph of the list, and return its number if that is a plain one, such as "12."."""
        own = self._lists.get(list_id)
        definition = None if own is None else self._definitions.get(_value(own, "abstractNumId"))
        if own is None or definition is None:
            return None
        if linked := _value(definition, "numStyleLink"):
            definition = self._by_style.get(linked, definition)
        of_style = (
            each.get("ilvl") for each in definition.iterfind("lvl") if style and _value(each, "pStyle") == style
        )
        index = _number(depth or next(of_style, None)) or 0
        levels = [*own.iterfind(f"lvlOverride[@ilvl='{index}']/lvl"), *definition.iterfind(f"lvl[@ilvl='{index}']")]
        if not levels:
            return None
        counts, level = self._counts[definition], levels[0]
        start = _number(_value(own, f"lvlOverride[@ilvl='{index}']/startOverride"))
        if index in counts and (start is None or (list_id, index) in self._begun):
            counts[index] += 1
        else:
            counts[index] = (_number(_value(level, "start")) or 0) if start is None else start
        self._begun.add((list_id, index))
        for deeper in _LEVELS[index + 1 :]:
            # A complaint's paragraphs may be a level under its headings, and run on through them.
            restarts_after = _number(_value(definition, f"lvl[@ilvl='{deeper}']/lvlRestart"))
            if restarts_after is None or index < restarts_after:
                counts.pop(deeper, None)
        shown = _OWN_NUMBER.fullmatch(_value(level, "lvlText") or "")
        is_plain = shown and int(shown[1]) == index + 1 and _value(level, "numFmt") in (None, "decimal", "decimalZero")
        return counts[index] if is_plain else None


def _value(parent: Element, path: str) -> str | None:
    element = parent.find(path)
    return None if element is None else element.get("val")


def _number(written: str | None) -> int | None:
    return int(written) if written and written.isdecimal() and len(written) < 10 else None
