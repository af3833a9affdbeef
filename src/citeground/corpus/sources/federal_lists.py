"""Turn a list of US Code sections, federal rules or regulations into facts, for an import or the built-in index."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from citeground.jurisdictions.us.rules import RULE_SETS
from citeground.model.authority import Completeness, Coverage, Period, Provenance, Provision
from citeground.model.facts import Fact
from citeground.model.keys import leading_number

_REVISION_COUNSEL = "Office of the Law Revision Counsel, US House of Representatives"
# Aug. 10, 1973    Sept. 1, 1948
_DATE = r"([A-Z][a-z]{2})[a-z]*\.? ([0-9]{1,2}), ([0-9]{4})"
_GONE = "(?:repealed|omitted|transferred|renumbered)"
# "Repealed or Omitted" has no one status, but is no longer law; "Transferred functions" is.
_STUB = re.compile(rf"\[?({_GONE}(?:,? (?:or |and )?{_GONE})*)(?:[.\]]|$| \w+\.? [0-9]+,)", re.IGNORECASE)
# "3 C.F.R. 803" is a page of a yearly compilation, and no part.
_PRESIDENTIAL_DOCUMENTS = "us:3 C.F.R. pt."
# Its parts have hyphens of their own: "60-2".
_PUBLIC_CONTRACTS = 41
_RESERVED_RANGE = re.compile(
    r"""(?P<first> \S+ ) (?: \s-\s | -§\s ) (?P<last> \S+ )                   # 240.3a4-2 - 240.3a4-6
      | (?P<low> (?P<part> [0-9-]+\. ) \S+? ) - (?P<high> (?P=part) \S+ )     # 457.104-457.109""",
    re.VERBOSE,
)
_WIDEST = 400
# 78    5.09    1701g-3
_ENDS_IN_DIGITS = re.compile(r"(.*?)([0-9]{1,9})")
# 197d    19gg
_ENDS_IN_LETTERS = re.compile(r"(.*[0-9])(([a-z])\3*)")


class Entry(NamedTuple):
    collection: str
    number: str
    period: Period

    @property
    def key(self) -> str:
        return f"{self.collection} {self.number}"


def code_source(as_of: date) -> Provenance:
    return Provenance(id="us-code", title="United States Code", origin=_REVISION_COUNSEL, as_of=as_of, may_accuse=True)


def rules_source(as_of: date) -> Provenance:
    title = "Federal rules, as printed with the United States Code"
    return Provenance(id="federal-rules", title=title, origin=_REVISION_COUNSEL, as_of=as_of, may_accuse=True)


def regulations_source(as_of: date) -> Provenance:
    origin = "eCFR, Office of the Federal Register"
    return Provenance(id="ecfr", title="Code of Federal Regulations", origin=origin, as_of=as_of, may_accuse=True)


def listed_facts(
    entries: Iterable[Entry], source: Provenance, completeness: Completeness = Completeness.COMPLETE, room: int = 200
) -> Iterator[Fact]:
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
            completeness=completeness,
            source=source,
            ceiling=highest + highest // 10 + room if completeness is Completeness.COMPLETE else None,
            # Old numbers vanish when a title or a set of rules is revised.
            lists_former=False,
        )


def code_numbers(written: str) -> list[str]:
    """Every section that "1a–1", "10, 10a" or "27 to 29" stands for."""
    ranges = (piece.strip().partition(" to ") for piece in written.replace("–", "-").split(",") if piece.strip())
    return [number for first, _, last in ranges for number in between(first, last or first)]


def code_entries(title: str, written: str, status: str | None, heading: str) -> list[Entry]:
    """`title` is like "16 U.S.C."; `status` is None where the publisher gives none."""
    if not status and (stub := _STUB.match(heading)):
        status = stub[1].lower()
    period = _ended(status, heading) if status else Period()
    return [Entry(f"us:{title} §", number, period) for number in code_numbers(written)]


