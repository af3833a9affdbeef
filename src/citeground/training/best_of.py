"""Sample several answers to each question, keep the best by `Reward`, and tune on those. Each step is kept."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

from citeground.checks.checker import Checker
from citeground.evaluation.collecting.questions import Question
from citeground.evaluation.resampling import Resampler
from citeground.model.errors import CitegroundError
from citeground.model.progress import Progress
from citeground.training.accuracy import repetition
from citeground.training.folder import FORMAT_VERSION, claim, kept, with_those_done, write
from citeground.training.models import AT_ONCE, Completion, completions, load_tokenizer, load_writer
from citeground.training.plan import Plan
from citeground.training.plots import draw_convergence
from citeground.training.prompts import Prompt, prompt_for
from citeground.training.reward import Reward
from citeground.training.tuning import imitate

_HELD_OUT_ONE_IN, _TEMPERATURE = 10, 0.8


@dataclass(frozen=True, slots=True)
class BestOf:
    plan: Plan
    folder: Path
    checker: Checker
    progress: Progress

    def results(self, questions: Sequence[Question], seeds: Sequence[int]) -> dict[str, Any]:
        plan, tokenizer = self.plan, load_tokenizer(self.plan.model)
        digest = hashlib.sha256(repr([(each.query, each.day) for each in questions]).encode()).hexdigest()
        claim(self.folder, {**plan.settings, "questions": digest})
        prompts, last = self._prompts(questions), _HELD_OUT_ONE_IN - 1
        held_out = prompts[last::_HELD_OUT_ONE_IN][: plan.most_held_out or None]
        train = [each for n, each in enumerate(prompts) if n % _HELD_OUT_ONE_IN != last][: plan.most_pairs or None]
        seeds, logs, counts = with_those_done(self.folder, seeds), {}, {}
        for seed in seeds:
            own = self.folder / f"seed-{seed}"
            best = kept(own / "best.json", partial(self._best, tokenizer, train, seed))
            examples = [(train[each["question"]].turns, Completion(each["text"], each["is_whole"])) for each in best]
            logs[seed] = kept(own / "log.json", partial(imitate, plan, seed, examples, tokenizer, own, self.progress))
            shutil.rmtree(own / "checkpoints", ignore_errors=True)
            counts[seed] = len(best)
        draw_convergence(logs, self.folder / "convergence.png")
        systems = ["base", *(f"seed-{seed}" for seed in seeds)] if held_out else []
        results = {"format": FORMAT_VERSION, "plan": plan.settings, "seeds": seeds, "kept": counts}
        results["questions"] = {"train": len(train), "test": len(held_out), "no_source": len(questions) - len(prompts)}
        results["answers"] = [self._measured(tokenizer, held_out, system) for system in systems]
        write(self.folder / "results.json", json.dumps(results, indent=2))
        return results

    def _prompts(self, questions: Sequence[Question]) -> list[Prompt]:
        """They are kept, so that a run which resumes on another day, or after an import, has the same ones."""

        def retrieved() -> list[dict[str, Any]]:
            self.progress.begin("finding sources", len(questions))
            found, plan = [], self.plan
            for each in questions:
                prompt = prompt_for(each.query, each.day or date.today(), self.checker, plan.sources, plan.source_words)
                found += [asdict(prompt) | {"day": str(prompt.day)}] * bool(prompt.sources)
                self.progress.advance(1)
            if not found:
                raise CitegroundError(
                    "no question has a source in the corpus; add texts with `citeground corpus import`"
                )
            return found

        rows = kept(self.folder / "prompts.json", retrieved)
        return [Prompt(**row | {"day": date.fromisoformat(row["day"])}) for row in rows]

    def _best(self, tokenizer: Any, prompts: Sequence[Prompt], seed: int) -> list[dict[str, Any]]:
        """Of two that earn the same, the one that the model finished. An answer that earns nothing is never kept."""
        samples = self.plan.samples
        asked = [prompt for prompt in prompts for _ in range(samples)]
        written = self._written(tokenizer, asked, f"seed-{seed}/samples", None, seed, temperature=_TEMPERATURE)
        rewards, best = self._rewards(asked, written), []
        for start in range(0, len(asked), samples):
            top = max(range(start, start + samples), key=lambda n: (rewards[n], written[n].is_whole))
            if rewards[top]:
                best.append({"question": start // samples, **written[top]._asdict(), "reward": rewards[top]})
        if not best:
            raise CitegroundError(
                f"none of the {len(asked):,} answers earned a reward, so there is nothing to tune on; "
                "try more --samples or a larger --model, in a new folder"
            )
        return best

    def _written(
        self,
        tokenizer: Any,
        prompts: Sequence[Prompt],
        name: str,
        adapter: Path | None,
        seed: int,
        **options: float,
    ) -> list[Completion]:
        """Each batch has its own draws, so a run that resumes writes what a whole one would."""
        model, written = cache(partial(load_writer, self.plan.model, adapter)), list[Completion]()

        def batch(start: int) -> list[Completion]:
            turns = [prompt.turns for prompt in prompts[start : start + AT_ONCE]]
            draws = seed * len(prompts) + start
            return completions(model(), tokenizer, turns, self.plan.answer_tokens, seed=draws, **options)

        self.progress.begin(name.replace("/", ": "), len(prompts))
        for start in range(0, len(prompts), AT_ONCE):
            written += (Completion(*each) for each in kept(self.folder / name / f"{start}.json", partial(batch, start)))
            self.progress.advance(len(written) - start)
        return written

    def _rewards(self, prompts: Sequence[Prompt], written: Sequence[Completion]) -> list[float]:
        return Reward(checker=self.checker)(
            [prompt.question for prompt in prompts],
            [each.text for each in written],
            sources=[prompt.sources for prompt in prompts],
            as_of=[prompt.day for prompt in prompts],
        )

    def _measured(self, tokenizer: Any, prompts: Sequence[Prompt], system: str) -> dict[str, Any]:
        adapter = None if system == "base" else self.folder / system / "adapter"
        written = self._written(tokenizer, prompts, f"{system}/answers", adapter, 0)
        rewards = self._rewards(prompts, written)
        [interval] = Resampler().intervals([[(reward, 1)] for reward in rewards])
        return {
            "system": system,
            "reward": {"mean": fmean(rewards), "interval": interval},
            "rewarded": sum(map(bool, rewards)),
            "words": fmean(len(each.text.split()) for each in written),
            "repetition": fmean(repetition(each.text) for each in written),
        }
