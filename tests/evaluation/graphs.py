"""Small graphs, built by the real command, and responses scored against them."""

import json
from datetime import date

import pytest

from citeground import Checker
from citeground.cli import main
from citeground.corpus.folder import CorpusFolder
from citeground.evaluation.responses import Response
from citeground.evaluation.scorer import Scorer
from citeground.graph.location import open_graph

DAY = date(2025, 6, 1)


def require_the_extra():
    for module in ("duckdb", "filelock", "fsspec", "matplotlib", "numpy", "openpyxl", "pyarrow", "scipy"):
        pytest.importorskip(module)


def civil(*articles):
    return " ".join(f"Див. ст. {article} ЦК України." for article in articles)


def build(corpus, source):
    """Returns the corpus folder. `source` is a file of decisions, or their texts."""
    require_the_extra()
    if isinstance(source, list):
        rows = [{"id": f"d{n}", "date": "2024-01-10", "text": f"Рішення {n}. {text}"} for n, text in enumerate(source)]
        source = corpus / "decisions.jsonl"
        source.write_text("".join(json.dumps(row) + "\n" for row in rows))
    with pytest.raises(SystemExit) as stop:
        main(["graph", "build", str(source), "--corpus", str(corpus), "--workers", "1"])
    assert not stop.value.code
    return corpus


def scorer(corpus=None, **options):
    folder = CorpusFolder(corpus)
    return Scorer(Checker(corpus=corpus), folder, open_graph(None, folder), **options)


def response(text, system="a", day=DAY, **fields):
    return Response(system=system, text=text, day=day, **fields)


def results(corpus, *rows, thresholds=(), seed=0, **options):
    """A row is a response, or its text."""
    require_the_extra()
    from citeground.evaluation.resampling import Resampler
    from citeground.evaluation.results import evaluate

    rows = [response(row) if isinstance(row, str) else row for row in rows]
    return evaluate(rows, scorer(corpus, **options), Resampler(seed), thresholds)
