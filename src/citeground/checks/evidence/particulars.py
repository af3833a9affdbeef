"""The year and the court of a cited case, by the sources and its address. The document's own word is no evidence."""

import re
from collections.abc import Sequence

from citeground.checks.evidence.namesakes import names_of
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.keys import is_docket, page_of
from citeground.model.protocols import Holdings


class Particulars:
    """One list may have the year, and another the court or a fuller caption."""

    def __init__(self, cited: Citation, case: Case | None, corpus: Holdings) -> None:
        self.entries: Sequence[Case] = _entries(cited, case, corpus) if case else ()
        """Every source's entry for the case, the best match first."""
        self.dated = next((entry for entry in self.entries if entry.year), None)
        self.placed = next((entry for entry in self.entries if entry.court), None)
        """The first entry that names a court."""
        self.court_by_address = jurisdiction(cited.jurisdiction).court_in_address(cited)
        self.court = self.placed.court if self.placed else self.court_by_address
        self.is_year_in_address = any(
            str(cited.year) in re.findall("[0-9]+", key) and page_of(key) != cited.year and not is_docket(key)
            for key in filter(None, (cited.key, *cited.parallel))
        )


def _entries(cited: Citation, case: Case, corpus: Holdings) -> list[Case]:
    keys = dict.fromkeys(key for key in (cited.key, *cited.parallel, *case.keys) if key and not is_docket(key))
    keys |= dict.fromkeys(case.keys[:1] if case.source.is_a_file else ())
    listed = (other for key in keys for other in corpus.cases(key) if other != case)
    same = [other for other in listed if names_of(cited).likeness(case.name, other) is Likeness.SAME]
    same = [other for other in same if not is_docket(other.keys[0]) or other.record == case.record]
    if jurisdiction(cited.jurisdiction).rulings.has_many(case.keys[0]):
        same = [other for other in same if other.decided == case.decided]
    return list(dict.fromkeys([case, *sorted(same, key=lambda other: other.source.rank)]))
