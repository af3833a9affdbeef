"""One result of a search."""

from dataclasses import dataclass
from datetime import date

from citeground.corpus.opinions import sections
from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.model.authority import Provenance, Text, TextKind
from citeground.model.citation import Citation, Kind
from citeground.retrieval.entry import Entry, EntryKind
from citeground.retrieval.lay_words import in_legal_words
from citeground.retrieval.lexical import best_matches, whole_sentences
from citeground.retrieval.terms import stems

_MOST_TERMS = 64
_SHORTEST_PASSAGE = 160
_ASIDE = (TextKind.DISSENT, TextKind.HEAD_MATTER)
_UNSTATED = (TextKind.PROVISION, TextKind.OPINION)


@dataclass(frozen=True, slots=True)
class Status:
    is_in_force: bool | None
    """On the day asked about. None where no source can say, as of nearly every case."""
    words: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit:
    entry: Entry
    """With its whole text."""
    label: str | None
    """The address as a lawyer would write it."""
    court: str | None
    """The court's name."""
    link: str | None
    score: float
    """From 0 to 1, on the same scale for every question: how fully the text has its words, the rare ones most."""
    similarity: float | None
    """The cosine of the two embeddings, where there is a model. Each model has its own scale."""
    fit: float | None = None
    """From 0 to 1, how likely it is to answer: 1 if the question cites it. None if only its score is known."""
    status: Status
    passage: str
    opinion: TextKind | None
    """Which of a case's opinions the passage is from, where that is known."""

    @property
    def key(self) -> str | None:
        return next(iter(self.entry.keys), None)


def hit_of(
    entry: Entry, question: str, status: Status, score: float, similarity: float | None, fit: float | None
) -> Hit:
    citation = citation_of(entry)
    country = jurisdiction(citation.jurisdiction) if citation else None
    passage, opinion = passage_of(entry, question)
    return Hit(
        entry=entry,
        label=country.label(citation) if country and citation else None,
        court=entry.court and court_name(entry.court, entry.jurisdiction),
        link=country.link(citation) if country and citation else None,
        score=score,
        similarity=similarity,
        fit=fit,
        status=status,
        passage=passage,
        opinion=opinion,
    )


def citation_of(entry: Entry) -> Citation | None:
    """As a document would cite it; None if it has no address."""
    if not entry.keys or (code := entry.keys[0].partition(":")[0]) not in countries():
        return None
    is_case = entry.kind is not EntryKind.PROVISION
    return Citation(
        key=entry.keys[0],
        parallel=entry.keys[1:],
        kind=Kind.CASE if is_case else Kind.STATUTE,
        jurisdiction=code,
        name=entry.name,
        year=entry.first.year if is_case and entry.first else None,
        text=entry.keys[0].partition(":")[2],
        start=0,
        end=0,
    )


def court_name(court: str, code: str | None) -> str:
    """A court that is held by its name, and not by an id, stays as it is."""
    is_id = court.isascii() and " " not in court
    return jurisdiction(code).court_name(court) if is_id and code in countries() and code else court


def passage_of(entry: Entry, question: str, length: int = _SHORTEST_PASSAGE) -> tuple[str, TextKind | None]:
    """Of about that length, with its opinion. The court's words come before a dissent's, unless they match far less."""
    nowhere = Provenance(id="", title=entry.source, origin="", as_of=date.min, may_accuse=False)
    parts = sections(Text(of=entry.record, kind=entry.role, body=entry.text, source=nowhere))
    terms = stems(in_legal_words(question) if entry.kind is EntryKind.PROVISION else question)[:_MOST_TERMS]
    found = [
        (match.score / (2 if part.kind in _ASIDE else 1), part, match.start, match.end)
        for part in parts
        for match in best_matches(terms, entry.text, 1, part.start, part.end)
    ]
    _, part, start, end = max(found, key=lambda each: each[0], default=(0, parts[0], 0, 0))
    words = entry.text[part.start : part.end]
    start, end = max(0, start - part.start), end - part.start
    if length > _SHORTEST_PASSAGE:
        start = max(0, min(start - max(0, length - end + start) // 3, len(words) - length))
    # In a text whose lines were wrapped, each line passes for a sentence.
    start, end = whole_sentences(words, start, min(len(words), max(end, start + length)))
    return " ".join(words[start:end].split()), None if part.kind in _UNSTATED else part.kind
