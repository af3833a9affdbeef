"""The four ways to spoil the citation of an article or a section. Each gives texts to try."""

import re
from collections.abc import Callable, Iterator

from citeground.jurisdictions.ua.renaming import with_other_codes
from citeground.model.keys import leading_number, split_key
from citeground.training.pair import Strategy
from citeground.training.pairs.passages import Target

_TITLES_OF_US_CODES = range(1, 55)
_PLAUSIBLY_ABOVE = 1.3


def another_of_the_act(target: Target) -> Iterator[str]:
    act, number = split_key(target.citation.key or "")
    alike = (each for each in sorted(target.corpus.numbers(act)) if _shape(each) == _shape(number))
    return (_numbered(target, each) for each in target.shuffled(alike))


def in_another_act(target: Target) -> Iterator[str]:
    citation = target.citation
    if citation.jurisdiction == "ua":
        act = split_key(citation.key or "")[0].removeprefix("ua:")
        others = list(with_other_codes(citation.text, act, target.day))
    elif title := re.match(r"[0-9]+(?= )", citation.text):
        others = [f"{n}{citation.text[title.end() :]}" for n in _TITLES_OF_US_CODES if len(str(n)) == title.end()]
    else:
        others = []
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
    """Of the same shape, or a model would learn to distrust every inserted article, such as 381-1."""
    act, number = split_key(target.citation.key or "")
    prefix = (target.citation.key or "").removesuffix(number)
    for each in target.shuffled(n for n in sorted(target.corpus.numbers(act)) if _shape(n) == _shape(number)):
        for provision in target.corpus.provisions(prefix + each)[:1]:
            first = provision.periods[0]
            if first.start and first.started_by and first.start > target.day:
                yield _numbered(target, each)


WAYS: dict[Strategy, Callable[[Target], Iterator[str]]] = {
    Strategy.ARTICLE_SWAP: another_of_the_act,
    Strategy.LAW_SWAP: in_another_act,
    Strategy.HALLUCINATION: invented,
    Strategy.ANACHRONISM: enacted_later,
}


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
