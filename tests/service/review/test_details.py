import pytest


def test_another_date_and_forum_make_a_version_that_is_checked_for_them(firm):
    memo = firm.memo()
    firm.author.post(f"{memo}/date-and-forum", as_of="2021-03-04", forum="S.D.N.Y.")
    firm.work()
    [bar] = firm.author.get(memo).texts(".memo-bar p")
    assert "Version 2 · law as of 2021-03-04" in bar
    assert "New York" in bar
    assert firm.attorney.post(f"{memo}/date-and-forum", as_of="2019-01-01", version=1).status == 409
    firm.attorney.decide(memo, 2)
    seen = firm.attorney.get(memo).seen
    assert firm.author.post(f"{memo}/date-and-forum", as_of="2019-01-01", **seen).status == 403


@pytest.mark.parametrize("said", [{"as_of": "0202-03-04"}, {"as_of": "2206-03-04"}, {"forum": "Narnia"}])
def test_an_absurd_date_or_an_unknown_forum_is_refused(firm, said):
    memo = firm.memo()
    assert firm.author.post("/memos/new?way=paste", text="Words.", **said).status == 422
    assert firm.author.post(f"{memo}/date-and-forum", **said).status == 422
    assert "Version 1" in firm.author.get(memo).texts(".memo-bar p")[0]


def test_leaving_and_purging_are_confirmed_and_a_purge_is_offered_only_if_it_is_allowed(firm):
    memo = firm.memo()
    assert firm.author.get(f"{memo}/details").forms(f"{memo}/purge")
    firm.attorney.decide(memo, 2)
    assert not firm.author.get(f"{memo}/details").forms(f"{memo}/purge")
    assert firm.author.post(f"{memo}/people", remove="author").status == 422
    assert "You have left" in firm.author.post(f"{memo}/people", remove="author", is_sure=1).words
    assert "has been purged" in firm.attorney.post(f"{memo}/purge", is_sure=1).words
