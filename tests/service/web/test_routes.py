import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.databases import everything_in
from tests.documents.making import FALSE, WORD_PERFECT, pdf
from tests.guard.law import CITED, INVENTED, MISQUOTED, QUESTION, REAL, SOUND
from tests.service.web.running import new_key

BRIEF = Path(__file__).parents[3] / "examples/us_brief.md"


def verdicts(response):
    return [citation["verdict"] for citation in response.raise_for_status().json()["documents"][0]["citations"]]


@pytest.mark.parametrize("command", ["check", "extract"])
def test_an_upload_gives_what_the_command_gives(client, corpus, run, command):
    ran = run(command, "б.md", "--format", "json", "--corpus", corpus, files={"б.md": BRIEF.read_bytes()})
    assert client.post(f"/v1/{command}", files={"file": ("б.md", BRIEF.read_bytes())}).json() == json.loads(ran.out)


@pytest.mark.parametrize("command", ["check", "extract"])
def test_an_upload_s_attachments_are_checked_or_named(client, command):
    upload = ("a.pdf", pdf(files={"brief.md": FALSE, "reply.wpd": WORD_PERFECT}))
    answer = client.post(f"/v1/{command}", files={"file": upload}).json()
    assert [(each["source"], len(each["citations"])) for each in answer["documents"]] == [
        ("a.pdf", 1),
        ("a.pdf/brief.md", 1),
    ]
    assert [error["source"] for error in answer["errors"]] == ["a.pdf/reply.wpd"]


def test_each_way_of_sending_a_text_and_a_date(client):
    text, dated = "See Plessy v. Ferguson, 163 U.S. 537 (1896).", {"as_of": "1900-01-01"}
    ways = [
        {"json": {"text": text, **dated}},
        {"data": {"text": text, "forum": "", **dated}},
        {"files": {"file": ("a.txt", text.encode("utf-16"))}, "data": dated},
        {"content": text, "params": dated},
    ]
    assert [verdicts(client.post("/v1/check", **way)) for way in ways] == [["verified"]] * 4
    assert verdicts(client.post("/v1/check", json={"text": text})) == ["suspect"]


def test_a_docx_is_read(client, tmp_path):
    import docx

    document = docx.Document()
    document.add_paragraph(f"See {INVENTED}.")
    document.save(tmp_path / "brief.docx")
    assert verdicts(client.post("/v1/check", files={"file": (tmp_path / "brief.docx").read_bytes()})) == ["wrong"]


def test_guard_applies_the_named_policy_and_the_sources(client):
    def guarded(text, **more):
        return client.post("/v1/guard", json={"text": text, **more}).raise_for_status().json()

    assert (guarded(SOUND)["answer"], guarded(MISQUOTED)["blocked"]) == (SOUND, True)
    assert "[⚠ " in guarded(MISQUOTED, policy="advisory")["text"]
    [objection] = guarded(f"See {REAL}.", sources=[{"citation": CITED}])["objections"]
    assert (objection["rule"], objection["action"]) == ("not-retrieved", "block")


def test_each_answer_s_event_is_stored_and_neither_it_nor_the_log_has_its_words(client):
    from citeground.service.database.connection import Database

    answer = client.post("/v1/guard", json={"text": f"Zebulon: {INVENTED}", "model": "m1"}).json()
    with closing(Database(client.database)) as database:
        stored = everything_in(database) + client.log.read_text()
    assert (answer["id"] in stored, "Zebulon" in stored) == (True, False)


def test_ask_gives_the_sources(client):
    draft = client.post("/v1/ask", json={"question": QUESTION, "jurisdiction": "us"}).json()
    assert (draft["status"], draft["sources"][0]["citation"]) == ("sources", CITED)


