"""Do the decisions on questions like this one ever cite the authority, and does it mean anything if they do not?"""

import threading
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import TYPE_CHECKING

from citeground.corpus.folder import CorpusFolder
from citeground.graph.identity import authority_ids
from citeground.graph.location import open_graph
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.protocols import Holdings
from citeground.model.report import NO_QUESTION
from citeground.retrieval.similar import NEAREST, Neighbour, Similar

if TYPE_CHECKING:
    from citeground.graph.store import Graph, Node

_SHOWN = 5
FEWEST_CITING = 10
"""Of the decisions searched. Any few of them would miss a rarer authority, however apt it is."""
_LEAST_LIKENESS = 0.2
_MOST_FALSE_NOTES = 0.2


class Relevance:
    """Keeps the graph and its index open for as long as the graph stays the same. Safe to share between threads."""

    def __init__(self, folder: CorpusFolder, location: str | None) -> None:
        self._folder, self._location = folder, location
        self._opened: tuple[Graph, Similar] | None = None
        self._turn = threading.Lock()

    def to(self, question: str) -> "Topic":
        if not isinstance(question, str):
            raise TypeError(f"question must be a str, not {type(question).__name__}")
        if not question.strip():
            return Topic(question, NO_QUESTION)
        if not (graph := open_graph(self._location, self._folder)):
            return Topic(question, phrase("no graph; build one with citeground graph build"))
        with self._turn:
            if not self._opened or (self._opened[0].batches, self._opened[0].size) != (graph.batches, graph.size):
                self._opened = graph, Similar(self._folder, graph)
            return Topic(
                question, self._opened if self._opened[1].indexed else phrase("the graph has no decision's text")
            )


@dataclass(frozen=True)
class _Practice:
    """What one country's most similar decisions do."""

    neighbours: Sequence[Neighbour]
    cited: Counter[str]
    doubt: str | None


@dataclass(frozen=True)
class Topic:
    question: str
    source: "tuple[Graph, Similar] | str"
    """Or why there is none."""

    def weigh(self, citations: Sequence[Citation], day: date, corpus: Holdings) -> list[Observation]:
        if isinstance(self.source, str):
            return [Observation.skipped(self.source)] * len(citations)
        graph, similar = self.source
        ids = [authority_ids(citation, day, corpus) for citation in citations]
        practices = {code: self._practice(graph, similar, code) for code in {c.jurisdiction for c in citations}}
        return [
            _weighed(citation, own, node, practices[citation.jurisdiction], similar)
            for citation, own, node in zip(citations, ids, graph.nodes(ids, with_published=False), strict=True)
        ]

    def _practice(self, graph: "Graph", similar: Similar, code: str) -> _Practice:
        neighbours = similar.nearest(self.question, jurisdiction=code)
        filed = list({cited for neighbour in neighbours for cited in neighbour.decision.cites})
        nodes = dict(zip(filed, graph.nodes([[cited] for cited in filed], with_published=False), strict=True))
        cites = [set(filter(None, map(nodes.get, neighbour.decision.cites))) for neighbour in neighbours]
        well_cited = [{node.id for node in own if node.decisions * similar.share > FEWEST_CITING} for own in cites]
        doubt = doubt_about([neighbour.score for neighbour in neighbours], well_cited)
        return _Practice(neighbours, Counter(cited for own in cites for cited in sorted(n.id for n in own)), doubt)


def _weighed(
    citation: Citation, ids: Sequence[str], node: "Node | None", practice: _Practice, similar: Similar
) -> Observation:
    if not ids:
        return Observation.skipped(phrase("no address"))
    if practice.doubt:
        return Observation.skipped(practice.doubt)
    is_one_of_them = any(key in ids for neighbour in practice.neighbours for key in neighbour.decision.keys)
    if is_one_of_them or (node and node.id in practice.cited):
        return Observation.confirmed(Rule.IRRELEVANT)
    if not node or node.decisions * similar.share < FEWEST_CITING:
        return Observation.skipped(phrase("too few decisions in the graph cite it"))
    count, label = len(practice.neighbours), jurisdiction(citation.jurisdiction).label(citation)
    fact = phrase(
        "{decisions:,} decisions in the graph cite {label}, but none of the {count} most like the question does",
        decisions=node.decisions,
        label=label,
        count=count,
    )
    evidence = {
        "similar_decisions": count,
        "searched": similar.indexed,
        "method": similar.method,
        "cited_by": node.decisions,
        "cited_instead": dict(practice.cited.most_common(_SHOWN)),
        "nearest": [each.decision.name or each.decision.record for each in practice.neighbours[:_SHOWN]],
    }
    return Observation.noted(Rule.IRRELEVANT, fact, phrase("check that it is to the point"), evidence=evidence)


def doubt_about(scores: Sequence[float], cited: Sequence[Set[str]]) -> str | None:
    """Why it means nothing, if so. For each similar decision: its score, and the well-cited authorities that it cites.

    The test is tried on those decisions themselves. A citation that only one of them makes is sound, and yet
    would get the note if that decision were the document.
    """
    if len(scores) < NEAREST or median(scores) < _LEAST_LIKENESS:
        return phrase("too few decisions in the graph are like the question")
    citing = list(Counter(authority for own in cited for authority in own).values())
    # One more of each, so that decisions which cite nothing do not pass for decisions which agree.
    if citing.count(1) + 1 > _MOST_FALSE_NOTES * (sum(citing) + 1):
        return phrase("the graph is too thin for this question: similar decisions differ in what they cite")
    return None
