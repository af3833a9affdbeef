from datetime import date

import pytest

import citeground

TODAY = date(2025, 9, 22)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "постанова Верховного Суду від 3 червня 2020 року у справі № 100/200/19-ц",
            [("ua:case 100/200/19-ц", "ua-sc", 2020)],
            id="the Supreme Court",
        ),
        pytest.param(
            "ВП ВС у постанові у справі №100/200/19 від 03.06.2020",
            [("ua:case 100/200/19", "ua-sc-grand", 2020)],
            id="the Grand Chamber, with the date last",
        ),
        pytest.param(
            "У постанові від 03.06.2020 у справі № 100/200/19 Верховний Суд вказав",
            [("ua:case 100/200/19", "ua-sc", 2020)],
            id="the court named last",
        ),
        pytest.param(
            "висновок Верховного Суду України у справі № 6-100цс15",
            [("ua:case 6-100цс15", "ua-scu", None)],
            id="the former court and its numbers",
        ),
        pytest.param(
            "у постановах ВС від 01.02.2021 у справі № 100/1/20, від 01.02.2022 у справах № 100/2/20, № 100/3/20",
            [
                ("ua:case 100/1/20", "ua-sc", 2021),
                ("ua:case 100/2/20", "ua-sc", 2022),
                ("ua:case 100/3/20", "ua-sc", 2022),
            ],
            id="a list names the court once",
        ),
        pytest.param(
            "ВС переглянув постанову Київського апеляційного суду від 01.02.2021 у справі № 100/1/20",
            [("ua:case 100/1/20", "ua-appeal", 2021)],
            id="a lower court's ruling",
        ),
        pytest.param(
            "Справа № 100/1/20\nУхвалою ВС від 01.02.2021 у справі № 100/1/20 відкрито провадження",
            [],
            id="the document's own case is not cited",
        ),
        pytest.param(
            "Рішення КСУ від 22 травня 2008 року № 10-рп/2008",
            [("ua:ccu 10-рп/2008", "ua-ccu", 2008)],
            id="the Constitutional Court",
        ),
        pytest.param(
            "рішення № 3-p(ІІ)/2021",
            [("ua:ccu 3-р(II)/2021", "ua-ccu", None)],
            id="a senate, in mixed letters",
        ),
        pytest.param("рішення КСУ N 12-рп/98", [("ua:ccu 12-рп/98", "ua-ccu", None)], id="a Latin number sign"),
        pytest.param("рішення КСУ 7-рп/2009", [("ua:ccu 7-рп/2009", "ua-ccu", None)], id="no number sign"),
        pytest.param(
            "постанова ВП ВС від 04.07.2018 № 100/200/16-ц",
            [("ua:case 100/200/16-ц", "ua-sc-grand", 2018)],
            id="no word for the case",
        ),
        pytest.param(
            "у постанові ВС від 20.05.2020 щодо договору від 10.01.2015 у справі № 100/200/18",
            [("ua:case 100/200/18", "ua-sc", 2020)],
            id="a contract's date is not the decision's",
        ),
        pytest.param(
            "справа Заявник проти України, № 1234/04", [("ua:echr 1234/04", "echr", None)], id="an unquoted name"
        ),
        pytest.param(
            "рішення ЄСПЛ у справі Hart v. Spain від 09.12.1994, заява № 1234/91",
            [("ua:echr 1234/91", "echr", 1994)],
            id="an English name",
        ),
        pytest.param("розпорядження голови № 3-р/2021", [], id="another body's order"),
        pytest.param(
            "у справі «Заявник та інші проти України» від 10.02.2010, заява № 1234/04",
            [("ua:echr 1234/04", "echr", 2010)],
            id="Strasbourg",
        ),
        pytest.param("рішення у справі «Заявник проти Франції»", [(None, "echr", None)], id="a name with no number"),
        pytest.param("у справі про «збройну агресію проти України»", [], id="quoted words that name no case"),
    ],
)
def test_decisions_are_read_with_their_court_and_year(text, expected):
    assert [(c.key, c.court, c.year) for c in citeground.extract(text, TODAY)] == expected


def test_a_judgment_named_again_takes_the_number_given_before():
    text = "Справа «Заявник проти України» (№ 1234/04, п. 58). Див. справу «Заявник проти України»."
    first, again = citeground.extract(text, TODAY)
    assert (first.name, first.pin) == ("Заявник проти України", "§ 58")
    assert (again.key, again.form, again.antecedent) == (first.key, "short", first.start)


