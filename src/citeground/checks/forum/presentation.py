"""How the text presents a citation: as controlling, or as its own circuit's."""

import re
from enum import Enum, auto
from pathlib import Path

from citeground.checks.context import Mention
from citeground.checks.forum.sentence import ANOTHER, REACH, THIS, Sentence, marked_words, sentence_of
from citeground.claims.prose import Prose
from citeground.jurisdictions.registry import judiciary
from citeground.model.forum import Forum
from citeground.model.word_lists import WordLists, whole_words

PHRASES = WordLists(Path(__file__).parent.with_name("presentation.toml"))
_PARTY = re.compile(r"(?:In re )?([A-Z][\w'-]{2,})")
_APPOSITION = re.compile(rf"{THIS},? (?:which|an?|the) ")
_SUBJECT = 100
_NO_SHORT_NAME = ("United", "State", "People", "Commonwealth", "The")


class Presented(Enum):
    BY_NAME = auto()
    """The text says so of the case itself, as in "Roe controls here"."""
    AS_SUPPORT = auto()
    """The case is cited for a sentence such as "Binding precedent holds so"."""
    AS_THIS_CIRCUITS = auto()


def presentation(mention: Mention, forum: Forum) -> tuple[Presented, Sentence] | None:
    citation = mention.citation
    if labelled := _labelled_binding(mention, forum):
        return Presented.BY_NAME, labelled
    near = mention.examination.text[max(0, citation.start - REACH) : citation.end + REACH]
    if not (_has_cue(near) or _names_a_circuit(near)) or not (sentence := sentence_of(mention)):
        return None
    words = _at_home(sentence.words, forum)
    is_next = _is_called_binding_next(mention.examination.prose, sentence, forum)
    how = Presented.BY_NAME if is_next else _presented(mention, words, sentence)
    return (how, sentence) if how and not has_word("conceded", f"{words} {mention.claim.aside}") else None


def is_disowned(words: str, at: int) -> bool:
    """What is said at that place is denied, supposed, asked, someone else's view, or said of somewhere else."""
    clause = max((found.end() for found in PHRASES.pattern("new_clause").finditer(words, 0, at)), default=0)
    return (
        has_word("disowned", words[clause:at])
        or bool(PHRASES.pattern("elsewhere").search(words, 0, at) or PHRASES.pattern("attributed").search(words, at))
        or words.rstrip(f" .{THIS}").endswith("?")
    )


def is_offered(sentence: Sentence) -> bool:
    """The citation is the source of its sentence, and not the sentence's topic."""
    return sentence.stands_alone or bool(PHRASES.pattern("offered").search(sentence.words))


def has_word(name: str, text: str) -> bool:
    return bool(PHRASES.any_word(name).search(text))


def _labelled_binding(mention: Mention, forum: Forum) -> Sentence | None:
    """Its list, column or row is labelled so, and no other label of it says less."""
    labelled = mention.examination.labels.get(mention.index)
    if not labelled or not (cluster := mention.examination.prose.cluster_before(mention.citation.start)):
        return None
    labels = [*labelled.above, *labelled.beside]
    if has_word("conceded", " ".join([*(label.words for label in labels), mention.claim.aside])):
        return None
    for label in (label for label in labels if _has_cue(f"{label.column} {label.words}")):
        words, column = _at_home(label.words, forum), _at_home(label.column, forum)
        says_so = PHRASES.pattern("controls_label").fullmatch
        is_ticked = says_so(column.rstrip("?")) and PHRASES.pattern("ticked").fullmatch(words)
        if is_ticked or (says_so(words) and not PHRASES.pattern("another_place").search(column)):
            return Sentence(words, label.start, label.end, cluster, stands_alone=False)
    return None


def _has_cue(text: str) -> bool:
    lowered = " ".join(text.lower().split())
    return any(cue in lowered for cue in PHRASES.words("cues"))


def _names_a_circuit(text: str) -> bool:
    return any(words in text for words in ("Circuit", "circuit", "ur Court of Appeals"))


def _presented(mention: Mention, words: str, sentence: Sentence) -> Presented | None:
    # "Roe controls here. Roe v. Wade, 410 U.S. 113."
    named = _with_party_marked(words, mention.citation.name) if sentence.stands_alone else words
    is_cued = _has_cue(words)
    if _has_cue(mention.claim.aside) and any(
        map(PHRASES.pattern("controls_aside").fullmatch, mention.citation.parentheticals)
    ):
        return Presented.BY_NAME
    if is_cued and _asserts("controls", named):
        return Presented.BY_NAME
    if ANOTHER in words:
        return None
    if is_cued and _asserts("controls_unnamed", words):
        return Presented.AS_SUPPORT
    is_the_circuits = _names_a_circuit(words) and is_offered(sentence) and _asserts("this_circuit", words)
    if is_the_circuits and not has_word("others_too", f"{words} {mention.claim.aside}"):
        return Presented.AS_THIS_CIRCUITS
    return None


def _asserts(name: str, words: str) -> bool:
    found = PHRASES.pattern(name).search(words)
    if not found or has_word("denied", found[0]):
        return False
    if not found[0].startswith(THIS):
        return not is_disowned(words, found.start())
    before = words[max(0, found.start() - _SUBJECT) : found.start()]
    guard = "names_its_source" if _APPOSITION.match(found[0]) else "governed_by_a_word"
    if PHRASES.pattern(guard).search(before) and not re.search(PHRASES.source("its_holding") + "$", before, re.I):
        return False
    # The mark is left in, for "Smith claims @ controls".
    return not is_disowned(words, found.start() + 1)


def _at_home(words: str, forum: Forum) -> str:
    """In New York's federal courts, "the Second Circuit" is "this circuit"."""
    for alias, meaning in judiciary(forum.jurisdiction).aliases(forum).items():
        words = whole_words(alias).sub(meaning, words)
    return words


def _with_party_marked(words: str, name: str | None) -> str:
    parties = (found[1] for side in re.split(r" v\.? ", name or "") if (found := _PARTY.match(side)))
    for party in parties:
        if party in words and party not in _NO_SHORT_NAME:
            words = re.sub(rf"\b{re.escape(party)}\b", THIS, words)
    return words


def _is_called_binding_next(prose: Prose, sentence: Sentence, forum: Forum) -> bool:
    if ANOTHER in sentence.words or len(sentence.cluster.members) > 1 or sentence.end >= len(prose.text):
        return False
    start, end = prose.sentence_at(sentence.end)
    following = marked_words(prose, start, min(end, start + REACH), sentence.cluster)
    if not _has_cue(following) or not PHRASES.pattern("controls_that").match(following := _at_home(following, forum)):
        return False
    return not (has_word("conceded", following) or has_word("contended", sentence.words) or is_disowned(following, 0))
