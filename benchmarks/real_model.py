"""What a small local model cites on the labelled US questions: plain, with sources, constrained, and tuned."""

import argparse
import json
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.asking import AS_OF
from benchmarks.support import share
from citeground import CheckedCitation, Checker, Constraint, Guard, Reward, Verdict
from citeground.cli.progress import Watcher
from citeground.evaluation.collecting.questions import questions_in
from citeground.evaluation.resampling import Resampler
from citeground.guard.sources import read_sources
from citeground.model.finding import Rule
from citeground.training.accuracy import repetition
from citeground.training.best_of import BestOf
from citeground.training.folder import claim, kept
from citeground.training.models import Completion, completions, load_tokenizer, load_writer
from citeground.training.plan import BEST_OF, PRESETS
from citeground.training.prompts import Prompt, prompt_for

ROWS = PLAIN, SOURCES, CONSTRAINED, TUNED = "plain", "sources", "constrained", "tuned"
_PLAN = replace(PRESETS["laptop"], method=BEST_OF, accumulation=1, most_pairs=32, answer_tokens=80)
_PIECE, _SEED = 20, 42
_OF_AN_INVENTION = {
    Rule.NOT_FOUND,
    Rule.IMPOSSIBLE_CITATION,
    Rule.NAME_MISMATCH,
    Rule.YEAR_MISMATCH,
    Rule.COURT_MISMATCH,
    Rule.PARALLEL_MISMATCH,
}
_BY_ITSELF = "{question}\nAnswer in two sentences, and cite in full the case that decides it."


def labels() -> dict[str, str]:
    listed = tomllib.loads((Path(__file__).parent / "labels/ask_questions.toml").read_text(encoding="utf-8"))
    return {question: f"us:{address}" for question, address in listed["us"]["answerable"].items()}


def held_out(folder: Path, checker: Checker) -> list[Prompt]:
    """The sources are kept with the answers, which are scored against what the model was shown."""
    found = kept(
        folder / "sources.json",
        lambda: {
            question: prompt_for(question, AS_OF, checker, _PLAN.sources, _PLAN.source_words).sources
            for question in labels()
        },
    )
    return [Prompt(question=question, day=AS_OF, sources=sources) for question, sources in found.items()]


def tune(folder: Path, checker: Checker, model: str) -> None:
    """On the shipped US questions, less any that retrieves the answer to a held-out one."""
    right = _keys(list(labels().values()), checker)
    questions = [
        replace(each, day=AS_OF)
        for each in questions_in("us")
        if right.isdisjoint(
            _keys(prompt_for(each.query, AS_OF, checker, _PLAN.sources, _PLAN.source_words).sources, checker)
        )
    ]
    with Watcher() as watcher:
        BestOf(replace(_PLAN, model=model), folder / "tuning", checker, watcher).results(questions, [_SEED])


def _keys(sources: list[Any], checker: Checker) -> frozenset[str]:
    with checker.engine.snapshot() as corpus:
        return read_sources(sources, AS_OF, corpus).keys


def answers(row: str, prompts: list[Prompt], folder: Path, checker: Checker, model: str) -> list[Any]:
    """Each piece has the same random draws in every row."""
    adapter = folder / f"tuning/seed-{_SEED}/adapter" if row == TUNED else None
    writer, tokenizer = cache(partial(load_writer, model, adapter)), cache(partial(load_tokenizer, model))

    def constraint(sources: list[Any]) -> Constraint:
        return Constraint(tokenizer(), sources, checker=checker, as_of=AS_OF)

    def piece(start: int) -> list[Any]:
        own, options = prompts[start : start + _PIECE], {}
        turns = [_plain(each.question) if row == PLAIN else each.turns for each in own]
        if row == CONSTRAINED:
            options["logits_processor"] = [Constraint.batch([constraint(each.sources) for each in own])]
        return completions(writer(), tokenizer(), turns, _PLAN.answer_tokens, seed=start, **options)

    starts = range(0, len(prompts), _PIECE)
    return [each for start in starts for each in kept(folder / f"{row}-{start}.json", partial(piece, start))]


