import json
from datetime import date, datetime

import pytest

from citeground.evaluation.responses import Reject, read_responses
from citeground.model.errors import TableError

AS_OF = date(2025, 6, 1)
EXPECTED = [("a", "Що?", "Так.\nСт. 1", "civil", date(2020, 3, 12)), ("b", "Що?", "", "", AS_OF)]


def read(path, content=None):
    if content is not None:
        path.write_text(content, encoding="utf-8", newline="")
    rows = read_responses([path], AS_OF)
    return [row if isinstance(row, Reject) else (row.system, row.query, row.text, row.domain, row.day) for row in rows]


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_json_lines_csv_and_a_workbook_give_the_same_responses(tmp_path):
    first = {"system": "a", "model": "m", "query": "Що?", "response": "Так.\nСт. 1", "domain": "civil"}
    assert (
        read(
            tmp_path / "a.jsonl", lines(first | {"date": "2020-03-12"}, {"system": "b", "query": "Що?", "response": ""})
        )
        == EXPECTED
    )
    sheet = 'Система;Питання;Відповідь;Галузь;Дата\r\na;Що?;"Так.\nСт. 1";civil;12.03.2020\r\nb;Що?;;;\r\n'
    assert read(tmp_path / "a.csv", sheet) == EXPECTED
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Model", "Question", "Answer", "Domain", "Date"])
    book.active.append([*EXPECTED[0][:4], datetime(2020, 3, 12)])
    book.active.append(["b", "Що?"])
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


def test_a_row_without_a_system_is_named_after_its_file(tmp_path):
    assert read(tmp_path / "model-4.1.jsonl", lines({"response": "None"})) == [("model-4.1", "", "None", "", AS_OF)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"system": "a", "response": None}, 'has no "response"'),
        ({"system": "a", "reply": "x"}, 'has no "response"'),
        ({"response": {"text": "x"}}, "must be text"),
        ({"response": "x", "date": "2020"}, "is not a day"),
        ({"response": "x", "date": "01/02/2020"}, "could be 2020-01-02 or 2020-02-01"),
        ({"response": "x", "system": "You are a lawyer. " * 20}, "not its prompt"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(tmp_path, row, cause):
    reject, good = read(tmp_path / "a.jsonl", lines(row, {"response": "x"}))
    assert (reject.place.endswith("a.jsonl, line 1"), cause in reject.cause, good[2]) == (True, True, "x")


@pytest.mark.parametrize("first", ["system", "id"])
def test_a_sheets_footer_is_no_empty_response(tmp_path, first):
    _, footer = read(tmp_path / "a.csv", f"{first},query,response\na,q,x\nTotal,,\n")
    assert "neither a query nor a response" in footer.cause


def test_a_file_with_no_rows_is_refused(tmp_path):
    with pytest.raises(TableError, match="has no rows"):
        read(tmp_path / "a.csv", "system,response\n")


@pytest.mark.parametrize("name", ["r.jsonl", "R.JSONL"])
def test_an_empty_line_of_json_is_a_response_in_any_case_of_the_suffix(tmp_path, name):
    (path := tmp_path / name).write_text('{"query": "", "response": ""}')
    assert [response.text for response in read_responses([path], date(2025, 1, 1))] == [""]
