"""With the real models, which the first run downloads."""

import json

import pytest

import citeground
from citeground.checks.attribution.judges.by_model import RELEVANCE_MODEL, ModelJudge, Scores, Thresholds
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.claim import Passage
from citeground.model.errors import CitegroundError
from citeground.model.judgement import Question
from citeground.retrieval.models import Entailment

RULE = "A landlord who withholds a security deposit must give the tenant a written list of the deductions."
FILLER = "The parties met again on a later day and talked at some length. " * 20


@pytest.fixture(scope="module")
def _ml():
    pytest.importorskip("sentence_transformers", reason="needs the ml extra")


@pytest.fixture(scope="module")
def checker(_ml, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    rows = [
        {"citation": "Lark v. Tern, 901 F.3d 10 (2d Cir. 2018)", "text": f"{FILLER}{RULE} {FILLER}"},
        {"citation": "Fla. Stat. § 83.49", "text": RULE},
    ]
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    import_files("jsonl", [folder / "cases.jsonl"], CorpusFolder(folder), reject=lambda *why: pytest.fail(str(why)))
    return citeground.Checker(corpus=folder, support="model")


@pytest.mark.parametrize(
    ("claim", "outcome", "stances"),
    [
        ("A landlord keeping a security deposit has to list the deductions in writing.", "passed", []),
        ("A landlord who withholds a security deposit need not list the deductions.", "failed", ["contradicts"]),
        ("Punitive damages are available against a landlord for negligent repairs.", "failed", ["silent"]),
        ("Salvors earn a generous reward under maritime law.", "failed", ["silent"]),
    ],
)
def test_a_paraphrase_passes_and_a_denial_or_a_stranger_is_suspect(checker, claim, outcome, stances):
    [citation] = checker.check(f"{claim} Lark v. Tern, 901 F.3d 10 (2d Cir. 2018).").citations
    assert citation.checks["support"] == outcome
    assert [(f.evidence["stance"], f.severity) for f in citation.findings] == [(each, "suspect") for each in stances]


def test_a_statute_gets_its_passages_and_no_judgement(checker):
    [citation] = checker.check("A landlord may never withhold a security deposit. Fla. Stat. § 83.49.").citations
    assert citation.checks["support"] == "not run: the models are calibrated for cases only"
    assert citation.passages[0].text == RULE


@pytest.mark.usefixtures("_ml")
def test_a_folder_with_no_model_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("CITEGROUND_RELEVANCE_MODEL", str(tmp_path))
    with pytest.raises(CitegroundError, match=r"\Acould not load the model [^\n]+\Z"):
        ModelJudge()


@pytest.mark.usefixtures("_ml")
def test_a_model_of_another_kind_is_refused():
    with pytest.raises(CitegroundError, match="not an entailment model"):
        Entailment(RELEVANCE_MODEL)


def test_a_model_that_fails_is_unsure():
    class Failing:
        def relevance(self, question, passages):
            raise MemoryError

    judgement = ModelJudge(Failing(), Failing()).judge(Question(RULE, [Passage(text=RULE, source="test")]))
    assert (judgement.stance, judgement.reason) == ("unsure", "the model failed (MemoryError)")


@pytest.mark.parametrize(
    ("support", "contradiction", "stance"),
    [(-5, 9, "silent"), (0, 9, "contradicts"), (0, -9, "unsure"), (5, 0, "unsure"), (5, -9, "supports")],
)
def test_it_abstains_between_its_thresholds(support, contradiction, stance):
    assert Thresholds(-2, 4, 2, -3).stance(Scores(support, contradiction)) == stance
