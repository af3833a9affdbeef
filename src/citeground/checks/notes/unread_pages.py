"""The rule `no-text`: could every page be read?"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from citeground.model.document import Document
from citeground.model.finding import Rule
from citeground.model.language import phrase, stored
from citeground.model.observation import Observation


def check_readability(document: Document) -> Iterator[Observation]:
    if pages := document.unreadable_pages:
        if document.is_unreadable:
            fact = phrase("No page has readable text, so citations there were not checked")
        elif len(pages) == 1:
            fact = phrase("Page {page} has no readable text, so citations there were not checked", page=pages[0])
        else:
            fact = phrase(
                "Pages {pages} have no readable text, so citations there were not checked", pages=number_list(pages)
            )
        yield Observation.unknown(
            Rule.NO_TEXT, fact, aside=stored(document.unreadable_advice), evidence={"pages": list(pages)}
        )
    elif document.unreadable_advice:
        fact = phrase("Part of the document has no readable text, and was not checked")
        yield Observation.unknown(Rule.NO_TEXT, fact, aside=stored(document.unreadable_advice))


def page_list(pages: Sequence[int]) -> str:
    return (
        phrase("pages {pages}", pages=number_list(pages))
        if len(pages) > 1
        else phrase("page {page}", page=number_list(pages))
    )


def number_list(numbers: Sequence[int]) -> str:
    """The numbers with their runs shortened, as in "1-3, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