A, B = "ua:case 100/1/20", "ua:case 100/2/20"
MARCH, MAY = date(2021, 3, 4), date(2022, 5, 6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Постанова ККС від 04.03.2021 у справі № 100/1/20", [(A, "ua-sc", MARCH)]),
        ("ОП КАС у постанові від 4 березня 2021 р. (справа 100/1/20)", [(A, "ua-sc", MARCH)]),
        ("За ст. 242 КАС див. постанову від 04.03.2021 у справі № 100/1/20", [(A, None, MARCH)]),
        ("**Справа № 100/1/20** — постанова ВП ВС від **04.03.2021**", [(A, "ua-sc-grand", MARCH)]),
        ("Справа № 100/1/20\nПостанова КЦС ВС від 04.03.2021", [(A, "ua-sc", MARCH)]),
        ("### Справа № 100/1/20\n\n- Суд: КГС ВС\n- Дата: 04.03.2021", [(A, "ua-sc", MARCH)]),
        (
            "Див. ВС, 04.03.2021, № 100/1/20; ВП ВС, 06.05.2022, № 100/2/20",
            [(A, "ua-sc", MARCH), (B, "ua-sc-grand", MAY)],
        ),
        (
            "Справа № 100/1/20, постанова ВС від 04.03.2021\nСправа № 100/2/20, постанова ВП ВС від 06.05.2022",
            [(A, "ua-sc", MARCH), (B, "ua-sc-grand", MAY)],
        ),
        (
            "постанови ВС у справі № 100/1/20, від 06.05.2022 у справі № 100/2/20",
            [(A, "ua-sc", None), (B, "ua-sc", MAY)],
        ),
        (
            "Практика Верховного Суду:\n\n1. № 100/1/20 від 04.03.2021 — про борг\n2. від 06.05.2022, 100/2/20",
            [(A, "ua-sc", MARCH), (B, "ua-sc", MAY)],
        ),
        (
            "| Справа | Суть | Суд | Дата |\n|-|-|-|-|\n| 100/1/20 | договір від 01.01.2015 | ВП ВС | 04.03.2021 |\n"
            "| 100/2/20 | борг | КГС | 2022-05-06 |",
            [(A, "ua-sc-grand", MARCH), (B, "ua-sc", MAY)],
        ),
        ("Постанова ВС у справі № 100/1/20 (провадження № 61-10св21) від 04.03.2021", [(A, "ua-sc", MARCH)]),
        ("Постанова ВС від 04.03.2021 (провадження № 61-10св21)", [("ua:case 61-10св21", "ua-sc", MARCH)]),
        (
            "рішення Сумського районного суду Сумської області від 04.03.2021 у справі № 100/1/20",
            [(A, "ua-local", MARCH)],
        ),
        ("Апеляційний суд врахував постанову від 04.03.2021 у справі № 100/1/20", [(A, None, MARCH)]),
        ("У справі № 100/1/20 Верховний Суд визнав недійсним договір від 01.01.2015", [(A, "ua-sc", None)]),
        ("Постановление Верховного Суда от 04.03.2021 по делу № 100/1/20", [(A, "ua-sc", MARCH)]),
        ("Суд дослідив договір від 04.03.2021 № 100/1/20 та пенсійну справу № 100/2/20", []),
        ("Рішення КСУ від 04.03.2021 у справі № 1-7/2021", []),
        ("Рішення КСУ від 04.03.2021 у справі щодо пені № 1-р/2021", [("ua:ccu 1-р/2021", "ua-ccu", MARCH)]),
        ("Постанова КАС від 04.03.2021, провадження № К/9901/10/20", [("ua:case К/9901/10/20", "ua-sc", MARCH)]),
        ("**Постанова**\nСправа № 100/1/20 від 04.03.2021, Верховний Суд", [(A, "ua-sc", MARCH)]),
        ("УХВАЛА\n№ 100/1/20\nКиїв\n\nРішенням місцевого суду від 04.03.2019 у справі № 100/1/20-ц", []),
    ],
)
def test_a_ruling_is_read_with_its_own_court_and_day(text, expected):
    assert [(c.key, c.court, c.day) for c in citeground.extract(text, TODAY) if c.kind == "case"] == expected
