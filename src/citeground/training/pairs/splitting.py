"""Split 80/10/10 by decision, so that nothing held out has been trained on."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable

from citeground.training.pair import SPLITS, Pair

_WORDS_IN_A_SHINGLE, _WORDS_BEFORE, _WORDS_IN_A_COPY = 8, 16, 16


def split(pairs: Iterable[Pair], seed: int) -> tuple[dict[str, list[Pair]], int]:
    """Also returns how many were left out as boilerplate. Each country is split by itself."""
    sources: defaultdict[str, defaultdict[str, list[Pair]]] = defaultdict(lambda: defaultdict(list))
    for pair in pairs:
        sources[pair.id][pair.jurisdiction].append(pair)
    by_country: defaultdict[str, list[list[Pair]]] = defaultdict(list)
    for id in sorted(sources, key=lambda id: _order(seed, id)):
        by_country[min(sources[id])].append([pair for own in sources[id].values() for pair in own])
    dealt: dict[str, list[Pair]] = {name: [] for name in SPLITS}
    for groups in by_country.values():
        tenth = round(len(groups) / 10)
        for name, own in zip(SPLITS, (groups[2 * tenth :], groups[tenth : 2 * tenth], groups[:tenth]), strict=True):
            dealt[name] += [pair for group in own for pair in group]
    kept = _without_boilerplate(dealt)
    for side in kept.values():
        side.sort(key=lambda pair: _order(seed, pair.prompt + pair.chosen))
    return kept, sum(map(len, dealt.values())) - sum(map(len, kept.values()))


def _without_boilerplate(dealt: dict[str, list[Pair]]) -> dict[str, list[Pair]]:
    """Courts copy whole paragraphs. One that is held out stays so, and its copies in the larger splits go.

    Within a split, only a copy with the same prompt goes.
    """
    kept, elsewhere = {}, set[int]()
    for name in reversed(SPLITS):
        distinct = {(pair.prompt, pair.chosen): pair for pair in dealt[name]}.values()
        kept[name] = [pair for pair in distinct if elsewhere.isdisjoint(shingles(pair))]
        elsewhere.update(each for pair in kept[name] for each in shingles(pair))
    return {name: kept[name] for name in SPLITS}


def shingles(pair: Pair) -> set[int]:
    """Long runs of the chosen words, and short ones that lead up to its first number, each tied to its largest."""
    number = max(map(int, re.findall("[0-9]{1,9}", pair.chosen)), default=0)
    before = re.findall(r"\w+", pair.prompt.lower())[-_WORDS_BEFORE:]
    words = [*before, *re.findall(r"\w+", re.split("[0-9]", pair.chosen.lower())[0])]
    starts = range(max(len(words) - _WORDS_IN_A_SHINGLE, 0) + 1)
    own = re.findall(r"\w+", pair.chosen.lower())
    copies = {hash(tuple(own[at : at + _WORDS_IN_A_COPY])) for at in range(len(own) - _WORDS_IN_A_COPY + 1)}
    return copies | {hash((number, *words[start : start + _WORDS_IN_A_SHINGLE])) for start in starts}


def _order(seed: int, text: str) -> bytes:
    return hashlib.sha256(f"{seed} {text}".encode(errors="replace")).digest()
