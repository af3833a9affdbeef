import json
import re
import shlex
import signal
import subprocess
import sys
import threading
from datetime import date
from pathlib import Path

import pytest

from citeground.evaluation.responses import read_responses
from tests.llm.chat_server import completion, converse, serve_bedrock, serve_chat

RUN = "eval", "run", "questions.csv", "--output", "out.jsonl"
OUT = Path("out.jsonl")


def sent(request):
    return json.loads(request.body)


def asked(request):
    return sent(request)["messages"][-1]["content"]


def echo(request):
    return completion(f"Відповідь: {asked(request)}", model="stand-in-2026")


def rows():
    return [json.loads(line) for line in OUT.read_bytes().splitlines()]


def answered():
    return sorted(int(row["id"]) for row in rows())


@pytest.fixture
def model(run, serve, monkeypatch):
    """Serves `respond`, with so many questions in questions.csv."""
    pytest.importorskip("filelock", reason="needs the llm extra")

    def model(respond=echo, questions=4):
        Path("questions.csv").write_text("id,query\n" + "".join(f"{n},Q{n}?\n" for n in range(questions)))
        return serve_chat(serve, monkeypatch, respond)

    return model


def test_a_row_holds_the_answer_and_how_it_was_got_and_can_be_scored(run, model):
    server = model()
    ran = run(*RUN, "--system", "mine", files={"questions.csv": "id,query,domain,date\n7,Is it?,torts,2020-03-12\n"})
    assert (ran.status, ran.out.splitlines()[0]) == (0, "mine: 1 of 1 answered (1 in this run).")
    [row], [request] = rows(), server.requests
    assert (row["model"], row["temperature"], row["finish_reason"]) == ("stand-in-2026", 0.3, "stop")
    assert sent(request)["temperature"] == 0.3
    assert sent(request)["messages"][0]["content"].endswith("as it stood on 2020-03-12.")
    [read] = read_responses([OUT], date(2000, 1, 1))
    assert (read.system, read.id, read.query, read.domain) == ("mine", "7", "Is it?", "torts")
    assert (read.text, read.day) == ("Відповідь: Is it?", date(2020, 3, 12))


def test_each_model_gets_each_question_with_the_prompt_of_its_language(run, model):
    server = model()
    for name in ("ua", "us"):
        assert run("eval", "run", name, "-o", OUT, "--limit", 2, "--model", "a", "--model", "b").status == 0
    prompts = sorted((sent(each)["model"], sent(each)["messages"][0]["content"][:7]) for each in server.requests)
    assert prompts == [(name, words) for name in "ab" for words in ("You are", "You are", "Ви — юр", "Ви — юр")]
    assert len({(row["system"], row["id"]) for row in rows()}) == 8


@pytest.mark.parametrize(("prompt", "before"), [("Be brief.", [{"role": "system", "content": "Be brief."}]), ("", [])])
def test_a_system_prompt_replaces_the_default(run, model, prompt, before):
    server = model(questions=1)
    run(*RUN, "--system-prompt", prompt)
    assert sent(server.requests[0])["messages"][:-1] == before


def test_bedrock_answers_too(run, model, serve, monkeypatch):
    model()
    serve_bedrock(serve, monkeypatch, lambda _: converse("Yes."))
    assert run(*RUN).status == 0
    assert [(row["response"], row["finish_reason"]) for row in rows()] == [("Yes.", "stop")] * 4


def test_questions_are_asked_at_the_same_time(run, model):
    together = threading.Barrier(3, timeout=20)
    model(lambda request: together.wait() is None or echo(request), questions=6)
    assert run(*RUN, "--concurrency", 3, "--retries", 0).status == 0


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_service_costs_no_answer(run, model, status):
    faults = [(status, {}, {})] * 3
    server = model(lambda request: faults.pop() if asked(request) == "Q1?" and faults else echo(request))
    assert (run(*RUN).status, answered(), len(server.requests)) == (0, [0, 1, 2, 3], 7)


@pytest.mark.parametrize("fault", [(500, {}, {}), (400, {"error": {"message": "too long"}}, {}), completion("")])
def test_a_failure_is_reported_not_written_and_asked_again(run, model, fault):
    model(lambda request: fault if asked(request) == "Q1?" else echo(request))
    ran = run(*RUN, "--format", "json")
    assert (ran.status, answered()) == (1, [0, 2, 3])
    assert [failure["id"] for failure in json.loads(ran.out)["failures"]] == ["1"]
    assert "stand-in, 1: the LLM" in ran.err
    server = model()
    ran = run(*RUN, "--system", "stand-in")  # This server has another port.
    assert (ran.status, answered(), [*map(asked, server.requests)]) == (0, [0, 1, 2, 3], ["Q1?"])


def test_a_service_that_stays_down_is_not_asked_everything(run, model):
    server = model(lambda _: (503, {}, {}), questions=30)
    ran = run(*RUN, "--retries", 0, "--concurrency", 1)
    assert (ran.status, len(server.requests)) == (1, 10)
    assert "0 of 30 answered (0 in this run), 10 failed, 20 not asked." in ran.out


@pytest.mark.parametrize(("status", "cause"), [(401, "refused the key"), (404, "no such address or model")])
def test_a_refusal_stops_the_run_with_one_line(run, model, status, cause):
    server = model(lambda _: (status, {}, {}), questions=50)
    ran = run(*RUN)
    assert (ran.status, ran.out, ran.err.count("\n"), OUT.exists()) == (2, "", 1, False)
    assert cause in ran.err
    assert len(server.requests) <= 4


