"""Turn what a search found into the sources that the model is shown and the guard is given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.guard.consulted import Consulted
from citeground.guard.reading import SourceReading
from citeground.guard.sources import Given, Sources, provenance, sources_of
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.courts import court_by_id
from citeground.model.authority import Case, Text
from citeground.model.facts import Fact
from citeground.model.protocols import Holdings
from citeground.reports.hits import when_in_words
from citeground.retrieval.entry import EntryKind
from citeground.retrieval.hit import Hit, passage_of

_LONGEST_PASSAGE = 1500


def consulted(hit: Hit, question: str, corpus: Holdings) -> Consulted:
    passage, opinion = passage_of(hit.entry, question, _LONGEST_PASSAGE)
    hit = _as_cited(hit, corpus)
    return Consulted(
        citation=_citation(hit),
        key=hit.entry.keys[0],
        score=round(hit.score, 4),
        court=hit.court,
        date=when_in_words(hit.entry),
        in_force=hit.status.is_in_force,
        treatment=hit.status.words,
        passage=passage,
        opinion=opinion,
        link=hit.link,
    )


def _as_cited(hit: Hit, corpus: Holdings) -> Hit:
    """A text comes with its whole caption, typos and all, and with whichever address its importer had."""
    entry = hit.entry
    listed = corpus.cases(entry.keys[0]) if entry.jurisdiction == "us" and entry.name else ()
    alike = (case for case in listed if NAMES.likeness(entry.name or "", case) is not Likeness.DIFFERENT)
    if not (case := min((c for c in alike if c.source.may_accuse), key=lambda case: len(case.name), default=None)):
        return hit
    key = next((key for key in case.keys if " U.S. " in key and "LEXIS" not in key), entry.keys[0])
    label = hit.label if key == entry.keys[0] else key.removeprefix("us:")
    return replace(hit, entry=replace(entry, name=case.name, keys=(key,)), label=label)


def _citation(hit: Hit) -> str:
    entry, label = hit.entry, hit.label or ""
    if entry.kind is EntryKind.PROVISION:
        return label
    named = f"{entry.name}, {label}" if entry.name and entry.name not in label else label
    if entry.jurisdiction != "us" or not entry.first:
        return named
    court = court_by_id(entry.court) if entry.court and entry.court != "scotus" else None
    return f"{named} ({f'{court.abbreviation} {entry.first.year}'.strip() if court else entry.first.year})"


def as_sources(hits: Sequence[Hit], day: date, corpus: Holdings) -> Sources:
    """A quotation may come from any part of a source, and not only from the passage that was shown."""
    given = [_given(hit, number, day) for number, hit in enumerate(hits, 1)]
    return sources_of(given, [fact for hit in hits for fact in _beyond_the_corpus(hit, day)], corpus)


def _given(hit: Hit, number: int, day: date) -> Given:
    keys, text = hit.entry.keys, hit.entry.text
    reading = SourceReading(number=number, citation=_citation(hit), keys=tuple(keys), characters=len(text))
    is_a_provision = hit.entry.kind is EntryKind.PROVISION
    return Given(reading=reading, keys=frozenset(keys), texts=(text,), day=day, is_a_provision=is_a_provision)


def _beyond_the_corpus(hit: Hit, day: date) -> Iterator[Fact]:
    entry, source = hit.entry, provenance(day)
    if entry.kind is EntryKind.DECISION:
        record, year = f"graph:{entry.record}", entry.first.year if entry.first else None
        court = entry.court if entry.court and court_by_id(entry.court) else None
        names = (entry.name or hit.label or record,)
        yield Case(keys=entry.keys, names=names, source=source, court=court, year=year, record=record)
        yield Text(of=record, kind=entry.role, body=entry.text, source=source)
