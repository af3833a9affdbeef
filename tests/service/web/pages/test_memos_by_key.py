import pytest

from tests.firm import BRIEF
from tests.service.web.running import new_key


def program(firm, owner):
    client = firm.visitor().client
    client.headers["Authorization"] = f"Bearer {new_key(firm.location, owner=owner)}"
    return client


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"text": BRIEF, "people": ["attorney"], "confidence": 0.8}},
        {"files": {"file": ("brief.md", BRIEF)}, "data": {"people": "partner, attorney", "confidence": "0.8"}},
        {
            "content": BRIEF,
            "headers": {"Content-Type": "text/plain"},
            "params": {"people": "attorney", "confidence": 0.8},
        },
    ],
)
def test_a_posted_memo_is_a_draft_until_it_is_reviewed(firm, sent):
    api = program(firm, "author")
    posted = api.post("/v1/memos", **sent)
    assert (posted.status_code, posted.json()["state"]) == (202, "checking")
    firm.work()
    memo = api.get(posted.headers["location"]).json()
    assert (memo["mark"][:8], memo["summary"]) == (
        "AI DRAFT",
        {"wrong": 1, "suspect": 1, "unchecked": 1, "verified": 1},
    )
    assert "Confidence 0.80" in firm.attorney.get(memo["page"]).words
    firm.attorney.review(memo["page"])
    memo = api.get(posted.headers["location"]).json()
    assert (memo["state"], memo["mark"], memo["certificate"]["reviewer"]) == ("reviewed", None, "attorney")
    assert api.get(f"{posted.headers['location']}/export?format=txt").text == BRIEF


def test_a_key_reaches_only_its_own_active_account_s_memos(new_firm):
    memo, keys = new_firm.memo(), [program(new_firm, owner) for owner in (None, "stranger", "partner", "attorney")]
    new_firm.admin.post("/people/change", name="partner", full_name="The Partner")
    for route in f"/v1{memo}", f"/v1{memo}/export":
        assert [api.get(route).status_code for api in keys] == [403, 404, 403, 200]


def test_half_a_character_is_kept_as_a_mark(firm):
    api = program(firm, "author")
    body = b'{"text": "A \\ud800 port.", "title": "T\\ud800", "question": "Q\\ud800", "model": "M\\ud800"}'
    posted = api.post("/v1/memos", content=body, headers={"Content-Type": "application/json"})
    firm.work()
    assert firm.author.get(posted.json()["page"]).texts(".text") == ["A \ufffd port."]


def test_a_page_s_upload_over_the_limit_gets_a_page(firm):
    page = firm.author.post("/memos/new", files={"file": ("big.txt", b"x" * 25_000_001)})
    assert (page.status, "limited to 25,000,000 bytes" in page.problem) == (413, True)
