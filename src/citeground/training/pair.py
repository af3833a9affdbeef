"""Hold preference pairs in TRL's standard format, with a few fields more, and choose those that fit a model."""

import json
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path

from citeground.documents.tables.json_lines import json_lines
from citeground.guard.messages import language_of
from citeground.model.errors import TableError

SPLITS = ("train", "validation", "test")
CORRECTION = "attorney_correction"
_WORDS_BEFORE, _WORDS_AFTER = 6, 4
Length = Callable[[str], int]
"""In tokens."""


class Strategy(StrEnum):
    ARTICLE_SWAP = "article_swap"
    LAW_SWAP = "law_swap"
    HALLUCINATION = "hallucination"
    ANACHRONISM = "anachronism"


class AnswerFault(StrEnum):
    """The strategies of the pairs that have a question, its sources and a whole answer."""

    UNRETRIEVED = "answer_unretrieved"
    HALLUCINATION = "answer_hallucination"
    MISATTRIBUTION = "answer_misattribution"
    MISQUOTATION = "answer_misquotation"


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    prompt: str
    chosen: str
    rejected: str
    strategy: str
    jurisdiction: str
    id: str
    """Of the decision, or the memo, that it is from."""
    date: str


def as_json_lines(pairs: Iterable[Pair]) -> str:
    return "".join(f"{json.dumps(asdict(pair), ensure_ascii=False)}\n" for pair in pairs)


def read_pairs(path: Path) -> Iterator[Pair]:
    """Only the three texts are needed. One bad line refuses the file."""
    try:
        with path.open("rb") as file:
            for line in json_lines(file, str(path)):
                row = dict(line.cells)
                texts = {name: row.get(name) for name in ("prompt", "chosen", "rejected")}
                lacking = [name for name, text in texts.items() if not (isinstance(text, str) and text.strip())]
                if line.fault or lacking or texts["chosen"] == texts["rejected"]:
                    cause = f'needs text under "{lacking[0]}"' if lacking else "its two texts are the same"
                    raise TableError(f"{line.place}: {line.fault or cause}")
                country = "ua" if language_of(str(texts["chosen"])) == "uk" else "us"
                usual = {"strategy": "other", "jurisdiction": country, "id": line.place, "date": ""}
                given = {name: str(row.get(name) or value) for name, value in usual.items()}
                yield Pair(**{name: _valid(str(text), line.place) for name, text in texts.items()}, **given)
    except OSError as error:
        raise TableError(f"{path}: cannot be read ({error.strerror})") from error


def _valid(text: str, place: str) -> str:
    if text != text.encode(errors="replace").decode():
        raise TableError(f"{place}: is not valid text; save the file in UTF-8")
    return text


def fitted(pair: Pair, length: Length, context_tokens: int, max_tokens: int) -> Pair | None:
    """A trainer would cut the end of a long pair, where the two texts may differ. None if it cannot be made to fit.

    An answer is never cut, and nor are its sources, or it would teach a model to cite what it was not given.
    """
    if pair.strategy in tuple(AnswerFault):
        return pair if max(length(pair.prompt + each) for each in (pair.chosen, pair.rejected)) < max_tokens else None
    fit = _with_less_context(pair, length, context_tokens, max_tokens)
    if not fit and pair.strategy in tuple(Strategy):
        return _with_less_context(_about_the_fault(pair), length, context_tokens, max_tokens)
    return fit


def _about_the_fault(pair: Pair) -> Pair:
    """A few words on each side of those that differ. The words before them become context."""
    chosen, rejected = pair.chosen.split(" "), pair.rejected.split(" ")
    if chosen[0] or rejected[0]:
        return pair
    start = max(_shared(chosen, rejected) - _WORDS_BEFORE, 1)
    spare = _shared(chosen[start:][::-1], rejected[start:][::-1]) - _WORDS_AFTER
    ours, theirs = (" ".join(["", *words[start : len(words) - max(spare, 0)]]) for words in (chosen, rejected))
    return replace(pair, prompt=pair.prompt + " ".join(chosen[:start]), chosen=ours, rejected=theirs)


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many words the two start with in common."""
    return next((at for at, (one, other) in enumerate(zip_longest(ours, theirs)) if one != other), len(ours))


def _with_less_context(pair: Pair, length: Length, context_tokens: int, max_tokens: int) -> Pair | None:
    """The prompt's first paragraph, with the date or the question, is kept whole."""
    head, gap, context = pair.prompt.partition("\n\n")
    # One is for the end-of-text token that a trainer adds.
    room = max_tokens - 1 - max(length(head + gap + each) for each in (pair.chosen, pair.rejected))
    if room < 0:
        return None
    words = context.split(" ")
    cut = bisect(range(len(words)), False, key=lambda n: length(" ".join(words[n:])) <= min(room, context_tokens))
    context = " ".join(words[cut:])
    return replace(pair, prompt=head + gap + context if context else head)


def evenly(pairs: Iterable[Pair], most: int) -> Sequence[Pair]:
    """The countries and strategies take turns, so that a subset has as much of each as there is."""
    kinds = defaultdict(list)
    for pair in pairs:
        kinds[pair.jurisdiction, pair.strategy].append(pair)
    turns = zip_longest(*(kinds[kind] for kind in sorted(kinds)))
    return [pair for turn in turns for pair in turn if pair][: most or None]
