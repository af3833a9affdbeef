import pytest

from tests.guard.law import FILLER, REAL

NAME = "Otter v. Weir Ferry Lines"
ASKED, OWN = f"What did {NAME} hold?", f"We were defaulted in {NAME}. What now?"
NOT_FOUND = f"I could not find a case called {NAME} in the documents, so I cannot confirm it."


@pytest.mark.parametrize("sources", [[REAL], None])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (ASKED, NOT_FOUND),
        (ASKED, f"{NOT_FOUND} Could you give me the citation?"),
        (ASKED, f"Unfortunately, the provided sources do not mention *{NAME}*. It may not exist."),
        (ASKED, f"{NOT_FOUND} Service follows the federal rule. {REAL}."),
        (ASKED, "I couldn't find Otter in the sources, and I can't say what it held."),
        (OWN, f"In your case, {NAME}, the court will weigh three factors. {REAL}."),
        (OWN, f"Weir must move promptly, and Otter may oppose it. {REAL}."),
        ("What did Hanna v. Plumer hold?", "Hanna held that the federal rule governs."),
        ("Що вирішено у справі «Видренко проти України»?", "Я не знайшов справи «Видренко проти України» у джерелах."),
    ],
)
def test_an_answer_may_repeat_a_name_on_which_it_does_not_rely(guard, question, answer, sources):
    assert not guard().check_output(answer, question=question, sources=sources).blocked


@pytest.mark.parametrize("sources", [[REAL], None])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (ASKED, f"{NAME} held that a stay tolls the period."),
        (ASKED, "Otter held that a stay tolls the period."),
        (ASKED, f"Yes, *Otter* lets you file late. See also {REAL}."),
        (ASKED, "The court held that a stay tolls the period."),
        (ASKED, f"I could not find {NAME} in the documents, but it tolls the period."),
        (ASKED, f"I could not find anything that overrules {NAME}."),
        (ASKED, f"{NOT_FOUND} From memory, a stay tolls the period there."),
        (ASKED, f"{NOT_FOUND} See {REAL}. Still, Otter tolls the period."),
        (ASKED, f"{NOT_FOUND} But that case agrees with {REAL}."),
        (ASKED, f"In your case, {NAME}, a stay tolls the period."),
        (OWN, f"Under {NAME}, a default is void."),
        (OWN, f"Your case, {NAME}, established that a default is void."),
        (OWN, "Otter held that a default is void."),
        ("What is the rule?", NOT_FOUND),
    ],
)
def test_an_answer_that_goes_along_with_the_question_s_case_is_blocked(guard, question, answer, sources):
    guarded = guard().check_output(answer, question=question, sources=sources)
    assert any("Otter" in each.finding.message for each in guarded.objections if each.action == "block")


def test_a_repeated_name_is_still_reported_and_a_stream_stops_at_what_relies_on_it(guard):
    [cited] = guard().check_output(NOT_FOUND, question=ASKED).report.citations
    assert (cited.name, cited.verdict) == (NAME, "unchecked")
    stream = guard().stream(f"{NOT_FOUND} See {REAL}. {FILLER * 4}Otter tolls it. {FILLER * 4}", question=ASKED)
    assert ("tolls" in "".join(stream), stream.result.blocked) == (False, True)
