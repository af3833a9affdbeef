import gzip
import lzma
import unicodedata
from datetime import date

import pytest

from citeground.model.errors import CorpusError

KEY = "us:612 F. Supp. 3d 901"
NAME, CITE = "Larkspur LLC v. Apex Co.", "612 F. Supp. 3d 901"
TABLE = f"Case name,Citation,Date\n{NAME},{CITE},2020-03-16\n"
LINE = f'{{"name": "{NAME}", "citations": ["{CITE}"], "date": "2020-03-16"}}\n'
UKRAINIAN = "Назва;Номер справи;Суд;Дата\nПро стягнення боргу;100/200/19;Верховний Суд;12.03.2020\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", TABLE.replace(",", ";").replace("\n", "\r\n")),
        ("a.csv", TABLE.replace("\n", "\r")),
        ("a.csv", TABLE.encode("utf-8-sig")),
        ("a.txt", TABLE.replace(",", "\t").encode("utf-16")),
        ("a.csv", "sep=,\nAuthorities, by date\nCitations,,\n,,\n" + TABLE + ",,\n\n" + TABLE),
        ("a.csv", f'DATE DECIDED:, Citation(s) ,case_name,\n"March 16, 2020", {CITE},{NAME}\0,\n'),
        ("a.csv", f"Cite,Caption,Date,Treatment\n{CITE},{NAME},3/16/2020 0:00,N/A\n"),
        ("a.csv.gz", gzip.compress(TABLE.encode(), mtime=0)),
        ("a.jsonl", "\n" + LINE + "\n"),
        ("a.jsonl", LINE.encode("utf-16")),
        ("a.json", LINE.encode("utf-8-sig")),
        ("a.jsonl.gz", gzip.compress(LINE.encode(), mtime=0)),
        ("a.jsonl.xz", lzma.compress(LINE.encode())),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(firm, name, content):
    firm.saves(content, name)
    assert [(case.name, case.decided) for case in firm.store.cases(KEY)] == [(NAME, date(2020, 3, 16))]
    assert firm.rejects == []


@pytest.mark.parametrize("content", [UKRAINIAN.encode("cp1251"), unicodedata.normalize("NFD", UKRAINIAN)])
def test_a_ukrainian_sheet_reads_as_saved(firm, content):
    firm.saves(content)
    [case] = firm.store.cases("ua:case 100/200/19")
    assert (case.name, case.court, case.decided) == ("Про стягнення боргу", "ua-sc", date(2020, 3, 12))


def test_one_column_of_citations_needs_no_quotes(firm):
    firm.saves(f"Citation\n{NAME}, {CITE} (S.D.N.Y. 2020)\n")
    assert [(case.name, case.court, case.year) for case in firm.store.cases(KEY)] == [(NAME, "nysd", 2020)]


