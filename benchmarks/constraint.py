"""What the constraint costs a token, what it stops, and how much plain prose it lets by."""

import re
import time
from pathlib import Path
from typing import Any

from benchmarks.data_sets import ratio
from benchmarks.guard_speed import samples
from citeground import Constraint, extract

_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_TOKENS, _SOURCES = 48, 5
_CITATIONS = {
    "us_documents": [f"42 U.S.C. § {number}" for number in (1981, 1982, 1983, 1985, 1988)],
    "ua_answers": [f"ст. {number} ЦК України" for number in (526, 530, 610, 611, 625)],
}
_SENTENCE_END = re.compile(r"(?<=[a-zа-яії]{4}[.?])\s+(?=[A-ZА-Я])")


def cost(data: Path) -> dict[str, object]:
    """CPU time in the processor over that in the rest of the same `generate`, with five new sources of 500 words."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(_MODEL)
    model = AutoModelForCausalLM.from_pretrained(_MODEL, dtype=torch.float32)
    Constraint(tokenizer, ["42 U.S.C. § 1983", "ст. 625 ЦК України"])
    torch.manual_seed(0)
    texts, figures = samples(data), {}
    for name, citations in _CITATIONS.items():
        sources = [{"citation": one, "text": text} for one, text in zip(citations, texts[name][:_SOURCES], strict=True)]
        figures[name] = {f"batch of {rows}": _timed(model, tokenizer, sources, rows) for rows in (1, 4)}
    return dict(figures)


def _timed(model: Any, tokenizer: Any, sources: list[dict[str, str]], rows: int) -> dict[str, float | None]:
    """The prompt is short and its own time is left out, which makes a token as cheap as it can be."""
    began = time.process_time()
    constraint = Constraint(tokenizer, sources)
    building, steps = time.process_time() - began, []

    def timed(input_ids: Any, scores: Any) -> Any:
        start, masked = time.process_time(), constraint(input_ids, scores)
        steps.append((start, time.process_time()))
        return masked

    turn = {"role": "user", "content": f"{sources[0]['text'][:200]}\n\nExplain and quote {sources[0]['citation']}."}
    prompt = tokenizer.apply_chat_template([turn], add_generation_prompt=True, return_tensors="pt", return_dict=True)
    model.generate(
        **prompt, logits_processor=[timed], max_new_tokens=_TOKENS, do_sample=True, num_return_sequences=rows
    )
    masking = sum(end - start for start, end in steps)
    rest = steps[-1][1] - steps[0][0] - masking
    return {
        "building_ms": round(1000 * building),
        "token_ms": round(1000 * rest / len(steps), 1),
        "mask_ms": round(1000 * masking / len(steps), 2),
        "added": ratio(masking, rest),
    }


def reach(data: Path) -> dict[str, object]:
    """Real sentences, under a constraint with no sources. Those with quotation marks are left out."""
    from transformers import AutoTokenizer

    constraint, figures = Constraint(AutoTokenizer.from_pretrained(_MODEL), []), {}
    for name, texts in samples(data).items():
        split = (" ".join(each.split()) for text in texts[:300] for each in _SENTENCE_END.split(text)[1:-1])
        sentences = [each for each in dict.fromkeys(split) if not re.search('["“”«»]', each)]
        results = [(bool(extract(each)), constraint.trim(each) == each) for each in sentences]
        figures[name] = {
            "citing": sum(cites for cites, _ in results),
            "citing_allowed": results.count((True, True)),
            "plain": sum(not cites for cites, _ in results),
            "plain_allowed": results.count((False, True)),
        }
    return dict(figures)
