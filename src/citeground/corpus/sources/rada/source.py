"""Look up a cited act's status, and its edition in force on the date."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache

from citeground.corpus.sources.rada.card import Listed, in_force_on
from citeground.corpus.sources.rada.client import TITLE, Client
from citeground.corpus.sources.rada.edition import joined, vouched
from citeground.corpus.sources.rada.imprint import ACT_NUMBER
from citeground.corpus.sources.rada.volume import DailyVolume
from citeground.jurisdictions.ua.secondary import DECREE
from citeground.model.authority import Act
from citeground.model.facts import Fact
from citeground.model.source import Answer, Known, Query

NAME = "rada-online"

# Treaties, whose numbers are of another form, have a fixed list of articles in the built-in index.
_SECONDARY = rf"[0-9]{{1,4}}-[0-9]{{2}}-[пр]|{DECREE}|(?:z[0-9]{{4}}|v[0-9]{{7}})-[0-9]{{2}}"
_KEY = re.compile(rf"ua:(?P<act>{ACT_NUMBER}|{_SECONDARY})(?P<article>/[0-9-]+)?")
_CARD_ONLY, _CURRENT = "card", "current"


class Rada:
    name = NAME
    title = TITLE
    lifetime = timedelta(days=7)
    known = (Known("the Civil Code of Ukraine", f"435-15 {_CARD_ONLY}", "ua:435-15"),)

    def __init__(self) -> None:
        self._client = Client(DailyVolume())

    def question(self, query: Query) -> str | None:
        """Today's law is asked for without the day, so that the answer still stands tomorrow."""
        cited = _KEY.fullmatch(query.key)
        if not cited or query.is_settled:
            return None
        edition = _CURRENT if query.as_of == date.today() else query.as_of
        return f"{cited['act']} {edition if cited['article'] else _CARD_ONLY}"

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        publisher, acts = self._client.publisher, cache(self._client.act)
        publisher.renew_patience()
        for question in questions:
            yield publisher.answer(question, lambda asked: self._look_up(acts(asked.split()[0]), asked.split()[1]))

    def _look_up(self, found: tuple[Act, list[Listed]] | None, edition: str) -> list[Fact]:
        if not found:
            return []
        act, listed = found
        if edition == _CARD_ONLY:
            return [act]
        wanted = in_force_on(listed, date.today() if edition == _CURRENT else date.fromisoformat(edition))
        fetched = {each: self._client.edition(each) for each in wanted}
        coverages = {each.id: vouched(text.coverage(), each.last_day) for each, text in fetched.items()}
        # An answer has room for one claim to an act: that of all its parts, or else of the first.
        claims = [*joined(coverages), *coverages.values()][:1]
        facts: list[Fact] = [act, *claims]
        for each, text in fetched.items():
            if each.id.source.origin in claims[0].source.origin.split():
                facts += [*text.provisions(), *text.revisions, *text.texts(each.replaced)]
        return facts
