import csv
import io
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

import citeground
from citeground.model.finding import Finding, Rule, Severity, Verdict
from citeground.reports import digest

HANNA = "Hanna v. Plumer, 380 U.S. 460 (1965)"
NAMESAKE = "Marbury v. Madison, 912 F.3d 1104 (9th Cir. 2018)"
MIXED = (
    "The clerk wrote that “the harbour was closed for the whole of that winter.”\n\nId. ¶ 4.\n\n"
    f"A rule “must always yield to the custom of the county.” {HANNA}.\n\n"
    "Mapp v. Ohio, 367 U.S. 643 (1961). Ash v. Elm, 931 F.3d 7 (9th Cir. 2019). Fir v. Oak, 932 F.3d 9 (9th Cir. 2019)."
)


def shown(text, format="text", **options):
    return citeground.render(citeground.check(text, **options), format, width=400)


def headline(text):
    return digest.headline(citeground.check(text).documents[0])


def with_a_finding(text, finding):
    [document] = (report := citeground.check(text)).documents
    citations = tuple(
        replace(citation, findings=(finding,), verdict=Verdict.UNCHECKED) for citation in document.citations
    )
    return replace(report, documents=(replace(document, citations=citations),))


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        (
            f"{HANNA}. Id. at 465. See {HANNA}.",
            "0 of 1 authority could not be checked in full. 0 wrong, 0 suspect, 1 v",
        ),
        ("Hanna v. Plumer, 380 U.S. 460, 85 S. Ct. 1136 (1965). See 85 S. Ct. 1136.", "of 1 authority"),
        (f"{HANNA}. It “must always yield to the custom of the county.” Id.", "1 of 1 authority could not"),
        (f"{HANNA}. Quill v. Ferry Co., 380 U.S. 460 (1965).", "of 2 authorities"),
        (MIXED, "3 of 4 authorities could not be checked in full, and 2 of those are not known to exist."),
        (MIXED, "1 short form leads to no authority. 2 quotations: 2 not compared."),
        (f"It “must always yield to custom.” {HANNA}. It “must always yield to custom.” Id.", "1 quotation: "),
    ],
)
def test_the_headline_counts_each_authority_and_quotation_once(text, counted):
    assert counted in headline(text)


def test_the_unchecked_are_set_apart_by_how_little_is_known():
    text = shown(MIXED)
    order = ["NOT KNOWN TO EXIST (2)", "Ash v. Elm", "THE AUTHORITY EXISTS (1)", HANNA, "Not compared: “must always"]
    places = [text.index(words) for words in (*order, "VERIFIED (1)", "Mapp v. Ohio")]
    assert places == sorted(places)
    assert "Not compared: “the harbour was closed" in text


def test_one_that_conflicts_with_a_source_comes_first():
    [document] = (report := citeground.check(f"Ash v. Elm, 931 F.3d 7 (9th Cir. 2019). {NAMESAKE}.")).documents
    held = Finding(Rule.NOT_COVERED, Severity.UNCHECKED, "Another case is there.", {"listed": [{"name": "Fir v. Oak"}]})
    citations = document.citations[0], replace(document.citations[1], findings=(held,))
    text = citeground.render(replace(report, documents=(replace(document, citations=citations),)))
    assert (
        text.index("A SOURCE HAS SOMETHING ELSE (1)") < text.index("Another case is there") < text.index("Ash v. Elm")
    )


@pytest.mark.parametrize("format", ["text", "html"])
def test_what_holds_for_many_is_said_once(format):
    text = " ".join(f"Ash{letter} v. Elm, 93{n} F.3d 7 (9th Cir. 2019)." for n, letter in enumerate("abcd"))
    plain = shown(text, format, forum="S.D.N.Y.")
    assert (plain.count("No source at hand confirms"), plain.count("[not-covered]")) == (1, 0)
    assert (plain.count("one circuit does not bind"), plain.count("persuasive")) == (1, 4)
    failed = Finding(Rule.LOOKUP_FAILED, Severity.UNCHECKED, "The site is down.", {"causes": ["down"]})
    assert citeground.render(with_a_finding(text, failed), format).count("The site is down.") == 1


