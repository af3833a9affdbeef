from datetime import date

import pytest

import citeground
from citeground.model.authority import Act, Period
from index_build import ua_status
from index_build.ua import CATALOG


def law(number, title, year):
    return Act(key=f"ua:{number}", title=title, source=CATALOG, period=Period(start=date(year, 1, 1)))


def test_final_provisions_repeal_the_laws_that_they_list_and_no_others(tmp_path, monkeypatch):
    monkeypatch.setattr(ua_status, "TABLE", tmp_path / "table.toml")
    ua_status.TABLE.write_text("in_force = []\nunsettled = []\n[repealed]", encoding="utf-8")
    laws = [("1-15", "Про млини", 2003), ("2-15", "Про греблі", 2003), ("3-15", "Про ставки", 2003)]
    laws += [("4-19", "Про млини", 2016), ("5-20", 'Про внесення змін до Закону України "Про ставки"', 2024)]
    text = """2. Визнати такими, що втратили чинність: Закон України "Про млини" (Відомості, 2003 р.);
        статтю 4 Закону України "Про греблі". 3. Закон України "Про греблі" доповнити статтею 5."""
    acts = ua_status.with_status({each[0]: law(*each) for each in laws}, [("4-19", text)])
    assert [number for number, act in acts.items() if act.period.ended_by] == ["1-15"]
    assert [number for number, act in acts.items() if act.source.may_accuse] == ["1-15", "3-15"]


@pytest.mark.parametrize(
    ("text", "year", "verdict"),
    [
        ("ст. 3 Закону «Про адвокатуру»", 2025, "suspect"),
        ("ст. 3 Закону «Про адвокатуру»", 2010, "verified"),
        ("ст. 3 Закону «Про адвокатуру»", 1991, "suspect"),
        ("ст. 3 Закону «Про електроенергетику»", 2025, "suspect"),
        ("Закон України «Про аудиторську діяльність»", 2025, "suspect"),
        ("ст. 3 Закону «Про наукові парки»", 2025, "unchecked"),
        ("ст. 3 Закону «Про оренду землі» від 06.10.1998", 2025, "verified"),
        ("ст. 3 Закону «Про оренду землі» від 05.10.1998", 2025, "suspect"),
        ("ст. 3 Закону «Про оренду землі» від 07.10.1998", 2025, "unchecked"),
        ("ст. 3 Закону від 06.10.2018 № 161-XIV", 2025, "suspect"),
        ("ст. 3 Закону «Про виконавче провадження» від 01.02.2021", 2025, "suspect"),
        ("Закон України «Про оренду землі» від 01.02.2021. Див. ст. 3 Закону «Про оренду землі».", 2025, "suspect"),
        ("ст. 3 Закону «Про іпотеку» від 05.06.2003", 2025, "verified"),
        ("Лист «Про застосування Закону України «Про оренду землі» від 01.02.2021", 2025, "verified"),
        ("ст. 297-1 ПК", 2025, "unchecked"),
        ("ст. 141-1 ПК", 2025, "unchecked"),
        ("ст. 2000 ПК", 2025, "wrong"),
        ("ст. 7 Екологічного кодексу України", 2025, "suspect"),
        ("ст. 7 Інформаційного кодексу", 2025, "suspect"),
        ("ст. 7 Кодексу України про освіту", 2025, "suspect"),
        ("ст. 7 Кодексу інтелектуальної власності України", 2025, "suspect"),
        ("ст. 7 ТК України", 2025, "suspect"),
        ("ст. 7 Трудового кодексу Польщі", 2025, "unchecked"),
        ("ст. 7 Німецького цивільного кодексу", 2025, "unchecked"),
        ("ст. 7 проєкту Трудового кодексу України", 2025, "unchecked"),
        ("ст. 7 Кодексу суддівської етики", 2025, "unchecked"),
    ],
)
def test_the_verdict_follows_what_is_known_of_the_act(text, year, verdict):
    assert citeground.check(text, as_of=date(year, 12, 1)).citations[0].verdict == verdict
