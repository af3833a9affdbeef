"""Look a regulation, directive or decision up by its CELEX number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from http import HTTPStatus

from citeground import settings
from citeground.corpus.sources.cellar.edition import Edition
from citeground.corpus.sources.cellar.formex import read_formex
from citeground.corpus.sources.cellar.history import History
from citeground.corpus.sources.cellar.page import read_page
from citeground.corpus.sources.cellar.record import Record, query, read_record
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.jurisdictions.eu.addresses import ACT
from citeground.model.authority import Miss, Provenance
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.source import Answer, Known, Query

_TITLE = "EU Publications Office (Cellar)"
_FORMS = {"application/zip;mtype=fmx4": read_formex, "application/xhtml+xml, text/html;q=0.9": read_page}
# It has no text in the form asked for, or has one only in several parts.
_NO_SUCH_TEXT = (HTTPStatus.NOT_FOUND, HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.MULTIPLE_CHOICES)


class Cellar:
    name = "cellar"
    title = _TITLE
    lifetime = timedelta(days=7)
    known = (Known("Regulation (EU) 2016/679", "32016R0679", "eu:32016R0679"),)

    def __init__(self) -> None:
        self._publisher = Publisher(_TITLE, "CELLAR", quota=Quota(4, 2), absent=_NO_SUCH_TEXT)

    def question(self, query: Query) -> str | None:
        """Asked even of an act in the built-in index, which knows of no amendment or repeal."""
        act = ACT.fullmatch(query.key)
        return act["celex"] if act and int(act["year"]) <= date.today().year else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        self._publisher.renew_patience()
        for celex in questions:
            yield self._publisher.answer(celex, self._look_up)

    def _look_up(self, celex: str) -> list[Fact]:
        today = date.today()
        source = Provenance(
            id=self.name, title=_TITLE, origin=settings.PUBLISHERS["CELLAR"], as_of=today, may_accuse=True
        )
        if not (record := self._record(celex)):
            # The number that lawyers cite is not always the one in the CELEX number, above all for old decisions.
            return [Miss(key=f"eu:{celex}", source=replace(source, may_accuse=False))]
        texts = record.consolidations
        since = max((day for day in texts if day <= today), default=None)
        coming = max((day for day in texts if day > today), default=None)
        history = History(
            record=record,
            source=source,
            original=self._edition(celex),
            current=self._edition(texts[since]) if since else None,
            current_since=since,
            coming=self._edition(texts[coming]) if coming else None,
        )
        return list(history.facts())

    def _record(self, celex: str) -> Record | None:
        headers = {"Accept": "application/sparql-results+json"}
        response = self._publisher.get("/webapi/rdf/sparql", params={"query": query(celex)}, headers=headers)
        # Virtuoso, its database, answers a query that ran out of time with the rows so far and this header.
        if response is None or "X-SQL-State" in response.headers:
            raise SourceError(f"{_TITLE}: its catalogue gave no whole answer")
        return read_record(celex, response.json())

    def _edition(self, celex: str) -> Edition | None:
        for form, read in _FORMS.items():
            headers = {"Accept": form, "Accept-Language": "eng"}
            if response := self._publisher.get(f"/resource/celex/{celex}", headers=headers):
                return read(response.content)
        return None
