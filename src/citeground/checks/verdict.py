"""Turn what the checks observed into a verdict. Nothing else gives one, or softens one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.model.language import joined, phrase
from citeground.model.observation import Observation, Outcome, Strength
from citeground.model.report import FAILED, PASSED, CheckedCitation, not_run

_WORST_FIRST = {severity: rank for rank, severity in enumerate(Severity)}
_FLAGS = Severity.WRONG, Severity.SUSPECT
_SEVERITIES = {Strength.PROOF: Severity.WRONG, Strength.SIGN: Severity.SUSPECT, Strength.REMARK: Severity.NOTE}
# A list with typos is no evidence of a year, a court or a date in force. What it says of later history, or the words
# that it holds, a reader can weigh for herself.
_NEED_A_RELIABLE_SOURCE = Rule.YEAR_MISMATCH, Rule.COURT_MISMATCH, Rule.NOT_IN_FORCE
_OF_IDENTITY = Rule.NOT_FOUND, Rule.NAME_MISMATCH, Rule.YEAR_MISMATCH, Rule.COURT_MISMATCH, Rule.PARALLEL_MISMATCH
_UNCONFIRMED = Observation.unknown(
    Rule.NOT_COVERED, phrase("Nothing confirms that this authority exists"), phrase("look it up yourself")
)


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    checks: dict[str, str]
    """How each check came out."""
    findings: tuple[Finding, ...]
    """Worst first."""


def decide(
    observed: Mapping[str, Sequence[Observation]],
    *,
    is_ocr: bool = False,
    is_guessed: bool = False,
    failures: Sequence[str] = (),
) -> Decision:
    """The verdict on one citation, from each check's observations.

    `is_ocr` says that its page was read from a picture, `is_guessed` that its words may mean another act than the one
    that was looked up, and `failures` why any look-ups of it failed.
    """
    checks: dict[str, str] = {}
    told: list[Observation] = []
    is_found = False
    for name, observations in observed.items():
        own = [softened(each) for each in observations if each.fact]
        own = list(map(_allowing_for_a_guess, own)) if is_guessed else own
        checks[name] = _status(own, observations)
        told += own
        is_found = is_found or any(
            each.outcome is Outcome.CONFIRMED and each.rule is Rule.NOT_FOUND for each in observations
        )
    if not is_found and _worst(map(severity_of, told)) is Verdict.VERIFIED:
        told.append(_UNCONFIRMED)
    if any(each.rule is Rule.IMPOSSIBLE_CITATION and each.strength is Strength.PROOF for each in told):
        # "Look it up yourself" is no advice for a volume that cannot exist.
        told = _without_the_bare_gaps(told)
    if failures:
        checks["lookup"] = not_run("; ".join(failures))
        # What another source verified stays verified.
        if _worst(map(severity_of, told)) is not Verdict.VERIFIED:
            told = [_failed_look_up(failures), *_without_the_bare_gaps(told)]
    if any(each.fix for each in told) and (is_ocr or _may_be_another(told)):
        told = [replace(each, fix=None) for each in told]
    told.sort(key=lambda each: _WORST_FIRST[severity_of(each)])
    findings = tuple(map(finding_of, map(_allowing_for_ocr, told) if is_ocr else told))
    return Decision(_worst(finding.severity for finding in findings), checks, findings)


def with_doubt(citation: CheckedCitation, doubt: Observation) -> CheckedCitation:
    """The citation with one more observation, which can only make its verdict worse."""
    findings = sorted([*citation.findings, finding_of(doubt)], key=lambda finding: _WORST_FIRST[finding.severity])
    return replace(citation, findings=tuple(findings), verdict=_worst(finding.severity for finding in findings))


def softened(observation: Observation) -> Observation:
    """A weak source accuses no one, and bad law that the document admits to be so is only a note."""
    if observation.outcome is not Outcome.CONTRADICTED or observation.strength is Strength.REMARK:
        return observation
    if observation.source and not observation.source.may_accuse:
        if observation.rule in _NEED_A_RELIABLE_SOURCE and not observation.source.may_contradict:
            return _as_hearsay(observation)
        observation = replace(observation, strength=Strength.SIGN)
    return replace(observation, strength=Strength.REMARK) if observation.is_admitted else observation


def severity_of(observation: Observation) -> Severity:
    return Severity.UNCHECKED if observation.outcome is Outcome.UNKNOWN else _SEVERITIES[observation.strength]


def finding_of(observation: Observation) -> Finding:
    if not observation.rule:
        raise ValueError("an observation with no rule is no finding")
    return Finding(
        observation.rule,
        severity_of(observation),
        observation.message,
        observation.evidence,
        observation.fix,
        observation.local_fact,
    )


def _may_be_another(told: Sequence[Observation]) -> bool:
    """Where a fault in who or where it is has no fix, the other faults may come of its being another authority."""
    doubts = (each for each in told if not each.fix and each.rule in _OF_IDENTITY)
    return any(severity_of(each) in _FLAGS for each in doubts)


def _worst(severities: Iterable[Severity]) -> Verdict:
    worst = min(severities, key=_WORST_FIRST.__getitem__, default=Severity.NOTE)
    return Verdict.VERIFIED if worst is Severity.NOTE else Verdict(worst.value)


def _status(told: Sequence[Observation], observations: Sequence[Observation]) -> str:
    severities = list(map(severity_of, told))
    if told and (any(severity in _FLAGS for severity in severities) or any(map(_is_a_failure, told))):
        return FAILED
    for each in observations:
        if each.reason:
            return not_run(each.reason)
    # Bad law that is admitted, or bad only in part, is no flag. But the check that found it has not passed.
    if told and any(each.rule is Rule.OVERRULED for each in told):
        return FAILED
    return not_run(phrase("no source")) if Severity.UNCHECKED in severities or not observations else PASSED


def _is_a_failure(note: Observation) -> bool:
    return note.rule in (Rule.IRRELEVANT, Rule.NOT_IN_FORCE)


def _as_hearsay(observation: Observation) -> Observation:
    fact = phrase("One source, which is not always right, says that {fact}", fact=observation.fact)
    source, evidence = observation.source, observation.evidence
    return Observation.unknown(Rule.NOT_COVERED, fact, phrase("look it up yourself"), source=source, evidence=evidence)


def _without_the_bare_gaps(told: Sequence[Observation]) -> list[Observation]:
    return [each for each in told if each.rule is not Rule.NOT_COVERED or each.evidence]


def _failed_look_up(failures: Sequence[str]) -> Observation:
    fact = phrase("The look-up failed. {listed}", listed=". ".join(failures))
    return Observation.unknown(
        Rule.LOOKUP_FAILED, fact, phrase("The next run will ask again"), evidence={"causes": list(failures)}
    )


def _allowing_for_a_guess(observation: Observation) -> Observation:
    if severity_of(observation) not in _FLAGS:
        return observation
    advice = phrase("the text may mean another act, so check which")
    return Observation.unknown(Rule.UNRESOLVED, observation.fact, advice, evidence=observation.evidence)


def _allowing_for_ocr(observation: Observation) -> Observation:
    """One misread digit can turn any sound citation into an impossible one."""
    if severity_of(observation) is not Severity.WRONG:
        return observation
    caution = phrase("This page was read by OCR, so compare the citation with the original.")
    return replace(observation, strength=Strength.SIGN, aside=joined(" ", filter(None, (observation.aside, caution))))
