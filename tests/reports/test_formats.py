import csv
import io
import json
import re
from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

import citeground

TEXT = (
    "First, 28 U.S.C. § 1331 and Hanna v. Plumer, 380 U.S. 460 (1965). Id. at 465.\f"
    "Next, Doe v. Roe, 2020 WL 123456.\fLast, Larkspur v. Apex Co., 347 U.S. 483, 495, 74 S. Ct. 686 (1954)."
)


def rendered(format, text=TEXT, source="brief.txt"):
    report = citeground.check(citeground.Document.from_text(text, source), as_of=date(2025, 6, 1))
    return citeground.render(report, format)


def test_text_leads_with_what_was_not_checked_and_goes_worst_first():
    text = rendered("text")
    assert (
        text.splitlines()[1] == "1 of 4 authorities could not be checked in full, and 1 of those is not known to exist."
    )
    assert text.splitlines()[2] == "1 wrong, 0 suspect, 2 verified."
    assert text.index("WRONG") < text.index("NOT CHECKED") < text.index("VERIFIED")
    assert "Larkspur v. Apex Co., 347 U.S. 483, 495, 74 S. Ct. 686 (1954)  [p. 3]" in text
    assert "Last, Larkspur" in text
    assert "Supreme Court of the United States; 1965 (60 years old); not in the table of overruled cases." in text
    assert re.search(r"Passed: existence, name.* Not checked: .*support.* \(no text\)", " ".join(text.split()))
    assert text.count("Hanna v. Plumer, 380 U.S. 460 (1965)  [") == 1


def test_no_citations_is_said_in_every_format():
    for format in ("text", "csv", "html"):
        assert "No citations were found" in rendered(format, "Nothing here.")


def test_a_documents_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in rendered("text", "\x1b[2J 12 F.5th 345 \x1b]0;title\x07", source="\x1b[31m.txt")


def test_json_has_the_documented_fields():
    whole = json.loads(rendered("json"))
    [document] = whole["documents"]
    citation = document["citations"][-1]
    start = TEXT.index("347 U.S.")
    assert (whole["schema_version"], whole["errors"]) == (1, [])
    assert (document["source"], document["as_of"], document["findings"]) == ("brief.txt", "2025-06-01", [])
    assert document["summary"] == {"wrong": 1, "suspect": 0, "unchecked": 1, "verified": 3}
    expected = {"key": "us:347 U.S. 483", "kind": "case", "form": "full", "text": "347 U.S. 483", "page": 3}
    expected |= {"start": start, "end": start + 12, "name": "Larkspur v. Apex Co.", "year": 1954, "court": "scotus"}
    expected |= {"pin": "495", "parallel": ["us:74 S. Ct. 686"], "verdict": "wrong"}
    assert {name: citation[name] for name in expected} == expected
    assert (citation["checks"]["existence"], citation["checks"]["identity"]) == ("passed", "failed")
    [finding] = citation["findings"]
    assert (finding["rule"], finding["type"], finding["evidence"]["name"]) == (
        "name-mismatch",
        1,
        "Brown v. Board of Education",
    )


def test_csv_has_a_row_for_each_citation_and_no_formula():
    text = rendered("csv", '=HYPERLINK("x") 380 U.S. 460; 12 F.5th 345', source="@brief.txt")
    first, second = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert text.startswith("\ufeff")
    assert (first["verdict"], second["verdict"], second["rules"]) == ("verified", "wrong", "impossible-citation")
    assert (first["source"], first["context"][:2]) == ("'@brief.txt", "'=")


def test_html_shows_the_whole_document_with_each_citation_linked_to_its_evidence():
    page = LexborHTMLParser(rendered("html"))
    marks = page.css("article a.cite")
    assert [mark.attributes["class"].split()[1] for mark in marks] == ["verified"] * 3 + ["unchecked", "wrong"]
    entry = page.css_first(marks[-1].attributes["href"])
    assert "Brown v. Board of Education" in entry.text()
    assert entry.css_first("a.open").attributes["href"] == "https://www.courtlistener.com/c/U.S./347/483/"
    for label in page.css("article .page"):
        label.decompose()
    assert page.css_first("article").text() == TEXT.replace("\f", "")


def test_html_keeps_a_range_whole_and_gives_it_the_worst_colour():
    text = "See 28 U.S.C. §§ 1331-9391 here."
    page = LexborHTMLParser(rendered("html", text))
    assert page.css_first("article").text() == text
    assert "wrong" in page.css("article a.cite")[-1].attributes["class"]
    assert all(page.css_first(link.attributes["href"]) for link in page.css('a[href^="#"]'))


def test_html_runs_nothing_and_loads_nothing():
    hostile = '<script>alert(1)</script><img src="x"> A"><b v. C, 2020 WL 1 </article>'
    page = LexborHTMLParser(rendered("html", hostile, source="<iframe>.txt"))
    assert page.css("script, img, iframe, link, b") == []
    assert page.css_first("article").text() == hostile


@pytest.mark.parametrize("format", ["text", "html"])
def test_short_forms_that_lead_nowhere_are_given_in_their_own_words(format):
    report = citeground.check("The deck was wet. Id. at 4.\nNobody said so. Id. ¶ 9.\nShe fell. Id. at 4.")
    assert "“Id. at 4” (line 1, line 3); “Id. ¶ 9” (line 2)" in citeground.render(report, format)
