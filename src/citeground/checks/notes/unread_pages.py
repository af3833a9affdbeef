"""Could every page be read, and how surely?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Severity


def check_readability(document: Document) -> Iterator[Finding]:
    if pages := document.unreadable_pages:
        where = (
            "No page has"
            if document.is_unreadable
            else f"{page_list(pages).capitalize()} {'has' if len(pages) == 1 else 'have'} no"
        )
        message = f"{where} readable text, so citations there were not checked. {document.unreadable_advice}"
        yield Finding(Rule.NO_TEXT, Severity.UNCHECKED, message.strip(), {"pages": list(pages)})
    elif document.unreadable_advice:
        message = f"Part of the document has no readable text, and was not checked. {document.unreadable_advice}"
        yield Finding(Rule.NO_TEXT, Severity.UNCHECKED, message)


def page_list(pages: Sequence[int]) -> str:
    return f"page{'s' * (len(pages) > 1)} {number_list(pages)}"


def number_list(numbers: Sequence[int]) -> str:
    """ "1-3, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def allow_for_ocr(finding: Finding) -> Finding:
    """One misread digit can turn any sound citation into an impossible one."""
    if finding.severity is not Severity.WRONG:
        return finding
    message = f"{finding.message} This page was read by OCR, so compare the citation with the original."
    return replace(finding, severity=Severity.SUSPECT, message=message)
