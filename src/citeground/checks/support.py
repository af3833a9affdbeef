"""Does the authority support what it is cited for?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_support(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
