"""Read the Supreme Court's own lists of each term's opinions."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache, partial

from selectolax.lexbor import LexborHTMLParser

from citeground import settings
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.jurisdictions.us.dockets import docket_key
from citeground.model.authority import Case, Provenance
from citeground.model.citation import Kind
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.source import Answer, Known, Query

_COURT = "scotus"
_FIRST_TERM = 2017
_OCTOBER = 10
_COLUMNS = ("Date", "Docket", "Name", "Citation")
# Until it has its page, an opinion is listed with the part of the volume: "602/1".
_PAGED = re.compile(r"[0-9]{3} U\.S\. [0-9]{1,4}")


class SupremeCourt:
    """The lists have no orders, so that they lack a citation says nothing."""

    name = "supreme-court"
    title = "The Supreme Court's list of opinions"
    lifetime = timedelta(days=1)
    known = (Known("303 Creative LLC v. Elenis, 600 U.S. 570", "2023", "us:600 U.S. 570"),)

    def __init__(self) -> None:
        self._publisher = Publisher(self.title, "SUPREME_COURT", quota=Quota(1, 1))

    def question(self, query: Query) -> str | None:
        """The year of the decision, which falls in two terms."""
        is_wanted = query.kind is Kind.CASE and query.verdict is not Verdict.VERIFIED and not query.is_settled
        is_listed = query.court == _COURT and _FIRST_TERM < (query.year or 0) <= date.today().year
        return str(query.year) if is_wanted and is_listed else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._publisher.answers(questions, partial(_decided_in, cache(self._term)))

    def _term(self, term: int) -> list[Case]:
        response = self._publisher.get(f"/opinions/slipopinion/{term % 100:02}")
        if response is None and term < date.today().year:
            raise SourceError(f"{self.title}: there is none for the {term} term at {self._publisher.url}")
        origin = settings.PUBLISHERS["SUPREME_COURT"]
        source = Provenance(id=self.name, title=self.title, origin=origin, as_of=date.today(), may_accuse=True)
        return list(_cases(response.text, source)) if response else []


def _decided_in(opinions_of: Callable[[int], list[Case]], question: str) -> list[Fact]:
    year = int(question)
    terms = [term for term in (year - 1, year) if date(term, _OCTOBER, 1) <= date.today()]
    return [case for term in terms for case in opinions_of(term) if case.year == year]


def _cases(markup: str, source: Provenance) -> Iterator[Case]:
    page, heads = LexborHTMLParser(markup), None
    for row in page.css("tr"):
        cells = [" ".join(cell.text().split()) for cell in row.iter() if cell.tag in ("td", "th")]
        if set(_COLUMNS) <= set(cells):
            heads = cells
        elif heads and len(cells) == len(heads):
            day, docket, name, cite = (cells[heads.index(column)] for column in _COLUMNS)
            decided = datetime.strptime(day, "%m/%d/%y").date()
            keys = tuple(filter(None, [f"us:{cite}" if _PAGED.fullmatch(cite) else None, docket_key(_COURT, docket)]))
            # Links to an opinion's corrections follow its name.
            if keys and (name := name.partition("Revisions")[0].strip()):
                yield Case(keys=keys, names=(name,), source=source, court=_COURT, year=decided.year, decided=decided)
    # A term's page has no table until its first opinion.
    if not heads and "Term Year:" not in markup:
        raise ValueError("not a list of opinions")
