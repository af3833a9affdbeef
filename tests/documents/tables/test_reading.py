import io
import json
import re
import zipfile
from datetime import date, datetime

import pytest

from citeground.documents.tables.columns import Columns
from citeground.documents.tables.dates import date_in
from citeground.documents.tables.reading import read_rows, table_lines
from citeground.documents.tables.row import BadRow
from citeground.model.errors import TableError

COLUMNS = Columns({"response": ["answer"], "date": [], "id": []}, needed=("response",))


def read(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return list(read_rows(tmp_path / name, COLUMNS))


def workbook(merged=(), **sheets):
    openpyxl = pytest.importorskip("openpyxl", reason="needs the eval extra")
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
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
    monkeypatch.setattr("citeground.documents.tables.reading.MAX_FILE_BYTES", 20)
    with pytest.raises(TableError, match="use JSON Lines"):
        read(tmp_path, "r.csv", b"response\n" + b"word\n" * 5)


def test_a_line_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("citeground.documents.tables.json_lines.MAX_FILE_BYTES", 20)
    assert len(read(tmp_path, "r.jsonl", b'{"response": "a"}\n' * 3)) == 3
    with pytest.raises(TableError, match="a line is limited"):
        read(tmp_path, "r.jsonl", b'{"response": "a long answer"}\n')


def test_a_cell_merged_down_belongs_to_each_of_its_rows(tmp_path):
    rows = [["id", "answer", "date"], [], ["a", "one", 2020], [None, "two"], [], [None, "three"]]
    data = workbook(merged=["A1:A2", "A3:A5", "B4:C4"], a=rows)
    found = [(row.value("id"), row.text("response"), row.value("date")) for row in read(tmp_path, "r.xlsx", data)]
    assert found == [("a", "one", "2020"), ("a", "two", ""), ("", "three", "")]


def test_empty_columns_of_a_sheet_are_not_kept():
    data = workbook(a=[{"A": "answer", "XFD": " "}, {"A": "one", "XFD": " "}])
    assert [line.cells for line in table_lines(io.BytesIO(data), "r.xlsx", COLUMNS)] == [[("answer", "one")]]


def test_a_text_that_fills_its_cell_was_cut_off(tmp_path):
    whole, cut = read(tmp_path, "r.xlsx", workbook(a=[["answer"], ["a" * 32_766], ["a" * 32_767]]))
    assert len(whole.text("response")) == 32_766
    with pytest.raises(BadRow, match="cut off at the 32,767 characters"):
        cut.text("response")


def with_formula_as(cell, calculated):
    """A workbook whose second row has only the one cell, written as some program writes it."""
    written = zipfile.ZipFile(io.BytesIO(workbook(a=[["answer", "length"], ["=1"], ["two", "=LEN(A3)"]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as changed:
        for name in written.namelist():
            part = re.sub('<c r="A2".*?</c>', f'<c r="A2"{cell}</c>', written.read(name).decode())
            changed.writestr(name, part.replace('fullCalcOnLoad="1"', "") if calculated else part)
    return file.getvalue()


@pytest.mark.parametrize("value", ["", "<v/>", "<v />", "<v></v>", "<v>0</v>"])
@pytest.mark.parametrize("style", ["", ' s="0"'])
def test_a_text_that_a_script_made_a_formula_is_not_taken_for_empty(tmp_path, value, style):
    data = with_formula_as(f"{style}><f>== Answer ===\nSee 925 F.3d 1339.</f>{value}", calculated=False)
    lost, whole = read(tmp_path, "r.xlsx", data)
    with pytest.raises(BadRow, match='"answer" is a formula with no saved value'):
        lost.text("response")
    assert whole.text("response") == "two"


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ("><f>1-1</f><v>0</v>", ["0", "two"]),
        (' t="str"><f>B9</f><v>one</v>', ["one", "two"]),
        (' t="str"><f>B9</f><v/>', ["two"]),
    ],
)
def test_a_formula_that_a_spreadsheet_worked_out_is_its_value(tmp_path, cell, texts):
    assert [row.text("response") for row in read(tmp_path, "r.xlsx", with_formula_as(cell, calculated=True))] == texts


def test_an_old_workbook_is_named_as_one(tmp_path):
    with pytest.raises(TableError, match="Excel 97-2003"):
        read(tmp_path, "r.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504))


@pytest.mark.parametrize("cell", ["#NAME?", "#REF!", "#DIV/0!", "#ЗНАЧ!", "Err:509", "########", "1,23457E+11", "#N/A"])
def test_what_a_spreadsheet_put_in_place_of_a_value_is_not_read(tmp_path, cell):
    bad, good = read(tmp_path, "r.csv", f"answer;notes\n{cell};\n#1 is wrong!;{cell}\n".encode())
    assert good.text("response") == "#1 is wrong!"
    with pytest.raises(BadRow, match='in place of the value under "answer"'):
        bad.text("response")


@pytest.mark.parametrize("header", ["answer,id", '"answer","id"'])
@pytest.mark.parametrize("end", ["\r\n", "\n", "\r"])
def test_sheets_that_were_joined_read_as_one(tmp_path, header, end):
    data = f'\ufeff{header}{end}"a{end}b",1{end}\ufeff{header}{end}c,2{end}\x1a'.encode()
    assert [row.text("response") for row in read(tmp_path, "r.csv", data)] == [f"a{end}b", "c"]


def test_json_in_a_windows_encoding_is_refused_with_the_cause(tmp_path):
    data = '{"answer": [{"text": "ст. 625 ЦК"}]}'.encode("cp1251")
    [row] = read(tmp_path, "r.jsonl", data)
    with pytest.raises(BadRow, match="in UTF-8"):
        row.raw("response")
    with pytest.raises(TableError, match="in UTF-8"):
        read(tmp_path, "r.json", b"[%b]" % data)


def test_a_date_may_have_words_dashes_but_not_be_a_count_of_days(tmp_path):
    dashed, serial = read(tmp_path, "r.csv", "answer,date\na,2024\u201103–14\nb,45365\n".encode())
    assert date_in(dashed, "date").day == date(2024, 3, 14)
    with pytest.raises(BadRow, match="format the column as dates"):
        date_in(serial, "date")
