"""Real decisions with what each cites, and questions cut from them with the citations masked."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path

from benchmarks.data_sets import read_rows
from citeground import Citation, extract
from citeground.corpus.layers import builtin_corpus
from citeground.model.keys import is_open

QUESTION_WORDS = 60
_FEWEST_CITED, _FEWEST_WORDS = 3, 300
_SHARED_BY_TWINS = 0.5
_PARTIES = re.compile(r"(?:[A-Z][\w.'&,-]* ){1,6}v\. (?:[A-Z][\w.'&,-]* ?){1,6}")
_ACTS = re.compile(
    r"\b(?:[А-ЯІ]{1,3}[КП]|КЗпП|КУпАП|КАС|ст|[Сс]татт\w+)\b|[А-ЯІ]\w+ (?:\w+ )?кодекс\w*|[Кк]одекс\w*(?: \w+){0,4}"
    r"|Закон\w* України\s*[«\"“„][^»\"”]{0,200}"
)
_NUMBERED = re.compile(r"\S*[0-9]\S*")


@dataclass(frozen=True, eq=False)
class Decision:
    id: str
    case: str
    """The decisions of one case, at each instance, share it."""
    text: str
    citations: tuple[Citation, ...]
    own: str | None = None
    """The key by which others cite it."""
    name: str = ""

    @cached_property
    def cites(self) -> tuple[str, ...]:
        keys = {_official(each.key) for each in self.citations if each.key and not is_open(each.key)}
        return tuple(sorted(keys - {self.own, f"ua:справа № {self.case}"}))

    @cached_property
    def masked(self) -> list[str]:
        """Its words without citations, numbers, or the names of acts, of cited cases and of its own parties."""
        letters = list(self.text)
        for each in self.citations:
            start, end = each.start if each.full_start is None else each.full_start, each.full_end or each.end
            letters[start:end] = " " * (end - start)
        text = _NUMBERED.sub(" ", _ACTS.sub(" ", _PARTIES.sub(" ", "".join(letters))))
        names = " ".join([self.name, *(each.name or "" for each in self.citations if each.kind == "case")])
        parties = set(re.findall(r"\w{3,}", names.lower()))
        words = (word for word in text.split() if any(map(str.isalpha, word)))
        return [word for word in words if not (word[0].isupper() and re.match(r"\w*", word.lower())[0] in parties)]

    @property
    def can_be_asked(self) -> bool:
        return len(self.cites) >= _FEWEST_CITED and len(self.masked) >= _FEWEST_WORDS

    def questions(self, count: int) -> list[str]:
        """Stretches from its middle three fifths, which hold the facts and the reasoning."""
        words, chance = self.masked, random.Random(self.id)
        starts = (chance.randrange(len(words) // 5, len(words) * 4 // 5 - QUESTION_WORDS) for _ in range(count))
        return [" ".join(words[start : start + QUESTION_WORDS]) for start in starts]


@cache
def ukrainian(data: Path) -> list[Decision]:
    rows = read_rows(data / "ua/decisions.jsonl.xz")
    return without_twins(
        [
            Decision(f"ua-{n}", row["case_number"] or f"ua-{n}", row["text"], tuple(extract(row["text"], day)))
            for n, row in enumerate(rows)
            for day in [date.fromisoformat(row["date"]) if row["date"] else None]
        ]
    )


@cache
def american(data: Path) -> list[Decision]:
    """The Supreme Court's, from 1922 to 1944, in order of time."""
    decisions = []
    dated = (row for row in read_rows(data / "us/opinions/scotus_1922_1944.jsonl.xz") if row["year"])
    for row in sorted(dated, key=lambda row: row["year"]):
        text = re.sub(r"\{\{\*[^}]*\}\}", "", "\n".join(opinion["text"] for opinion in row["opinions"]))
        own = _official(f"us:{row['citations'][0]}") if row["citations"] else None
        cited = tuple(extract(text, date(int(row["year"]), 12, 31)))
        number = str(row["cl_cluster_id"])
        decisions.append(Decision(f"us-{number}", own or number, text, cited, own, row["name"]))
    return without_twins(decisions)


def without_twins(decisions: list[Decision]) -> list[Decision]:
    """One of each case, and of each group that is mostly the same words: a twin would give the answer away."""
    kept: list[Decision] = []
    cases: set[str] = set()
    holders: dict[str, list[int]] = {}
    for decision in decisions:
        words = decision.text.lower().split()
        # The same sample of every text: the runs of five words that open with a word of eight letters.
        runs = {" ".join(words[at : at + 5]) for at, word in enumerate(words) if len(word) == 8}
        shared = Counter(holder for run in runs for holder in holders.get(run, ()))
        if decision.case in cases or max(shared.values(), default=0) > _SHARED_BY_TWINS * len(runs):
            continue
        for run in runs:
            holders.setdefault(run, []).append(len(kept))
        cases.add(decision.case)
        kept.append(decision)
    return kept


@cache
def _official(key: str) -> str:
    return next((case.keys[0] for case in builtin_corpus().cases(key)), key)
