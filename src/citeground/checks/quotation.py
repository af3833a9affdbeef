"""Are the quoted words the authority's?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_quotation(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
