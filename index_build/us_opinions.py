"""What the opinions' own texts show: how each cites other cases, and whether it had one docket."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.names import read_lead
from citeground.jurisdictions.us.reporters import edition_written_as
from index_build.rows import read_rows

# , 550 F.2d 505, 509 (2d Cir. 1977)
_CITATION = re.compile(
    r", (?P<volume>[0-9]{1,3}) (?P<reporter>[A-Z][A-Za-z.' ]{1,18}?(?:[2-5](?:d|th))?) (?P<page>[0-9]{1,4})\b"
    r"(?=[^();]{0,70}\((?P<court>[^()]{0,30}?) ?(?P<year>[12][0-9]{3})\))"
)
# 573 U.S. 258, 267, 134 S. Ct. 2398
_PARALLEL = re.compile(r" ([0-9]{1,3}) U\. ?S\. ([0-9]{1,4})(?:, [-0-9]{1,9})?, ([0-9]{1,3}) S\. ?Ct\. ([0-9]{1,4})\b")
_PAGE_MARK = re.compile(r"\{\{\*\w+\}\} ?")
_LONGEST_NAME = 160
# 260 U.S. 71 (1922) / NATIONAL UNION / v. / WANBERG. / No. 32. / Supreme Court of United States.
_ONE_DOCKET = re.compile(
    r"(?P<cite>[0-9]+ U\.S\. [0-9]+) \([0-9]{4}\)\n[^\n\[*]+\nv\.\n[^\n\[*]+\nNo\. [0-9-]+\.\nSupreme Court"
)
_ANOTHER_DOCKET = re.compile(r"Together with|\bNos\. ?[0-9]|\b(?:[Tt]hese|[Bb]oth|two|three) (?:cases|suits|appeals)")


@dataclass(frozen=True, slots=True)
class Citing:
    """One full citation in an opinion."""

    key: str
    opinion: tuple[str, ...]
    """The same for every copy of an opinion."""
    lead: str
    written_court: str
    year: int

    @property
    def name(self) -> str:
        return read_lead(self.lead, 0, len(self.lead)).name or ""

    @property
    def court(self) -> str | None:
        return court_written_as(self.written_court, " F. Supp." in self.key) if self.written_court else None


class Opinions:
    def __init__(self, folder: Path) -> None:
        self.citing: defaultdict[str, list[Citing]] = defaultdict(list)
        self.parallels: dict[str, dict[str, set[tuple[str, ...]]]] = {}
        """For a key in the United States Reports, the opinions that give it each Supreme Court Reporter key."""
        alone: set[str] = set()
        together: set[str] = set()
        for row in (row for path in sorted(folder.glob("*.jsonl.xz")) for row in read_rows(path)):
            text = _PAGE_MARK.sub("", "\n".join(part["text"] or "" for part in row.get("opinions") or [row]))
            if head := _ONE_DOCKET.match(text):
                (together if _ANOTHER_DOCKET.search(text) else alone).add(f"us:{head['cite']}")
            opinion = tuple(word for party in NAMES.parties(row.get("name") or "") for word in party[:1])
            for volume, page, other_volume, other_page in _PARALLEL.findall(text):
                given = self.parallels.setdefault(f"us:{volume} U.S. {page}", {})
                given.setdefault(f"us:{other_volume} S. Ct. {other_page}", set()).add(opinion)
            for found in _CITATION.finditer(text):
                if reporter := _reporter(found["reporter"]):
                    key = f"us:{found['volume']} {reporter} {found['page']}"
                    lead = text[max(0, found.start() - _LONGEST_NAME) : found.start("volume")]
                    self.citing[key].append(Citing(key, opinion, lead, found["court"], int(found["year"])))
        self.with_one_docket = alone - together
        """The keys of those whose printed head has one caption and one number."""

    def naming(self, key: str, name: str) -> list[Citing]:
        """The citations of that address under that name."""
        return [each for each in self.citing.get(key, ()) if NAMES.compare(each.name, name) is Likeness.SAME]


def how_many_opinions(citations: list[Citing]) -> int:
    return len({each.opinion for each in citations})


@cache
def _reporter(written: str) -> str | None:
    edition = edition_written_as(written)
    return edition.name if edition and edition.is_real else None
