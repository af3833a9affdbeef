"""Choose the judge of support."""

from citeground.model.errors import CitegroundError
from citeground.model.judgement import Judge

JUDGES = ("model", "llm")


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
