"""Post each new alert and each recovery, until the receiver takes it."""

import html
import logging
import re
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import httpx
from sqlalchemy import Row, select

from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import alerts

_log = logging.getLogger("citeground")
_SECONDS, _LONGEST_WAIT = 10, 60
_SENT = ("id", "kind", "dimension", "subject", "rule", "severity", "message", "value", "threshold")
_GOOGLE_CHAT = re.compile(r"chat\.googleapis\.com")
_DISCORD = re.compile(r"(?:\w+\.)?discord(?:app)?\.com")  # ptb.discord.com
_TEAMS = re.compile(r".+\.(?:logic\.azure|api\.powerplatform)\.com")  # prod-12.westus.logic.azure.com
_LONGEST_ON_DISCORD = 2000
_MARKDOWN = re.compile(r"[\\*_~`|<\[]")


def deliver(database: Database, url: str, now: datetime) -> None:
    while alert := _claim(database, now):
        if cause := _post(url, alert):
            _log.warning("the alert webhook failed (%s), and will be tried again", cause)
            return
        with database.writing() as connection:
            # If it has turned critical or ended meanwhile, its tries have begun again and that is still to be told.
            told = alerts.c.id == alert.id, alerts.c.tries > alert.tries
            connection.execute(alerts.update().where(*told).values(due=None))


def _claim(database: Database, now: datetime) -> Row[Any] | None:
    """The next try is set first, which keeps the other workers off it."""
    with database.writing() as connection:
        alert = connection.execute(select(alerts).where(alerts.c.due <= now).order_by(alerts.c.due).limit(1)).first()
        if alert:
            due = now + timedelta(minutes=min(2 ** (alert.tries + 1), _LONGEST_WAIT))
            connection.execute(alerts.update().where(alerts.c.id == alert.id).values(due=due, tries=alert.tries + 1))
    return alert


def _post(url: str, alert: Row[Any]) -> str | None:
    """Returns why it failed, without the URL, which is often a secret."""
    try:
        response = httpx.post(url, json=body_for(url, alert), timeout=_SECONDS)
    except httpx.HTTPError as error:
        return type(error).__name__
    return None if response.is_success else f"status {response.status_code}"


def body_for(url: str, alert: Row[Any]) -> dict[str, Any]:
    """In the form that the service at that address takes. A query type is a client's words, so none is markup."""
    address, words = urlsplit(url), f"citeground {alert.severity}: {alert.message}"
    if is_over := bool(alert.ended and alert.recovered):
        words = f"citeground recovered: {alert.recovery} The alert was: {alert.message}"
    host = address.hostname or ""
    # Slack and Google Chat read <...> as a link or a mention.
    text = {"text": html.escape(words, quote=False)}
    if _GOOGLE_CHAT.fullmatch(host):
        # It refuses a field that it does not know.
        return text
    if _DISCORD.fullmatch(host) and not address.path.rstrip("/").endswith("/slack"):
        return {"content": _MARKDOWN.sub(r"\\\g<0>", words)[:_LONGEST_ON_DISCORD], "allowed_mentions": {"parse": []}}
    fields = text | {name: getattr(alert, name) for name in _SENT} | {"started": alert.started.isoformat()}
    fields |= {"recovered": alert.recovered.isoformat() if is_over else None}
    return fields | _card(words) if _TEAMS.fullmatch(host) else fields


def _card(words: str) -> dict[str, Any]:
    """A Teams workflow answers 202 to any JSON, and then posts the card in it. A TextRun is not read as Markdown."""
    block = {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": words}]}
    card = {"type": "AdaptiveCard", "version": "1.2", "body": [block]}
    return {
        "type": "message",
        "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}],
    }
