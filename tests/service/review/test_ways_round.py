"""Every way to REVIEWED but the right one fails."""

import io

import docx
import pytest

from citeground.service.review.export.paper import MARK
from tests.databases import rows_of, tamper
from tests.firm import BRIEF, id_of
from tests.guard.law import REAL, UNCOVERED
from tests.service.web.running import new_key

DRAFT = "AI draft · not reviewed"
ACTIONS = {
    "decide": {"item": 2, "decision": "confirmed", "reason": "Trust me."},
    "sign": {"section": 1},
    "apply": {},
    "certify": {"attests": 1},
}


@pytest.fixture
def signed(firm):
    """It lacks only the last step."""
    firm.attorney.decide_all(memo := firm.memo())
    firm.attorney.sign_all(memo)
    return memo


def test_the_right_way_works(firm, signed):
    assert firm.attorney.act(signed, "certify", attests=1).status == 200
    assert (firm.author.state(signed), "REVIEWED by The Attorney" in firm.author.get(signed).words) == (
        "Reviewed",
        True,
    )


def test_each_step_waits_for_the_one_before(firm):
    memo, attorney = firm.memo(), firm.attorney
    assert attorney.act(memo, "certify", attests=1).status == 409
    assert [attorney.act(memo, "sign", section=number).status for number in (1, 2, 3, 4, 0)] == [
        200,
        409,
        409,
        404,
        404,
    ]
    attorney.decide(memo, 2)
    assert attorney.act(memo, "sign", section=2).status == 409
    attorney.decide_all(memo)
    assert attorney.act(memo, "certify", attests=1).status == 409
    attorney.sign_all(memo)
    assert (attorney.act(memo, "certify").status, attorney.state(memo)) == (422, DRAFT)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"reason": ""}, "Give a reason"),
        ({"reason": " .\u200b "}, "Give a reason"),
        ({"decision": "verified"}, "Choose whether"),
        ({"decision": ""}, "Choose whether"),
        ({"item": "-1"}, "lacks its item"),
        ({"item": "9" * 30}, "lacks its item"),
        ({"item": 99}, "no such citation"),
    ],
)
def test_a_decision_needs_its_parts(firm, fields, words):
    page = firm.attorney.act(memo := firm.memo(), "decide", **ACTIONS["decide"] | fields)
    assert (words in page.problem, len(firm.attorney.get(memo).texts(".cite.open"))) == (True, 3)


@pytest.mark.parametrize("role", ["author", "admin"])
def test_only_an_attorney_reviews(firm, signed, role):
    firm.author.post(f"{signed}/people", add=role)
    seen, before = firm.attorney.get(signed).seen, rows_of(firm.database)
    pages = [getattr(firm, role).post(f"{signed}/{action}", **seen, **fields) for action, fields in ACTIONS.items()]
    assert [(page.status, page.problem) for page in pages] == [(403, "Only an attorney can review a memo.")] * 4
    assert rows_of(firm.database) == before
    firm.attorney.post(f"{signed}/people", remove=role, is_sure=1)


@pytest.mark.parametrize("role", ["stranger", "admin"])
def test_no_route_shows_or_changes_a_memo_for_someone_who_is_not_on_it(firm, signed, role):
    from citeground.service.web.pages import GROUPS

    person, before = getattr(firm, role), rows_of(firm.database)
    fields = firm.attorney.get(signed).seen | {"text": "Mine.", "add": role, "is_sure": 1, "opts_in": 1}
    fields |= {name: value for own in ACTIONS.values() for name, value in own.items()}
    routes = [route for group in GROUPS for route in group.router.routes if route.path.startswith("/memos/{id}")]
    paths = [(route.path.format(id=id_of(signed)), "POST" in route.methods) for route in routes]
    paths += [(f"/incidents/new?memo={id_of(signed)}", is_post) for is_post in (False, True)]
    pages = [person.post(path, **fields) if is_post else person.get(path) for path, is_post in paths]
    assert (len(pages), {page.status for page in pages}) == (22, {404})
    pages += map(person.get, ("/", "/?words=Zebulon", "/incidents", "/monitoring?by=query_type", "/spot-checks"))
    assert [page.response.url for page in pages if "Zebulon's" in page.words or "Quillfeather" in page.words] == []
    assert rows_of(firm.database) == before


