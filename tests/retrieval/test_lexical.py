import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.retrieval.lexical import best_matches, whole_sentences
from citeground.retrieval.terms import stems

FILLER = "The parties met again on a later day and talked at length. " * 20
RULE = "A landlord who withholds a deposit must itemize the deductions."


def best(question, text):
    match = best_matches(stems(question), text, 1)[0]
    start, end = whole_sentences(text, match.start, match.end)
    return text[start:end].strip()


@pytest.mark.parametrize(
    "forms", ["terminate terminated termination", "contract contracts contracting", "позовна позовної позовною"]
)
def test_a_words_forms_share_a_stem(forms):
    assert len(stems(forms)) == 1


def test_words_that_name_no_subject_are_dropped():
    assert stems("The court held that there was not any. Згідно статті 5.") == []


def test_the_sentence_with_the_rare_words_wins():
    assert best("Landlords itemize any deduction from deposits", f"{FILLER}{RULE} {FILLER}") == RULE


def test_ukrainian_words_are_found_in_other_forms():
    filler, rule = "Сторони зустрілися наступного ранку. " * 30, "Орендар повертає завдаток після розірвання договору."
    assert best("Розірваний договір зобов'язує орендаря повернути завдаток", f"{filler}{rule} {filler}") == rule


def test_nothing_matches_where_no_word_is_shared():
    assert best_matches(stems("maritime salvage"), FILLER, 3) == []


def test_a_stop_in_a_citation_ends_no_sentence():
    sentence = "Under Ash v. Elm Corp. Holdings, 1 U.S. 2, a landlord must itemize."
    assert best("landlord itemize", f"{FILLER}{sentence} {FILLER}") == sentence


@given(st.text("abc ї.\n“ß😀", max_size=400), st.text("abcї ", max_size=30))
def test_matches_lie_in_the_text_and_score_at_most_one(text, question):
    for match in best_matches(stems(question), text, 3):
        start, end = whole_sentences(text, match.start, match.end)
        assert 0 <= start <= match.start <= match.end <= end <= len(text)
        assert 0 < match.score <= 1.000001
