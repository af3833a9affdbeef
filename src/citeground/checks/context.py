"""What every check is given: one mention of an authority, and the context of the whole run."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from citeground.checks.evidence.case import KnownCases
from citeground.checks.evidence.held import Held
from citeground.checks.evidence.namesakes import with_its_whole_name
from citeground.checks.evidence.prints import Prints
from citeground.checks.evidence.quoted_words import Hit
from citeground.checks.evidence.record import NO_RECORD, Record, cited_together
from citeground.checks.examination import Examination
from citeground.checks.rivals import Rivals
from citeground.checks.validity.acknowledgement import Admissions
from citeground.claims.propositions import claim_of
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import RECORD, Citation
from citeground.model.claim import Claim, Compared, Passage, Quotation, Tie, Weight
from citeground.model.forum import Forum
from citeground.model.judgement import Judge, Judgement
from citeground.model.observation import Observation
from citeground.model.progress import counted
from citeground.model.protocols import Holdings

Observed = Iterator[Observation | Passage | Weight | Compared]
"""What a check yields: its observations, and whatever is to be shown beside the citation."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    """What a document is checked for."""

    forum: Forum | None = None
    judge: Judge | None = None
    record: Record = NO_RECORD
    relevance: Callable[[Sequence[Citation], date, Holdings], list[Observation]] | None = None
    """Where there is a question: what the graph says of each citation."""


class Context:
    """One run of the checks over a document, against the corpus as it stands."""

    def __init__(
        self,
        examination: Examination,
        corpus: Holdings,
        occasion: Occasion | None = None,
        known: KnownCases | None = None,
    ) -> None:
        self.examination, self.corpus, self.occasion = examination, corpus, occasion or Occasion()
        self.as_of, self.today = examination.as_of, date.today()
        self.judgements: dict[int, Judgement] = {}
        """By the place of the citation. The judge is asked about them all before the checks run."""
        self.admissions = Admissions(examination)
        found = self._mentions(known or KnownCases())
        self.mentions = list(counted("Looking up authorities", found, len(examination.citations)))

    def _mentions(self, known: KnownCases) -> Iterator["Mention"]:
        citations = self.examination.citations
        by_start = {citation.start: citation for citation in reversed(citations)}
        prints = Prints(citations, self.corpus)
        by_particulars: dict[tuple[object, ...], Held] = {}
        for index, citation in enumerate(citations):
            full = by_start.get(citation.antecedent, citation) if citation.antecedent is not None else citation
            full = full if full.key == citation.key else citation
            full = with_its_whole_name(full, self.examination.text, self.corpus)
            if (particulars := _particulars(full)) not in by_particulars:
                by_particulars[particulars] = Held(full, self.as_of, self.corpus, known, prints)
            yield Mention(self, index, citation, by_particulars[particulars])

    @cached_property
    def quotations(self) -> dict[int | None, list[Quotation]]:
        """The document's quotations, by the place of the citation that answers for each, if any does."""
        by_source = defaultdict(list)
        for quotation in self.examination.quotations:
            by_source[self._likeliest(quotation)].append(quotation)
        return by_source

    def _likeliest(self, quotation: Quotation) -> int | None:
        """Where the document does not plainly say whose words they are, the texts tell."""
        if quotation.is_sure:
            first = quotation.sources[0]
            if self.mentions[first].citation.jurisdiction != RECORD:
                return first
            together = (self.mentions[index] for index in cited_together(self.examination, first))
            return next((each.index for each in together if each.has_verbatim(quotation)), first)
        quoted = self.examination.quoted(quotation)
        found = {index: self.mentions[index].hits(quotation) for index in quotation.sources}
        nearest = {index: hits[0].closeness for index, hits in found.items() if hits and hits[0].is_a_copy_of(quoted)}
        is_likely = quotation.tie is Tie.LIKELY and (nearest or not self.occasion.record.has(quoted))
        otherwise = quotation.sources[0] if is_likely else None
        return max(nearest, key=nearest.__getitem__, default=otherwise)

    @cached_property
    def mentions_by_key(self) -> dict[str | None, list["Mention"]]:
        by_key = defaultdict(list)
        for mention in self.mentions:
            by_key[mention.citation.key].append(mention)
        return by_key

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.examination)

    @cached_property
    def relevance(self) -> list[Observation] | None:
        """The graph is asked once for all of the citations."""
        weigh = self.occasion.relevance
        return weigh(self.examination.citations, self.as_of, self.corpus) if weigh else None


class Mention:
    """One place where a document cites an authority."""

    def __init__(self, context: Context, index: int, citation: Citation, held: Held) -> None:
        self.context, self.examination = context, context.examination
        self.index, self.citation, self.held = index, citation, held
        self.country = jurisdiction(citation.jurisdiction)

    @cached_property
    def claim(self) -> Claim:
        return claim_of(self.examination.prose, self.index)

    @property
    def quotations(self) -> Sequence[Quotation]:
        return self.context.quotations.get(self.index, ())

    def has_verbatim(self, quotation: Quotation) -> bool:
        return any(not hit.alignment.differences for hit in self.hits(quotation)[:1])

    def hits(self, quotation: Quotation) -> list[Hit]:
        """The places where this authority has those words."""
        return self.held.hits(self.examination.quoted(quotation))


def _particulars(full: Citation) -> tuple[object, ...]:
    """Citations that agree in all of these are looked up once."""
    particulars = full.name, full.name_is_inferred, full.year, full.day, full.court, full.docket, full.parallel
    return (
        full.key,
        full.key or (full.text if full.name else full.start),
        full.kind,
        full.form,
        full.acknowledged,
        *particulars,
    )
