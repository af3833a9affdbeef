import json

import pytest

from tests.guard.law import CITED, MISQUOTED, QUESTION, SOUND


@pytest.fixture
def ask(run, checker):
    return lambda *arguments: run("ask", *arguments, "--corpus", checker.engine.folder.path)


def test_with_no_model_it_prints_the_sources(ask):
    ran = ask(*QUESTION.split())
    assert (ran.status, f"1. {CITED}\n" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("reply", "status", "exit"),
    [(SOUND, "answered", 0), (MISQUOTED, "blocked", 1), ("NO ANSWER", "refused", 1), ((401, {}, {}), "failed", 2)],
)
def test_the_exit_status_follows_the_outcome(ask, model, tmp_path, reply, status, exit):
    model(reply)
    ran = ask(QUESTION, "--format", "json", "--events", "events.jsonl")
    draft, event = json.loads(ran.out), json.loads((tmp_path / "events.jsonl").read_text())
    assert (ran.status, draft["status"], draft["id"]) == (exit, status, event["id"])
    assert draft["sources"][0]["citation"] == CITED


def test_a_model_cannot_write_to_the_terminal_s_controls(ask, model):
    model(f"\x1b[2J{SOUND}")
    ran = ask(QUESTION)
    assert ("The crew has to speak up" in ran.out, "\x1b" in ran.out) == (True, False)


def test_a_bad_policy_is_one_line(ask):
    ran = ask(QUESTION, "--policy", "loose")
    assert (ran.status, ran.err.count("\n"), "strict, advisory" in ran.err) == (2, 1, True)
