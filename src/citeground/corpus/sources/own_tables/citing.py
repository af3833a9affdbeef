"""Tell what authority a row is about, with the scanner that reads documents."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from citeground.corpus.layers import builtin_corpus
from citeground.documents.tables.row import BadRow, Row
from citeground.jurisdictions.abbreviations import published_table, squash
from citeground.jurisdictions.scanning.scanner import scan
from citeground.jurisdictions.us.courts import court_by_id, court_name, court_written_as
from citeground.model.citation import Citation, Form, Kind
from citeground.model.document import Document
from citeground.model.keys import is_open


@dataclass(slots=True)
class Cited:
    own: list[Citation] = field(default_factory=list)
    """Parallel citations of one case, or any number of provisions."""
    history: list[Citation] = field(default_factory=list)
    """The decisions that follow it in the cell: "rev'd, 2 F.4th 5"."""
    unread: list[str] = field(default_factory=list)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for cited in self.own for key in (cited.key, *cited.parallel) if key))


def citations_in(written: str, as_of: date) -> list[Citation]:
    """Those with a whole address."""
    found = scan(Document.from_text(written), as_of, builtin_corpus())
    return [cited for cited in found if cited.form is Form.FULL and cited.key and not is_open(cited.key)]


def cited_by(row: Row, as_of: date) -> Cited:
    cited = Cited()
    for written in row.values("citation"):
        # A reporter that prose could imitate, "12 Day 3", is read only beside a name.
        found = citations_in(written, as_of) or _beside_its_name(written, row, as_of) or _by_docket(written, row, as_of)
        cited.unread += [] if found else [written]
        for citation in found:
            (cited.history if citation.history and cited.own else cited.own).append(citation)
    if docket := row.value("docket"):
        cited.own += _by_docket(docket, row, as_of)
    cases = [citation for citation in cited.own if citation.kind is Kind.CASE]
    if cases and (len(cases) < len(cited.own) or len({case.name for case in cases if _is_named(case)}) > 1):
        raise BadRow("cites more than one authority; give each its own row")
    return cited


def _is_named(case: Citation) -> bool:
    return bool(case.name) and not case.name_is_inferred


def _beside_its_name(written: str, row: Row, as_of: date) -> list[Citation]:
    return [cited for name in row.values("name")[:1] for cited in citations_in(f"{name}, {written}", as_of)][-1:]


def _by_docket(docket: str, row: Row, as_of: date) -> list[Citation]:
    """A number is an address only with its court."""
    court, number = row.value("court"), docket.split()[-1].lstrip("№")
    if not court:
        return []
    if known := court_by_id(us_court(court) or ""):
        written = f"Doe v. Roe, No. {number} ({known.abbreviation} {as_of.year})"
    else:
        written = f"Постанова {court} у справі № {number}"
    return [replace(cited, name=None, year=None) for cited in citations_in(written, as_of) if cited.docket]


def us_court(written: str) -> str | None:
    """The id of a court given by its id, its abbreviation or its name."""
    return written if court_by_id(written) else court_written_as(written) or _ids_by_name().get(squash(written))


def us_court_as_cited(written: str) -> str | None:
    """How a citation's parenthesis names that court."""
    court = us_court(written) or us_court(re.sub(r"^(?:United States|U\.S\.) ", "", written))
    known = court_by_id(court or "")
    return ("U.S." if court == "scotus" else known.abbreviation) if known else None


@cache
def _ids_by_name() -> dict[str, str]:
    names = {court["id"]: squash(court_name(court["id"])) for court in published_table("courts_db", "courts")}
    counts = Counter(names.values())
    return {name: court for court, name in names.items() if counts[name] == 1}
