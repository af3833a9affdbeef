"""Two people at once, each in a browser of their own, lose nothing."""

import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from citeground.service.accounts.sessions import begin_session, sign_out
from citeground.service.accounts.users import User, add_user
from tests.browser import chromium, new_page, saving
from tests.firm import BRIEF, PASSWORD
from tests.guard.law import REAL

pytestmark = pytest.mark.only_on("sqlite")  # test_two_reviewers.py has the races on both databases.


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(firm):
    server = uvicorn.Server(uvicorn.Config(firm.app, lifespan="off", log_config=None, timeout_graceful_shutdown=10))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        (thread := threading.Thread(target=server.run, args=([listening],))).start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def desks(browser, address):
    """Two pages with separate cookies. The tests share them, since a new one is slow to open."""
    return [new_page(browser, address) for _ in range(2)]


@pytest.fixture
def opens(firm, address, desks):
    """Someone signs in at the next free desk, and opens a page."""
    free = iter(desks)

    def opens(name, path, page=None):
        page = page or next(free)
        with firm.database.writing() as connection:
            page.secret = begin_session(connection, name)
        page.context.add_cookies([{"name": "citeground", "value": page.secret, "url": address}])
        page.goto(path)
        return page

    yield opens
    assert [page.errors for page in desks] == [[], []]


def go_to_item(page, number):
    page.click(f"#c{number}")
    page.wait_for_selector(f".item[data-item='{number}']")


def fill_in(page, key, reason, replacement=None):
    page.keyboard.press(key)
    page.wait_for_selector("#decision :is([name=reason], [name=replacement]):focus")
    if replacement:
        page.fill("[name=replacement]", replacement)
    page.fill("[name=reason]", reason)


def save(page):
    saving(page, lambda: page.press("[name=reason]", "Enter"))


def sees_it_checked(firm, page):
    page.wait_for_selector(".waiting")
    firm.work()
    page.wait_for_selector("#document")


@contextmanager
def held_back(page, part_of_url):
    """Such a request is sent only at the end of the block.

    Playwright's own interception starts a moment after it is asked for, so a quick request can slip past it.
    """
    page.evaluate(
        """(part) => {
            const send = window.fetch;
            window.release = null;
            window.fetch = (url, options) => url.includes(part)
                ? new Promise((go) => (window.release = go)).then(() => (window.fetch = send)(url, options))
                : send(url, options);
        }""",
        part_of_url,
    )
    yield
    page.wait_for_function("() => Boolean(window.release)")
    page.evaluate("() => window.release()")


def test_n_passes_over_a_colleague_s_correction_which_is_replaced_only_on_purpose(firm, opens):
    hers, his = opens("attorney", memo := firm.memo()), opens("partner", memo)
    go_to_item(hers, 3)
    fill_in(hers, "e", "Hers.", REAL)
    save(hers)
    his.keyboard.press("n")
    his.wait_for_selector(".item[data-item='4']")
    assert (his.is_visible("#c3.corrected"), "Someone has changed" in his.inner_text(".notice")) == (True, True)
    go_to_item(his, 3)
    fill_in(his, "o", "His.")
    his.keyboard.press("Enter")
    his.wait_for_selector("[name=overrules]:focus")
    assert firm.author.get(f"{memo}?item=3").texts(".decided ins") == [REAL]
    his.check("text=Replace the decision of The Attorney")
    save(his)
    assert his.is_visible("#c3.overridden")


def test_an_edit_from_before_the_review_is_held_back_and_both_are_told(firm, opens):
    firm.attorney.decide_all(memo := firm.memo())
    firm.attorney.sign_all(memo)
    author, attorney = opens("author", f"{memo}/edit"), opens("attorney", memo)
    author.fill("[name=text]", edited := f"{BRIEF}\nOne more point.")
    attorney.check("[name=attests]")
    saving(attorney, lambda: attorney.click("text=Mark as reviewed"))
    author.click("text=Save as version 2")
    assert "has marked this version as reviewed" in author.inner_text(".problem")
    assert (author.input_value("[name=text]"), firm.author.state(memo)) == (edited, "Reviewed")
    author.click("text=Save as version 2")
    sees_it_checked(firm, author)
    attorney.goto(memo)
    assert "was REVIEWED by The Attorney. The Author changed it" in attorney.inner_text(".undone")