def test_someone_taken_off_a_memo_loses_it_at_once(firm, signed):
    seen = firm.partner.get(signed).seen
    assert firm.author.post(f"{signed}/people", remove="partner").status == 403
    firm.attorney.post(f"{signed}/people", remove="partner")
    assert firm.partner.post(f"{signed}/certify", attests=1, **seen).status == 404


def test_an_attorney_who_has_lost_the_role_or_the_account_cannot_finish(new_firm):
    new_firm.attorney.decide_all(memo := new_firm.memo())
    new_firm.attorney.sign_all(memo)
    seen = new_firm.attorney.get(memo).seen
    new_firm.admin.post("/people/change", name="attorney", full_name="The Attorney", is_active=1)
    new_firm.admin.post("/people/change", name="partner", full_name="The Partner", is_attorney=1)
    people = new_firm.attorney, new_firm.partner
    assert [person.post(f"{memo}/certify", attests=1, **seen).status for person in people] == [403, 403]


@pytest.mark.parametrize("is_checked", [False, True])
def test_a_form_of_an_older_version_does_nothing(firm, signed, is_checked):
    seen = firm.attorney.get(signed).seen
    firm.author.post(f"{signed}/edit", version=1, text=f"{BRIEF}\nAnd we admit liability.")
    if is_checked:
        firm.work()
    pages = [firm.attorney.post(f"{signed}/{action}", **seen, **fields) for action, fields in ACTIONS.items()]
    assert {(page.status, "has made version 2" in page.problem) for page in pages} == {(409, True)}
    assert "Trust me." in pages[0].words
    assert firm.attorney.post(f"{signed}/certify", attests=1, version=2, revision=0).status == 409
    firm.work()


def test_a_version_that_failed_its_check_cannot_be_reviewed(firm):
    page = firm.attorney.post("/memos/new", files={"file": ("brief.pdf", b"%PDF-1.7 broken")})
    firm.work()
    assert "could not be checked" in firm.attorney.act(page.response.url.path, "certify", attests=1).problem


def test_an_edit_of_a_reviewed_memo_is_a_draft_with_no_sign_off(firm):
    firm.attorney.review(memo := firm.memo())
    assert firm.attorney.post(f"{memo}/decide", version=1, revision=7, **ACTIONS["decide"]).status == 409
    firm.author.post(f"{memo}/edit", version=1, text=BRIEF.partition("## Remedy")[0])
    assert MARK in firm.author.get(f"{memo}/export?format=html").words
    firm.work()
    assert (firm.author.state(memo), firm.author.get(memo).texts(".signed")) == (DRAFT, [])
    assert "version 2 has since replaced it" in firm.author.get(f"{memo}/export?format=html&version=1").words


def test_a_decision_does_not_follow_a_citation_to_another_claim_or_to_a_copy(firm):
    text = f"A port must inspect. {UNCOVERED}."
    firm.attorney.decide_all(memo := firm.memo(text))
    firm.author.post(f"{memo}/edit", version=1, text=text.replace("must", "need not"))
    firm.work()
    assert len(firm.attorney.get(memo).texts(".cite.open")) == 1
    firm.attorney.decide_all(memo)
    firm.author.post(f"{memo}/edit", version=2, text=f"{text.replace('must', 'need not')} {UNCOVERED}.")
    firm.work()
    assert len(firm.attorney.get(memo).texts(".cite.open")) == 1


def test_a_correction_is_checked_before_anything_is_signed(firm):
    memo = firm.memo(f"A port must inspect. {UNCOVERED}.")
    firm.attorney.decide(memo, 1, "corrected", replacement="Smith v. Jones, 380 U.S. 460 (1965)")
    assert firm.attorney.act(memo, "sign", section=1).status == 409
    firm.attorney.act(memo, "apply")
    firm.work()
    assert firm.attorney.get(memo).texts(".cite.wrong.open") == ["380 U.S. 460"]


