from datetime import date

import pytest

from citeground import CitegroundError, ask
from tests.guard.law import ARTICLE, CITED, QUESTION, RULE

COACHES = "May a railway seat riders in separate coaches?"


def test_with_no_model_it_gives_the_sources(asking, events):
    draft = asking()(QUESTION)
    [source] = draft.sources
    assert (draft.status, source.citation, source.date) == ("sources", CITED, "2022")
    assert "Second Circuit" in source.court
    assert RULE in source.passage
    assert [
        w for w in (CITED, RULE, source.court, source.treatment, f"{source.score:.2f}") if w not in draft.text
    ] == []
    assert [(event.refused, event.model, event.confidence) for event in events] == [(False, None, draft.confidence)]


def test_a_ukrainian_question_is_answered_in_ukrainian(asking):
    draft = asking()("Скільки доплачує боржник за прострочення?")
    assert [(source.key, source.passage) for source in draft.sources] == [("ua:435-15/625", ARTICLE)]
    assert "Джерела:" in draft.text


@pytest.mark.parametrize("question", ["How do I bake sourdough bread?", "What tax is due on a ferry's diesel?", "???"])
def test_it_refuses_without_asking_the_model_when_the_sources_match_poorly(asking, model, events, question):
    server = model("Anything.")
    draft = asking()(question)
    assert (draft.status, server.requests, events[0].refused) == ("refused", [], True)
    assert "Lark" not in draft.text


def test_a_refusal_still_refers_a_grave_matter_to_a_lawyer(asking):
    draft = asking()("Will I be deported?")
    assert (draft.status, draft.requires_review, "Speak to a lawyer" in draft.text) == ("refused", True, True)


def test_a_policy_can_move_the_threshold(asking, tmp_path):
    (tmp_path / "eager.toml").write_text("ask.least-confidence = 0")
    assert asking(tmp_path / "eager.toml")("What tax is due on a ferry's diesel?").status == "sources"


@pytest.mark.parametrize("filters", [{"jurisdiction": "ua"}, {"since": date(2023, 1, 1)}, {"until": date(2020, 1, 1)}])
def test_filters_leave_sources_out(asking, filters):
    assert asking()(QUESTION, **filters).sources == ()


def test_bad_law_is_left_out_or_marked(asking):
    assert asking()(COACHES).status == "refused"
    assert asking()(COACHES, as_of=date(1900, 1, 1)).sources[0].in_force is not False
    draft = asking()(COACHES, include_bad_law=True)
    assert (draft.sources[0].in_force, "overruled" in draft.sources[0].treatment.lower()) == (False, True)
    assert "The law cited is not in force: Plessy v. Ferguson, 163 U.S. 537 (1896)" in draft.doubts


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        (" ", {}, "from 1 to 20,000 characters"),
        ("x" * 20_001, {}, "from 1 to 20,000 characters"),
        (QUESTION, {"jurisdiction": "fr"}, "must be one of"),
        (QUESTION, {"limit": 0}, "from 1 to 20"),
        (QUESTION, {"since": date(2021, 1, 1), "until": date(2020, 1, 1)}, "is after until"),
        (QUESTION, {"forum": "Court of Owls"}, "Court of Owls"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_explained(asking, question, options, words):
    with pytest.raises(CitegroundError, match=words):
        asking()(question, **options)


def test_an_empty_corpus_says_how_to_fill_it():
    with pytest.raises(CitegroundError, match="corpus import"):
        ask(QUESTION)


def test_half_a_configuration_is_an_error(asking, monkeypatch):
    monkeypatch.setenv("CITEGROUND_LLM_MODEL", "m")
    with pytest.raises(CitegroundError, match="set CITEGROUND_LLM_URL"):
        asking()(QUESTION)
