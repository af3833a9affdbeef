"""The sentence that a citation stands in or supports, in a form that phrases can be matched against."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from citeground.checks.context import Mention
from citeground.claims.prose import Cluster, Prose

THIS, ANOTHER = "@", "¤"
REACH = 900
_LONGEST_STRING = 25
_DIRECT_SIGNALS = (None, "see", "e.g.", "see, e.g.", "see e.g.")
# Only the US grammar reads signals.
_INDIRECT_SIGNAL = re.compile(rf"\b(?:cf\.?|see also|but see|see generally|accord|compare|contra|пор\.) {THIS}", re.I)
_MARKUP = str.maketrans("’", "'", f"*_{THIS}{ANOTHER}")


@dataclass(frozen=True, slots=True)
class Sentence:
    words: str
    """The document's own, without quotations, and with a mark for each string of citations."""
    start: int
    end: int
    cluster: Cluster
    stands_alone: bool
    """The citation is a sentence of its own, after the one that it supports."""


def cluster_of(mention: Mention) -> Cluster | None:
    """None in a list so long that it is a table of authorities, and no part of a sentence."""
    cluster = mention.examination.prose.cluster_before(mention.citation.start)
    return cluster if cluster and len(cluster.members) + len(cluster.nested) <= _LONGEST_STRING else None


def sentence_of(mention: Mention) -> Sentence | None:
    """None for a citation that is nested, or is offered only as further or contrary authority."""
    if not (cluster := cluster_of(mention)) or mention.claim.is_nested or mention.claim.signal not in _DIRECT_SIGNALS:
        return None
    prose = mention.examination.prose
    start, end = prose.sentence_at(cluster.start)
    if stands_alone := bool(start) and prose.is_a_sentence(cluster):
        start = prose.sentence_at(start - 1)[0]
    start, end = max(start, cluster.start - REACH), min(end, cluster.end + REACH)
    words = marked_words(prose, start, end, cluster)
    return None if _INDIRECT_SIGNAL.search(words) else Sentence(words, start, end, cluster, stands_alone)


def marked_words(prose: Prose, start: int, end: int, own: Cluster) -> str:
    marks = [(c.start, c.end, THIS if c is own else ANOTHER) for c in prose.clusters_in(start, end)]
    first, last = (bisect_left(prose.spans, offset, key=lambda span: span.start) for offset in (start, end))
    marks += [(span.start, span.end, "…") for span in prose.spans[max(0, first - 1) : last]]
    pieces = []
    for opens, closes, mark in sorted(marks):
        if closes > start:
            pieces += [prose.text[start:opens].translate(_MARKUP), mark]
            start = closes
    return " ".join("".join([*pieces, prose.text[start:end].translate(_MARKUP)]).split())
