"""Read an act's card: its status, its history and the list of its editions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise

from citeground.corpus.sources.rada.edition import A_DAY, EditionId, card_source
from citeground.corpus.sources.rada.periods import table_period
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, whole_act
from citeground.model.authority import Act, Period

# The Rada's codes for the events in an act's history.
_EDITION, _ENTRY_INTO_FORCE, _LOSS_OF_FORCE, _ADOPTION = 0, 1, 3, 4
# And for its status. The others are: undefined, in force, partly in force, and resumed.
_REPEALED, _NOT_YET = 1, (2, 6)
_ENDED = {
    _REPEALED: "repealed",
    3: "suspended",
    7: "not applied in Ukraine",
    9: "repealed but for some provisions",
}
# What waits for an event, such as the end of martial law, is dated 1, 2 or 3 January of this year.
_NO_DAY_SET = 3000
# A card counts characters, and most of them take two bytes in UTF-8.
_BYTES_TO_A_CHARACTER = 1.65


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    number: str
    title: str
    status: int
    is_archive: bool
    """The act goes on in another document, though the status still reads "in force"."""
    events: Sequence[tuple[date, int]]
    sizes: Mapping[date, int]
    """About how many bytes each edition has, by the day it took or will take effect."""


def read_card(data: bytes, number: str) -> Card:
    """Raises ValueError, LookupError or TypeError for anything but that act's card."""
    card = json.loads(data, strict=False)
    if card["nreg"].lower() != number:
        raise ValueError(f"the card is that of {card['nreg']}")
    events = [(_day(event["poddat"]), int(event["podid"])) for event in card.get("hist") or () if event.get("poddat")]
    events += [(_day(card["orgdat"]), _ADOPTION)] if card.get("orgdat") else []
    editions = card.get("eds") or ([card] if card.get("datred") else [])
    sizes = {_day(each["datred"]): int(int(each.get("size") or 0) * _BYTES_TO_A_CHARACTER) for each in editions}
    return Card(
        number=number,
        title=" ".join(card["nazva"].split()),
        status=int(card["status"]),
        is_archive=bool(int(card.get("is_archive") or 0)),
        events=sorted(event for event in events if event[0].year < _NO_DAY_SET),
        sizes={day: size for day, size in sorted(sizes.items()) if day.year < _NO_DAY_SET},
    )


def _day(written: object) -> date:
    return datetime.strptime(str(written), "%Y%m%d").date()


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    """An edition that a card lists."""

    id: EditionId
    size: int
    replaced: date | None
    last_day: date
    """The last on which it is known to have been in force; for one to come, today."""


def listed_editions(cards: Sequence[Card], today: date) -> list[Listed]:
    """The editions of one act, oldest first, from the card of the whole and those of the parts it is split into.

    The Rada has joined the halves of the Administrative Offences Code, and keeps only its older editions in two.
    """
    parts = [card for card in cards if EditionId(today, card.number).is_part]
    last_in_parts = max((day for card in parts for day in card.sizes if day <= today), default=date.min)
    wholes = [
        replace(card, sizes={day: size for day, size in card.sizes.items() if day >= last_in_parts})
        for card in cards
        if card not in parts
    ]
    joined_on = min((day for card in wholes for day in card.sizes), default=None)
    listed = [each for card in parts for each in _listed(card, joined_on, today)]
    listed += [each for card in wholes for each in _listed(card, None, today)]
    return sorted(listed, key=lambda each: each.id)


def _listed(card: Card, end: date | None, today: date) -> Iterator[Listed]:
    days = [day for day in card.sizes if not end or day < end]
    for day, replaced in pairwise([*days, end]):
        if day:
            last_day = replaced - A_DAY if replaced else day if card.is_archive else today
            edition = EditionId(day, card.number)
            yield Listed(id=edition, size=card.sizes[day], replaced=replaced, last_day=min(last_day, today))


def in_force_on(listed: Sequence[Listed], day: date) -> list[Listed]:
    """One for each part of the act; for a day before every edition, the first."""
    standing = [each for each in listed if not each.replaced or day < each.replaced]
    standing = [each for each in standing if each.id.is_part] or standing
    first = {each.id.document: each for each in reversed(standing)}
    return [first[document] for document in sorted(first)]


def act_on_card(card: Card, today: date) -> Act:
    number = whole_act(card.number)
    known = KNOWN_ACTS.get(number)
    period = replace(_ending(card, today), start=_start(card, today))
    if known:
        table = table_period(known)
        # The table knows which articles outlived a repeal, and its days allow for entry into force by stages.
        period = replace(table if known.until else period, start=min(known.start, period.start or known.start))
    title = known.title if known else card.title
    return Act(key=f"ua:{number}", title=title, source=card_source(card.number, today), period=period)


def _start(card: Card, today: date) -> date | None:
    if entry := next((day for day, event in card.events if event == _ENTRY_INTO_FORCE), None):
        # An earlier event of some other kind may be the entry into force of a few provisions.
        return min(day for day, event in card.events if day <= entry and event not in (_ADOPTION, _EDITION))
    if card.status in _NOT_YET:
        return date.max
    return min((day for day, _ in card.events if day <= today), default=None)


def _ending(card: Card, today: date) -> Period:
    losses = [day for day, event in card.events if event == _LOSS_OF_FORCE]
    if losses and (card.status == _REPEALED or losses[-1] > today):
        return Period(end=losses[-1], ended_by="repealed")
    if card.status in _ENDED:
        latest = max((day for day, event in card.events if day <= today and event != _ADOPTION), default=today)
        is_dated = any(event not in (_ADOPTION, _EDITION, _ENTRY_INTO_FORCE) for _, event in card.events)
        return Period(end=latest if is_dated else today, ended_by=f"{_ENDED[card.status]}, on or before that day")
    return Period()
