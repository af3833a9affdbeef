from datetime import date

import pytest

import citeground
from citeground.checks.verdict import severity_of
from citeground.jurisdictions.ua.jurisdiction import JURISDICTION

TODAY = date(2025, 9, 22)


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("ст. 16 ЦК", []),
        ("ст. 0 ЦК", ["wrong"]),
        ("ст. 5 Закону № 100-XVII", ["suspect"]),
        ("постанова ВС від 01.02.2021 у справі № 100/1/20", []),
        ("постанова ВС від 01.02.2018 у справі № 100/1/20", ["suspect"]),
        ("постанова ВС у справі № 100/1/31", ["suspect"]),
        ("постанова ВС від 01.02.2031 у справі № 100/1/20", ["wrong"]),
        ("постанова Великої Палати від 01.02.2015 у справі № 100/1/14", ["suspect"]),
        ("Рішення від 22.05.2008 № 10-рп/2008", []),
        ("Рішення від 22.05.2009 № 10-рп/2008", ["suspect"]),
        ("Рішення № 5-рп/2021", ["suspect"]),
        ("Рішення № 99-рп/2015", ["suspect"]),
        ("Рішення № 1-рп/1994", ["wrong"]),
        ("Рішення № 1-р(II)/2010", ["wrong"]),
        ("справа «Заявник проти України» від 01.02.2010, заява № 1234/04", []),
        ("справа «Заявник проти України» від 01.02.2001, заява № 1234/04", ["suspect"]),
        ("справа «Заявник проти України» від 01.02.1990", ["wrong"]),
    ],
)
def test_fixed_facts_contradict_only_impossible_citations(text, severities):
    [citation] = citeground.extract(text, TODAY)
    assert [severity_of(each) for each in JURISDICTION.impossibilities(citation, TODAY)] == severities
