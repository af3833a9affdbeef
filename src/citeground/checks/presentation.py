"""How the text presents a citation: as controlling, or as its own circuit's."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from citeground.checks.phrases import has_cue, has_word, phrases
from citeground.checks.use import Use
from citeground.claims.prose import Cluster, Prose

_THIS, _ANOTHER = "@", "¤"
_REACH = 900
_DIRECT_SIGNALS = (None, "see", "e.g.", "see, e.g.", "see e.g.")
_MARKUP = str.maketrans("’", "'", "*_@¤")
_SAYS_SO = re.compile(r"(?:binding|controlling)(?: (?:precedent|authority))?", re.IGNORECASE)
_PARTY = re.compile(r"(?:In re )?([A-Z][\w'-]{2,})")


class Presented(Enum):
    BY_NAME = auto()
    """ "Roe controls here." """
    AS_SUPPORT = auto()
    """ "Binding precedent holds so. Roe." """
    AS_THIS_CIRCUITS = auto()


@dataclass(frozen=True, slots=True)
class Setting:
    """The sentence that a citation stands in or supports."""

    words: str
    """The document's own, without quotations, and with a mark for each string of citations."""
    start: int
    end: int
    cluster: Cluster
    stands_alone: bool


def setting_of(use: Use) -> Setting | None:
    """None for a citation that is nested, or is offered only as further or contrary authority."""
    if use.claim.is_nested or use.claim.signal not in _DIRECT_SIGNALS:
        return None
    prose = use.reading.prose
    if not (cluster := prose.cluster_before(use.citation.start)):
        return None
    start, end = prose.sentence_at(cluster.start)
    if stands_alone := bool(start) and prose.is_a_sentence(cluster):
        start = prose.sentence_at(start - 1)[0]
    start, end = max(start, cluster.start - _REACH), min(end, cluster.end + _REACH)
    return Setting(_own_words(prose, start, end, cluster), start, end, cluster, stands_alone)


def presentation(use: Use, text: str) -> tuple[Presented, Setting] | None:
    citation = use.citation
    if not has_cue(text[max(0, citation.start - _REACH) : citation.end + _REACH]) or not (setting := setting_of(use)):
        return None
    words = setting.words
    if has_word("conceded", f"{words} {use.claim.aside}"):
        return None
    # "Roe controls here. Roe v. Wade, 410 U.S. 113."
    named = _with_party_marked(words, citation.name) if setting.stands_alone else words
    is_said_aside = any(map(_SAYS_SO.fullmatch, citation.parentheticals))
    if is_said_aside or _asserts("controls", named) or _is_called_binding_next(use.reading.prose, setting):
        return Presented.BY_NAME, setting
    if _ANOTHER in words:
        return None
    if _asserts("controls_unnamed", words):
        return Presented.AS_SUPPORT, setting
    if _asserts("this_circuit", words) and not has_word("others_too", words):
        return Presented.AS_THIS_CIRCUITS, setting
    return None


def is_disowned(words: str, at: int) -> bool:
    return has_word("disowned", words[:at]) or words.rstrip(f" .{_THIS}").endswith("?")


def _asserts(name: str, words: str) -> bool:
    found = phrases(name).search(words)
    # The mark is left in, for "Smith claims @ controls".
    return bool(found and not is_disowned(words, found.start() + found[0].startswith(_THIS)) and " не " not in found[0])


def _with_party_marked(words: str, name: str | None) -> str:
    parties = (party[1] for side in (name or "").split(" v. ") if (party := _PARTY.match(side)))
    for party in parties:
        if party not in ("United", "State", "People", "Commonwealth", "The"):
            words = re.sub(rf"\b{re.escape(party)}\b", _THIS, words)
    return words


def _is_called_binding_next(prose: Prose, setting: Setting) -> bool:
    if _ANOTHER in setting.words or len(setting.cluster.members) > 1 or setting.end >= len(prose.text):
        return False
    start, end = prose.sentence_at(setting.end)
    following = _own_words(prose, start, min(end, start + _REACH), setting.cluster)
    is_owned = not has_word("conceded", following) and not has_word("contended", setting.words)
    return is_owned and bool(phrases("controls_that").match(following))


def _own_words(prose: Prose, start: int, end: int, own: Cluster) -> str:
    marks = [(c.start, c.end, _THIS if c is own else _ANOTHER) for c in prose.clusters_in(start, end)]
    marks += [(span.start, span.end, "…") for span in prose.spans if span.start < end and span.end > start]
    pieces = []
    for first, last, mark in sorted(marks):
        if last > start:
            pieces += [prose.text[start:first].translate(_MARKUP), mark]
            start = last
    return " ".join("".join([*pieces, prose.text[start:end].translate(_MARKUP)]).split())
