"""One reading of a document, which the checks, the guard, a stream and the review share."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from citeground.checks.labels import Labelled, labels_in
from citeground.checks.lineage import Link, links_in
from citeground.claims.alignment.matching import Quoted
from citeground.claims.attribution import quotations
from citeground.claims.prose import Prose
from citeground.jurisdictions.record import with_the_record
from citeground.model.citation import RECORD, Citation
from citeground.model.claim import Quotation
from citeground.model.document import Document

_ENOUGH_TO_DATE_IT = 5


class Examination:
    """What a document says, whatever the corpus holds. Its prose is read only if something asks about it."""

    def __init__(self, document: Document, as_of: date, citations: Sequence[Citation]) -> None:
        self.document, self.text, self.as_of, self.citations = document, document.text, as_of, citations
        self._quoted: dict[Quotation, Quoted] = {}
        self._said: dict[str, bool] = {}

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.text, self.citations, self.document.footnotes)

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(quotations(self.prose))

    @cached_property
    def links(self) -> dict[int, list[Link]]:
        """What one cited decision is said to have done to another, by the place of each of the two."""
        links: dict[int, list[Link]] = {}
        for link in links_in(self.prose):
            for index in (link.earlier, link.later):
                links.setdefault(index, []).append(link)
        return links

    @cached_property
    def labels(self) -> dict[int, Labelled]:
        return labels_in(self.text, self.prose)

    @cached_property
    def papers(self) -> dict[int, str]:
        """The paper of the record that a citation means, by its start, whether or not the record is given."""
        read = with_the_record(self.document, self.citations)
        return {each.start: each.key for each in read if each.key and each.jurisdiction == RECORD}

    def quoted(self, quotation: Quotation) -> Quoted:
        """The quotation's words, ready to be looked for."""
        if quotation not in self._quoted:
            self._quoted[quotation] = Quoted(self.prose.words_of(quotation.start, quotation.end), quotation.is_negated)
        return self._quoted[quotation]

    @cached_property
    def latest_year(self) -> int | None:
        """A brief is about as old as its newest citation."""
        years = [citation.year for citation in self.citations if citation.year]
        return max(years) if len(years) >= _ENOUGH_TO_DATE_IT else None

    def says(self, pattern: str) -> bool:
        """Whether the text, in lower case, has the pattern anywhere. That is quick if it starts with a word."""
        if pattern not in self._said:
            self._said[pattern] = bool(re.search(pattern, self._lowered))
        return self._said[pattern]

    @cached_property
    def _lowered(self) -> str:
        return " ".join(self.text.lower().split())
