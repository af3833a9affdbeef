from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.firm import BRIEF
from tests.guard.law import REAL

CONFIRM = {"decision": "confirmed", "reason": "Read it."}


def test_they_can_work_on_different_citations_at_once(firm):
    seen = firm.attorney.get(memo := firm.memo()).seen
    pages = [
        who.post(f"{memo}/decide", item=n, **seen, **CONFIRM) for who, n in ((firm.attorney, 2), (firm.partner, 3))
    ]
    assert ([page.status for page in pages], len(pages[1].texts(".cite.confirmed"))) == ([200, 200], 2)


def test_the_second_on_one_citation_is_told_and_keeps_what_they_typed(firm):
    seen = firm.partner.get(memo := firm.memo()).seen
    firm.attorney.decide(memo, 2, reason="Mine.")
    page = firm.partner.post(f"{memo}/decide", item=2, decision="overridden", reason="Theirs.", **seen)
    assert (page.status, page.texts(".decided .said")) == (409, ["Mine."])
    assert page.tree.css_first("[name=reason]").attributes["value"] == "Theirs."


def test_of_many_at_the_same_instant_one_wins(firm):
    seen = firm.attorney.get(memo := firm.memo()).seen
    people = [firm.visitor(who.client.cookies["citeground"]) for who in [firm.attorney, firm.partner] * 4]
    with ThreadPoolExecutor(8) as pool:
        decided = pool.map(lambda who: who.post(f"{memo}/decide", item=2, **seen, **CONFIRM).status, people)
        assert sorted(decided) == [200] + [409] * 7
        edited = pool.map(
            lambda who: who.post(f"{memo}/edit", version=1, revision=1, text=f"{BRIEF} {id(who)}").status, people
        )
        assert sorted(edited) == [200] + [409] * 7
    firm.work()


def test_nobody_signs_applies_or_certifies_what_they_have_not_seen(firm):
    firm.attorney.decide_all(memo := firm.memo())
    seen = firm.attorney.get(memo).seen
    firm.partner.decide(memo, 2, "overridden")
    assert [firm.attorney.post(f"{memo}/sign", section=n, **seen).status for n in (2, 3)] == [409, 200]
    seen = firm.attorney.get(memo).seen
    firm.partner.sign_all(memo)
    assert firm.attorney.post(f"{memo}/certify", attests=1, **seen).status == 409
    assert firm.attorney.post(f"{memo}/certify", attests=1, version=1, revision=10**7).status == 409
    firm.partner.decide(memo, 2, "corrected", replacement=REAL)
    assert firm.attorney.post(f"{memo}/apply", **seen).status == 409


def test_a_refused_edit_is_handed_back_and_cannot_be_sent_over_the_other(firm):
    firm.attorney.post(f"{(memo := firm.memo())}/edit", version=1, text="The attorney's.")
    firm.work()
    page = firm.author.post(f"{memo}/edit", version=1, text="The author's.")
    assert (page.status, page.texts("textarea")) == (409, ["The author's."])
    assert page.tree.css_first("[name=version]").attributes["value"] == "1"


def test_a_colleague_s_decision_is_replaced_only_by_someone_who_says_so(firm):
    firm.attorney.decide(memo := firm.memo(), 2, "corrected", replacement=REAL)
    seen = firm.partner.get(f"{memo}/panel?item=2").seen
    pages = [firm.partner.post(f"{memo}/decide", item=2, **seen, **CONFIRM, overrules=tick) for tick in ("", "1")]
    assert [(page.status, page.texts(".cite.corrected") != []) for page in pages] == [(409, True), (200, False)]
    assert firm.partner.decide(memo, 2, "overridden", overrules="").status == 200


def test_a_decision_withdraws_no_sign_off_that_its_sender_has_not_seen(firm):
    seen = firm.partner.get(memo := firm.memo()).seen
    firm.attorney.act(memo, "sign", section=1)
    deletion = {"item": 1, "decision": "corrected", "reason": "Needless."}
    page = firm.partner.post(f"{memo}/decide", **seen, **deletion)
    assert ("has signed off section 1" in page.problem, len(page.texts(".signed"))) == (True, 1)
    assert firm.partner.post(f"{memo}/decide", **page.seen, **deletion).texts(".signed") == []


@pytest.mark.parametrize("action", ["check", "purge"])
def test_a_page_from_before_the_review_cannot_undo_it(firm, action):
    [form] = firm.partner.get(f"{(memo := firm.memo())}/details").forms(f"{memo}/{action}")
    firm.attorney.review(memo)
    page = firm.partner.post(f"{memo}/{action}", **form, is_sure=1)
    assert ("has marked this version as reviewed" in page.problem, firm.partner.state(memo)) == (True, "Reviewed")


def test_a_title_that_was_not_seen_is_neither_replaced_nor_certified(firm):
    firm.attorney.decide_all(memo := firm.memo())
    firm.attorney.sign_all(memo)
    [renaming] = firm.attorney.get(f"{memo}/details").forms(f"{memo}/title")
    [certifying] = firm.attorney.get(memo).forms(f"{memo}/certify")
    firm.author.post(f"{memo}/title", title="The author's")
    page = firm.attorney.post(f"{memo}/title", **renaming, title="The attorney's")
    assert (page.texts("h1"), page.tree.css_first("[name=title]").attributes["value"]) == (
        ["The author's"],
        "The attorney's",
    )
    assert "renamed" in firm.attorney.post(f"{memo}/certify", **certifying, attests=1).problem
