"""A template as a response."""

from datetime import datetime
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from citeground.service.monitoring import charts
from citeground.service.monitoring.incidents import Kind
from citeground.service.monitoring.rates import percent
from citeground.service.review.export.paper import MARK, VERDICTS
from citeground.service.review.pieces import address_after
from citeground.service.web.downloads import PRIVATE

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_KINDS = {kind.value: kind.capitalize().replace("-", " ") for kind in Kind}
_KINDS |= {Kind.JURISDICTION: "Wrong jurisdiction", Kind.STALE: "Stale law", Kind.MISSED: "Missed citation"}


def render(request: Request, template: str, status: int = 200, **shown: Any) -> Response:
    around = {"user": None, "problem": None, "path": request.url.path}
    around["demo_password"] = request.app.state.service.settings.demo_password
    page = _environment().get_template(f"{template}.html").render(around | shown)
    return HTMLResponse(page.encode(errors="replace"), status, PRIVATE | {"Content-Security-Policy": _POLICY})


def problem_page(request: Request, status: int, why: str) -> Response:
    visit = getattr(request.state, "visit", None)
    known = {"user": visit.visitor, "token": visit.token, "typed": visit.form} if visit else {"typed": {}}
    phrase = HTTPStatus(status).phrase
    why = "there is no such page" if why == phrase else why
    return render(
        request, "problem", status, heading="Not found" if status == 404 else "That was not done", why=why, **known
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("citeground.service.web.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"sentence": _sentence, "when": _when, "percent": percent, "number": "{:,}".format}
    environment.globals |= {"MARK": MARK, "VERDICTS": VERDICTS, "box": charts, "release": version("citeground")}
    environment.globals |= {"query": _query, "count": _count, "KINDS": _KINDS, "address_after": address_after}
    return environment


def _sentence(message: str) -> str:
    """A name that opens a message, of a user or a file, keeps its case."""
    first = message.partition(" ")[0]
    return (message[:1].upper() + message[1:] if first.isalpha() else message).rstrip(".") + "."


def _when(moment: datetime | str) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return f"{moment.day} {moment:%b %Y, %H:%M} UTC"


def _query(**values: object) -> str:
    return "?" + urlencode({name: value for name, value in values.items() if value}, errors="replace")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
