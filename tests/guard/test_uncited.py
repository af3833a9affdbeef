import pytest

from tests.guard.law import FILLER, REAL, rules


@pytest.mark.parametrize(
    "claim",
    [
        "It is well settled that a tenant can withhold rent.",
        "The Supreme Court has held that such searches need no warrant.",
        "Recording a call is **illegal** in this state.",
        "Згідно з чинним законодавством, роботодавець сплачує штраф.",
        "Верховний Суд дійшов висновку, що такий правочин недійсний.",
    ],
)
def test_a_confident_statement_with_no_citation_is_found(guard, claim):
    opening = f"See {REAL}." if claim.isascii() else "Див. ст. 625 ЦК України."
    guarded = guard().check_output(f"{opening}\n\n{claim}\n")
    [objection] = guarded.objections
    assert (objection.finding.rule, guarded.original[objection.start : objection.end]) == ("uncited-claim", claim)
    assert (guarded.blocked, guarded.requires_review) == (False, True)
    assert guarded.report.findings == (objection.finding,)


@pytest.mark.parametrize(
    "text",
    [
        f"It is well settled that the federal rule governs. {REAL}.",
        f"In {REAL}, the rule was upheld. The Court held that it governs.",
        f"Under {REAL}:\n\n- The law requires service by hand.",
        "Recording a call may be illegal in some states.",
        "Is it true that recording a call is illegal?",
        "## What the law requires",
        "He shouted “this is illegal and you know it” at the clerk.",
        "Зазвичай закон вимагає письмової форми.",
        FILLER,
    ],
)
def test_a_cited_hedged_or_asked_one_is_not(guard, text):
    assert rules(guard().check_output(text)) == []
