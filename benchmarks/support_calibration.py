"""Fit the model judge's thresholds on courts' claims about other opinions, and try the shipped ones on the rest."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from benchmarks.support import share
from benchmarks.support_claims import Example, examples
from benchmarks.support_scores import RememberingEntailment, RememberingReranker
from citeground.checks.attribution.judges import by_model
from citeground.checks.attribution.judges.by_model import ModelJudge, Scores, Thresholds
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.judgement import Stance

CLAIMS = 240
# Shares of the sound claims that may be flagged. These claims are the hard ones: none quotes or copies its source.
_CALLED_SILENT, _CALLED_CONTRADICTED = 0.13, 0.02
# Shares of the spoiled claims that may pass.
_WRONG_CASES_PASSED, _NEGATIONS_PASSED = 0.10, 0.10

_Scored = dict[str, list[Scores]]


def calibration(data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as corpus:
        import_files("jsonl", [data / "us/opinions"], CorpusFolder(corpus), reject=lambda *_: None)
        return calibrate(list(islice(examples(data, Path(corpus)), CLAIMS)))


def calibrate(claims: Sequence[Example]) -> dict[str, object]:
    import torch

    torch.set_num_threads(1)
    judge = ModelJudge(RememberingReranker(by_model.RELEVANCE_MODEL), RememberingEntailment(by_model.ENTAILMENT_MODEL))
    fitting = _scored(judge, (claim for claim in claims if not claim.is_held_out))
    held_out = _scored(judge, (claim for claim in claims if claim.is_held_out))
    return {
        "fitted_on": len(fitting["sound"]),
        "fitted": {name: round(value, 2) for name, value in fit(fitting)._asdict().items()},
        "shipped": by_model.THRESHOLDS._asdict(),
        "held_out": {kind: _figures(scores) for kind, scores in held_out.items()},
    }


def _scored(judge: ModelJudge, claims: Iterable[Example]) -> _Scored:
    scored: _Scored = {"sound": [], "wrong_case": [], "negated": []}
    for claim in claims:
        scored["sound"].append(judge.weigh(claim.statement, claim.passages)[1])
        scored["wrong_case"].append(judge.weigh(claim.statement, claim.wrong_passages)[1])
        if claim.negated:
            scored["negated"].append(judge.weigh(claim.negated, claim.passages)[1])
    return scored


def fit(scored: _Scored) -> Thresholds:
    sound, wrong, negated = scored["sound"], scored["wrong_case"], scored["negated"]
    silent = _cut([each.support for each in sound], _CALLED_SILENT * len(sound))
    related = [-each.contradiction for each in sound if each.support >= silent]
    supported = -_cut([-each.support for each in wrong], _WRONG_CASES_PASSED * len(wrong))
    passing = [each.contradiction for each in negated if each.support > supported]
    return Thresholds(
        silent_below=silent,
        contradicted_above=-_cut(related, _CALLED_CONTRADICTED * len(sound)),
        supported_above=supported,
        uncontradicted_below=_cut(passing, _NEGATIONS_PASSED * len(negated)),
    )


def _cut(values: Sequence[float], allowed: float) -> float:
    """The value that has at most that many below it."""
    return sorted(values)[min(int(allowed), len(values) - 1)]


def _figures(scores: Sequence[Scores]) -> dict[str, object]:
    stances = Counter(map(by_model.THRESHOLDS.stance, scores))
    return {
        "flagged": share(stances[Stance.SILENT] + stances[Stance.CONTRADICTS], len(scores)),
        "passed": share(stances[Stance.SUPPORTS], len(scores)),
        "unsure": stances[Stance.UNSURE],
    }
