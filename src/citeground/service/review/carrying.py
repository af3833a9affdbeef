"""What of a review still holds in the next version."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import Connection

from citeground.service.review.access import items_of, sections_of
from citeground.service.review.records import Decision, Item, Origin, Section, Version


def carried_over(
    connection: Connection, before: Version | None, version: Version, sections: list[Section], items: list[Item]
) -> tuple[list[Section], list[Item]]:
    """A decision holds while its item's fingerprint does.

    A sign-off holds only through an attorney's corrections, and only for a section that they left as it was. A free
    edit can drop or move a section, and so change what the others mean.
    """
    if not before:
        return sections, items
    old_items, twins = items_of(connection, before), defaultdict[str, list[Item]](list)
    for item in (each for each in reversed(old_items) if each.decision != Decision.CORRECT):
        twins[item.fingerprint].append(item)
    items = [_as_decided(item, twins[item.fingerprint].pop()) if twins[item.fingerprint] else item for item in items]
    if version.origin != Origin.CORRECTED:
        return sections, items
    signed = {_content(each, before, old_items): each for each in sections_of(connection, before) if each.signer}
    held_up = {item.section for item in items if item.holds_up_sign_off}

    def as_signed(section: Section) -> Section:
        old = signed.pop(_content(section, version, items), None)
        return (
            replace(section, signer=old.signer, signed=old.signed) if old and section.number not in held_up else section
        )

    return list(map(as_signed, sections)), items


def _content(section: Section, version: Version, items: list[Item]) -> tuple[str, ...]:
    """Its words, and what they cite: an "Id." can change its meaning and not its words."""
    cited = (item.title for item in items if item.section == section.number)
    return section.title, (version.text or "")[section.start : section.end], *cited


def _as_decided(item: Item, old: Item) -> Item:
    return replace(
        item,
        decision=old.decision,
        reason=old.reason,
        replacement=old.replacement,
        decider=old.decider,
        decided=old.decided,
    )
