"""Tell which forum a name means."""

import re
from functools import cache

from citeground.jurisdictions.us.courts import (
    Level,
    all_courts,
    court_by_id,
    court_name,
    court_written_as,
    highest_courts,
)
from citeground.jurisdictions.us.judiciary.places import CAPITAL, in_prose, place_called, places_in
from citeground.jurisdictions.us.tables import own_table, squash, states
from citeground.model.forum import Forum

_FEDERAL = re.compile(r"\b(?:united states|u s|us|federal|bankruptcy)\b")
_CIRCUIT = re.compile(r"\b(district of columbia|d c|\w+) circuit\b")
_DISTRICT = re.compile(r"\b(?:(north|south|east|west)ern |(middle|central) )?district (?:court )?of (?:the )?(.*)")
_LOCAL = re.compile(r"\b(?:county|parish|judicial|state|commonwealth|appeals?|appellate|supreme|superior)\b")


def forums_named(name: str) -> list[Forum]:
    """More than one where the name is ambiguous."""
    if court_by_id(name):
        return [_forum(name)]
    if place := place_called(name.removeprefix("State of ")):
        return [_state(place)]
    if listed := _listed().get(squash(name).removeprefix("the")):
        return [Forum(jurisdiction="us", name="the United States") if listed == "country" else _forum(listed)]
    if titled := forums_titled(name):
        return titled
    court = court_written_as(name)
    if court and court_by_id(court):
        return [_forum(court)]
    named = [_forum(court.id) for court in all_courts() if squash(court.name) == squash(name)]
    return [forum for forum in named if court_by_id(forum.court or "") and not _is_abroad(forum)]


def forums_titled(title: str) -> list[Forum]:
    """By a title in words, as a caption gives it."""
    words = " ".join(re.findall(r"\w+", title.lower()))
    listed = _listed().get(squash(words).removeprefix("the"))
    if listed and listed != "country" and _FEDERAL.search(words):
        return [_forum(listed)]
    places = places_in(words)
    is_federal = bool(_FEDERAL.search(words))
    if (circuit := _CIRCUIT.search(words)) and (is_federal or places in ([], [CAPITAL])):
        court = court_written_as(f"{'dc' if places else circuit[1].replace('federal', 'fed')} cir")
        court = court.replace("ca", "bap") if court and "bankruptcy" in words else court
        return [_forum(court)] if court and court_by_id(court) else []
    if len(places) != 1:
        return []
    federal = _districts(words, places[0]) if is_federal or not _LOCAL.search(words) else []
    is_plainly_federal = is_federal or bool(federal and ("district of" in words or "court" not in words))
    return federal if is_plainly_federal else federal + _state_court(words, places[0])


def _districts(words: str, place: str) -> list[Forum]:
    district = _DISTRICT.search(words.replace("district court", "", "district of" in words))
    if not district and "district court" not in words and "bankruptcy" not in words:
        return []
    part = (district[1] or district[2] or "")[:1] if district else ""
    prefix = ("bankr" if "bankruptcy" in words else "") + (part and f"{part}d")
    found = [
        court
        for court in all_courts()
        if court.location == place
        and (court.level is Level.DISTRICT or "bankruptcy" in words)
        and squash(court.abbreviation).startswith(prefix)
        and "BAP" not in court.abbreviation
    ]
    # "D. Cal." is what the state had before it was divided.
    divided = [court for court in found if re.match(r"(?:Bankr\. )?[NSEWMC]\. ?D\.", court.abbreviation)]
    current = [court for court in divided if len(court.id) <= len("nysd")]
    return [_forum(court.id) for court in current or [court for court in found if len(court.id) <= len("nysd")]]


def _state_court(words: str, place: str) -> list[Forum]:
    for kind in own_table("hierarchy")["state_courts"]:
        if re.search(kind["title"], words):
            court = kind["courts"].get(place) or kind["courts"].get("*")
            if court == "trial":
                return [Forum(jurisdiction="us", name=f"a trial court of {in_prose(place)}", region=place)]
            if court == "highest":
                court = min((c.id for c in highest_courts() if c.location == place), key=len, default=None)
            elif court == "intermediate":
                court = own_table("courts")["appeals_court"].get(states().get(squash(place)))
            return [_forum(court)] if court else []
    return []


@cache
def _listed() -> dict[str, str]:
    return {squash(name): court for court, names in own_table("hierarchy")["names"].items() for name in names}


def _is_abroad(forum: Forum) -> bool:
    """courts-db lists a few English courts."""
    court = court_by_id(forum.court or "")
    return bool(court and court.kind == "international")


def _state(place: str) -> Forum:
    return Forum(jurisdiction="us", name=f"the state courts of {in_prose(place)}", region=place)


def _forum(court_id: str) -> Forum:
    court = court_by_id(court_id)
    is_local = court and (court.level in (Level.DISTRICT, Level.STATE) or court.abbreviation.startswith("Bankr."))
    region = court.location if court and is_local else None
    return Forum(jurisdiction="us", name=court_name(court_id), court=court_id, region=region)
