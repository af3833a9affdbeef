import pytest

from citeground.corpus.sources.rada.revisions import noted_revisions

CHANGED = "із змінами, внесеними згідно із"
LAW = "Законом № 7-IX від 03.02.2020"
VOID = "визнано такою, що не відповідає Конституції України (є неконституційною)"
DECISION = "згідно з Рішенням Конституційного Суду № 9-р(II)/2018 від 30.11.2018"
COURT = "Constitutional Court decision 9-р(II)/2018"


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (f"Стаття 5 {CHANGED} {LAW}", ["amended, Law 7-IX, 2020-02-03, "]),
        (f"Пункт 3 частини першої статті 5 {CHANGED} {LAW}", ["amended, Law 7-IX, 2020-02-03, п. 3 ч. 1"]),
        (f"Статтю 5 доповнено частиною сьомою згідно із {LAW}", ["amended, Law 7-IX, 2020-02-03, ч. 7"]),
        (f"Статтю 5 доповнено новою частиною згідно із {LAW}", ["amended, Law 7-IX, 2020-02-03, "]),
        (f"Стаття 5 {CHANGED} {LAW} - вводиться в дію з 01.08.2021", ["amended, Law 7-IX, 2021-08-01, "]),
        (
            f"Кодекс доповнено статтею 5 згідно із {LAW}; "
            f"{CHANGED} Законами № 8-IX від 04.03.2021, № 9-IX від 05.04.2022",
            ["enacted, Law 7-IX, 2020-02-03, ", "amended, Law 8-IX, 2021-03-04, ", "amended, Law 9-IX, 2022-04-05, "],
        ),
        (f"Частину другу статті 5 {VOID}, {DECISION}", [f"struck down, {COURT}, 2018-11-30, ч. 2"]),
        (
            f"Частину другу статті 5 {VOID}, {DECISION}. Вона утрачає чинність через шість місяців",
            [f"struck down, {COURT}, 2019-05-30, ч. 2"],
        ),
        (
            f"Положення частини другої статті 5 щодо хмар {VOID}, {DECISION}",
            [f"struck down in part, {COURT}, 2018-11-30, ч. 2"],
        ),
        # It is the amendment that fell, and the older words came back.
        (
            f"Стаття 5 {CHANGED} Законом № 1-VIII від 02.01.2017 - зміну визнано неконституційною {DECISION}",
            ["amended, Law 1-VIII, 2017-01-02, ", f"amended, {COURT}, 2018-11-30, "],
        ),
        (f"Статтю 5 визнано такою, що відповідає Конституції України (є конституційною), {DECISION}", []),
        ("Офіційне тлумачення статті 5 див. в Рішенні Конституційного Суду № 9-рп/2010 від 01.04.2010", []),
        (f"Назва статті 5 {CHANGED} {LAW}", []),
        (f"Дію статті 5 зупинено на 2021 рік згідно із {LAW}", []),
        (f"Пункт 5 розділу X {CHANGED} {LAW}", []),
        (f"Стаття 5 {CHANGED} Законом № 7-IX від 31.02.2020", []),
    ],
)
def test_a_note_gives_each_change_its_act_day_and_part(note, expected):
    found = list(noted_revisions(f"{{{note}}}"))
    assert [", ".join(map(str, each[1:])) for each in found] == expected
    assert {each.article for each in found} <= {"5"}
