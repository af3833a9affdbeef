import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from citeground.model.errors import Throttled
from citeground.service.accounts.invitations import invite_the_first
from citeground.service.accounts.sessions import count_attempt, signed_in
from citeground.service.web.pages import GROUPS
from tests.databases import everything_in, rows_of
from tests.firm import PASSWORD

ROUTES = [(re.sub("{.*}", "x", route.path), *route.methods) for group in GROUPS for route in group.router.routes]
CHOSEN = {"password": "мій новий пароль", "again": "мій новий пароль"}


def sign_in(firm, name, password=PASSWORD, address="127.0.0.1", onward=""):
    person = firm.visitor(client=(address, 1))
    person.get("/sign-in")
    return person, person.post(f"/sign-in{onward}", name=name, password=password)


def test_every_page_needs_a_session(firm):
    guest = firm.visitor()
    guest.get("/sign-in")
    for path, method in (route for route in ROUTES if route[0] not in ("/sign-in", "/join")):
        page = guest.post(path) if method == "POST" else guest.get(path)
        assert page.status == 403 if method == "POST" else page.response.url.path == "/sign-in", path


def test_every_form_needs_its_own_token_and_its_own_site(firm):
    before = rows_of(firm.database)
    theirs = firm.author.get("/").tree.css_first("[name=token]").attributes["value"]
    for path in (path for path, method in ROUTES if method == "POST"):
        assert [firm.admin.post(path, token=token).status for token in ("", theirs, "ї")] == [403] * 3, path
        firm.admin.client.headers["Sec-Fetch-Site"] = "same-site"
        assert "another site" in firm.admin.post(path).problem
        del firm.admin.client.headers["Sec-Fetch-Site"]
    assert rows_of(firm.database) == before


def test_no_page_loads_anything_from_elsewhere(firm):
    paths = [path for path, method in ROUTES if method == "GET"] + [firm.memo(people=["admin"])]
    loaded = {
        node.attributes.get("src") or node.attributes["href"]
        for path in paths
        for node in firm.admin.get(path).tree.css("[src], link")
    }
    assert {(each[:8], firm.admin.client.get(each).status_code) for each in loaded} == {("/static/", 200)}


def test_signing_in_gives_a_new_cookie_and_signing_out_ends_it(firm):
    person = firm.visitor(base_url="https://testserver")
    assert re.search("HttpOnly.*SameSite=lax.*Secure", person.get("/sign-in").response.headers["set-cookie"])
    planted = person.client.cookies["citeground"]
    assert person.post("/sign-in", name=" Attorney ", password=PASSWORD).texts("h1") == ["Memos"]
    secret = person.client.cookies["citeground"]
    assert (secret == planted, secret in everything_in(firm.database)) == (False, False)
    person.post("/sign-out")
    assert firm.visitor(secret).get("/").texts("h1") == ["Sign in"]


@pytest.mark.parametrize(
    ("onward", "path"), [("/incidents", "/incidents"), ("//x.example", "/"), ("/\\x.example", "/")]
)
def test_signing_in_leads_on_only_to_these_pages(firm, onward, path):
    assert sign_in(firm, "author", onward=f"?next={onward}")[1].response.url == f"http://testserver{path}"


def test_a_session_ends_after_twelve_idle_hours(firm):
    secret = sign_in(firm, "author")[0].client.cookies["citeground"]
    times = [datetime.now(UTC) + timedelta(hours=hours) for hours in (11, 22, 35)]
    assert [bool(signed_in(firm.database, secret, time)) for time in times] == [True, True, False]


def test_guesses_are_throttled_even_all_at_once_and_tell_of_no_account(firm):
    with ThreadPoolExecutor(8) as pool:
        pages = list(pool.map(lambda _: sign_in(firm, "partner", "guess", "127.0.0.2")[1], range(8)))
    assert sorted(page.status for page in pages) == [403] * 5 + [429] * 3
    assert [sign_in(firm, "partner", address=each)[1].status for each in ("127.0.0.2", "127.0.0.3")] == [429, 200]
    assert sign_in(firm, "nobody\0", "guess")[1].problem in {page.problem for page in pages}


@pytest.mark.parametrize(("attempt", "most"), [(lambda n: ("one", f"{n}"), 30), (lambda n: (f"{n}", "one"), 50)])
def test_guesses_spread_over_addresses_or_names_are_throttled_for_a_while(database, attempt, most):
    now = datetime.now(UTC)
    with database.writing() as connection:
        for number in range(most):
            count_attempt(connection, *attempt(number), now)
        with pytest.raises(Throttled):
            count_attempt(connection, *attempt(most), now + timedelta(minutes=14))
        count_attempt(connection, *attempt(most), now + timedelta(minutes=15))


def test_an_invitation_works_once_and_leads_to_the_limits(firm):
    assert firm.attorney.post("/people", name="clerk", full_name="A Clerk").status == 403
    [link] = firm.admin.post("/people", name="Клерк", full_name="A Clerk").texts("#link")
    clerk = firm.visitor()
    clerk.get(link)
    slips = {"password": "short", "again": "short"}, CHOSEN | {"again": "another one entirely"}
    assert [clerk.post(link, **slip).status for slip in slips] == [422, 422]
    assert clerk.post(link, **CHOSEN, is_attorney=1).texts("h1, .me") == [
        "A Clerk author",
        "What the checker cannot do",
    ]
    assert clerk.post("/memos/new?way=paste", text="Too soon.").response.url.path == "/limits"
    assert (clerk.post("/limits").texts("h1"), clerk.get(link).status) == (["Memos"], 403)
    assert sign_in(firm, "клерк", "міи\u0306 новии\u0306 пароль")[1].texts("h1") == ["Memos"]
    assert {row["password"][:10] for row in rows_of(firm.database)["users"]} == {"$argon2id$"}


def test_a_new_password_needs_the_old_and_ends_other_sessions(new_firm):
    person, _ = sign_in(new_firm, "author")
    assert [person.post("/account", present=each, **CHOSEN).status for each in ("guess", PASSWORD)] == [403, 200]
    assert [each.get("/").texts("h1") for each in (person, new_firm.author)] == [["Memos"], ["Sign in"]]
    assert sign_in(new_firm, "author")[1].status == 403


def test_a_disabled_account_is_shut_out_but_the_last_admin_cannot_be(new_firm):
    [link] = new_firm.admin.post("/people/reset", name="author").texts("#link")
    new_firm.admin.post("/people/change", name="author", full_name="The Author")
    assert (new_firm.author.get("/").texts("h1"), sign_in(new_firm, "author")[1].status) == (["Sign in"], 403)
    assert new_firm.visitor().get(link).status == 403
    assert "only admin" in new_firm.admin.post("/people/change", name="admin", full_name="A", is_active=1).problem


def test_the_first_account_needs_the_latest_code_and_is_made_once(database):
    from citeground.model.errors import Forbidden
    from citeground.service.accounts.invitations import take_up
    from citeground.service.accounts.users import User

    old, code, first = invite_the_first(database), invite_the_first(database), User(name="first", full_name="First")
    assert signed_in(database, take_up(database, code, PASSWORD, first), datetime.now(UTC)).is_admin
    for each in "", old, code:
        with pytest.raises(Forbidden):
            take_up(database, each, PASSWORD, User(name="second", full_name="Second"))
    assert invite_the_first(database) is None
