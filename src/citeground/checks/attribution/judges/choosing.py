"""Choose the judge of support, and what it is given to read."""

from collections.abc import Sequence
from itertools import islice

from citeground.checks.attribution.passages import candidates, cites_a_separate_opinion
from citeground.checks.evidence.texts import Copy
from citeground.model.authority import TextKind
from citeground.model.claim import Claim, Passage
from citeground.model.errors import CitegroundError
from citeground.model.judgement import Judge

JUDGES = ("model", "llm")
_CANDIDATES = 12
_OPENING = 1200


def judge_named(name: str | None) -> Judge | None:
    """Raises at once if its extra or its settings are missing."""
    if name is None:
        return None
    if name == "model":
        from citeground.checks.attribution.judges.by_model import ModelJudge

        return ModelJudge()
    if name == "llm":
        from citeground.checks.attribution.judges.by_llm import LlmJudge

        return LlmJudge()
    raise CitegroundError(f"support must be {' or '.join(map(repr, JUDGES))}, not {name!r}")


def passages_to_judge(statement: str, claim: Claim, pin: str | None, copies: Sequence[Copy]) -> list[Passage]:
    """A headnote is no authority, and nor is a dissent unless it is cited as one."""
    is_separate = cites_a_separate_opinion(claim)
    barred = (TextKind.HEAD_MATTER, *(() if is_separate else (TextKind.DISSENT,)))
    found = [
        each for each in candidates(statement, pin, copies, _CANDIDATES, is_separate) if each.opinion not in barred
    ]
    # Where no word is shared, the opening tells a judge what the authority is about.
    sections = ((copy, section) for copy in copies for section in copy.sections if section.kind not in barred)
    openings = (copy.passage(part.start, min(part.end, part.start + _OPENING)) for copy, part in sections)
    return found or list(islice(openings, 1))
