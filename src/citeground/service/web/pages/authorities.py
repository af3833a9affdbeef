"""A memo's pull list, and the downloads that were added to it."""

from fastapi import APIRouter, Response

from citeground.documents import SUFFIXES
from citeground.service.accounts.users import everyone
from citeground.service.review.access import open_memo
from citeground.service.review.authorities import MOST_FILES, added_to
from citeground.service.review.decisions import signers_of
from citeground.service.review.editing import add_authorities, remove_authority
from citeground.service.web.pages.memos import to_its_check
from citeground.service.web.pages.visits import SignedIn

router = APIRouter()


@router.get("/memos/{id}/authorities")
def authorities_page(visit: SignedIn, id: str) -> Response:
    with visit.database.reading() as connection:
        memo, version = open_memo(connection, visit.user, id)
        return visit.page(
            "authorities",
            memo=memo,
            version=version,
            files=added_to(connection, version),
            people=everyone(connection),
            signers=signers_of(connection, version),
            suffixes=",".join(sorted(SUFFIXES)),
            largest=visit.service.settings.largest_body,
            most=MOST_FILES,
        )


@router.post("/memos/{id}/authorities")
def change_authorities(visit: SignedIn, id: str) -> Response:
    def act() -> Response:
        seen, is_sure = visit.seen(id), bool(visit["is_sure"])
        if visit["remove"]:
            remove_authority(visit.database, visit.user, seen, visit["remove"], is_sure=is_sure)
        else:
            add_authorities(visit.database, visit.user, seen, visit.authorities, is_sure=is_sure)
        return to_its_check(visit, id)

    return visit.attempt(act, lambda: authorities_page(visit, id))
