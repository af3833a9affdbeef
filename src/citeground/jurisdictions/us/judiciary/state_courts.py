"""Whom the state courts bind."""

from enum import Enum, auto

from citeground.jurisdictions.us.courts import Court, court_by_id, highest_courts
from citeground.jurisdictions.us.judiciary.federal_courts import is_federal
from citeground.jurisdictions.us.judiciary.governing_law import governing_law, is_invoked
from citeground.jurisdictions.us.judiciary.places import in_prose
from citeground.jurisdictions.us.tables import own_table
from citeground.model.forum import BindingForce, Forum, Precedent, binding, persuasive, unknown
from citeground.model.language import phrase


class Tier(Enum):
    HIGHEST = auto()
    INTERMEDIATE = auto()
    TRIAL = auto()


def tier_of(court: Court, year: int | None = None) -> Tier | None:
    """None for a special or former court."""
    table = own_table("hierarchy")
    if court.id in table["highest"] or court in highest_courts():
        return Tier.HIGHEST
    if year and year <= table["once_highest"].get(court.id, 0):
        return Tier.HIGHEST
    if court.id in table["intermediate"] or court.id in own_table("courts")["appeals_court"].values():
        return Tier.INTERMEDIATE
    # courts-db calls the districts of an appellate court trial courts.
    if (parent := court_by_id(court.parent or "")) and tier_of(parent) is Tier.INTERMEDIATE:
        return Tier.INTERMEDIATE
    return Tier.TRIAL if court.kind == "trial" or court.id in table["trial"] else None


def weigh_state_court(precedent: Precedent, court: Court, forum: Forum) -> BindingForce:
    tier = tier_of(court, precedent.year)
    if tier is Tier.TRIAL:
        # Many a trial court has an appellate division, or once heard appeals, under the same name.
        return persuasive(
            phrase("a state trial court's decision binds no other court"), is_sure=court.location != forum.region
        )
    if is_federal(forum) or not forum.region:
        return _in_a_federal_court(precedent, court, tier)
    if court.location != forum.region:
        return _in_another_state(precedent, court, tier)
    sitting = court_by_id(forum.court or "")
    return _at_home(court, tier, sitting, tier_of(sitting) if sitting else Tier.TRIAL)


def _at_home(court: Court, tier: Tier | None, sitting: Court | None, sitting_tier: Tier | None) -> BindingForce:
    if tier is None:
        return unknown(phrase("a special or former court binds only in its own field"))
    if tier is Tier.HIGHEST:
        if court == sitting:
            return binding(phrase("the court follows its own decisions unless it overrules them"))
        if sitting_tier is Tier.HIGHEST and court in highest_courts():
            return unknown(phrase("each of the state's two highest courts has the last word in its own field"))
        return binding(phrase("a state's highest court binds the courts of that state"))
    if sitting_tier is Tier.HIGHEST:
        return persuasive(phrase("an intermediate court does not bind the state's highest"))
    if sitting_tier is Tier.INTERMEDIATE:
        return unknown(phrase("whether one appellate panel binds another depends on the state and the district"))
    if court.location in own_table("hierarchy")["intermediate_binds_in_part"]:
        return unknown(
            phrase(
                "an intermediate court in {location} does not bind all the state's trial courts",
                location=court.location,
            )
        )
    return binding(phrase("an intermediate court's published decisions bind the state's trial courts"))


def _in_a_federal_court(precedent: Precedent, court: Court, tier: Tier | None) -> BindingForce:
    law, state = governing_law(precedent.sentence()), in_prose(court.location)
    if court.location in law.states:
        if tier is Tier.HIGHEST:
            return binding(phrase("the state's highest court binds federal courts on {state} law", state=state))
        return unknown(phrase("a federal court follows a lower state court unless the highest would rule otherwise"))
    if law.is_only_federal and not law.may_overlap:
        return persuasive(phrase("a state court does not bind a federal court on federal law"))
    if law.states:
        is_sure = law.chooses_a_state and not is_invoked(court.location, precedent)
        return persuasive(
            phrase("a court of {state} does not settle another state's law", state=state), is_sure=is_sure
        )
    return unknown(
        phrase("a state court can bind here on {state} law only, and the governing law is not stated", state=state)
    )


def _in_another_state(precedent: Precedent, court: Court, tier: Tier | None) -> BindingForce:
    state = in_prose(court.location)
    if not is_invoked(court.location, precedent):
        return persuasive(phrase("one state's courts do not bind another's"))
    law = governing_law(precedent.sentence())
    if court.location in law.states and tier is Tier.HIGHEST:
        return binding(phrase("where {state} law governs, that state's highest court settles it", state=state))
    if law.states and court.location not in law.states:
        return persuasive(phrase("one state's courts do not bind another's"))
    return unknown(phrase("it can bind only where {state} law governs, which the document speaks of", state=state))
