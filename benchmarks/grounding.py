"""What a graph of 136 real decisions makes of 342 real LLM answers, and how many of CG's flags are real articles."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data_sets import misses
from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.evaluation.responses import read_responses
from citeground.evaluation.scorer import Scorer
from citeground.evaluation.scores import Existence
from citeground.graph.location import open_graph

# The answers carry no date.
AS_OF = date(2026, 12, 26)


def real_answers(data: Path) -> dict[str, object]:
    """The answers count as one system's: their `system` is only the name of an experiment."""
    from citeground.evaluation.measures import SCORES
    from citeground.evaluation.output.flagged import flagged_citations
    from citeground.evaluation.resampling import Resampler
    from citeground.evaluation.results import evaluate

    rows = [replace(row, system="all") for row in read_responses([data / "ua/llm_answers.jsonl.xz"], AS_OF)]
    with TemporaryDirectory() as corpus:
        build = ["graph", "build", data / "ua/decisions.jsonl.xz", "--corpus", corpus, "--graph", f"{corpus}/graph"]
        subprocess.run([sys.executable, "-m", "citeground", *build, "--workers", "1"], check=True, capture_output=True)
        folder = CorpusFolder(corpus)
        graph = open_graph(f"{corpus}/graph", folder)
        results = evaluate(rows, Scorer(Checker(corpus=corpus), folder, graph), Resampler())
    for each in flagged_citations(results):
        if each.scored.existence in (Existence.FABRICATED, Existence.SUSPECT):
            misses.info("%s, %s: %r", each.scored.existence, each.title, "".join(each.context))
    own = results.systems["all"]
    real = (c.citation.authority for r in results.responses for c in r.citations if c.is_ungrounded)
    return {
        "decisions": graph.size.decisions,
        "authorities": graph.size.authorities,
        **{name: getattr(own, name) for name in ("responses", "no_cite", "citations", "no_address", "flagged")},
        "in_graph": own.verified,
        "flags": own.flags,
        "distinct_flags": own.distinct_flags,
        "flags_found_in": dict(Counter(authority.source for authority in real if authority).most_common()),
        **{name: round(own.figures[name].value, 3) for name in SCORES},
        "best": {name: round(own.figures[name].best, 3) for name in SCORES},
        "n": {name: own.figures[name].whole for name in SCORES},
        "intervals": {name: [round(end, 3) for end in own.figures[name].interval or ()] for name in SCORES},
        **{f"{name}_undecided": own.citations - own.decided(name) for name in own.undecided},
        **{name: [int(own.figures[name].part), own.figures[name].whole] for name in ("fabricated", "stale")},
    }
