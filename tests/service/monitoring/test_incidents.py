from datetime import UTC, datetime
from urllib.parse import urlencode

from citeground.guard.events import FalseCitation
from tests.databases import rows_of
from tests.firm import BRIEF, opened_firm
from tests.guard.law import INVENTED, REAL
from tests.service.monitoring.test_dashboard import api_of
from tests.service.monitoring.traffic import day, event, keep


def test_a_false_citation_of_the_api_has_its_context_if_the_policy_keeps_it(location, tmp_path):
    (tmp_path / "firm.toml").write_text("events.text = true")
    with opened_firm(location, policies=("strict", str(tmp_path / "firm.toml"))) as firm:
        for policy in "strict", "firm":
            api_of(firm).post(
                "/v1/guard", json={"text": f"{policy} wins. {INVENTED}.", "policy": policy, "model": "m9"}
            )
        page = firm.admin.get("/incidents?kind=fabricated")
        assert (page.texts(".incident strong"), page.texts("blockquote")) == (
            ["347 U.S. 483"] * 2,
            [f"firm wins. {INVENTED}."],
        )
        assert ("m9" in page.words, firm.author.get("/incidents").texts(".incident")) == (True, [])


def test_a_memo_s_false_citation_is_logged_once_and_resolved_by_its_review(new_firm):
    firm, memo = new_firm, new_firm.memo()
    firm.author.post(f"{memo}/edit", version=1, text=f"{BRIEF} More.")
    firm.work()
    [incident] = rows_of(firm.database)["incidents"]
    assert "A port must inspect." in firm.author.get("/incidents").texts(".incident blockquote")[0]
    assert firm.stranger.post(f"/incidents/{incident['id']}/resolve", kind="other", resolution="Mine.").status == 404
    firm.attorney.decide(memo, 2, "corrected", "Invented.", replacement=REAL)
    firm.attorney.decide(memo, 3, "corrected", "Not on Westlaw.", replacement="")
    firm.attorney.act(memo, "apply")
    firm.work()
    found = {row["citation"]: (row["origin"], row["resolution"][-9:]) for row in rows_of(firm.database)["incidents"]}
    assert found == {"347 U.S. 483": ("checker", "Invented."), "512 F.3d 777": ("correction", " Westlaw.")}
    assert len(rows_of(firm.database)["events"]) == 1


def test_a_wrong_verdict_that_an_attorney_disproves_is_a_false_alarm(firm):
    firm.attorney.review(firm.memo())
    assert firm.attorney.get("/incidents?resolved=1").texts(".incident .tag") == ["False alarm"]
    path = f"/incidents/{rows_of(firm.database)['incidents'][0]['id']}/type?resolved=1"
    assert firm.author.post(path, kind="stale").status == 403
    seen = rows_of(firm.database)["incidents"][0]["kind"]
    assert firm.attorney.post(path, kind="stale", seen=seen).texts(".incident .tag") == ["Stale law"]
    assert firm.attorney.post(path, kind="fabricated", seen=seen).status == 409
    assert rows_of(firm.database)["incidents"][0]["kind"] == "stale"


def test_reports_are_counted_against_the_target_and_resolved_once(new_firm):
    firm, api = new_firm, api_of(new_firm)
    ids = [api.post("/v1/guard", json={"text": "No.", "model": "m9"}).json()["id"] for _ in range(4)]
    reports = [api.post("/v1/incidents", json={"description": "Wrong.", "event": id}) for id in (ids[0], "unknown")]
    page = firm.author.post("/incidents/new", kind="stale", description="Repealed.")
    assert ([each.status_code for each in reports], page.texts(".said")) == ([201, 422], ["Repealed."])
    assert firm.author.get("/monitoring").texts(".tile.missed strong") == ["50.0%"]
    path, sent = f"/incidents/{reports[0].json()['id']}/resolve", {"kind": "misattributed", "resolution": "Fixed."}
    tries = (firm.author, sent), (firm.admin, sent | {"resolution": ""}), (firm.admin, sent), (firm.attorney, sent)
    assert [who.post(path, **fields).status for who, fields in tries] == [403, 422, 200, 409]
    assert "m9" in firm.admin.get("/incidents?resolved=1&kind=misattributed").texts(".incident")[0]


