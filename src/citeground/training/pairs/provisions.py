"""The four ways to spoil the citation of an article or a section. Each gives texts to try."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import lru_cache

from citeground.corpus.layers import Corpus
from citeground.jurisdictions.ua.known_acts import KnownAct
from citeground.jurisdictions.ua.renaming import acts_after, codes_on, renamed
from citeground.model.keys import leading_number, split_key
from citeground.training.pair import Strategy
from citeground.training.pairs.passages import Target

_TITLES_OF_US_CODES = range(1, 55)
_PLAUSIBLY_ABOVE = 1.3


def another_of_the_act(target: Target) -> Iterator[str]:
    act, number = split_key(target.citation.key or "")
    alike = _by_shape(target.corpus, act).get(_shape(number), ())
    return (_numbered(target, each) for each in target.shuffled(alike))


def in_another_act(target: Target) -> Iterator[str]:
    citation = target.citation
    if citation.jurisdiction == "ua":
        return _in_one_of(codes_on(target.day), target)
    if not (title := re.match(r"[0-9]+(?= )", citation.text)):
        return iter(())
    others = [f"{n}{citation.text[title.end() :]}" for n in _TITLES_OF_US_CODES if len(str(n)) == title.end()]
    return (_written(target, each) for each in target.shuffled(others))


def invented(target: Target) -> Iterator[str]:
    """Of as many digits. Ukraine's articles run without gaps, so there a gap was once an article."""
    act, number = split_key(target.citation.key or "")
    held = {leading_number(each) or 0 for each in target.corpus.numbers(act)}
    if not (held and number.isdecimal()):
        return iter(())
    if target.citation.jurisdiction == "ua":
        near = range(max(held) + 1, int(max(held) * _PLAUSIBLY_ABOVE) + 2)
    else:
        near = range(max(int(number) - 200, 1), int(number) + 200)
    free = (str(each) for each in near if each not in held and len(str(each)) == len(number))
    return (_numbered(target, each) for each in target.shuffled(free))


def enacted_later(target: Target) -> Iterator[str]:
    """One of the same shape, or a model would learn to distrust every inserted article, such as 381-1.

    Failing that, the same number in a later act.
    """
    key = target.citation.key or ""
    act, number = split_key(key)
    dated = _enacted(target.corpus, act, key.removesuffix(number), _shape(number))
    yield from (_numbered(target, each) for each in target.shuffled(n for n, start in dated if start > target.day))
    if target.citation.jurisdiction == "ua":
        yield from _in_one_of(acts_after(target.day), target)


WAYS: dict[Strategy, Callable[[Target], Iterator[str]]] = {
    Strategy.ARTICLE_SWAP: another_of_the_act,
    Strategy.LAW_SWAP: in_another_act,
    Strategy.HALLUCINATION: invented,
    Strategy.ANACHRONISM: enacted_later,
}


def _in_one_of(acts: Iterable[KnownAct], target: Target) -> Iterator[str]:
    """The name keeps its length. The most cited codes have the shortest names, so a longer one would be a sign."""
    written, (act, number) = target.citation.text, split_key(target.citation.key or "")
    for other in target.shuffled(acts):
        if number in target.corpus.numbers(f"ua:{other.number}"):
            words = renamed(written, act.removeprefix("ua:"), other)
            if words and len(words) == len(written):
                yield _written(target, words)


@lru_cache(maxsize=256)
def _by_shape(corpus: Corpus, act: str) -> dict[str, list[str]]:
    numbers = defaultdict(list)
    for number in sorted(corpus.numbers(act)):
        numbers[_shape(number)].append(number)
    return dict(numbers)


@lru_cache(maxsize=4096)
def _enacted(corpus: Corpus, act: str, prefix: str, shape: str) -> list[tuple[str, date]]:
    """The numbers of that shape which a known law added to the act, each with its first day."""
    numbers = _by_shape(corpus, act).get(shape, ())
    firsts = ((number, held.periods[0]) for number in numbers for held in corpus.provisions(prefix + number)[:1])
    return [(number, first.start) for number, first in firsts if first.start and first.started_by]


def _shape(number: str) -> str:
    return re.sub("[0-9]", "0", number)


def _numbered(target: Target, number: str) -> str:
    """The last such number, since a part's comes before the article's: "ч. 1 ст. 1"."""
    old = re.escape(split_key(target.citation.key or "")[1])
    return _written(
        target, re.sub(rf"(.*)(?<![0-9(]){old}(?![0-9])", lambda found: found[1] + number, target.citation.text)
    )


def _written(target: Target, citation: str) -> str:
    return target.words[: target.citation.start] + citation + target.words[target.citation.end :]
