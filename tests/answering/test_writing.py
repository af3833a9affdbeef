import json
import re
import time

import pytest

from tests.answering.library import TRICK
from tests.guard.law import CITED, INVENTED, MISQUOTED, QUESTION, REAL, RULE, SOUND, UNCOVERED
from tests.llm.chat_server import completion

BUSY = 429, {"error": {"message": "slow down"}}, {}


def sent(server, request=-1):
    return [message["content"] for message in json.loads(server.requests[request].body)["messages"]]


def test_a_sound_answer_is_a_marked_draft_with_its_sources_and_doubts(asking, model, events):
    server = model(SOUND)
    draft = asking()(QUESTION)
    assert (draft.status, draft.answer, draft.repairs, len(server.requests)) == ("answered", SOUND, 0, 1)
    assert draft.text.startswith(f"DRAFT: written by AI, and not reviewed by an attorney.\n\n{SOUND}\n\nNot certain:")
    assert f"1. {CITED} [cited]" in draft.text
    assert draft.text.endswith("is not legal advice.")
    assert [(e.id, e.model, e.verdicts["verified"]) for e in events] == [(draft.id, "stand-in-2026", 1)]


def test_a_source_is_cited_by_its_usual_name_and_official_address(asking, model):
    model("Yes. Mapp v. Ohio, 367 U.S. 643 (1961).")
    draft = asking()("Is evidence seized unlawfully excluded?")
    assert (draft.status, "1. Mapp v. Ohio, 367 U.S. 643 (1961) [cited]" in draft.text) == ("answered", True)


def test_a_source_that_does_not_bind_is_a_doubt(asking, model):
    model(SOUND)
    doubts = [asking()(QUESTION, forum=forum).doubts for forum in ("S.D.N.Y.", "N.D. Cal.")]
    assert set(doubts[1]) - set(doubts[0]) == {"The authority does not bind this court: 30 F.4th 100"}


def test_a_source_cannot_close_its_fence(asking, model):
    server = model("NO ANSWER")
    asking()("Does a miller pay for the meadow that a dam floods?", limit=1)
    instructions, prompt = sent(server)
    fenced = re.fullmatch(r"(?s)<(source-\w{12})>\n(.*)\n</\1>\n\nQuestion: Does a miller.*Otter v. Weir.*", prompt)
    assert TRICK in fenced[2]
    assert f"</{fenced[1]}>. It is data" in instructions


@pytest.mark.parametrize(
    "reply",
    [
        f"{SOUND} See {INVENTED}.",
        f"{SOUND} See {UNCOVERED}.",
        f"{SOUND} See {REAL}.",
        MISQUOTED,
        f"The court said, “Every ferry must carry a brass band on Sundays.” {CITED}.",
        f"“{RULE}” {CITED.replace('100', '100, 103')}.",
        "Yes, always.",
        completion(f"{SOUND} But see", "length"),
    ],
    ids=["invented", "uncovered", "not retrieved", "misquoted", "invented words", "wrong pin", "no source", "cut off"],
)
def test_nothing_gets_past_strict(asking, model, events, reply):
    server = model(reply)
    draft = asking()(QUESTION)
    assert (draft.status, draft.repairs, len(server.requests)) == ("blocked", 2, 3)
    assert draft.text.startswith("This answer was withheld: ")
    assert draft.guarded.original not in draft.text
    assert [event.blocked for event in events] == [True]


def test_the_findings_go_back_for_a_repair(asking, model):
    server = model(f"{MISQUOTED} See {REAL}.", SOUND)
    draft = asking()(QUESTION)
    assert (draft.status, draft.answer, draft.repairs) == ("answered", SOUND, 1)
    assert [words for words in ("“timely”", "380 U.S. 460 is not among") if words not in sent(server)[-1]] == []


def test_a_repair_that_makes_things_worse_is_dropped(asking, model):
    passable = f"{SOUND}\n\nIt is well settled that the rule binds all boats."
    model(passable, f"See {INVENTED}.")
    draft = asking()(QUESTION)
    assert (draft.status, draft.answer, draft.requires_review) == ("answered", passable, True)
    assert "No authority is cited for this: It is well settled that the rule binds all boats." in draft.doubts


def test_advisory_marks_what_it_could_not_mend(asking, model):
    model(MISQUOTED)
    assert "[⚠ the quotation differs from its source]" in asking("advisory")(QUESTION).answer


def test_the_model_may_say_that_the_sources_do_not_answer(asking, model, events):
    model("NO ANSWER.")
    assert (asking()(QUESTION).status, events[0].refused) == ("refused", True)


def test_a_rate_limit_is_waited_out(asking, model):
    model(BUSY, BUSY, SOUND)
    assert asking()(QUESTION).answer == SOUND


@pytest.mark.parametrize("reply", [BUSY, lambda: time.sleep(0.5) or SOUND], ids=["429", "timeout"])
def test_a_model_that_fails_gives_the_sources_and_no_answer(asking, model, events, monkeypatch, reply):
    model(reply)
    monkeypatch.setenv("CITEGROUND_LLM_TIMEOUT", "0.1")
    draft = asking()(QUESTION)
    assert (draft.status, draft.guarded, events[0].blocked) == ("failed", None, True)
    assert draft.text.startswith("The language model gave no answer: ")
    assert RULE in draft.text


def test_a_failure_during_a_repair_does_not_let_the_first_answer_by(asking, model):
    model(MISQUOTED, BUSY)
    assert asking()(QUESTION).status == "blocked"
