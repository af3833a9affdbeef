"""The spot-check queue, and the judging of one answer."""

from datetime import UTC, datetime

from fastapi import APIRouter, Response

from citeground.service.accounts.users import everyone
from citeground.service.monitoring.dashboard import quality
from citeground.service.monitoring.spot_checks import judge, lately_judged, sample, waiting
from citeground.service.web.pages.visits import SignedIn, go_to

router = APIRouter()

_MOST_LISTED, _MOST_JUDGED = 300, 150


@router.get("/spot-checks")
def spot_checks_page(visit: SignedIn) -> Response:
    today, settings = datetime.now(UTC).date(), visit.service.monitoring
    with visit.database.reading() as connection:
        shown = {"rows": waiting(connection, visit.user, _MOST_LISTED), "quality": quality(connection, settings, today)}
        judged, people = lately_judged(connection, visit.user, _MOST_JUDGED), everyone(connection)
    return visit.page("spot_checks", settings=settings, judged=judged, people=people, **shown)


@router.get("/spot-checks/{event}")
def spot_check_page(visit: SignedIn, event: str) -> Response:
    with visit.database.reading() as connection:
        return visit.page("spot_check", sample=sample(connection, visit.user, event), people=everyone(connection))


@router.post("/spot-checks/{event}")
def judge_answer(visit: SignedIn, event: str) -> Response:
    def act() -> Response:
        judge(
            visit.database, visit.user, event, lambda number: visit[f"holding-{number}"], visit["missed"], visit["seen"]
        )
        if visit["seen"]:
            return go_to(f"/spot-checks/{event}")
        with visit.database.reading() as connection:
            onward = [f"/spot-checks/{row.event}" for row in waiting(connection, visit.user, 1)]
        return go_to(next(iter(onward), "/spot-checks"))

    return visit.attempt(act, lambda: spot_check_page(visit, event))
