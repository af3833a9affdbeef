import json
import re
from datetime import date

import pytest

BROWN = "Brown v. Board of Education, 347 U.S. 483 (1954). "
FILES = {
    "a.txt": "Case 1:20-cv-00100 Document 2 Filed 03/02/20 Page 1 of 1\n" + BROWN * 2,
    "b&c.txt": BROWN + "Marsh v. Okafor, 12 F.9th 220 (2d Cir. 2017).",
    "d.txt": "It cites nothing.",
    "e.pdf": "%PDF-1.4 and no more",
}


@pytest.fixture
def check(run):
    return lambda *arguments: run("check", *arguments, files={f"in/{name}": text for name, text in FILES.items()})


def test_each_file_has_a_row_worst_first_and_the_totals_follow(check):
    assert [" ".join(line.split()) for line in check("in").out.splitlines()[:7]] == [
        "4 FILES, 1 WITH SOMETHING WRONG OR SUSPECT",
        "Wrong Suspect Not checked Verified Filed File",
        "1 0 0 1 - in/b&c.txt",
        "- - - - - in/e.pdf (not read)",
        "0 0 0 0 - in/d.txt (no citations found)",
        "0 0 0 1 2020-03-02 in/a.txt",
        "1 0 0 2 Total",
    ]


def test_each_row_links_to_its_own_report(check):
    page = check("in", "--format", "html").out
    links = re.findall(r'<a href="#(d[0-9]+)">(.*?)</a>', page)
    assert [name for _, name in links] == ["in/b&amp;c.txt", "in/d.txt", "in/a.txt"]
    assert dict(links) == dict(re.findall(r'(?s)<section id="(d[0-9]+)">.*?<h1>(.*?)</h1>', page))


def test_a_lone_filing_has_no_rows_and_is_offered_its_date_until_that_is_used(check):
    said = check("in/a.txt").out
    assert said.startswith("in/a.txt, as of")
    assert "--as-of 2020-03-02" in " ".join(said.split())
    assert "--as-of" not in check("in/a.txt", "--as-of", "filed").out


def test_as_of_filed_uses_each_files_own_day_and_names_those_with_none(check):
    result = check("in/a.txt", "in/d.txt", "--as-of", "filed", "--format", "json")
    days = [(each["filed"], each["as_of"]) for each in json.loads(result.out)["documents"]]
    assert days == [("2020-03-02", "2020-03-02"), (None, date.today().isoformat())]
    assert "in/d.txt: no court's stamp" in result.err
    assert "in/a.txt" not in result.err
