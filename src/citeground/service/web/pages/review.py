"""The review page, and what an attorney does on it."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from citeground.model.errors import CitegroundError
from citeground.model.finding import Verdict
from citeground.service.accounts.users import everyone
from citeground.service.review.access import (
    checked_before,
    evidence_of,
    items_of,
    items_with_evidence,
    numbered,
    open_memo,
    sections_of,
    version_of,
)
from citeground.service.review.certificate import ATTESTATION, certify
from citeground.service.review.decisions import (
    Seen,
    by_subject,
    choices_for,
    decide,
    decide_together,
    files_relied_on,
    like_of,
    sign_off,
    signers_of,
)
from citeground.service.review.details import people_on
from citeground.service.review.editing import apply_corrections
from citeground.service.review.export.paper import VERDICTS
from citeground.service.review.jobs import progress_of
from citeground.service.review.layout import document_of
from citeground.service.review.pieces import pieces_by_section
from citeground.service.review.records import Decision, Item, Memo, Origin, State, Version
from citeground.service.web.pages.memos import to_its_check
from citeground.service.web.pages.visits import Number, SignedIn, Visit, go_to

router = APIRouter()


@router.get("/memos/{id}")
def review_page(visit: SignedIn, id: str, version: Number = None, item: Number = None) -> Response:
    with visit.database.reading() as connection:
        memo, held = open_memo(connection, visit.user, id, version)
        if not held.is_checked:
            return visit.page("waiting", memo=memo, version=held, job=progress_of(connection, id))
        items, sections = items_of(connection, held), sections_of(connection, held)
        shown = _panel(connection, visit, memo, held, items, item)
        has_attorney = any(shown["people"][name].is_attorney for name in people_on(connection, memo))
        undone = _undone_review(connection, memo, held)
        files = files_relied_on(connection, held) if all(section.signer for section in sections) else {}
    return visit.page(
        "review",
        files=files,
        sections=list(zip(sections, pieces_by_section(document_of(held), sections, items), strict=True)),
        unsigned=sum(not section.signer for section in sections),
        held_up=Counter(each.section for each in items if each.holds_up_sign_off),
        undecided=sum(each.is_open for each in items),
        corrections=sum(each.decision == Decision.CORRECT for each in items),
        has_attorney=has_attorney,
        undone=undone,
        attestation=ATTESTATION,
        **shown,
    )


@router.get("/memos/{id}/panel")
def panel(visit: SignedIn, id: str, version: Number = None, item: Number = None) -> Response:
    """The right-hand side alone, with which the script steps through a long memo."""
    with visit.database.reading() as connection:
        memo, held = open_memo(connection, visit.user, id, version)
        return visit.page("panel", **_panel(connection, visit, memo, held, items_of(connection, held), item))


@router.post("/memos/{id}/decide")
def decide_item(visit: SignedIn, id: str) -> Response:
    def act(seen: Seen) -> Response:
        number, said = visit.number("item"), (visit["decision"], visit["reason"], visit["replacement"])
        decide(
            visit.database,
            visit.user,
            seen,
            number,
            *said,
            and_its_like=bool(visit["like"]),
            overrules=bool(visit["overrules"]),
        )
        with visit.database.reading() as connection:
            items = items_of(connection, open_memo(connection, visit.user, id, seen.version)[1])
        onward = next((each.number for each in items[number - 1 :] + items if each.is_open), number)
        return go_to(f"/memos/{id}?item={onward}#c{onward}")

    return _reviewing(visit, id, act)


@router.get("/memos/{id}/together")
def together_page(visit: SignedIn, id: str) -> Response:
    """What is still to decide, with a row for each authority."""
    with visit.database.reading() as connection:
        memo, held = open_memo(connection, visit.user, id)
        found = {item: evidence for item, evidence in items_with_evidence(connection, held) if item.is_open}
    worst_first = sorted(by_subject(found), key=lambda mentions: list(VERDICTS).index(mentions[0].verdict))
    # The numbers of another version are those of other citations.
    ticked = set(" ".join(visit.form.getlist("items")).split() if visit["version"] == str(held.number) else ())
    return visit.page("together", memo=memo, version=held, rows=worst_first, evidence=found, ticked=ticked)


@router.post("/memos/{id}/together")
def decide_items(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        numbers = " ".join(visit.form.getlist("items")).split()
        if not all(re.fullmatch("[0-9]{1,8}", each) for each in numbers):
            raise CitegroundError("the form lacks its citations; load the page again")
        said = visit["decision"], visit["reason"]
        decide_together(visit.database, visit.user, visit.seen(id), map(int, numbers), *said)
        return go_to(f"/memos/{id}")

    return visit.attempt(act, lambda: together_page(visit, id))


@router.post("/memos/{id}/sign")
def sign_section(visit: SignedIn, id: str) -> Response:
    def act(seen: Seen) -> Response:
        sign_off(visit.database, visit.user, seen, visit.number("section"), withdraw=bool(visit["withdraw"]))
        return go_to(f"/memos/{id}#end{visit.number('section')}")

    return _reviewing(visit, id, act)


@router.post("/memos/{id}/apply")
def apply_pending(visit: SignedIn, id: str) -> Response:
    def act(seen: Seen) -> Response:
        apply_corrections(visit.database, visit.user, seen)
        return to_its_check(visit, id)

    return _reviewing(visit, id, act)


@router.post("/memos/{id}/certify")
def mark_reviewed(visit: SignedIn, id: str) -> Response:
    def act(seen: Seen) -> Response:
        ticked = {name: bool(visit[name]) for name in ("attests", "vouches")}
        certify(visit.database, visit.user, seen, title=visit.form.get("seen"), **ticked)
        return go_to(f"/memos/{id}")

    return _reviewing(visit, id, act)


def _reviewing(visit: Visit, id: str, act: Callable[[Seen], Response]) -> Response:
    """A refusal shows the version that the form was for, which is the one that its words are about."""
    seen = visit.seen(id)
    item = visit.number("item") if visit["item"] else None
    return visit.attempt(lambda: act(seen), lambda: review_page(visit, id, seen.version, item))


def _undone_review(connection: Connection, memo: Memo, version: Version) -> dict[str, Any] | None:
    """The version whose sign-offs an edit or a new check has set aside, with their signers, who must be told."""
    if version.origin == Origin.CORRECTED or version.certificate or version.number < memo.version:
        return None
    before = checked_before(connection, memo, version)
    # A second edit does not hide what the first one undid.
    while before and not (signers := signers_of(connection, before)):
        before = None if before.revision else checked_before(connection, memo, before)
    if not before:
        return None
    return {"version": before, "signers": signers, "by": version_of(connection, memo, before.number + 1)}


def _panel(
    connection: Connection, visit: Visit, memo: Memo, version: Version, items: list[Item], number: int | None
) -> dict[str, Any]:
    flags = [each for each in items if each.verdict != Verdict.VERIFIED or each.decision]
    item = numbered(items, number) if number else next((each for each in flags if each.is_open), None)
    item = item or next(iter(flags + items), None)
    is_open = version.state == State.DRAFT and version.number == memo.version
    shown = {"memo": memo, "version": version, "people": everyone(connection), "item": item, "flags": flags}
    shown["may_review"] = is_open and visit.user.is_attorney
    if not item:
        return shown
    evidence = evidence_of(connection, version, item)
    retrieved = (each for each in memo.retrieval.get("sources", ()) if each["key"] in evidence.get("keys", ()))
    return shown | {
        "evidence": evidence,
        "retrieved": next(retrieved, None),
        "words": (version.text or "")[item.whole_start or 0 : item.whole_end or 0],
        "choices": choices_for(item),
        "like": like_of(item, items),
        "before": next((each for each in reversed(flags) if each.number < item.number), None),
        "after": next((each for each in flags if each.number > item.number), None),
    }
