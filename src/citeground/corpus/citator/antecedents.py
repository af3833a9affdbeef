"""Find the cases that a sentence means where it does not name them beside its verb."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from citeground.corpus.citator import syntax
from citeground.corpus.citator.words import CASE, listed, numbers, pattern

_UNKNOWN = "<?>"
_PLURAL = pattern(r"\b (?: they | them | both | those | these | ^ their ) \b")
_PROCEDURE = pattern(listed("procedure"))
_SPEAKS_OF_A_DECISION = pattern(rf"{listed('decision')} | \b there (?: in | \s \w+(?: ed | en ) ) \b")
_POINTS_AT_ONE = pattern(r"\b that \s (?: case | decision | holding ) \b")
# "Since <0>, we have"
_AFTER_A_DATE = pattern(r", \s (?: < | (?: we | the | our | this | however | it ) \b )")
_PRONOUN = pattern(r"\b (?: it | they | them ) \b")
_ONLY_CITES = pattern(
    rf"(?>(?: \W*? (?: {CASE} | <\?> | <law> | see | also | cf | e\.g | accord | and | but ) )+) \W* \Z"
)
_SENTENCES_OF_A_TOPIC = 6


def antecedent(pointer: str, lead: str, earlier: Iterable[str], by: object) -> tuple[int, ...]:
    """What "it" or "those decisions" surely means: the one case, or the one list, that the words before are about."""
    # A bare pronoun reaches no further than the sentence before.
    for words in chain([lead], islice(earlier, 2 if " " in pointer else 1)):
        found = [each for each in syntax.LISTS.finditer(words) if numbers(each[0]) != (by,)]
        if not found and _UNKNOWN not in words:
            continue
        if pointer.startswith("the latter"):
            return _the_latter(found, lead) if words is lead else ()
        if "latter" in words or "former" in words or (" " not in pointer and _PROCEDURE.search(words)):
            return ()
        topics = [each for each in found if not _is_a_measure(each)]
        # "Since <0> rests on the same ground as <1>, it is overruled."
        subjects = [each for each in found if words is lead and _is_the_subject_of_a_reason(each)]
        lists = {numbers(each[0]) for each in subjects or topics}
        only = lists.pop() if len(lists) == 1 and (subjects or _UNKNOWN not in words) else ()
        return only if bool(_PLURAL.match(pointer)) == (len(only) > 1) else ()
    return ()


def _the_latter(found: list[re.Match[str]], lead: str) -> tuple[int, ...]:
    if not found or _UNKNOWN in lead[found[-1].end() :]:
        return ()
    # "…our opinion is inconsistent with <0> and <1>, the latter are": set against something that is no case.
    return numbers(found[-1][0]) if len(found) == 1 and _is_a_measure(found[-1]) else numbers(found[-1][0])[-1:]


def _is_the_subject_of_a_reason(cases: re.Match[str]) -> bool:
    is_a_date = _AFTER_A_DATE.match(cases.string, cases.end())
    return not is_a_date and bool(syntax.REASON.search(cases.string, 0, cases.start()))


def _is_a_measure(cases: re.Match[str]) -> bool:
    return bool(syntax.MEASURE.search(cases.string, max(0, cases.start() - syntax.LONGEST_WRAPPER), cases.start()))


def likeliest(sentence: str, earlier: Iterable[str]) -> tuple[int, ...]:
    """The cases that the passage is about, for a sentence that undoes some precedent in words too loose to parse."""
    if _PROCEDURE.search(sentence) and not _SPEAKS_OF_A_DECISION.search(sentence):
        return ()  # A party often shares its name with a case.
    found = list(syntax.LISTS.finditer(sentence))
    if "the latter" in sentence:
        return numbers(sentence.partition("the latter")[0])[-1:]
    if topics := [each for each in found if not _is_a_measure(each)]:
        return numbers(topics[0][0])
    is_of_a_decision = _SPEAKS_OF_A_DECISION.search(sentence)
    if _UNKNOWN in sentence.partition(" with ")[0] or not (is_of_a_decision or _PRONOUN.search(sentence)):
        return ()
    # In "since <0>, we can no longer follow that decision" it is <0>; in "they conflict with <0>" it is not.
    if len(found) == 1 and _POINTS_AT_ONE.search(sentence, found[0].end()):
        return numbers(found[0][0])
    measures = numbers(sentence)
    prose = [words for words in islice(earlier, _SENTENCES_OF_A_TOPIC) if not _ONLY_CITES.match(words)]
    if not is_of_a_decision and any(map(_PROCEDURE.search, prose[:2])):
        return ()
    return tuple(case for case in _topic(prose, bool(_PLURAL.search(sentence))) if case not in measures)


def _topic(prose: list[str], is_plural: bool) -> tuple[int, ...]:
    """The nearest list; or else the case named most, and of equals the nearest."""
    lists = []
    for words in prose:
        found = list(syntax.LISTS.finditer(words))
        lists += [numbers(each[0]) for each in [each for each in found if not _is_a_measure(each)] or found]
    if is_plural:
        return next((cases for cases in lists[:2] if len(cases) > 1), ())
    return tuple(case for case, _ in Counter(chain(*lists)).most_common(1))
