"""From one decision to its pairs."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import islice
from random import Random

from citeground.checks.checker import Checker
from citeground.corpus.layers import builtin_corpus
from citeground.documents.limits import MAX_CHARACTERS
from citeground.graph.building.entries import Entry, Shard, Skip, date_of
from citeground.graph.identity import case_addresses
from citeground.model.citation import Kind
from citeground.model.errors import CitegroundError, DocumentError
from citeground.model.finding import Verdict
from citeground.model.report import CheckedCitation
from citeground.training.pair import Pair, Strategy
from citeground.training.pairs import cases, provisions
from citeground.training.pairs.answers import Asker
from citeground.training.pairs.confirming import has_its_fault
from citeground.training.pairs.passages import Passage, Target, passages_in

_FEWEST_VERIFIED, _TRIES, _PASSAGES_A_PAIR = 3, 6, 6
_PROMPTS = {
    "ua": ("Судове рішення від {day:%d.%m.%Y}", "Судове рішення {day.year} року", "Продовжте текст."),
    "us": ("Court opinion of {day}", "Court opinion of {day.year}", "Continue it, citing the law."),
}


@dataclass(frozen=True, slots=True)
class Recipe:
    corpus: str | None
    seed: int
    per_decision: int
    answers: int = 0
    """The most pairs of whole answers from a decision, beside those."""


@dataclass(frozen=True, slots=True)
class Made:
    """What came of one decision."""

    marks: tuple[str, ...]
    """Two copies of a decision share at least one."""
    pairs: list[Pair] = field(default_factory=list)
    skipped: str | None = None


def prepare_the_search(recipe: Recipe) -> None:
    """Index the texts once, before any worker needs them. A corpus that has none is refused."""
    engine = _checker(recipe.corpus).engine
    with engine.snapshot() as corpus:
        if not corpus.has_texts():
            raise CitegroundError("--answers needs a corpus with texts; add some with citeground corpus import")
    engine.search()


def of_a_shard(shard: Shard, recipe: Recipe) -> list[Made | Skip]:
    return [entry if isinstance(entry, Skip) else of_a_decision(entry, recipe) for entry in shard.content.entries()]


def of_a_decision(entry: Entry, recipe: Recipe) -> Made | Skip:
    if len(entry.text) > MAX_CHARACTERS:
        return Skip(entry.source, f"over the limit of {MAX_CHARACTERS:,} characters")
    text = entry.text.encode(errors="replace").decode()
    digest = hashlib.sha256("".join(text.split()).encode()).hexdigest()[:16]
    marks, (exact, year) = (digest, *entry.keys), date_of(entry)
    # The year's last day is the one on which all that it cites is law, and nothing later is.
    if not (day := exact or (year and min(date(year, 12, 31), date.today()))):
        return Made(marks, skipped="no date")
    checker = _checker(recipe.corpus)
    try:
        found = checker.check(text, as_of=day).citations
    except DocumentError:
        return Made(marks, skipped="too many citations")
    citations = [each for each in found if each.key not in entry.keys]
    if len({each.key for each in citations if each.verdict is Verdict.VERIFIED}) < _FEWEST_VERIFIED:
        return Made(marks, skipped="fewer than three verified citations")
    random = Random(f"{recipe.seed} {digest}")
    cited = {key for each in found for key in (each.key or "", *each.parallel)} | set(entry.keys)
    random.shuffle(passages := [each for each in passages_in(text, found) if each.key not in entry.keys])
    id, pairs = next(iter(case_addresses(entry.keys, entry.name, builtin_corpus())[0]), digest), []
    for passage, strategy, rejected in islice(_spoiled(passages, day, cited, recipe, random), recipe.per_decision):
        dated, of_the_year, order = _PROMPTS[country := passage.key.partition(":")[0]]
        prompt = f"{(dated if exact else of_the_year).format(day=day)}. {order}\n\n{passage.context}"
        texts = {"prompt": prompt, "chosen": f" {passage.words}", "rejected": f" {rejected}"}
        pairs.append(Pair(**texts, strategy=strategy, jurisdiction=country, id=id, date=day.isoformat()))
    asker = Asker(checker=checker, day=day, cited=cited, own=set(entry.keys), random=random)
    for passage, (prompt, chosen, rejected, fault) in asker.pairs(passages, recipe.answers):
        texts, country = {"prompt": prompt, "chosen": chosen, "rejected": rejected}, passage.key.partition(":")[0]
        pairs.append(Pair(**texts, strategy=fault, jurisdiction=country, id=id, date=day.isoformat()))
    return Made(marks, pairs, None if pairs else "no citation that stands alone and can be spoiled")


def _spoiled(
    passages: list[Passage], day: date, cited: set[str], recipe: Recipe, random: Random
) -> Iterator[tuple[Passage, Strategy, str]]:
    """The strategy that it has had least is tried first, and none gives over a third."""
    checker, had = _checker(recipe.corpus), Counter[Strategy]()
    random.shuffle(order := list(Strategy))

    def read(words: str) -> tuple[CheckedCitation, ...]:
        return checker.check(words, as_of=day).citations

    for passage in _each_authority_first(passages)[: _PASSAGES_A_PAIR * recipe.per_decision]:
        if passage.key.partition(":")[0] not in _PROMPTS:
            continue
        alone = read(passage.words)
        citation = next((each for each in alone if each.key == passage.key), None)
        if not citation or any(each.verdict is not Verdict.VERIFIED for each in alone):
            continue
        ways = (cases if citation.kind is Kind.CASE else provisions).WAYS
        with checker.engine.snapshot() as corpus:
            target = Target(
                words=passage.words,
                citations=alone,
                citation=citation,
                day=day,
                cited=cited,
                corpus=corpus,
                random=random,
            )
            tries = (
                (each, words)
                for each in sorted(order, key=had.__getitem__)
                if 3 * had[each] < recipe.per_decision
                for words in islice(ways[each](target), _TRIES)
            )
            sound = next(
                ((each, words) for each, words in tries if has_its_fault(each, target, words, read(words))), None
            )
        if sound:
            had[sound[0]] += 1
            yield passage, *sound


def _each_authority_first(passages: list[Passage]) -> list[Passage]:
    mentions = Counter[str]()

    def turn(passage: Passage) -> int:
        mentions[passage.key] += 1
        return mentions[passage.key]

    return sorted(dict.fromkeys(passages), key=turn)


@cache
def _checker(corpus: str | None) -> Checker:
    return Checker(corpus=corpus)
