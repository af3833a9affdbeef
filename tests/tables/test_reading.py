import io
import json
from datetime import date, datetime

import pytest

from citeground.model.errors import TableError
from citeground.tables.columns import Columns
from citeground.tables.dates import date_in
from citeground.tables.reading import read_rows
from citeground.tables.row import BadRow

COLUMNS = Columns({"response": ["answer"], "date": [], "id": []}, needed=("response",))


def read(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return list(read_rows(tmp_path / name, COLUMNS))


def workbook(**sheets):
    openpyxl = pytest.importorskip("openpyxl", reason="needs the eval extra")
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_every_visible_sheet_with_headings_is_read_with_its_cells_types(tmp_path):
    first = [["Results"], [], ["ID", "Answer:", "Date"], [1.0, "one_x000D_\ntwo", datetime(2024, 2, 1)], [], [2, None]]
    data = workbook(a=first, notes=[["see sheet a"]], hidden=[["answer"], ["old"]], b=[["response"], ["three"]])
    rows = read(tmp_path, "r.xlsx", data)
    assert [(row.value("id"), row.text("response")) for row in rows] == [("1", "one\r\ntwo"), ("2", ""), ("", "three")]
    assert date_in(rows[0], "date").day == date(2024, 2, 1)
    assert rows[1].place.endswith('sheet "a", row 6')


def test_a_workbook_with_no_headings_or_cut_short_is_refused(tmp_path):
    data = workbook(a=[["x"], ["y"]])
    with pytest.raises(TableError, match='no column is headed "Response"'):
        read(tmp_path, "r.xlsx", data)
    with pytest.raises(TableError, match="damaged"):
        read(tmp_path, "r.xlsx", data[:-40])


@pytest.mark.parametrize("name", ["r.json", "r.jsonl"])
@pytest.mark.parametrize(("indent", "encoding"), [(None, "utf-8"), (4, "utf-8-sig"), (2, "utf-16")])
def test_one_json_array_is_a_table_too(tmp_path, name, indent, encoding):
    data = json.dumps([{"answer": "так"}, {"response": "no"}], indent=indent, ensure_ascii=False).encode(encoding)
    assert [row.text("response") for row in read(tmp_path, name, data)] == ["так", "no"]
    with pytest.raises(TableError, match="is not JSON"):
        read(tmp_path, name, data[:-4])


def test_an_empty_text_is_not_an_absent_one(tmp_path):
    lines = b'{"response": ""}\n{"response": "N/A"}\n{"response": null}\n{"response": NaN}\n{"id": 1}\n'
    assert [row.text("response") for row in read(tmp_path, "r.jsonl", lines)] == ["", "N/A", None, None, None]


def test_a_broken_line_gives_its_cause_whatever_is_asked_of_it(tmp_path):
    [row] = read(tmp_path, "r.jsonl", b"\n{oops\n")
    assert row.place.endswith("line 2")
    for ask in (row.text, row.value, row.raw):
        with pytest.raises(BadRow, match="is not JSON"):
            ask("response")


def test_a_sheet_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("citeground.tables.reading.MAX_FILE_BYTES", 20)
    with pytest.raises(TableError, match="use JSON Lines"):
        read(tmp_path, "r.csv", b"response\n" + b"word\n" * 5)
