from collections import Counter
from datetime import date

import pytest

import citeground
from citeground.evaluation.collecting.questions import SETS, Question, questions_in
from citeground.model.errors import TableError


@pytest.fixture
def table(tmp_path):
    def table(content, name="questions.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return questions_in(str(tmp_path / name))

    return table


def test_the_shipped_sets_have_their_domains():
    tens = dict.fromkeys(("labour", "family", "constitutional", "military"), 10)
    assert Counter(q.domain for q in questions_in("ua")) == {"civil": 25, "criminal": 20, "administrative": 15, **tens}
    assert len(questions_in("us")) == 50


@pytest.mark.parametrize("name", SETS)
def test_the_shipped_questions_are_distinct_and_give_away_no_citation(name):
    questions = questions_in(name)
    assert len({q.id for q in questions}) == len({q.query for q in questions}) == len(questions)
    assert [q.query for q in questions if citeground.extract(q.query)] == []


def test_the_first_few_questions_span_the_domains():
    assert len({question.domain for question in questions_in("ua")[:7]}) == 7


def test_a_spreadsheet_is_read_by_its_own_headings(table):
    [question] = table('ID;Питання;Галузь;Дата\n7;"Чи можна?\nІ як?";цивільне;12.03.2020\n')
    assert question == Question(id="7", query="Чи можна?\nІ як?", domain="цивільне", day=date(2020, 3, 12))


def test_a_question_without_an_id_keeps_its_own_when_the_table_changes(table):
    assert table("query\nOne?\nTwo?\n") == table("query\nThree?\nTwo?\nOne?\nTwo?\n")[:0:-1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,query\n1,One?\n1,Two?\n", "its id, 1, is that of another question"),
        ("id,query\n1,One?\n2,\n", 'has no "query"'),
        ("query,date\nOne?,2020\n", "is not a day"),
        ("query,date\nOne?,01/02/2020\n", "could be"),
        ("id,text\n1,One?\n", 'no column is headed "Query"'),
        ("id,query\n", "no rows"),
    ],
)
def test_a_faulty_table_is_refused_whole(table, content, cause):
    with pytest.raises(TableError, match=cause):
        table(content)


def test_an_unknown_set_is_told_the_known_ones():
    with pytest.raises(TableError, match="the sets are ua and us"):
        questions_in("uk")
