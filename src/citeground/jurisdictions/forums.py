"""Find the forum, by its name or in a caption, among every country's courts."""

from dataclasses import replace
from functools import lru_cache

from citeground.jurisdictions.registry import countries, judiciary
from citeground.model.errors import ForumError
from citeground.model.forum import Forum, Origin

_LONGEST_NAME = 300
_LONGEST_HEAD = 5000
_MOST_SHOWN = 6


def forum_named(written: str) -> Forum:
    if not isinstance(written, str):
        raise TypeError(f"forum must be a str, not {type(written).__name__}")
    return _forum_named(" ".join(written.replace("’", "'").split()))


@lru_cache(maxsize=256)
def _forum_named(name: str) -> Forum:
    codes = countries() if 0 < len(name) <= _LONGEST_NAME else ()
    found = [forum for code in codes for forum in judiciary(code).named(name)]
    if len(found) == 1:
        return found[0]
    if found:
        choices = "; ".join(f"{forum.court or forum.region} ({forum.name})" for forum in found[:_MOST_SHOWN])
        raise ForumError(f"the forum {name!r} could be more than one court; name one of: {choices}")
    raise ForumError(
        f"the forum {name[:_LONGEST_NAME]!r} is no court that citeground knows; give a court, a state or a country,"
        ' as in "S.D.N.Y.", "9th Cir.", "Supreme Court of Texas", "EWHC", "Верховний Суд" or "Ohio"'
    )


def forum_in_caption(text: str) -> Forum | None:
    """None unless exactly one country finds a court of its own there."""
    head = text[:_LONGEST_HEAD]
    words = " ".join(head.split())
    codes = (code for code, country in countries().items() if any(word in words for word in country.caption_words))
    found = [forum for code in codes if (forum := judiciary(code).in_caption(head))]
    return replace(found[0], origin=Origin.CAPTION) if len(found) == 1 else None
