"""The part of the index that holds the US Constitution, Code, regulations and rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from pathlib import Path

from citeground.jurisdictions.us.constitution import roman
from citeground.jurisdictions.us.rules import RULE_SETS
from citeground.model.authority import Completeness, Coverage, Fact, Period, Provenance, Provision
from citeground.model.keys import leading_number
from index_build.rows import Row, read_rows

CODE = Provenance(
    id="us-code",
    title="United States Code",
    origin="Office of the Law Revision Counsel, US House of Representatives",
    as_of=date(2025, 12, 29),
    may_accuse=True,
)
RULES = Provenance(
    id="federal-rules",
    title="Federal rules, as printed with the United States Code",
    origin=CODE.origin,
    as_of=CODE.as_of,
    may_accuse=True,
)
REGULATIONS = Provenance(
    id="ecfr",
    title="Code of Federal Regulations",
    origin="eCFR, Office of the Federal Register (April 2025)",
    as_of=date(2025, 4, 1),
    may_accuse=True,
)
CONSTITUTION = Provenance(
    id="us-constitution",
    title="Constitution of the United States",
    origin="Its seven articles and 27 amendments, with the year in which each was ratified",
    as_of=date(2026, 12, 25),
    may_accuse=True,
)
INPUTS = {
    CODE: ("us/index/usc_sections.jsonl.xz",),
    RULES: ("us/index/federal_rules.jsonl.xz",),
    REGULATIONS: ("us/index/cfr_sections.jsonl.xz",),
    CONSTITUTION: (),
}

_ARTICLES = 7
_RATIFIED = [1791] * 10 + [
    1795,
    1804,
    1865,
    1868,
    1870,
    1913,
    1913,
    1919,
    1920,
    1933,
    1933,
    1951,
    1961,
    1964,
    1967,
    1971,
    1992,
]
_PROHIBITION = 18
_DATE = r"([A-Z][a-z]{2})[a-z]*\.? ([0-9]{1,2}), ([0-9]{4})"
# "3 C.F.R. 803" is a page of a yearly compilation, and no part.
_PRESIDENTIAL_DOCUMENTS = "us:3 C.F.R. pt."
_WIDEST_RANGE = 400


def facts(data: Path) -> Iterator[Fact]:
    index = data / "us/index"
    yield from _constitution()
    yield from _collections(_code(read_rows(index / "usc_sections.jsonl.xz")), CODE, room=200)
    yield from _collections(_rules(read_rows(index / "federal_rules.jsonl.xz")), RULES, room=2)
    yield from _collections(_regulations(read_rows(index / "cfr_sections.jsonl.xz")), REGULATIONS, room=200)


def _collections(entries: Iterable[tuple[str, str, Period]], source: Provenance, room: int) -> Iterator[Fact]:
    """`room` is how far past a collection's end, beyond a tenth of its length, new numbers might soon go."""
    held: defaultdict[str, dict[str, Period]] = defaultdict(dict)
    for collection, number, period in entries:
        # A number that a repealed range spans may be in use again.
        if number not in held[collection] or period == Period():
            held[collection][number] = period
    for collection, periods in held.items():
        for number, period in periods.items():
            yield Provision(key=f"{collection} {number}", source=source, periods=(period,))
        highest = max(leading_number(number) or 0 for number in periods)
        yield Coverage(
            collection=collection,
            completeness=Completeness.COMPLETE,
            source=source,
            ceiling=highest + highest // 10 + room,
            # Old numbers vanish when a title or a set of rules is revised.
            lists_former=False,
        )


def _constitution() -> Iterator[Fact]:
    for article in range(1, _ARTICLES + 1):
        yield Provision(key=f"us:U.S. Const. art. {roman(article)}", source=CONSTITUTION)
    for number, year in enumerate(_RATIFIED, 1):
        period = Period(start=date(year, 1, 1))
        if number == _PROHIBITION:
            period = Period(
                start=period.start, end=date(1933, 12, 5), ended_by="repealed by the Twenty-first Amendment"
            )
        yield Provision(key=f"us:U.S. Const. amend. {roman(number)}", source=CONSTITUTION, periods=(period,))
    for unit in ("art.", "amend."):
        yield Coverage(
            collection=f"us:U.S. Const. {unit}", completeness=Completeness.COMPLETE, source=CONSTITUTION, ceiling=0
        )


def _code(rows: list[Row]) -> Iterator[tuple[str, str, Period]]:
    for row in rows:
        period = Period() if row["status"] == "in_force" else _ended(row["status"], row["heading"] or "")
        for piece in row["section"].replace("–", "-").split(","):
            first, _, last = piece.strip().partition(" to ")
            for number in _between(first, last or first):
                yield f"us:{row['title']} U.S.C. §", number, period


def _ended(status: str, heading: str) -> Period:
    """Reads the date and the repealing law from a stub like "Repealed. Pub. L. 93-86, Aug. 10, 1973"."""
    day = re.search(rf"eff\. {_DATE}", heading) or re.search(_DATE, heading)
    law = re.search(r"Pub\. L\. [0-9]+[-–][0-9]+", heading)
    renumbered = re.match(r"Renumbered §\s?(\S+)", heading)
    cause = (
        f"{status} by {law[0].replace('–', '-')}" if law else f"renumbered § {renumbered[1]}" if renumbered else status
    )
    end = datetime.strptime(" ".join(day.groups()), "%b %d %Y").date() if day else None
    return Period(end=end, ended_by=cause)


def _between(first: str, last: str) -> list[str]:
    """The numbers of a range, as far as they can be counted: "71" to "78", "197" to "197d", "5.1" to "5.9"."""
    low, high = (re.fullmatch(r"(.*?)([0-9]+)", end) for end in (first, last))
    if low and high and low[1] == high[1] and int(high[2]) - int(low[2]) < _WIDEST_RANGE:
        width = len(low[2]) if low[2].startswith("0") else 0
        return [f"{low[1]}{number:0{width}}" for number in range(int(low[2]), int(high[2]) + 1)] or [first]
    stem = last[:-1]
    if last[-1].islower() and first.startswith(stem) and len(first) <= len(last):
        start = ord(first[-1]) if len(first) == len(last) else ord("a")
        return [first, *(stem + chr(letter) for letter in range(start, ord(last[-1]) + 1))]
    return [first, last]


def _rules(rows: list[Row]) -> Iterator[tuple[str, str, Period]]:
    seen = set()
    for row in rows:
        collection = "us:Fed. R. " + RULE_SETS[row["set"].removeprefix("FEDERAL RULES OF ")[:3].lower()]
        # The supplemental rules follow the civil ones, and number from 1 again.
        if (collection, row["rule"]) not in seen:
            seen.add((collection, row["rule"]))
            stub = re.search(r"[\[(](Abrogated|Reserved|Transferred)\b", row["heading"])
            yield collection, row["rule"], _ended(stub[1].lower(), row["heading"]) if stub else Period()


def _regulations(rows: list[Row]) -> Iterator[tuple[str, str, Period]]:
    for row in rows:
        collection = f"us:{row['title']} C.F.R. " + ("pt." if row["type"] == "part" else "§")
        number = row["id"].replace("–", "-")
        if " " in number or "/" in number or collection == _PRESIDENTIAL_DOCUMENTS:
            continue
        ends = re.fullmatch(r"(([0-9]+\.).+?)-(\2.+)|([0-9]+)-([0-9]+)", number) if row["reserved"] else None
        numbers = _between(ends[1] or ends[4], ends[3] or ends[5]) if ends else [number]
        for number in numbers:
            yield (collection, number, Period(ended_by="reserved, with no text") if row["reserved"] else Period())
