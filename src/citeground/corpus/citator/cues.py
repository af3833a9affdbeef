"""Find the words in a sentence that say, as a fact, that a precedent is treated badly."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from citeground.corpus.citator.words import CASE, WORDS, listed, one_of, pattern
from citeground.model.history import TreatmentKind


class Shape(Enum):
    PRESENT = auto()
    PAST = auto()
    GERUND = auto()
    PREDICATE = auto()


class Cue(NamedTuple):
    kind: TreatmentKind
    shape: Shape
    start: int
    end: int


_ENDINGS = {
    "predicates": r"\b",
    "phrases": r"\b",
    "verbs": r"(?: e?s | ed? | ing )? \b (?: \s (?: from | with | of ) \b )?",
}
_CUES = (
    f"(?P<{table}_{kind}> {one_of(patterns)} {ending} )"
    for table, ending in _ENDINGS.items()
    for kind, patterns in WORDS[table].items()
)
_CUE = pattern(rf"\b (?: {'|'.join(_CUES)} )")
_NOUNS = ("question", "questions", "questioning", "question of", "questions of", "questions with", "questions from")
_EVERYDAY = pattern(one_of(WORDS["lists"]["everyday"]))
_A_CASE = rf"{CASE} | \b v\. \s | to \s the \s extent"
_OF_PRECEDENT = pattern(rf"{_A_CASE} | by \s statute | {listed('precedent')}")
_OF_A_DECISION = pattern(rf"{_A_CASE} | {listed('decision')}")
_PROCEDURE = pattern(listed("procedure"))
_OF_A_JUDGE = pattern(r"\s (?: the | our ) \s (?: dissent | colleague | concurrence )")
# "We cannot follow it", "it may stand no longer": of few things but a precedent is that said.
_PLAIN_WITH_A_PRONOUN = pattern(
    r"\b we \s cannot \s follow \s (?: it | them ) \b | \b it \s \w+ \s stand \s no \s longer"
)
_NOT_SO = pattern(f"{listed('negation')} | {listed('doubt')}")
_FRAME = pattern(listed("frames"))
_INFINITIVE = pattern(rf"\b to \s (?: {listed('adverbs')} \s )* \Z")
_RESOLVE = pattern(listed("resolve"))
# "to the extent that A may suggest otherwise," qualifies the statement, and puts no doubt on it.
_EXTENT = pattern(
    r"""(?: to \s (?: the | any | whatever ) (?: \s other )? \s extent | (?: in \s? )? so \s? far \s as ) \b .*
        (?: , | (?= \s (?: is | are | we | it | they | must ) \s ) )"""
)
# "any language in A which may suggest otherwise is"
_RELATIVE = pattern(
    rf"""(?: \b which | (?: (?<= > ) | (?<= >, ) ) \s (?: that | suggesting ) ) \b .* (?= \s (?: is | are | must ) \b )
       | {CASE} \s suggest \w*"""
)
_NEW_CLAUSE = pattern(
    r"""; | , \s and \s (?= < | the \s | our \s )
      | (?: , | \b and | \b but | \b so | \b because ) \s
        (?= (?: we | it | they | our | the \s latter
              | (?: that | those ) \s (?: case | decision | holding ) s? ) \s )"""
)
_NEW_VERB = pattern(
    r"""\b (?: and | but ) \s (?= (?: (?: \w+ly | therefore | thus ) \s )?
        (?: is | are | must | should | was | were | has | have | in \s doing \s so | in \s so \s doing ) \b )"""
)
_OWN_VOICE = pattern(r"; | , (?: \s and | \s but )? \s (?= we \s | our \s )")
# "…, if any, …", "(no writ)", "no doubt" and "be that as it may" neither suppose nor deny.
_PARENTHESIS = pattern(r", \s if \s [^,]{3,30} , | \( [^()]* \) | \b no \s doubt \b | as \s it \s may")
# "…, petitioner says."
_AFTERTHOUGHT = pattern(
    r"(?<! < ) \? | , \s (?: \w+ \s ){1,3} (?: argue | contend | say | urge | insist | claim | assert ) s? [,.]"
)
_NEAR = 45
_REACH_OF_A_NOT = 9


def cues(sentence: str) -> Iterator[Cue]:
    """The sentence is in lower case. What it denies, asks for, supposes or says of an objection is left out."""
    for match in _CUE.finditer(sentence):
        table, _, kind = (match.lastgroup or "").partition("_")
        shape = Shape.PREDICATE if table == "predicates" else _shape(match[0])
        before, after = sentence[: match.start()], sentence[match.end() :]
        if _is_of_precedent(match[0], shape, before, after) and _is_asserted(before, after):
            yield Cue(TreatmentKind(kind), shape, *match.span())


def _shape(words: str) -> Shape:
    if words == "erred in":  # It is today that the court says so.
        return Shape.PRESENT
    verb = words.split()[0]
    return Shape.PAST if verb.endswith(("ed", "'d")) else Shape.GERUND if verb.endswith("g") else Shape.PRESENT


def _is_of_precedent(words: str, shape: Shape, before: str, after: str) -> bool:
    if words in _NOUNS or _OF_A_JUDGE.match(after):
        return False
    is_passive = shape is Shape.PREDICATE or (shape is Shape.PAST and not after.startswith((" the ", " <", " a")))
    is_relative = re.search(r"\b(?:which|that) we (?:\w+ )?\Z", before[-_NEAR:])
    near = (before.rpartition(";")[2][-2 * _NEAR :] if is_passive or is_relative else "") + " " + after[:_NEAR]
    if _PROCEDURE.search(near) and not _OF_A_DECISION.search(before + after if is_passive else near):
        return False
    if not _EVERYDAY.search(words) or _OF_PRECEDENT.search(near + after[_NEAR : 2 * _NEAR]):
        return True
    is_qualified = "extent" in before and (is_passive or before.endswith(" we ") or after.startswith((" it", " them")))
    return is_qualified or bool(_PLAIN_WITH_A_PRONOUN.search(before[-4:] + words + after[:6]))


def _is_asserted(before: str, after: str) -> bool:
    lead = _RELATIVE.sub(" ", _EXTENT.sub(",", _PARENTHESIS.sub("", before)))
    if lead.startswith("nor "):
        return False
    clause = _NEW_VERB.split(_NEW_CLAUSE.split(lead)[-1])[-1]
    if _NOT_SO.search(" ".join(clause.split()[-_REACH_OF_A_NOT:])) or _AFTERTHOUGHT.search(after):
        return False
    if _INFINITIVE.search(before) and not _RESOLVE.search(clause):
        return False
    return not _FRAME.search(_OWN_VOICE.split(lead)[-1])
