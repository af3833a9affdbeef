"""Was the provision changed or struck down around the date?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_amendment(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
