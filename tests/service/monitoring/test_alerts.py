import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from citeground import CitegroundError
from citeground.service.demo.traffic import generated
from citeground.service.monitoring.alerts import evaluate
from citeground.service.monitoring.settings import Monitoring, Thresholds, read_monitoring
from citeground.service.monitoring.webhook import deliver
from tests.databases import rows_of
from tests.servers import Server
from tests.service.monitoring.traffic import START, day, event, keep
from tests.test_docs import blocks

FAULTS = {
    "failures": lambda time: [event(time, wrong=3, verified=47, query_type="tax")],
    "verification-warning": lambda time: [event(time, suspect=12)],
    "verification-critical": lambda time: [event(time, suspect=70)],
    "refusals": lambda time: [event(time, refused=True) for _ in range(25)],
    "unchecked-rising": lambda time: [event(time, unchecked=250)],
}


@pytest.fixture
def receiver():
    with closing(Server(lambda _: b"")) as server:
        yield server


def replay(database, receiver, days, fault=lambda _number, _time: (), stale_from=1000):
    """Healthy traffic with its noise, looked at twice a day. Returns what the webhook was sent."""
    random, limits = Random(1), Thresholds(webhook=receiver.url)
    for number in days:
        for time in day(number, 6), day(number, 18):
            keep(database, [*(generated(random, time) for _ in range(130)), *fault(number, time)])
            evaluate(database, limits, time, min(time, day(stale_from - 121)).date())
            deliver(database, receiver.url, time)
    return [json.loads(request.body) for request in receiver.requests]


def test_healthy_traffic_fires_none(database, receiver):
    assert (replay(database, receiver, range(40)), rows_of(database)["alerts"]) == ([], [])


def test_replayed_traffic_fires_each_alert_exactly_once(database, receiver):
    """Each fault lasts five days. Verification goes from bad to worse in one episode."""
    weeks = ["", "failures", "verification-warning", "verification-critical", "refusals", "", "unchecked-rising", ""]
    sent = replay(
        database, receiver, range(44), lambda n, time: FAULTS.get(weeks[min(n // 5, 7)], lambda _: ())(time), 36
    )
    assert Counter(alert["kind"] for alert in sent) == dict.fromkeys([*FAULTS, "stale-corpus"], 1)
    assert (sent[0]["subject"], [alert["severity"] for alert in sent].count("critical")) == ("tax", 1)
    assert [row["kind"] for row in rows_of(database)["alerts"] if not row["ended"]] == ["stale-corpus"]


def kinds(database):
    return sorted(row["kind"] for row in rows_of(database)["alerts"])


def look(database, time, **limits):
    evaluate(database, Thresholds(**limits), time, time.date())


def test_a_small_sample_or_a_rate_on_the_line_fires_nothing(database):
    keep(database, [event(wrong=199), *(event(refused=True) for _ in range(48))])
    look(database, START)
    keep(database, [event(day(10), wrong=4, verified=196, unchecked=5000)])
    keep(database, [event(day(10), refused=number < 10) for number in range(49)])
    look(database, day(10))
    assert kinds(database) == []
    look(database, day(10), failures=0.019)
    assert kinds(database) == ["failures"]


def test_a_rate_that_hovers_is_one_episode_and_a_relapse_is_another(database):
    for hours in range(6):
        keep(database, [event(day(0, hours), **({"verified": 400} if hours % 2 else {"suspect": 8, "verified": 192}))])
        look(database, day(0, hours), verification_warning=0.985)
    assert kinds(database) == ["verification-warning"]
    look(database, day(5))
    keep(database, [event(day(6), suspect=8, verified=192)])
    look(database, day(6))
    assert kinds(database) == ["verification-warning"] * 2


def test_a_webhook_is_tried_until_it_answers_and_gets_no_markup(database, receiver, caplog):
    receiver.respond = lambda _: (500 if len(receiver.requests) == 1 else 200, b"", {})
    keep(database, [event(wrong=5, verified=195, query_type="<!channel>")])
    look(database, START, webhook=receiver.url, verification_warning=0.95)
    counts = []
    for minutes in 0, 1, 2, 600:
        deliver(database, f"{receiver.url}/secret", START + timedelta(minutes=minutes))
        counts.append(len(receiver.requests))
    assert (counts, "status 500" in caplog.text, "secret" in caplog.text) == ([1, 1, 2, 2], True, False)
    assert "&lt;!channel&gt;" in json.loads(receiver.requests[1].body)["text"]


def test_the_manual_has_the_defaults_and_a_file_changes_them(tmp_path):
    (path := tmp_path / "m.toml").write_text(text := blocks("docs/monitoring.md", "toml")[0])
    assert read_monitoring(str(path)) == Monitoring()
    path.write_text(text.replace("0.20", "1"), encoding="utf-16", newline="\r\n")
    assert read_monitoring(str(path)).alerts == replace(Thresholds(), refusals=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("alerts.failures = 2", "write 0.02"),
        ("alerts.failures = nan", "write 0.02"),
        ('alerts.failures = "2%"', "a number"),
        ("alerts.least_citations = 5", "did you mean 'least-citations'"),
        ("alerts.window-days = 0", "from 1"),
        ("alerts.verification-critical = 0.99", "must not be above"),
        ('alerts.webhook = "hooks.example/x"', "must be a URL"),
        ("format = 2", "upgrade"),
    ],
)
def test_a_slip_in_the_settings_is_refused(tmp_path, text, words):
    (path := tmp_path / "m.toml").write_text(text)
    with pytest.raises(CitegroundError, match=words):
        read_monitoring(str(path))
