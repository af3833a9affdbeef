"""How all the checks together do on the labelled claims of two real briefs. Nothing may be tuned on these."""

import csv
import json
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import citeground
from benchmarks.data_sets import Row, misses
from benchmarks.support_recording import Recording, as_the_llm
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.opinion_markup import read_markup
from citeground.corpus.sync.importing import import_files

_Z = 1.96


class Labelled(NamedTuple):
    id: str
    proposition: str
    cited: citeground.Citation
    text: str
    opinion: Path
    is_sound: bool


def share(count: int, whole: int) -> dict[str, object]:
    """With Wilson's 95% interval."""
    middle, reach = count + _Z**2 / 2, _Z * sqrt(count * (whole - count) / max(whole, 1) + _Z**2 / 4)
    return {
        "count": count,
        "of": whole,
        "interval": [round((middle + by) / (whole + _Z**2), 2) for by in (-reach, reach)],
    }


def labelled_claims(data: Path) -> dict[str, object]:
    """Each claim is checked alone, as its proposition and then its citation, by the model judge on one thread."""
    import torch

    torch.set_num_threads(1)
    return _measured(data, "model")


def recorded_llm(data: Path, folder: Path) -> dict[str, object]:
    """The same by the LLM judge, from the answers in `folder`. There are no scores until every request has one."""
    recording = Recording(folder)
    with as_the_llm(recording):
        figures = _measured(data, "llm")
    sent = {"requests": len(recording.sizes), "characters": sum(recording.sizes.values())}
    return sent | ({"unanswered": sorted(recording.unanswered)} if recording.unanswered else figures)


def _measured(data: Path, judge: str) -> dict[str, object]:
    claims = list(claims_in(data / "eval/support"))
    with tempfile.TemporaryDirectory() as folder:
        checker = citeground.Checker(corpus=corpus_with(claims, Path(folder)), support=judge)
        # So that the number of a recorded request tells nothing of its claim.
        random.Random(0).shuffle(claims)
        start = time.process_time()
        results = [(claim, _checked(checker, claim)) for claim in claims]
        seconds = time.process_time() - start
    return {
        "doubtful": _figures([uses for claim, uses in results if not claim.is_sound]),
        "sound": _figures([uses for claim, uses in results if claim.is_sound]),
        "cpu_seconds_a_claim": round(seconds / len(claims), 2),
    }


def corpus_with(claims: Sequence[Labelled], folder: Path) -> Path:
    table, rows = folder / "opinions.jsonl", {claim.cited.key: _row(claim) for claim in claims}
    table.write_text("\n".join(map(json.dumps, rows.values())), encoding="utf-8")
    import_files("jsonl", [table], CorpusFolder(folder), reject=lambda *why: misses.error("rejected: %s", why))
    return folder


def claims_in(folder: Path) -> Iterator[Labelled]:
    """Those with a text."""
    for brief in sorted(path.parent for path in folder.glob("*/claims.csv")):
        labels = {row["claim_id"]: row["expected"].lower() for row in _read(brief / "ground_truth.csv")}
        for row in _read(brief / "claims.csv"):
            if row["opinion_file"]:
                proposition, citation = row["proposition"], row["cited_case"].rstrip(".")
                text = proposition if citation in proposition else f"{proposition} {citation}."
                cited, opinion = citeground.extract(citation)[0], brief / row["opinion_file"]
                yield Labelled(row["claim_id"], proposition, cited, text, opinion, labels[row["claim_id"]] == "green")


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _row(claim: Labelled) -> Row:
    """The opinion is filed as the brief cites it, so its name, court and year can raise no flag."""
    body, pages = read_markup(claim.opinion.read_text(encoding="utf-8"))
    for start, label in reversed(pages):
        body = body[:start] + (f"{{{{*{label}}}}}" if label else "") + body[start:]
    return {"name": claim.cited.name, "citation": claim.cited.key.removeprefix("us:"), "text": body}


def _checked(checker: citeground.Checker, claim: Labelled) -> list[citeground.CheckedCitation]:
    uses = [each for each in checker.check(claim.text).citations if each.key == claim.cited.key]
    if any(use.verdict.is_flag for use in uses) == claim.is_sound:
        said = [(use.checks["support"], [finding.message for finding in use.findings]) for use in uses]
        misses.info("%s, %s: %s", claim.id, "sound" if claim.is_sound else "doubtful", said)
    return uses


def _figures(claims: Sequence[Sequence[citeground.CheckedCitation]]) -> dict[str, object]:
    flags = [
        {str(f.rule) for use in uses for f in use.findings if f.severity in ("wrong", "suspect")} for uses in claims
    ]
    return {
        "flagged": share(sum(map(bool, flags)), len(claims)),
        "flagged_without_the_judge": sum(bool(rules - {"unsupported"}) for rules in flags),
        "by_rule": dict(Counter(rule for rules in flags for rule in sorted(rules))),
        "support": dict(Counter(uses[-1].checks["support"] if uses else "not found" for uses in claims)),
    }
