"""Does the provision have the cited subsection?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.use import Use


def check_subsection(use: Use, context: Context) -> Outcome:
    yield NotRun("no text")
