"""Fetch a cited section of the Code of Federal Regulations from the eCFR."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from xml.etree.ElementTree import Element

from citeground.corpus.sources.federal_lists import listed_facts, regulation_entries, regulations_source
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sources.xml_tree import parse_xml, words_of
from citeground.model.authority import Completeness, Period, Text, TextKind
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.source import Answer, Known, Query

_API = "/api/versioner/v1"
_KEY = re.compile(r"us:(?P<title>[0-9]{1,2}) C\.F\.R\. § (?P<section>(?P<part>[0-9][0-9a-z-]*)\.\S+)")
_EDITORIAL = frozenset({"CITA", "SECAUTH", "EDNOTE", "EFFDNOT", "APPRO", "XREF"})
_INLINE = frozenset({"I", "E", "B", "SU", "sub", "sup", "em", "strong", "FR", "FTREF", "AC"})
# A paragraph's first child runs on after its heading: "(b) Limits—(1) In general. (i) A taxpayer".
_RUN_IN = re.compile(r"(?<=[.?:—]) ?(?=\((?:1|i|a|A)\)[ (])")


class Regulations:
    """It asks for today's text, since the document's date is no part of a citation."""

    name = "ecfr-online"
    title = "The eCFR"
    lifetime = timedelta(days=7)
    known = (Known("40 C.F.R. § 122.2", "us:40 C.F.R. § 122.2", "us:40 C.F.R. § 122.2"),)

    def __init__(self) -> None:
        self._publisher = Publisher(self.title, "ECFR", quota=Quota(1, 1))

    def question(self, query: Query) -> str | None:
        is_wanted = query.needs_text or query.verdict is not Verdict.VERIFIED
        return query.key if is_wanted and _KEY.fullmatch(query.key) else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._publisher.answers(questions, partial(self._section, cache(self._latest_days)))

    def _latest_days(self) -> dict[int, date]:
        """It refuses a day later than the one to which a title is up to date. A reserved title has none."""
        if not (response := self._publisher.get(f"{_API}/titles")):
            raise SourceError(f"{self.title}: there is no API at {self._publisher.url}")
        days = {int(title["number"]): title["up_to_date_as_of"] for title in response.json()["titles"]}
        if not days:
            raise ValueError("no titles")
        return {title: date.fromisoformat(day) for title, day in days.items() if day}

    def _section(self, latest_days: Callable[[], dict[int, date]], key: str) -> list[Fact]:
        if not (cited := _KEY.fullmatch(key)) or not (day := latest_days().get(title := int(cited["title"]))):
            return []
        number = cited["section"]
        path, wanted = f"{_API}/full/{day}/title-{title}.xml", {"part": cited["part"], "section": number}
        if not (response := self._publisher.get(path, params=wanted)):
            return []
        source = replace(regulations_source(day), id=self.name)
        for section in parse_xml(response.content).iter("DIV8"):
            is_reserved = words_of(section.find("HEAD")).endswith("[Reserved]")
            entries = regulation_entries(title, "section", section.attrib["N"].lstrip("§").strip(), is_reserved)
            if entry := next((each for each in entries if each.key == key), None):
                facts = list(listed_facts([entry], source, Completeness.PARTIAL))
                text = Text(of=key, kind=TextKind.PROVISION, body="\n".join(_lines(section)), source=source)
                return [*facts, text] if entry.period == Period() else facts
        raise ValueError("not the section that was asked for")


def _lines(element: Element) -> Iterator[str]:
    """Each numbered paragraph starts a line."""
    children = [child for child in element if isinstance(child.tag, str)]
    has_own_words = any((words or "").strip() for words in (element.text, *(child.tail for child in element)))
    if has_own_words or all(child.tag in _INLINE for child in children):
        yield from filter(None, _RUN_IN.split(words_of(element)))
    else:
        yield from (line for child in children if child.tag not in _EDITORIAL for line in _lines(child))
