from collections import Counter
from datetime import UTC, datetime

from citeground.service.database.tables.access import users
from citeground.service.monitoring.spot_checks import WEEK, draw
from tests.databases import rows_of
from tests.firm import hire
from tests.guard.law import REAL, UNCOVERED
from tests.service.monitoring.traffic import answers, day, event, keep

ANSWER = f"Rules govern. {REAL}. Ports inspect. {UNCOVERED}; id. at 778. See Marine\nTreatise ch. 4."


def drawn(database):
    return {row["event"] for row in rows_of(database)["spot_checks"]}


def test_a_week_s_draw_is_random_of_the_set_size_and_made_once(database):
    hire(database)
    eligible = [event(day(number % 7, number % 24), answer="Yes.") for number in range(300)]
    keep(database, [event(day(-1), answer="Early."), event(day(1))])
    keep(database, [event(day(1), answer="No.", refused=True), *eligible[:10]])
    draw(database, day(7, 0), 75)
    assert drawn(database) == {each.id for each in eligible[:10]}
    keep(database, eligible[10:])
    draw(database, day(8), 75)
    sample = drawn(database)
    draw(database, day(13), 75)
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
    draw(firm.database, datetime.now(UTC) + WEEK, 75)
    [id] = drawn(firm.database)
    assert (
        "Zebulon" in firm.attorney.get(f"/spot-checks/{id}").words,
        firm.stranger.get(f"/spot-checks/{id}").status,
    ) == (
        True,
        404,
    )
    firm.attorney.post(f"{memo}/purge", is_sure=1)
    draw(firm.database, datetime.now(UTC) + WEEK, 75)
    assert drawn(firm.database) == set()


def test_this_week_s_answers_are_drawn_as_they_come_and_its_first_days_get_no_more(database):
    hire(database)
    sizes = []
    for number in range(7):
        keep(database, answers(40, day(number), answer="Yes."))
        draw(database, day(number, 23), 28)
        sizes.append(len(sample := drawn(database)))
    by_day = Counter(row["time"] for row in rows_of(database)["events"] if row["id"] in sample)
    assert (sizes, set(by_day.values())) == ([4, 8, 12, 16, 20, 24, 28], {4})


def test_posted_events_are_drawn_at_the_next_look(new_firm):
    watch = new_firm.service.watch
    watch.look(datetime.now(UTC))
    keep(new_firm.database, [answer := event(datetime.now(UTC), answer="Yes.")])
    watch.wake()
    watch.look(datetime.now(UTC))
    assert drawn(new_firm.database) == {answer.id}


def test_only_what_some_attorney_can_open_is_drawn_or_stays_drawn(new_firm):
    firm, later = new_firm, datetime.now(UTC) + WEEK
    firm.memo(people=[])
    shared = firm.memo(people=["attorney"])
    draw(firm.database, later, 75)
    assert [f"/memos/{row['memo']}" for row in rows_of(firm.database)["spot_checks"]] == [shared]
    keep(firm.database, [event(datetime.now(UTC), answer="Yes.")])
    with firm.database.writing() as connection:
        connection.execute(users.update().values(is_attorney=False))
    draw(firm.database, later, 75)
    assert drawn(firm.database) == set()


def test_a_missed_citation_counts_once_and_a_judgement_can_be_seen_and_corrected(new_firm):
    firm, now = new_firm, datetime.now(UTC)
    keep(firm.database, [answer := event(now, answer=f"{ANSWER} And Marine Treatise ch. 45.")])
    draw(firm.database, now, 75)
    path, sent = f"/spot-checks/{answer.id}", {"holding-0": "accurate", "holding-1": "misstated"}
    lines = "Marine Treatise ch. 4\nmarine  treatise CH. 4\nTreatise ch. 4\nMarine Treatise ch. 45"
    assert firm.attorney.post(path, **sent, missed=lines).texts("#judged td")[-1] == "1 misstated, 2 missed"
    page = firm.partner.get(path)
    assert [each.attributes["value"] for each in page.tree.css("[checked]")] == ["accurate", "misstated"]
    assert page.texts("textarea") == ["Marine Treatise ch. 4 Marine Treatise ch. 45"]
    mended = sent | {"holding-1": "accurate", "missed": "Marine Treatise ch. 4", "seen": page.forms("")[0]["seen"]}
    assert "2 accurate, 0 misstated and 1 missed" in firm.partner.post(path, **mended).words
    assert firm.attorney.post(path, **mended | sent).status == 409
    assert [row["citation"] for row in rows_of(firm.database)["incidents"]] == ["Marine Treatise ch. 4"]


def test_a_purged_memo_s_judgement_keeps_no_word_and_cannot_be_opened(new_firm):
    firm, memo = new_firm, new_firm.memo()
    draw(firm.database, datetime.now(UTC), 75)
    path = f"/spot-checks/{drawn(firm.database).pop()}"
    assert firm.attorney.post(path, **{f"holding-{n}": "accurate" for n in range(4)}, missed="Zebulon").status == 200
    firm.attorney.post(f"{memo}/purge", is_sure=1)
    rows = rows_of(firm.database)
    assert (rows["spot_checks"][0]["missed"], "Zebulon" in repr(rows), firm.stranger.get(path).status) == (
        1,
        False,
        404,
    )
