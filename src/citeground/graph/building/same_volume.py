"""Read the citations that mean something only inside a bound volume: "Smith v. Jones, ante, p. 332"."""

import re

from citeground.jurisdictions.us.captions import NAMES
from citeground.model.citation import Citation, Kind
from citeground.model.keys import split_key
from citeground.model.protocols import Holdings

_PAGE = re.compile(r", (?:(?<=[Aa]nte, )|(?<=[Pp]ost, ))(?:(?:pp?\.|at|page) )?([0-9]{1,4})\b")
_NAME_REACH = 120


def in_the_same_volume(text: str, own_key: str, holdings: Holdings) -> list[Citation]:
    """The same words point to a page of a dissent, so a case must start there, and be named just before."""
    found = []
    for page in _PAGE.finditer(text):
        key, before = f"{split_key(own_key)[0]} {page[1]}", text[max(0, page.start() - _NAME_REACH) : page.start()]
        names = (name for case in holdings.cases(key) if case.source.may_accuse for name in case.names)
        if any(stem.capitalize() in before for name in names for stem in NAMES.stems(name)):
            found.append(
                Citation(key=key, kind=Kind.CASE, jurisdiction="us", text=page[1], start=page.start(1), end=page.end())
            )
    return found
