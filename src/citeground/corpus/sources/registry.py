"""The sources that `--online` asks."""

from citeground.model.source import Source


def online_sources() -> list[Source]:
    """In the order of asking: those with no quota come first, and leave less for the others."""
    sources: list[Source] = []
    return sources
