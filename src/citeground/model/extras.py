"""Name the optional install that a feature needs, before its import fails."""

from importlib.util import find_spec

from citeground.model.errors import CitegroundError


def require(extra: str, feature: str, *modules: str) -> None:
    """`feature` is the subject of the message, as in "the graph"."""
    if not all(map(find_spec, modules)):
        raise CitegroundError(f'{feature} needs the {extra} extra: pip install ".[{extra}]" in citeground\'s folder')
