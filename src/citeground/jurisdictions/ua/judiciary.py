"""Ukraine's courts, as the core sees them."""

from citeground.jurisdictions.country import Judiciary
from citeground.jurisdictions.ua.forums import TABLE, forum_in_caption, forums_named
from citeground.jurisdictions.ua.hierarchy import weigh

JUDICIARY = Judiciary(
    named=forums_named,
    in_caption=forum_in_caption,
    weigh=weigh,
    law_names="|".join(TABLE["law"]),
    mentions="|".join(TABLE["mention"]),
)
