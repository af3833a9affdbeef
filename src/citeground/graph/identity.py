"""From a key, which is an address, to the authority that it meant on a day.

An authority's id is its key, with two exceptions. A case goes by its official address. A provision whose number was
later given to another has the day of that change: "ua:1618-15/10@until-2017-12-15".
"""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.authority import Case
from citeground.model.citation import Citation, Kind
from citeground.model.keys import is_database, is_docket, is_open, split_key
from citeground.model.protocols import Holdings

UNTIL = "@until-"
_UNOFFICIAL = re.compile(r" (?:S\. Ct\.|L\. Ed\.|U\.S\.L\.W\.|A\.L\.R\.|[NS]\.[EW]\.|So\.|[AP]\.(?:[23]d)? )")


def authority_ids(citation: Citation, day: date, holdings: Holdings) -> tuple[str, ...]:
    """Every id that it may go by, the one to file it under first. There is none for a citation with no address."""
    if not citation.key or is_open(citation.key):
        return ()
    if citation.kind is Kind.CASE:
        return case_addresses((citation.key, *citation.parallel), citation.name, holdings)[0]
    return (provision_id(citation.key, day),)


def case_addresses(keys: Sequence[str], name: str | None, holdings: Holdings) -> tuple[tuple[str, ...], bool]:
    """The addresses of a case that is cited at all these keys, and whether a reliable source lists them."""
    keys = [key for key in keys if not is_open(key)]
    cases = [case for key in keys for case in holdings.cases(key)]
    if reliable := [case for case in cases if case.source.may_accuse]:
        return _case_meant(name, reliable).keys, True
    parallel = _case_meant(name, cases).keys if cases else ()
    return tuple(sorted({*keys, *parallel}, key=standing)), False


def standing(key: str) -> tuple[bool, bool, bool, str]:
    """Least for the most official of a case's addresses."""
    return is_docket(key), is_database(key), bool(_UNOFFICIAL.search(key)), key


def _case_meant(name: str | None, cases: Sequence[Case]) -> Case:
    """Several cases can share a page, and one of two parallel citations can have a slip in it."""
    if name and len({case.keys[0] for case in cases}) > 1:
        return max(cases, key=lambda case: (NAMES.likeness(name, case), len(case.keys) > 1))
    return max(cases, key=lambda case: len(case.keys) > 1)


def provision_id(key: str, day: date) -> str:
    return next((f"{key}{UNTIL}{change}" for change in _changes_of_meaning(key) if day < change), key)


@lru_cache(maxsize=65_536)
def _changes_of_meaning(key: str) -> tuple[date, ...]:
    """By the built-in index alone, so that the same decisions give the same graph on any machine."""
    provision = next(iter(builtin_corpus().provisions(key)), None)
    reuses = [period.start for period in (provision.periods[1:] if provision else ()) if period.start]
    return tuple(sorted({*_renumberings(split_key(key)[0]), *reuses} - {date.max}))


@lru_cache(maxsize=4096)
def _renumberings(collection: str) -> tuple[date, ...]:
    return tuple(claim.since for claim in builtin_corpus().coverages(collection) if claim.since and not claim.until)


def key_of(authority_id: str) -> str:
    return authority_id.partition(UNTIL)[0]
