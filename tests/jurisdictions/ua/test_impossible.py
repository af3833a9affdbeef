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


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("ст. 625 Цивільного кодексу України від 16.01.1999", "suspect"),
        ("ст. 625 ЦК України № 435-IV від 16 січня 1999 року", "suspect"),
        ("ст. 8 Конституції України від 28.06.1995", "suspect"),
        ("Це ст. 625 ЦК України. Цивільний кодекс України (від 16.01.1999)", "suspect"),
        ("ст. 625 ЦК України від 30 лютого 2003 року", "wrong"),
        ("ст. 5 Закону України «Про іпотеку» від 31.02.2003 № 898-IV", "wrong"),
        ("Закон України «Про іпотеку» від 05.13.2003", "wrong"),
        ("ст. 5 Закону № 898-IV від 31.02.2003, а потім ст. 5 Закону № 898-IV", "verified"),
        ("ст. 625 Цивільного кодексу України від 16.01.2003 № 435-IV", "verified"),
        ("ст. 625 ЦК України від 01.01.2004", "verified"),
        ("ст. 625 ЦК України в редакції від 16.01.2019", "verified"),
        ("ст. 6 Конвенції про захист прав людини і основоположних свобод від 04.11.1950", "verified"),
        ("вирок за ст. 185 КК України від 12.03.2000", "verified"),
        ("ст. 12 ЦПК України від 03.10.2017", "unchecked"),
        ("ст. 5 Закону України «Про іпотеку» від 25.06.2003 № 898-IV", "unchecked"),
        ("ст. 5 Закону України «Про іпотеку» від 05.06.2005 № 898-IV", "suspect"),
    ],
)
def test_the_date_beside_an_act_is_checked(text, verdict):
    assert citeground.check(text, as_of=date(2025, 9, 22)).citations[-1].verdict == verdict
