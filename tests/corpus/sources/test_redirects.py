from functools import partial

import httpx

from citeground.corpus.sources.publisher import Publisher, Quota


def test_a_redirect_never_leaves_tls(monkeypatch, waits):
    asked = []

    def respond(request):
        asked.append(str(request.url))
        return httpx.Response(200) if asked[1:] else httpx.Response(303, headers={"Location": "http://law.test/b"})

    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=httpx.MockTransport(respond)))
    monkeypatch.setenv("CITEGROUND_CELLAR_URL", "https://law.test")
    Publisher("Cellar", "CELLAR", quota=Quota(5, 1)).get("/a")
    assert asked == ["https://law.test/a", "https://law.test/b"]
