"""How questions and scoring follow the size of a generated graph."""

import argparse
import json
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from benchmarks.data_sets import ratio
from benchmarks.generated_graph import write_graph
from benchmarks.graph_runs import Run, command, measured, opened
from benchmarks.grounding import AS_OF
from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.evaluation.responses import read_responses
from citeground.evaluation.scorer import SIMILAR_DECISIONS, Scorer

_RESPONSES = 50
_SUMMARISE = """
import json, sys
from citeground.graph.folder import GraphFolder
from citeground.graph.summarising import summarise
folder = GraphFolder(sys.argv[1])
print(json.dumps(summarise(folder, folder.manifest()).summary.edges))
"""


def questions(corpus: Path) -> Mapping[str, Run]:
    runs = {"summarising": measured("-c", _SUMMARISE, corpus / "graph")}
    runs |= {name: command(corpus, "graph", name) for name in ("stats", "most-cited")}
    top = runs["most-cited"].output["authorities"][0]["authority"]
    runs |= {name: command(corpus, "graph", name, top) for name in ("citing", "co-cited")}
    return runs | {"indexing": command(corpus, "corpus", "index")}


def seconds_to_score(corpus: Path, data: Path, k: int) -> float:
    """Each real answer by itself, so that no look-up is shared."""
    responses = list(read_responses([data / "ua/llm_answers.jsonl.xz"], AS_OF))[:_RESPONSES]
    scorer = Scorer(Checker(corpus=corpus), CorpusFolder(corpus), opened(corpus), k=k)
    scored = scorer.score(responses)
    assert any(each.scores["cg"].value for each in scored if each.citations)
    assert not k or any(each.scores["cr"].value for each in scored)
    start = time.perf_counter()
    for response in responses:
        scorer.score([response])
    return (time.perf_counter() - start) / len(responses)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.graph_scale", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("--small", type=int, default=5_000_000, help="edges")
    parser.add_argument("--large", type=int, default=500_000_000, help="each takes 12 bytes of the temporary folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpora = {edges: Path(folder, str(edges)) for edges in (arguments.small, arguments.large)}
        for edges, corpus in corpora.items():
            write_graph(corpus, edges, arguments.data)
            runs = questions(corpus)
            costs = {name: {"seconds": round(run.seconds, 1), "megabytes": run.megabytes} for name, run in runs.items()}
            size = {name: runs["stats"].output[name] for name in ("decisions", "authorities", "edges")}
            size["megabytes"] = sum(path.stat().st_size for path in corpus.rglob("*.parquet")) // 10**6
            print(json.dumps({"graph": size, "indexed": runs["indexing"].output["indexed"], **costs}), flush=True)
        for name, k in ("scoring", SIMILAR_DECISIONS), ("scoring without CR", 0):
            small, large = (seconds_to_score(corpus, arguments.data, k) for corpus in corpora.values())
            print(json.dumps({name: {"seconds": [round(small, 4), round(large, 4)], "ratio": ratio(large, small)}}))


if __name__ == "__main__":
    main()
