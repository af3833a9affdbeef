"""The sources that a model was given to answer from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from citeground.checks.evidence.volume import covering
from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted
from citeground.corpus.layers import builtin_corpus
from citeground.corpus.sources.own_tables.citing import citations_in, cited_by
from citeground.corpus.sources.own_tables.table import Table
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.corpus.supplied.holdings import Loose
from citeground.documents.tables.row import BadRow, Line, Row
from citeground.guard.figures import Figure, figures_in
from citeground.guard.reading import SourceReading
from citeground.guard.source_shapes import HEADING, Shape, label_of, shape_of
from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.authority import OWN_TABLES, Case, Provenance, Provision, Text, TextKind
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.facts import Fact
from citeground.model.keys import country_of, holds, split_key
from citeground.model.language import say
from citeground.model.protocols import Holdings

_HEAD = 2000
_LONGEST_HEADING = 300


@dataclass(frozen=True, kw_only=True, eq=False)
class Given:
    """One source. What is read from its texts is kept, since a stream asks again at every step."""

    reading: SourceReading
    keys: frozenset[str]
    """Its own addresses."""
    texts: tuple[str, ...]
    day: date
    is_a_provision: bool = False
    urls: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.reading.citation or f"[{self.reading.number}]"

    @cached_property
    def letters(self) -> tuple[Letters, ...]:
        return tuple(map(Letters, self.texts))

    @cached_property
    def figures(self) -> list[tuple[str, Figure]]:
        return [(text, figure) for text in self.texts for figure in figures_in(text)]

    @cached_property
    def citations(self) -> list[Citation]:
        return [cited for text in self.texts for cited in scan(Document.from_text(text), self.day, builtin_corpus())]

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """What its texts cite. A bare article in a provision is one of the same act."""
        keys = {key for cited in self.citations for key in (cited.key, *cited.parallel) if key}
        acts = {split_key(key)[0] for key in self.keys if self.is_a_provision and "/" in key}
        bare = {split_key(each.key)[1] for each in self.citations if each.key and ":?/" in each.key and not each.name}
        return frozenset(keys | {f"{act}/{number}" for act in acts for number in bare})

    @cached_property
    def heading(self) -> str | None:
        lines = (text[:_LONGEST_HEADING].partition("\n") for text in self.texts if self.is_a_provision)
        found = (HEADING.match(line) for line, is_whole, _ in lines if is_whole)
        return next((each["words"].strip(" *") for each in found if each and each["words"]), None)


@dataclass(frozen=True, kw_only=True)
class Sources:
    given: tuple[Given, ...]
    keys: frozenset[str]
    """The addresses of what was retrieved."""
    names: frozenset[str]
    """Those of the cases there."""
    overruling: frozenset[str]
    """The addresses of the decisions that the corpus says undid one of them."""
    layer: Loose
    """What they say of themselves. It can confirm a citation where the corpus is silent."""

    def has(self, key: str) -> bool:
        """It was retrieved, or a provision of it was."""
        return key in self.keys or any(holds(key, each) for each in self.keys)

    def of(self, key: str | None) -> list[Given]:
        return [each for each in self.given if key in each.keys]

    def having(self, quoted: Quoted) -> list[Given]:
        return [each for each in self.given if any(map(quoted.is_in, each.letters))]

    @cached_property
    def texts(self) -> tuple[str, ...]:
        return tuple(text for each in self.given for text in each.texts)

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """What their texts cite. It may be cited in turn, but they do not confirm it."""
        return frozenset[str]().union(*(each.mentioned for each in self.given))

    @cached_property
    def days(self) -> dict[str, set[date]]:
        """The days that they give to each number whose rulings are told apart by their days."""
        told = [(key, fact.decided) for fact in self.layer.facts if isinstance(fact, Case) for key in fact.keys]
        cited = (each for source in self.given for each in source.citations)
        days: dict[str, set[date]] = {}
        if numbers := {key for key in self.keys if _is_a_rulings_number(key)}:
            for key, day in (*told, *((each.key or "", each.day) for each in cited)):
                if day and key in numbers:
                    days.setdefault(key, set()).add(day)
        return days


def _is_a_rulings_number(key: str) -> bool:
    return country_of(key) in countries() and bool(jurisdiction(country_of(key)).rulings.filed_under(key))


def provenance(day: date) -> Provenance:
    return Provenance(id=OWN_TABLES, title="the retrieved sources", origin="", as_of=day, may_accuse=False)


def read_sources(given: Iterable[object], day: date, corpus: Holdings) -> Sources:
    """A source with no citation of its own stands for the authorities that its text cites, and vouches for none."""
    if isinstance(given, str | Mapping):
        raise TypeError("sources must be a list, of strings or of mappings with a citation and a text")
    table, facts, keys, read = Table(provenance(day), "retrieved"), list[Fact](), set[str](), []
    for number, source in enumerate(given, 1):
        try:
            shape = shape_of(source, day)
            own, cited, unread = _facts_of(shape, table, day, number)
        except BadRow as error:
            raise CitegroundError(f"source {number}: {error}") from None
        read.append(_given(number, shape, own, cited, unread, day, corpus))
        if not cited:
            keys.update(key for text in (*read[-1].texts, *shape.mentioned) for key in cited_keys(text, day))
        facts += own
    facts += table.closing_facts()
    return sources_of(read, facts, corpus, keys.union(_keys_of(facts)))


def _facts_of(shape: Shape, table: Table, day: date, number: int) -> tuple[list[Fact], list[Citation], list[str]]:
    """Also its own citations, and those that could not be read."""
    # With an id of its own, a chunk that was retrieved twice is read twice.
    row = Row(Line(f"source {number}", [*shape.cells, ("id", f"source-{number}")]), columns())
    if key := shape.key:
        text, source, label = row.text("text"), provenance(day), label_of(key)
        cited = [each for each in citations_in(label, day) if each.key == key]
        if text and cited and cited[0].kind is Kind.CASE:
            return _facts_of(Shape([("citation", label), *shape.cells]), table, day, number)
        facts: list[Fact] = []
        if text:
            facts = [Provision(key=key, source=source), Text(of=key, kind=TextKind.PROVISION, body=text, source=source)]
        bare = Citation(key=key, kind=Kind.STATUTE, jurisdiction=country_of(key), text=label, start=0, end=0)
        return facts, cited or [bare], []
    facts, unread = table.read(row)
    if not (cited := cited_by(row, day).own):
        facts += [fact for each in facts if isinstance(each, Text) for fact in _by_its_head(each.body, day, number)]
    return facts, cited, [*unread, *shape.unread]


def _given(
    number: int, shape: Shape, facts: list[Fact], cited: list[Citation], unread: list[str], day: date, corpus: Holdings
) -> Given:
    written = (key for each in cited for key in (each.key, *each.parallel) if key)
    keys = tuple(key for key in dict.fromkeys([*written, *_keys_of(facts)]) if country_of(key) in countries())
    texts = tuple(dict.fromkeys(fact.body for fact in facts if isinstance(fact, Text)))
    label = jurisdiction(cited[0].jurisdiction).label(cited[0]) if cited else next(map(label_of, keys), None)
    case = next((fact for fact in facts if isinstance(fact, Case)), None)
    if label and case and label not in case.name:
        label = f"{case.name}, {label}"
    notes = [say("“{words}” was not read as a citation.", words=each[:80]) for each in unread[:1]]
    if not keys:
        notes.append(say("It does not say which authority it is, so it confirms none; give it a citation."))
    elif _are_known_to_be_absent(keys, corpus):
        notes.append(say("Other sources have no such authority, so it does not confirm its own citation."))
    if not texts:
        notes.append(say("It has no text, so no quotation or figure can be compared with it."))
    reading = SourceReading(
        number=number, citation=label, keys=keys, characters=sum(map(len, texts)), note=" ".join(notes)
    )
    return Given(
        reading=reading,
        keys=frozenset(keys).union(*(case.keys for key in keys for case in corpus.cases(key))),
        texts=texts,
        day=day,
        is_a_provision=bool(cited) and cited[0].kind is not Kind.CASE,
        urls=tuple(shape.urls),
    )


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


def sources_of(
    given: Sequence[Given], facts: Sequence[Fact], corpus: Holdings, more: Set[str] = frozenset()
) -> Sources:
    keys = frozenset(more).union(*(each.keys for each in given))
    cases = [*(case for key in keys for case in corpus.cases(key)), *(fact for fact in facts if isinstance(fact, Case))]
    keys = keys.union(*(case.keys for case in cases))
    return Sources(
        given=tuple(given),
        keys=keys,
        names=frozenset(name for case in cases for name in case.names),
        overruling=frozenset(each.by_key for key in keys for each in corpus.treatments(key) if each.by_key),
        layer=Loose(fact for fact in facts if not _are_known_to_be_absent(list(_keys_of([fact])), corpus)),
    )


def _are_known_to_be_absent(keys: Sequence[str], corpus: Holdings) -> bool:
    """A store that took in an invented citation must not vouch for it against a list of all that there are."""
    is_held = any(corpus.cases(key) or corpus.provisions(key) or corpus.act(key) for key in keys)
    return not is_held and any(covering(key, corpus) for key in keys)
