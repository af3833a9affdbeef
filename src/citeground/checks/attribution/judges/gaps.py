"""Signs that the part of a case that a claim rests on is not among what is held."""

from citeground.checks.attribution.passages import cites_a_separate_opinion
from citeground.checks.context import Mention
from citeground.jurisdictions.pins import first_pages
from citeground.model.keys import page_of
from citeground.model.language import phrase

_SHORTEST_OPINION = 2000


def gap_in_the_text(mention: Mention) -> str | None:
    """Why a model's doubt should count for nothing, if there is a reason."""
    wording = mention.held.wording
    if not mention.held.case or wording.is_whole:
        return None
    kinds = {section.kind for copy in wording.copies for section in copy.sections}
    if cites_a_separate_opinion(mention.claim):
        if not any(kind.is_separate for kind in kinds):
            return phrase("the separate opinion that is cited is not held")
    elif not any(kind.is_the_courts for kind in kinds):
        return phrase("the court's own opinion is not held")
    if sum(len(copy.text.body) for copy in wording.copies) < _SHORTEST_OPINION:
        return phrase("only a short text is held, which may be an excerpt")
    return phrase("the cited page is not in the text held") if _lacks_the_pin(mention) else None


def _lacks_the_pin(mention: Mention) -> bool:
    key, pin = mention.citation.key, first_pages(mention.citation.pin)
    paged = (copy for copy in mention.held.wording.copies if key and copy.paged_by == key)
    marks = [int(label) for copy in paged for _, label in copy.text.pages if label.isdecimal()]
    if not (key and pin and marks):
        return False
    # The first mark ends a page, and the last page may have too few lines to have kept its mark.
    page = pin[0]
    return page != page_of(key) and not min(marks) - 1 <= page <= max(marks) + 1
