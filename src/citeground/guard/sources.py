"""The sources that a model was given to answer from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from citeground.corpus.loose import Loose
from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.corpus.sources.own_tables.table import Table
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.jurisdictions.registry import HINTS
from citeground.model.authority import OWN_TABLES, Case, Fact, Provenance, Provision, Text
from citeground.model.errors import CitegroundError
from citeground.model.protocols import Holdings
from citeground.tables.row import BadRow, Line, Row

Given = str | Mapping[str, object]
# What may be left of a bare citation once its addresses and names are taken away: a year, a court, a pin.
_MOST_LEFT_OVER = 60
_KEY = re.compile(rf"(?:{'|'.join(HINTS)}):\S.{{0,80}}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Sources:
    keys: frozenset[str]
    """Every address that may be cited."""
    texts: tuple[str, ...]
    layer: Loose
    """What they say of themselves. It can confirm a citation, as a firm's own table can."""


def provenance(day: date) -> Provenance:
    return Provenance(id=OWN_TABLES, title="the retrieved sources", origin="", as_of=day, may_accuse=False)


def read_sources(given: Iterable[Given], day: date, corpus: Holdings) -> Sources:
    """A source with no citation of its own stands for the authorities that its text cites, and vouches for none."""
    if isinstance(given, str | Mapping):
        raise TypeError("sources must be a list, of strings or of mappings with a citation and a text")
    table, facts, keys, texts = Table(provenance(day), "retrieved"), list[Fact](), set[str](), []
    for number, source in enumerate(given, 1):
        if isinstance(source, str) and _KEY.fullmatch(source):
            keys.add(source)
            continue
        row = Row(Line(f"source {number}", _cells(source, day)), columns())
        try:
            own = table.read(row)[0]
        except BadRow as error:
            raise CitegroundError(f"{row.place}: {error}") from None
        bodies = [fact.body for fact in own if isinstance(fact, Text)]
        if not any(citations_in(written, day) for written in row.values("citation")):
            keys.update(key for body in bodies for key in cited_keys(body, day))
        facts += own
        texts += bodies
    facts += table.closing_facts()
    keys.update(_keys_of(facts))
    return Sources(keys=with_parallels(keys, corpus), texts=tuple(texts), layer=Loose(facts))


def _cells(source: Given, day: date) -> list[tuple[str, object]]:
    if isinstance(source, Mapping):
        # Chunks of one document share its id.
        return [(str(name), value) for name, value in source.items() if columns().named(str(name)) != "id"]
    if not isinstance(source, str):
        raise TypeError(f"a source must be a str or a mapping, not {type(source).__name__}")
    cited = citations_in(source, day) if len(source) < 5 * _MOST_LEFT_OVER else []
    is_a_citation = len(cited) == 1 and len(source) - _length(cited[0].text, cited[0].name) < _MOST_LEFT_OVER
    return [("citation" if is_a_citation and not cited[0].full_start else "text", source)]


def _length(*written: str | None) -> int:
    return sum(map(len, filter(None, written)))


def cited_keys(text: str, day: date) -> set[str]:
    return {key for cited in citations_in(text, day) for key in (cited.key, *cited.parallel) if key}


def _keys_of(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        if isinstance(fact, Case | Provision):
            yield from fact.keys if isinstance(fact, Case) else (fact.key,)


def with_parallels(keys: Iterable[str], corpus: Holdings) -> frozenset[str]:
    return frozenset(other for key in keys for other in (key, *(k for case in corpus.cases(key) for k in case.keys)))
