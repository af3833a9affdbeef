"""Is the pin page in the case?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_pin(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
