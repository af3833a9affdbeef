"""One place where a document cites an authority, with all that the checks of that use need."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from citeground.checks.context import NeedsText
from citeground.checks.evidence.provision import ProvisionLookup
from citeground.checks.evidence.quoted_words import Hit, hits
from citeground.checks.evidence.texts import Wording, case_wording, provision_wording, twins
from citeground.claims.alignment.matching import Quoted
from citeground.claims.attribution import quotations
from citeground.claims.propositions import claim_of
from citeground.claims.prose import Prose
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.claim import Claim, Quotation
from citeground.model.protocols import Holdings


class Held:
    """What the corpus has of a cited authority. Its uses share this, and nothing is read until one asks."""

    def __init__(
        self, full: Citation, case: Case | None, provision: ProvisionLookup | None, holdings: Holdings, as_of: date
    ) -> None:
        self.full, self.case, self.provision = full, case, provision
        self._holdings, self._as_of = holdings, as_of
        self._hits: dict[Quoted, list[Hit]] = {}

    @cached_property
    def records(self) -> list[Case]:
        """Each source's record of the case."""
        return twins(self.case, self.full, self._holdings) if self.case else []

    @property
    def need(self) -> NeedsText:
        return NeedsText(tuple(case.record for case in self.records if case.record))

    @cached_property
    def wording(self) -> Wording:
        if not self._holdings.has_texts():
            return Wording()
        if self.provision and self.provision.provision:
            key, is_settled = self.provision.provision.key, self.provision.is_settled
            return provision_wording(key, self._as_of, is_settled, self._holdings)
        return case_wording(self.records, self._holdings)

    def hits(self, quoted: Quoted) -> list[Hit]:
        if quoted not in self._hits:
            self._hits[quoted] = hits(quoted, self.wording.copies)
        return self._hits[quoted]


class Reading:
    """A document's uses. Its prose is read only if a check asks about it."""

    def __init__(self, text: str, citations: Sequence[Citation], held: Sequence[Held]) -> None:
        self.text, self._citations = text, citations
        self._quoted: dict[Quotation, Quoted] = {}
        self.uses = [Use(self, index, citation, held[index]) for index, citation in enumerate(citations)]

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.text, self._citations)

    @cached_property
    def quotations(self) -> dict[int, list[Quotation]]:
        """By the place of the citation that answers for each."""
        by_source = defaultdict(list)
        for quotation in quotations(self.prose):
            by_source[self._likeliest(quotation)].append(quotation)
        return by_source

    def _likeliest(self, quotation: Quotation) -> int:
        """Where the document does not plainly say whose words they are, the texts tell."""
        if quotation.is_sure:
            return quotation.sources[0]
        nearest = {
            index: found[0].closeness for index in quotation.sources if (found := self.uses[index].hits(quotation))
        }
        return max(nearest, key=nearest.__getitem__, default=quotation.sources[0])

    def quoted(self, quotation: Quotation) -> Quoted:
        if quotation not in self._quoted:
            self._quoted[quotation] = Quoted(self.prose.words_of(quotation.start, quotation.end), quotation.is_negated)
        return self._quoted[quotation]


class Use:
    def __init__(self, reading: Reading, index: int, citation: Citation, held: Held) -> None:
        self.reading, self.index = reading, index
        self.citation, self.held = citation, held

    @cached_property
    def claim(self) -> Claim:
        return claim_of(self.reading.prose, self.index)

    @property
    def quotations(self) -> Sequence[Quotation]:
        return self.reading.quotations.get(self.index, ())

    def hits(self, quotation: Quotation) -> list[Hit]:
        """Where this authority has those words."""
        return self.held.hits(self.reading.quoted(quotation))
