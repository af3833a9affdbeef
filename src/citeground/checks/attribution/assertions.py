"""What a citation asserts of its source, given its signal: a plain statement that a model can test, or nothing."""

import re
from typing import NamedTuple

from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Form
from citeground.model.claim import Claim
from citeground.model.language import phrase, stored
from citeground.model.observation import Observation
from citeground.retrieval.terms import stems

_FEWEST_WORDS, _FEWEST_TERMS, _MOST_WORDS = 6, 3, 120
_FEWEST_WORDS_FOR_A_READER, _FEWEST_TERMS_FOR_A_READER, _MOST_WORDS_FOR_A_READER = 4, 2, 400
_OPPOSITE = ("but see", "contra")
_LITTLE = ("cf", "compare", "generally")
# "holding that", "In Ash v. Elm, the Court explained that", "It is well settled that"
_REPORTING = re.compile(
    r"""[^"“;]{0,120}? \b
        (?: held | found | said | settled | established | clear
          | (?: hold | find | rul | stat | explain | not | observ | conclud | recogniz | emphasiz | reason | provid )
            (?: ing | ed | e?s ) )
        (?: ,? \s (?: in | as ) \s [^"“;,]{0,40}? ,? )?? \s that ,? \s""",
    re.VERBOSE,
)
# "No court has held that" asserts the very opposite of what follows it.
_DISOWNING = re.compile(
    r"(?:\b(?:no|not|never|none|nothing|neither|if|whether|(?:reject|revers|vacat|err)\w*)|n['’]t)\b", re.IGNORECASE
)
_CONNECTIVE = re.compile(
    r"(?:However|Moreover|Further(?:more)?|Thus|Indeed|Accordingly|Therefore|Similarly|Likewise|Finally|Additionally),\s"
)
# The writer's own voice, a party's argument, or the facts at hand: "Here, Smith argues", "we are less sure"
_OWN_CASE = re.compile(
    r"""\b (?: [Hh]ere [,.] | [Ii]n \s (?: this | the \s present | the \s instant ) \s (?: case | action | matter ) \b
             | case \s at \s bar | reliance \s on \s [A-Z]
             | (?: argues | contends | argued | contended | relies | cites ) \b
             | (?: [Ww]e | I ) \s
               (?: think | believe | agree | disagree | therefore | would | are | am | turn ) \b )""",
    re.VERBOSE,
)
_CYRILLIC = re.compile("[а-яіїєґ]")
_MARKS = re.compile(r"[\[\]\"“”*]|(?:\. ?){3,4}|…")


class Assertion(NamedTuple):
    statement: str
    is_opposite: bool = False
    """The source is said to contradict the statement."""


def assertion_of(claim: Claim, citation: Citation, *, is_for_a_reader: bool = False) -> Assertion | Observation:
    """A `Reader` gets the words as written, and finds the rule in a sentence that also argues the facts."""
    if claim.is_nested:
        return Observation.skipped(phrase("it is part of another citation or a quotation"))
    is_cyrillic = len(_CYRILLIC.findall(claim.proposition)) > len(claim.proposition) / 4
    if (language := "Ukrainian" if is_cyrillic else jurisdiction(citation.jurisdiction).language) != "English":
        return Observation.skipped(phrase("no judge is calibrated for {language}", language=stored(language)))
    # Whatever the signal, a parenthetical tells what the source itself says.
    signal = "" if claim.is_parenthetical else claim.signal or ""
    if any(word in signal for word in _LITTLE) or ("also" in signal and not is_for_a_reader):
        return Observation.skipped(phrase('the signal "{signal}" claims no direct support', signal=signal))
    if is_a_mention(citation):
        return Observation.skipped(phrase("it is only mentioned"))
    if is_for_a_reader:
        statement = claim.proposition
        fewest, terms, most = _FEWEST_WORDS_FOR_A_READER, _FEWEST_TERMS_FOR_A_READER, _MOST_WORDS_FOR_A_READER
    else:
        statement, fewest, terms, most = _plain(claim.proposition), _FEWEST_WORDS, _FEWEST_TERMS, _MOST_WORDS
    words = len(statement.split())
    if words < fewest or len(stems(statement)) < terms or statement.endswith((":", "?")):
        return Observation.skipped(phrase("no whole proposition to test"))
    if words > most:
        return Observation.skipped(phrase("the proposition is too long to test"))
    if not (is_for_a_reader or claim.is_parenthetical) and _OWN_CASE.search(statement):
        return Observation.skipped(phrase("the sentence argues the document's own case"))
    return Assertion(statement, signal.startswith(_OPPOSITE))


def is_a_mention(citation: Citation) -> bool:
    """A name alone, as in "the Ash rule", offers the case for nothing."""
    text = citation.text
    return citation.form is Form.SHORT and text[:2].lower() not in ("id", "ib") and not any(map(str.isdecimal, text))


def _plain(proposition: str) -> str:
    """An opinion states its rule. It does not say that it held so."""
    lead = _REPORTING.match(proposition) or _CONNECTIVE.match(proposition)
    start = lead.end() if lead and not _DISOWNING.search(lead[0]) else 0
    statement = " ".join(_MARKS.sub("", proposition[start:]).split())
    return statement[:1].upper() + statement[1:]
