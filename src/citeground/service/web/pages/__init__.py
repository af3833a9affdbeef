"""The web application: pages rendered here, which work without their scripts."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from citeground.service.web.pages import (
    accounts,
    authorities,
    dashboard,
    details,
    entry,
    incidents,
    memos,
    review,
    spot_checks,
)
from citeground.service.web.pages.finishing import Finishing
from citeground.service.web.pages.visits import Answered, send_answer

GROUPS = (entry, accounts, memos, review, details, authorities, dashboard, incidents, spot_checks)


def add_pages(app: FastAPI) -> None:
    for group in GROUPS:
        app.include_router(group.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[(__name__, "static")]))
    app.add_exception_handler(Answered, send_answer)
    app.add_middleware(Finishing)
