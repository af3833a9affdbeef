"""Add the cases that the Supreme Court consolidated, and mark each decision whose captions are then all held."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import recalled_companions
from citeground.model.authority import Case
from index_build.rows import Row, read_rows
from index_build.us_opinions import Opinions
from index_build.us_sources import CONSOLIDATED, SUPREME_COURT
from index_build.us_supreme_court import readable

_AND_OTHERS = re.compile(r",? et al\b\.?", re.IGNORECASE)


def with_dockets(cases: list[Case], index: Path, opinions: Opinions) -> Iterator[Case]:
    """The companions come last, so that a bare address is the lead case's."""
    consolidated = read_rows(index / "scotus_consolidated.jsonl.xz")
    together = {(f"us:{row['us_cite'] or row['sct_cite']}", row["date"]): row["cases"] for row in consolidated}
    # Outside these days, the lists give one docket however many there were: Powell v. Alabama had three.
    first, last = (date.fromisoformat(edge(row["date"] for row in consolidated)) for edge in (min, max))
    dockets: defaultdict[str, set[str]] = defaultdict(set)
    for row in read_rows(index / "scotus_all_cites_dockets.jsonl.xz"):
        dockets[f"us:{row['us_cite']}"].update(row["dockets"])
    on_page = Counter(case.keys[0] for case in cases if case.decided and case.source == SUPREME_COURT)
    companions = []
    for case in cases:
        if case.source != SUPREME_COURT:
            yield case
            continue
        key = case.keys[0]
        members: list[Row] = next(filter(None, (together.get((own, str(case.decided))) for own in case.keys)), [])
        names = list(case.names)
        for name in (_AND_OTHERS.sub("", readable(member["name"])) for member in members if member["name"]):
            if all(NAMES.compare(name, known) is not Likeness.SAME for known in names):
                names.append(name)
                companions.append(replace(case, names=(name, case.name), source=CONSOLIDATED))
        numbers = {number for own in case.keys for number in dockets[own]}
        is_listed = bool(case.decided and first <= case.decided <= last and numbers)
        # The database sometimes repeats the lead case's name for another docket.
        captions = {member["name"] for member in members}
        is_whole = is_listed and max(len(numbers), len(members)) <= max(1, len(captions))
        is_whole = is_whole or (key in opinions.with_one_docket and len(numbers) <= 1)
        is_whole = is_whole and on_page[key] <= 1 and _are_among(recalled_companions(key), names)
        yield replace(case, has_every_caption=is_whole)
    yield from companions


def _are_among(recalled: list[str], names: list[str]) -> bool:
    return all(any(NAMES.compare(name, known) is Likeness.SAME for known in names) for name in recalled)
