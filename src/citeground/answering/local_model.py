"""A model on this machine that answers under a constraint."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from citeground.checks.checker import Checker
from citeground.constraint.processor import Constraint
from citeground.guard.sources import Sources
from citeground.llm.conversation import TRUNCATED, Answer, Message
from citeground.llm.failures import LlmError
from citeground.model.errors import CitegroundError
from citeground.model.extras import require

_MOST_TOKENS = 400


def constrained(
    name: str, sources: Sources, checker: Checker, most: int | None
) -> Callable[[Sequence[Message]], Answer]:
    """`name` is a folder or a name on the Hugging Face Hub, and `most` limits the tokens of an answer."""
    require("train", "a local model", "llguidance", "transformers", "torch")
    tokenizer, model = _loaded(name)
    limit = most or _MOST_TOKENS
    ends = model.generation_config.eos_token_id
    ends = tokenizer.eos_token_id if ends is None else ends
    ends = [ends] if isinstance(ends, int) else ends
    constraint = Constraint(tokenizer, sources, checker=checker, eos_token_id=ends)

    def complete(messages: Sequence[Message]) -> Answer:
        prompt = tokenizer(_prompt(tokenizer, messages), return_tensors="pt", add_special_tokens=False)
        length = prompt["input_ids"].shape[1]
        room = min(limit, getattr(model.config, "max_position_embeddings", length + limit) - length)
        if room < 1:
            raise LlmError(f"the question and its sources take {length:,} tokens, which is too many for {name}")
        written = model.generate(
            **prompt.to(model.device),
            logits_processor=[constraint],
            max_new_tokens=room,
            do_sample=False,
            eos_token_id=ends,
            pad_token_id=ends[0],
        )[0, length:].tolist()
        text = tokenizer.decode(written, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        if written[-1] in ends:
            return Answer(text=text, model=name, finish_reason="stop", temperature=0)
        return Answer(text=constraint.trim(text), model=name, finish_reason=TRUNCATED, temperature=0)

    return complete


def _prompt(tokenizer: Any, messages: Sequence[Message]) -> str:
    if not tokenizer.chat_template:
        return "".join(f"{message.text}\n\n" for message in messages)
    turns = [{"role": message.role, "content": message.text} for message in messages]
    return str(tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False))


@lru_cache(maxsize=1)
def _loaded(name: str) -> tuple[Any, Any]:
    import torch
    import transformers

    transformers.utils.logging.disable_progress_bar()
    # Half precision is several times slower on a CPU.
    device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype).to(device).eval()
    except Exception as error:  # The hub, the file system and each file's parser raise their own kinds.
        raise CitegroundError(f"could not load the model {name}: {str(error).strip().partition(chr(10))[0]}") from error
