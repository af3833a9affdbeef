"""Does a US decision bind a US forum?"""

from citeground.jurisdictions.us.courts import Court, Level, court_by_id
from citeground.jurisdictions.us.judiciary.federal_courts import weigh_circuit, weigh_other_federal, weigh_supreme_court
from citeground.jurisdictions.us.judiciary.publication import if_unpublished
from citeground.jurisdictions.us.judiciary.state_courts import Tier, tier_of, weigh_state_court
from citeground.model.claim import Force
from citeground.model.forum import BindingForce, Forum, Precedent, persuasive, unknown

_DISTRICT_REPORTERS = (" F. Supp.", " F.R.D. ", " U.S. Dist. LEXIS ")


def weigh(precedent: Precedent, forum: Forum) -> BindingForce:
    court = _deciding_court(precedent)
    if not court:
        if any(reporter in key for key in precedent.keys for reporter in _DISTRICT_REPORTERS):
            return persuasive("a district court's decision binds no other court")
        if any(" F. App'x " in key for key in precedent.keys):
            return persuasive("an unpublished decision is not precedent")
        return unknown("the court that decided it is not known")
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
