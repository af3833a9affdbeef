"""A firm's own research service, behind the `Source` protocol."""

from datetime import date, timedelta

import pytest

import citeground
from citeground import Answer, Case, Provenance, Treatment

TEXT = "Lark v. Tern, 2023 WL 9 (S.D.N.Y. 2023); Oxbow v. Perrin, 2023 WL 10 (S.D.N.Y. 2023)."
SERVICE = Provenance(id="firm", title="The firm's service", origin="", as_of=date(2025, 1, 1), may_accuse=True)
LARK = Case(keys=("us:2023 WL 9",), names=("Lark v. Tern",), source=SERVICE, court="nysd", year=2023)


class Service:
    name, lifetime = "firm", timedelta(days=1)

    def __init__(self, answer=lambda key: Answer(key, [LARK] if key in LARK.keys else [])):
        self._answer, self.asked = answer, []

    def question(self, query):
        return query.key if " WL " in query.key else None

    def answer(self, questions):
        self.asked += questions
        return map(self._answer, questions)


def verdicts(source, corpus):
    return [citation.verdict for citation in citeground.Checker(corpus=corpus, sources=[source]).check(TEXT).citations]


def test_its_answers_verify_and_are_kept(tmp_path):
    service = Service()
    assert verdicts(service, tmp_path) == verdicts(service, tmp_path) == ["verified", "unchecked"]
    assert service.asked == ["us:2023 WL 9", "us:2023 WL 10"]
    assert citeground.check(TEXT, corpus=tmp_path).citations[0].authority.source == "The firm's service"


def test_it_can_give_treatment(tmp_path):
    overruled = Treatment(
        key="us:2023 WL 9", kind="overruled", by_name="Ash v. Elm", by_key=None, on=date(2024, 1, 1), source=SERVICE
    )
    assert verdicts(Service(lambda key: Answer(key, [LARK, overruled])), tmp_path)[0] == "suspect"


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda key: Answer(key, failure="The subscription has lapsed"), "The subscription has lapsed"),
        (lambda key: 1 / 0, "ZeroDivisionError"),
        (lambda key: Answer(key, ["Oxbow"]), "str is not a kind of fact"),
        (lambda key: Answer(key, [Case(keys=key, names="Oxbow", source=SERVICE)]), "a tuple of keys"),
    ],
)
def test_its_failure_spoils_only_that_citation(tmp_path, fail, cause):
    service = Service(lambda key: Answer(key, [LARK]) if key in LARK.keys else fail(key))
    found, failed = citeground.Checker(corpus=tmp_path, sources=[service]).check(TEXT).citations
    assert (found.verdict, failed.verdict, failed.findings[0].rule) == ("verified", "unchecked", "lookup-failed")
    assert cause in failed.findings[0].message


@pytest.mark.parametrize(("target", "status"), [(f"{__name__}:Service", 3), ("no_such_module:Service", 2)])
def test_an_installed_source_is_asked_with_online_only(run, tmp_path, monkeypatch, target, status):
    monkeypatch.syspath_prepend(tmp_path)
    files = {
        "firm-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: firm\nVersion: 1\n",
        "firm-1.dist-info/entry_points.txt": f"[citeground.sources]\nfirm = {target}\n",
        "brief.txt": TEXT,
    }
    assert "0 verified" in run("check", "brief.txt", "--corpus", tmp_path, files=files).out
    result = run("check", "brief.txt", "--corpus", tmp_path, "--online")
    assert (result.status, "1 verified" in result.out, "firm could not be started" in result.err) == (
        status,
        status == 3,
        status == 2,
    )
