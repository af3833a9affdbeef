"""List every quotation of a document, with what came of it."""

from collections import defaultdict
from collections.abc import Iterable

from citeground.checks.context import Context, Mention
from citeground.model.claim import Compared, Quotation, QuotationStatus
from citeground.model.report import CheckedQuotation

# What an authority that is only quoted at second hand shows counts where the one that is cited could not be read.
_MOST_TELLING_FIRST = QuotationStatus.NOT_FOUND, QuotationStatus.DIFFERS, QuotationStatus.MATCHED


def account_for(context: Context, compared: Iterable[tuple[Mention, Compared]]) -> tuple[CheckedQuotation, ...]:
    """In reading order."""
    results = defaultdict(list)
    for mention, each in compared:
        results[each.quotation].append((mention, each.status))
    return tuple(_listed(each, results[each], context) for each in context.examination.quotations)


def _listed(quotation: Quotation, results: list[tuple[Mention, QuotationStatus]], context: Context) -> CheckedQuotation:
    telling = [result for status in _MOST_TELLING_FIRST for result in results if result[1] is status]
    mention, status = (telling or results)[0] if results else (None, _of_no_authority(quotation, context))
    return CheckedQuotation(
        text=quotation.text,
        start=quotation.start,
        end=quotation.end,
        page=context.examination.document.page_at(quotation.start),
        key=mention.citation.key if mention else None,
        status=status,
        cited_at=mention.citation.start if mention else None,
    )


def _of_no_authority(quotation: Quotation, context: Context) -> QuotationStatus:
    """It was not found only if every authority near it could be searched."""
    if context.occasion.record.has(context.examination.quoted(quotation)):
        return QuotationStatus.MATCHED
    near = [context.mentions[index].held for index in quotation.sources]
    was_sought = bool(near) and all(held.wording.copies for held in near)
    return QuotationStatus.NOT_FOUND if was_sought else QuotationStatus.NOT_COMPARED
