"""What guarding an answer of 500 words costs, beside extracting its citations."""

import gzip
import json
import re
from collections.abc import Iterable
from pathlib import Path

from benchmarks.data_sets import ratio, read_rows
from benchmarks.speed import cpu_seconds
from citeground import Guard, extract, read_document

_STRETCH = re.compile(r"(?:\S+\s+){500}")


def _answers(texts: Iterable[str]) -> list[str]:
    return [found for text in texts for found in _STRETCH.findall(text)]


def samples(data: Path) -> dict[str, list[str]]:
    with gzip.open(data / "eval/speed_corpus/docs.json.gz") as file:
        documents = json.load(file)
    return {
        "ua_answers": _answers(["\n\n".join(row["response"] for row in read_rows(data / "ua/llm_answers.jsonl.xz"))]),
        "us_answers": _answers(read_document(path).text for path in sorted(data.glob("eval/llm_answers/*.md"))),
        "us_documents": _answers(documents),
    }


def _both(text: str, guard: Guard, order: int) -> list[float]:
    """Whichever goes second finds the scanner's caches warm, so they take turns."""
    return [cpu_seconds(work, text) for work in (extract, guard.check_output)[::order]][::order]


def _race(texts: list[str], guard: Guard) -> dict[str, float | None]:
    times = [_both(text, guard, order=(1, -1)[turn % 2]) for turn, text in enumerate(texts)]
    extracting, guarding = map(sum, zip(*times, strict=True))
    return {"milliseconds": round(1000 * guarding / len(texts), 1), "ratio": ratio(guarding, extracting)}


def cost(data: Path) -> dict[str, object]:
    """Every other text comes first, to load the tables. The rest are timed when new, and when their cases are known."""
    figures, guard = {}, Guard()
    for name, texts in samples(data).items():
        for text in texts[::2]:
            guard.check_output(text)
        figures[name] = {"texts": len(texts[1::2])} | {sight: _race(texts[1::2], guard) for sight in ("new", "again")}
    return figures
