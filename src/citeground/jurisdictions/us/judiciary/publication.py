"""Was a decision published? One that was not is no precedent."""

import re

from citeground.jurisdictions.us.courts import Court, Level
from citeground.model.forum import BindingForce, Precedent, persuasive, unknown
from citeground.model.keys import is_database, is_docket

_UNPUBLISHED_KEY = re.compile(r" F\. App'x |Unpub|(?:-U|\(U\))$")
_SAID_UNPUBLISHED = re.compile(
    r"""[(\[] (?: per \s curiam \W+ )?
        (?: unpublished | unpub\. | unreported | summary \s order | non-?precedential | not \s precedential
          | not \s (?: designated | selected ) \s for \s publication | table )
        (?: \s (?: table | opinion | decision | disposition | order | memorandum | per \s curiam ) ){0,2} [)\],;]""",
    re.VERBOSE | re.IGNORECASE,
)
# "(citing Roe (unpublished))" says nothing of this decision.
_OF_ANOTHER = re.compile(r"\((?:citing|quoting)\b")
_SAID_PUBLISHED = re.compile(r"\((?:published|precedential|en banc|to be published|for publication)|__|--")
# Under its Rule 47.5.3, the Fifth Circuit's earlier unpublished opinions are precedent.
_FIFTH_CIRCUIT_CHANGED = 1996


def if_unpublished(precedent: Precedent, court: Court) -> BindingForce | None:
    """For a decision that might bind if it were published."""
    own = _OF_ANOTHER.split(precedent.written)[0]
    is_said = bool(_SAID_UNPUBLISHED.search(own)) or any(_UNPUBLISHED_KEY.search(key) for key in precedent.keys)
    is_unreported = bool(precedent.keys) and all(is_database(key) or is_docket(key) for key in precedent.keys)
    if not is_said and (not is_unreported or _SAID_PUBLISHED.search(own)):
        return None
    # Ohio has let its courts weigh reported and unreported decisions alike since 2002.
    if court.id == "ohioctapp" or (court.id == "ca5" and precedent.year and precedent.year < _FIFTH_CIRCUIT_CHANGED):
        return None
    if is_said:
        return persuasive("an unpublished decision is not precedent")
    if precedent.is_recent:
        return unknown("it is in no reporter yet, and binds only if it is to be published")
    # Some states give weight to decisions that no reporter prints.
    is_sure = court.level is Level.CIRCUIT
    return persuasive("it is cited to no reporter, so it is taken to be unpublished", is_sure=is_sure)