@pytest.mark.parametrize(
    ("route", "asked", "name"), [("guard", {"text": CITED}, "Guarded"), ("ask", {"question": QUESTION}, "Draft")]
)
def test_openapi_names_every_field_of_an_answer(client, route, asked, name):
    described = client.get("/openapi.json").json()["components"]["schemas"][name]["properties"]
    assert set(client.post(f"/v1/{route}", json=asked).json()) == {"schema_version", *described}


@pytest.mark.parametrize(
    ("route", "request_", "status", "words"),
    [
        ("check", {"json": {}}, 422, "send one document"),
        ("check", {"json": {"text": "", "asof": "2020-01-01"}}, 422, "asof"),
        ("check", {"json": {"text": "", "as_of": 2020}}, 422, "YYYY-MM-DD"),
        ("check", {"json": {"text": "", "forum": "Court of Owls"}}, 422, "Court of Owls"),
        ("check", {"files": {"file": ("a.pdf", b"%PDF-1.4 torn")}}, 422, "a.pdf"),
        ("check", {"data": {'{"text": "x"}': ""}}, 422, "Content-Type"),
        ("check", {"json": {"text": f"ст.ст. {'1-100, ' * 900}1 ЦК"}}, 422, "more than 2,000 citations"),
        ("guard", {"json": {"text": f"ст.ст. {'1-100, ' * 9000}1 ЦК"}}, 422, "more than 2,000 citations"),
        ("guard", {"content": "{"}, 400, "not JSON"),
        ("guard", {"content": "[" * 100_000}, 400, "not JSON"),
        ("guard", {"json": {"text": "", "policy": "/etc/firm.toml"}}, 422, "one of strict, advisory"),
        ("guard", {"json": {"text": "", "sources": [{"score": [1]}]}}, 422, "source 1"),
        ("guard", {"json": {"text": "x" * 500_001}}, 422, "at most 500,000"),
        ("ask", {"json": {"question": QUESTION, "limit": 99}}, 422, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_one_line(client, route, request_, status, words):
    response = client.post(f"/v1/{route}", **request_)
    assert (response.status_code, words in response.json()["detail"]) == (status, True)


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_odd_text_and_far_dates_are_answered(client, day):
    text = f"\ud800\0 {SOUND} ст. 625 ЦК України. “\udfff a b c d e f” Gull\ud800 v. Pier, 512 F.3d 777."
    source = {"citation": "A\ud800 v. B, 512 F.3d 777 (2008)", "text": text}
    bodies = {
        "check": {"text": text, "question": text},
        "extract": {"text": text},
        "guard": {"text": text, "question": text, "sources": [source, text], "model": text[:9]},
        "ask": {"question": f"\ud800{QUESTION}", "since": day, "until": day},
    }
    for route, body in bodies.items():
        sent, headers = json.dumps(body | {"as_of": day}), {"Content-Type": "application/json"}
        assert client.post(f"/v1/{route}", content=sent, headers=headers).status_code in (200, 422), route


@pytest.mark.only_on("postgresql")  # It refuses values that SQLite takes.
def test_schemathesis_finds_no_server_error_and_no_departure_from_the_schema(client, tmp_path, run):
    pytest.importorskip("schemathesis", reason="needs the test-server extra")
    import subprocess
    import sys

    run("users", "add", "fuzzer", "--full-name", "Fuzzer", "--database", client.database)
    key = new_key(client.database, owner="fuzzer")
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [str(client.base_url.join("/openapi.json")), "-H", f"Authorization: Bearer {key}"]
    command += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    ran = subprocess.run(
        [*command, "--seed", "1", "-n", "8", "--request-timeout", "90"], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-5000:]
    assert "Tested: 18" in ran.stdout


def test_a_check_is_worded_in_the_language_asked_for(client):
    asked = {"text": "Див. ст. 9999 ЦК України.", "language": "uk"}
    [citation] = client.post("/v1/check", json=asked).json()["documents"][0]["citations"]
    assert "такої норми немає" in citation["findings"][0]["message"]
    assert client.post("/v1/check", json=asked | {"language": "fr"}).status_code == 422
