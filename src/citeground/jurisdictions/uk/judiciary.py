"""The UK's courts, as the core sees them."""

from citeground.jurisdictions.country import Judiciary
from citeground.jurisdictions.uk.benches import TABLE
from citeground.jurisdictions.uk.forums import aliases, forum_in_caption, forums_named
from citeground.jurisdictions.uk.hierarchy import weigh

JUDICIARY = Judiciary(
    named=forums_named,
    in_caption=forum_in_caption,
    weigh=weigh,
    law_names="|".join(TABLE["law"]),
    mentions="|".join(TABLE["mention"]),
    aliases=aliases,
    receives=("eu",),
)