@pytest.mark.parametrize(
    ("heading", "written", "day"),
    [
        ("Date (MM/DD/YYYY)", "01/02/2020", date(2020, 1, 2)),
        ("Date (dd/mm/yyyy)", "01/02/2020", date(2020, 2, 1)),
        ("Date", "02/02/2020", date(2020, 2, 2)),
        ("Date", "13/02/2020", date(2020, 2, 13)),
        ("Date", "Sept. 1st 2020", date(2020, 9, 1)),
        ("Date", "1-Sep-2020", date(2020, 9, 1)),
        ("Date", "1 вересня 2020 року", date(2020, 9, 1)),
        ("Date", "2020-09-01T10:00:00Z", date(2020, 9, 1)),
        ("Date", "2020", None),
    ],
)
def test_a_date_is_read_where_it_can_mean_only_one_day(firm, heading, written, day):
    firm.saves(f"Citation,{heading}\n{CITE},{written}\n")
    assert [(case.decided, case.year) for case in firm.store.cases(KEY)] == [(day, 2020)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A v. B,1 F.4th 1,01/02/2024", "could be 2024-01-02 or 2024-02-01"),
        ("A v. B,1 F.4th 1,1/22/73", "whole year"),
        ("A v. B,1 F.4th 1,2024-02-30", "is not a date"),
        ("A v. B,1 F.4th 1,43906", "count of days"),
        ("A v. B,see the memo,", '"see the memo" is not a citation'),
        ("A v. B,,", "neither a citation nor a text"),
        ("A v. B, Inc.,1 F.4th 1,2021", "more cells than the header"),
        (",1 F.4th 1; 28 U.S.C. § 1331,", "more than one authority"),
    ],
)
def test_a_bad_row_is_rejected_by_file_and_line(firm, row, cause):
    counts = firm.saves(f'Our cases\nCase name,Citation,Date\n"Larkspur LLC\nv. Apex Co.",{CITE},\n\n{row}\n')
    [(place, said)] = firm.rejects
    assert (counts, place) == ({"decision": 1}, f"{firm.path / 'table.csv'}, line 6")
    assert cause in said


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b"[1]",
        b'{"text": {"a": 1}}',
        b'{"text": "\xff"}',
        b'{"text": "\\ud800"}',
        b'{"opinions": ["a"]}',
        b"[" * 9999,
    ],
    ids=lambda line: repr(line[:20]),
)
def test_a_bad_line_of_json_leaves_the_next_whole(firm, line):
    assert firm.saves(b"\n" + line + b"\n" + LINE.encode(), "a.jsonl") == {"decision": 1}
    assert [place for place, _ in firm.rejects] == [f"{firm.path / 'a.jsonl'}, line 2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{NAME},{CITE}\n", "no column is headed"),
        (TABLE + '"Open v. Shut,1 F.4th 1,\nA v. B,2 F.4th 1,\n', "line 3: a quotation mark is not closed"),
        (b"PK\x03\x04" + bytes(range(256)), "CSV UTF-8"),
        (gzip.compress(TABLE.encode(), mtime=0)[:-12], "cut short"),
        ("Citation\nnonsense\n", "no row that can be read"),
    ],
)
def test_a_file_that_cannot_be_read_leaves_its_earlier_rows(firm, content, cause):
    firm.saves(TABLE)
    with pytest.raises(CorpusError, match=cause):
        firm.saves(content)
    assert len(firm.store.cases(KEY)) == 1


def test_an_unknown_column_is_mentioned(firm, caplog):
    firm.saves(f"Citation,Tretment,Unused\n{CITE},reversed,\n")
    assert [(record.name, record.getMessage().endswith(': "Tretment"')) for record in caplog.records] == [
        ("citeground", True)
    ]


def test_a_file_replaces_its_own_rows_and_no_namesakes(firm):
    firm.saves("Citation\n1 F.4th 1", "one/table.csv")
    firm.saves("Citation\n1 F.4th 2", "two/table.csv")
    firm.saves("Citation\n1 F.4th 3", "one/../one/table.csv")
    assert firm.store.numbers("us:1 F.4th") == {"2", "3"}
    firm.saves("Citation\n", "two/table.csv")
    assert firm.store.numbers("us:1 F.4th") == {"3"}


def test_a_workbook_is_read_as_its_csv_is(firm):
    book = pytest.importorskip("openpyxl", reason="needs the eval extra").Workbook()
    for row in (["Case name", "Citation"], [NAME.replace(" ", "\xa0\n"), CITE]):
        book.active.append(row)
    book.save(path := firm.path / "Моя таблиця.XLSX")
    firm.imports(path)
    assert [case.names for case in firm.store.cases(KEY)] == [(NAME,)]


def test_one_json_array_is_read_as_its_lines_are(firm):
    assert firm.saves(f"[\r\n  {LINE}\r\n]".encode("utf-16"), "table.json") == {"decision": 1}


def test_a_sheet_over_the_limit_is_refused(firm, monkeypatch):
    monkeypatch.setattr("citeground.documents.tables.reading.MAX_FILE_BYTES", 20)
    with pytest.raises(CorpusError, match="use JSON Lines"):
        firm.saves(TABLE)
