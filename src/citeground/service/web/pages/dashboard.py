"""The dashboard. It holds no memo's words, so everyone who is signed in may see it."""

from datetime import UTC, datetime

from fastapi import APIRouter, Response

from citeground.corpus.ages import corpus_date
from citeground.service.monitoring.alerts import open_alerts, past_alerts
from citeground.service.monitoring.dashboard import lately_blocked, quality, rates
from citeground.service.monitoring.rates import DIMENSIONS
from citeground.service.web.pages.visits import Number, SignedIn

router = APIRouter()

_PERIODS, _USUAL_PERIOD, _PAST_ALERTS = (7, 30, 90, 365), 30, 10


@router.get("/monitoring")
def dashboard_page(visit: SignedIn, days: Number = None, by: str = "") -> Response:
    today, settings = datetime.now(UTC).date(), visit.service.monitoring
    period, dimension = days if days and days in _PERIODS else _USUAL_PERIOD, by if by in DIMENSIONS else None
    with visit.database.reading() as connection:
        shown = {
            "rates": rates(connection, settings, today, period, dimension),
            "quality": quality(connection, settings, today),
            "blocked": lately_blocked(connection, visit.user),
            "alerts": open_alerts(connection),
            "past": past_alerts(connection, _PAST_ALERTS),
        }
    choices = {"days": period, "by": dimension, "periods": _PERIODS, "dimensions": DIMENSIONS}
    day = corpus_date(visit.service.checker.engine.folder)
    return visit.page("dashboard", settings=settings, corpus_date=day, **choices, **shown)
