"""What guarding an answer of 500 words costs, beside extracting its citations; and what streaming one adds."""

import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.data_sets import ratio, read_rows
from benchmarks.speed import cpu_seconds
from citeground import Guard, extract, read_document
from citeground.claims.prose import Prose

_STRETCH = re.compile(r"(?:\S+\s+){500}")
_CHUNK, _MOST_STREAMS, _SENTENCES, _ROUNDS = 4, 30, 2, 3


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


def _sentences_before_the_first_words(text: str, guard: Guard, sources: list[str] | None) -> int:
    """How many had ended when the reader first saw something."""
    sent = 0

    def chunks() -> Iterator[str]:
        nonlocal sent
        for sent in range(_CHUNK, len(text) + _CHUNK, _CHUNK):
            yield text[sent - _CHUNK : sent]

    next(guard.stream(chunks(), sources=sources))
    prose = Prose(text, extract(text))
    sentences = {prose.sentence_at(at) for at in range(min(sent, len(text)))}
    return sum(end <= sent and any(map(str.isalpha, text[start:end])) for start, end in sentences)


def _best(work: Callable[[str], object], text: str) -> float:
    """One garbage collection can cost more than the check during which it falls."""
    return min(cpu_seconds(work, text) for _ in range(_ROUNDS))


def _read_a_stream(guard: Guard, sources: list[str] | None, text: str) -> list[str]:
    return list(guard.stream((text[at : at + _CHUNK] for at in range(0, len(text), _CHUNK)), sources=sources))


def streaming(texts: list[str], guard: Guard, has_sources: bool) -> dict[str, float | None]:
    """Both ways with warm caches, which is the harder for a stream. The sources are what a text cites."""
    whole = streamed = 0.0
    waits = []
    for text in texts:
        sources = [each.key for each in extract(text) if each.key] if has_sources else None
        if not guard.check_output(text, sources=sources).blocked:
            waits.append(_sentences_before_the_first_words(text, guard, sources))
        whole += _best(partial(guard.check_output, sources=sources), text)
        streamed += _best(partial(_read_a_stream, guard, sources), text)
    return {
        "ratio": ratio(streamed, whole),
        "passed": len(waits),
        "shown_within_two_sentences": sum(wait <= _SENTENCES for wait in waits),
        "median_sentences": median(waits) if waits else None,
    }


def _streams(data: Path) -> dict[str, object]:
    answers = {
        "ua": [row["response"] for row in read_rows(data / "ua/llm_answers.jsonl.xz")][:_MOST_STREAMS],
        "us": [read_document(path).text for path in sorted(data.glob("eval/llm_answers/*.md"))],
    }
    return {
        f"{name}, {policy}{', with sources' * has_sources}": streaming(texts, Guard(policy), has_sources)
        for name, texts in answers.items()
        for policy in ("strict", "advisory")
        for has_sources in (False, True)
    }


def cost(data: Path) -> dict[str, object]:
    """Every other text comes first, to load the tables. The rest are timed when new, and when their cases are known."""
    figures, guard = dict[str, object](), Guard()
    for name, texts in samples(data).items():
        for text in texts[::2]:
            guard.check_output(text)
        figures[name] = {"texts": len(texts[1::2])} | {sight: _race(texts[1::2], guard) for sight in ("new", "again")}
    return figures | {"streams": _streams(data)}