def rule_entries(rules: Iterable[tuple[str, str, str]]) -> Iterator[tuple[int, Entry]]:
    """From the set, number and heading of each rule: those that have a key, each with its place in the list."""
    seen = set()
    for place, (rule_set, number, heading) in enumerate(rules):
        abbreviation = RULE_SETS.get(rule_set.upper().partition("FEDERAL RULES OF ")[2][:3].lower())
        # The supplemental rules follow the civil ones, and number from 1 again.
        if abbreviation and (abbreviation, number) not in seen:
            seen.add((abbreviation, number))
            stub = re.search(r"[\[(](Abrogated|Reserved|Transferred)\b", heading)
            period = _ended(stub[1].lower(), heading) if stub else Period()
            yield place, Entry(f"us:Fed. R. {abbreviation}", number, period)


def regulation_entries(title: int, unit: str, written: str, is_reserved: bool) -> list[Entry]:
    """`unit` is "part" or "section". Only a reserved one can be a range: "240.10b-5" is one section."""
    collection = f"us:{title} C.F.R. " + ("pt." if unit == "part" else "§")
    number = written.replace("–", "-")
    if collection == _PRESIDENTIAL_DOCUMENTS:
        return []
    numbers = [number]
    if is_reserved and (ends := _RESERVED_RANGE.fullmatch(number)):
        numbers = between(ends["first"] or ends["low"], ends["last"] or ends["high"])
    elif is_reserved and title != _PUBLIC_CONTRACTS and re.fullmatch("[0-9]+-[0-9]+", number):
        numbers = between(*number.split("-"))
    period = Period(ended_by="reserved, with no text") if is_reserved else Period()
    return [Entry(collection, number, period) for number in numbers if not re.search("[ /]", number)]


def _ended(status: str, heading: str) -> Period:
    """Reads the date and the repealing law from a stub like "Repealed. Pub. L. 93-86, Aug. 10, 1973"."""
    day = re.search(rf"eff\. {_DATE}", heading) or re.search(_DATE, heading)
    law = re.search(r"Pub\. L\. [0-9]+[-–][0-9]+", heading)
    renumbered = re.match(r"Renumbered §\s?(\S+)", heading)
    cause = (
        f"{status} by {law[0].replace('–', '-')}" if law else f"renumbered § {renumbered[1]}" if renumbered else status
    )
    try:
        end = datetime.strptime(" ".join(day.groups()), "%b %d %Y").date() if day else None
    except ValueError:
        end = None
    return Period(end=end, ended_by=cause)


def between(first: str, last: str) -> list[str]:
    """Both ends, and what must lie between: "71" to "78", "5.1" to "5.9", "197" to "197d", "19aa" to "19gg"."""
    return list(dict.fromkeys([first, *_leading_up_to(first, last), last]))


def _leading_up_to(first: str, last: str) -> list[str]:
    if first == last:
        return []
    if high := _ENDS_IN_DIGITS.fullmatch(last):
        stem, end = high[1], int(high[2])
        if low := re.fullmatch(rf"{re.escape(stem)}([0-9]{{1,9}})([a-z].*)?", first):
            start, width = int(low[1]) + 1, len(low[1]) if low[1].startswith("0") else 0
            return [f"{stem}{number:0{width}}" for number in range(start, end)] if end - start < _WIDEST - 1 else []
        if stem == f"{first}-" and end < _WIDEST:
            return [f"{stem}{number}" for number in range(1, end)]
    elif high := _ENDS_IN_LETTERS.fullmatch(last):
        stem, repeats = high[1], len(high[2])
        low = _ENDS_IN_LETTERS.fullmatch(first)
        if low and low[1] == stem and len(low[2]) == repeats:
            return [stem + chr(letter) * repeats for letter in range(ord(low[3]) + 1, ord(high[3]))]
        if repeats == 1 and not (low and low[1] == stem):
            return [*between(first, stem), *(stem + chr(letter) for letter in range(ord("a"), ord(high[3])))]
    return []
