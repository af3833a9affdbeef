"""A source, as the model and the reader are shown it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from citeground.model.language import stored

if TYPE_CHECKING:
    from citeground.guard.sources import Given


@dataclass(frozen=True, slots=True, kw_only=True)
class Consulted:
    citation: str
    """As the model is told to write it."""
    key: str | None
    score: float | None
    """None for a source that the caller gave."""
    court: str | None
    date: str | None
    """The day or year of a decision, or that of a provision's wording."""
    in_force: bool | None
    treatment: str
    passage: str
    opinion: str | None
    """Which of a case's opinions the passage is from, where that is known."""
    link: str | None
    cited: bool = False

    @property
    def particulars(self) -> list[str]:
        return [stored(each) for each in (self.court, self.date, self.opinion) if each]


def as_consulted(source: "Given") -> Consulted:
    return Consulted(
        citation=source.label,
        key=next(iter(source.reading.keys), None),
        score=None,
        court=None,
        date=None,
        in_force=None,
        treatment="",
        passage="\n".join(source.texts),
        opinion=None,
        link=next(iter(source.urls), None),
    )
