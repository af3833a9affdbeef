"""Does the authority support what it is cited for?"""

from citeground.checks.attribution.assertions import Assertion, assertion_of, is_a_mention
from citeground.checks.attribution.judges.choosing import passages_to_judge
from citeground.checks.attribution.judges.gaps import gap_in_the_text
from citeground.checks.attribution.passages import SHOWN, best_passages
from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.use import Use
from citeground.model.claim import Passage, Quotation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.judgement import Judge, Judgement, Stance
from citeground.model.report import NO_TEXT

NO_JUDGE = "--support would judge it"
_FEWEST_WORDS_QUOTED = 4


def check_support(use: Use, context: Context) -> Outcome:
    if not use.held.wording.copies:
        yield NotRun(NO_TEXT)
        if context.is_draft and context.judge and use.held.case and not use.claim.is_nested:
            yield use.held.need
    elif context.is_draft:
        yield NotRun(NO_JUDGE)
    elif not context.judge:
        yield from _to_show(use)
        yield NotRun(NO_JUDGE)
    elif isinstance(assertion := assertion_of(use.claim, use.citation), NotRun):
        yield from _to_show(use)
        yield assertion
    else:
        yield from _judged(use, assertion, context.judge)


def _to_show(use: Use) -> list[Passage]:
    """Where quoted words were found, the quotation check has already shown the best passage there is."""
    if is_a_mention(use.citation) or any(_is_found(use, quotation) for quotation in use.quotations):
        return []
    return best_passages(use.claim, use.citation.pin, use.held.wording.copies)


def _is_found(use: Use, quotation: Quotation) -> bool:
    hits = use.hits(quotation)
    return bool(hits and not hits[0].alignment.differences and len(quotation.text.split()) >= _FEWEST_WORDS_QUOTED)


def _judged(use: Use, assertion: Assertion, judge: Judge) -> Outcome:
    copies = use.held.wording.copies
    if passages := passages_to_judge(assertion.statement, use.claim, use.citation.pin, copies):
        judgement = judge.judge(assertion.statement, passages, is_case=bool(use.held.case))
    else:
        judgement = Judgement(Stance.UNSURE, reason="no words of the court are held")
    yield from judgement.passages[:SHOWN] or _to_show(use)
    if judgement.stance is (Stance.CONTRADICTS if assertion.is_opposite else Stance.SUPPORTS):
        return
    if judgement.stance is Stance.UNSURE:
        yield NotRun(judgement.reason)
    elif judgement.stance is Stance.SILENT and assertion.is_opposite:
        # Contrary authority often differs in its result alone, with no sentence to that effect.
        yield NotRun("the model cannot tell whether it is to the contrary")
    elif gap := gap_in_the_text(use):
        yield NotRun(gap)
    else:
        yield _unsupported(use, assertion, judgement, judge)


def _unsupported(use: Use, assertion: Assertion, judgement: Judgement, judge: Judge) -> Finding:
    wording = use.held.wording
    if judgement.stance is Stance.SILENT:
        doubt = "finds no support for the claim in the closest passages"
    else:
        sense = "agreeing with what it is cited against" if assertion.is_opposite else "contradicting the claim"
        doubt = f"reads it as {sense}" + (f" (“{judgement.evidence}”)" if judgement.evidence else "")
    caution = "" if wording.is_whole else f", though the text held may be {'partial' if use.held.case else 'outdated'}"
    evidence: dict[str, object] = {
        "claim": assertion.statement,
        "stance": judgement.stance,
        "judge": judge.name,
        "source_text": judgement.evidence or judgement.passages[0].text,
        "has_whole_text": wording.is_whole,
    }
    message = f"A model {doubt}{caution}; read the authority before relying on it."
    return Finding(Rule.UNSUPPORTED, Severity.SUSPECT, message, evidence | source_evidence(wording.source))