def _plain(question: str) -> list[dict[str, str]]:
    return [
        {"role": "system", "content": "You answer legal questions briefly."},
        {"role": "user", "content": _BY_ITSELF.format(question=question)},
    ]


def figures(row: str, prompts: list[Prompt], written: list[Any], checker: Checker) -> dict[str, object]:
    """A citation has an address. The limit on tokens can halve a page number, so a last part-word is left out."""
    guard, right, answered = Guard(checker=checker), labels(), [Completion(*each) for each in written]
    texts = [text if is_whole else re.sub(r"\S+\Z", "", text) for text, is_whole in answered]
    given = [None if row == PLAIN else prompt.sources for prompt in prompts]
    counts, passed, blocked = list[dict[str, int]](), 0, Counter[str]()
    for prompt, text, sources in zip(prompts, texts, given, strict=True):
        guarded = guard.check_output(text, question=prompt.question, sources=sources, as_of=AS_OF)
        cited, keys = [each for each in guarded.report.citations if each.key], _keys([right[prompt.question]], checker)
        passed += bool(cited) and not guarded.blocked
        blocked.update({each.finding.rule for each in guarded.objections if each.action == "block"})
        counts.append(
            {
                "citations": len(cited),
                "verified": sum(each.verdict is Verdict.VERIFIED for each in cited),
                "right": sum(each.key in keys and not _is_invented(each) for each in cited),
                "invented": sum(map(_is_invented, cited)),
            }
        )
    rewards = Reward(checker=checker)(
        [each.question for each in prompts], texts, sources=given, as_of=[AS_OF] * len(texts)
    )
    return {
        "answers that cite": share(sum(bool(each["citations"]) for each in counts), len(texts)),
        **{f"citations {name}": _of_citations(counts, name) for name in ("verified", "right", "invented")},
        "answers that cite and pass strict": share(passed, len(texts)),
        "repetition": _mean(list(map(repetition, texts))),
        "reward": _mean(rewards),
        "answers blocked by": dict(blocked.most_common()),
        "answers cut off": sum(not each.is_whole for each in answered),
    }


def _is_invented(citation: CheckedCitation) -> bool:
    """No such address, or not with that name, year or court."""
    return citation.verdict.is_flag and any(finding.rule in _OF_AN_INVENTION for finding in citation.findings)


def _of_citations(counts: list[dict[str, int]], name: str) -> dict[str, object]:
    """An answer's citations are not independent, so answers are resampled. Wilson's interval serves at none or all."""
    ratios = [(each[name], each["citations"]) for each in counts]
    found, interval = share(*map(sum, zip(*ratios, strict=True))), _interval(ratios)
    return found | {"interval": interval} if interval else found


def _mean(values: list[float]) -> dict[str, object]:
    return {"mean": round(fmean(values), 3), "interval": _interval([(value, 1) for value in values])}


def _interval(ratios: Sequence[tuple[float, float]]) -> list[float] | None:
    [interval] = Resampler().intervals([[ratio] for ratio in ratios])
    return [round(end, 2) for end in interval] if interval else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_model", description=__doc__)
    parser.add_argument("corpus", help="the folder of a corpus with the US opinions, in which a search index is made")
    parser.add_argument("folder", type=Path, help="keeps the answers, which are scored afresh; run again to resume")
    parser.add_argument("--model", default=_PLAN.model)
    parser.add_argument("--row", action="append", choices=ROWS, help="may be repeated; by default, all")
    arguments = parser.parse_args()
    folder, checker = arguments.folder, Checker(corpus=arguments.corpus)
    claim(folder, {"model": arguments.model})
    prompts, right = held_out(folder, checker), labels()
    found = sum(right[each.question] in _keys(each.sources, checker) for each in prompts)
    print(json.dumps({"right authority among the sources": share(found, len(prompts))}))
    for row in arguments.row or ROWS:
        if row == TUNED and not all((folder / f"{row}-{n}.json").exists() for n in range(0, len(prompts), _PIECE)):
            tune(folder, checker, arguments.model)
        written = answers(row, prompts, folder, checker, arguments.model)
        print(json.dumps({row: figures(row, prompts, written, checker)}), flush=True)


if __name__ == "__main__":
    main()
