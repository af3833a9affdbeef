"""Has the rejected text the one fault that its strategy names?"""

from collections.abc import Sequence

from citeground.claims.lists import span_of
from citeground.model.citation import Kind
from citeground.model.finding import Rule, Severity, Verdict
from citeground.model.keys import leading_number, split_key
from citeground.model.report import CheckedCitation
from citeground.training.pair import Strategy
from citeground.training.pairs.passages import Target


def has_its_fault(strategy: Strategy, target: Target, words: str, spoiled: Sequence[CheckedCitation]) -> bool:
    """`spoiled` is what the checker finds in the rejected `words`."""
    if len(spoiled) != len(target.citations):
        return False
    changed = [(old, new) for old, new in zip(target.citations, spoiled, strict=True) if _differ(old, new)]
    if [old for old, _ in changed] != [target.citation]:
        return False
    [(old, new)] = changed
    if _around(target.words, old) != _around(words, new):
        return False
    if not new.key or (new.kind is Kind.CASE) != (old.kind is Kind.CASE) or new.key in target.cited:
        return False
    if _ascends(target.citations) and not _ascends(spoiled):
        return False
    flags = {each.rule: each for each in new.findings if each.severity in (Severity.WRONG, Severity.SUSPECT)}
    (old_act, old_number), (new_act, new_number) = split_key(old.key or ""), split_key(new.key)
    match strategy:
        case Strategy.ARTICLE_SWAP:
            return new.verdict is Verdict.VERIFIED and (new.kind is Kind.CASE or new_act == old_act)
        case Strategy.LAW_SWAP if new.kind is Kind.CASE:
            # No writer puts a circuit's case in a state's reporter.
            is_absurd = any("court" in each.evidence for each in new.findings if each.rule is Rule.IMPOSSIBLE_CITATION)
            return any(rule.hallucination_type == 1 for rule in flags) and not is_absurd
        case Strategy.LAW_SWAP:
            return new.verdict is Verdict.VERIFIED and new_number == old_number and new_act != old_act
        case Strategy.HALLUCINATION:
            is_unheard_of = not (
                target.corpus.provisions(new.key) or any(f.evidence.get("same_name") for f in new.findings)
            )
            return flags.keys() == {Rule.NOT_FOUND} and is_unheard_of
        case Strategy.ANACHRONISM:
            # A provision that was repealed by then is only suspect.
            return flags.keys() == {Rule.NOT_IN_FORCE} and new.verdict is Verdict.WRONG


def _around(words: str, citation: CheckedCitation) -> tuple[str, str]:
    start, end = span_of(citation)
    return words[:start], words[end:]


def _ascends(citations: Sequence[CheckedCitation]) -> bool:
    """Courts list articles in order, so one that is out of order would give itself away."""
    numbers = [leading_number(split_key(each.key or "")[1]) or 0 for each in citations]
    return numbers == sorted(numbers)


def _differ(old: CheckedCitation, new: CheckedCitation) -> bool:
    return (old.key, old.verdict) != (new.key, new.verdict)