def false(citation, time, rule="not-found", **more):
    return event(time, wrong=1, false_citations=(FalseCitation(citation=citation, rule=rule),), **more)


def found(person, **asked):
    return person.get(f"/incidents?{urlencode(asked)}").texts(".incident strong")


def test_incidents_are_searched_and_filtered(firm):
    first = false("ст. 625 ЦК", day(0), model="m2", trace_id="req-7f", answer="Боржник (100%) платить\nпеню.")
    keep(firm.database, [first, false("1 U.S. 1", day(2), "not-in-force", query_type="tax")])
    for words in "REQ-7F", first.id, "боржник (100%)", "ПЛАТИТЬ пеню", "625 цк":
        assert found(firm.admin, words=words) == ["ст. 625 ЦК"], words
    assert [found(firm.admin, words=words) for words in ("%%", ".*", "[a\\", "\0")] == [[]] * 4
    for asked in {"model": "m1"}, {"query_type": "tax"}, {"kind": "stale"}, {"since": day(2).date(), "until": ""}:
        assert found(firm.admin, **asked) == ["1 U.S. 1"], asked
    assert (found(firm.admin, until=day(0).date()), found(firm.admin, origin="report")) == (["ст. 625 ЦК"], [])
    assert "trace req-7f" in firm.admin.get("/incidents").words
    assert [firm.admin.get(f"/incidents?{slip}").status for slip in ("since=May", f"words={'a' * 301}")] == [422] * 2


def test_a_report_comes_first_and_only_staff_can_read_or_search_its_whole_answer(new_firm):
    firm, answer = new_firm, event(answer=f"{'Words. ' * 900}Marchbanks loses.", trace_id="req-7f")
    keep(firm.database, [answer])
    firm.author.post("/incidents/new", kind="other", description="Odd.", citation="Reported", event=answer.id)
    keep(firm.database, [false("1 U.S. 1", datetime.now(UTC))])
    assert found(firm.admin) == ["Reported", "1 U.S. 1"]
    path = firm.admin.get("/incidents").tree.css_first(".incident a").attributes["href"]
    for person, may in (firm.admin, True), (firm.author, False):
        page = person.get(path)
        assert (page.status, "Marchbanks loses." in page.words, "req-7f" in page.words) == (200, may, may)
        assert [bool(found(person, words=words)) for words in ("Marchbanks", "Words", "req-7f")] == [may] * 3


def test_the_ticked_or_all_that_were_found_are_resolved_at_once_and_no_others(new_firm):
    firm, path = new_firm, "/incidents/resolve?model=m2"
    firm.memo(model="m2")
    keep(firm.database, [false("Other", day(0)), *(false(f"{n} U.S. 1", day(0), model="m2") for n in range(60))])
    ids = {row["citation"]: row["id"] for row in rows_of(firm.database)["incidents"]}
    ticked = {"ids": [ids["1 U.S. 1"], ids["2 U.S. 1"]], "resolution": "Seen.", "new_kind": "false-alarm"}
    slips = {"ids": [ids["1 U.S. 1"], ids["347 U.S. 483"]]}, {"ids": []}, {"resolution": ""}, {}, {}
    assert [firm.admin.post(path, **ticked | slip).status for slip in slips] == [404, 422, 422, 200, 409]
    assert sorted(found(firm.admin, resolved=1, kind="false-alarm")) == ["1 U.S. 1", "2 U.S. 1"]
    page = firm.admin.get("/incidents?model=m2")
    every = {"shown": page.forms(path)[0]["shown"], "resolution": "Rolled back."}
    assert page.texts("[name=all]") == ["Resolve all 58 found"]
    keep(firm.database, [false("Later", datetime.now(UTC), model="m2")])
    assert [firm.admin.post(path, **every, all=seen).status for seen in (57, 58)] == [409, 200]
    assert sorted(found(firm.attorney)) == ["347 U.S. 483", "Later", "Other"]
