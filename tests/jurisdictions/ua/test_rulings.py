from datetime import date

import pytest

import citeground

NUMBER = "у справі № 100/1/20"


def rules(text, **given):
    findings = (finding for cited in citeground.check(text, **given).citations for finding in cited.findings)
    return [finding.rule for finding in findings if finding.severity in ("wrong", "suspect")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Постанова ВС від 31 квітня 2021 року {NUMBER}", ["impossible-citation"]),
        (f"Постанова ВС від 29.02.2024 {NUMBER}", []),
        (f"Постанова ВСУ від 04.03.2021 {NUMBER}", ["impossible-citation"]),
        (f"Постанова ВГСУ від 04.03.2021 {NUMBER}", ["impossible-citation"]),
        ("Постанова КЦС від 04.03.2016 у справі № 100/1/15", ["impossible-citation"]),
        ("Постанова ВС від 04.03.2019 (провадження № 61-10св21)", ["impossible-citation"]),
        (f"Постанова ВС від 04.03.2021 {NUMBER} та ухвала ВП ВС від 06.05.2022 {NUMBER}", []),
    ],
)
def test_a_ruling_that_cannot_have_been_given_is_flagged(text, expected):
    assert rules(text) == expected


def test_a_ruling_later_in_the_year_than_the_document_is_flagged():
    text = f"Постанова ВС від 04.03.2021 {NUMBER}"
    assert (rules(text, as_of=date(2021, 3, 3)), rules(text, as_of=date(2021, 3, 4))) == (["not-in-force"], [])


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("є обов'язковим для всіх судів", ["not-binding"]),
        ("є обов'язковим до виконання", []),
        ("не є обов'язковим", []),
    ],
)
def test_a_local_court_binds_no_forum(said, expected):
    assert rules(f"Рішення Сумського районного суду від 04.03.2021 {NUMBER} {said}.") == expected


@pytest.mark.parametrize("lead", ["", "Суд пояснив це раніше. " * 20])
@pytest.mark.parametrize(("day", "is_blocked"), [("04.03.2021", False), ("05.03.2021", True)])
def test_the_guard_holds_an_answer_to_the_day_of_its_source(lead, day, is_blocked):
    sources = [f"{lead}Постанова ВП ВС від 04.03.2021 {NUMBER}"]
    guarded = citeground.Guard("strict").check_output(f"Постанова ВС від {day} {NUMBER}.", sources=sources)
    assert ("немає рішення від" in repr(guarded)) == is_blocked
    # A text that only mentions a ruling does not vouch for it.
    assert guarded.blocked == (is_blocked or bool(lead))


@pytest.mark.parametrize(("day", "verdict"), [("22.05.2008", "verified"), ("23.05.2008", "suspect")])
def test_the_index_dates_the_constitutional_courts_decisions(day, verdict):
    assert [each.verdict for each in citeground.check(f"Рішення КСУ від {day} № 10-рп/2008").citations] == [verdict]
