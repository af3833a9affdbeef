"""Find the proposition that a citation is offered for."""

import re
from bisect import bisect_right

from citeground.claims.prose import Cluster, Prose
from citeground.model.claim import Claim

_LONGEST = 1200
_FEWEST_WORDS = 4
_REACH_OF_A_SIGNAL = 100
# A parenthetical that describes the citation, and not the law
_HOUSEKEEPING = re.compile(
    r"""(?: quot(?: ing | ed ) | cit(?: ing | ed ) | collecting | hereinafter ) \b
      | [^“"]{0,90} \b (?: omitted | added | original | cleaned \s up | per \s curiam | en \s banc | unpublished
                        | plurality | dissenting | concurring | J\. | supplied | altered | simplified )
        [^“"]{0,45} \Z""",
    re.VERBOSE | re.IGNORECASE,
)
# What follows a citation in a table of authorities
_LEADER = re.compile(r"[^.…\n]{0,20}\s*(?:(?:[.…·_] ?){5}|……|passim\b)")
_LEFT_OVER = re.compile(
    r"""[\s,(]* (?: \b (?: but \s )? (?: see | cf\. | accord ) (?: \s also | \s generally )?
                    (?: ,? \s e\.g\. )? ,? \s* )? \Z""",
    re.VERBOSE | re.IGNORECASE,
)


def claim_of(prose: Prose, index: int) -> Claim:
    citation = prose.citations[index]
    cluster = prose.cluster_before(citation.start)
    aside = "; ".join(citation.parentheticals)
    place = bisect_right(cluster.members, index) if cluster else 0
    so_far = cluster.members[max(0, place - _REACH_OF_A_SIGNAL) : place] if cluster else []
    if not cluster or so_far[-1:] != [index]:
        return Claim(proposition="", signal=citation.signal, aside=aside, is_nested=True)
    if _LEADER.match(prose.text, prose.extents[index][1]):
        return Claim(proposition="", aside=aside, is_nested=True)
    sentence = _sentence(prose, cluster)
    explained = (words for words in citation.parentheticals if not _HOUSEKEEPING.match(words))
    explanation = next((words for words in explained if len(words.split()) >= _FEWEST_WORDS), None)
    return Claim(
        proposition=explanation or sentence,
        is_parenthetical=bool(explanation),
        sentence=sentence,
        signal=next(filter(None, (prose.citations[member].signal for member in reversed(so_far))), None),
        aside=aside,
    )


def _sentence(prose: Prose, cluster: Cluster) -> str:
    start, end = prose.sentence_at(cluster.start)
    standing: Cluster | None = cluster
    # "See A. But see B." are both about the sentence before them.
    for _ in range(4):
        if not standing or not start or not prose.is_a_sentence(standing):
            break
        start, end = prose.sentence_at(len(prose.text[max(0, start - 300) : start].rstrip()) + max(0, start - 300) - 1)
        standing = next(iter(prose.clusters_in(start, end)), None)
    if end - start > _LONGEST:
        start, end = max(start, min(end, cluster.start) - _LONGEST), min(end, cluster.end + _LONGEST)
    pieces = []
    for inner in prose.clusters_in(start, end):
        before, first = prose.text[start : inner.start], prose.citations[inner.members[0]]
        start = inner.end
        if first.signal or before.rstrip().endswith((",", "(", '"', "”", ";")):
            start += before.rstrip().endswith("(") and prose.text.startswith(")", start)
            pieces += [before[:-40], _LEFT_OVER.sub("", before[-40:])]
        else:
            pieces += [before, first.name if first.kind == "case" and first.name else first.text]
    return " ".join("".join([*pieces, prose.text[start:end]]).split())
