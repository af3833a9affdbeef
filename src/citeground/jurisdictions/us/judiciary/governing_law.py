"""What a citation's own sentence plainly says of the law that governs."""

import re
from dataclasses import dataclass
from functools import cache

from citeground.jurisdictions.us.judiciary.places import in_prose, place_called, place_pattern
from citeground.jurisdictions.us.tables import own_table
from citeground.model.forum import Precedent

# After a state's name: New York law    Texas's common law    California negligence law    the Ohio Constitution
_ITS_LAW = (
    r"(?:['’]s?)?(?:\s+(?!(?:and|or|federal|the|in|by)\b)[a-z-]+)?[\s-]+(?:law|constitution)\b"
    r"(?!\s+(?:rev|j\b|journal|firm|school|enforcement))"
)
_LAW_OF = r"laws?\s+of\s+(?:the\s+)?(?:(?:state|commonwealth)\s+of\s+)?"
# "Under Ohio law" and "Ohio law governs" choose that law. "Ohio law is invalid" does not.
_CHOOSES_BEFORE = re.compile(r"\b(?:under|(?:matter|question|issue)s? of|applying|governed by) (?:the )?\Z", re.I)
_CHOOSES_AFTER = re.compile(r" (?:governs|applies|controls|claims?)\b")


@dataclass(frozen=True, slots=True)
class GoverningLaw:
    states: frozenset[str]
    """Those whose law it speaks of."""
    chooses_a_state: bool
    is_federal: bool
    may_overlap: bool
    """It speaks of a matter on which one law borrows from the other, or limits it."""

    @property
    def is_only_federal(self) -> bool:
        return self.is_federal and not self.states


def governing_law(sentence: str) -> GoverningLaw:
    lowered = sentence.lower()
    named = list(_state_law().finditer(lowered)) if "law" in lowered or "constitution" in lowered else []
    return GoverningLaw(
        states=frozenset(place for found in named if (place := place_called(found[1] or found[2]))),
        chooses_a_state=any(
            _CHOOSES_BEFORE.search(lowered, 0, found.start()) or _CHOOSES_AFTER.match(lowered, found.end())
            for found in named
        ),
        is_federal=speaks_of("federal", sentence),
        may_overlap=speaks_of("overlap", sentence),
    )


def is_invoked(place: str, precedent: Precedent) -> bool:
    """Whether the document speaks of that state's law anywhere."""
    name = in_prose(place).lower().replace(" ", r"\s+")
    return precedent.document_says(name + _ITS_LAW) or precedent.document_says(_LAW_OF + name)


def any_states_law() -> str:
    return rf"(?:{place_pattern()}){_ITS_LAW}|{_LAW_OF}(?:{place_pattern()})"


def speaks_of(topic: str, sentence: str) -> bool:
    return bool(_signs(topic).search(sentence))


def signs(topic: str) -> str:
    return "|".join(own_table("hierarchy")["law"][topic])


@cache
def _signs(topic: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{signs(topic)})\b", re.IGNORECASE)


@cache
def _state_law() -> re.Pattern[str]:
    return re.compile(rf"\b(?:({place_pattern()}){_ITS_LAW}|{_LAW_OF}({place_pattern()})\b)")
