import gzip
from datetime import date, timedelta

import pytest

from citeground import Checker
from citeground.corpus.sources.rada import client, source
from tests.corpus.sources.rada.stand_in import LAW, Document, Rada, articles, checked, cite, outcome, served, wordings

CARD = f"/laws/card/{LAW}.json"


@pytest.fixture
def rada():
    editions = {
        "2003-04-03": articles("1 2 2-1"),
        "2010-01-01": articles("1 2 2-2", "стоять"),
        "2900-01-01": articles("1 2 2-3"),
        "3000-01-01": articles("1"),
    }
    return Rada({LAW: Document(editions)})


@pytest.fixture
def server(serve, rada):
    return serve("RADA", rada)


def test_the_edition_in_force_is_fetched_politely_and_is_not_stale(server, tmp_path, waits):
    report = Checker(corpus=tmp_path, online=True).check(f"Іванов порушив {cite(1)} і {cite('2-2')}.")
    assert [(citation.verdict, citation.findings) for citation in report.citations] == [("verified", ())] * 2
    assert server.paths == [CARD, f"/laws/show/{LAW}/ed20100101"]
    assert {(each.headers["user-agent"], each.body, *each.query) for each in server.requests} == {("OpenData", b"")}
    assert min(waits) >= 1
    assert wordings(tmp_path, f"ua:{LAW}/1") == [("стоять.", "2010-01-01", "2900-01-01")]


def test_nothing_is_asked_without_online(server, tmp_path):
    assert (outcome(tmp_path, cite(1)), server.paths) == ("unchecked not-covered", [])


def test_an_edition_serves_every_day_of_its_time_and_others_are_set_against_it(server, tmp_path):
    assert outcome(tmp_path, cite("2-1"), "2005-01-01", online=True) == "verified"
    assert outcome(tmp_path, cite("2-1"), "2009-12-31", online=True) == "verified"
    assert server.paths == [CARD, f"/laws/show/{LAW}/ed20030403"]
    assert outcome(tmp_path, cite("2-1"), online=True) == "suspect not-in-force"
    assert outcome(tmp_path, cite("2-2"), "2009-12-31") == "wrong not-in-force"
    assert outcome(tmp_path, cite("1-1")) == "wrong not-found"


def test_the_next_days_run_needs_no_network(server, tmp_path, monkeypatch):
    yesterday = date.today() - timedelta(days=1)
    with monkeypatch.context() as patch:
        for module in (client, source):
            patch.setattr(module, "date", type("Yesterday", (date,), {"today": staticmethod(lambda: yesterday)}))
        assert outcome(tmp_path, cite(1), str(yesterday), online=True) == "verified"
    server.requests.clear()
    assert outcome(tmp_path, cite(1), online=True) == "verified stale-source"
    assert outcome(tmp_path, cite(1), str(yesterday), online=True) == "verified"
    assert server.paths == []


