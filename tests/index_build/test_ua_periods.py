from datetime import date

from citeground.corpus.sources.rada.notes import Amendment, Change
from citeground.corpus.sources.rada.page import RadaAct, RadaArticle, Status
from index_build.ua_periods import brought_up_to_date, from_editions


def edition(day, articles, excluded=""):
    return {"edition": day, "basis": "5-19", "articles": articles.split(), "excluded": excluded.split()}


def spans(periods):
    return [(period.start and period.start.year, period.end and period.end.year) for period in periods]


def updated(editions, *amendments):
    article = RadaArticle(number="1", status=Status.PRESENT, amendments=amendments)
    days = {"adopted": date(2000, 1, 1), "edition": date(2025, 1, 1), "saved": date(2025, 6, 1)}
    act = RadaAct(number="1-14", title="Кодекс", articles=(article,), linked_laws={}, **days)
    return brought_up_to_date(from_editions(editions), date(2022, 1, 1) if editions else None, act)


def note(change, year, effective=None):
    return Amendment(change=change, by="Law 9-IX", adopted=date(year, 3, 1), effective=effective)


def test_editions_date_an_insertion_a_removal_and_a_reuse():
    timelines = from_editions(
        [
            edition("2000-01-01", "1 2"),
            edition("2015-01-01", "1 1-1 2", "2"),
            edition("2016-01-01", "1 1-1 2"),
        ]
    )
    assert {number: spans(periods) for number, periods in timelines.items()} == {
        "1": [(None, None)],
        "1-1": [(2015, None)],
        "2": [(None, 2015), (2016, None)],
    }
    assert timelines["2"][0].ended_by == "removed by Law 5-VIII"


def test_a_short_silent_absence_is_no_removal():
    timelines = from_editions([edition("2000-01-01", "1 2"), edition("2001-01-01", "1"), edition("2001-06-01", "1 2")])
    assert spans(timelines["2"]) == [(None, None)]


def test_an_insertion_counts_from_its_adoption():
    assert spans(updated([], note(Change.INSERTED, 2023, date(2024, 1, 1)))["1"]) == [(2023, None)]


def test_a_removal_counts_from_its_stated_day_or_else_from_the_latest_possible():
    first = [edition("2000-01-01", "1")]
    assert spans(updated(first, note(Change.REMOVED, 2023, date(2024, 1, 1)))["1"]) == [(None, 2024)]
    assert spans(updated(first, note(Change.REMOVED, 2023))["1"]) == [(None, 2025)]


def test_an_editions_date_beats_a_notes():
    editions = [edition("2000-01-01", "1"), edition("2019-01-01", "1", "1")]
    timelines = updated(editions, note(Change.REMOVED, 2018), note(Change.INSERTED, 2023))
    assert spans(timelines["1"]) == [(None, 2019), (2023, None)]


def test_a_struck_down_article_ends_though_the_editions_still_print_it():
    assert spans(updated([edition("2000-01-01", "1")], note(Change.STRUCK_DOWN, 2010))["1"]) == [(None, 2010)]


def test_an_article_missing_from_the_latest_text_has_ended_by_then():
    assert spans(updated([edition("2000-01-01", "1 2")])["2"]) == [(None, 2025)]
