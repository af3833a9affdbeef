from datetime import date

from citeground.corpus.layers import BUILTIN_FOLDER
from citeground.corpus.store.reader import Store
from citeground.model.authority import Act, Completeness, Coverage, Provision
from index_build import eu
from index_build.rows import read_rows

INDEX = Store(BUILTIN_FOLDER / "eu.sqlite", is_frozen=True)
GDPR = "eu:32016R0679"


def test_the_gdpr_ends_at_article_99():
    coverage = INDEX.coverages(GDPR)[0]
    assert INDEX.numbers(GDPR) == {str(number) for number in range(1, 100)}
    assert (coverage.completeness, coverage.ceiling) == (Completeness.COMPLETE, 99)


def test_an_act_is_in_force_before_it_applies():
    assert INDEX.act(GDPR).period.includes(date(2017, 1, 1))
    assert not INDEX.act(GDPR).period.includes(date(2015, 1, 1))


def test_no_act_claims_to_list_articles_that_amendments_may_have_inserted():
    assert {INDEX.coverages(act.key)[0].lists_former for act in INDEX.acts("eu")} == {False}


def test_a_consolidated_text_is_held_under_its_acts_number():
    assert INDEX.provisions("eu:32014R0910/5a")[0]


def test_a_stray_table_row_is_not_an_article():
    assert INDEX.coverages("eu:32018L1972")[0].ceiling == 127


def test_no_start_is_later_than_the_data_sets_date_or_before_the_acts_year(data):
    stated = {"3" + row["celex"][1:10]: row["effective_date"] for row in read_rows(data / "eu/acts.jsonl.xz")}
    for celex, start in eu.ENTRY_INTO_FORCE.items():
        assert celex[1:5] <= start.isoformat() <= stated[celex]


def test_the_shipped_index_holds_what_the_data_gives(data):
    facts = list(eu.facts(data))
    assert {fact for fact in facts if isinstance(fact, Act)} == set(INDEX.acts("eu"))
    assert all(INDEX.provisions(fact.key) == [fact] for fact in facts if isinstance(fact, Provision))
    assert all(INDEX.coverages(fact.collection) == [fact] for fact in facts if isinstance(fact, Coverage))
