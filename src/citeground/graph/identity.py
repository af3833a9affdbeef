"""Give each authority its id in the graph, and turn an id into a lawyer's citation and back."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.jurisdictions.scanning.scanner import scan
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.tables import states
from citeground.model.authority import Case
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.errors import GraphError
from citeground.model.keys import is_database, is_docket, is_open, split_key
from citeground.model.protocols import Holdings

UNTIL = "@until-"
_UNOFFICIAL = re.compile(r" (?:S\. Ct\.|L\. Ed\.|U\.S\.L\.W\.|A\.L\.R\.|[NS]\.[EW]\.|So\.|[AP]\.(?:[23]d)? )")
_BY_COURT = r"U\.S\.|F\.|F\. Supp\.|F\. App'x|F\.R\.D\.|B\.R\.|T\.C\.|Fed\. Cl\.|Ct\. Cl\.|M\.J\.|A\.D\.|Misc\."
_OF_A_STATE = r"(?:App|Ch|Civ|Commw|Crim|Ct|Eq|L|Misc|St|Super|Supp)\.|Tax"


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


def standing(key: str) -> tuple[bool, bool, bool, bool, str]:
    """Least for the most official of a case's addresses."""
    return not re.fullmatch(official_reports(), key), *fixed_order(key)


def fixed_order(key: str) -> tuple[bool, bool, bool, str]:
    """Stored decisions are numbered by the first of their addresses in this order, so it can never change."""
    return is_docket(key), is_database(key), bool(_UNOFFICIAL.search(key)), key


@cache
def official_reports() -> str:
    """A pattern, for SQL too, of an address in the federal reports or in those that are named for a state's courts."""
    state = "|".join(sorted({short.replace(".", r"\.") for short in states().values()}))
    return rf"us:[0-9]{{1,3}} (?:{_BY_COURT}|(?:{state})(?: ?(?:{_OF_A_STATE}))*)(?: ?[0-9](?:d|th))? [0-9]+"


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


def label(authority: str, kind: str | None, name: str | None, holdings: Holdings) -> str:
    """`name` is the one that decisions most often give a case. A reliable source's comes before it."""
    key, _, until = authority.partition(UNTIL)
    country = key.partition(":")[0]
    cited = Citation(key=key, kind=Kind(kind or Kind.OTHER), jurisdiction=country, text=key, start=0, end=0)
    name = next((case.name for case in holdings.cases(key) if case.source.may_accuse), name)
    words = ", ".join(filter(None, (name, jurisdiction(country).label(cited))))
    return f"{words} (as numbered until {until})" if until else words


def ids_meant(written: str, day: date, holdings: Holdings) -> tuple[str, ...]:
    """Of an id, a key or a citation as it is written."""
    written = " ".join(written.split())
    if written.partition(":")[0] in countries():
        parallels = (key for case in holdings.cases(key_of(written))[:1] for key in case.keys)
        return (written,) if UNTIL in written else (provision_id(written, day), *parallels)
    found = {
        ids for cited in scan(Document(text=written), day, holdings) if (ids := authority_ids(cited, day, holdings))
    }
    if len(found) != 1:
        fault = "cites several authorities" if found else "is not a whole citation"
        raise GraphError(f'"{written:.80}" {fault}; give one, as in "ст. 625 ЦК" or "347 U.S. 483"')
    return found.pop()
