from datetime import UTC, datetime

from citeground.service.monitoring.spot_checks import WEEK, draw
from tests.databases import rows_of
from tests.guard.law import REAL, UNCOVERED
from tests.service.monitoring.traffic import day, event, keep

ANSWER = f"Rules govern. {REAL}. Ports inspect. {UNCOVERED}; id. at 778. See Marine\nTreatise ch. 4."


def drawn(database):
    return {row["event"] for row in rows_of(database)["spot_checks"]}


def test_a_week_s_draw_is_random_of_the_set_size_and_made_once(database):
    eligible = [event(day(number % 7, number % 24), answer="Yes.") for number in range(300)]
    keep(database, [event(day(-1), answer="Early."), event(day(7, 0), answer="Late."), event(day(1))])
    keep(database, [event(day(1), answer="No.", refused=True), *eligible[:10]])
    draw(database, day(7).date(), 75)
    assert drawn(database) == {each.id for each in eligible[:10]}
    keep(database, eligible[10:])
    draw(database, day(8).date(), 75)
    sample = drawn(database)
    draw(database, day(13).date(), 75)
    assert (len(sample), drawn(database) == sample, sample <= {each.id for each in eligible}) == (75, True, True)
    assert {each.time.date() for each in eligible if each.id in sample} > {day(0).date(), day(6).date()}
    assert sample != {each.id for each in eligible[:75]}


def test_a_judgement_is_charted_and_its_faults_are_incidents(new_firm):
    firm, now = new_firm, datetime.now(UTC)
    keep(firm.database, [answer := event(now - WEEK, answer=ANSWER)])
    firm.service.watch.look(now)
    path, sent = f"/spot-checks/{answer.id}", {"holding-0": "accurate", "holding-1": "misstated"}
    assert (firm.attorney.get(path).texts("mark"), firm.admin.get(path).status) == (
        ["380 U.S. 4601", "512 F.3d 7772", "id. at 778"],
        403,
    )
    slips = {"holding-0": "accurate"}, sent | {"missed": "Another Treatise"}, sent | {"missed": "380 U.S. 460"}
    assert [firm.attorney.post(path, **slip).status for slip in slips] == [422] * 3
    page = firm.attorney.post(path, **sent, missed="Marine Treatise ch. 4\r\n")
    assert [title.split(": ")[1] for title in page.texts("circle title")] == ["50.0% (1 of 2)", "75.0% (3 of 4)"]
    assert (page.texts("text.limit"), firm.partner.post(path, **sent).status) == (["target 95%", "target 90%"], 409)
    assert sorted(row["kind"] for row in rows_of(firm.database)["incidents"]) == ["misattributed", "missed"]


def test_a_memo_is_drawn_only_for_those_on_it_and_goes_with_its_purge(new_firm):
    firm, memo = new_firm, new_firm.memo()
    draw(firm.database, (datetime.now(UTC) + WEEK).date(), 75)
    [id] = drawn(firm.database)
    assert (
        "Zebulon" in firm.attorney.get(f"/spot-checks/{id}").words,
        firm.stranger.get(f"/spot-checks/{id}").status,
    ) == (
        True,
        404,
    )
    firm.attorney.post(f"{memo}/purge", is_sure=1)
    draw(firm.database, (datetime.now(UTC) + WEEK).date(), 75)
    assert drawn(firm.database) == set()
