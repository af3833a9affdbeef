"""What an act's record and texts prove together, and what they leave open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from citeground.corpus.sources.cellar.edition import Edition
from citeground.corpus.sources.cellar.record import Record
from citeground.jurisdictions.eu.addresses import ACT
from citeground.jurisdictions.eu.names import NAMED_ACTS
from citeground.jurisdictions.eu.numbered_acts import official_number
from citeground.model.authority import Act, Completeness, Coverage, Period, Provenance, Provision, Text, TextKind
from citeground.model.facts import Fact


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    record: Record
    source: Provenance
    original: Edition | None
    current: Edition | None
    """The consolidated text that applies today, if there is one and it could be had."""
    current_since: date | None
    coming: Edition | None
    """The last consolidated text that applies only from a later day."""

    def facts(self) -> Iterator[Fact]:
        yield self._act()
        for number in dict.fromkeys(n for edition in self._editions for n in (*edition.articles, *edition.deleted)):
            yield Provision(key=f"{self._key}/{number}", source=self.source, periods=(self._period(number),))
            yield from self._texts(number)
        yield self._coverage()

    @property
    def _key(self) -> str:
        return f"eu:{self.record.celex}"

    @property
    def _editions(self) -> list[Edition]:
        return [edition for edition in (self.original, self.current, self.coming) if edition]

    @property
    def _first_amended(self) -> date | None:
        """None if it never was, or if any amendment is undated."""
        days = list(self.record.amendments.values())
        return min(filter(None, days)) if days and all(days) else None

    @property
    def _is_up_to_date(self) -> bool:
        """Every amendment is in a text that was read."""
        included = {celex for edition in self._editions for celex in edition.includes}
        return self.record.amendments.keys() <= included and bool(self.current or not self.current_since)

    def _act(self) -> Act:
        record = self.record
        named = NAMED_ACTS.get(record.celex)
        title = named.names[0] if named else record.title or official_number(record.celex)
        period = Period(start=record.start)
        if record.last_day:
            cause = f"repealed by {_label(record.repeals[0])}" if len(record.repeals) == 1 else None
            period = replace(period, end=record.last_day + timedelta(days=1), ended_by=cause)
        return Act(key=self._key, title=title, source=self.source, period=period)

    def _period(self, number: str) -> Period:
        period = Period()
        # Without the original, a marked insertion may be the second use of its number.
        if self.original and number not in self.original.articles:
            by = next((edition.inserted[number] for edition in self._editions if number in edition.inserted), "")
            if start := self.record.amendments.get(by):
                period = Period(start=start, started_by=_label(by))
        # A deletion can apply years after the amending act is in force, so its day is left open.
        if self.current and number in self.current.deleted and number not in self.current.articles:
            by = self.current.deleted[number]
            return replace(period, ended_by=f"deleted by {_label(by)}" if by else "deleted")
        today = self.current.articles if self.current and self.current.is_marked_up else {}
        is_dropped = today and number not in today
        if is_dropped and self.record.amendments and self.original and number in self.original.articles:
            return replace(period, ended_by="not in the consolidated text")
        return period

    def _texts(self, number: str) -> Iterator[Text]:
        """The wordings between the first and today's are not read, so no text claims those years."""
        first = self.original.articles.get(number) if self.original else None
        latest = self.current.articles.get(number) if self.current else None
        if self.original and first and first != latest:
            is_sure = bool(self._first_amended or not self.record.amendments)
            yield self._text(number, first, Period(end=self._first_amended), is_sure and self.original.is_marked_up)
        if self.current and latest:
            is_changed = first != latest and bool(self.record.amendments)
            later = [day for day in self.record.consolidations if day > self.source.as_of]
            period = Period(start=self.current_since if is_changed else None, end=min(later, default=None))
            yield self._text(number, latest, period, self._is_up_to_date and self.current.is_marked_up)

    def _text(self, number: str, body: str, period: Period, is_sure: bool) -> Text:
        source = replace(self.source, may_accuse=is_sure)
        return Text(of=f"{self._key}/{number}", kind=TextKind.PROVISION, body=body, source=source, period=period)

    def _coverage(self) -> Coverage:
        editions, is_amended = self._editions, bool(self.record.amendments)
        own = {number for edition in editions for number in (*edition.articles, *edition.deleted)}
        last = max((edition.last_number() for edition in editions), default=0)
        # Writers cite the articles of an annex, and those that an act inserts elsewhere, as the act's own.
        has_others = any(edition.others - own for edition in editions)
        if not own or has_others or (is_amended and not (self.current and self.current.articles)):
            return Coverage(collection=self._key, completeness=Completeness.PARTIAL, source=self.source)
        is_whole = self.original and own >= {str(number) for number in range(1, last + 1)}
        is_proof = is_whole and self._is_up_to_date and all(edition.is_marked_up for edition in editions)
        return Coverage(
            collection=self._key,
            completeness=Completeness.COMPLETE if is_proof else Completeness.NEAR_COMPLETE,
            source=self.source,
            ceiling=last if is_proof else None,
            lists_former=not is_amended,
        )


def _label(celex: str) -> str:
    return official_number(celex) if ACT.fullmatch(f"eu:{celex}") else celex
