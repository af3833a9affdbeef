"""The US courts, as the core sees them."""

from citeground.jurisdictions.country import Judiciary
from citeground.jurisdictions.us.judiciary.aliases import aliases
from citeground.jurisdictions.us.judiciary.caption import forum_in_caption
from citeground.jurisdictions.us.judiciary.forums import forums_named
from citeground.jurisdictions.us.judiciary.governing_law import any_states_law, signs
from citeground.jurisdictions.us.judiciary.hierarchy import weigh
from citeground.jurisdictions.us.judiciary.in_prose import courts_named_in, is_another
from citeground.jurisdictions.us.judiciary.places import place_pattern

JUDICIARY = Judiciary(
    named=forums_named,
    in_caption=forum_in_caption,
    weigh=weigh,
    law_names=f"{signs('country')}|{any_states_law()}|(?:{place_pattern()}) courts",
    mentions=f"{signs('mention')}|{place_pattern()}",
    aliases=aliases,
    named_in=courts_named_in,
    is_another=is_another,
)
