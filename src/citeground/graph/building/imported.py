"""The opinions that were imported or fetched into a corpus."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

from citeground.corpus.store.reader import Store
from citeground.graph.building.entries import Entry, Shard
from citeground.model.authority import Case, TextKind
from citeground.model.keys import is_docket

_OPINIONS_TO_A_SHARD = 250


@dataclass(frozen=True, slots=True)
class Opinions:
    """They travel with the shard, since a worker may not see the corpus."""

    opinions: Sequence[Entry]

    def entries(self) -> Iterator[Entry]:
        return iter(self.opinions)


def store_shards(path: Path, size: int) -> Iterator[Shard]:
    store = Store(path)
    parts = store.parts_with_texts()
    every_text = sum(texts for _, texts in parts)
    for part, _ in parts:
        records = (of for of, _ in groupby(t.of for t in store.texts_in(part.name) if t.kind is not TextKind.PROVISION))
        while some := list(islice(records, _OPINIONS_TO_A_SHARD)):
            cases = {case.record: case for case in store.cases_filed_as(some)}
            opinions = [entry for of in some if (entry := _entry(store, of, cases.get(of))).text]
            # A part is dated to the second, which does not tell two quick imports apart.
            stamp = repr([str(path.resolve()), part, hashlib.sha256(ascii(opinions).encode()).hexdigest()])
            yield Shard(stamp, f"{path}, {part.name}", Opinions(opinions), size * len(some) // every_text)


def _entry(store: Store, record: str, case: Case | None) -> Entry:
    texts = store.texts(record)
    text = "\n\n".join(dict.fromkeys(text.body for text in texts if text.kind is not TextKind.HEAD_MATTER))
    # A table's own id tells that a changed text is the same decision. Without one, its record is a hash of the text.
    own_id = record if record.startswith("own:") and not record.startswith("own:text/") else None
    if not (case := case or next(iter(store.cases(record)), None)):
        return Entry(text=text, source=texts[0].source.title, id=own_id)
    keys = tuple(key for key in case.keys if not key.startswith(("own:", "ua:")) and not is_docket(key))
    return Entry(
        text=text,
        source=case.source.title,
        id=None if keys else own_id,
        name=case.name,
        court=case.court,
        day=case.decided,
        year=case.year,
        keys=keys,
    )
