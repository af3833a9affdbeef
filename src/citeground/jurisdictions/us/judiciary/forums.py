"""Tell which forum a name means."""

import re
from functools import cache

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.courts import (
    Court,
    Level,
    all_courts,
    court_by_id,
    court_name,
    court_written_as,
    highest_courts,
)
from citeground.jurisdictions.us.judiciary.places import CAPITAL, in_prose, place_called, places_in
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.forum import Forum

_JURISDICTION = "us"
# State of Texas    Washington State    the New York state courts
_AROUND_A_STATE = re.compile(r"^(?:the )?(?:(?:state|commonwealth) of )?|(?: state)?(?: courts?)?$", re.IGNORECASE)
_TRIAL_COURT_CITED = re.compile(r"(.+?)(?:super|cir|dist|ch|cnty)ct|(.+?)(?:ct)?compl")  # calsuperct, ohioctcompl
# These read words in lower case, without punctuation.
_FEDERAL = re.compile(r"\b(?:united states|u s|us|federal|bankruptcy)\b")
_CIRCUIT = re.compile(r"\b(district of columbia|\w+) circuit\b")
# southern district    district of    court s d    court d
_DISTRICT = re.compile(
    r"\b(?:((?:north|south|east|west)ern|middle|central) district|district of|court (?:([nsewmc]) )?d)\b"
)
_LOCAL = re.compile(r"\b(?:county|parish|judicial|state|commonwealth|appeals?|appellate|supreme|superior)\b")


def forums_named(name: str) -> list[Forum]:
    """More than one where the name is ambiguous."""
    if found := _courts(name):
        return found
    state = _AROUND_A_STATE.sub("", name)
    if place := place_called(state) or place_called(state.upper()):
        kind = "state" if place != CAPITAL and squash(place) in states() else "local"
        return [Forum(jurisdiction=_JURISDICTION, name=f"the {kind} courts of {_with_article(place)}", region=place)]
    if (listed := _listed(name)) == "country":
        return [Forum(jurisdiction=_JURISDICTION, name="the United States")]
    return (
        _courts(listed or name.lower())
        or _courts(court_written_as(name))
        or forums_titled(name)
        or _trial_court_cited(name)
        or _courts(*(court.id for court in all_courts() if court.name.lower() == name.lower()))
    )


def forums_titled(title: str, is_in_full: bool = False) -> list[Forum]:
    """By a title in words. One that is in full, as in a caption, says so if the court is federal."""
    words = " ".join(re.findall(r"\w+", re.sub("['ʻ‘`]", "", title.lower())))
    words = re.sub(r"\b(?:washington )?d ?c\b", "district of columbia", words)
    is_federal, places = bool(_FEDERAL.search(words)), places_in(words)
    if is_federal and (listed := _courts(_listed(words))):
        return listed
    circuit = _CIRCUIT.search(words)
    if circuit and (is_federal or (not is_in_full and places in ([], [CAPITAL]))):
        court = court_written_as(f"{'dc' if places == [CAPITAL] else circuit[1].replace('federal', 'fed')} cir")
        return _courts(court.replace("ca", "bap") if court and "bankruptcy" in words else court)
    if len(places) != 1:
        return []
    federal = _districts(words, places[0]) if is_federal or not _LOCAL.search(words) else []
    return federal if is_federal or (federal and _DISTRICT.search(words)) else federal + _state_court(words, places[0])


def _districts(words: str, place: str) -> list[Forum]:
    district, is_bankruptcy = _DISTRICT.search(words), "bankruptcy" in words
    if not district and not is_bankruptcy and not re.search("(?:district|federal) court", words):
        return []
    part = (district[1] or district[2] or "")[:1] if district else ""
    prefix = ("bankr" if is_bankruptcy else "") + (part and f"{part}d")
    return [
        _forum(court)
        for court in all_courts()
        if court.location == place
        and (is_bankruptcy or court.level is Level.DISTRICT)
        and not court.is_abolished
        and squash(court.abbreviation).startswith(prefix)
    ]


def _state_court(words: str, place: str) -> list[Forum]:
    kind = next((kind for kind in own_table("hierarchy")["state_courts"] if re.search(kind["title"], words)), None)
    match court := kind and kind["courts"].get(place, kind["courts"].get("*")):
        case "trial":
            return [_trial_court(place)]
        case "highest":
            return _courts(min((c.id for c in highest_courts() if c.location == place), key=len, default=None))
        case "intermediate":
            return _courts(own_table("courts")["appeals_court"].get(states().get(squash(place))))
    return _courts(court)


def _trial_court_cited(name: str) -> list[Forum]:
    cited = _TRIAL_COURT_CITED.fullmatch(squash(name))
    highest = court_by_id(court_written_as(cited[1] or cited[2]) or "") if cited else None
    return [_trial_court(highest.location)] if highest and highest in highest_courts() else []


def _trial_court(place: str) -> Forum:
    return Forum(jurisdiction=_JURISDICTION, name=f"a trial court of {_with_article(place)}", region=place)


def _with_article(place: str) -> str:
    return f"the {in_prose(place)}" if place == CAPITAL or place.endswith("Islands") else place


def _listed(name: str) -> str | None:
    return _names().get(squash(name).removeprefix("the"))


@cache
def _names() -> dict[str, str]:
    return {squash(name): court for court, names in own_table("hierarchy")["names"].items() for name in names}


def _courts(*ids: str | None) -> list[Forum]:
    """courts-db lists a few English courts too."""
    return [_forum(court) for id in ids if (court := court_by_id(id or "")) and court.kind != "international"]


def _forum(court: Court) -> Forum:
    is_local = court.level in (Level.DISTRICT, Level.STATE) or court.abbreviation.startswith("Bankr.")
    region = court.location if is_local else None
    return Forum(jurisdiction=_JURISDICTION, name=court_name(court.id), court=court.id, region=region)
