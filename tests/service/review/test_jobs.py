from datetime import UTC, datetime

import pytest

from citeground import check
from citeground.checks.engine import Engine
from citeground.model.progress import listened_to
from citeground.service.review import checking
from citeground.service.review.jobs import LEASE, claim_next, give_back, renew
from tests.databases import rows_of
from tests.firm import BRIEF


def later(leases=1):
    return datetime.now(UTC) + leases * LEASE


def test_a_check_counts_its_steps():
    steps = []
    with listened_to(lambda *step: steps.append(step)):
        check(BRIEF)
    assert [done for stage, done, total in steps if (stage, total) == ("Looking up authorities", 4)] == [0, 1, 2, 3, 4]


def test_the_page_shows_how_far_a_job_has_come(firm):
    memo = firm.author.paste()
    renew(firm.database, claim := claim_next(firm.database, later(0)), "Recognising scanned pages", 3, 12)
    assert firm.author.get(memo).texts("h2") == ["Recognising scanned pages: 3 of 12"]
    assert firm.author.post(f"{memo}/edit", version=1, text="Too soon.").status == 409
    give_back(firm.database, claim)
    firm.work()
    assert len(firm.author.get(memo).texts(".cite")) == 4


def test_an_abandoned_job_is_taken_over_and_counts_once(new_firm):
    memo, database, guard = new_firm.author.paste(), new_firm.database, new_firm.service.guard(None)
    first = claim_next(database, later(0))
    assert claim_next(database, later(0)) is None
    second = claim_next(database, later())
    checking.do_job(database, guard, first)
    assert new_firm.author.state(memo) == "AI draft · checking"
    checking.do_job(database, guard, second)
    assert [len(rows_of(database)[table]) for table in ("events", "items", "jobs")] == [1, 4, 0]


def test_a_memo_that_keeps_stopping_the_service_is_set_aside_and_can_be_tried_again(firm):
    memo = firm.author.paste()
    claims = [claim_next(firm.database, later(leases)) for leases in range(4)]
    checking.do_job(firm.database, firm.service.guard(None), claims[-1])
    assert "stopped 3 times" in firm.author.get(memo).problem
    firm.author.act(memo, "check")
    firm.work()
    assert firm.author.state(memo) == "AI draft · not reviewed"


def test_a_memo_purged_during_its_check_stays_gone(firm, monkeypatch):
    memo, real = firm.author.paste(), Engine.check

    def purging(*arguments, **options):
        firm.author.post(f"{memo}/purge", is_sure=1)
        return real(*arguments, **options)

    monkeypatch.setattr(Engine, "check", purging)
    firm.work()
    assert firm.author.get(memo).status == 404


@pytest.mark.parametrize(("data", "words"), [(b"", "empty"), (b"%PDF-1.7 broken", "corrupt"), (b"PK\3\4", "corrupt")])
def test_a_file_that_cannot_be_read_says_why(firm, data, words):
    memo = firm.author.post("/memos/new", files={"file": ("C:\\My Files\\позов.pdf", data)}).response.url.path
    firm.work()
    problem = firm.author.get(memo).problem
    assert (problem.startswith("позов.pdf: "), words in problem) == (True, True), problem


def test_too_many_citations_and_a_fault_of_ours_both_end_the_wait(firm, monkeypatch):
    monkeypatch.setattr(checking, "MOST_CITATIONS", 3)
    assert "limit of 3 citations" in firm.author.get(firm.memo()).problem
    monkeypatch.undo()
    monkeypatch.setattr(Engine, "check", lambda *_, **__: 1 / 0)
    assert "its log says why" in firm.author.get(firm.memo()).problem
