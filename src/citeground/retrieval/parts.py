"""List what there is to index: the texts of a corpus, and the decisions of a graph."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING

from citeground.corpus.store.reader import Store
from citeground.jurisdictions.registry import countries
from citeground.model.authority import Case, Text, TextKind
from citeground.model.keys import split_key
from citeground.model.protocols import Holdings
from citeground.retrieval.entry import Entry, EntryKind, Part, days_of

if TYPE_CHECKING:
    from citeground.graph.store import Decision, Graph

_STEP = 200
# A store dates its parts to the second, so one that is this new may yet be replaced by its double.
_TOO_NEW = timedelta(seconds=1)


def corpus_parts(stores: Sequence[Store], corpus: Holdings) -> list[Part]:
    now = datetime.now(UTC)
    return [
        Part(
            json.dumps([store.path.name, part.name, part.written.isoformat(), part.facts]),
            texts,
            partial(_entries, store, part.name, stores, corpus),
            is_settled=abs(now - part.written) > _TOO_NEW,
        )
        for store in stores
        for part, texts in store.parts_with_texts()
    ]


def graph_parts(graph: "Graph", share: float, corpus: Holdings) -> list[Part]:
    def entries(batch: str) -> Iterator[Entry]:
        return (_of_decision(str(n), each, corpus) for n, each in enumerate(graph.decisions(batch, share)))

    # A batch changes only by losing the decisions that a later one replaces.
    return [
        Part(json.dumps([batch, size, share]), round(size * share), partial(entries, batch))
        for batch, size in graph.batches.items()
    ]


def _entries(store: Store, part: str, stores: Sequence[Store], corpus: Holdings) -> Iterator[Entry]:
    texts, refs = store.texts_in(part), map(str, count())
    while step := list(islice(texts, _STEP)):
        records = {text.of for text in step if text.kind is not TextKind.PROVISION}
        cases: dict[str | None, Case] = {}
        for holder in (store, *stores):
            if missing := records.difference(cases):
                cases |= {case.record: case for case in holder.cases_filed_as(missing)}
        for text in step:
            if text.kind is TextKind.PROVISION:
                yield _of_provision(next(refs), text, corpus)
            else:
                yield _of_opinion(next(refs), text, cases.get(text.of) or next(iter(corpus.cases(text.of)), None))


def _of_provision(ref: str, text: Text, corpus: Holdings) -> Entry:
    act, end = corpus.act(split_key(text.of)[0]), text.period.end
    return Entry(
        ref=ref,
        kind=EntryKind.PROVISION,
        record=text.of,
        text=text.body,
        source=text.source.title,
        role=text.kind,
        keys=(text.of,),
        name=act.title if act else None,
        jurisdiction=_country(text.of),
        first=text.period.start,
        last=end - timedelta(days=1) if end and end > date.min else end,
    )


def _of_opinion(ref: str, text: Text, case: Case | None) -> Entry:
    keys = tuple(filter(_country, case.keys if case else (text.of,)))
    first, last = days_of(case.decided, case.year) if case else (None, None)
    return Entry(
        ref=ref,
        kind=EntryKind.OPINION,
        record=text.of,
        text=text.body,
        source=text.source.title,
        role=text.kind,
        keys=keys,
        name=case.name if case else None,
        jurisdiction=_country(keys[0]) if keys else "ua" if _is_cyrillic(text.body) else None,
        court=case.court if case else None,
        first=first,
        last=last,
    )


def _of_decision(ref: str, decision: "Decision", corpus: Holdings) -> Entry:
    first, last = days_of(decision.day, decision.year)
    listed = (case for key in decision.keys for case in corpus.cases(key))
    return Entry(
        ref=ref,
        kind=EntryKind.DECISION,
        record=decision.id,
        text=decision.text,
        source=decision.source,
        keys=decision.keys,
        name=decision.name,
        jurisdiction=decision.jurisdiction,
        court=decision.court or next((case.court for case in listed if case.court), None),
        first=first,
        last=last,
        cites=decision.cites,
    )


def _country(key: str) -> str | None:
    code = key.partition(":")[0]
    return code if code in countries() else None


def _is_cyrillic(text: str) -> bool:
    return sum(map(text.count, "аеио")) > sum(map(text.count, "aeio"))
