"""How the text presents a citation: as controlling, or as its own circuit's."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from weakref import WeakKeyDictionary

from citeground.checks.context import Mention
from citeground.checks.forum.sentence import ANOTHER, REACH, THIS, Sentence, cluster_of, marked_words, sentence_of
from citeground.claims.prose import Prose
from citeground.jurisdictions.registry import judiciary
from citeground.model.citation import Form, Kind
from citeground.model.forum import Forum
from citeground.model.word_lists import WordLists, whole_words

PHRASES = WordLists(Path(__file__).parent.with_name("presentation.toml"))
_PARTY = re.compile(r"(?:In re )?([A-Z][\w'-]{2,})")
_APPOSITION = re.compile(rf"{THIS},? (?:which|an?|the) ")
_SUBJECT = 100
_NO_SHORT_NAME = ("United", "State", "People", "Commonwealth", "The")
_CAPITALISED = re.compile(r"[A-Z][\w-]{2,}")
_NEXT_CLAUSE = re.compile(r"[,;:—] ?| (?=and )")
_QUESTION_AFTER_A_COLON = re.compile(r": (?:\S+ ){3}")
# The case is the speaker here, so what follows is no one else's view.
_SAYS_SO = re.compile(r"\A,? (?:says|said|suggests|treats|describes)\b(?! that)")
_NOTE_MARKS = re.compile(r" ?(?:\[\^?[0-9]{1,3}\]|[¹²³⁰-⁹]+)")
_LATER_SENTENCES, _MOST_SENTENCES_OF_A_NAME = 3, 8


class Presented(Enum):
    BY_NAME = auto()
    """The text says so of the case itself, as in "Roe controls here"."""
    AS_SUPPORT = auto()
    """The case is cited for a sentence such as "Binding precedent holds so"."""
    AS_THIS_CIRCUITS = auto()


def presentation(mention: Mention, forum: Forum) -> tuple[Presented, Sentence] | None:
    if labelled := _labelled_binding(mention, forum):
        return Presented.BY_NAME, labelled
    if found := _where_cited(mention, forum):
        return found
    named = _where_named(mention, forum)
    return (Presented.BY_NAME, named) if named else None


def _where_cited(mention: Mention, forum: Forum) -> tuple[Presented, Sentence] | None:
    citation = mention.citation
    near = mention.examination.text[max(0, citation.start - REACH) : citation.end + REACH]
    if not (_has_cue(near) or _names_a_circuit(near)) or not (sentence := sentence_of(mention)):
        return None
    words = _at_home(sentence.words, forum)
    if pointing := _points_back(mention, sentence, forum):
        return Presented.BY_NAME, pointing
    is_next = _is_called_binding_next(mention.examination.prose, sentence, forum)
    how = Presented.BY_NAME if is_next else _presented(mention, words, sentence)
    return (how, sentence) if how and not has_word("conceded", f"{words} {mention.claim.aside}") else None


def is_disowned(words: str, at: int) -> bool:
    """What is said at that place is denied, supposed, asked, someone else's view, or said of somewhere else."""
    clause = max((found.end() for found in PHRASES.pattern("new_clause").finditer(words, 0, at)), default=0)
    return (
        has_word("disowned", words[clause:at])
        or bool(PHRASES.pattern("elsewhere").search(words, 0, at) or PHRASES.pattern("attributed").search(words, at))
        or (words.rstrip(f" .{THIS}").endswith("?") and not _QUESTION_AFTER_A_COLON.search(words, at))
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
    """A case goes by its whole name, or by the first words of a party's: "Pacific Gas"."""
    if name:
        words = words.replace(name, THIS)
    for first, *rest in _parties(name):
        if first in words:
            more = "".join(f"(?: {re.escape(word.rstrip(','))},?" for word in rest) + ")?" * len(rest)
            words = re.sub(rf"\b{re.escape(first)}{more}(?!\w)", THIS, words)
    return re.sub(rf"{THIS} v\.? {THIS}", THIS, words)


def _parties(name: str | None) -> list[list[str]]:
    sides = ((_PARTY.match(side), side) for side in re.split(r" v\.? ", name or ""))
    return [
        [found[1], *side[found.end() :].split()] for found, side in sides if found and found[1] not in _NO_SHORT_NAME
    ]


class _Names:
    """A document's cases, and its sentences that speak of binding, by the names in them."""

    def __init__(self, prose: Prose) -> None:
        self.cases: dict[str, dict[str | None, int]] = defaultdict(dict)
        """Where each case of that name is first cited in full."""
        self.sentences: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, cited in enumerate(prose.citations):
            if cited.kind is Kind.CASE and cited.form is Form.FULL:
                for party in _parties(cited.name):
                    self.cases[party[0]].setdefault(cited.key, index)
        end = 0
        while end < len(prose.text):
            start, end = prose.sentence_at(end)
            if end - start <= REACH and _has_cue(prose.text[start:end]):
                for word in self.cases.keys() & _CAPITALISED.findall(prose.own_words(start, end)):
                    self.sentences[word].append((start, end))


_NAMES: WeakKeyDictionary[Prose, _Names] = WeakKeyDictionary()


def _where_named(mention: Mention, forum: Forum) -> Sentence | None:
    """A sentence calls the case binding by its name alone, and it is cited in a note, a list or another sentence."""
    prose, cited = mention.examination.prose, mention.citation
    if not (cluster := cluster_of(mention)) or has_word("conceded", mention.claim.aside):
        return None
    names = _NAMES.get(prose) or _NAMES.setdefault(prose, _Names(prose))
    for first, *rest in _parties(cited.name):
        if names.cases.get(first) != {cited.key: mention.index} or first not in names.sentences:
            continue
        if whole_words(judiciary(cited.jurisdiction).mentions).fullmatch(party := " ".join([first, *rest])):
            continue  # "California governs here" speaks of the state's law.
        for start, end in names.sentences[first][:_MOST_SENTENCES_OF_A_NAME]:
            beside = prose.clusters_in(start, prose.sentence_at(end)[1])
            cited_there = (i for each in beside if each.start < end or prose.is_a_sentence(each) for i in each.members)
            if any(prose.citations[i].key == cited.key and i != mention.index for i in cited_there):
                continue  # That mention answers for the sentence.
            words = _NOTE_MARKS.sub("", marked_words(prose, start, end, cluster))
            if THIS in words:
                continue
            words = _with_party_marked(words.replace(cited.name or party, THIS), party)
            words = _at_home(
                re.sub(rf"{THIS}(?: v\.? (?:[A-Z&][\w.]* ?)+?(?= [a-z(]|,))?(?: \([0-9]{{4}}\))?", THIS, words), forum
            )
            if _asserts("controls", words) and not has_word("conceded", words) and not _is_a_party(words):
                return Sentence(words, start, end, cluster, stands_alone=True)
    return None


def _is_a_party(words: str) -> bool:
    """The name is a part of something else's: "the Harlan agreement", "bound by Harlan's promise"."""
    return bool(PHRASES.pattern("names_a_thing").search(words))


def _points_back(mention: Mention, sentence: Sentence, forum: Forum) -> Sentence | None:
    """A later clause or sentence calls the case binding without naming it: "…, and it is mandatory authority"."""
    prose, end = mention.examination.prose, sentence.end
    before, _, words = _at_home(sentence.words, forum).partition(THIS)
    words = _SAYS_SO.sub("", words)
    said = f"{before} {mention.claim.aside}"
    if len(sentence.cluster.members) > 1 or _has_cue(said) or PHRASES.pattern("elsewhere").search(before):
        return None
    if has_word("contended", before) or (ANOTHER in before and not sentence.stands_alone):
        return None
    passed = ""
    for later in range(_LATER_SENTENCES + 1):
        if has_word("conceded", f"{said} {words}"):
            return None
        if _has_cue(words):
            for opens in (0, *(clause.end() for clause in _NEXT_CLAUSE.finditer(words))):
                between = f"{passed} {words[:opens]}"
                if ANOTHER in between or _has_cue(between) or has_word("another_decision", between):
                    break
                lead = PHRASES.pattern("lead_in").match(words, opens)
                claim = lead.end() if lead else opens
                found = PHRASES.pattern("controls_pointed_to").match(words, claim)
                if (
                    not found
                    and later <= 1
                    and ANOTHER not in before
                    and not has_word("also_binds", f"{before} {between}")
                ):
                    found = PHRASES.pattern("controls_it").match(words, claim)
                if found and not has_word("denied", found[0]) and not is_disowned(words, claim):
                    return replace(sentence, end=end)
        if end >= len(prose.text):
            return None
        start, end = prose.sentence_at(end)
        end = min(end, start + REACH)
        passed, words = f"{passed} {words}", _at_home(marked_words(prose, start, end, sentence.cluster), forum)
    return None


def _is_called_binding_next(prose: Prose, sentence: Sentence, forum: Forum) -> bool:
    if ANOTHER in sentence.words or len(sentence.cluster.members) > 1 or sentence.end >= len(prose.text):
        return False
    start, end = prose.sentence_at(sentence.end)
    following = marked_words(prose, start, min(end, start + REACH), sentence.cluster)
    if not _has_cue(following) or not PHRASES.pattern("controls_that").match(following := _at_home(following, forum)):
        return False
    return not (has_word("conceded", following) or has_word("contended", sentence.words) or is_disowned(following, 0))
