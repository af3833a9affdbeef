"""An attorney's decision on an item, and sign-off of a section."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from citeground.model.errors import CitegroundError, Conflict
from citeground.model.finding import Verdict
from citeground.model.typed import paragraphs
from citeground.service.accounts.users import User
from citeground.service.database.columns import storable
from citeground.service.database.connection import Database
from citeground.service.database.tables.review import items, sections
from citeground.service.review.access import (
    change,
    items_of,
    items_with_evidence,
    note,
    numbered,
    open_for_review,
    part_of,
    sealed,
    sections_of,
)
from citeground.service.review.records import Decision, Item, Memo, Version

LONGEST_REASON, _LONGEST_REPLACEMENT = 2000, 20_000
WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Seen:
    """What the sender of a form had before them."""

    memo: str
    version: int
    revision: int


def decide(
    database: Database,
    user: User,
    seen: Seen,
    number: int,
    decision: str,
    reason: str,
    replacement: str = "",
    *,
    and_its_like: bool = False,
    overrules: bool = False,
) -> None:
    """A section that the decision touches is unsigned.

    `and_its_like` extends it to the other mentions of the same authority. Only if it `overrules` does it take the place
    of a colleague's decision.
    """
    with database.writing() as connection:
        memo, version = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        item = numbered(every := items_of(connection, version), number)
        chosen = [item, *(like_of(item, every) if and_its_like and decision != Decision.CORRECT else ())]
        _refuse_if_decided_meanwhile(chosen, seen)
        if item.decider not in (None, user.name) and decision != WITHDRAWN and not overrules:
            raise Conflict(
                f"{item.decider} has {item.decision} this citation, so yours was not saved; "
                "tick the box to replace their decision"
            )
        values: dict[str, object] = dict.fromkeys(("decision", "reason", "replacement", "decider", "decided"))
        if decision != WITHDRAWN:
            values = _decided(user, chosen, decision, reason)
            if decision == Decision.CORRECT:
                values["replacement"] = _correction(item, every, version.text or "", replacement)
        elif not item.decision:
            raise Conflict("there is no decision to withdraw")
        else:
            chosen = [each for each in chosen if each.decision]
        _save(connection, user, memo, version, seen, chosen, values)


def decide_together(
    database: Database, user: User, seen: Seen, numbers: Iterable[int], decision: str, reason: str
) -> None:
    """All are saved, or none. It never takes the place of a decision, and makes no correction."""
    with database.writing() as connection:
        memo, version = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        every = items_of(connection, version)
        if not (chosen := [numbered(every, number) for number in sorted(set(numbers))]):
            raise CitegroundError("tick the citations to decide on")
        _refuse_if_decided_meanwhile(chosen, seen)
        if closed := next((each for each in chosen if not each.is_open), None):
            raise Conflict(f"{closed.title} is not waiting for a decision, so nothing was saved")
        if decision == Decision.CORRECT:
            raise CitegroundError("correct each citation by itself, on the memo's page")
        _save(connection, user, memo, version, seen, chosen, _decided(user, chosen, decision, reason))


def like_of(item: Item, every: list[Item]) -> list[Item]:
    """The other mentions of its authority with the same findings, if they are open or were decided along with it."""
    along = item.decider, item.decided
    same = (each for each in every if each.subject == item.subject and each.number != item.number)
    return [each for each in same if each.is_open or (each.decision and (each.decider, each.decided) == along)]


def by_subject(found: Iterable[Item]) -> list[list[Item]]:
    groups = defaultdict[str, list[Item]](list)
    for item in found:
        groups[item.subject].append(item)
    return list(groups.values())


def _refuse_if_decided_meanwhile(chosen: list[Item], seen: Seen) -> None:
    if item := next((each for each in chosen if each.revision > seen.revision), None):
        who = f"{item.decider} has {item.decision}" if item.decision else "someone has withdrawn the decision on"
        what = item.title if chosen[1:] else "this citation"
        raise Conflict(f"{who} {what} meanwhile, so yours was not saved; look at it, and decide again")


def _decided(user: User, chosen: list[Item], decision: str, reason: str) -> dict[str, object]:
    allowed = [choice for choice in Decision if all(choice in choices_for(item) for item in chosen)]
    if decision not in allowed:
        raise CitegroundError(f"choose whether it is {' or '.join(allowed)}")
    said = {"reason": storable(paragraphs(reason, "a reason", LONGEST_REASON)), "replacement": None}
    return {"decision": Decision(decision), "decider": user.name, "decided": datetime.now(UTC), **said}


def _save(
    connection: Connection,
    user: User,
    memo: Memo,
    version: Version,
    seen: Seen,
    chosen: list[Item],
    values: dict[str, object],
) -> None:
    """The audit log gets an entry for each authority, which lists its mentions."""
    parts = {each.section for each in chosen}
    for section in (each for each in sections_of(connection, version) if each.number in parts):
        if section.signer and section.revision > seen.revision:
            raise Conflict(
                f"{section.signer} has signed off section {section.number} meanwhile, so your decision was not "
                "saved; save it again to withdraw that sign-off"
            )
    change(connection, version, revision=(revision := version.revision + 1))
    decided = part_of(version, items), items.c.number.in_([each.number for each in chosen])
    connection.execute(items.update().where(*decided), values | {"revision": revision})
    touched = part_of(version, sections), sections.c.number.in_(parts)
    connection.execute(sections.update().where(*touched).values(signer=None, signed=None, revision=revision))
    action = f"citation-{values['decision'] or WITHDRAWN}"
    for mentions in by_subject(chosen):
        first, numbers = mentions[0], [each.number for each in mentions]
        seal = sealed(memo, [first.title, values["reason"], values["replacement"]])
        note(connection, user.name, action, memo, version.number, items=numbers, verdict=first.verdict, seal=seal)


def sign_off(database: Database, user: User, seen: Seen, number: int, *, withdraw: bool = False) -> None:
    with database.writing() as connection:
        memo, version = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        section = numbered(sections_of(connection, version), number)
        if section.revision > seen.revision:
            raise Conflict("someone has changed this section's review meanwhile; look at it again")
        if bool(section.signer) != withdraw:
            raise Conflict(f"{section.signer} has signed it off already" if section.signer else "it is not signed off")
        if any(item.section == number and item.holds_up_sign_off for item in items_of(connection, version)):
            raise Conflict("decide on each citation in this section that is not verified, and apply any correction")
        signature = {"signer": None, "signed": None} if withdraw else {"signer": user.name, "signed": datetime.now(UTC)}
        change(connection, version, revision=version.revision + 1)
        is_it = part_of(version, sections), sections.c.number == number
        connection.execute(sections.update().where(*is_it).values(revision=version.revision + 1, **signature))
        note(
            connection,
            user.name,
            "section-unsigned" if withdraw else "section-signed",
            memo,
            seen.version,
            section=number,
        )


def refuse_if_changed(version: Version, seen: Seen, advice: str) -> None:
    """For a step that would undo the review of the latest version, or some of it."""
    if (version.number, version.revision) == (seen.version, seen.revision):
        return
    change = "the review of this memo has changed"
    if version.number != seen.version:
        change = f"{version.editor} has made version {version.number}"
    elif version.certificate:
        change = f"{version.certificate['reviewer']} has marked this version as reviewed"
    raise Conflict(f"{change} since you opened this page, so nothing was done; {advice}")


def signers_of(connection: Connection, version: Version) -> list[str]:
    """Their sign-offs may have been made on an earlier version, and carried over."""
    return sorted({section.signer for section in sections_of(connection, version) if section.signer})


def choices_for(item: Item) -> list[Decision]:
    if item.whole_start is None:
        return [Decision.CONFIRM, Decision.OVERRIDE]
    return [Decision.CORRECT] if item.verdict == Verdict.VERIFIED else list(Decision)


def files_relied_on(connection: Connection, version: Version) -> dict[str, list[str]]:
    """Each uploaded file that a result rests on, with the authorities that are known from no other source.

    Whoever is on a memo can upload an invented opinion, so the attorney who certifies it must vouch for these.
    """
    files: dict[str, dict[str, str]] = {}
    for item, evidence in items_with_evidence(connection, version):
        for name in evidence.get("files", ()):
            known = files.setdefault(name, {})
            if evidence["is_only_in_files"]:
                known.setdefault(evidence["keys"][0], item.title)
    return {name: list(known.values()) for name, known in files.items()}


def _correction(item: Item, every: list[Item], text: str, written: str) -> str:
    """Nothing, to delete the citation."""
    words = storable(paragraphs(written, "the correction", _LONGEST_REPLACEMENT, is_needed=False)).replace("\r\n", "\n")
    start, end = item.whole_start or 0, item.whole_end or 0
    if words.split() == text[start:end].split():
        raise CitegroundError("the correction is the same as the text; change it, or clear it to delete the citation")
    for other in (each for each in every if each.decision == Decision.CORRECT and each.number != item.number):
        if (other.whole_start or 0) < end and start < (other.whole_end or 0):
            raise Conflict(f"the correction of {other.title} covers these words; change that one, or apply it first")
    return words
