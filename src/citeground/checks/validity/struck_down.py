"""Gather the decisions that had struck a provision down by the date, from a publisher's notes and from opinions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from citeground.checks.context import Context, source_evidence
from citeground.checks.evidence.history import saying, speaker_of
from citeground.model.authority import Remark, Revision, RevisionKind

_STRIKES = (RevisionKind.STRUCK_DOWN, RevisionKind.STRUCK_DOWN_IN_PART)
# Another court's holding binds only in its own territory, and may be on appeal.
_LAST_WORD = "scotus"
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
    """The court with the last word voided that part outright, and not just some of its words or uses."""
    evidence: dict[str, object]


def strikes(key: str, revisions: Sequence[Revision], context: Context) -> list[Strike]:
    """The earliest first."""
    noted = (_noted(revision) for revision in revisions if revision.kind in _STRIKES)
    held = (strike for remark in context.source.remarks(key) for strike in _held(remark, context))
    return sorted((strike for strike in (*noted, *held) if strike.on <= context.as_of), key=lambda strike: strike.on)


def _noted(revision: Revision) -> Strike:
    facts = {"change": revision.kind.value, "by": revision.by, "on": revision.on.isoformat()}
    return Strike(
        on=revision.on,
        earliest=revision.on - _USUAL_GRACE,
        pin=revision.pin,
        account=f"{revision.kind} by {revision.by}, with effect from {revision.on}",
        is_final=revision.kind is RevisionKind.STRUCK_DOWN and revision.source.may_accuse,
        evidence=facts | {"part": revision.pin or None} | source_evidence(revision.source),
    )


def _held(remark: Remark, context: Context) -> Iterator[Strike]:
    speaker = speaker_of(remark, context.source)
    if remark.kind in _STRIKES and (day := speaker.latest_day):
        facts = {"change": remark.kind.value, "by": speaker.description, "on": speaker.when}
        yield Strike(
            on=day,
            earliest=speaker.decided or date(day.year, 1, 1),
            pin=remark.about.pin or "",
            account=f"{remark.words} in {speaker.description}",
            is_final=remark.kind is RevisionKind.STRUCK_DOWN and speaker.court == _LAST_WORD,
            evidence=facts | saying(remark, speaker) | source_evidence(remark.source),
        )
