from datetime import date

import pytest

import citeground
from citeground.jurisdictions.ua.jurisdiction import JURISDICTION

RADA = "https://zakon.rada.gov.ua/laws/show/"


@pytest.mark.parametrize(
    ("text", "label", "link"),
    [
        ("ч. 2 ст. 625 ЦК", "Цивільний кодекс України, ст. 625", RADA + "435-15"),
        ("ст. 130 КУпАП", "Кодекс України про адміністративні правопорушення, ст. 130", RADA + "80731-10"),
        ("ст. 247 КУпАП", "Кодекс України про адміністративні правопорушення, ст. 247", RADA + "80732-10"),
        ("ст. 5 Закону «Про іпотеку»", "Закон № 898-IV, ст. 5", RADA + "898-15"),
        ("Закон № 280/97-ВР", "Закон № 280/97-ВР", RADA + "280/97-%D0%B2%D1%80"),
        ("стаття 10", "ст. 10", None),
        ("ст. 10 Закону «Про хмари»", "Закон «Про хмари», ст. 10", None),
        ("Рішення № 10-рп/2008", "рішення КСУ № 10-рп/2008", RADA + "v010p710-08"),
        ("постанова ВС у справі № 100/1/20", "справа № 100/1/20", "https://reyestr.court.gov.ua/"),
        (
            "справа «Заявник проти України», заява № 1234/04",
            "заява № 1234/04",
            "https://hudoc.echr.coe.int/eng#%7B%22appno%22:%5B%221234/04%22%5D%7D",
        ),
    ],
)
def test_a_citation_has_a_label_and_a_public_page(text, label, link):
    [citation] = citeground.extract(text, date(2025, 9, 22))
    assert (JURISDICTION.label(citation), JURISDICTION.link(citation)) == (label, link)


def test_courts_have_names():
    assert JURISDICTION.court_name("ua-sc-grand") == "Велика Палата Верховного Суду"
