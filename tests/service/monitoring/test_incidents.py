from tests.databases import rows_of
from tests.firm import BRIEF, opened_firm
from tests.guard.law import INVENTED, REAL
from tests.service.monitoring.test_dashboard import api_of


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
