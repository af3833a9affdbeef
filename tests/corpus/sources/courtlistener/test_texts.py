"""An opinion's text is fetched only when a check needs it."""

import pytest

import citeground
from tests.publishers import TOKEN, Cap, CourtListener, cap_case, cluster

WORDS = "each passenger is owed a timely warning of wet ladders"
LARK, HANNA = "Lark v. Tern Ferry Co., 30 F.4th 100", "Hanna v. Plumer, 380 U.S. 460"
CLUSTERS = {
    "30 F.4th 100": [cluster(1, "Lark v. Tern Ferry Co.", "2022-03-04", "30 F.4th 100")],
    "380 U.S. 460": [cluster(2, "Hanna v. Plumer", "1965-04-26", "380 U.S. 460")],
}
CAP_CASE = f"""<section class="casebody" data-firstpage="1291">
<article class="opinion" data-type="majority"><p>We hold that {WORDS}.</p></article></section>"""


@pytest.fixture
def servers(serve, monkeypatch):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    cap = Cap().add("925 F.3d", "f3d", [cap_case("Ash v. Elm", "925 F.3d", 1291, 1291)])
    cap.files["/f3d/925/html/1291-01.html"] = CAP_CASE.encode()
    api = CourtListener(CLUSTERS)
    api.opinions = [
        {"id": n, "cluster_id": n, "type": "020lead", "html_with_citations": f"<p>We hold that {WORDS}.</p>"}
        for n in (1, 2)
    ]
    return serve("CAP", cap), serve("COURTLISTENER", api)


@pytest.fixture
def check(tmp_path):
    return lambda text: citeground.check(text, corpus=tmp_path, online=True).citations[0]


def texts_fetched(servers):
    paths = [request.path for server in servers for request in server.requests]
    return [path for path in paths if path.endswith((".html", "/opinions/"))]


@pytest.mark.parametrize("cited", [LARK, HANNA, "Ash v. Elm, 925 F.3d 1291"])
def test_a_quotation_fetches_its_text_once_and_is_not_sent(servers, check, cited):
    assert check(f"It is so. {cited}.").checks["quotation"] == "not run: nothing is quoted"
    assert texts_fetched(servers) == []
    assert check(f"Indeed, “{WORDS}.” {cited}.").checks["quotation"] == "passed"
    assert check(f"Indeed, “{WORDS.replace('wet', 'dry')}.” {cited}.").checks["quotation"] == "failed"
    assert len(texts_fetched(servers)) == 1
    assert "ladders" not in str([request for server in servers for request in server.requests])


def test_another_cases_opinions_are_refused(servers, check):
    api, real = servers[1], servers[1].respond
    others = {"results": [{"id": 9, "cluster_id": 9, "type": "020lead", "plain_text": "Other words."}]}
    api.respond = lambda request: others if request.path.endswith("/opinions/") else real(request)
    citation = check(f"Indeed, “{WORDS}.” {LARK}.")
    assert (citation.verdict, citation.checks["quotation"]) == ("unchecked", "not run: no text")
    assert "not in the form expected" in citation.checks["lookup"]
