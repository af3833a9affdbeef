import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.retrieval.word_forms import index_words


def stems(words):
    return set(index_words(words)[::2])


@pytest.mark.parametrize(
    "forms",
    [
        "договір договору договором договорі договори договорів",
        "аліменти аліментів аліментами аліментах",
        "земля землі земель землею",
        "довідка довідки довідці довідкою довідок",
        "позов позову позовом позови позовів",
        "звільнення звільненням звільненні звільнень",
        "трудовий трудового трудовому трудова трудових",
        "давність давності давністю",
        "зобов'язання зобов’язання зобовʼязань ЗОБОВ`ЯЗАННЯМ",
        "майнові майновi",
    ],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(stems(forms)) == 1


def test_other_words_keep_apart():
    words = "позов позика борг борт суд судно шкода школа майно мати"
    assert len(stems(words)) == len(words.split())


@given(st.text())
def test_no_text_leaves_a_sign_of_the_query_language(text):
    assert all(word.isalnum() for word in index_words(text))
