"""Look a judgment up by its neutral citation.

The Open Justice Licence allows no searching in bulk, so this asks only for the address of a judgment that is cited.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from citeground import settings
from citeground.corpus.sources.find_case_law.judgment import Judgment, read_judgment
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.jurisdictions.uk import captions
from citeground.jurisdictions.uk.addresses import Neutral, archive_path, neutral
from citeground.jurisdictions.uk.tables import folded
from citeground.model.authority import Case, Miss, Provenance, Text, TextKind
from citeground.model.facts import Fact
from citeground.model.source import Answer, Known, Query

_TITLE = "Find Case Law"
_FIRST_YEAR = 2001
# "[2024] EWFC 12 (B)" and "[2024] EWCOP 40 (T3)" are filed under the judge's tier, which a key leaves out.
_TIERS = {"EWFC": ("b",), "EWCOP": ("t3", "t2", "t1")}
_TIERS_SINCE = 2023
_SITTING_IN_PRIVATE = frozenset({"ewfc", "ewcop", "ewhc-fam"})


class FindCaseLaw:
    name = "find-case-law"
    title = _TITLE
    lifetime = timedelta(days=7)
    known = (Known("R (Miller) v The Prime Minister [2019] UKSC 41", "uk:[2019] UKSC 41", "uk:[2019] UKSC 41"),)

    def __init__(self) -> None:
        # The limit is 1,000 in five minutes for each IP address, which a whole firm may share.
        self._publisher = Publisher(_TITLE, "FIND_CASE_LAW", quota=Quota(100, 60))

    def question(self, query: Query) -> str | None:
        cited = None if query.is_settled else neutral(query.key)
        return query.key if cited and _FIRST_YEAR <= cited.year <= date.today().year and archive_path(cited) else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        self._publisher.renew_patience()
        for key in questions:
            yield self._publisher.answer(key, self._look_up)

    def _look_up(self, key: str) -> list[Fact]:
        origin = settings.PUBLISHERS["FIND_CASE_LAW"]
        source = Provenance(id=self.name, title=_TITLE, origin=origin, as_of=date.today(), may_accuse=True)
        if cited := neutral(key):
            for path in _paths(cited):
                response = self._publisher.get(f"/{path}/data.xml")
                if response and _bears(judgment := read_judgment(response.content), cited):
                    return list(_facts(key, cited, judgment, f"fcl:{path}", source))
        return [Miss(key=key, source=replace(source, may_accuse=False))]


def _paths(cited: Neutral) -> list[str]:
    """The service resolves these for every judgment, including one whose own URI is "d-" and a UUID."""
    path = archive_path(cited) or ""
    tiers = _TIERS.get(cited.court.code, ()) if cited.year >= _TIERS_SINCE else ()
    return [path, *(path.replace("/", f"/{tier}/", 1) for tier in tiers)]


def _bears(judgment: Judgment, cited: Neutral) -> bool:
    """An address outlives a corrected citation, and then proves nothing about the old one."""
    numbers = [int(number) for number in re.findall("[0-9]{1,9}", judgment.citation)]
    return not numbers or numbers[:2] == [cited.year, int(cited.number)]


def _facts(key: str, cited: Neutral, judgment: Judgment, record: str, source: Provenance) -> Iterator[Fact]:
    titles = filter(None, (judgment.title, *(" v ".join(pair) for pair in judgment.opponents)))
    names = tuple(dict.fromkeys(name for title in titles for name in captions.names(title)))
    if not names:
        raise ValueError("a judgment with no title")
    court = "-".join(folded(part.code) for part in (cited.court, cited.division) if part)
    is_named_freely = court in _SITTING_IN_PRIVATE or captions.is_anonymous(names[0])
    # Dates are read from the judgment by machine. One far from the citation's year is some other date in it.
    decided = judgment.decided if judgment.decided and cited.year - judgment.decided.year in (0, 1) else None
    yield Case(
        keys=(key,),
        names=names,
        source=replace(source, may_accuse=False) if is_named_freely else source,
        court=court,
        year=decided.year if decided else cited.year,
        decided=decided,
        record=record,
    )
    # A judgment that is held only as a PDF has no body.
    if judgment.body:
        yield Text(of=record, kind=TextKind.HEAD_MATTER, body=judgment.head, source=source)
        yield Text(of=record, kind=TextKind.OPINION, body=judgment.body, source=source, pages=judgment.paragraphs)
