"""What a citation's own sentence plainly says of the law that governs."""

import re
from dataclasses import dataclass
from functools import cache

from citeground.jurisdictions.us.judiciary.places import in_prose, place_called, place_pattern
from citeground.jurisdictions.us.tables import own_table

# New York law    Texas's common law    California negligence law    the Ohio Constitution
_ITS_LAW = r"(?:['’]s?)?(?:\s+(?!and\b|or\b|federal\b|the\b|in\b|by\b)[a-z-]+)?\s+(?:law|constitution)\b(?!\s+(?:rev|j|firm|school|enforcement))"
_LAW_OF = r"laws?\s+of\s+(?:the\s+)?(?:(?:state|commonwealth)\s+of\s+)?"


@dataclass(frozen=True, slots=True)
class GoverningLaw:
    states: frozenset[str]
    is_federal: bool
    may_borrow: bool
    """It speaks of a matter on which federal law takes a state's rule."""

    @property
    def is_only_federal(self) -> bool:
        return self.is_federal and not self.states


def governing_law(sentence: str) -> GoverningLaw:
    names = (one or other for one, other in _state_law().findall(sentence))
    return GoverningLaw(
        states=frozenset(place for name in names if (place := place_called(name))),
        is_federal=speaks_of("federal", sentence),
        may_borrow=speaks_of("borrowed", sentence),
    )


def law_of(place: str) -> str:
    """A pattern for that state's law."""
    name = in_prose(place).replace(" ", r"\s+")
    return rf"{name}{_ITS_LAW}|{_LAW_OF}{name}"


def speaks_of(topic: str, sentence: str) -> bool:
    return bool(_signs(topic).search(sentence))


def signs(topic: str) -> str:
    return "|".join(own_table("hierarchy")["law"][topic])


@cache
def _signs(topic: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{signs(topic)})\b", re.IGNORECASE)


@cache
def _state_law() -> re.Pattern[str]:
    return re.compile(rf"\b(?:({place_pattern()}){_ITS_LAW}|{_LAW_OF}({place_pattern()})\b)", re.IGNORECASE)
