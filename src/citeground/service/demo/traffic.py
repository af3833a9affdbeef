"""Nine weeks of made-up traffic, in which a new model version, given a tenth of it, begins to invent citations."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from citeground.guard.events import Event, FalseCitation
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.monitoring import spot_checks
from citeground.service.monitoring.alerts import evaluate
from citeground.service.monitoring.incidents import Kind, report_error
from citeground.service.monitoring.rates import days_until
from citeground.service.monitoring.recording import record
from citeground.service.monitoring.settings import Monitoring

MODELS = "demo-model-1 (generated)", "demo-model-2 (generated)"
_DAYS, _A_DAY, _DAYS_OF_THE_SLIP, _JUDGED_A_WEEK = 63, 160, 6, 30
_TYPES = {"general": 5, "criminal": 2, "immigration": 2, "tax": 1}
_RULES = {"not-found": 5, "name-mismatch": 3, "quote-altered": 2, "not-in-force": 1}
_TREATISE = "Demo Treatise on Procedure ch. 4"
_ANSWER = (
    "This answer is generated. A complaint must state a plausible claim. Ashcroft v. Iqbal, 556 U.S. 662, 678 (2009). "
    "The court looks only at what is pleaded. Fed. R. Civ. P. 12(d). The movant need only point to a gap in the "
    "evidence. Celotex Corp. v. Catrett, 477 U.S. 317, 325 (1986)."
)


def replay(database: Database, settings: Monitoring, judge: User, now: datetime, corpus_date: date) -> None:
    """No webhook hears of it."""
    random, limits = Random(0), replace(settings.alerts, webhook="")
    for day in days_until(now.date(), _DAYS):
        start = datetime.combine(day, time(), UTC)
        end, is_slipping = min(start + timedelta(hours=23), now), (now.date() - day).days < _DAYS_OF_THE_SLIP
        events = [generated(random, start + (end - start) * random.random(), is_slipping) for _ in range(_A_DAY)]
        with database.writing() as connection:
            record(connection, events)
            if is_slipping:
                report_error(
                    connection, None, Kind.OTHER, "Generated: I cannot find this case.", "", event=events[0].id
                )
        evaluate(database, limits, end, corpus_date)
        if day.weekday() == 0:
            spot_checks.draw(database, start, _JUDGED_A_WEEK)
            _judge_some(database, judge, random)
    spot_checks.draw(database, now, settings.targets.spot_checks)


def generated(random: Random, when: datetime, is_slipping: bool = False) -> Event:
    [query_type] = random.choices(list(_TYPES), list(_TYPES.values()))
    is_new_model, confidence = is_slipping and random.random() < 0.1, round(random.betavariate(9, 3), 2)
    wrong = 0.4 if is_new_model else 0.003
    weights = {"wrong": wrong, "suspect": 0.004, "unchecked": 0.45 * (1 - confidence), "verified": 0.88}
    refused = confidence < 0.59
    verdicts = Counter(random.choices(list(weights), list(weights.values()), k=0 if refused else random.randint(1, 7)))
    rules = random.choices(list(_RULES), list(_RULES.values()), k=verdicts["wrong"])
    cited = [f"{random.randint(100, 999)} Demo Rep. {random.randint(1, 1500)}" for _ in rules]
    message = "Generated for the demo: a source contradicts this citation."
    return Event(
        id=f"{random.getrandbits(128):032x}",
        time=when,
        trace_id=f"demo-{random.getrandbits(48):012x}",
        policy="generated",
        model=MODELS[is_new_model],
        query_type=query_type,
        verdicts=verdicts,
        rules=Counter(rules),
        blocked=bool(rules),
        requires_review=bool(rules),
        refused=refused,
        confidence=confidence,
        false_citations=tuple(
            FalseCitation(citation=citation, rule=rule, message=message, context=f"…the rule is settled. {citation}.")
            for citation, rule in zip(cited, rules, strict=True)
        ),
        question="A generated question: what must a complaint say?",
        answer=_ANSWER + f" See also {_TREATISE}." * (random.random() < 0.15),
    )


def _judge_some(database: Database, judge: User, random: Random) -> None:
    with database.reading() as connection:
        waiting = spot_checks.waiting(connection, judge, _JUDGED_A_WEEK)
        samples = [spot_checks.sample(connection, judge, row.event) for row in waiting]
    for sample in samples:
        said = {n: spot_checks.MISSTATED if random.random() < 0.03 else spot_checks.ACCURATE for n in sample.to_judge}
        missed = _TREATISE * (_TREATISE in sample.document.text)
        spot_checks.judge(database, judge, sample.row.event, said.__getitem__, missed)
