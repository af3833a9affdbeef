"""Load a language model, ask how likely it finds the texts of a pair, and have it answer questions."""

import gc
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from rapidfuzz.distance import Prefix

from citeground.evaluation.collecting.questions import Question
from citeground.evaluation.collecting.system import messages_for
from citeground.model.errors import CitegroundError
from citeground.model.progress import Progress
from citeground.training.pair import Pair
from citeground.training.prompts import Turns

# TRL would report each run to its makers. The libraries read these as they are imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("TRL_EXPERIMENTAL_SILENCE", "1")
# TRL's trainers refuse to share a model among several GPUs in one process.
os.environ["CUDA_VISIBLE_DEVICES"] = os.environ.get("CUDA_VISIBLE_DEVICES", "0").partition(",")[0]

import transformers
from peft import PeftModel

HAS_A_GPU = torch.cuda.is_available()
HAS_BF16 = HAS_A_GPU and torch.cuda.is_bf16_supported()
_TEMPERATURE, AT_ONCE = 0.3, 16


def load_tokenizer(name: str) -> Any:
    tokenizer = _loaded(transformers.AutoTokenizer, name)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer


def load_model(name: str, adapter: Path | None = None) -> Any:
    """Half precision is several times slower on most CPUs."""
    # A model that was trained is in a cycle of references, and a GPU may not have room for two.
    gc.collect()
    model = _loaded(transformers.AutoModelForCausalLM, name, dtype=torch.bfloat16 if HAS_BF16 else torch.float32)
    model = model.to("cuda" if HAS_A_GPU else "cpu")
    return (PeftModel.from_pretrained(model, adapter) if adapter else model).eval()


def load_writer(name: str, adapter: Path | None = None) -> Any:
    """A model that will only write. Half precision is the quicker on a CPU that has instructions for it."""
    model = load_model(name, adapter).merge_and_unload() if adapter else load_model(name)
    is_quicker = not HAS_A_GPU and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    # The buffers hold the frequencies of the positions, which need their precision.
    for weights in model.parameters() if is_quicker else ():
        weights.data = weights.data.bfloat16()
    return model


def _loaded(kind: Any, name: str, **options: Any) -> Any:
    transformers.utils.logging.disable_progress_bar()
    transformers.utils.logging.set_verbosity_error()
    try:
        return kind.from_pretrained(name, **options)
    except Exception as error:  # The hub, the file system and each file's parser raise their own kinds.
        raise CitegroundError(f"could not load the model {name}: {str(error).strip().partition(chr(10))[0]}") from error


def preferences(model: Any, tokenizer: Any, pairs: Sequence[Pair], progress: Progress) -> list[float]:
    """For each pair, the log-probability of the chosen text less that of the rejected."""
    found = []
    for pair in pairs:
        texts = [tokenizer(pair.prompt + each)["input_ids"] for each in (pair.chosen, pair.rejected)]
        found.append(_difference(model, texts))
        progress.advance(1)
    return found


def _difference(model: Any, texts: list[list[int]]) -> float:
    """What the two share at the start is as likely in each, so it is not scored."""
    shared, longest = max(Prefix.similarity(*texts), 1), max(map(len, texts))
    # No token looks ahead, so the padding at the end of the shorter changes nothing.
    padded = torch.tensor([text + [0] * (longest - len(text)) for text in texts], device=model.device)
    with torch.inference_mode():
        logits = model(padded, use_cache=False, logits_to_keep=longest - shared + 1).logits
        scores = logits[:, shared - longest - 1 : -1].float().log_softmax(-1).gather(2, padded[:, shared:, None])
    return float(scores[0, : len(texts[0]) - shared].sum() - scores[1, : len(texts[1]) - shared].sum())


def answers(
    model: Any, tokenizer: Any, questions: Sequence[Question], most_tokens: int, progress: Progress
) -> list[str]:
    """Every model gets the same random draws, so that two differ by their weights alone."""
    torch.manual_seed(0)
    written: list[str] = []
    for start in range(0, len(questions), AT_ONCE):
        asked = [messages_for(question) for question in questions[start : start + AT_ONCE]]
        turns = [[{"role": message.role, "content": message.text} for message in messages] for messages in asked]
        written += (each.text for each in completions(model, tokenizer, turns, most_tokens))
        progress.advance(len(asked))
    return written


class Completion(NamedTuple):
    text: str
    is_whole: bool
    """The model ended it, and not the limit on tokens."""


def completions(
    model: Any,
    tokenizer: Any,
    conversations: Sequence[Turns],
    most_tokens: int,
    *,
    seed: int | None = None,
    temperature: float = _TEMPERATURE,
    **options: Any,
) -> list[Completion]:
    """One batch. `options` are those of `generate`."""
    if seed is not None:
        torch.manual_seed(seed)
    prompts = [as_text(tokenizer, turns) for turns in conversations]
    read = tokenizer(prompts, return_tensors="pt", padding=True, padding_side="left", add_special_tokens=False)
    options |= {"do_sample": True, "temperature": temperature, "pad_token_id": tokenizer.pad_token_id}
    with torch.inference_mode():
        whole = model.generate(**read.to(model.device), max_new_tokens=most_tokens, **options)
    ends = model.generation_config.eos_token_id
    ends = set(ends if isinstance(ends, list) else [ends])
    return [
        Completion(tokenizer.decode(tokens, skip_special_tokens=True), not ends.isdisjoint(tokens))
        for tokens in whole[:, read["input_ids"].shape[1] :].tolist()
    ]


def as_text(tokenizer: Any, turns: Turns) -> str:
    if not tokenizer.chat_template:
        return "".join(f"{turn['content']}\n\n" for turn in turns)
    return str(tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False))
