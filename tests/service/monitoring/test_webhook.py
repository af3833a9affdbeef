"""Bodies only: nothing is sent to these addresses."""

from types import SimpleNamespace

import pytest

from citeground.service.monitoring.webhook import body_for
from tests.service.monitoring.traffic import START

FIELDS = {"text", "id", "kind", "subject", "severity", "message", "value", "threshold", "started"}
FIELDS |= {"dimension", "rule", "recovered"}


def alert(message="Too many."):
    about = {"id": "a1", "kind": "failures", "subject": "tax", "value": 0.5, "threshold": 0.02}
    about |= {"dimension": "query_type", "rule": None, "ended": None, "recovered": None}
    return SimpleNamespace(severity="warning", message=message, started=START, **about)


@pytest.mark.parametrize(
    "url",
    ["https://hooks.slack.com/services/x", "https://discord.com/api/webhooks/1/x/slack", "https://discord.com.example"],
)
def test_most_receivers_get_the_text_and_every_field(url):
    assert body_for(url, alert()).keys() == FIELDS


def test_google_chat_gets_no_field_that_it_would_refuse():
    body = body_for("https://chat.googleapis.com/v1/spaces/x/messages?key=x", alert("<users/all>"))
    assert body == {"text": "citeground warning: &lt;users/all&gt;"}


@pytest.mark.parametrize("host", ["prod-1.uksouth.logic.azure.com:443", "x.0a.environment.api.powerplatform.com"])
def test_a_teams_workflow_gets_a_card_of_plain_words(host):
    body = body_for(f"https://{host}/workflows/x", alert("R&D [a](b)"))
    [attachment] = body["attachments"]
    assert (body["type"], attachment["contentType"]) == ("message", "application/vnd.microsoft.card.adaptive")
    assert attachment["content"]["type"] == "AdaptiveCard"
    run = {"type": "TextRun", "text": "citeground warning: R&D [a](b)"}
    assert attachment["content"]["body"] == [{"type": "RichTextBlock", "inlines": [run]}]
    assert body.keys() >= FIELDS


def test_discord_gets_content_within_its_limit_and_without_markup():
    url = "https://discord.com/api/webhooks/1/x"
    body = body_for(url, alert("@everyone [a](b)"))
    assert body == {"content": r"citeground warning: @everyone \[a](b)", "allowed_mentions": {"parse": []}}
    assert len(body_for(url, alert("x" * 3000))["content"]) == 2000
