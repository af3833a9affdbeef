"""How the text presents a citation: as controlling, or as its own circuit's."""

import re
from enum import Enum, auto

from citeground.checks.forum.phrases import has_cue, has_word, phrases, source, whole_words
from citeground.checks.forum.sentence import ANOTHER, REACH, THIS, Setting, marked_words, setting_of
from citeground.checks.use import Use
from citeground.claims.prose import Prose
from citeground.jurisdictions.registry import judiciary
from citeground.model.forum import Forum

_PARTY = re.compile(r"(?:In re )?([A-Z][\w'-]{2,})")
_APPOSITION = re.compile(rf"{THIS},? (?:which|an?|the) ")
_SUBJECT = 100
_NO_SHORT_NAME = ("United", "State", "People", "Commonwealth", "The")


class Presented(Enum):
    BY_NAME = auto()
    """ "Roe controls here." """
    AS_SUPPORT = auto()
    """ "Binding precedent holds so. Roe." """
    AS_THIS_CIRCUITS = auto()


def presentation(use: Use, forum: Forum) -> tuple[Presented, Setting] | None:
    citation = use.citation
    near = use.reading.text[max(0, citation.start - REACH) : citation.end + REACH]
    if not (has_cue(near) or _names_a_circuit(near)) or not (setting := setting_of(use)):
        return None
    words = _at_home(setting.words, forum)
    is_next = _is_called_binding_next(use.reading.prose, setting, forum)
    how = Presented.BY_NAME if is_next else _presented(use, words, setting)
    return (how, setting) if how and not has_word("conceded", f"{words} {use.claim.aside}") else None


def is_disowned(words: str, at: int) -> bool:
    """What is said at that place is denied, supposed, asked, someone else's view, or said of somewhere else."""
    clause = max((found.end() for found in phrases("new_clause").finditer(words, 0, at)), default=0)
    return (
        has_word("disowned", words[clause:at])
        or bool(phrases("elsewhere").search(words, 0, at) or phrases("attributed").search(words, at))
        or words.rstrip(f" .{THIS}").endswith("?")
    )


def is_offered(setting: Setting) -> bool:
    """The citation is the source of its sentence, and not the sentence's topic."""
    return setting.stands_alone or bool(phrases("offered").search(setting.words))


def _names_a_circuit(text: str) -> bool:
    return any(words in text for words in ("Circuit", "circuit", "ur Court of Appeals"))


def _presented(use: Use, words: str, setting: Setting) -> Presented | None:
    # "Roe controls here. Roe v. Wade, 410 U.S. 113."
    named = _with_party_marked(words, use.citation.name) if setting.stands_alone else words
    is_cued = has_cue(words)
    if has_cue(use.claim.aside) and any(map(phrases("controls_aside").fullmatch, use.citation.parentheticals)):
        return Presented.BY_NAME
    if is_cued and _asserts("controls", named):
        return Presented.BY_NAME
    if ANOTHER in words:
        return None
    if is_cued and _asserts("controls_unnamed", words):
        return Presented.AS_SUPPORT
    is_the_circuits = _names_a_circuit(words) and is_offered(setting) and _asserts("this_circuit", words)
    if is_the_circuits and not has_word("others_too", f"{words} {use.claim.aside}"):
        return Presented.AS_THIS_CIRCUITS
    return None


def _asserts(name: str, words: str) -> bool:
    found = phrases(name).search(words)
    if not found or has_word("denied", found[0]):
        return False
    if not found[0].startswith(THIS):
        return not is_disowned(words, found.start())
    before = words[max(0, found.start() - _SUBJECT) : found.start()]
    guard = "names_its_source" if _APPOSITION.match(found[0]) else "governed_by_a_word"
    if phrases(guard).search(before) and not re.search(source("its_holding") + "$", before, re.I):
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


def _is_called_binding_next(prose: Prose, setting: Setting, forum: Forum) -> bool:
    if ANOTHER in setting.words or len(setting.cluster.members) > 1 or setting.end >= len(prose.text):
        return False
    start, end = prose.sentence_at(setting.end)
    following = marked_words(prose, start, min(end, start + REACH), setting.cluster)
    if not has_cue(following) or not phrases("controls_that").match(following := _at_home(following, forum)):
        return False
    return not (has_word("conceded", following) or has_word("contended", setting.words) or is_disowned(following, 0))
