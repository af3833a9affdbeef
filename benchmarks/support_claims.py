"""Claims whose truth is known without labels: what courts cite other opinions for, and two ways to spoil each.

A court's claim is taken as sound. It is spoiled by giving it another case that the same opinion cites elsewhere, or
by negating it. Both labels are noisy: a court can cite loosely, and the other case can say the same thing.
"""

import random
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from benchmarks.data_sets import Row, read_rows
from citeground.checks.attribution.assertions import Assertion, assertion_of
from citeground.checks.attribution.passages import passages_to_judge
from citeground.checks.context import Context, Mention
from citeground.checks.examination import Examination
from citeground.corpus.folder import CorpusFolder
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.claim import Passage
from citeground.model.document import Document

_SINCE = "1970"
_MOST_FROM_AN_OPINION = 3
_ELSEWHERE = 2000
_RUN = 8
_QUOTATION = re.compile(r"[\"“](?:[^\s\"“”]+\s+){3}")
_COMMENT = re.compile(r"\b(?:[Ww]e|I|[Oo]ur|us|[Tt]h(?:is|at|e) Court|v|opinions?|dissent\w*|[Tt]hat case|See)\b")
_DENIAL = re.compile(r"(?<=\bcan)not\b| not\b(?! only)| never\b")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|must|may|should|will|would|can|could)\b")


class Example(NamedTuple):
    statement: str
    passages: list[Passage]
    wrong_passages: list[Passage]
    negated: str | None
    is_held_out: bool
    """Claims of one opinion are on the same side."""


def examples(data: Path, corpus: Path) -> Iterator[Example]:
    """`corpus` has `us/opinions` imported. The order is random, and the same every time."""
    rows = [
        row
        for name in ("modern", "scotus_treated")
        for row in read_rows(data / f"us/opinions/{name}.jsonl.xz")
        if str(row.get("date") or row.get("year") or _SINCE) >= _SINCE
    ]
    random.Random(0).shuffle(rows)
    seen: set[str] = set()
    for number, row in enumerate(rows):
        draw = random.Random(number)
        with CorpusFolder(corpus).snapshot() as holdings:
            document, today = Document.from_text(_text(row)), date.today()
            uses = Context(Examination(document, today, scan(document, today, holdings)), holdings).mentions
            own = {f"us:{cite}" for cite in row.get("citations") or ()}
            uses = [use for use in uses if use.held.case and own.isdisjoint(use.held.case.keys)]
            uses = [use for use in uses if use.held.wording.copies]
            draw.shuffle(uses)
            made = (_example(use, uses, draw, number % 3 == 0) for use in uses)
            fresh = {one.statement: one for one in made if one and one.statement not in seen}
        for example in list(fresh.values())[:_MOST_FROM_AN_OPINION]:
            seen.add(example.statement)
            yield example


def _text(row: Row) -> str:
    text = row.get("text") or "\n".join(opinion["text"] for opinion in row["opinions"])
    return re.sub(r"\{\{\*\w+\}\} ?", "", text).replace("\n", "\n\n")


def _example(use: Mention, uses: list[Mention], draw: random.Random, is_held_out: bool) -> Example | None:
    assertion = assertion_of(use.claim, use.citation)
    if not isinstance(assertion, Assertion) or assertion.is_opposite or _QUOTATION.search(use.claim.proposition):
        return None
    if not _is_like_a_briefs(use, assertion.statement):
        return None
    near = {other.held.case for other in uses if abs(other.citation.start - use.citation.start) < _ELSEWHERE}
    others = [other for other in uses if other.held.case not in near]
    if not others:
        return None
    statement, other = assertion.statement, draw.choice(others)
    passages = passages_to_judge(statement, use.claim, use.citation.pin, use.held.wording.copies)
    wrong = passages_to_judge(statement, use.claim, other.citation.pin, other.held.wording.copies)
    if not passages or not wrong or any(_runs(statement) & _runs(passage.text) for passage in passages):
        return None
    return Example(statement, passages, wrong, _negated(statement), is_held_out)


def _is_like_a_briefs(use: Mention, statement: str) -> bool:
    """A parenthetical, or a rule with a pin cite after it. A court's comment on a case claims no support."""
    prose = use.examination.prose
    cluster = prose.cluster_before(use.citation.start)
    follows = bool(use.citation.pin and cluster and prose.is_a_sentence(cluster))
    return (follows or use.claim.is_parenthetical) and not _COMMENT.search(statement) and statement[0].isalpha()


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}


def _negated(statement: str) -> str | None:
    if _DENIAL.search(statement):
        return _DENIAL.sub("", statement, count=1)
    return _AUXILIARY.sub(r"\g<0> not", statement, count=1) if _AUXILIARY.search(statement) else None
