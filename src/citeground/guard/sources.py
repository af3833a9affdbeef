"""The sources that a model was given to answer from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from citeground.checks.evidence.volume import covering
from citeground.claims.alignment.locating import Letters
from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.corpus.sources.own_tables.table import Table
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.corpus.supplied.holdings import Loose
from citeground.documents.tables.row import BadRow, Line, Row
from citeground.guard.source_shapes import cells_of
from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.model.authority import OWN_TABLES, Case, Fact, Provenance, Provision, Text
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.keys import country_of
from citeground.model.protocols import Holdings

_HEAD = 2000
_KEY = re.compile(rf"(?:{'|'.join(countries())}):\S.{{0,80}}")


@dataclass(frozen=True, kw_only=True)
class Sources:
    keys: frozenset[str]
    """Every address that may be cited."""
    names: frozenset[str]
    """Those of the cases there."""
    texts: tuple[str, ...]
    layer: Loose
    """What they say of themselves. It can confirm a citation where the corpus is silent."""

    @cached_property
    def days(self) -> dict[str, set[date]]:
        """The days that they give to each number whose rulings are told apart by their days."""
        told = [(key, fact.decided) for fact in self.layer.facts if isinstance(fact, Case) for key in fact.keys]
        cited = (each for text in self.texts for each in citations_in(text, date.today()))
        days: dict[str, set[date]] = {}
        if numbers := {key for key in self.keys if _is_a_rulings_number(key)}:
            for key, day in (*told, *((each.key or "", each.day) for each in cited)):
                if day and key in numbers:
                    days.setdefault(key, set()).add(day)
        return days

    @cached_property
    def letters(self) -> tuple[Letters, ...]:
        """Each text, ready to be searched. Every quotation is sought in them, at every step of a stream."""
        return tuple(map(Letters, self.texts))


def _is_a_rulings_number(key: str) -> bool:
    return country_of(key) in countries() and bool(jurisdiction(country_of(key)).rulings.filed_under(key))


def provenance(day: date) -> Provenance:
    return Provenance(id=OWN_TABLES, title="the retrieved sources", origin="", as_of=day, may_accuse=False)


def read_sources(given: Iterable[object], day: date, corpus: Holdings) -> Sources:
    """A source with no citation of its own stands for the authorities that its text cites, and vouches for none."""
    if isinstance(given, str | Mapping):
        raise TypeError("sources must be a list, of strings or of mappings with a citation and a text")
    table, facts, keys, texts = Table(provenance(day), "retrieved"), list[Fact](), set[str](), []
    for number, source in enumerate(given, 1):
        if isinstance(source, str) and _KEY.fullmatch(source):
            keys.add(source)
            continue
        try:
            row = Row(Line(f"source {number}", cells_of(source, day)), columns())
            own = table.read(row)[0]
        except BadRow as error:
            raise CitegroundError(f"source {number}: {error}") from None
        bodies = [fact.body for fact in own if isinstance(fact, Text)]
        if not any(citations_in(written, day) for written in row.values("citation")):
            own += (fact for body in bodies for fact in _by_its_head(body, day, number))
            keys.update(key for body in bodies for key in cited_keys(body, day))
        facts += own
        texts += bodies
    facts += table.closing_facts()
    keys.update(_keys_of(facts))
    return sources_of(keys, texts, facts, corpus)


def _by_its_head(body: str, day: date, number: int) -> Iterator[Fact]:
    """A retrieved opinion that opens with its own caption and citation is read as a lawyer's download is."""
    from citeground.corpus.supplied.prints import prints_in

    for each in prints_in(Document.from_text(body, "")) if "Court" in body[:_HEAD] or "COURT" in body[:_HEAD] else ():
        yield from each.facts(provenance(day), f"own:retrieved/{number}") if each.head else ()


def cited_keys(text: str, day: date) -> set[str]:
    return {key for cited in citations_in(text, day) for key in (cited.key, *cited.parallel) if key}


def _keys_of(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        if isinstance(fact, Case | Provision):
            yield from fact.keys if isinstance(fact, Case) else (fact.key,)


def sources_of(keys: Set[str], texts: Sequence[str], facts: Sequence[Fact], corpus: Holdings) -> Sources:
    cases = [*(case for key in keys for case in corpus.cases(key)), *(fact for fact in facts if isinstance(fact, Case))]
    return Sources(
        keys=frozenset(keys).union(*(case.keys for case in cases)),
        names=frozenset(name for case in cases for name in case.names),
        texts=tuple(texts),
        layer=Loose(fact for fact in facts if not _is_known_to_be_absent(fact, corpus)),
    )


def _is_known_to_be_absent(fact: Fact, corpus: Holdings) -> bool:
    """A store that took in an invented citation must not vouch for it against a list of all that there are."""
    keys = list(_keys_of([fact]))
    is_held = any(corpus.cases(key) or corpus.provisions(key) for key in keys)
    return not is_held and any(covering(key, corpus) for key in keys)
