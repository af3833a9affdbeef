"""Does the case bind the forum?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_jurisdiction(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
