"""Train one LoRA adapter with TRL. Each stage resumes from its last checkpoint."""

import json
import shutil
from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Prefix

from citeground.model.progress import Progress
from citeground.training.models import HAS_A_GPU, HAS_BF16, Completion, as_text, load_model
from citeground.training.pair import Pair
from citeground.training.plan import Plan
from citeground.training.prompts import Turns

_CHECKPOINTS, _WARM_UP = 10, 0.1
_NOT_SCORED = -100
_LOGGED = {"step": "step", "loss": "loss", "rewards/accuracies": "accuracy", "rewards/margins": "margin"}


def tune(plan: Plan, seed: int, pairs: Sequence[Pair], tokenizer: Any, folder: Path, progress: Progress) -> list[Any]:
    """Writes `folder/adapter`. Returns the loss, accuracy and reward margin at each step of the last stage."""
    import trl

    model = _with_an_adapter(plan, seed)
    stage = partial(_stage, model, plan, seed, tokenizer, folder, progress)
    if plan.sft_epochs:
        stage("sft", trl.SFTTrainer, trl.SFTConfig, plan.sft_epochs, [_to_imitate(pair, tokenizer) for pair in pairs])
    if plan.method == "orpo":
        from trl.experimental.orpo import ORPOConfig

        kinds = _orpo_trainer(), ORPOConfig
    else:
        # Its reference is a copy of the adapter as it is now: the untrained model, or the one after SFT.
        kinds = trl.DPOTrainer, trl.DPOConfig
    rows = [{"prompt": pair.prompt, "chosen": pair.chosen, "rejected": pair.rejected} for pair in pairs]
    history = stage(plan.method, *kinds, plan.epochs, rows, beta=plan.beta)
    model.save_pretrained(folder / "adapter", selected_adapters=["default"])
    return [{name: each[key] for key, name in _LOGGED.items()} for each in history if each.keys() >= _LOGGED.keys()]


def imitate(
    plan: Plan,
    seed: int,
    examples: Sequence[tuple[Turns, Completion]],
    tokenizer: Any,
    folder: Path,
    progress: Progress,
) -> list[Any]:
    """Writes `folder/adapter`, tuned on whole answers. Returns the loss at each step."""
    import trl

    model, rows = _with_an_adapter(plan, seed), [_answer_to_imitate(*each, tokenizer) for each in examples]
    stage = partial(_stage, model, plan, seed, tokenizer, folder, progress)
    history = stage("sft", trl.SFTTrainer, trl.SFTConfig, plan.epochs, rows, max_length=None)
    model.save_pretrained(folder / "adapter")
    return [{"step": each["step"], "loss": each["loss"]} for each in history if "loss" in each]


def _with_an_adapter(plan: Plan, seed: int) -> Any:
    import transformers
    from peft import LoraConfig, get_peft_model

    transformers.set_seed(seed)
    lora = LoraConfig(r=plan.rank, lora_alpha=2 * plan.rank, target_modules="all-linear", task_type="CAUSAL_LM")
    return get_peft_model(load_model(plan.model), lora)


def _stage(
    model: Any,
    plan: Plan,
    seed: int,
    tokenizer: Any,
    folder: Path,
    progress: Progress,
    name: str,
    trainer: Any,
    config: Any,
    epochs: float,
    rows: list[dict[str, Any]],
    **own: Any,
) -> Any:
    import datasets

    datasets.disable_progress_bars()
    steps = ceil(epochs * ceil(len(rows) / (plan.batch * plan.accumulation)))
    arguments = config(**_arguments(plan, seed, folder / "checkpoints" / name, steps) | own)
    made = trainer(model, args=arguments, train_dataset=datasets.Dataset.from_list(rows), processing_class=tokenizer)
    progress.begin(f"seed {seed}: {name.upper()}", steps)
    return _run(made, progress)


def _answer_to_imitate(turns: Turns, answer: Completion, tokenizer: Any) -> dict[str, list[int]]:
    """An answer that was cut off gets no end-of-text token, which would teach stopping in mid-sentence."""
    prompt, words = tokenizer([as_text(tokenizer, turns), answer.text], add_special_tokens=False)["input_ids"]
    words += [tokenizer.eos_token_id] * answer.is_whole
    return {"input_ids": prompt + words, "labels": [_NOT_SCORED] * len(prompt) + words}


def _to_imitate(pair: Pair, tokenizer: Any) -> dict[str, list[int]]:
    """Given text, TRL would add an end-of-text token. Pairs end in mid-sentence, where that teaches stopping."""
    prompt, whole = (tokenizer(text)["input_ids"] for text in (pair.prompt, pair.prompt + pair.chosen))
    start = Prefix.similarity(prompt, whole)
    return {"input_ids": whole, "labels": [_NOT_SCORED] * start + whole[start:]}


def _orpo_trainer() -> Any:
    """ORPO also imitates the chosen text, so the end-of-text token is taken off."""
    from trl.experimental.orpo import ORPOTrainer

    class Trainer(ORPOTrainer):  # type: ignore[misc]
        def tokenize_row(self, *arguments: Any, **options: Any) -> Any:
            row = super().tokenize_row(*arguments, **options)
            return {name: tokens if name.startswith("prompt") else tokens[:-1] for name, tokens in row.items()}

    return Trainer


def _arguments(plan: Plan, seed: int, checkpoints: Path, steps: int) -> dict[str, Any]:
    return {
        "output_dir": str(checkpoints),
        "seed": seed,
        "max_steps": steps,
        "learning_rate": plan.learning_rate,
        "lr_scheduler_type": "cosine",
        "warmup_steps": int(_WARM_UP * steps),
        "per_device_train_batch_size": plan.batch,
        "gradient_accumulation_steps": plan.accumulation,
        # The pairs fit already. Tokens can merge differently at a joint, so this leaves room.
        "max_length": 2 * plan.max_tokens,
        "use_cpu": not HAS_A_GPU,
        "bf16": HAS_BF16,
        # It saves memory at the cost of a third more time, and only a GPU is short of memory.
        "activation_checkpointing": HAS_A_GPU,
        "dataloader_pin_memory": HAS_A_GPU,
        "save_steps": ceil(steps / _CHECKPOINTS),
        "save_total_limit": 2,
        "logging_steps": 1,
        "report_to": "none",
        "disable_tqdm": True,
    }


def _run(trainer: Any, progress: Progress) -> Any:
    from transformers import PrinterCallback, TrainerCallback

    class Reporting(TrainerCallback):  # type: ignore[misc]
        def on_train_begin(self, _arguments: Any, state: Any, _control: Any, **_: Any) -> None:
            progress.advance(state.global_step)

        def on_step_end(self, *_: Any, **__: Any) -> None:
            progress.advance(1)

    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Reporting())
    trainer.train(resume_from_checkpoint=_last_whole_checkpoint(Path(trainer.args.output_dir)))
    return trainer.state.log_history


def _last_whole_checkpoint(folder: Path) -> str | None:
    """The trainer writes its state last, so one that lacks the end of that was cut off."""
    for checkpoint in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.rpartition("-")[2])):
        try:
            json.loads((checkpoint / "trainer_state.json").read_bytes())
        except (FileNotFoundError, ValueError):
            shutil.rmtree(checkpoint)
        else:
            return str(checkpoint)
    return None
