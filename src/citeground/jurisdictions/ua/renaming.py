"""Write another act's name in the place of one, in the same style."""

import re
from datetime import date

from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, KnownAct

_COUNTRY = " України"


def renamed(written: str, number: str, other: KnownAct) -> str | None:
    """`written` ends in the name of the act with this Rada `number`, which after an article is in the genitive.

    None if `other` has no name in that style. A code stands for a code, and a law for a law.
    """
    if not (act := KNOWN_ACTS.get(number)) or act is other:
        return None
    if _is_a_law(other):
        found = re.search(rf"(?<=[«“\"]){re.escape(act.title)}(?=[»”\"]\Z)", written)
        return found and written[: found.start()] + other.title + written[found.end() :]
    if found := re.search(rf"{re.escape(_genitive(act.title))}\Z", written, re.IGNORECASE):
        return written[: found.start()] + _genitive(other.title)
    short, names = _abbreviations(act), _abbreviations(other)
    if short and names and (found := re.search(rf"\b(?:{'|'.join(short)})({_COUNTRY})?\Z", written)):
        # "КУпАП" has the country in it already.
        return written[: found.start()] + names[0] + (found[1] or "") * ("У" not in names[0])
    return None


def codes_on(day: date) -> list[KnownAct]:
    return [act for act in KNOWN_ACTS.values() if _is_a_code(act) and act.replaced <= day < (act.until or date.max)]


def acts_after(day: date) -> list[KnownAct]:
    """The codes and laws that were adopted later, under a name that no act had yet."""
    earlier = {name for act in KNOWN_ACTS.values() if act.adopted <= day for name in (act.title, *act.names)}
    named = (act for act in KNOWN_ACTS.values() if _is_a_code(act) or _is_a_law(act))
    return [act for act in named if earlier.isdisjoint((act.title, *act.names))]


def _is_a_code(act: KnownAct) -> bool:
    return "кодекс" in act.title.lower()


def _is_a_law(act: KnownAct) -> bool:
    return act.title.startswith("Про ")


def _abbreviations(act: KnownAct) -> list[str]:
    return [name for name in act.names if " " not in name and sum(map(str.isupper, name)) > 1]


def _genitive(title: str) -> str:
    """The adjectives before the noun agree with it. What follows it does not change."""
    if title.startswith("Конституція"):
        return title.replace("Конституція", "Конституції")
    before, noun, after = re.split("([Кк]одекс)", title, maxsplit=1) if "кодекс" in title.lower() else ("", "", title)
    return re.sub(r"ий\b", "ого", before) + noun + "у" * bool(noun) + after
