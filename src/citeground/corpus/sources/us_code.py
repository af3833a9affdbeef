"""Fetch a cited section of the United States Code from the Office of the Law Revision Counsel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from citeground.corpus.sources.federal_lists import code_entries, code_source, listed_facts
from citeground.corpus.sources.opinion_markup import read_markup
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sources.uslm.importer import revisions
from citeground.model.authority import Completeness, Period, Text, TextKind
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.source import Answer, Known, Query

_KEY = re.compile(r"us:(?P<title>[0-9]{1,2}) U\.S\.C\. § (?P<section>[0-9][0-9A-Za-z-]*)")
# §2000e–2. Unlawful employment practices    [§§27 to 29. Repealed. Pub. L. 93–86]
_HEAD = re.compile(r"\[?§+\s*(?P<numbers>[^.]+)\.\s*(?P<heading>.*)")


class UsCode:
    """It has been seen to deny a real section, so that it lacks one says nothing."""

    name = "us-code-online"
    title = "The United States Code"
    lifetime = timedelta(days=7)
    known = (Known("42 U.S.C. § 1983", "us:42 U.S.C. § 1983", "us:42 U.S.C. § 1983"),)

    def __init__(self) -> None:
        self._publisher = Publisher(self.title, "US_CODE", quota=Quota(2, 1))

    def question(self, query: Query) -> str | None:
        is_wanted = query.needs_text or query.verdict is not Verdict.VERIFIED
        return query.key if is_wanted and _KEY.fullmatch(query.key) else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._publisher.answers(questions, self._section)

    def _section(self, key: str) -> list[Fact]:
        if not (cited := _KEY.fullmatch(key)):
            return []
        granule = f"granuleid:USC-prelim-title{cited['title']}-section{cited['section']}"
        response = self._publisher.get("/view.xhtml", params={"req": granule, "num": "0", "edition": "prelim"})
        if response is None or response.url.path.endswith("/docnotfound.xhtml"):
            return []
        page = response.text
        if not (head := _HEAD.match(_heading(page))):
            raise ValueError("not a section")
        entries = code_entries(f"{cited['title']} U.S.C.", head["numbers"], None, head["heading"])
        if not (entry := next((each for each in entries if each.key.lower() == key.lower()), None)):
            raise ValueError("another section's words would make a sound quotation look false")
        source = replace(code_source(date.today()), id=self.name)
        facts = list(listed_facts([entry], source, Completeness.PARTIAL))
        if entry.period != Period():
            return facts
        if not (words := _field(page, "statute")):
            raise ValueError("a section with no words")
        text = Text(of=entry.key, kind=TextKind.PROVISION, body=f"{head[0]}\n{words}", source=source)
        return [*facts, text, *revisions(entry.key, _field(page, "sourcecredit"), source)]


def _heading(page: str) -> str:
    """That of a section which is no longer law has a field of its own, such as "repealedhead"."""
    other = re.search(r"<!-- field-start:((?:repealed|omitted|transferred)head) -->", page)
    return _field(page, "head") or (_field(page, other[1]) if other else "")


def _field(page: str, name: str) -> str:
    """The words between the comments that mark it. Two sections that Congress gave one number share a page."""
    pieces = [piece.partition(f"<!-- field-end:{name} -->") for piece in page.split(f"<!-- field-start:{name} -->")[1:]]
    if not all(end for _, end, _ in pieces):
        raise ValueError("the page is cut short")
    return "\n".join(read_markup(markup)[0] for markup, _, _ in pieces).strip()
