"""Answers go through the real guard once, and their events are replayed at random."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial
from random import Random

import pytest

from citeground import Guard
from citeground.service.database.connection import Database
from citeground.service.monitoring.alerts import evaluate
from citeground.service.monitoring.rates import Counts
from citeground.service.monitoring.settings import Thresholds
from tests.databases import rows_of
from tests.service.monitoring.traffic import answers, day, event, keep

CASES = {
    "Ashcroft v. Iqbal, 556 U.S. 662": 2009,
    "Celotex Corp. v. Catrett, 477 U.S. 317": 1986,
    "Hanna v. Plumer, 380 U.S. 460": 1965,
    "Strickland v. Washington, 466 U.S. 668": 1984,
    "Mathews v. Eldridge, 424 U.S. 319": 1976,
}
STATUTES = "42 U.S.C. § 1983", "Fed. R. Civ. P. 56(a)", "28 U.S.C. § 1331"
BEYOND_THE_INDEX = "Cal. Civ. Code § 1714", "Tex. Penal Code § 31.03", "Fla. Stat. § 95.11"
TYPES = {"general": 10, "criminal": 4, "immigration": 3, "tax": 2, "family": 1, "labor": 1, "probate": 1}


def healthy(random, slips=0.01):
    """About one citation in seven is one that no source at hand covers, and one case in a hundred has a wrong year."""
    if (draw := random.random()) < 0.4:
        return random.choice(BEYOND_THE_INDEX if draw < 0.2 else STATUTES)
    case = random.choice(list(CASES))
    return f"{case} ({CASES[case] - 3 * (random.random() < slips)})"


def inventing(random, share=0.8):
    if random.random() >= share:
        return healthy(random)
    name = f"{random.choice(('Larkspur', 'Quillon', 'Marchbanks'))} v. {random.choice(('Apex', 'Borealis'))} Co."
    return f"{name}, 2019 WL {random.randint(100_000, 999_999)} (S.D.N.Y. 2019)"


def wrong_year(random):
    return healthy(random, slips=0.8)


@cache
def guarded(cite, policy):
    random, events = Random(0), []
    guard = Guard(policy, sink=events.append)
    for _ in range(120 if cite is healthy else 25):
        guard.check_output(" ".join(f"The rule is settled. {cite(random)}." for _ in range(random.randint(1, 5))))
    return events


def replay(database, looks, canary, policy="strict", *, seed=0, a_look=40):
    """Four looks make a day. Every tenth answer is the new model's."""
    random = Random(seed)
    for look in looks:
        time, events = day(0, 6 * look + 1), []
        for _ in range(a_look):
            model, cite = ("new", canary) if random.random() < 0.1 else ("old", healthy)
            own = {"id": f"{random.getrandbits(96):x}{look}", "time": time, "model": model}
            [query_type] = random.choices(list(TYPES), list(TYPES.values()))
            events.append(replace(random.choice(guarded(cite, policy)), query_type=query_type, **own))
        keep(database, events)
        evaluate(database, Thresholds(), time, time.date())
    return rows_of(database)["alerts"]


@pytest.fixture
def database(tmp_path):
    """The arithmetic is the same on both databases, and the other tests of alerts run on each."""
    with closing(Database(tmp_path / "service.db")) as opened:
        yield opened


def test_healthy_traffic_fires_none_though_much_of_it_is_unchecked_and_blocked(database):
    counts = Counts.of_all(Counts(1, 0, each.blocked, **each.verdicts) for each in guarded(healthy, "strict"))
    assert (0.12 < counts.unchecked_share.rate < 0.25, counts.blocked_share.rate > 0.3) == (True, True)
    assert counts.suspect
    assert replay(database, range(28), healthy) == []


@pytest.mark.parametrize(("policy", "healthy_looks"), [("strict", 0), ("advisory", 0), ("strict", 16)])
@pytest.mark.parametrize(("canary", "rule"), [(inventing, "not-covered"), (wrong_year, "year-mismatch")])
def test_a_canary_with_a_tenth_of_the_traffic_fires_one_alert_that_names_it(
    database, canary, rule, policy, healthy_looks
):
    assert replay(database, range(healthy_looks), healthy, policy) == []
    [alert] = replay(database, range(healthy_looks, healthy_looks + 12), canary, policy)
    assert (alert["dimension"], alert["subject"], alert["rule"], alert["recovered"]) == ("model", "new", rule, None)
    assert alert["message"].startswith("Model “new”")
    assert alert["message"].endswith(f"The commonest rule is {rule}.")


def in_turn(events, first, **own):
    return [
        replace(each, id=f"e{at}", time=day(0) + timedelta(seconds=at), **own) for at, each in enumerate(events, first)
    ]


@pytest.mark.parametrize("sound_before", [40, 1000])
def test_a_sudden_run_is_critical_within_two_dozen_answers_and_then_recovers(database, sound_before):
    def after(events):
        keep(database, in_turn(events, len(rows_of(database)["events"]), model="prod"))
        evaluate(database, Thresholds(), day(0, 13), day(0).date())
        return rows_of(database)["alerts"]

    invented = partial(answers, unchecked=1, blocked=True, rules={"not-covered": 1})
    assert after([*answers(sound_before, verified=2), *invented(15)]) == []
    [alert] = after(invented(9))
    assert (alert["severity"], alert["message"]) == (
        "critical",
        "Model “prod”, in the last 24 answers: 100.0% of 24 answers were blocked (the limit is 60.0%)."
        " The commonest rule is not-covered.",
    )
    [alert] = after(answers(30, verified=2))
    assert alert["recovered"]


def test_a_run_in_every_model_is_one_alert(database):
    bad = [event(blocked=True, model=f"m{at % 2}") for at in range(60)]
    keep(database, in_turn([*answers(300, model="m0"), *answers(300), *bad], 0))
    for _ in range(2):
        evaluate(database, Thresholds(), day(0, 13), day(0).date())
    assert [(each["dimension"], each["kind"]) for each in rows_of(database)["alerts"]] == [("", "blocked")]


def test_healthy_answers_one_after_another_make_no_run(database):
    random = Random(0)
    for first in range(0, 400, 20):
        keep(database, in_turn(random.choices(guarded(healthy, "strict"), k=20), first))
        evaluate(database, Thresholds(), day(0, 13), day(0).date())
    assert rows_of(database)["alerts"] == []
