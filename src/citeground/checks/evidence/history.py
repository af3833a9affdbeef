"""Weigh what opinions say became of a case: is it this case, and had that court the power?"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case
from citeground.model.dates import within_a_year
from citeground.model.history import Cited, Remark, Treatment, TreatmentKind
from citeground.model.keys import address, country_of, is_docket
from citeground.model.protocols import Holdings

_YEARS_OF_AN_APPEAL = 3
_APPARENTLY = TreatmentKind.APPARENTLY_OVERRULED


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One side of a treatment, from the best that is known of it."""

    keys: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    court: str | None = None
    year: int | None = None
    decided: date | None = None

    @property
    def latest_day(self) -> date | None:
        """A year alone counts from its end, so that a brief filed earlier in it is not blamed."""
        return self.decided or (date(self.year, 12, 31) if self.year else None)

    @property
    def when(self) -> str | None:
        return str(self.decided or self.year or "") or None

    @property
    def description(self) -> str:
        cite = [address(key) for key in self.keys[:1] if not is_docket(key)]
        words = ", ".join([*self.names[:1], *cite]) or "an opinion that you imported"
        return f"{words} ({self.year})" if self.year else words

    def is_before(self, other: "Decision") -> bool:
        if self.decided and other.decided:
            return self.decided < other.decided
        return bool(self.year and other.year and self.year < other.year)


@dataclass(frozen=True, slots=True, kw_only=True)
class Derived(Treatment):
    remark: Remark
    words: str
    actor: Decision
    speaker: Decision


class Citator:
    """What the opinions held say of one country's authorities."""

    def __init__(self, code: str, corpus: Holdings) -> None:
        self._code, self.country, self.corpus = code, jurisdiction(code), corpus

    def decision(self, case: Case | None, cited: Cited | None = None) -> Decision:
        cited = cited or Cited(key=None)
        keys = tuple(key for key in (case.keys if case else (cited.key,)) if key and country_of(key) == self._code)
        by_address = filter(None, map(self.country.history.court_of, keys))
        return Decision(
            keys=keys,
            names=case.names if case else (cited.name,) if cited.name else (),
            court=(case and case.court) or cited.court or next(by_address, None),
            year=(case and (case.year or (case.decided and case.decided.year))) or cited.year,
            decided=case.decided if case else None,
        )

    def treatments(self, case: Decision) -> Iterator[Derived]:
        for key in case.keys:
            for remark in self.corpus.remarks(key):
                if isinstance(remark.kind, TreatmentKind) and (derived := self._weighed(remark, remark.kind, case)):
                    yield derived

    def saying(self, remark: Remark, speaker: Decision) -> dict[str, object]:
        """Who said what, as a finding's evidence."""
        return {
            "sentence": remark.sentence,
            "said_in": speaker.description,
            "said_by": self.country.court_name(speaker.court) if speaker.court else None,
            "said_on": speaker.when,
        }

    def resolved(self, cited: Cited) -> Decision:
        listed, likeness = self.corpus.cases(cited.key) if cited.key else [], self.country.names.likeness
        named = [case for case in listed if not cited.name or likeness(cited.name, case) is Likeness.SAME]
        return self.decision(named[0] if named and (cited.name or len(named) == 1) else None, cited)

    def speaker_of(self, remark: Remark) -> Decision:
        """A publisher's record of the speaker may have the day, where an imported row has only the year."""
        own = self.decision(remark.speaker)
        if own.decided or not own.keys or is_docket(own.keys[0]):
            return own
        listed = self.resolved(Cited(key=own.keys[0], name=own.names[0], court=own.court, year=own.year))
        return listed if listed.latest_day and own.year in (None, listed.year) else own

    def _weighed(self, remark: Remark, kind: TreatmentKind, case: Decision) -> Derived | None:
        speaker = self.speaker_of(remark)
        actor = speaker if not remark.by else self.resolved(remark.by)
        if not self._is_about(remark, case, speaker) or actor.is_before(case) or speaker.is_before(case):
            return None
        if set(actor.keys) & set(case.keys) or (speaker.is_before(actor) and not remark.is_on_appeal):
            return None
        words, court = remark.words, case.court or remark.about.court
        power = kind.is_mild or self._had_the_power(remark, actor, speaker, court)
        if power is False and (remark.is_on_appeal or (remark.by and remark.by.key) or kind is _APPARENTLY):
            return None
        if not power:
            kind = _APPARENTLY if power is None else TreatmentKind.QUESTIONED
            words = kind.value
        days = [day for day in (actor.latest_day, speaker.latest_day) if day]
        return Derived(
            key=remark.about.key or "",
            kind=kind,
            by_name=next(iter(actor.names), ""),
            by_key=next(iter(actor.keys), None),
            on=min([*days, remark.source.as_of]) if days else date.min,
            source=remark.source,
            remark=remark,
            words=words,
            actor=actor,
            speaker=speaker,
        )

    def _is_about(self, remark: Remark, case: Decision, speaker: Decision) -> bool:
        """An address alone is not enough: an opinion may misprint it, and several cases can share a page."""
        about = remark.about
        if about.year and case.year and not within_a_year(about.year, case.year):
            return False
        if remark.is_on_appeal:
            is_recent = not (speaker.year and case.year) or speaker.year - case.year <= _YEARS_OF_AN_APPEAL
            return is_recent and any(self._is_called(case, name, Likeness.SAME) for name in speaker.names)
        is_of_one_suit = remark.kind.startswith(("reversed", "vacated"))
        name = about.name or (remark.by.name if remark.by and is_of_one_suit else None)
        return bool(name) and self._is_called(case, name or "", Likeness.PARTLY)

    def _is_called(self, case: Decision, name: str, at_least: Likeness) -> bool:
        return any(self.country.names.compare(name, own) >= at_least for own in case.names)

    def _had_the_power(self, remark: Remark, actor: Decision, speaker: Decision, court: str | None) -> bool | None:
        """The answer is None where it is not known."""
        history = self.country.history
        if remark.is_on_appeal:
            return history.hears_appeals_from(speaker.court, court) is not False
        if remark.by and remark.by.key:
            # A court says that it happened, so only a known bar counts against that.
            return history.can_overrule(actor.court, court) is not False
        return bool(remark.by and remark.by.name) or history.can_overrule(speaker.court, court)
