"""Was the provision struck down by the date, or amended after it?"""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.use import Reading, Use
from citeground.checks.validity.acknowledgement import admits_invalidity
from citeground.checks.validity.pin_overlap import Overlap, overlap
from citeground.checks.validity.struck_down import Strike, strikes
from citeground.model.authority import Revision, RevisionKind
from citeground.model.finding import Finding, Rule, Severity

_MOST_LISTED = 10
_admissions: WeakKeyDictionary[Reading, dict[str | None, bool]] = WeakKeyDictionary()


def check_amendment(use: Use, context: Context) -> Outcome:
    provision = use.held.provision.provision if use.held.provision else None
    key = provision.key if provision else use.citation.key
    if provision and not provision.in_force_on(context.as_of):
        yield NotRun("not in force on the date")
    elif not key or not context.source.has_texts():
        yield NotRun("no text")
    else:
        yield from _check_history(use, key, context)


def _check_history(use: Use, key: str, context: Context) -> Outcome:
    history = sorted(context.source.revisions(key), key=lambda revision: (revision.on, revision.by))
    own = [each for each in history if overlap(use.citation.pin, each.pin) is not Overlap.NONE]
    amendments = [each for each in own if each.kind is RevisionKind.AMENDED]
    struck = [each for each in strikes(key, own, context) if overlap(use.citation.pin, each.pin) is not Overlap.NONE]
    findings = [_struck_down(use, strike, amendments, bool(history), context) for strike in struck]
    if findings:
        yield max(reversed(findings), key=lambda finding: finding.severity is Severity.SUSPECT)
    if later := [each for each in own if each.on > context.as_of and each.kind is not RevisionKind.ENACTED]:
        yield _amended(use, later, context)
    elif not history:
        yield from _compare_editions(use, context)


def _amended(use: Use, later: Sequence[Revision], context: Context) -> Finding:
    first, more = later[0], len({each.by for each in later}) - 1
    since = f", and by {more} more since" if more else ""
    message = (
        f"{_subject(use, first.pin, context)} was {first.kind} by {first.by} ({first.on}){since}; "
        f"rely on the wording in force on {context.as_of}."
    )
    listed = [
        {"change": each.kind.value, "by": each.by, "on": each.on.isoformat(), "part": each.pin or None}
        for each in later[:_MOST_LISTED]
    ]
    return Finding(Rule.AMENDED, Severity.NOTE, message, {"changes": listed} | source_evidence(first.source))


def _compare_editions(use: Use, context: Context) -> Outcome:
    """With no notes to go by, dated wordings show that it changed, though not by which law."""
    wording = use.held.wording
    dated = [
        copy.text for copy in wording.copies if copy.text.period.start and copy.text.period.includes(context.as_of)
    ]
    if not dated:
        yield NotRun("no amendment history" if wording.copies else "no text")
        return
    words = dated[0].body.split()
    later = {
        start: text
        for text in (copy.text for copy in wording.of_other_dates)
        if (start := text.period.start) and start > context.as_of
        if text.source.id == dated[0].source.id and text.body.split() != words
    }
    if later:
        day = min(later)
        message = (
            f"{_subject(use, '', context)} reads differently in the edition of {day}; "
            f"rely on the wording in force on {context.as_of}."
        )
        evidence = {"edition": day.isoformat()} | source_evidence(later[day].source)
        yield Finding(Rule.AMENDED, Severity.NOTE, message, evidence)


def _struck_down(
    use: Use, strike: Strike, amendments: Sequence[Revision], has_history: bool, context: Context
) -> Finding:
    """A flag needs the very words cited to be void still: legislatures often re-enact them, mended."""
    mended = next((each for each in amendments if strike.earliest <= each.on <= context.as_of), None)
    is_void = False
    if _is_admitted(use):
        advice = "as the document says"
    elif mended:
        advice = f"it was also amended by {mended.by} ({mended.on}), so check which wording you rely on"
    elif not has_history:
        advice = "check whether it has been amended since"
    elif strike.is_final and overlap(use.citation.pin, strike.pin) is Overlap.WHOLE:
        advice, is_void = "say so, or cite current law", True
    else:
        advice = "check that your point survived"
    message = f"{_subject(use, strike.pin, context)} was {strike.account}; {advice}."
    return Finding(Rule.NOT_IN_FORCE, Severity.SUSPECT if is_void else Severity.NOTE, message, strike.evidence)


def _subject(use: Use, pin: str, context: Context) -> str:
    label = context.jurisdiction.label(use.held.full)
    return label + pin if pin.startswith("(") or not pin else f"{label} ({pin})"


def _is_admitted(use: Use) -> bool:
    """In any one mention of the provision."""
    known, key = _admissions.setdefault(use.reading, {}), use.citation.key
    if key not in known:
        known[key] = any(admits_invalidity(other.citation, use.reading.text) for other in _mentions(use))
    return known[key]


def _mentions(use: Use) -> Iterator[Use]:
    return (other for other in use.reading.uses if other.citation.key == use.citation.key)
