"""Find the words in a sentence that say, as a fact, that a precedent is treated badly."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from citeground.corpus.citator.words import CASE, WORDS, listed, one_of
from citeground.model.authority import TreatmentKind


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


_ENDINGS = {"verbs": r"(?:e?s|ed?|ing)?\b(?:\ (?:from|with|of)\b)?", "phrases": r"\b", "predicates": r"\b"}
_CUE = re.compile(
    r"\b(?:"
    + "|".join(
        f"(?P<{table}_{kind}>{one_of(patterns)}{_ENDINGS[table]})"
        for table in ("predicates", "phrases", "verbs")
        for kind, patterns in WORDS[table].items()
    )
    + ")"
)
_EVERYDAY = re.compile(one_of(WORDS["lists"]["everyday"]))
_OF_PRECEDENT = re.compile(rf"{CASE}|\bv\. |to the extent|{listed('precedent')}")
_PROCEDURE = re.compile(listed("procedure"))
_NAMES_A_CASE = re.compile(rf"{CASE}|\bv\. |to the extent|\b(?:cases|decisions?|holdings?|precedents?)\b")
_NOT_SO = re.compile(f"{listed('negation')}|{listed('doubt')}")
_FRAME = re.compile(listed("frames"))
_INFINITIVE = re.compile(rf"\bto (?:{listed('adverbs')} )*\Z")
_RESOLVE = re.compile(listed("resolve"))
# "to the extent that A may suggest otherwise," qualifies the statement, and puts no doubt on it.
_EXTENT = re.compile(
    r"(?:to (?:the|any|whatever) extent|(?:in ?)?so ?far as)\b.*(?:,|(?= (?:is|are|we|it|they|must) ))"
)
# "any language in A which may suggest otherwise is"
_RELATIVE = re.compile(
    rf"(?:\bwhich|(?:(?<=>)|(?<=>,)) (?:that|suggesting))\b.*(?= (?:is|are|must)\b)|{CASE} suggest\w*"
)
_NEW_CLAUSE = re.compile(
    r";|, and (?=<|the |our )|(?:,|\band|\bbut|\bso|\bbecause) (?=(?:we|it|they|our|(?:that|those) (?:case|decision|holding)s?) )"
)
_NEW_VERB = re.compile(
    r"\b(?:and|but) (?=(?:\w+ly |therefore |thus )?(?:is|are|must|should|was|were|has|have|in doing so|in so doing)\b)"
)
_OWN_VOICE = re.compile(r";|(?:,|, and|, but) (?=we |our )")
# "…, if any, …" and "(no writ)" neither suppose nor deny.
_PARENTHESIS = re.compile(r", if [^,]{3,30},|\([^()]*\)")
_AFTERTHOUGHT = re.compile(r"\?|, (?:\w+ ){1,3}(?:argues?|contends?|says?|urges?|insists?|claims?|asserts?)[,.]")
_NEAR = 45


def cues(sentence: str) -> Iterator[Cue]:
    """The sentence is in lower case. What it denies, asks for, supposes or says of an objection is left out."""
    for match in _CUE.finditer(sentence):
        table, _, kind = (match.lastgroup or "").partition("_")
        shape = Shape.PREDICATE if table == "predicates" else _shape(match[0].split()[0])
        before, after = sentence[: match.start()], sentence[match.end() :]
        if _is_of_precedent(match[0], shape, before, after) and _is_asserted(before, after):
            yield Cue(TreatmentKind(kind), shape, *match.span())


def _shape(verb: str) -> Shape:
    return Shape.PAST if verb.endswith(("ed", "'d")) else Shape.GERUND if verb.endswith("g") else Shape.PRESENT


def _is_of_precedent(words: str, shape: Shape, before: str, after: str) -> bool:
    is_passive = shape is Shape.PREDICATE or (shape is Shape.PAST and not after.startswith((" the ", " <", " a")))
    near = (before.rpartition(";")[2][-2 * _NEAR :] if is_passive else "") + " " + after[:_NEAR]
    if _PROCEDURE.search(near) and not _NAMES_A_CASE.search(before + after if is_passive else near):
        return False
    near += after[_NEAR : 2 * _NEAR]
    if words in ("question", "questions", "questioning") or after.startswith(" the dissent"):
        return False
    is_everyday = _EVERYDAY.search(words)
    return not is_everyday or bool(
        _OF_PRECEDENT.search(near) or ("to the extent" in before and after.startswith((" it", " them")))
    )


def _is_asserted(before: str, after: str) -> bool:
    lead = _RELATIVE.sub(" ", _EXTENT.sub(",", _PARENTHESIS.sub("", before)))
    clause = _NEW_VERB.split(_NEW_CLAUSE.split(lead)[-1])[-1]
    if _NOT_SO.search(" ".join(clause.split()[-9:])) or _AFTERTHOUGHT.search(after):
        return False
    if _INFINITIVE.search(before) and not _RESOLVE.search(clause):
        return False
    return not _FRAME.search(_OWN_VOICE.split(lead)[-1])
