"""The US courts, as the core sees them."""

from citeground.jurisdictions.us.judiciary.caption import forum_in_caption
from citeground.jurisdictions.us.judiciary.forums import forums_named
from citeground.jurisdictions.us.judiciary.governing_law import law_of, signs
from citeground.jurisdictions.us.judiciary.hierarchy import weigh
from citeground.jurisdictions.us.judiciary.places import place_pattern
from citeground.model.forum import Forum
from citeground.model.protocols import Judiciary


def _law_names(forum: Forum | None) -> str:
    if forum and not forum.region:
        return signs("country")
    return f"{signs('country')}|{law_of(forum.region if forum and forum.region else f'(?:{place_pattern()})')}"


JUDICIARY = Judiciary(
    named=forums_named,
    in_caption=forum_in_caption,
    weigh=weigh,
    law_names=_law_names,
    mentions=f"{signs('mention')}|{place_pattern()}",
)
