import json

import pytest

MEMO = {"memo.md": "Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018), is binding on this Court."}


@pytest.mark.parametrize(("forum", "status", "force"), [("S.D.N.Y.", 1, "persuasive"), ("D. Or.", 3, "unknown")])
def test_the_forum_decides_the_weight_and_the_exit_status(run, forum, status, force):
    ran = run("check", "memo.md", "--forum", forum, "--format", "json", files=MEMO)
    [citation] = json.loads(ran.out)["documents"][0]["citations"]
    assert (ran.status, citation["weight"]["force"]) == (status, force)


@pytest.mark.parametrize(("forum", "advice"), [("Narnia", '"S.D.N.Y."'), ("Supreme Court", "scotus"), ("", "a state")])
def test_a_forum_that_is_not_one_court_is_bad_usage(run, forum, advice):
    ran = run("check", "memo.md", "--forum", forum, files=MEMO)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert advice in ran.err
