"""Find a federal court's decisions by their docket number in govinfo's collection of opinions."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from xml.etree.ElementTree import Element

from citeground import settings
from citeground.corpus.sources.courtlistener.spelling import docket_as_filed
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sources.xml_tree import parse_xml, words_of
from citeground.jurisdictions.us.courts import Level, court_by_id
from citeground.jurisdictions.us.dockets import docket_key
from citeground.model.authority import Case, Provenance
from citeground.model.citation import Kind
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.source import Answer, Known, Query

_COLLECTION = "USCOURTS"
_COURT_CODES = {"cadc": "caDC", "cafc": "ca13"}
_AS_FILED = re.compile(r"(?P<year>[0-9]{2})-(?:(?P<type>[a-z]{2})-)?(?P<serial>[0-9]{1,5})")
# 1:20-cv-00042
_OFFICE = re.compile(r"(?<![0-9])0?([0-9]):")
_UNKNOWN_OFFICE = "?"
# Each office of a district numbers its own cases, so several can share a number.
_MOST_OFFICES = 4


class Govinfo:
    """Courts take part by choice and send only some decisions, so it confirms and never contradicts."""

    name = title = "govinfo"
    lifetime = timedelta(days=7)
    known = (Known("Nutt v. Golden Peanut Co. (M.D. Ga.)", "gamd 1:03-cv-00042", "us:gamd No. 03-42"),)

    def __init__(self) -> None:
        self._publisher = Publisher(self.title, "GOVINFO", quota=Quota(2, 1))

    def question(self, query: Query) -> str | None:
        """The court, and the number as its clerk writes it."""
        if query.kind is not Kind.CASE or query.verdict is not Verdict.UNCHECKED or query.is_settled:
            return None
        court, docket = court_by_id(query.court or ""), query.docket or ""
        if not court or not (number := _AS_FILED.fullmatch(docket_as_filed(docket, court))):
            return None
        year, serial = number["year"], number["serial"].zfill(5)
        if court.level is Level.CIRCUIT:
            return f"{court.id} {year}-{serial}"
        office = written[1] if (written := _OFFICE.search(docket)) else _UNKNOWN_OFFICE
        return (
            f"{court.id} {office}:{year}-{number['type'] or 'cv'}-{serial}" if court.level is Level.DISTRICT else None
        )

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._publisher.answers(questions, self._look_up)

    def _look_up(self, question: str) -> list[Fact]:
        court, number = question.split()
        code = _COURT_CODES.get(court, court)
        office, _, rest = number.partition(":")
        if office == _UNKNOWN_OFFICE:
            packages = self._search(code, rest)
        else:
            packages = [f"{_COLLECTION}-{code}-{number.replace(':', '_')}"]
        return [case for package in packages for case in self._decisions(package, court, number)]

    def _search(self, code: str, number: str) -> list[str]:
        """The site's own search, which is not documented."""
        query = f"collection:{_COLLECTION} AND courtcode:({code}) AND casenumber:({number})"
        response = self._publisher.request(
            "POST", "/wssearch/search", json={"query": query, "offset": 0, "pageSize": 25}
        )
        if response is None:
            raise LookupError("there is no search")
        page = response.json()
        found = (result["fieldMap"]["packageid"] for result in (page["resultSet"] if page["iTotalCount"] else ()))
        wanted = re.compile(rf"{_COLLECTION}-{code}-[0-9]{{1,2}}_{number}")
        return list(dict.fromkeys(filter(wanted.fullmatch, found)))[:_MOST_OFFICES]

    def _decisions(self, package: str, court: str, number: str) -> Iterator[Case]:
        response = self._publisher.get(f"/metadata/pkg/{package}/mods.xml")
        # It can send a request for what it lacks on to its error page.
        if response is None or response.url.path.endswith("/error"):
            return
        record = parse_xml(response.content)
        if record.tag != "mods" or record.findtext("extension/accessId") != package:
            raise ValueError("not the record that was asked for")
        origin = settings.PUBLISHERS["GOVINFO"]
        source = Provenance(id=self.name, title=self.title, origin=origin, as_of=date.today(), may_accuse=False)
        opinions = record.findall("relatedItem[@type='constituent']")
        names = tuple(dict.fromkeys(filter(None, map(_caption, [record, *opinions]))))
        if not names or not (key := docket_key(court, number)):
            raise ValueError("a case with no caption")
        for day in sorted({date.fromisoformat(words_of(each.find("originInfo/dateIssued"))) for each in opinions}):
            name = f"{self.name}:{package}/{day}"
            yield Case(keys=(key,), names=names, source=source, court=court, year=day.year, decided=day, record=name)


def _caption(item: Element) -> str:
    return words_of(item.find("titleInfo/title"))
