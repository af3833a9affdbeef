import pytest

from tests.guard.law import INVENTED, REAL

REMOVING = 'actions.wrong = "remove"\nnotices.ai = false'
MARK = "[⚠ A sentence was removed: a source contradicts the citation.]"
FILLER = "The parties may agree on the matter between them. " * 6


@pytest.mark.parametrize(
    ("before", "faulty", "after"),
    [
        (f"It is old. See {REAL}. ", f"Piers are immune. See {INVENTED}.", " That is all."),
        (FILLER, f"Under {INVENTED}, piers are immune.", f"\n\n{FILLER}"),
        ("Two points:\n- lamps matter\n- ", f"piers are immune, {INVENTED}", "\n- stairs matter"),
    ],
)
def test_only_the_faulty_sentence_is_removed_and_the_reader_is_told(guard, before, faulty, after):
    removing, text = guard(toml=REMOVING), before + faulty + after
    guarded = removing.check_output(text)
    assert (guarded.text, guarded.blocked, guarded.requires_review) == (before + MARK + after, False, True)
    assert "".join(removing.stream(text)) == guarded.text


def test_a_table_loses_a_row(guard):
    head = f"| Case | Rule |\n|---|---|\n| {REAL} | Service |\n"
    assert guard(toml=REMOVING).check_output(f"{head}| {INVENTED} | Piers |").text == f"{head}| {MARK} |"


def test_an_answer_with_nothing_left_is_blocked(guard):
    assert guard(toml=REMOVING).check_output(f"Piers are immune. {INVENTED}.").blocked
