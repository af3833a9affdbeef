"""Tell, for a cue, which of the sentence's cases is treated, and by whom."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from citeground.corpus.citator import syntax
from citeground.corpus.citator.antecedents import antecedent, likeliest
from citeground.corpus.citator.cues import Cue, Shape
from citeground.corpus.citator.words import numbers
from citeground.model.history import TreatmentKind

_ON_APPEAL = (TreatmentKind.REVERSED, TreatmentKind.VACATED)


class Actor(Enum):
    """Where it is no cited case."""

    SPEAKER = auto()
    STATUTE = auto()
    UNNAMED = auto()


class Roles(NamedTuple):
    treated: tuple[int, ...]
    by: int | Actor
    is_of_a_portion: bool = False
    is_history: bool = False
    """It is written as a citation's later history, which is a fact in anyone's mouth."""
    is_inferred: bool = False
    """The cases are those that the passage is about; the grammar does not show them."""


def roles(sentence: str, cue: Cue, earlier: Iterable[str]) -> Roles | None:
    """`sentence` and those `earlier`, the nearest first, are outlines. None where it cannot be told."""
    before, after = sentence[: cue.start], sentence[cue.end :]
    if cue.shape is Shape.PREDICATE:
        cast: Roles | None = _of_the_subject(before, Actor.SPEAKER, earlier)
    elif cue.shape is Shape.PAST and (passive := syntax.PASSIVE.search(before)):
        cast = _passive(passive, after, cue, earlier)
    else:
        cast = (cue.shape is Shape.PAST and _history(before, after)) or _active(before, after, cue, earlier)
    if cast and cast.by is Actor.SPEAKER and syntax.IN_PARENTHESES.search(before):
        return None  # It sums up another court's decision.
    if cast and not cast.treated and cast.by is Actor.SPEAKER and syntax.EMPHATIC.search(sentence, cue.start, cue.end):
        # What follows a passive verb, or an object, is a reason or the law that now governs.
        own_object = syntax.CLAUSE_END.split(after)[0] if cue.shape is Shape.PRESENT else ""
        cast = Roles(likeliest(before + own_object, earlier), Actor.SPEAKER, is_inferred=True)
    return cast if cast and cast.treated else None


def _active(before: str, after: str, cue: Cue, earlier: Iterable[str]) -> Roles | None:
    """ "We overrule <0>"; "<1>, overruling <0>"."""
    by, found = _subject(before, cue), syntax.OBJECT.match(after)
    if by is None or not found:
        return None if by is None else Roles((), by)
    if cue.kind in _ON_APPEAL and (isinstance(by, Actor) or found["wrapper"] != ""):
        return None  # "We reversed the conviction in A" is what A did.
    is_rejection = before.endswith("(") and cue.kind.is_mild and found["wrapper"] == "the "
    if is_rejection or syntax.ADJECTIVE.match(after, found.end()):
        return None  # To reject "the Ash test" may be only to find that it does not apply.
    treated = numbers(found["list"]) if found["list"] else antecedent(found["pointer"], before, earlier, by)
    if found["list"] and len(treated) > 1 and syntax.OWN_VERB.match(after, found.end()):
        treated = treated[:-1]
    is_history = cue.shape is Shape.GERUND and isinstance(by, int)
    return Roles(treated, by, bool(syntax.PORTION.search(found[0])), is_history)


def _subject(before: str, cue: Cue) -> int | Actor | None:
    if cue.shape is Shape.GERUND:
        host = syntax.HOST.search(before)
        return (Actor.UNNAMED if host["reports"] else numbers(host["case"])[0]) if host else None
    if court := syntax.THE_COURT.search(before):
        if cue.shape is Shape.PRESENT:
            return None if court["they"] else Actor.SPEAKER
        place = syntax.IN_A_CASE.search(before, 0, court.start())
        return numbers(place["case"] or place["where"])[0] if place else Actor.UNNAMED
    if case := syntax.A_CASE.search(before):
        return numbers(case["case"])[0]
    if syntax.LATER_CASES.search(before):
        # A court that declares that its later cases have undone an earlier one has, by that, overruled it.
        return Actor.SPEAKER if syntax.WE_CONFIRM.search(before) else Actor.UNNAMED
    return None


def _history(before: str, after: str) -> Roles | None:
    """ "<0>, overruled on other grounds by <1>"."""
    cited, agent = syntax.CITED.search(before), syntax.AGENT.match(after)
    if not cited or not agent:
        return None
    treated = numbers(cited[0] if cited["both"] else cited["case"])
    return Roles(treated, _agent(agent), is_history=True)


def _agent(agent: re.Match[str]) -> int | Actor:
    return Actor.STATUTE if agent["statute"] else numbers(agent["case"] or agent["next"])[0]


def _passive(verb: re.Match[str], after: str, cue: Cue, earlier: Iterable[str]) -> Roles | None:
    """ "<0> is overruled"; "<0> was overruled in <1>"."""
    subject, agent = verb.string[: verb.start()], syntax.AGENT.match(after)
    if agent and not agent["next"]:
        by = _agent(agent)
    elif cue.kind in _ON_APPEAL or syntax.BY_ANOTHER.match(after):
        return None
    else:
        by = Actor.SPEAKER if verb["modal"] or verb["present"] else Actor.UNNAMED
    if verb["modal"] == "should" and not (verb["done"] or syntax.WE_CONCLUDE.search(subject)):
        return None
    if cue.kind in _ON_APPEAL and not syntax.BARE_CASE.search(subject):
        return None
    return _of_the_subject(subject, by, earlier)


def _of_the_subject(subject: str, by: int | Actor, earlier: Iterable[str]) -> Roles:
    if back := syntax.POINTS_BACK.search(subject):
        treated = antecedent(back["pointer"], subject[: back.start()], earlier, by)
        return Roles(treated, by, bool(syntax.PORTION.search(back[0])))
    if relative := syntax.WHICH.search(subject):
        return Roles(numbers(relative["case"]), by)
    for found in reversed(list(syntax.LISTS.finditer(subject))):
        if not (aside := syntax.ASIDE.fullmatch(subject, found.end())):
            continue
        if opening := syntax.OPENING.search(subject, max(0, found.start() - syntax.LONGEST_WRAPPER), found.start()):
            return Roles(numbers(found[0]), by, bool(syntax.PORTION.search(opening["wrapper"] + found[0])))
        if not aside[0].strip(", ") and syntax.AFTER_A_MEASURE.match(found[0]):
            return Roles(numbers(found[0])[1:], by)
    return Roles((), by)
