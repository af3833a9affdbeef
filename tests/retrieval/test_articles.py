import pytest

from citeground import Checker, Guard, ask
from citeground.corpus.store.writer import Part, write_parts
from citeground.retrieval.lay_words import reading_of
from citeground.retrieval.search import Filters
from tests.held_texts import TODAY, lark, provision

ARTICLES = {
    "2947-14/105": "Стаття 105. Розірвання шлюбу\nЗаяву подає один із подружжя.",
    "2947-14/180": "Стаття 180. Утримання дитини\nБатьки сплачують аліменти, з яких не береться податок.",
    "435-15/559": "Стаття 559. Припинення поруки\nВона триває, доки живе борг.\nІнше визначає договір сторін.",
    "435-15/560": "Стаття 560. Гарантія\nПрипинення поруки її не зачіпає.",
    "435-15/1166": "Стаття 1166. Майнова шкода\nЇї відшкодовує особа, яка її завдала.",
    "436-15/20": "Стаття 20. Захист прав\nДержава захищає суб'єктів господарювання.",
}


@pytest.fixture
def checker(tmp_path):
    facts = [fact for key, words in ARTICLES.items() for fact in provision(f"ua:{key}", words)]
    write_parts(tmp_path / "publisher.sqlite", [Part("all", [*facts, *lark()])])
    return Checker(corpus=tmp_path)


@pytest.fixture
def asked(checker):
    return lambda question: ask(question, guard=Guard(checker=checker), as_of=TODAY)


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("Як мені розлучитися?", "ua:2947-14/105"),
        ("Коли настає припинення поруки?", "ua:435-15/559"),
        ("Сусіди затопили квартиру, хто заплатить?", "ua:435-15/1166"),
        ("Що каже ст. 560 ЦК?", "ua:435-15/560"),
        ("Чи стосується стаття 180 Сімейного кодексу припинення поруки?", "ua:2947-14/180"),
        ("What does 30 F.4th 100 say?", "us:30 F.4th 100"),
    ],
)
def test_lay_words_headings_and_citations_lead_to_the_source(asked, question, key):
    draft = asked(question)
    assert (draft.status, draft.sources[0].key) == ("sources", key)


@pytest.mark.parametrize("question", ["Що каже ст. 9999 ЦК про припинення поруки?", "Який податок з аліментів?"])
def test_a_question_about_law_that_is_not_held_is_refused(asked, question):
    assert asked(question).status == "refused"


def test_a_repealed_article_is_given_only_when_asked_for_and_then_marked(asked, checker):
    question = "Що каже ст. 20 ГК України?"
    assert [(each.key, each.in_force) for each in asked(question).sources[:1]] == [("ua:436-15/20", False)]
    found = checker.engine.search().find(question, TODAY, filters=Filters(in_force=True))
    assert "ua:436-15/20" not in [hit.key for hit in found]


@pytest.mark.parametrize("text", ["How do I get a divorce?", "???", "Що мені робити?", "розлучення " * 200])
def test_only_a_ukrainian_question_with_a_subject_is_read(text):
    assert reading_of(text) is None
