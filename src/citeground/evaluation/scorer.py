"""Score responses, citation by citation."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from citeground.checks.checker import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.evaluation.citation_scores import existence, faults, precision, temporality
from citeground.evaluation.responses import Response
from citeground.evaluation.scores import (
    COMPONENTS,
    NO,
    NO_ADDRESS,
    NO_GRAPH,
    YES,
    Score,
    ScoredCitation,
    ScoredResponse,
    mean_score,
    quality,
)
from citeground.graph.identity import authority_ids
from citeground.model.document import Document
from citeground.model.progress import Progress
from citeground.model.report import CheckedCitation

if TYPE_CHECKING:
    from citeground.graph.store import Graph, Node
    from citeground.retrieval.similar import Neighbourhood, Similar

SIMILAR_DECISIONS = 50
_Ids = tuple[str, ...]
_Around = Callable[[str], "Neighbourhood | None"]


class Scorer:
    """Reusable. `checker` and `folder` read the same corpus.

    CR looks at the `k` decisions most like the question, and is left out if `k` is 0. With `graph_only`, CP asks the
    graph alone.
    """

    def __init__(
        self,
        checker: Checker,
        folder: CorpusFolder,
        graph: "Graph | None",
        *,
        k: int = SIMILAR_DECISIONS,
        graph_only: bool = False,
        forum: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.graph, self.k, self.graph_only = graph, k, graph_only
        self._checker, self._folder, self._forum, self._progress = checker, folder, forum, progress
        self.similar: Similar | None = None
        """The search for CR. Its index can take long to make, so that waits for a citation that needs it."""

    def score(self, responses: Sequence[Response]) -> list[ScoredResponse]:
        """The graph is asked once for all of them, and the search once for each distinct question."""
        cited = self._check(responses)
        wanted = list(dict.fromkeys(ids for citations in cited for _, ids in citations if ids))
        nodes = dict(zip(wanted, self.graph.nodes(wanted), strict=True)) if self.graph and wanted else {}
        around = cache(self._around)
        return [
            self._response(
                response, [self._citation(c, ids, nodes.get(ids), response, around) for c, ids in citations], around
            )
            for response, citations in zip(responses, cited, strict=True)
        ]

    def _check(self, responses: Sequence[Response]) -> list[list[tuple[CheckedCitation, _Ids]]]:
        if self._progress:
            self._progress.begin("checking responses", len(responses))
        cited = []
        for response in responses:
            document = Document.from_text(response.text, response.place or "a response")
            citations = self._checker.check(document, as_of=response.day, forum=self._forum).citations
            with self._folder.snapshot() as corpus:
                cited.append([(citation, authority_ids(citation, response.day, corpus)) for citation in citations])
            if self._progress:
                self._progress.advance(1)
        return cited

    def _response(self, response: Response, citations: list[ScoredCitation], around: _Around) -> ScoredResponse:
        """Only the graph and the question can leave a response that cites without a score, never what it cites."""
        scores = {name: mean_score([citation.scores[name] for citation in citations]) for name in COMPONENTS}
        if not self.graph:
            scores |= dict.fromkeys(("cg", "cr", "cq"), Score(reason=NO_GRAPH))
        elif not citations:
            scores["cg"] = YES
        elif (cr := self._relevance(set(), response, around)).reason:
            scores["cr"] = scores["cq"] = cr
        return ScoredResponse(response=response, citations=tuple(citations), scores=scores)

    def _citation(
        self,
        citation: CheckedCitation,
        ids: _Ids,
        node: "Node | None",
        response: Response,
        around: _Around,
    ) -> ScoredCitation:
        cg = self._grounding(citation, ids, node)
        decisions = None if cg.value is None else node.decisions if node else 0
        found = existence(citation, decisions)
        cp, ct = cg if self.graph_only else precision(citation, found), temporality(citation, found)
        cr = cg if cg.value is None else self._relevance({*ids, *(node.addresses if node else ())}, response, around)
        scores = {"cg": cg, "cp": cp, "cr": cr, "ct": ct, "cq": quality(cp, cr, ct)}
        return ScoredCitation(
            citation=citation,
            has_address=bool(ids),
            identity=ids[0] if ids else f"{citation.key or citation.text} {citation.name}",
            scores=scores if ids else dict.fromkeys(COMPONENTS, Score(reason=NO_ADDRESS)),
            existence=found,
            faults=faults(citation, found, ct),
            decisions=decisions,
        )

    def _grounding(self, citation: CheckedCitation, ids: _Ids, node: "Node | None") -> Score:
        if not self.graph or not ids:
            return Score(reason=NO_GRAPH if ids else NO_ADDRESS)
        if node or citation.jurisdiction in self.graph.jurisdictions:
            return YES if node else NO
        return Score(reason=f"the graph has no {citation.jurisdiction.upper()} authority")

    def _relevance(self, ids: set[str], response: Response, around: _Around) -> Score:
        if not self.k:
            return Score(reason="no similar decisions were asked for")
        if not response.query:
            return Score(reason="the row has no query")
        if not (near := around(response.query)):
            return Score(reason="the graph has no decisions to search")
        if not near.decisions:
            return Score(reason="no decision of the graph is like the query")
        return YES if any(each in near.cited for each in ids) else NO

    def _around(self, question: str) -> "Neighbourhood | None":
        if not self.similar and self.graph and self.graph.size.decisions:
            from citeground.retrieval.similar import Similar

            self.similar = Similar(self._folder, self.graph, self._progress)
        return self.similar.around(question, self.k) if self.similar and self.similar.indexed else None
