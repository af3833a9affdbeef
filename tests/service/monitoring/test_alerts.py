import json
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from citeground import CitegroundError
from citeground.service.monitoring.alerts import evaluate
from citeground.service.monitoring.settings import Monitoring, Thresholds, read_monitoring
from citeground.service.monitoring.webhook import deliver
from tests.databases import rows_of
from tests.servers import Server
from tests.service.monitoring.traffic import START, answers, day, event, keep
from tests.test_docs import blocks


@pytest.fixture
def receiver():
    with closing(Server(lambda _: b"")) as server:
        yield server


def kinds(database):
    return sorted(row["kind"] for row in rows_of(database)["alerts"])


def subjects(database):
    return sorted((row["dimension"], row["subject"]) for row in rows_of(database)["alerts"])


def look(database, time, **limits):
    evaluate(database, Thresholds(**limits), time, time.date())


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("failures", {"wrong": 1}),
        ("verification-critical", {"suspect": 1}),
        ("unchecked", {"unchecked": 4}),
        ("blocked", {"blocked": True}),
        ("refusals", {"refused": True}),
    ],
)
def test_a_fault_is_laid_on_the_query_type_or_the_model_that_has_it(database, kind, fault):
    """It takes no history, and the other models and types, whose rates it raises too, get no alert."""
    for number, (dimension, name) in enumerate([("query_type", "tax"), ("model", "m2")]):
        time = day(40 * number)
        for cell in ({"model": model, "query_type": type} for model in ("m1", "m2") for type in ("tax", "general")):
            keep(database, answers(15, time, verified=2, **cell, **fault if cell[dimension] == name else {}))
        look(database, time)
    assert (subjects(database), kinds(database)) == ([("model", "m2"), ("query_type", "tax")], [kind] * 2)


def test_a_fault_of_all_the_traffic_is_one_alert_and_hides_no_canary(database):
    for model in "m1", "m2":
        for type in "tax", "general":
            keep(database, answers(30, verified=2, unchecked=2, blocked=True, model=model, query_type=type))
    look(database, START)
    assert subjects(database) == [("", "")]
    keep(database, answers(15, unchecked=4, model="m3"))
    look(database, START)
    assert subjects(database) == [("", ""), ("model", "m3")]


@pytest.mark.parametrize("earlier", [day(-10), START])
def test_a_rise_under_the_limit_is_seen_against_earlier_weeks_or_the_other_models(database, earlier):
    keep(database, [*answers(30, earlier, verified=19, unchecked=1), *answers(40, verified=7, unchecked=3, model="m2")])
    look(database, START)
    [alert] = rows_of(database)["alerts"]
    assert (alert["subject"], "30.0% of 400 citations could not be checked (5.0% is usual)" in alert["message"]) == (
        "m2",
        True,
    )


@pytest.mark.parametrize(
    "traffic",
    [
        answers(49, wrong=1),
        answers(19, refused=True),
        [event(wrong=20, verified=80)],
        [*answers(5, wrong=1), *answers(39, verified=5)],
        answers(100, wrong=1, verified=49),
    ],
    ids=["few citations", "few queries", "one long answer", "over by chance", "on the line"],
)
def test_what_is_too_little_to_tell_fires_nothing(database, traffic):
    keep(database, traffic)
    look(database, START)
    assert kinds(database) == []


def test_one_alert_is_told_when_it_begins_turns_critical_and_has_recovered(database, receiver):
    def then(time, traffic):
        keep(database, traffic)
        look(database, time, webhook=receiver.url, window_days=1, verification_critical=0.8)
        deliver(database, receiver.url, time)
        return [bool(row["recovered"]) for row in rows_of(database)["alerts"] if not row["ended"]]

    assert then(day(0, 1), answers(20, suspect=1, verified=6)) == [False]
    assert then(day(0, 2), answers(20, suspect=5, blocked=True)) == [False]
    assert then(day(0, 3), [event(verified=9000)]) == [True]
    assert then(day(1, 1), answers(20, day(1), suspect=1, verified=6)) == [False]
    assert then(day(2, 0), answers(20, day(2), verified=5)) == [True]
    assert then(day(2, 1), []) == []
    sent = [json.loads(request.body) for request in receiver.requests]
    assert [each["text"].partition(":")[0].split()[1] for each in sent] == ["warning", "critical", "recovered"]
    assert (len({each["id"] for each in sent}), sent[2]["recovered"]) == (1, day(2, 0).isoformat())
    assert "Model “m1”, today: 0.0% of 100 checked citations are wrong or suspect." in sent[2]["text"]
    then(day(3), answers(20, day(3), suspect=1, verified=6))
    assert len(kinds(database)) == 2


def test_a_stale_corpus_is_an_alert_until_it_is_updated(database):
    for time, updated in (day(121), START), (day(122), START), (day(123), day(123)):
        evaluate(database, Thresholds(), time, updated.date())
    [alert] = rows_of(database)["alerts"]
    assert (alert["kind"], alert["ended"], alert["recovered"]) == ("stale-corpus", day(122), day(123))


def test_the_open_alerts_of_an_upgraded_database_go_on_without_firing_again(unused):
    from alembic import command

    from citeground.service.database.connection import Database, migrations
    from citeground.service.database.engines import engine_for, url_of

    engine, config, time = engine_for(url_of(unused)), migrations(), "'2026-03-02 00:00:00'"
    held = [("failures", "tax", "warning"), ("stale-corpus", "", "warning")]
    held += [(f"verification-{severity}", "", severity) for severity in ("warning", "critical")]
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0002")
        for kind, subject, severity in held:
            connection.exec_driver_sql(
                f"INSERT INTO alerts VALUES ('{kind}', '{kind}', '{subject}', '{severity}', 'Bad.', 0.5, 0.02, "
                f"{time}, {time}, NULL, NULL, 0)"
            )
    engine.dispose()
    with closing(Database(unused)) as database:
        keep(database, [*answers(30, wrong=1, verified=2, query_type="tax"), *answers(30, suspect=1, verified=2)])
        evaluate(database, Thresholds(webhook="http://127.0.0.1/"), day(0), day(-200).date())
        rows = rows_of(database)["alerts"]
    assert {row["id"]: bool(row["ended"]) for row in rows} == {kind: kind == held[2][0] for kind, *_ in held}
    assert [row["id"] for row in rows if row["due"]] == ["failures"], "only because it has turned critical"


def test_a_webhook_is_tried_until_it_answers_and_gets_no_markup(database, receiver, caplog):
    receiver.respond = lambda _: (500 if len(receiver.requests) == 1 else 200, b"", {})
    keep(database, answers(20, wrong=1, verified=3, model="<!channel>"))
    look(database, START, webhook=receiver.url)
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
