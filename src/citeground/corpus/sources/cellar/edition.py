"""One text of an act: as first published, or as consolidated on some day."""

import re
from dataclasses import dataclass, field

from citeground.model.keys import leading_number

_HEADING = re.compile(r"[‘'\"“]?Article\s*([0-9]{1,4})\s?([a-z]{0,3})", re.IGNORECASE)


@dataclass(slots=True)
class Edition:
    is_marked_up: bool
    """False where the articles had to be told from the look of the page."""
    articles: dict[str, str] = field(default_factory=dict)
    """The words of each, by its number."""
    inserted: dict[str, str] = field(default_factory=dict)
    deleted: dict[str, str] = field(default_factory=dict)
    """Like `inserted`: the CELEX number of the act that did it, by the article's number."""
    others: set[str] = field(default_factory=set)
    """The numbers of articles that are not its own: those of an annex, or that it inserts into another act."""
    includes: set[str] = field(default_factory=set)
    """The CELEX numbers of the acts that it consolidates."""

    def last_number(self) -> int:
        return max((leading_number(number) or 0 for number in (*self.articles, *self.deleted)), default=0)


def article_number(heading: str) -> str | None:
    """ "5a" for "Article 5a"."""
    found = _HEADING.fullmatch(heading)
    return f"{int(found[1])}{found[2].lower()}" if found else None
