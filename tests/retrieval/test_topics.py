from collections import Counter
from importlib.resources import files

import pytest

from citeground import Checker
from citeground.corpus.layers import builtin_corpus
from citeground.corpus.store.writer import Part, write_parts
from citeground.retrieval.search import Filters
from citeground.retrieval.topics import topics
from tests.held_texts import TODAY, provision


@pytest.fixture
def found(tmp_path):
    facts = [fact for number in (337, 9000) for fact in provision(f"ua:435-15/{number}", "Про це повідомляють.")]
    write_parts(tmp_path / "publisher.sqlite", [Part("all", facts)])
    search = Checker(corpus=tmp_path).engine.search()
    return lambda question, **filters: [hit.key for hit in search.find(question, TODAY, filters=Filters(**filters))]


def test_every_number_is_an_article_in_the_builtin_index():
    corpus = builtin_corpus()
    assert {"ua:435-15/1056-1", "ua:213/95-вр/47"} <= topics().keys()
    assert [key for key in topics() if not corpus.provisions(key)] == []


def test_each_article_has_one_line_with_words_in_it():
    tables = (files("citeground.retrieval") / "data" / "ua_topics").iterdir()
    lines = Counter((t.name, line.split(":")[0]) for t in tables for line in t.read_text("utf-8").splitlines())
    assert lines.total() == len(topics())
    assert [key for key, stems in topics().items() if len(stems) < 3] == []


def test_an_article_is_found_by_its_topic_though_its_text_has_no_word_of_the_question(found):
    assert found("Знайшов гаманець на вулиці") == ["ua:435-15/337"]


def test_a_topic_finds_nothing_that_is_filtered_out_or_on_another_subject(found):
    assert found("Знайшов гаманець на вулиці", jurisdiction="us") == []
    assert found("Рецепт борщу") == []
