"""The table of `acts.toml`: the acts that have names of their own, and when each was law."""

import tomllib
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from citeground.model.citation import Kind

# The Speaker signs, the President then has fifteen days, and the law is printed within ten more.
_TIME_TO_SIGN = timedelta(days=30)


class KnownAct(NamedTuple):
    """One entry; `acts.toml` explains the fields."""

    number: str
    title: str
    kind: Kind
    names: Sequence[str]
    russian: Sequence[str]
    titles: Sequence[str]
    adopted: date
    start: date
    replaced: date
    until: date | None
    survives: Sequence[str]
    struck_down: Mapping[str, date]
    renumbered: date | None
    inserted: Sequence[str]
    last_article: int | None
    parts: Mapping[str, int]


def _known(number: str, entry: dict[str, Any]) -> KnownAct:
    start = entry.get("from", entry["adopted"])
    return KnownAct(
        number=number,
        title=entry["title"],
        kind=Kind(entry.get("kind", "statute")),
        names=entry.get("names", ()),
        russian=entry.get("russian", ()),
        titles=entry.get("titles", ()),
        adopted=entry["adopted"],
        start=start,
        replaced=entry.get("replaced", start),
        until=entry.get("until"),
        survives=entry.get("survives", ()),
        struck_down=entry.get("struck_down", {}),
        renumbered=entry.get("renumbered"),
        inserted=entry.get("inserted", ()),
        last_article=entry.get("last_article"),
        parts=entry.get("parts", {}),
    )


_TABLE = tomllib.loads(Path(__file__).with_name("acts.toml").read_text(encoding="utf-8"))

KNOWN_ACTS = {number: _known(number, entry) for number, entry in _TABLE.items()}
_WHOLES = {part: act.number for act in KNOWN_ACTS.values() for part in act.parts}


def whole_act(number: str) -> str:
    """The number used in keys for a Rada document: both "80731-10" and "80732-10" give "8073-10"."""
    number = number.lower()
    return _WHOLES.get(number, number)


def may_also_bear(key: str, adopted: date, day: date) -> bool:
    """Whether an act may be known by that later day: a law by that of its signing, and a code by any edition's."""
    known = KNOWN_ACTS.get(key.removeprefix("ua:"))
    return adopted < day and (bool(known and known.names) or day <= adopted + _TIME_TO_SIGN)


def governing(namesakes: Sequence[KnownAct], day: date) -> KnownAct:
    """The one of these acts that their name meant on that day; before them all, the first."""
    begun = [act for act in namesakes if act.replaced <= day]
    return max(begun, key=lambda act: act.replaced) if begun else min(namesakes, key=lambda act: act.start)
