from dataclasses import replace

import pytest

from citeground import Finding
from citeground.checks import verdict
from citeground.model.finding import Rule, Severity
from citeground.service.review.evidence import facts_of, findings_of
from tests.databases import rows_of
from tests.firm import id_of

MISNAMED = "Quillfeather Ferries, Inc. v. Port Authority, 347 U.S. 483 (1954)"
FAR = "The boat was late and the cargo spoiled. " * 10


def decisions(firm, memo, version):
    rows = rows_of(firm.database)["items"]
    return [row["decision"] for row in rows if (row["memo"], row["version"]) == (id_of(memo), version)]


def facts(rule=Rule.QUOTE_ALTERED, message="It differs.", **evidence):
    return facts_of(findings_of(Finding(rule, Severity.SUSPECT, message, evidence)))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda found: {"message": "Other words."}, "confirmed"),
        (lambda found: {"evidence": {**found.evidence, "source": "Renamed", "source_date": "2031-01-01"}}, "confirmed"),
        (lambda found: {"evidence": {**found.evidence, "name": "Another v. Case"}}, None),
        (lambda found: {"rule": Rule.NOT_FOUND}, None),
    ],
    ids=["message", "source", "fact", "rule"],
)
def test_only_another_rule_or_other_facts_drop_a_decision(firm, monkeypatch, change, expected):
    firm.attorney.decide_all(memo := firm.memo(f"A port must inspect. {MISNAMED}."))
    finding_of = verdict.finding_of
    monkeypatch.setattr(verdict, "finding_of", lambda seen: replace(finding_of(seen), **change(finding_of(seen))))
    assert firm.attorney.post(f"{memo}/check").status == 200
    firm.work()
    assert decisions(firm, memo, 2) == [expected]


def test_offsets_and_the_sources_of_other_cases_are_not_facts():
    assert facts(quoted="a", quoted_start=1, quoted_end=2) == facts(quoted="a", quoted_start=8, quoted_end=9)
    assert facts(same_name=[{"year": 1954, "source": "A"}]) == facts(same_name=[{"year": 1954, "source": "B"}])
    assert facts(same_name=[{"year": 1954}]) != facts(same_name=[{"year": 1955}])


def test_the_source_s_side_of_a_difference_is_a_fact():
    one, other = ({"quoted": "must", "source": word, "is_elided": False} for word in ("may", "shall"))
    assert facts(differences=[one]) != facts(differences=[other])


def test_a_decision_extends_to_the_same_false_name_and_to_no_other(firm):
    memo = firm.memo(f"See {MISNAMED}. See {MISNAMED}. See {MISNAMED.replace('Quillfeather', 'Marrowgate')}.")
    firm.attorney.decide(memo, 1, like=1)
    assert decisions(firm, memo, 1) == ["confirmed", "confirmed", None]


@pytest.mark.parametrize(("word", "expected"), [("Marrowgate", None), ("Quillfeather", "confirmed")])
def test_a_short_form_needs_a_new_decision_when_the_name_that_it_leans_on_changes(firm, word, expected):
    text = f"See {MISNAMED}. {FAR}Id. at 490."
    firm.attorney.decide_all(memo := firm.memo(text))
    firm.attorney.post(f"{memo}/edit", text=f"Foreword. {text.replace('Quillfeather', word)}")
    firm.work()
    assert decisions(firm, memo, 2) == [None, expected]
