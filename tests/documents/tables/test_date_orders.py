"""Dates such as 3/4/2020, as a spreadsheet saves them."""

from datetime import date

import pytest

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.reading import read_rows
from citeground.documents.tables.row import BadRow
from citeground.evaluation.responses import read_responses

COLUMNS = Columns({"date": [], "ended": []}, needed=("date",))
MARCH, APRIL = date(2020, 3, 4), date(2020, 4, 3)


def first_date(tmp_path, table):
    (path := tmp_path / "t.csv").write_text(table)
    return date_in(next(read_rows(path, COLUMNS)), "date").day


@pytest.mark.parametrize(
    ("table", "day"),
    [
        ("Date\n3/4/2020\n3/25/2020", MARCH),
        ("Date\n03/04/2020\n25/03/2020", APRIL),
        ("Date\n3/4/2020 0:00\n3/25/2020 12:00:00 AM", MARCH),
        ("Date\n03-04-2020\n25-03-2020", APRIL),
        ("Date\n3/4/2020\n3/25/2020\n45/3/2020\n2020-01-02\n25.03.2020", MARCH),
        ("Date,Ended\n3/4/2020,3/25/2020", MARCH),
        ("Date,Ended\n3/4/2020,3/25/2020\n25/3/2020,", APRIL),
        ("Date (DD/MM/YYYY)\n3/4/2020\n3/25/2020", APRIL),
    ],
)
def test_other_rows_settle_the_order(tmp_path, table, day):
    assert first_date(tmp_path, table) == day


@pytest.mark.parametrize(
    "table",
    [
        "Date\n3/4/2020\n5/6/2020",
        "Date\n3/4/2020\n3/25/2020\n25/3/2020",
        "Date\n3/4/2020\n25-03-2020",
        "Date,Note\n3/4/2020,3/25/2020",
    ],
)
def test_a_date_that_they_do_not_settle_is_rejected(tmp_path, table):
    with pytest.raises(BadRow, match="could be 2020-03-04 or 2020-04-03"):
        first_date(tmp_path, table)


def test_responses_are_dated_so_too(tmp_path):
    (path := tmp_path / "r.csv").write_text("Response,Date\nYes.,3/4/2020\nNo.,3/25/2020\n")
    assert [response.day for response in read_responses([path], date.max)] == [MARCH, date(2020, 3, 25)]


def test_a_firms_table_is_dated_so_too(run):
    table = "Case name,Citation,Date\nAsh v. Elm,7 F.4th 1,3/4/2021\nOak v. Yew,8 F.4th 1,3/25/2021\n"
    assert run("corpus", "import", "csv", "t.csv", "--corpus", "c", files={"t.csv": table}).status == 0
