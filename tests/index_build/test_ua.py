from datetime import date

import pytest

from citeground.corpus.layers import builtin_corpus


@pytest.mark.parametrize(
    ("key", "in_force", "not_in_force"),
    [
        pytest.param("2341-14/111-1", [2023], [2015], id="inserted"),
        pytest.param("435-15/140", [2010, 2024], [2020], id="removed and used again"),
        pytest.param("4651-17/445", [2015], [2024], id="removed with its chapter"),
        pytest.param("254к/96-вр/121", [2010], [2020], id="removed from the Constitution"),
        pytest.param("8073-10/326", [2017], [2020], id="struck down and still printed"),
        pytest.param("2341-14/375", [2019], [2021], id="struck down before it was removed"),
        pytest.param("3723-12/10", [2010], [2020], id="repealed with all but one article"),
        pytest.param("3723-12/37", [2010, 2020], [], id="the article that survived"),
        pytest.param("4651-17/42", [2013, 2025], [], id="known from the latest text only"),
    ],
)
def test_the_index_knows_when_an_article_was_in_force(key, in_force, not_in_force):
    provision = builtin_corpus().provisions(f"ua:{key}")[0]
    years = sorted(in_force + not_in_force)
    assert [year for year in years if provision.in_force_on(date(year, 6, 1))] == in_force


def test_the_commercial_code_ends_though_its_saved_text_does_not_say_so():
    period = builtin_corpus().act("ua:436-15").period
    assert period.includes(date(2025, 8, 27))
    assert not period.includes(date(2025, 8, 28))


def test_coverage_claims_no_more_than_its_source_shows():
    def coverage(act):
        return builtin_corpus().coverages(act)[0]

    assert coverage("ua:435-15").lists_former
    assert 1308 < coverage("ua:435-15").ceiling < 1400
    assert not coverage("ua:4651-17").lists_former
    assert coverage("ua:1618-15").since == date(2017, 12, 15)
    assert coverage("ua:2755-17").source.as_of.year == 2017
    assert coverage("ua:898-15").completeness == "partial"
    assert not coverage("ua:898-15").source.may_accuse
