import json
from datetime import UTC, datetime

import pytest

from citeground import CitegroundError, Guard
from tests.guard.law import INVENTED, REAL, UNCOVERED

TEXT, QUESTION = f"Zebulon wins. See {INVENTED}; {UNCOVERED}; {REAL}.", "Will Zebulon be deported?"


def test_each_answer_has_one_event_with_none_of_its_words(guard, events):
    before = datetime.now(UTC)
    guarded = guard().check_output(TEXT, question=QUESTION, model="m-2026-10")
    [event] = events
    assert (event.id, event.model, event.query_type, event.policy) == (guarded.id, "m-2026-10", "immigration", "strict")
    assert event.verdicts == {"wrong": 1, "suspect": 0, "unchecked": 1, "verified": 1}
    assert (event.blocked, event.refused, event.question, event.answer) == (True, False, None, None)
    assert before <= event.time <= datetime.now(UTC)


def test_a_policy_can_ask_for_the_words_and_a_caller_can_name_the_type(guard, events):
    guard(toml="events.text = true").check_output(TEXT, question=QUESTION, query_type="intake")
    assert [(e.question, e.answer, e.query_type, e.policy) for e in events] == [(QUESTION, TEXT, "intake", "firm")]


def test_a_false_citation_is_named_once_and_has_its_words_only_if_the_policy_asks(guard, events):
    for toml in "events.text = false", "events.text = true":
        guard(toml=toml).check_output(f"{TEXT} And again, {INVENTED}.", confidence=0.8)
    [[bare], [worded]] = (event.false_citations for event in events)
    assert (bare.citation, bare.rule, bare.message, bare.context) == ("347 U.S. 483", "name-mismatch", None, None)
    assert ("is Brown" in worded.message, "Zebulon wins" in worded.context, events[0].confidence) == (True, True, 0.8)


@pytest.mark.parametrize("confidence", [-0.1, 80, float("nan")])
def test_a_confidence_is_from_0_to_1(guard, confidence):
    with pytest.raises(CitegroundError, match="from 0 to 1"):
        guard().check_output(TEXT, confidence=confidence)


def test_a_file_gets_a_line_for_each(tmp_path):
    guard = Guard(sink=tmp_path / "події.jsonl")
    ids = [guard.check_output(text, question=QUESTION).id for text in (TEXT, "No.")]
    written = (tmp_path / "події.jsonl").read_text(encoding="utf-8")
    assert [(line["format"], line["id"]) for line in map(json.loads, written.splitlines())] == [(1, id) for id in ids]
    assert [words for words in ("Zebulon", "Quillfeather", "F.3d", "380 U.S.") if words in written] == []


def test_a_file_that_cannot_be_written_is_refused_at_the_start(tmp_path):
    with pytest.raises(CitegroundError, match="events cannot be written"):
        Guard(sink=tmp_path / "missing" / "events.jsonl")


def test_a_sink_that_fails_is_logged_and_costs_no_answer(caplog):
    assert Guard(sink=lambda _: 1 / 0).check_output("No.").answer == "No."
    assert "was lost: ZeroDivisionError" in caplog.text


def test_a_failing_sink_s_message_is_not_logged(caplog):
    Guard(sink=lambda _: int("https://hooks.example/secret")).check_output("No.")
    assert ("ValueError" in caplog.text, "secret" in caplog.text) == (True, False)
