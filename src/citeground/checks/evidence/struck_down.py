"""Gather the decisions that had struck a provision down by the date, from a publisher's notes and from opinions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.history import Citator
from citeground.model.history import Invalidation, Remark, Revision, RevisionKind
from citeground.model.language import instrument, phrase, stored

_STRIKES = (RevisionKind.STRUCK_DOWN, RevisionKind.STRUCK_DOWN_IN_PART)
# A constitutional court can put off the day on which its decision takes effect.
_USUAL_GRACE = timedelta(days=185)


@dataclass(frozen=True, slots=True, kw_only=True)
class Strike:
    on: date
    earliest: date
    """When it may have been decided, so that a later amendment may be the answer to it."""
    pin: str
    account: str
    """As a message should put it: "struck down by …"."""
    is_final: bool
    """The court with the last word voided that part outright, or the source names the words or uses that fell."""
    evidence: dict[str, object]
    is_followed_up: bool = False
    """Its source would say if the void words had been replaced, so no list of amendments is needed."""


def strikes(key: str, revisions: Sequence[Revision], day: date, citator: Citator) -> list[Strike]:
    """Those made by the day, the earliest first."""
    noted = (
        _tabled(revision, day) if isinstance(revision, Invalidation) else _noted(revision)
        for revision in revisions
        if revision.kind in _STRIKES
    )
    held = (strike for remark in citator.corpus.remarks(key) for strike in _held(remark, citator))
    return sorted((strike for strike in (*noted, *held) if strike.on <= day), key=lambda strike: strike.on)


def _noted(revision: Revision) -> Strike:
    facts = {"change": revision.kind.value, "by": revision.by, "on": revision.on.isoformat()}
    return Strike(
        on=revision.on,
        earliest=revision.on - _USUAL_GRACE,
        pin=revision.pin,
        account=phrase(
            "{kind} by {by}, with effect from {on}",
            kind=stored(revision.kind),
            by=instrument(revision.by),
            on=revision.on,
        ),
        is_final=revision.kind is RevisionKind.STRUCK_DOWN and revision.source.may_accuse,
        evidence=facts | {"part": revision.pin or None} | source_evidence(revision.source),
    )


def _tabled(row: Invalidation, day: date) -> Strike:
    is_replaced = bool(row.until and row.until <= day)
    since = phrase(", and was replaced on {until}", until=row.until) if is_replaced else ""
    facts = {"change": row.kind.value, "by": row.by, "on": row.on.isoformat(), "part": row.pin or None}
    return Strike(
        on=row.on,
        earliest=row.on,
        pin=row.pin,
        account=phrase(
            "{kind} by {by}{since}, according to {source}. The point affected is {point}",
            kind=stored(row.kind),
            by=instrument(row.by),
            since=since,
            source=stored(row.source.title),
            point=row.point,
        ),
        is_final=not is_replaced,
        evidence=facts | {"point": row.point} | source_evidence(row.source),
        is_followed_up=True,
    )


def _held(remark: Remark, citator: Citator) -> Iterator[Strike]:
    speaker = citator.speaker_of(remark)
    # Another court's holding binds only in its own territory, and may be on appeal.
    has_the_last_word = bool(speaker.court) and speaker.court == citator.country.history.highest_court
    if remark.kind in _STRIKES and (day := speaker.latest_day):
        facts = {"change": remark.kind.value, "by": speaker.description, "on": speaker.when}
        yield Strike(
            on=day,
            earliest=speaker.decided or date(day.year, 1, 1),
            pin=remark.about.pin or "",
            account=phrase("{words} in {description}", words=remark.words, description=speaker.description),
            is_final=remark.kind is RevisionKind.STRUCK_DOWN and has_the_last_word,
            evidence=facts | citator.saying(remark, speaker) | source_evidence(remark.source),
        )
