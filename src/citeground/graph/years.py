"""A span of the years in which decisions were given."""

from typing import NamedTuple

from citeground.graph.manifest import UNDATED

_NO_END = 9999


class Years(NamedTuple):
    """Both are included."""

    first: int = UNDATED
    last: int = _NO_END

    @property
    def condition(self) -> str:
        return f"year BETWEEN {self.first:d} AND {self.last:d}"

    @property
    def label(self) -> str:
        if self.last == UNDATED:
            return "undated"
        if self.last == _NO_END:
            return f"from {self.first}"
        return f"to {self.last}" if self.first <= 1 else "-".join(map(str, dict.fromkeys(self)))

    def within(self, other: "Years") -> "Years | None":
        shared = Years(max(self.first, other.first), min(self.last, other.last))
        return shared if shared.first <= shared.last else None


EVERY_YEAR = Years()
PERIODS = (Years(1, 2004), Years(2005, 2013), Years(2014, 2021), Years(2022), Years(UNDATED, UNDATED))
"""Those of the published graph of Ukraine's register, and what falls outside them."""
