import json

import pytest

import citeground
from tests.evaluation.graphs import build

DEBT, CHILD = "стягнення боргу за договором позики", "сплата аліментів на утримання дитини"
ANSWER = "Див. ст. 1049 ЦК України, ст. 180 СК України та ст. 257 ЦК України."


@pytest.fixture(scope="module")
def dense(tmp_path_factory):
    texts = [f"{DEBT}: ст. 1049 ЦК України."] * 60 + [f"{CHILD}: ст. 180 СК України."] * 60
    return build(tmp_path_factory.mktemp("dense"), [*texts, "Давність: ст. 257 ЦК України."])


def outcomes(corpus, question):
    return [c.checks["relevance"] for c in citeground.check(ANSWER, corpus=corpus, question=question).citations]


def test_what_like_decisions_never_cite_gets_a_note_and_a_rare_authority_gets_none(dense):
    rare = "not run: too few decisions in the graph cite it"
    assert outcomes(dense, DEBT) == ["passed", "failed", rare]
    assert outcomes(dense, CHILD) == ["failed", "passed", rare]


def test_the_note_has_its_evidence_and_changes_no_verdict(run, dense):
    ran = run("check", "a.txt", "--question", DEBT, "--corpus", dense, "--format", "json", files={"a.txt": ANSWER})
    citation = json.loads(ran.out)["documents"][0]["citations"][1]
    [note] = (finding for finding in citation["findings"] if finding["rule"] == "irrelevant")
    assert (ran.status, citation["verdict"], note["severity"]) == (0, "verified", "note")
    assert (note["evidence"]["cited_by"], note["evidence"]["cited_instead"]) == (60, {"ua:435-15/1049": 50})


def test_nothing_is_said_without_a_question_a_graph_or_enough_like_decisions(dense, tmp_path):
    assert set(outcomes(dense, None)) == set(outcomes(dense, " ")) == {"not run: no question"}
    assert set(outcomes(tmp_path, DEBT)) == {"not run: no graph; build one with citeground graph build"}
    assert set(outcomes(dense, "позовна давність")) == {"not run: too few decisions in the graph are like the question"}


def test_nothing_is_said_where_like_decisions_disagree_among_themselves(tmp_path):
    alike = [f"{DEBT}: ст. {n} ЦК України." for n in range(1, 51)]
    others = [f"{CHILD}: ст. 1-50 ЦК України, ст. 180 СК України."] * 120
    assert "the graph is too thin" in outcomes(build(tmp_path, alike + others), DEBT)[1]
