"""Read from one store what later became of a case or a provision."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any

from citeground.corpus.store.connection import IN_COLLECTION, Connection, stored_day
from citeground.model.authority import Case
from citeground.model.history import (
    Cited,
    Invalidation,
    NamedTreatment,
    Remark,
    Revision,
    RevisionKind,
    Treatment,
    TreatmentKind,
)
from citeground.model.keys import split_key

_KINDS: dict[str, TreatmentKind | RevisionKind] = {k: k for k in TreatmentKind} | {k: k for k in RevisionKind}


def treatments(store: Connection, key: str) -> list[Treatment]:
    plain = [] if store.lacks("treatment") else plain_treatments(store, "key = ?", key)
    named = store.rows("SELECT * FROM named_treatment WHERE key = ?", key) if store.has("named_treatment") else []
    return [*plain, *(NamedTreatment(**_treatment(store, row), name=name, point=point) for *row, name, point in named)]


def plain_treatments(store: Connection, condition: str, value: str) -> list[Treatment]:
    rows = store.rows(f"SELECT * FROM treatment WHERE {condition}", value)
    return [Treatment(**_treatment(store, row)) for row in rows]


def _treatment(store: Connection, row: Sequence[Any]) -> dict[str, Any]:
    key, by_name, _, source, kind, by_key, day = row
    return {
        "key": key,
        "kind": TreatmentKind(kind),
        "by_name": by_name,
        "by_key": by_key,
        "on": date.fromisoformat(day),
        "source": store.source(source),
    }


def remarked_keys(store: Connection) -> list[str]:
    rows = store.rows("SELECT DISTINCT key FROM remark ORDER BY 1") if store.has("remark") else []
    return [key for (key,) in rows]


def remarks(store: Connection, key: str, speaker_of: Callable[[str], Case | None]) -> list[Remark]:
    rows = store.rows("SELECT * FROM remark WHERE key = ?", key) if store.has("remark") else []
    return [
        Remark(
            about=_cited(about),
            kind=_KINDS[kind],
            words=words,
            sentence=sentence,
            said_in=said_in,
            source=store.source(source),
            by=_cited(by) if by else None,
            is_on_appeal=bool(is_on_appeal),
            speaker=speaker_of(said_in),
        )
        for _, _, source, kind, words, sentence, said_in, is_on_appeal, about, by in rows
    ]


def _cited(stored: str) -> Cited:
    key, name, court, year, *pin = json.loads(stored)
    return Cited(key=key, name=name, court=court, year=year, pin=next(iter(pin), None))


def revisions(store: Connection, key: str) -> list[Revision]:
    return [*_plain_revisions(store, key), *_invalidations(store, key)]


def _plain_revisions(store: Connection, key: str) -> Iterator[Revision]:
    # Every edition of an act repeats the notes of those before it.
    query = f"""SELECT day, by, pin, kind, max(source) FROM revision WHERE {IN_COLLECTION} AND number = ?
                GROUP BY 1, 2, 3, 4"""
    for day, by, pin, kind, source in store.rows(query, *split_key(key)) if store.has("revision") else ():
        yield Revision(
            key=key, kind=RevisionKind(kind), by=by, on=date.fromisoformat(day), pin=pin, source=store.source(source)
        )


def _invalidations(store: Connection, key: str) -> Iterator[Invalidation]:
    rows = store.rows("SELECT * FROM invalidation WHERE key = ?", key) if store.has("invalidation") else []
    for _, pin, by, _, source, kind, day, point, until in rows:
        yield Invalidation(
            key=key,
            kind=RevisionKind(kind),
            by=by,
            on=date.fromisoformat(day),
            source=store.source(source),
            pin=pin,
            point=point,
            until=stored_day(until),
        )
