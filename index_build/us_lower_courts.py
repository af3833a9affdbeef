"""The partial lists of state and lower federal cases."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from rapidfuzz import fuzz, process

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.courts import Level, court_by_id, court_written_as
from citeground.jurisdictions.us.names import read_lead
from citeground.jurisdictions.us.origins import states_of
from citeground.jurisdictions.us.reporters import edition_if_real, edition_written_as, editions
from citeground.model.authority import Case
from citeground.model.citation import Kind
from citeground.model.keys import split_key
from index_build.rows import read_rows
from index_build.us_opinions import Opinions, how_many_opinions
from index_build.us_sources import AGREED, CIRCUITS, CITED, STATE_COURTS
from index_build.us_supreme_court import SupremeCourt

_IS_A_CAPTION = re.compile(r" v\.? |^In re |^Ex parte |^Matter of ")
_SMALL_WORDS = frozenset(("v", "of", "the", "and", "for", "re", "ex", "rel", "et", "al", "as", "a"))


def state_cases(data: Path) -> Iterator[Case]:
    with gzip.open(data / "native/cap/ReportersMetadata.json.gz") as file:
        short_names = {reporter["slug"]: reporter["short_name"] for reporter in json.load(file)}
    for row in read_rows(data / "us/index/state_most_cited.jsonl.xz"):
        name = str(short_names.get(row["reporter_slug"], row["reporter_slug"]))
        edition = editions().get(name) or edition_if_real(name)
        if edition and edition.name != "U.S." and row["volume"].isdigit() and row["page"].isdigit():
            key = f"us:{row['volume']} {edition.name} {row['page']}"
            yield Case(
                keys=(key,),
                names=(" ".join(row["name"].split()),),
                source=STATE_COURTS,
                state=_state(row["listed_under"], key),
                year=int(row["date"][:4]),
                decided=date.fromisoformat(row["date"]) if len(row["date"]) == len("1999-12-31") else None,
            )


def _state(listed_under: str, key: str) -> str | None:
    """None for a territory or a tribe, and for a state whose cases that reporter does not print."""
    court = court_by_id(court_written_as(listed_under) or "")
    printed = states_of(None, [key])
    is_sound = court and court.level is Level.STATE and (not printed or court.location in printed)
    return court.location if court and is_sound else None


def circuit_cases(index: Path) -> Iterator[Case]:
    """Their years are too often wrong to keep."""
    rows = {
        (row["cite"], row["name_slug"], row["cl_court"]): None for row in read_rows(index / "circuits_1_2_3.jsonl.xz")
    }
    for cite, slug, court in rows:
        words = [word if word in _SMALL_WORDS else word.capitalize() for word in slug.split("-") if word]
        if name := " ".join(words).replace(" v ", " v. "):
            yield Case(keys=(f"us:{cite}",), names=(name,), source=CIRCUITS, court=court)


def cited_cases(index: Path, supreme_court: SupremeCourt, states: list[Case]) -> Iterator[Case]:
    """Leaves out the Supreme Court cases that we hold, so that a court's typo cannot verify a wrong page."""
    in_volume: defaultdict[str, list[Case]] = defaultdict(list)
    by_first_word: defaultdict[str, list[Case]] = defaultdict(list)
    for case in supreme_court.cases:
        by_first_word[case.name.split()[0].lower()].append(case)
        for key in case.keys:
            in_volume[split_key(key)[0]].append(case)
    last_pages = {coverage.collection: coverage.last_page or 0 for coverage in supreme_court.coverage}
    listed = {case.keys[0]: case for case in states}
    for row in read_rows(index / "cited_in_opinions.jsonl.xz"):
        # The names were cut out of prose, and many bring the end of a sentence with them.
        lead = f"{row['name_as_cited'] or ''}, "
        name = read_lead(lead, 0, len(lead)).name or ""
        edition = edition_written_as(row["reporter"])
        if not edition or not edition.is_real or edition.kind is not Kind.CASE:
            continue
        collection = f"us:{row['volume']} {edition.name}"
        key = f"{collection} {row['page']}"
        written = row["court_as_cited"]
        court = court_written_as(written, edition.name.startswith("F. Supp.")) if written else None
        if not _IS_A_CAPTION.search(name):
            # A citation whose name was not read still gives the court of the state case of that page and year.
            known = listed.get(key)
            if known and court and known.year == row["year"] and known.state in states_of(court, ()):
                yield Case(keys=(key,), names=known.names, source=CITED, court=court, year=known.year)
            continue
        if row["page"] <= last_pages.get(collection, 0):
            # What is left is a case that the lists lack, or one decided together with a case that they hold.
            held = [case for case in in_volume[collection] if key in case.keys]
            is_of_that_year = all(abs((case.year or 0) - (row["year"] or 0)) <= 1 for case in held)
            if not is_of_that_year or _has_name(in_volume[collection] + by_first_word[name.split()[0].lower()], name):
                continue
        elif edition.court == "scotus" and _has_name(in_volume[collection], name):
            continue
        yield Case(keys=(key,), names=(name,), source=CITED, court=court or edition.court, year=row["year"])


def corroborated(cited: Iterable[Case], circuits: list[Case], opinions: Opinions) -> Iterator[Case]:
    """The cited cases, under a source of their own where a second opinion or the circuits' list bears them out."""
    on_page: defaultdict[str, list[Case]] = defaultdict(list)
    for case in circuits:
        on_page[case.keys[0]].append(case)
    for case in cited:
        key = case.keys[0]
        listed = [other for other in on_page[key] if NAMES.likeness(case.name, other) is Likeness.SAME]
        citing = opinions.naming(key, case.name) if how_many_opinions(opinions.citing.get(key, [])) > 1 else []
        # Orders and tables put many cases on one page.
        is_shared = case.court == "scotus" or len(listed) < len(on_page[key])
        if is_shared or not (listed or how_many_opinions(citing) > 1):
            yield case
            continue
        is_court_agreed = any(other.court == case.court for other in listed)
        if is_court_agreed or how_many_opinions([each for each in citing if each.court == case.court]) > 1:
            yield replace(case, source=AGREED)
        else:
            yield case
            yield replace(case, source=AGREED, court=None)


def _has_name(cases: list[Case], name: str) -> bool:
    """Comparing names is slow, so those that are spelled most alike go first."""
    names = [known for case in cases for known in case.names]
    likeliest = process.extract(name, names, scorer=fuzz.ratio, limit=None)
    return any(NAMES.compare(name, known) is Likeness.SAME for known, _, _ in likeliest)
