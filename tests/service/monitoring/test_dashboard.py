import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

from citeground import Guard
from citeground.service.monitoring.charts import BOTTOM, TOP, chart
from citeground.service.monitoring.dashboard import rates
from citeground.service.monitoring.rates import Share, days_until, percent
from citeground.service.monitoring.settings import Monitoring
from tests.databases import rows_of
from tests.guard.law import INVENTED, REAL, UNCOVERED
from tests.service.monitoring.traffic import START, answers, day, event, keep
from tests.service.web.running import new_key


def api_of(firm):
    client = firm.visitor().client
    client.headers["Authorization"] = f"Bearer {new_key(firm.location)}"
    return client


def test_rates_are_over_all_citations_by_each_dimension(new_firm):
    now = datetime.now(UTC)
    first = event(now, wrong=1, suspect=1, unchecked=10, verified=8, confidence=0.9, query_type="tax")
    keep(new_firm.database, [first, event(now, refused=True, confidence=0.1), event(now, verified=10, model=None)])
    keep(new_firm.database, [first, event(now - timedelta(days=30), wrong=99)])
    assert new_firm.author.get("/monitoring").texts(".tile strong")[:6] == [
        "60.0%",
        "3.3%",
        "3.3%",
        "33.3%",
        "0.0%",
        "33.3%",
    ]
    for by, name in ("query_type", "tax"), ("coverage", "high"):
        assert f"{name} 1 20 40.0% 5.0% 5.0% 50.0% 0.0% 0.0%" in rows(new_firm.author.get(f"/monitoring?by={by}"))
    assert (
        rows(new_firm.author.get("/monitoring?by=model&days=90"))[1]
        == "(not named) 1 10 100.0% 0.0% 0.0% 0.0% 0.0% 0.0%"
    )


def test_an_answer_that_is_blocked_but_not_wrong_can_be_found(new_firm):
    guard = Guard("strict", sink=lambda made: keep(new_firm.database, [made]))
    unchecked, _ = map(guard.check_output, ("See Larkspur v. Apex Co., 925 F.3d 1339 (11th Cir. 2019).", REAL))
    page = new_firm.author.get("/monitoring")
    assert page.texts(".tile strong")[4] == "50.0%"
    assert [row.partition("UTC ")[2] for row in rows(page)] == [f"{unchecked.id}  general not-covered"]


def test_the_citation_at_fault_is_shown_to_an_attorney_if_the_policy_keeps_text(new_firm, tmp_path):
    (policy := tmp_path / "firm.toml").write_text("events.text = true")
    for name, cited in (policy, UNCOVERED), ("strict", INVENTED):
        Guard(name, sink=tmp_path / "events.jsonl").check_output(f"Zebulon wins. See {cited}; {REAL}.")
    api_of(new_firm).post("/v1/events", content=(tmp_path / "events.jsonl").read_bytes())
    assert new_firm.attorney.get("/monitoring").texts("tbody small") == [UNCOVERED]
    assert "Gull" not in new_firm.author.get("/monitoring").words


def rows(page):
    return [" ".join(cell.text().strip() for cell in row.css("td")) for row in page.tree.css("tbody tr")]


def test_an_alert_shows_on_the_queue_and_on_the_dashboard_until_it_has_recovered(new_firm):
    keep(new_firm.database, answers(20, now := datetime.now(UTC), suspect=2, verified=8))
    new_firm.service.watch.look(now)
    for path in "/", "/monitoring":
        assert "20.0% of 200 checked citations are wrong or" in new_firm.author.get(path).texts(".alert.critical")[0]
    keep(new_firm.database, [event(now, verified=3800)])
    new_firm.service.watch.look(now)
    assert new_firm.author.get("/").texts(".alert.critical") == []
    assert "Recovered Model “m1”, in the last 3 days: 1.0% of 4,000" in new_firm.author.get("/monitoring").words


def test_a_small_model_that_fails_comes_first_among_many_and_a_day_is_in_utc(database):
    late = START.astimezone(timezone(timedelta(hours=-5)))
    keep(database, [each for number in range(20) for each in answers(5, late, verified=3, model=f"m{number:02}")])
    keep(database, answers(3, late, unchecked=4, model="small"))
    with database.reading() as connection:
        shown = rates(connection, Monitoring(), START.date(), 1, "model")
    assert (shown.lines, len(shown.groups)) == (["small", "m00", "m01", "m02", "m03", "(16 others)"], 21)
    assert shown.charts["verification"].lines[-1].points[0].label.endswith("(240 of 240)")


@pytest.mark.parametrize("shares", [[(1, 1), (1, 1)], [(0, 5), (0, 5)], [(0, 1), (1, 1)], [(999, 1000), (3, 5)]])
@pytest.mark.parametrize("limits", [{}, {"alert": 0.02}, {"target": 0.95}])
def test_a_chart_holds_every_point_and_leaves_a_gap_for_an_empty_day(shares, limits):
    days = days_until(day(2).date(), 3)
    drawn = chart({"a": {days[0]: Share(*shares[0]), days[1]: Share(0, 0), days[2]: Share(*shares[1])}}, days, limits)
    [line] = drawn.lines
    assert (line.path.count("M"), "L" in line.path) == (2, False)
    assert all(TOP <= point.y <= BOTTOM for point in line.points + drawn.limits)
    assert (line.points[0].y < line.points[1].y) == (Share(*shares[0]).rate > Share(*shares[1]).rate)


def test_rounding_hides_no_failure():
    assert list(map(percent, (None, 0, 0.00001, 0.5, 0.99999, 1))) == [
        "–",
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
    ]


def test_a_guard_s_own_file_reaches_the_dashboard_once(new_firm, tmp_path):
    guard, api = Guard(sink=(path := tmp_path / "events.jsonl")), api_of(new_firm)
    guard.check_output(f"See {INVENTED}; {REAL}.", model="m\0\ud800" + "x" * 300)
    assert api.post("/v1/events", content=path.read_bytes()).json() | {"schema_version": 1} == {
        "schema_version": 1,
        "added": 1,
        "known": 0,
    }
    guard.check_output(f"See {REAL}.")
    again = api.post(
        "/v1/events", content=path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16")
    ).json()
    assert (again["added"], again["known"], new_firm.author.get("/monitoring").texts(".tile strong")[0]) == (
        1,
        1,
        "66.7%",
    )
    assert new_firm.attorney.get("/incidents").texts(".incident strong") == ["347 U.S. 483"]


@pytest.mark.parametrize(
    "change",
    [{"format": 2}, {"time": "2999-01-01T00:00:00Z"}, {"time": "2026-01-01"}, {"verdicts": {"wrong": -1}}, {"id": ""}],
)
def test_one_bad_line_refuses_the_file(firm, tmp_path, change):
    Guard(sink=(path := tmp_path / "events.jsonl")).check_output("No.")
    line = json.loads(path.read_text())
    response = api_of(firm).post("/v1/events", content=f"{json.dumps(line)}\n{json.dumps(line | change)}")
    assert (response.status_code, "line 2" in response.json()["detail"], rows_of(firm.database)["events"]) == (
        422,
        True,
        [],
    )
