"""A whole run: measure the untrained model, then train and measure each seed. Each finished step is kept."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any

from citeground.evaluation.collecting.questions import SETS, Question, questions_in
from citeground.evaluation.responses import Response
from citeground.evaluation.scorer import Scorer
from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder
from citeground.model.progress import Progress
from citeground.training.accuracy import figures, free_scores
from citeground.training.folder import FORMAT_VERSION, claim, kept, with_those_done, write
from citeground.training.models import answers, load_model, load_tokenizer, preferences
from citeground.training.pair import SPLITS, Pair, as_json_lines, evenly, fitted
from citeground.training.plan import Plan
from citeground.training.plots import draw_convergence
from citeground.training.tuning import tune

BASE = "base"
_TRAIN, *_HELD_OUT = SPLITS


@dataclass(frozen=True, slots=True)
class Run:
    plan: Plan
    folder: Path
    scorer: Scorer
    progress: Progress

    def results(self, given: dict[str, list[Pair]], seeds: Sequence[int]) -> dict[str, Any]:
        tokenizer = load_tokenizer(self.plan.model)
        splits, too_long = self._chosen(given, tokenizer)
        pairs = hashlib.sha256("\n".join(map(as_json_lines, splits.values())).encode()).hexdigest()
        claim(self.folder, {**self.plan.settings, "pairs": pairs})
        asked = {country: questions_in(country)[: self.plan.questions] for country in SETS if self.plan.questions}
        measure = partial(self._measured, tokenizer, splits, asked)
        seeds = with_those_done(self.folder, seeds)
        logs, measured = {}, {BASE: measure(BASE, None)}
        for seed in seeds:
            own = self.folder / (name := f"seed-{seed}")
            make_folder(own)
            logs[seed] = kept(
                own / "log.json", partial(tune, self.plan, seed, splits[_TRAIN], tokenizer, own, self.progress)
            )
            shutil.rmtree(own / "checkpoints", ignore_errors=True)
            measured[name] = measure(name, own / "adapter")
        draw_convergence(logs, self.folder / "convergence.png")
        held_out = {
            split: figures(
                splits[split], measured[BASE][split], {s: measured[f"seed-{s}"][split] for s in seeds}, self.plan.beta
            )
            for split in _HELD_OUT
        }
        results = {"format": FORMAT_VERSION, "plan": self.plan.settings, "seeds": list(seeds), "too_long": too_long}
        results |= {"pairs": {name: len(own) for name, own in splits.items()}, **held_out}
        results["generation"] = self._scored(asked, measured)
        write(self.folder / "results.json", json.dumps(results, indent=2))
        return results

    def _chosen(self, given: dict[str, list[Pair]], tokenizer: Any) -> tuple[dict[str, Sequence[Pair]], int]:
        def length(text: str) -> int:
            return len(tokenizer(text)["input_ids"])

        plan, splits, too_long = self.plan, {}, 0
        for name, pairs in given.items():
            fitting = [fit for pair in pairs if (fit := fitted(pair, length, plan.context_tokens, plan.max_tokens))]
            splits[name] = evenly(fitting, plan.most_pairs if name == _TRAIN else plan.most_held_out)
            too_long += len(pairs) - len(fitting)
        if not splits[_TRAIN]:
            raise CitegroundError(f"no training pair fits in {plan.max_tokens} tokens; raise --max-tokens")
        return splits, too_long

    def _measured(
        self,
        tokenizer: Any,
        splits: dict[str, Sequence[Pair]],
        asked: dict[str, list[Question]],
        name: str,
        adapter: Path | None,
    ) -> dict[str, Any]:
        """An adapter is read back from its files, so what is measured is what a user would load."""
        model = cache(partial(load_model, self.plan.model, adapter))

        def of_pairs(split: str) -> list[float]:
            self.progress.begin(f"{name}: {split} pairs", len(splits[split]))
            return preferences(model(), tokenizer, splits[split], self.progress)

        def of_questions(country: str) -> list[str]:
            self.progress.begin(f"{name}: {country} questions", len(asked[country]))
            return answers(model(), tokenizer, asked[country], self.plan.answer_tokens, self.progress)

        steps = {each: partial(of_pairs, each) for each in _HELD_OUT} | {
            each: partial(of_questions, each) for each in asked
        }
        return {step: kept(self.folder / name / f"{step}.json", make) for step, make in steps.items()}

    def _scored(self, asked: dict[str, list[Question]], measured: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
        rows, lines = [], []
        for country, questions in asked.items():
            for system, found in measured.items():
                responses = [
                    Response(
                        system=system, text=text, day=date.today(), query=each.query, domain=each.domain, id=each.id
                    )
                    for each, text in zip(questions, found[country], strict=True)
                ]
                rows.append({"jurisdiction": country, "system": system, **free_scores(responses, self.scorer)})
                lines += [
                    {"system": system, "id": r.id, "domain": r.domain, "query": r.query, "response": r.text}
                    for r in responses
                ]
        write(self.folder / "responses.jsonl", "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines))
        return rows
