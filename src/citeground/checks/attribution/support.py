"""The rule `unsupported`: does the authority support what it is cited for?"""

from citeground.checks.attribution.assertions import Assertion, is_a_mention
from citeground.checks.attribution.judges.gaps import gap_in_the_text
from citeground.checks.attribution.passages import SHOWN, best_passages, cites_a_separate_opinion, passages_to_judge
from citeground.checks.attribution.questions import asserted
from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.model.authority import Case
from citeground.model.claim import Passage, Quotation
from citeground.model.finding import Rule
from citeground.model.judgement import Judge, Judgement, Stance
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import NO_JUDGE, NO_TEXT

_FEWEST_WORDS_QUOTED = 4


def check_support(mention: Mention, context: Context) -> Observed:
    judge = context.occasion.judge
    if not mention.held.wording.copies:
        yield Observation.skipped(NO_TEXT)
    elif not judge:
        yield from _to_show(mention)
        yield Observation.skipped(NO_JUDGE)
    elif isinstance(assertion := asserted(mention, judge), Observation):
        yield from _to_show(mention)
        yield assertion
    else:
        yield from _judged(mention, assertion, context.judgements[mention.index], judge)


def needs_text(mention: Mention, context: Context) -> list[Case]:
    is_needed = context.occasion.judge and not mention.held.wording.copies and not mention.claim.is_nested
    return mention.held.records if is_needed else []


def _to_show(mention: Mention) -> list[Passage]:
    """Where quoted words were found, the quotation check has already shown the best passage there is."""
    if is_a_mention(mention.citation) or any(_is_found(mention, quotation) for quotation in mention.quotations):
        return []
    return best_passages(mention.claim, mention.citation.pin, mention.held.wording.copies)


def _is_found(mention: Mention, quotation: Quotation) -> bool:
    hits = mention.hits(quotation)
    return bool(hits and not hits[0].alignment.differences and len(quotation.text.split()) >= _FEWEST_WORDS_QUOTED)


def _judged(mention: Mention, assertion: Assertion, judgement: Judgement, judge: Judge) -> Observed:
    yield from judgement.passages[:SHOWN] or _to_show(mention)
    if judgement.stance is (Stance.CONTRADICTS if assertion.is_opposite else Stance.SUPPORTS):
        yield Observation.confirmed(Rule.UNSUPPORTED)
    elif judgement.stance is Stance.UNSURE:
        yield Observation.skipped(judgement.reason)
    elif judgement.stance in (Stance.SILENT, Stance.PARTLY) and assertion.is_opposite:
        # Contrary authority often differs in its result alone, with no sentence to that effect.
        yield Observation.skipped(phrase("the model cannot tell whether it is to the contrary"))
    elif not _is_shown_wrong(mention, judgement) and (gap := gap_in_the_text(mention)):
        yield Observation.skipped(gap)
    else:
        yield _unsupported(mention, assertion, judgement, judge)


def _is_shown_wrong(mention: Mention, judgement: Judgement) -> bool:
    """Missing pages can excuse silence, but not the court's own words to the contrary."""
    is_contradicted = judgement.stance is Stance.CONTRADICTS and bool(judgement.evidence)
    return is_contradicted and not cites_a_separate_opinion(mention.claim)


def _unsupported(mention: Mention, assertion: Assertion, judgement: Judgement, judge: Judge) -> Observation:
    wording = mention.held.wording
    if judgement.stance is Stance.SILENT:
        doubt = phrase("finds no support for the claim in the passages that it read")
    elif judgement.stance is Stance.PARTLY:
        doubt = phrase(
            "finds support for only part of the claim, and none for “{unsupported_part}”",
            unsupported_part=judgement.unsupported_part,
        )
    else:
        sense = (
            phrase("agreeing with what it is cited against")
            if assertion.is_opposite
            else phrase("contradicting the claim")
        )
        doubt = (
            phrase("reads it as {sense} (“{evidence}”)", sense=sense, evidence=judgement.evidence)
            if judgement.evidence
            else phrase("reads it as {sense}", sense=sense)
        )
    caution = (
        ""
        if wording.is_whole
        else phrase(
            ", though the text held may be {which}",
            which=phrase("partial") if mention.held.case else phrase("outdated"),
        )
    )
    closest = judgement.passages or passages_to_judge(
        assertion.statement, mention.claim, mention.citation.pin, wording.copies
    )
    evidence: dict[str, object] = {
        "claim": assertion.statement,
        "stance": judgement.stance,
        "judge": judge.name,
        "source_text": judgement.evidence or (closest[0].text if closest else ""),
        "has_whole_text": wording.is_whole,
    }
    if judgement.unsupported_part:
        evidence["unsupported_part"] = judgement.unsupported_part
    fact, advice = (
        phrase("A model {doubt}{caution}", doubt=doubt, caution=caution),
        phrase("read the authority before relying on it"),
    )
    return Observation.contradicted(Rule.UNSUPPORTED, fact, advice, evidence=evidence | source_evidence(wording.source))
