from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeground
from citeground import Provenance
from citeground.checks.verdict import decide, finding_of, softened, with_doubt
from citeground.model.finding import Rule
from citeground.model.observation import Observation

RELIABLE = Provenance(id="a", title="A publisher", origin="", as_of=date(2026, 1, 1), may_accuse=True)
WEAK = replace(RELIABLE, may_accuse=False)
FOUND = Observation.confirmed(Rule.NOT_FOUND, RELIABLE)
GAP = Observation.unknown(Rule.NOT_COVERED, "Nothing is held", "look it up")
CONFLICT = Observation.unknown(Rule.NOT_COVERED, "A list has another name", evidence={"name": "Ash v. Elm"})
UNRESOLVED = Observation.unknown(Rule.UNRESOLVED, "It refers to nothing")
NOTE = Observation.noted(Rule.AMENDED, "It was amended")
SKIPPED = Observation.skipped("no text")


def against(rule, **details):
    return Observation.contradicted(rule, "It is otherwise", "mend it", **details)


def decided(*observations, **circumstances):
    decision = decide({f"check {number}": [each] for number, each in enumerate(observations)}, **circumstances)
    return decision.verdict, [(finding.rule, finding.severity) for finding in decision.findings]


HARMLESS = [SKIPPED, NOTE, Observation.confirmed(), *(Observation.confirmed(r) for r in Rule if r != Rule.NOT_FOUND)]


@given(st.lists(st.sampled_from(HARMLESS)), st.booleans())
def test_nothing_is_verified_unless_a_check_found_the_authority(observations, is_ocr):
    verdict, findings = decided(*observations, is_ocr=is_ocr)
    assert (verdict, findings[0]) == ("unchecked", ("not-covered", "unchecked"))
    assert decided(*observations, FOUND, is_ocr=is_ocr)[0] == "verified"


def test_an_admitted_miss_is_no_find():
    assert decided(Observation.skipped("no"), replace(NOTE, rule=Rule.NOT_IN_FORCE))[0] == "unchecked"
    assert decided(replace(SKIPPED, rule=Rule.NOT_FOUND))[0] == "unchecked"


def test_the_worst_observation_gives_the_verdict_and_comes_first():
    verdict, findings = decided(NOTE, UNRESOLVED, against(Rule.YEAR_MISMATCH), against(Rule.NOT_FOUND, is_proof=True))
    assert (verdict, [severity for _, severity in findings]) == ("wrong", ["wrong", "suspect", "unchecked", "note"])
    assert decided(FOUND, UNRESOLVED) == ("unchecked", [("unresolved", "unchecked")])
    assert decided(against(Rule.NOT_FOUND)) == ("suspect", [("not-found", "suspect")])


@pytest.mark.parametrize(
    ("rule", "by_a_reliable_source", "by_a_weak_one"),
    [
        (Rule.NOT_IN_FORCE, ("not-in-force", "wrong"), ("not-covered", "unchecked")),
        (Rule.QUOTE_NOT_FOUND, ("quote-not-found", "wrong"), ("quote-not-found", "suspect")),
    ],
)
def test_a_weak_source_proves_nothing(rule, by_a_reliable_source, by_a_weak_one):
    assert decided(FOUND, against(rule, is_proof=True, source=RELIABLE))[1] == [by_a_reliable_source]
    assert decided(FOUND, against(rule, is_proof=True, source=WEAK))[1] == [by_a_weak_one]


@pytest.mark.parametrize("rule", [Rule.YEAR_MISMATCH, Rule.COURT_MISMATCH, Rule.NOT_IN_FORCE])
def test_a_weak_sources_year_court_or_date_only_withholds_a_verdict(rule):
    [finding] = decide({"found": [FOUND], "other": [against(rule, source=WEAK, is_admitted=True)]}).findings
    assert (finding.severity, "It is otherwise" in finding.message) == ("unchecked", True)


def test_what_a_weak_source_only_notes_or_leaves_unknown_stays_so():
    note, doubt = replace(NOTE, rule=Rule.NOT_IN_FORCE, source=WEAK), replace(UNRESOLVED, source=WEAK)
    assert decided(FOUND, note, doubt)[1] == [("unresolved", "unchecked"), ("not-in-force", "note")]


def test_what_a_weak_source_leaves_unknown_keeps_its_words():
    doubt = replace(UNRESOLVED, rule=Rule.YEAR_MISMATCH, source=WEAK)
    assert softened(doubt) == doubt


def test_bad_law_that_is_admitted_is_a_note():
    assert decided(FOUND, against(Rule.OVERRULED, is_admitted=True)) == ("verified", [("overruled", "note")])
    assert decided(FOUND, against(Rule.OVERRULED)) == ("suspect", [("overruled", "suspect")])


def test_ocr_softens_only_what_is_wrong_and_says_why():
    observed = {"one": [against(Rule.NOT_FOUND, is_proof=True, aside="See above.")], "two": [UNRESOLVED]}
    decision = decide(observed, is_ocr=True)
    assert (decision.verdict, [each.severity for each in decision.findings]) == ("suspect", ["suspect", "unchecked"])
    assert ["OCR" in finding.message for finding in decision.findings] == [True, False]
    assert decision.findings[0].message.startswith("It is otherwise; mend it. See above. This page")


def test_an_impossible_citation_is_not_also_sent_to_be_looked_up():
    impossible, doubtful = (against(Rule.IMPOSSIBLE_CITATION, is_proof=is_proof) for is_proof in (True, False))
    assert [len(decided(each, GAP)[1]) for each in (impossible, doubtful, against(Rule.NOT_FOUND, is_proof=True))] == [
        1,
        2,
        2,
    ]
    assert len(decided(impossible, CONFLICT, UNRESOLVED)[1]) == 3


def test_a_failed_look_up_replaces_a_gap_and_undoes_no_verdict():
    failed = ("lookup-failed", "unchecked")
    assert decided(GAP, failures=["It is down"]) == ("unchecked", [failed])
    assert decided(against(Rule.NOT_FOUND), failures=["It is down"]) == ("suspect", [("not-found", "suspect"), failed])
    decision = decide({"existence": [FOUND]}, failures=["It is down"])
    assert (decision.verdict, decision.checks["lookup"]) == ("verified", "not run: It is down")
    assert "lookup" not in decide({"existence": [FOUND]}).checks


@pytest.mark.parametrize(
    ("observations", "status"),
    [
        ([FOUND], "passed"),
        ([FOUND, against(Rule.YEAR_MISMATCH), SKIPPED], "failed"),
        ([Observation.noted(Rule.IRRELEVANT, "No decision cites it")], "failed"),
        ([NOTE], "passed"),
        ([FOUND, SKIPPED], "not run: no text"),
        ([GAP], "not run: no source"),
        ([], "not run: no source"),
    ],
)
def test_each_check_says_how_it_came_out(observations, status):
    assert decide({"check": observations}).checks["check"] == status


def test_a_later_doubt_can_only_make_a_verdict_worse():
    texts = "Hanna v. Plumer, 380 U.S. 460 (1965).", "Larkspur v. Apex Co., 380 U.S. 460 (1965)."
    doubted = [with_doubt(citeground.check(text).citations[0], UNRESOLVED) for text in texts]
    assert [(each.verdict, each.findings[-1].rule) for each in doubted] == [
        ("unchecked", "unresolved"),
        ("wrong", "unresolved"),
    ]


def test_what_was_skipped_is_no_finding():
    with pytest.raises(ValueError, match="no rule"):
        finding_of(SKIPPED)
