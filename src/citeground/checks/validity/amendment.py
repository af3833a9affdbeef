"""The rule `amended`, and `not-in-force` for a provision that a court has struck down."""

from collections.abc import Sequence
from enum import Enum, auto

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.history import Citator
from citeground.checks.evidence.struck_down import Strike, strikes
from citeground.jurisdictions.country import Pins
from citeground.model.finding import Rule
from citeground.model.history import Invalidation, Revision, RevisionKind
from citeground.model.language import capitalized, instrument, phrase, stored
from citeground.model.observation import Observation, Strength
from citeground.model.report import NO_TEXT

_MOST_LISTED = 10
_CREDITS = RevisionKind.FIRST_CREDITED, RevisionKind.LAST_CREDITED
_UNCHANGED = Observation.confirmed(Rule.AMENDED)


class Overlap(Enum):
    NONE = auto()
    SOME = auto()
    """Some of the cited part was changed, or it cannot be told whether any was."""
    WHOLE = auto()


def check_amendment(mention: Mention, context: Context) -> Observed:
    provision = mention.held.provisions.provision
    key = provision.key if provision else mention.citation.key
    if provision and not provision.in_force_on(context.as_of):
        yield Observation.skipped(phrase("not in force on the date"))
    elif not key:
        yield Observation.skipped(NO_TEXT)
    else:
        yield from _check_history(mention, key, context)


def overlap(cited: str | None, changed: str, pins: Pins) -> Overlap:
    """How much of the cited part was changed. An empty pin means the whole provision."""
    if not changed:
        return Overlap.WHOLE
    ours, theirs = pins.levels(cited or ""), pins.levels(changed)
    if any(ours[level].isdisjoint(theirs[level]) for level in ours.keys() & theirs.keys()):
        return Overlap.NONE
    is_within = theirs and all(level in ours and ours[level] <= theirs[level] for level in theirs)
    return Overlap.WHOLE if is_within else Overlap.SOME


def _reach(mention: Mention, changed: str) -> Overlap:
    return overlap(mention.citation.pin, changed, mention.country.pins)


def _check_history(mention: Mention, key: str, context: Context) -> Observed:
    revisions = context.corpus.revisions(key)
    tabled = [each for each in revisions if isinstance(each, Invalidation)]
    changes = (each for each in revisions if each.kind not in _CREDITS and each not in tabled)
    history = sorted(changes, key=lambda revision: (revision.on, revision.by))
    own = [each for each in history if _reach(mention, each.pin) is not Overlap.NONE]
    amendments = [each for each in own if each.kind is RevisionKind.AMENDED]
    made = strikes(key, [*own, *tabled], context.as_of, Citator(mention.citation.jurisdiction, context.corpus))
    touching = [strike for strike in made if _reach(mention, strike.pin) is not Overlap.NONE]
    if explained := [strike for strike in touching if strike.is_followed_up]:
        yield from (_struck_down(mention, strike, (), has_history=True) for strike in explained)
    others = (strike for strike in touching if all(strike.on.year != each.on.year for each in explained))
    if struck := [_struck_down(mention, strike, amendments, bool(history)) for strike in others]:
        yield max(reversed(struck), key=lambda each: each.strength is Strength.SIGN and not each.is_admitted)
    if not context.corpus.has_texts():
        yield Observation.skipped(NO_TEXT)
    elif later := [each for each in own if each.on > context.as_of and each.kind is not RevisionKind.ENACTED]:
        yield _amended(mention, later)
    else:
        yield _UNCHANGED if history else _compare_editions(mention)


def _amended(mention: Mention, later: Sequence[Revision]) -> Observation:
    first, more = later[0], len({each.by for each in later}) - 1
    since = phrase(", and by {more} more since", more=more) if more else ""
    listed = [
        {"change": each.kind.value, "by": each.by, "on": each.on.isoformat(), "part": each.pin or None}
        for each in later[:_MOST_LISTED]
    ]
    fact = phrase(
        "{subject} was {kind} by {by} ({on}){since}",
        subject=_subject(mention, first.pin),
        kind=stored(first.kind),
        by=instrument(first.by),
        on=first.on,
        since=since,
    )
    return _changed_since(mention, fact, {"changes": listed} | source_evidence(first.source))


def _compare_editions(mention: Mention) -> Observation:
    """With no notes to go by, dated wordings show that it changed, though not by which law."""
    wording, day = mention.held.wording, mention.context.as_of
    dated = [copy.text for copy in wording.copies if copy.text.period.start and copy.text.period.includes(day)]
    if not dated:
        return Observation.skipped(phrase("no amendment history") if wording.copies else NO_TEXT)
    words = dated[0].body.split()
    later = {
        start: text
        for text in (copy.text for copy in wording.of_other_dates)
        if (start := text.period.start) and start > day
        if text.source.id == dated[0].source.id and text.body.split() != words
    }
    if not later:
        return _UNCHANGED
    first = min(later)
    fact = phrase("{subject} reads differently in the edition of {first}", subject=_subject(mention, ""), first=first)
    return _changed_since(mention, fact, {"edition": first.isoformat()} | source_evidence(later[first].source))


def _changed_since(mention: Mention, fact: str, evidence: dict[str, object]) -> Observation:
    advice = phrase("rely on the wording in force on {day}", day=mention.context.as_of)
    return Observation.noted(Rule.AMENDED, fact, advice, evidence=evidence)


def _struck_down(mention: Mention, strike: Strike, amendments: Sequence[Revision], has_history: bool) -> Observation:
    """A flag needs the very words cited to be void still: legislatures often re-enact them, mended."""
    mended = next((each for each in amendments if strike.earliest <= each.on <= mention.context.as_of), None)
    is_void = not mended and has_history and strike.is_final and _reach(mention, strike.pin) is Overlap.WHOLE
    if is_admitted := mention.context.admissions.of_invalidity(mention.citation):
        advice = phrase("as the document says")
    elif mended:
        advice = phrase(
            "it was also amended by {by} ({on}), so check which wording you rely on",
            by=instrument(mended.by),
            on=mended.on,
        )
    elif not has_history:
        advice = phrase("check whether it has been amended since")
    else:
        is_whole = is_void and strike.evidence["change"] == RevisionKind.STRUCK_DOWN
        advice = phrase("say so, or cite current law") if is_whole else phrase("check that your point survived")
    if strike.is_followed_up:
        advice = phrase("The document says so") if is_admitted else capitalized(advice)
    fact = phrase("{subject} was {account}", subject=_subject(mention, strike.pin), account=strike.account)
    observe = Observation.contradicted if is_void else Observation.noted
    return observe(Rule.NOT_IN_FORCE, fact, advice, evidence=strike.evidence, is_admitted=is_admitted)


def _subject(mention: Mention, pin: str) -> str:
    label = mention.country.label(mention.held.full)
    return label + pin if pin.startswith("(") or not pin else f"{label} ({pin})"
