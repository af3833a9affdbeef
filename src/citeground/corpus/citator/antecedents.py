"""Find the cases that a sentence means where it does not name them beside its verb."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from citeground.corpus.citator import syntax
from citeground.corpus.citator.words import CASE, listed, numbers, pattern

_UNKNOWN = "<?>"
_PLURAL = pattern(r"\b (?: they | them | both | those | these | their ) \b")
_PROCEDURE = pattern(listed("procedure"))
_SPEAKS_OF_A_DECISION = pattern(rf"{listed('decision')} | \b there (?: in | \s \w+(?: ed | en ) ) \b")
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
        subjects = [each for each in topics if words is lead and syntax.REASON.search(words, 0, each.start())]
        lists = {numbers(each[0]) for each in subjects or topics}
        only = lists.pop() if len(lists) == 1 and (subjects or _UNKNOWN not in words) else ()
        return only if bool(_PLURAL.match(pointer)) == (len(only) > 1) else ()
    return ()


def _the_latter(found: list[re.Match[str]], lead: str) -> tuple[int, ...]:
    if not found or _UNKNOWN in lead[found[-1].end() :]:
        return ()
    # "…our opinion is inconsistent with <0> and <1>, the latter are": set against something that is no case.
    return numbers(found[-1][0]) if len(found) == 1 and _is_a_measure(found[-1]) else numbers(found[-1][0])[-1:]


def _is_a_measure(cases: re.Match[str]) -> bool:
    return bool(syntax.MEASURE.search(cases.string, max(0, cases.start() - syntax.LONGEST_WRAPPER), cases.start()))


def likeliest(sentence: str, earlier: Iterable[str]) -> tuple[int, ...]:
    """The cases that the passage is about, for a sentence that undoes some precedent in words too loose to parse."""
    found = list(syntax.LISTS.finditer(sentence))
    if topics := [each for each in found if not _is_a_measure(each)]:
        return numbers(topics[0][0])
    is_of_a_decision = _SPEAKS_OF_A_DECISION.search(sentence)
    if _UNKNOWN in sentence or not (is_of_a_decision or _PRONOUN.search(sentence)):
        return ()
    if found:
        return numbers(found[0][0]) if len(found) == 1 and is_of_a_decision else ()
    prose = [words for words in islice(earlier, _SENTENCES_OF_A_TOPIC) if not _ONLY_CITES.match(words)]
    if not is_of_a_decision and any(map(_PROCEDURE.search, prose[:2])):
        return ()
    return _topic(prose, bool(_PLURAL.search(sentence)))


def _topic(prose: list[str], is_plural: bool) -> tuple[int, ...]:
    """The nearest list; or the case named most, and of equals the nearest."""
    found = [each for words in prose for each in syntax.LISTS.finditer(words)]
    lists = [numbers(each[0]) for each in [each for each in found if not _is_a_measure(each)] or found]
    if is_plural:
        return next((cases for cases in lists if len(cases) > 1), ())
    return tuple(case for case, _ in Counter(chain(*lists)).most_common(1))
