import pytest

from tests.guard.law import INVENTED, UNCOVERED


@pytest.fixture
def official(client):
    courtlistener = pytest.importorskip("courtlistener", reason="needs the test-server extra")
    key, url = client.headers["Authorization"].split()[1], str(client.base_url.join("/api/rest/v4"))
    with courtlistener.CourtListener(api_token=key, base_url=url) as opened:
        yield opened.citation_lookup


def test_a_text_gives_each_address_with_its_place(official):
    text = f"See Mapp v. Ohio, 367 US 643, 81 S. Ct. 1684 (1961). Id. at 655; 42 U.S.C. § 1983; {UNCOVERED}."
    found = official.lookup_text(text)
    assert [(text[each["start_index"] : each["end_index"]], each["status"]) for each in found] == [
        ("367 US 643", 200),
        ("81 S. Ct. 1684", 200),
        ("512 F.3d 777", 404),
    ]
    assert (found[0]["normalized_citations"], found[0]["clusters"][0]["case_name"]) == (
        ["367 U.S. 643"],
        "Mapp v. Ohio",
    )
    assert "the case may be real" in found[2]["error_message"]


def test_a_false_name_at_a_real_address_is_found_and_flagged(official):
    [found] = official.lookup_text(INVENTED)
    assert (found["status"], found["citeground"]["verdict"]) == (200, "wrong")
    assert found["clusters"][0]["case_name"].startswith("Brown v. Board")


@pytest.mark.parametrize(
    ("volume", "reporter", "page", "status"),
    [(576, "U.S.", "644", 200), (347, "US", "484", 404), (3, "Owl", "1", 400), (370, "U.S.", "289", 300)],
)
def test_an_address_in_parts(official, volume, reporter, page, status):
    assert [each["status"] for each in official.lookup_citation(volume, reporter, page)] == [status]


def test_there_is_no_quota_of_citations(official):
    found = official.lookup_text_batched("See 347 U.S. 483. " * 300)
    assert [each["status"] for each in found] == [200] * 300


@pytest.mark.parametrize(("data", "field"), [({}, "non_field_errors"), ({"reporter": "U.S.", "page": "1"}, "volume")])
def test_a_bad_request_names_its_field(client, data, field):
    response = client.post("/api/rest/v4/citation-lookup/", data=data)
    assert (response.status_code, list(response.json())) == (400, [field])