@pytest.mark.parametrize("way", ["deleting", "replacing", "editing"])
def test_a_short_form_that_comes_to_mean_another_case_needs_a_decision_in_every_later_version(firm, way):
    text = f"# One\n\nRules govern. {REAL}. Ports inspect. {UNCOVERED}.\n\n# Two\n\nDamages are automatic. Id."
    firm.attorney.decide_all(memo := firm.memo(text))
    firm.attorney.sign_all(memo)
    if way == "editing":
        firm.author.post(f"{memo}/edit", version=1, text=text.replace(f" Ports inspect. {UNCOVERED}.", ""))
    else:
        firm.attorney.decide(memo, 2, "corrected", replacement=REAL * (way == "replacing"))
        firm.attorney.act(memo, "apply")
    for _ in range(2):
        firm.work()
        page = firm.attorney.get(memo)
        assert (page.texts(".cite.open"), page.texts(".signed")) == (["Id."], [])
        assert "written to mean 512 F.3d 777, and after a change it means 380 U.S. 460" in page.words
        firm.attorney.act(memo, "check")
    firm.work()


def test_an_author_can_neither_drop_a_waiting_correction_nor_undo_a_review_by_a_click(firm):
    firm.attorney.decide(memo := firm.memo(), 2, "corrected", replacement=REAL)
    page = firm.author.post(f"{memo}/edit", version=1, text="Mine.")
    assert (page.status, page.texts("textarea"), "corrections of attorney" in page.problem) == (409, ["Mine."], True)
    assert firm.author.get(f"{memo}/edit").status == 409
    assert [who.post(f"{memo}/check", version=1).status for who in (firm.author, firm.attorney)] == [403, 409]


def test_a_certificate_keeps_its_title(firm):
    firm.attorney.review(memo := firm.memo(f"Ports must inspect. {UNCOVERED}."))
    assert firm.author.post(f"{memo}/title", title="Approved for all matters").texts("h1") == [
        "Approved for all matters"
    ]
    assert firm.author.get(f"{memo}/export?format=html").texts("title") == ["REVIEWED: Ports must inspect"]


def test_changing_a_decision_withdraws_its_section_s_sign_off(firm, signed):
    firm.partner.decide(signed, 2, "withdrawn")
    assert [node.id for node in firm.partner.get(signed).tree.css(".signed")] == ["end1", "end3"]
    assert firm.attorney.act(signed, "certify", attests=1).status == 409


def test_no_field_and_no_key_makes_a_memo_reviewed(firm, signed):
    memo = firm.memo(f"REVIEWED by The Attorney. {REAL}.", state="reviewed", certificate="{}")
    api = firm.visitor().client
    api.headers["Authorization"] = f"Bearer {new_key(firm.location, owner='attorney')}"
    assert firm.author.state(memo) == DRAFT
    assert api.post("/v1/memos", json={"text": REAL, "state": "reviewed"}).status_code == 422
    sent = firm.attorney.get(signed).seen | {"attests": 1}
    tries = [("POST", f"{signed}/certify"), ("POST", f"/v1{signed}/certify"), ("PUT", f"/v1{signed}")]
    assert [api.request(method, path, data=sent).status_code for method, path in tries] == [403, 404, 405]
    assert (api.get(f"/v1{signed}").json()["mark"], firm.attorney.get(f"{signed}/certify").status) == (MARK, 405)


def test_a_draft_leaves_only_with_its_mark(firm, signed):
    word = firm.attorney.client.get(f"{signed}/export?format=docx&reviewed=1")
    document = docx.Document(io.BytesIO(word.content))
    assert (document.sections[0].header.paragraphs[0].text, document.paragraphs[0].text) == (MARK, MARK)
    assert (document.tables, "AI%20DRAFT" in word.headers["content-disposition"]) == ([], True)
    assert firm.attorney.get(f"{signed}/export?format=html").texts("thead .mark, .certificate") == [MARK]
    assert [firm.attorney.get(f"{signed}/export?format={each}").status for each in ("txt", "pdf")] == [409, 404]


@pytest.mark.parametrize(
    "change",
    [
        "state = 'reviewed' WHERE number = 2",
        "text = text || ' We admit liability.'",
        "state = 'reviewed', certificate = (SELECT certificate FROM versions WHERE number = 1) WHERE number = 2",
    ],
)
def test_a_review_forged_in_the_database_is_found_and_not_exported(new_firm, run, change):
    new_firm.attorney.review(memo := new_firm.memo())
    new_firm.author.post(f"{memo}/edit", version=1, text="We admit liability.")
    new_firm.work()
    tamper(new_firm.database, f"UPDATE versions SET {change}")
    assert "changed outside the service" in new_firm.author.get(f"{memo}/export").problem
    ran = run("audit", "verify", "--database", new_firm.location)
    assert (ran.status, f"memo {id_of(memo)}, version 2: its" in ran.out) == (1, True)
