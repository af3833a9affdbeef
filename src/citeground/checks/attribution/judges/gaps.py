"""Signs that the part of a case that a claim rests on is not among what is held."""

from citeground.checks.attribution.passages import SEPARATE_KINDS, cites_a_separate_opinion, pin_pages
from citeground.checks.use import Use
from citeground.model.authority import TextKind
from citeground.model.keys import page_of

_OF_THE_COURT = (TextKind.MAJORITY, TextKind.PLURALITY, TextKind.OPINION)
_SHORTEST_OPINION = 2000


def gap_in_the_text(use: Use) -> str | None:
    """Why a model's doubt should count for nothing, if there is a reason."""
    wording = use.held.wording
    if not use.held.case or wording.is_whole:
        return None
    kinds = {section.kind for copy in wording.copies for section in copy.sections}
    if cites_a_separate_opinion(use.claim):
        if kinds.isdisjoint(SEPARATE_KINDS):
            return "the separate opinion that is cited is not held"
    elif kinds.isdisjoint(_OF_THE_COURT):
        return "the court's own opinion is not held"
    if sum(len(copy.text.body) for copy in wording.copies) < _SHORTEST_OPINION:
        return "only a short text is held, which may be an excerpt"
    return "the cited page is not in the text held" if _lacks_the_pin(use) else None


def _lacks_the_pin(use: Use) -> bool:
    key, pin = use.citation.key, pin_pages(use.citation.pin)
    paged = (copy for copy in use.held.wording.copies if key and copy.paged_by == key)
    marks = [int(label) for copy in paged for _, label in copy.text.pages if label.isdecimal()]
    if not (key and pin and marks):
        return False
    # The first mark ends a page, and the last page may have too few lines to have kept its mark.
    page = int(pin[0])
    return page != page_of(key) and not min(marks) - 1 <= page <= max(marks) + 1
