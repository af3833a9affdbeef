"""Tell, for a cue, which of the sentence's cases is treated, and by whom."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from citeground.corpus.citator.cues import Cue, Shape
from citeground.corpus.citator.words import CASE, listed
from citeground.model.authority import TreatmentKind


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


def _pattern(verbose: str) -> re.Pattern[str]:
    return re.compile(verbose, re.VERBOSE)


_ADVERBS = rf"(?>(?: ,? \s {listed('adverbs')} )*) ,? \s"
_NOUN = f"(?: {listed('precedent')} | {listed('portion')} )"
# the <0> case    <0> and its progeny    <0>'s holding
_ITEM = rf"{CASE} (?>(?: (?: 's? )? \s {_NOUN} )?) (?! ' )"
# <0>, <1>, and our decision in <2>
_LIST = rf"""{_ITEM} (?: (?: ,? \s (?: and | as \s well \s as ) | [,;] (?: \s and )? ) \s
                         (?: (?: the | our ) \s (?: \w+ \s )?? (?: {_NOUN} \s in \s )? | in \s )? {_ITEM} )*"""
# "our prior holding in ", "that portion of the opinion in ", "the rule announced in "
_WRAPPER = rf"""(?: (?: (?! (?: and | or | because | for | as | by | with | when ) \b ) [\w']+ \s ){{0,4}}? {_NOUN} \s
                    (?: (?! and \b | as \b ) [\w']+ \s ){{0,3}}? (?: in | of | from ) \s ){{0,2}} (?: the \s | both \s )?"""
_BACK = rf"""(?P<back> it | they | them | both | the \s latter | (?: that | this | those | these | such | its | their ) \s (?: \w+ \s )?? {_NOUN} )"""
_PLURAL = _pattern(r"they | them | both | those | these | their")
_HOW = rf"(?>(?: ,? \s (?: {listed('adverbs')} | {listed('in_part')} | on \s (?: an )? other \s grounds? | as \s moot | per \s curiam | en \s banc | mem\. | and \s remanded | sub \s nom\.? | (?: \w+ \s ){{1,3}} later ) )*)"

_OBJECT = _pattern(
    rf"{_ADVERBS} (?: (?P<wrapper> {_WRAPPER} ) (?P<list> {_LIST} ) | {_BACK} \b (?! \s (?: in | of ) \s (?! part ) ) )"
)
_AGENT = _pattern(
    rf"""{_HOW} (?: ,? \s by \s (?P<statute> (?: an? \s | the \s )? (?: \w+ \s )? (?: statute | rule | regulation | amendment | congress | <law> ) )
                  | ,? \s (?: by | in ) ,? \s (?: (?: this | the ) \s (?: supreme \s )? court \s in \s )? {_WRAPPER} (?P<case> {CASE} )
                  | (?P<bare> , \s | \s (?<! ed \s ) | (?<= grounds ) \s | (?<= nom\. ) \s ) (?P<next> {CASE} ) )"""
)
_BY_ANOTHER = _pattern(
    rf"{_HOW} \s by \s (?! (?: this | our | the | today's ) \s (?: decision | opinion | holding | court ) (?! \s in \s < ) )"
)
# "is hereby ", "must be regarded as ", "has since been ", "are disapproved and "
_PASSIVE = _pattern(
    rf"""\b (?: (?P<modal> must | should | will | shall ) {_ADVERBS} be (?P<done> ,? \s and \s (?: \w+ \s ){{0,2}} (?: is | are ) )? | (?P<present> is | are | stands? )
              | was | were | ha(?: s | ve | d ) {_ADVERBS} been )
         (?: \s (?: regarded | considered | deemed | treated | taken ) (?: \s as | \s to \s be )? )?
         {_ADVERBS} (?: \w+ed \s and {_ADVERBS} )? \Z"""
)
_WE = _pattern(
    rf"""\b (?: we | us | (?: this | today's | our ) \s (?: court | opinion | decision | holding ) | (?P<they> the \s (?: supreme \s )? court ) )
         (?: \s [^;]*? \b (?: and | to ) )?? (?: {_ADVERBS} (?: must | do | have | has | should | will ) )? {_ADVERBS} \Z"""
)
_CASE_ACTS = _pattern(
    rf"(?P<case> {CASE} ) (?: \s (?: case | decision | court ) )? ,? (?: \s which )? (?: \s ha[sd] )? {_ADVERBS} \Z"
)
_IN_A_CASE = _pattern(
    rf"(?: ^ | \b (?: but | and | then | later | ago ) ,? \s | , \s ) in \s (?: the \s )? (?P<case> {CASE} ) [^<;]* \Z | (?P<where> {CASE} ) ,? \s (?: where | in \s which ) \s [^<;]* \Z"
)
_HISTORY = _pattern(
    rf"""(?P<list> {_LIST} ) (?: , | \s \( ) \s? (?: (?: aff'd | affirmed ) \s in \s part ,? \s (?: and \s )? )?
         (?P<all> (?: both | all | each ) \s )? (?: {listed("adverbs")} \s )* \Z"""
)
_HOST = _pattern(
    rf"(?P<case> {CASE} ) (?: , \s | \s \( ) (?: {listed('adverbs')} \s )* (?P<reports> (?: recogniz | not ) ing \s (?: the \s )? )? \Z"
)
_POINTS_BACK = _pattern(rf"\b {_BACK} (?: ,? \s {listed('adverbs')} )* ,? \s \Z")
_CONCLUDES = _pattern(
    r"\b we \b .* \b (?: conclude | hold | think | decide | persuaded | convinced | agree | believe | satisfied )"
)
_LISTS = _pattern(_LIST)
_AS_A_MEASURE = _pattern(rf"{listed('measure')} \s (?: what \s (?: was | we ) \s \w+ \s in \s | {_WRAPPER} ) \Z")
# Where a subject can stand
_OPENS = _pattern(
    rf"""(?: ^ | [,;:(—] \s? | \b (?: that | and | but | as | because | extent | although | while | though | since | thus | therefore | hence | think | hold | conclude | in \s [0-9]{{4}} ) \s )
         (?P<wrapper> {_WRAPPER} ) \Z"""
)
# What may lie between a subject and its verb: an aside, or a first verb.
_ASIDE = _pattern(
    rf"""(?: (?: ,? \s and \s (?: its | their | other | similar | any ) (?: \s \w+ ){{1,4}}? )?
             (?: ,? \s {listed("adverbs")} )* ,?
           | ,? \s (?: that | which ) \b [^;<]* ,
           | , \s (?: which | being | itself | to \s the | in ?so | so \s far | decided | upon | on \s which | relied | cited | an? ) \b [^;]* ,
           | \s (?: which | that | to \s the | in ?so | so \s far | suggesting | holding | indicating ) \b [^;,]* ,?
           | ,? \s (?: is | are | was | were | cannot | has | have ) \b [^;<]* \b and (?: \s {listed("adverbs")} )* ) \s"""
)
_GIVES_A_REASON = _pattern(rf"\b (?: since | because | extent | far \s as ) \s (?: that \s )? {_WRAPPER} \Z")
_LATER_CASES = _pattern(
    rf"\b (?: later | subsequent | intervening | recent ) \s (?: cases | decisions | case \s law ) (?: \s ha(?: s | ve ) )? {_ADVERBS} \Z"
)
_LONGEST_WRAPPER = 120
_PORTION = re.compile(listed("portion"))
_ON_APPEAL = (TreatmentKind.REVERSED, TreatmentKind.VACATED)


def roles(sentence: str, cue: Cue, earlier: Sequence[str]) -> Roles | None:
    """`sentence` and those `earlier`, the nearest first, are outlines. None where it cannot be told for sure."""
    before, after = sentence[: cue.start], sentence[cue.end :]
    if cue.shape is Shape.PREDICATE:
        return _of_the_subject(before, Actor.SPEAKER, earlier)
    if cue.shape is Shape.PAST and (passive := _PASSIVE.search(before)):
        return _passive(before, passive, after, cue, earlier)
    if cue.shape is Shape.PAST and (history := _history(before, sentence, cue)):
        return history
    found = _OBJECT.match(after)
    by = _subject(before, cue) if found else None
    if not found or by is None:
        return None
    if cue.kind in _ON_APPEAL and (isinstance(by, Actor) or found["wrapper"] != ""):
        return None  # "We reversed the conviction in A" is what A did.
    treated = _numbers(found["list"]) if found["list"] else _antecedent(found["back"], before, earlier, by)
    is_history = cue.shape is Shape.GERUND and isinstance(by, int)
    return Roles(treated, by, bool(_PORTION.search(found[0])), is_history) if treated else None


def _numbers(words: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(int(case[1:-1]) for case in re.findall(CASE, words)))


def _subject(before: str, cue: Cue) -> int | Actor | None:
    if cue.shape is Shape.GERUND:
        host = _HOST.search(before)
        return (Actor.UNNAMED if host["reports"] else _numbers(host["case"])[0]) if host else None
    if we := _WE.search(before):
        if cue.shape is Shape.PRESENT:
            return None if we["they"] else Actor.SPEAKER
        place = _IN_A_CASE.search(before, 0, we.start())
        return _numbers(place["case"] or place["where"])[0] if place else Actor.UNNAMED
    if case := _CASE_ACTS.search(before):
        return _numbers(case["case"])[0]
    return Actor.UNNAMED if _LATER_CASES.search(before) else None


def _history(before: str, sentence: str, cue: Cue) -> Roles | None:
    """ "<0>, overruled on other grounds by <1>" """
    cited, agent = _HISTORY.search(before), _AGENT.match(sentence, cue.end)
    if not cited or not agent:
        return None
    treated = _numbers(cited["list"] if cited["all"] else cited["list"][cited["list"].rindex("<") :])
    return Roles(
        treated, Actor.STATUTE if agent["statute"] else _numbers(agent["case"] or agent["next"])[0], False, True
    )


def _passive(before: str, passive: re.Match[str], after: str, cue: Cue, earlier: Sequence[str]) -> Roles | None:
    agent = _AGENT.match(after)
    by: int | Actor
    if agent and not agent["next"]:
        by = Actor.STATUTE if agent["statute"] else _numbers(agent["case"])[0]
    elif cue.kind in _ON_APPEAL or _BY_ANOTHER.match(after):
        return None
    else:
        by = Actor.SPEAKER if passive["modal"] or passive["present"] else Actor.UNNAMED
    if passive["modal"] == "should" and not (_CONCLUDES.search(before) or passive["done"]):
        return None
    subject = before[: passive.start()]
    if cue.kind in _ON_APPEAL and not re.search(rf"(?:^|, |that ){CASE},? (?:which )?\Z", subject):
        return None
    return _of_the_subject(subject, by, earlier)


def _of_the_subject(subject: str, by: int | Actor, earlier: Sequence[str]) -> Roles | None:
    if back := _POINTS_BACK.search(subject):
        treated = _antecedent(back["back"], subject[: back.start()], earlier, by)
        return Roles(treated, by, bool(_PORTION.search(back[0]))) if treated else None
    if relative := re.search(rf"({CASE}),? which \Z", subject):
        return Roles(_numbers(relative[1]), by)
    for found in reversed(list(_LISTS.finditer(subject))):
        if not (aside := _ASIDE.fullmatch(subject, found.end())):
            continue
        if opening := _OPENS.search(subject, max(0, found.start() - _LONGEST_WRAPPER), found.start()):
            return Roles(_numbers(found[0]), by, bool(_PORTION.search(opening["wrapper"] + found[0])))
        # In "After <0>, <1> is no longer good law", the list starts too soon.
        if len(aside[0]) < 3 and re.match(rf"{CASE}, {CASE}(?:\Z| and {CASE}\Z)", found[0]):
            return Roles(_numbers(found[0])[1:], by)
    return None


def _antecedent(pointer: str, lead: str, earlier: Sequence[str], by: int | Actor) -> tuple[int, ...]:
    """What "it" or "those decisions" means: the one case, or the one list, that the words before are about."""
    # A bare pronoun reaches no further than the sentence before.
    for words in (lead, *earlier[: 2 if " " in pointer else 1]):
        found = [each for each in _LISTS.finditer(words) if _numbers(each[0]) != (by,)]
        if not found and "<?>" not in words:
            continue
        if pointer == "the latter":
            return _numbers(found[-1][0])[-1:] if found and words is lead else ()
        topics = [
            each
            for each in found
            if not _AS_A_MEASURE.search(words, max(0, each.start() - _LONGEST_WRAPPER), each.start())
        ]
        # "Since <0> rests on the same ground as <1>, it is overruled."
        subjects = [each for each in topics if words is lead and _GIVES_A_REASON.search(words, 0, each.start())]
        lists = {_numbers(each[0]) for each in subjects or topics}
        only = lists.pop() if len(lists) == 1 and (subjects or "<?>" not in words) else ()
        return only if bool(_PLURAL.match(pointer)) == (len(only) > 1) else ()
    return ()
