from datetime import date

import pytest

import citeground
from citeground.corpus.sources.rada.source import Rada
from citeground.jurisdictions.ua.addresses import label, link
from citeground.model.source import Query

TODAY = date(2025, 9, 22)


def read(text):
    return [(each.key.removeprefix("ua:"), each.pin) for each in citeground.extract(text, TODAY)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("пункт 4 постанови Кабінету Міністрів України від 30 серпня 2017 року №704", [("704-2017-п", "п. 4")]),
        ("п. 58 Порядку, затвердженого постановою КМУ № 560 від 16.05.2024", [("560-2024-п", "п. 58")]),
        ("(постанова 133-2021-п, п. 3)", [("133-2021-п", "п. 3")]),
        ("постанова КМУ від 10.04.1996 № 413", [("413-96-п", None)]),
        ("розпорядження Кабміну від 23.02.2011 № 143-р", [("143-2011-р", None)]),
        ("постанови КМУ від 21.02.2018 №103 та від 12.05.2023 №481", [("103-2018-п", None), ("481-2023-п", None)]),
        ("постанова КМУ від 16.05.2024 № 560. Пункт 6 Порядку № 560", [("560-2024-п", None), ("560-2024-п", "п. 6")]),
        ("постанова КМУ № 713", [("?", None)]),
        ("Указом Президента України № 64/2022", [("64/2022", None)]),
        ("наказ Міністерства оборони України від 14.08.2008 № 402", [("наказ-моу-402-2008", None)]),
        ("наказ МОУ № 402 від 14.08.2008, зареєстрований в Мін'юсті 17.11.2008 за № 1109/15800", [("z1109-08", None)]),
        ("постанова Пленуму Верховного Суду України від 22.12.2006 № 9", [("v0009700-06", None)]),
        ("наказ № 12 від 01.02.2020 про звільнення", []),
        ("постанова державного виконавця від 01.02.2020 № 5", []),
    ],
)
def test_secondary_law_is_read_and_a_private_order_is_not(text, expected):
    assert read(text) == expected


def test_a_decree_is_one_act_at_the_rada_and_not_an_article():
    (decree,) = citeground.extract("Указ Президента від 24.02.2022 № 64/2022")
    assert label(decree) == "Указ Президента № 64/2022"
    assert link(decree) == "https://zakon.rada.gov.ua/laws/show/64/2022"
    assert Rada().question(Query(key=decree.key, kind=decree.kind, as_of=TODAY)) == "64/2022 card"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("постанова КМУ від 30.02.2020 № 10", "wrong"),
        ("постанова КМУ від 03.02.2020 № 45000", "suspect"),
        ("Указ Президента від 03.02.2020 № 64/2022", "suspect"),
        ("постанова КМУ від 03.02.2020 № 45", "unchecked"),
    ],
)
def test_only_an_impossible_date_or_number_is_flagged(text, verdict):
    assert [each.verdict for each in citeground.check(text, as_of=TODAY).citations] == [verdict]
