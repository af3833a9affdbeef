"""The queue, a new memo, an edit, a revised file, and the exports."""

from datetime import date

from fastapi import APIRouter, Response

from citeground.answering.asking import configured_chat
from citeground.documents import SUFFIXES
from citeground.model.errors import CitegroundError, Conflict
from citeground.service.accounts.users import everyone
from citeground.service.monitoring.alerts import firing_alerts
from citeground.service.review import queue
from citeground.service.review.access import open_latest, open_memo, version_of
from citeground.service.review.corrections import lasting_corrections
from citeground.service.review.decisions import signers_of
from citeground.service.review.editing import (
    change_date_and_forum,
    check_again,
    edit,
    refuse_to_lose_corrections,
    revise,
)
from citeground.service.review.export import export, export_certificate, export_original
from citeground.service.review.intake import Submission, submit
from citeground.service.web.downloads import download
from citeground.service.web.pages.details import details_page
from citeground.service.web.pages.visits import PAGE_SIZE, Number, SignedIn, Visit, go_to

router = APIRouter()


@router.get("/")
def queue_page(
    visit: SignedIn, reviewed: bool = False, words: str = "", page: Number = None, done: str = ""
) -> Response:
    user, skip = visit.user, PAGE_SIZE * ((page or 1) - 1)
    with visit.database.reading() as connection:
        rows = queue.listed(connection, user, is_reviewed=reviewed, words=words.strip(), skip=skip, most=PAGE_SIZE + 1)
        totals = {each: queue.how_many(connection, user, is_reviewed=each) for each in (False, True)}
        shown = {"people": everyone(connection), "alerts": firing_alerts(connection), "totals": totals}
    pages = {"rows": rows[:PAGE_SIZE], "page": page or 1, "has_more": len(rows) > PAGE_SIZE}
    return visit.page("queue", reviewed=reviewed, words=words, done=done, **shown, **pages)


@router.get("/memos/new")
def new_memo_page(visit: SignedIn, way: str = "") -> Response:
    with visit.database.reading() as connection:
        others = [each for each in everyone(connection).values() if each.is_active and each.name != visit.user.name]
    shown = {"suffixes": ",".join(sorted(SUFFIXES)), "largest": visit.service.settings.largest_body}
    way = way if way in ("paste", "ask") else "upload"
    return visit.page("new_memo", way=way, others=others, has_model=bool(configured_chat()), **shown)


@router.post("/memos/new")
def new_memo(visit: SignedIn, way: str = "upload") -> Response:
    def act() -> Response:
        if way not in ("paste", "ask") and not visit.upload:
            raise CitegroundError("choose a file")
        given = Submission(
            upload=visit.upload,
            authorities=visit.authorities,
            text=visit["text"] if way == "paste" else None,
            question=visit["question"],
            title=visit["title"],
            model=visit["model"],
            as_of=_day(visit["as_of"]),
            forum=visit["forum"],
            people=visit.form.getlist("people"),
            opts_in=bool(visit["opts_in"]),
        )
        return to_its_check(visit, submit(visit.database, visit.user, given))

    return visit.attempt(act, lambda: new_memo_page(visit, way))


@router.get("/memos/{id}/edit")
def edit_page(visit: SignedIn, id: str) -> Response:
    with visit.database.reading() as connection:
        memo, version = open_memo(connection, visit.user, id)
        if not visit.problem:
            open_latest(connection, visit.user, id, version.number)
            refuse_to_lose_corrections(connection, version)
        people = everyone(connection)
        signers = [people[name].full_name for name in signers_of(connection, version)]
    if version.text is None:
        raise Conflict("this memo has no text to edit")
    return visit.page("edit", memo=memo, version=version, signers=signers)


@router.post("/memos/{id}/edit")
def save_edit(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        edit(visit.database, visit.user, visit.seen(id), visit["text"])
        return to_its_check(visit, id)

    return visit.attempt(act, lambda: edit_page(visit, id))


@router.get("/memos/{id}/revise")
def revise_page(visit: SignedIn, id: str) -> Response:
    with visit.database.reading() as connection:
        memo, version = open_memo(connection, visit.user, id)
        if not visit.problem:
            open_latest(connection, visit.user, id, version.number)
            refuse_to_lose_corrections(connection, version)
        people = everyone(connection)
        signers = [people[name].full_name for name in signers_of(connection, version)]
        corrections = lasting_corrections(connection, memo) if version.kept and not version.own_file else []
        # Those that the file has already are not to be made again.
        lacking = [each for each in corrections if version.kept and each.version >= version.kept.version]
        texts = {number: version_of(connection, memo, number).text or "" for number in {c.version for c in lacking}}
    to_make = [(texts[c.version][c.item.whole_start : c.item.whole_end], c.item.replacement) for c in lacking]
    shown = {"suffixes": ",".join(sorted(SUFFIXES)), "largest": visit.service.settings.largest_body}
    return visit.page("revise", memo=memo, version=version, signers=signers, to_make=to_make, **shown)


@router.post("/memos/{id}/revise")
def upload_revision(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        revise(visit.database, visit.user, visit.seen(id), visit.upload)
        return to_its_check(visit, id)

    return visit.attempt(act, lambda: revise_page(visit, id))


@router.post("/memos/{id}/check")
def check_memo_again(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        check_again(visit.database, visit.user, visit.seen(id), is_sure=bool(visit["is_sure"]))
        return to_its_check(visit, id)

    return visit.attempt(act, lambda: details_page(visit, id))


@router.post("/memos/{id}/date-and-forum")
def check_for_another_date_or_forum(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        said = _day(visit["as_of"]), visit["forum"]
        change_date_and_forum(visit.database, visit.user, visit.seen(id), *said, is_sure=bool(visit["is_sure"]))
        return to_its_check(visit, id)

    return visit.attempt(act, lambda: details_page(visit, id))


@router.get("/memos/{id}/export")
def export_version(visit: SignedIn, id: str, format: str = "docx", version: Number = None) -> Response:
    return download(export(visit.database, visit.user, id, version, format))


@router.get("/memos/{id}/certificate")
def certificate_of_version(visit: SignedIn, id: str, format: str = "docx", version: Number = None) -> Response:
    return download(export_certificate(visit.database, visit.user, id, version, format))


@router.get("/memos/{id}/original")
def original_of_version(visit: SignedIn, id: str, version: Number = None) -> Response:
    return download(export_original(visit.database, visit.user, id, version))


def to_its_check(visit: Visit, id: str) -> Response:
    visit.service.workers.wake()
    return go_to(f"/memos/{id}")


def _day(written: str) -> date | None:
    try:
        return date.fromisoformat(written.strip()) if written.strip() else None
    except ValueError:
        raise CitegroundError("give the date in the form YYYY-MM-DD") from None
