"""The sources that `--online` asks."""

from citeground.corpus.sources.cellar.source import Cellar
from citeground.corpus.sources.find_case_law.source import FindCaseLaw
from citeground.model.source import Source


def online_sources() -> list[Source]:
    """In the order of asking: those with no quota come first, and leave less for the others."""
    sources: list[Source] = []
    sources += [FindCaseLaw(), Cellar()]
    return sources
