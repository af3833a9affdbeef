"""Compare the lists of Supreme Court decisions with each other and with how opinions cite them.

Where they disagree, both readings are accepted: a lawyer must never be told to change a right citation.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.authority import UNNAMED, Case
from citeground.model.keys import is_database, page_of, series_of, split_key
from index_build.us_opinions import Opinions, how_many_opinions
from index_build.us_sources import SUPREME_COURT_UNSURE

_CAPTIONS = Path(__file__).with_name("data") / "captions.toml"
_LAST_PAGE_BEFORE_ORDERS = 800
# Decisions that start this near each other can share a page of a parallel reporter.
_NEAR = 2


def cross_checked(cases: list[Case], opinions: Opinions) -> list[Case]:
    titles = tomllib.loads(_CAPTIONS.read_text(encoding="utf-8"))
    cases = _with_pages_as_cited(cases, opinions)
    return list(_without_disputed_parallels([_as_cited(case, opinions, titles) for case in cases], opinions))


def _with_key(case: Case, key: str) -> Case:
    return replace(case, keys=tuple(dict.fromkeys((*case.keys, key))))


def _with_pages_as_cited(cases: list[Case], opinions: Opinions) -> list[Case]:
    cases, held = list(cases), {key for case in cases for key in case.keys}
    in_volume: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for place, case in enumerate(cases):
        for key in case.keys:
            in_volume[split_key(key)[0]].setdefault(place, key)
    for key, citations in sorted(opinions.citing.items()):
        volume = split_key(key)[0]
        is_an_order = volume.endswith(" U.S.") and page_of(key) > _LAST_PAGE_BEFORE_ORDERS
        if volume not in in_volume or is_an_order or key in held or how_many_opinions(citations) < 2:
            continue
        name, year = citations[0].name, citations[0].year
        of_that_year = (place for place in in_volume[volume] if cases[place].year == year)
        same = [place for place in of_that_year if NAMES.likeness(name, cases[place]) is Likeness.SAME]
        if len(same) == 1:
            # A page that fewer opinions cite than the listed one is their slip, or an order in the same case.
            as_listed = how_many_opinions(opinions.citing.get(in_volume[volume][same[0]], []))
            if how_many_opinions(opinions.naming(key, name)) > max(1, as_listed):
                cases[same[0]] = _with_key(cases[same[0]], key)
    return cases


def _as_cited(case: Case, opinions: Opinions, titles: dict[str, str]) -> Case:
    """With another page of a parallel reporter, if two opinions give that one and fewer the listed one."""
    parallels = opinions.parallels.get(case.keys[0], {})
    for key, citing in sorted(parallels.items()):
        listed = [own for own in case.keys if series_of(own) == series_of(key)]
        if listed and len(citing) > max(1, *(len(parallels.get(own, ())) for own in listed)):
            case = _with_key(case, key)
    title = titles.get(case.keys[0].removeprefix("us:"))
    is_borne_out = title and NAMES.likeness(title, case) is Likeness.SAME
    return replace(case, names=(title, *case.names)) if title and is_borne_out else case


def _without_disputed_parallels(cases: list[Case], opinions: Opinions) -> Iterator[Case]:
    """One that two decisions claim is wrong for one of them, so it may confirm either and contradict neither."""
    claims: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        for key in case.keys[1:] if case.name != UNNAMED else ():
            claims[key].append(case)
    for case in cases:
        disputed = [
            key
            for key in case.keys[1:]
            if not is_database(key)
            and any(_are_apart(case, other) for other in claims[key])
            and key not in opinions.parallels.get(case.keys[0], {})
        ]
        yield replace(case, keys=tuple(key for key in case.keys if key not in disputed))
        if disputed:
            yield replace(case, keys=(case.keys[0], *disputed), source=SUPREME_COURT_UNSURE)


def _are_apart(one: Case, other: Case) -> bool:
    ours, theirs = one.keys[0], other.keys[0]
    is_near = split_key(ours)[0] == split_key(theirs)[0] and abs(page_of(ours) - page_of(theirs)) <= _NEAR
    return not is_near and NAMES.likeness(one.name, other) is Likeness.DIFFERENT