def test_answers_that_were_cut_short_are_kept_and_counted(run, model):
    odd = {"Q0?": completion("Ha\ud83d", "length"), "Q1?": completion(None, "length")}
    odd["Q2?"] = completion(None, "content_filter")
    model(lambda request: odd.get(asked(request)) or echo(request))
    [summary] = json.loads(run(*RUN, "--max-tokens", 1, "--format", "json").out)["systems"]
    assert (summary["answered"], summary["truncated"], summary["filtered"]) == (4, 2, 1)
    again = run(*RUN, "--max-tokens", 1).out
    assert "(0 in this run), 2 cut short by the token limit" in again
    assert "more than one version answered: stand-in, stand-in-2026" in again


@pytest.mark.parametrize(("kept", "again"), [(0, 1), (5, 1), (-9, 1), (-1, 0)])
def test_a_torn_last_line_is_asked_again_and_a_whole_one_is_not(run, model, kept, again):
    server = model()
    run(*RUN, "--limit", 2)
    first, last = OUT.read_bytes().splitlines(keepends=True)
    OUT.write_bytes(first + last[:kept])
    assert (run(*RUN).status, answered(), len(server.requests)) == (0, [0, 1, 2, 3], 4 + again)


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_run_resumes_and_excludes_a_second_meanwhile(run, model, name, status):
    reached, released = threading.Event(), threading.Event()

    def respond(request):
        if asked(request) == "Q2?":
            reached.set()
            released.wait(60)
        return echo(request)

    server = model(respond)
    with subprocess.Popen(
        [sys.executable, "-m", "citeground", *RUN, "--concurrency", "1"],
        stderr=subprocess.PIPE,
        # A shell starts its background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as first:
        assert reached.wait(60)
        assert "another run is writing" in run(*RUN).err
        first.send_signal(getattr(signal, name))
        assert b"Traceback" not in first.communicate(timeout=30)[1]
    released.set()
    assert (first.returncode, answered()) == (status, [0, 1])
    assert (run(*RUN).status, answered()) == (0, [0, 1, 2, 3])
    assert sorted(map(asked, server.requests)) == ["Q0?", "Q1?", "Q2?", "Q2?", "Q3?"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--temperature", 0.7, "temperature 0.3"),
        ("--max-tokens", 50, "max_tokens null"),
        ("--system-prompt", "Be brief.", "another system prompt"),
        ("--model", "other", 'model "stand-in"'),
    ],
)
def test_other_settings_need_another_system_name(run, model, option, value, cause):
    model()
    run(*RUN, "--limit", 1)
    ran = run(*RUN, "--system", "stand-in", option, value)
    assert (ran.status, answered()) == (2, [0])
    assert f'"stand-in" was asked with {cause};' in ran.err
    assert (run(*RUN, "--system", "changed", option, value).status, len(rows())) == (0, 5)


def test_a_model_of_the_same_name_at_another_server_is_not_mixed_in(run, model):
    model()
    run(*RUN, "--limit", 1)
    other = model()
    ran = run(*RUN)
    assert (ran.status, other.requests, "was asked at another address" in ran.err) == (2, [], True)
    assert (run(*RUN, "--system", "stand-in", "--limit", 2).status, answered()) == (0, [0, 1])
    assert (run(*RUN).status, answered()) == (0, [0, 1, 2, 3])


def test_rows_that_do_not_say_which_server_answered_are_resumed(run, model):
    model()
    run(*RUN, "--limit", 1)
    OUT.write_text(re.sub(r', "server": "\w+"', "", OUT.read_text(encoding="utf-8")), encoding="utf-8")
    model()
    assert (run(*RUN).status, answered()) == (0, [0, 1, 2, 3])


def test_a_question_that_was_changed_under_its_id_is_refused(run, model):
    model()
    run(*RUN)
    ran = run(*RUN, files={"questions.csv": "id,query\n1,Something else?\n"})
    assert ran.status == 2
    assert "another question or date under the id 1" in ran.err


@pytest.mark.parametrize(
    "content",
    [
        b'{"system": "x", "id": "1", "query": "Q?", "response": "A."}\n',
        b'{"system": "x", "id": "1", "que',
        b'{"citeground": 1, "sys\n{"citeground": 1}\n',
        b'{"citeground": 2}\n',
        b"my notes",
        b"[]\n",
        b"\0\0\0",
    ],
)
def test_a_file_that_is_not_its_own_is_left_as_it_is(run, model, content):
    server = model()
    ran = run(*RUN, files={"out.jsonl": content})
    assert (ran.status, ran.err.count("\n"), OUT.read_bytes(), server.requests) == (2, 1, content, [])


@pytest.mark.parametrize(
    "arguments",
    [
        ("--output", "questions.csv"),
        ("--output", "absent/out.jsonl"),
        ("--model", "a", "--model", "a"),
        ("--model", "a", "--model", "b", "--system", "both"),
        ("--system", " "),
        ("--temperature", "nan"),
        ("--concurrency", 0),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_asked(run, model, arguments):
    server = model()
    assert (run(*RUN, *arguments).status, server.requests) == (2, [])


def test_the_manuals_commands_run(run, model):
    model()
    page = (Path(__file__).parents[3] / "docs/collecting.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^citeground (eval run .*)", page)
    assert {run(*shlex.split(command, comments=True)).status for command in commands} == {0}
