"""Forms that are sent twice, or after their sign-in has ended."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from citeground.service.accounts.sessions import begin_session, sign_out
from citeground.service.web.pages import GROUPS, receipts
from tests.databases import everything_in, rows_of
from tests.firm import BRIEF, PASSWORD

PASTE = "/memos/new?way=paste"
CHOSEN = {"password": "a new long password", "again": "a new long password"}


def new_session(firm, name):
    with firm.database.writing() as connection:
        return firm.visitor(begin_session(connection, name))


def token_on(person, path="/"):
    return person.get(path).tree.css_first("[name=token]").attributes["value"]


def lapsed(firm, name="author"):
    """Someone whose session has ended, and the token of a page that they had open."""
    token = token_on(person := new_session(firm, name))
    sign_out(firm.database, person.client.cookies["citeground"])
    return person, token


def double_click(firm, person, path, **fields):
    """The browser drops the first answer, with any cookie in it. Returns the second, and who then has it."""
    fields = {"token": token_on(person, path if path.startswith(("/join", "/sign-in")) else "/")} | fields
    twins = [firm.visitor(person.client.cookies["citeground"]) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda twin: twin.post(path, **fields), twins))
    assert [(page.status, page.problem) for page in pages] == [(200, "")] * 2
    assert pages[0].response.url == pages[1].response.url
    return pages[1], twins[1]


def test_each_step_of_a_review_is_done_once_and_reported_as_done(firm):
    page, _ = double_click(firm, firm.attorney, PASTE, text=BRIEF)
    memo = page.response.url.path
    firm.work()
    correction = {"item": 2, "decision": "corrected", "reason": "Invented."}
    for action, fields in ("decide", correction), ("apply", {}), ("edit", {"text": "No law."}), ("check", {}):
        double_click(firm, firm.attorney, f"{memo}/{action}", **firm.attorney.get(memo).seen | fields)
        firm.work()
    for action, fields in ("sign", {"section": 1}), ("certify", {"attests": 1}):
        double_click(firm, firm.attorney, f"{memo}/{action}", **firm.attorney.get(memo).seen | fields)
    assert "Reviewed Version 4" in firm.attorney.get(memo).words
    double_click(firm, firm.attorney, f"{memo}/purge", is_sure=1, version=4, revision=2)


def test_a_report_is_made_once_unless_it_is_filled_in_again(firm):
    report = {"kind": "other", "description": "Said twice."}
    double_click(firm, firm.attorney, "/incidents/new", **report)
    page = firm.attorney.post("/incidents/new", token=token_on(firm.attorney), **report)
    assert page.texts(".said").count("Said twice.") == 2
    action = page.tree.css_first(".incident form").attributes["action"]
    double_click(firm, firm.attorney, action, kind="other", resolution="Mended.")


def test_a_link_or_a_cookie_reaches_the_second_click_and_is_not_stored(firm):
    [link] = double_click(firm, firm.admin, "/people", name="clerk", full_name="A Clerk")[0].texts("#link")
    stored = everything_in(firm.database)
    path = link.removeprefix("http://testserver")
    _, clerk = double_click(firm, firm.visitor(), path, **CHOSEN)
    clerk.post("/limits")
    page, clerk = double_click(firm, clerk, "/account", present=CHOSEN["password"], password=PASSWORD, again=PASSWORD)
    assert "It is changed" in page.words
    assert (path[-32:] in stored, clerk.client.cookies["citeground"] in everything_in(firm.database)) == (False, False)


def test_a_sign_in_is_repeated_only_to_the_browser_that_sent_it(firm):
    form = {"token": token_on(person := firm.visitor(), "/sign-in"), "name": "author", "password": PASSWORD}
    assert [person.post("/sign-in", **form).texts("h1") for _ in range(2)] == [["Memos"]] * 2
    assert ((other := firm.visitor()).post("/sign-in", **form).status, other.get("/").texts("h1")) == (409, ["Sign in"])


def test_a_refused_form_can_be_sent_again(firm):
    form = {"token": token_on(firm.author), "text": "Later.", "people": "newcomer"}
    assert firm.author.post(PASTE, **form).status == 422
    firm.admin.post("/people", name="newcomer", full_name="A Newcomer")
    assert firm.author.post(PASTE, **form).status == 200


def test_a_form_whose_answer_a_crash_has_lost_is_not_done_again(firm, monkeypatch):
    monkeypatch.setattr(receipts.Receipt, "keep", lambda *_: None)
    monkeypatch.setattr(receipts, "SECONDS_TO_WAIT", 0)
    form = {"token": token_on(firm.author), "text": "Cut off."}
    page = [firm.author.post(PASTE, **form) for _ in range(2)][1]
    assert ("see whether it was done" in page.problem, page.texts("textarea")) == (True, ["Cut off."])
    assert firm.author.get("/?words=Cut off").texts("a.title") == ["Cut off."]


def test_every_form_is_handed_back_when_the_sign_in_has_ended_but_never_a_password(firm):
    person, token = lapsed(firm, "admin")
    before = rows_of(firm.database)
    paths = {route.path for group in GROUPS for route in group.router.routes if "POST" in route.methods}
    for path in paths - {"/sign-in", "/join", "/sign-out", "/account"}:
        page = person.post(path, token=token, reason='<b>"Mine"</b>')
        assert (page.status, page.forms("")[0]["reason"]) == (403, '<b>"Mine"</b>'), path
    assert rows_of(firm.database) == before
    page = person.post("/account", token=token, present=PASSWORD, **CHOSEN)
    assert (page.texts("h1"), PASSWORD in page.response.text) == (["Sign in"], False)


def test_a_long_text_outlasts_a_wrong_password_and_a_refusal(firm):
    person, token = lapsed(firm)
    text = "Довгий текст. " * 20_000
    page = person.post(PASTE, token=token, text=text, forum="Court of Owls")
    page = person.post(PASTE, **page.forms("")[0], password_to_resume="a wrong guess")
    assert ("password is wrong" in page.problem, "a wrong guess" in page.response.text) == (True, False)
    page = person.post(PASTE, **page.forms("")[0], password_to_resume=PASSWORD)
    assert (page.status, page.texts("textarea"), person.get("/").texts("h1")) == (422, [text.strip()], ["Memos"])


@pytest.mark.parametrize(("name", "status"), [("author", 200), ("partner", 403)])
def test_after_a_new_sign_in_an_open_form_is_taken_from_the_same_person_alone(firm, name, status):
    page = new_session(firm, name).post(PASTE, token=lapsed(firm)[1], text="Left open.")
    assert (page.status, "Left open." in page.words) == (status, True)


def test_a_disabled_account_cannot_resume_and_its_old_forms_stay_void(new_firm):
    person, token = lapsed(new_firm)
    new_firm.admin.post("/people/change", name="author", full_name="The Author")
    assert person.post(PASTE, token=token, text="Mine.", password_to_resume=PASSWORD).status == 403
    new_firm.admin.post("/people/change", name="author", full_name="The Author", is_active=1)
    assert new_session(new_firm, "author").post(PASTE, token=token, text="Mine.").status == 403
    assert rows_of(new_firm.database)["memos"] == []


def test_what_was_typed_is_shown_when_its_form_is_gone(firm):
    firm.attorney.post(f"{(memo := firm.memo())}/purge", is_sure=1)
    assert firm.author.post(f"{memo}/edit", version=1, text="An hour's work.").texts("textarea") == ["An hour's work."]
    page = firm.attorney.post("/incidents/new", kind="other", description="Wrong.")
    action = page.tree.css_first(".incident form").attributes["action"]
    firm.partner.post(action, kind="other", resolution="First.")
    assert firm.attorney.post(action, kind="other", resolution="Second.").texts("textarea") == ["Second."]
