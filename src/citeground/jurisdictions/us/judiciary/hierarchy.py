"""Does a US decision bind a US forum?"""

import re

from citeground.jurisdictions.us.courts import Court, Level, court_by_id
from citeground.jurisdictions.us.judiciary.federal_courts import weigh_circuit, weigh_other_federal, weigh_supreme_court
from citeground.jurisdictions.us.judiciary.state_courts import Tier, tier_of, weigh_state_court
from citeground.model.claim import Force
from citeground.model.forum import BindingForce, Forum, Precedent, persuasive, unknown
from citeground.model.keys import is_database, is_docket
from citeground.model.language import phrase

_DISTRICT_REPORTERS = (" F. Supp.", " F.R.D. ", " U.S. Dist. LEXIS ")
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


def weigh(precedent: Precedent, forum: Forum) -> BindingForce:
    court = _deciding_court(precedent)
    if not court:
        if any(reporter in key for key in precedent.keys for reporter in _DISTRICT_REPORTERS):
            return persuasive(phrase("a district court's decision binds no other court"))
        if any(" F. App'x " in key for key in precedent.keys):
            return persuasive(phrase("an unpublished decision is not precedent"))
        return unknown(phrase("the court that decided it is not known"))
    if court.level is Level.SUPREME:
        return weigh_supreme_court(precedent, forum)
    if court.level is Level.CIRCUIT:
        standing = weigh_circuit(precedent, court, forum)
    elif court.level is Level.STATE:
        standing = weigh_state_court(precedent, court, forum)
    else:
        return weigh_other_federal(court, forum)
    if standing.force is Force.PERSUASIVE or not (unpublished := if_unpublished(precedent, court)):
        return standing
    # A state's highest court publishes nearly all that it decides, whatever it is cited to.
    is_presumed = unpublished.force is Force.UNKNOWN or not unpublished.is_sure
    return standing if is_presumed and tier_of(court, precedent.year) is Tier.HIGHEST else unpublished


def _deciding_court(precedent: Precedent) -> Court | None:
    """Sources file an appellate division under the trial court that it is a part of."""
    held, cited = court_by_id(precedent.court or ""), court_by_id(precedent.cited_court or "")
    if held and cited and held.level is cited.level is Level.STATE and held.location == cited.location:
        return cited if tier_of(held, precedent.year) in (Tier.TRIAL, None) else held
    return held or cited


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
        return persuasive(phrase("an unpublished decision is not precedent"))
    if precedent.is_recent:
        return unknown(phrase("it is in no reporter yet, and binds only if it is to be published"))
    # Some states give weight to decisions that no reporter prints.
    is_sure = court.level is Level.CIRCUIT
    return persuasive(phrase("it is cited to no reporter, so it is taken to be unpublished"), is_sure=is_sure)