def test_sign_offs_that_outlast_the_corrections_outlast_an_author_s_check(firm, opens):
    firm.attorney.act(memo := firm.memo(), "sign", section=1)
    firm.attorney.decide(memo, 2, "corrected", replacement=REAL)
    attorney = opens("attorney", memo)
    attorney.click("text=Apply 1 correction")
    sees_it_checked(firm, attorney)
    assert not opens("author", f"{memo}/details").is_visible("text=Check again")
    assert [who.post(f"{memo}/check", version=2).status for who in (firm.author, firm.attorney)] == [403, 409]
    attorney.goto(f"{memo}/details")
    attorney.check("text=Every section will need signing off again")
    attorney.click("button:text('Check again')")
    sees_it_checked(firm, attorney)
    assert "had sign-offs by The Attorney" in firm.author.get(memo).texts(".undone")[0]


def test_an_older_people_page_does_not_enable_a_disabled_account(firm, opens):
    with firm.database.writing() as connection:
        add_user(connection, "tests", User(name="deputy", full_name="The Deputy", is_admin=True, knows_limits=True))
    first, second = opens("admin", "/people"), opens("deputy", "/people")
    row = ".person:has([value=stranger])"
    first.uncheck(f"{row} [name=is_active]")
    with first.expect_navigation():
        first.click(f"{row} >> text=Save")
    second.fill(f"{row} [name=full_name]", "The Stranger, Esq.")
    second.click(f"{row} >> text=Save")
    assert "has been changed since you opened" in second.inner_text(".problem")
    assert not second.is_checked(f"{row} [name=is_active]")


def test_a_new_memo_outlasts_its_sign_in_without_scripts(firm, opens, browser, address):
    page = opens("author", "/memos/new?way=paste", new_page(browser, address, java_script_enabled=False))
    page.fill("[name=text]", BRIEF)
    page.check("[name=people][value=attorney]")
    page.check("[name=people][value=partner]")
    sign_out(firm.database, page.secret)
    page.click("text=Check the citations")
    page.fill("[type=password]", PASSWORD)
    page.click("text=Sign in and send it")
    sees_it_checked(firm, page)
    memo = page.get_attribute("h1 a", "href")
    assert [who.get(f"{memo}/edit").tree.css_first("textarea").text() for who in (firm.attorney, firm.partner)] == [
        BRIEF
    ] * 2


def test_half_made_decisions_outlast_their_sign_in(firm, opens):
    page = opens("attorney", firm.memo())
    fill_in(page, "o", "Half a thought.")
    go_to_item(page, 3)
    fill_in(page, "c", "Read it.")
    sign_out(firm.database, page.secret)
    page.keyboard.press("Enter")
    with page.context.expect_page() as opened:
        page.click("text=Sign in in a new tab")
    opened.value.fill("[name=name]", "attorney")
    opened.value.fill("[name=password]", PASSWORD)
    with opened.value.expect_navigation():
        opened.value.keyboard.press("Enter")
    save(page)
    go_to_item(page, 2)
    assert (page.is_visible("#c3.confirmed"), page.input_value("[name=reason]")) == (True, "Half a thought.")


def test_a_double_click_on_a_slow_service_makes_one_report(firm, opens):
    page = opens("attorney", "/incidents/new")
    page.fill("[name=description]", "Clicked twice.")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    with firm.database.writing(), page.expect_request(lambda _: len(sent) == 2):
        page.evaluate("for (const wait of [0, 300]) setTimeout(() => document.querySelector('.primary').click(), wait)")
    page.wait_for_selector(".incident")
    assert opens("partner", "/incidents").locator("text=Clicked twice.").count() == 1


def test_keys_typed_during_a_slow_save_reach_no_other_citation(firm, opens):
    page = opens("attorney", firm.memo())
    # The typist does not pause, however slow this machine is.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now ?? 0 })")
    fill_in(page, "c", "Read it")
    with held_back(page, "/decide"):
        page.keyboard.type("\n in the rep")
    page.wait_for_selector("#c2.confirmed")
    page.keyboard.type("orter once")
    assert "You typed: in the reporter once" in page.inner_text(".notice")
    assert (page.get_attribute(".item", "data-item"), page.locator("#decision :checked").count()) == ("3", 0)

    page.evaluate("window.now = 1000")
    with held_back(page, "/panel"):
        page.keyboard.type("noSeen once")
    page.wait_for_selector(".item[data-item='4'] [name=reason]:focus")
    assert (page.input_value("[name=reason]"), page.is_checked("[value=overridden]")) == ("Seen once", True)