def test_a_quotation_with_no_citation_is_listed_in_every_format():
    text = "One court has said that “a rule must always yield to the custom of the county.”"
    assert "TIED TO NO AUTHORITY (1)" in shown(text)
    assert "must always yield" in LexborHTMLParser(shown(text, "html")).css_first("aside").text()
    assert ",quotation," in shown(text, "csv")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "See *Ash v. Elm*, 931 F. 3d 7,\n9 (9th Cir. 2019) (holding that boats float).",
            "Ash v. Elm, 931 F. 3d 7, 9 (9th Cir. 2019)",
        ),
        ("Ash v. Elm, 931 F.3d 7 (9th Cir. 2019) (en banc).", "Ash v. Elm, 931 F.3d 7 (9th Cir. 2019) (en banc)"),
        ("Under Federal Rule of Civil Procedure 8, it fails.", "Federal Rule of Civil Procedure 8"),
        ("See 28 U.S.C. §§ 1331, 1367.", "1367 (read as 28 U.S.C. § 1367)"),
    ],
)
def test_a_citation_is_shown_as_it_was_written(text, title):
    assert f"  {title}  [line" in shown(text)


def test_sorting_the_csv_by_risk_puts_the_worst_first():
    rows = sorted(csv.DictReader(io.StringIO(shown(MIXED, "csv").lstrip("\ufeff"))), key=lambda row: row["risk"])
    assert (rows[0]["written"][:10], rows[-1]["written"][:12]) == ("Ash v. Elm", "Mapp v. Ohio")
    assert [row["key"] for row in rows if row["kind"] == "quotation"] == ["", "us:380 U.S. 460"]


def test_html_marks_each_quotation_and_every_link_leads_somewhere():
    text = f"{MIXED}\n\nIt said that “under 28 U.S.C. § 1331 every harbour is a federal place.” {HANNA}."
    page = LexborHTMLParser(shown(text, "html"))
    assert page.css_first("article").text() == text
    marked = [mark.text() for mark in page.css("article .quote.not-compared")]
    assert marked[-2:] == ["under ", " every harbour is a federal place."]
    assert all(len(page.css(link.attributes["href"])) == 1 for link in page.css('a[href^="#"]'))
    assert not page.css(".comparison")


def test_html_shows_markdown_as_prose():
    text = (
        "## Law\n\n**See *Hanna* first.** *[Mapp v. Ohio](https://example.org/a)*, 367 U\\.S\\. 643.\n\n---\n"
        "| a | b |\n|---|---|\n> _so_ it is <b>"
    )
    article = LexborHTMLParser(shown(text, "html")).css_first("article")
    assert article.text() == "Law\n\nSee Hanna first. Mapp v. Ohio, 367 U.S. 643.\n\n| a | b |\nso it is <b>"


def test_html_joins_the_lines_of_a_page():
    text = f"The boat left the pier at six and went out past the last light and the buoy\nof the port.\f{HANNA}."
    page = LexborHTMLParser(shown(citeground.Document.from_text(text), "html"))
    assert "the buoy of the port." in page.css_first("article").text()


def test_html_joins_double_spaced_lines_but_not_paragraphs():
    lines = ["The boat left the pier at six and went out past the last light and the buoy", "of the port.", "It sank."]
    page = LexborHTMLParser(shown(citeground.Document.from_text("\n\n".join(lines) + "\n\n\fEnd."), "html"))
    assert "the buoy  of the port.\n\nIt sank." in page.css_first("article").text()


@pytest.mark.parametrize(("year", "heading"), [(None, "THE AUTHORITY EXISTS"), (1966, "A SOURCE HAS SOMETHING ELSE")])
def test_a_detail_conflicts_only_where_the_source_gives_another(year, heading):
    doubt = Finding(Rule.DETAIL_UNCHECKED, Severity.UNCHECKED, "Check the year.", {"name": "Hanna", "year": year})
    assert heading in citeground.render(with_a_finding(HANNA, doubt))
