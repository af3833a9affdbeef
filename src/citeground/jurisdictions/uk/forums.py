"""Tell which UK forum a name or a caption means."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.headings import heading_lines
from citeground.jurisdictions.uk.addresses import court_name
from citeground.jurisdictions.uk.benches import BENCHES, TABLE, Bench, bench_of
from citeground.jurisdictions.uk.tables import COURTS, folded
from citeground.model.forum import Forum

_OWN_CITATION = re.compile(r"(?i:Neutral Citation(?: Number| No\.?)?):? \[[0-9]{4}\] ([A-Za-z]+)")
_LINES_TO_A_TITLE = 3
_WHOLE_KINGDOM = "the United Kingdom"


def forums_named(name: str) -> list[Forum]:
    written = folded(name.removeprefix("the ").removeprefix("The "))
    for region, names in TABLE["regions"].items():
        if written in map(folded, names):
            return [Forum(jurisdiction="uk", name=region, region=None if region == _WHOLE_KINGDOM else region)]
    return [
        _forum(court, bench)
        for bench in BENCHES.values()
        for court, names in _spellings(bench)
        if written in map(folded, names)
    ]


def _spellings(bench: Bench) -> Iterator[tuple[str, list[str]]]:
    court = COURTS[bench.id]
    names = [court.code, court.name, *bench.names]
    yield bench.id, names
    for code, division in court.divisions.items():
        whole = [f"{name} {part}" for name in names for part in (division.code, division.name)]
        alone = [division.name, f"{division.code}D"]  # "Chancery Division", "ChD"
        yield f"{bench.id}-{code}", [f"{bench.id}-{code}", *whole, *(alone if bench.id == "ewhc" else [])]


def forum_in_caption(head: str) -> Forum | None:
    lines, above_prose = heading_lines(head)
    for index, line in enumerate(lines[:above_prose]):
        if own := _OWN_CITATION.match(line):
            bench = bench_of(folded(own[1]))
            return _forum(bench.id, bench) if bench else None
        if "APPEAL FROM" in line.upper():
            return None
        if line.startswith("IN THE ") or line.isupper():
            title = " ".join(lines[index : index + _LINES_TO_A_TITLE]).upper().removeprefix("IN THE ")
            for bench in BENCHES.values():
                if bench.caption and re.match(bench.caption, title):
                    return _forum(bench.id, bench)
    return None


def _forum(court: str, bench: Bench) -> Forum:
    name = court_name(court)
    name += f", {bench.region}" if bench.region and bench.region not in name else ""
    return Forum(jurisdiction="uk", name=name, court=court, region=bench.region)


def aliases(forum: Forum) -> dict[str, str]:
    found = {rf"(?<=in )(?:{'|'.join(TABLE['regions'][forum.region])})": "this jurisdiction"} if forum.region else {}
    if bench := bench_of(forum.court):
        found[f"the {re.escape(COURTS[bench.id].name)}"] = "this court"
    return found
