"""What US case names add to the comparison of names: the states, the nation and its agencies."""

import re
from collections.abc import Mapping
from functools import cache

from citeground.jurisdictions.abbreviations import published_table, squash
from citeground.jurisdictions.names import Names
from citeground.jurisdictions.us.tables import own_table

_INITIALS_OF = {name: initials for initials, names in own_table("case_names")["agencies"].items() for name in names}
_AGENCIES = re.compile(rf"\b(?:{'|'.join(sorted(_INITIALS_OF, key=len, reverse=True))})\b")
_UNITED_STATES = re.compile(r"\bunited[,.]? ?states(?: of america)?\b|^usa?$")
_TWO_WORD_STATE = re.compile(
    r"\b(new|north|south|west|rhode) (hampshire|jersey|mexico|york|carolina|dakota|virginia|island)\b"
)


class _AmericanNames(Names):
    nation = "us"

    @property
    def regions(self) -> Mapping[str, str]:
        return _states()

    def respell(self, name: str) -> str:
        return _AGENCIES.sub(lambda agency: _INITIALS_OF[agency[0]], name)

    def respell_party(self, party: str) -> str:
        return _UNITED_STATES.sub("us", _TWO_WORD_STATE.sub(r"\1\2", party))


NAMES = _AmericanNames()


@cache
def _states() -> dict[str, str]:
    """One word for each state, by its name and by its abbreviation: "new york" and "ny" give "newyork"."""
    names: dict[str, str] = published_table("reporters_db", "state_abbreviations")
    return {squash(spelling): squash(name) for short, name in names.items() for spelling in (short, name)}
