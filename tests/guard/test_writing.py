import pytest

from citeground import CitegroundError, ask
from tests.guard.law import INVENTED, REAL

SOURCE = {"page_content": "Service follows the federal rule.", "metadata": {"citation": REAL}}


def test_the_user_s_model_is_shown_the_sources_and_then_its_faults(guard, events):
    sent, replies = [], iter([f"See {INVENTED}.", f"See {REAL}."])
    guarded = guard().generate(lambda messages: sent.append(messages) or next(replies), "Which rule?", sources=[SOURCE])
    assert (guarded.answer, [event.repairs for event in events]) == (f"See {REAL}.", [1])
    assert SOURCE["page_content"] in sent[0][-1]["content"]
    assert "is not among the retrieved sources" in sent[1][-1]["content"]


def test_an_answer_that_is_never_mended_is_blocked(guard, events):
    assert guard().generate(lambda _: f"See {INVENTED}.", "Which rule?").blocked
    assert events[0].repairs == 2


def test_the_model_may_decline(guard, events):
    assert "do not answer" in guard().generate(lambda _: "NO ANSWER", "Which rule?", sources=[SOURCE]).text
    assert events[0].refused


def test_ask_takes_sources_and_searches_nothing(guard):
    draft = ask("Which rule?", sources=[SOURCE], guard=guard())
    assert (draft.status, draft.confidence, draft.sources[0].key) == ("sources", None, "us:380 U.S. 460")
    assert SOURCE["page_content"] in draft.text
    with pytest.raises(CitegroundError, match="narrow a search"):
        ask("Which rule?", sources=[SOURCE], guard=guard(), jurisdiction="us")