@pytest.mark.parametrize(
    ("status", "events", "day", "verdict", "words"),
    [
        pytest.param(5, [("2003-06-01", 1)], "2003-05-01", "wrong", "dates from 2003-06-01", id="not yet in force"),
        pytest.param(1, [("2012-01-01", 3)], None, "suspect", "on 2012-01-01 (repealed)", id="repealed"),
        pytest.param(1, [], None, "suspect", "repealed, on or before", id="repealed on no stated day"),
        pytest.param(3, [("2012-01-01", 8)], None, "suspect", "suspended", id="suspended"),
        pytest.param(9, [("2012-01-01", 30)], None, "suspect", "but for some provisions", id="mostly repealed"),
        pytest.param(6, [("3000-01-01", 1)], None, "suspect", "had not come into force", id="waiting for an event"),
    ],
)
def test_the_card_gives_the_acts_status(server, rada, tmp_path, status, events, day, verdict, words):
    rada[LAW].status, rada[LAW].events = status, [("2003-04-03", 4), *events]
    citation = checked(tmp_path, "Закон України № 9901-IV", day, online=True)
    assert (citation.verdict, server.paths) == (verdict, [CARD])
    assert words in citation.findings[0].message
    if status != 6:
        assert outcome(tmp_path, cite(1), "2011-01-01", online=True) == "verified"


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        pytest.param("card", (403, b"<html>Forbidden</html>", {}), id="refused"),
        pytest.param("card", (429, b"", {"Retry-After": 4000}), id="throttled"),
        pytest.param("card", b"<html></html>", id="a page for a card"),
        pytest.param("card", {"nreg": "1-15", "nazva": "Інший", "status": 1}, id="another act's card"),
        pytest.param("show", (500, b"", {}), id="down"),
        pytest.param("show", None, id="no text"),
        pytest.param("show", served(LAW, "2010-01-01", articles("1 2")).encode()[:-80], id="cut off"),
        pytest.param("show", served(LAW, "2003-04-03", articles("1 2")).encode(), id="another edition"),
    ],
)
def test_a_failure_is_reported_and_not_kept(server, rada, tmp_path, path, answer):
    server.respond = lambda request: answer if path in request.path else rada(request)
    assert outcome(tmp_path, cite("2-2"), online=True) == "unchecked lookup-failed"
    server.respond = rada
    assert outcome(tmp_path, cite("2-2"), online=True) == "verified"


def test_an_act_with_no_card_or_no_articles_is_not_accused(server, rada, tmp_path):
    rada[LAW].editions = {"2003-04-03": ["1. Хмари пливуть."]}
    assert outcome(tmp_path, cite(1), online=True) == "unchecked not-covered"
    assert outcome(tmp_path, "ст. 1 Закону України № 9902-IV", online=True) == "unchecked not-covered"


def test_an_edition_from_before_a_renumbering_serves_only_its_side_of_it(server, rada, tmp_path):
    rada["1798-12"] = Document({"2011-01-01": articles("1 2 2-28"), "2017-12-15": articles("1 2")})
    assert outcome(tmp_path, "ст. 2-28 ГПК України", "2012-01-01", online=True) == "verified"
    assert outcome(tmp_path, "ст. 300 ГПК України", "2012-01-01") == "wrong not-in-force"
    assert outcome(tmp_path, "ст. 300 ГПК України", "2020-01-01") == "verified"


def test_a_split_code_is_fetched_in_halves_until_the_rada_joined_them(server, rada, tmp_path):
    rada["80731-10"] = Document({"2010-01-01": articles("1 1-8"), "2017-05-07": articles("1")}, is_archive=1)
    rada["80732-10"] = Document({"2011-01-01": articles("213 213-8")}, is_archive=1)
    rada["8073-10"] = Document({"2017-06-01": articles("1 1-9 213")})
    for article in ("1-8", "213-8"):
        assert outcome(tmp_path, f"ст. {article} КУпАП", "2012-01-01", online=True) == "verified"
    assert outcome(tmp_path, "ст. 1-9 КУпАП", online=True) == "verified"
    assert outcome(tmp_path, "ст. 1-9 КУпАП", "2012-01-01") == "wrong not-in-force"
    shown = [path.removeprefix("/laws/show/") for path in server.paths if "show" in path]
    assert shown == ["80731-10/ed20100101", "80732-10/ed20110101", "8073-10/ed20170601"]


def test_a_real_page_brings_the_built_in_index_up_to_today(server, rada, tmp_path, data):
    rada["213/95-вр"] = Document({"2025-08-08": gzip.decompress((data / "ua/rada_html/213_95-vr.htm.gz").read_bytes())})
    assert outcome(tmp_path, "ст. 44 Водного кодексу України") == "verified stale-source"
    assert outcome(tmp_path, "ст. 44 Водного кодексу України", online=True) == "verified"
    [absent] = checked(tmp_path, "ст. 44-7 Водного кодексу України").findings
    assert "in the edition of 2025-08-08; check the number, or whether it was removed" in absent.message
    assert server.paths == ["/laws/card/213/95-вр.json", "/laws/show/213/95-вр/ed20250808"]
