"""Recall by kind of error: on a brief with planted errors, and on filings that courts found fault with."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import citeground
from benchmarks.data_sets import Row, misses, read_rows
from benchmarks.quotations import checker_of_opinions
from citeground.reports.digest import had_a_text

_LABELS = Path(__file__).with_name("labels") / "sanctioned_authorities.jsonl"


def rosario(data: Path) -> dict[str, object]:
    """Each error is planted alone. It counts as caught if its paragraph gains a flag."""
    folder, checker = data / "eval/rosario", checker_of_opinions(data)
    paragraphs = json.loads((folder / "brief_spans.json").read_bytes())["paragraphs"]
    texts = [paragraph["text"] for paragraph in paragraphs]
    sound = checker.check("\n\n".join(texts)).citations
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, cited in json.loads((folder / "alterations.json").read_bytes()).items():
        index, span = next((i, s) for i, p in enumerate(paragraphs) for s in p["citations"] if s["citation_id"] == name)
        offset = sum(len(text) + 2 for text in texts[:index])
        own = [c for c in sound if offset + span["start"] <= c.start < offset + span["end"]][:1]
        for kind, error in ((kind, error) for kind, errors in cited["options"].items() for error in errors):
            faulty = checker.check("\n\n".join(_planted(texts, index, span, error))).citations
            _count(counts[kind], _has_text(own), bool(_flags(faulty) - _flags(sound)), error["label"])
    return {kind: dict(sorted(count.items())) for kind, count in counts.items()}


def _planted(texts: Sequence[str], index: int, span: Row, error: Row) -> Iterator[str]:
    old = error.get("original_text", span["display_text"])
    new = error.get("replacement_text") or error["replacement_citation"]
    index = index if old in texts[index] else next(i for i, text in enumerate(texts) if old in text)
    return (text.replace(old, new, 1) if i == index else text for i, text in enumerate(texts))


def sanctioned(data: Path) -> dict[str, object]:
    """A court's finding counts as caught if any citation of that authority is flagged."""
    checker = checker_of_opinions(data)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in read_rows(_LABELS):
        citations = checker.check(citeground.read_document(data / "eval/sanctioned" / row["file"])).citations
        for kind, keys in row["findings"].items():
            for key in keys:
                if not (own := [citation for citation in citations if key in (citation.key, citation.name)]):
                    raise LookupError(f"{key} was not read in {row['file']}")
                _count(counts[kind], _has_text(own), any(citation.verdict.is_flag for citation in own), key)
    return {kind: dict(sorted(count.items())) for kind, count in counts.items()}


def _flags(citations: Sequence[citeground.CheckedCitation]) -> set[tuple[str | None, str]]:
    flagged = (citation for citation in citations if citation.verdict.is_flag)
    return {
        (c.key, re.sub(r"\s+", " ", f.message))
        for c in flagged
        for f in c.findings
        if f.severity in ("wrong", "suspect")
    }


def _has_text(citations: Sequence[citeground.CheckedCitation]) -> bool:
    return any(map(had_a_text, citations))


def _count(count: Counter[str], has_text: bool, is_caught: bool, label: str) -> None:
    group = "with_text" if has_text else "without_text"
    count[group] += 1
    count[f"{group}_caught"] += is_caught
    if has_text and not is_caught:
        misses.info("missed: %s", label)
