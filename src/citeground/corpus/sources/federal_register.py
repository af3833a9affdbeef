"""Ask the Federal Register which document starts at a cited page."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from citeground import settings
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.model.authority import Period, Provenance, Provision
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.source import Answer, Known, Query

_KEY = re.compile(r"us:(?P<volume>[0-9]{2,3}) Fed\. Reg\. (?P<page>[0-9]{1,6})")
# That of 1994.
_FIRST_VOLUME = 59


class FederalRegister:
    """It only confirms. Nearly every page lies inside some document, and lawyers do cite such pages alone."""

    name = "federal-register"
    title = "The Federal Register"
    lifetime = timedelta(days=30)
    known = (Known("74 Fed. Reg. 4685", "us:74 Fed. Reg. 4685", "us:74 Fed. Reg. 4685"),)

    def __init__(self) -> None:
        self._publisher = Publisher(self.title, "FEDERAL_REGISTER", quota=Quota(2, 1))

    def question(self, query: Query) -> str | None:
        cited = _KEY.fullmatch(query.key) if query.verdict is Verdict.UNCHECKED else None
        return query.key if cited and int(cited["volume"]) >= _FIRST_VOLUME else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._publisher.answers(questions, self._look_up)

    def _look_up(self, key: str) -> list[Fact]:
        citation = key.removeprefix("us:").replace("Fed. Reg.", "FR")
        # A miss is answered with 200 too.
        if not (response := self._publisher.get(f"/api/v1/documents/{citation}.json")):
            raise SourceError(f"{self.title}: there is no API at {self._publisher.url}")
        days = [each["publication_date"] for each in response.json()["results"] if each["citation"] == citation]
        origin = settings.PUBLISHERS["FEDERAL_REGISTER"]
        source = Provenance(id=self.name, title=self.title, origin=origin, as_of=date.today(), may_accuse=True)
        return [Provision(key=key, source=source, periods=(Period(start=date.fromisoformat(day)),)) for day in days[:1]]
