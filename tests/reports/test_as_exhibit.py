import re
from dataclasses import replace
from datetime import date
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import docx
import pytest

import citeground
from citeground.documents import read_bytes
from citeground.model.document import Document
from citeground.model.finding import Rule
from citeground.reports.as_exhibit import exhibit

EXAMPLES = Path(__file__).parents[2] / "examples"
DAY = date(2026, 1, 15)


def read(document, **options):
    """The exhibit's paragraphs as one text, and the rows of each table."""
    file = docx.Document(BytesIO(exhibit(citeground.check(document, as_of=DAY, **options), date(2026, 2, 1))))
    tables = [[[cell.text for cell in row.cells] for row in table.rows] for table in file.tables]
    return "\n".join(each.text for each in file.paragraphs), tables


@pytest.fixture(scope="module")
def brief():
    return read(citeground.read_document(EXAMPLES / "us_brief.md"))


def test_a_row_says_what_was_written_what_the_source_has_and_where_and_when_it_was_sought(brief):
    [row] = (row for row in brief[1][0] if "Quillfeather" in row[2])
    assert row[2] == "Quillfeather Ferries, Inc. v. Port Authority, 347 U.S. 483 (1954)"
    assert row[3].split("\n") == [
        "Not located in Index of the United States Reports, as cited.",
        "The source has Brown v. Board of Education, 347 U.S. 483 (1954).",
    ]
    assert re.fullmatch(r"Index of the United States Reports, as it stood on \S+\nSought on 2026-02-01", row[4])


def test_the_rows_are_numbered_through_and_what_was_not_checked_stands_apart(brief):
    numbers = [row[0] for table in brief[1] for row in table[1:]]
    assert numbers == [str(number) for number in range(1, len(numbers) + 1)]
    assert ["526 F.3d 1074" in str(table) for table in brief[1]] == [False, False, True]


def test_it_ends_with_the_hash_and_the_version_and_has_no_path(brief):
    *_, hashed, made = brief[0].split("\n")
    assert hashed == f"SHA-256 of the file us_brief.md: {sha256((EXAMPLES / 'us_brief.md').read_bytes()).hexdigest()}"
    assert version("citeground") in made
    assert str(EXAMPLES) not in str(brief)


def test_it_has_no_verdict_rule_option_or_advice(brief):
    banned = "wrong", "suspect", "verified", "fabricat", "invent", "yourself", "check the", "--"
    assert [each for each in (*banned, *(rule for rule in Rule if "-" in rule)) if each in str(brief).lower()] == []


def test_a_page_is_given_as_the_court_stamped_it():
    stamp = "Case 1:22-cv-01461 Document 21 Filed 03/01/23 Page {} of 40 PageID 900\n"
    pages = "Cover. See 28 U.S.C. § 9390.", stamp.format(17) + "See 28 U.S.C. § 9391.", stamp.format(18) + "End."
    _, [table] = read(Document.from_text("\f".join(pages)))
    assert [row[1] for row in table] == ["Page as stamped", "p. 1 of the file", "p. 17"]


def test_a_misquotation_stands_beside_the_sources_words(tmp_path):
    words = "a ferry that has left the dock owes every passenger on board the highest degree of care"
    head = "Quill v. Dock Company, 900 F.3d 100 (2d Cir. 2018)"
    (tmp_path / "quill.txt").write_text(f"{head}\n\nWe hold that {words}. " + "The judgment is affirmed. " * 30)
    quoted = words.replace("highest", "lowest")
    _, [[_, row]] = read(f"It held that “{quoted}.” {head}.", authorities=tmp_path)
    assert quoted in row[2]
    assert words in row[3]
    assert row[4].startswith("Supplied file quill.txt")


def test_a_ukrainian_exhibit_has_no_english():
    said = read(replace(citeground.read_document(EXAMPLES / "ua_claim.md"), source="позов"), language="uk")
    shown = " ".join([said[0], *(cell for table in said[1] for row in table for cell in row)])
    assert "не знайдено" in shown
    assert set(re.findall(r"\b[A-Za-z]*[a-z]{2,}\b", shown)) == {"citeground"}


def test_a_documents_markup_and_control_codes_stay_text():
    said, _ = read(read_bytes(b"See 28 U.S.C. \xc2\xa7 9391.", "<w:p>&\x1b.txt"))
    assert "Document: <w:p>& .txt" in said


def test_a_word_file_with_no_pages_is_located_by_heading_paragraph_and_first_words():
    file = docx.Document()
    file.add_paragraph("We rely on Mapp v. Ohio, 367 U.S. 643 (1961).")
    file.add_heading("Argument", 1)
    file.add_paragraph("The tide was out. " * 200)
    file.add_paragraph("State rules give way here. Hanna v. Plumer, 380 U.S. 460 (1965).")
    file.save(saved := BytesIO())
    _, [table] = read(read_bytes(saved.getvalue(), "a.docx"))
    assert [row[1] for row in table[1:]] == [
        "para. 1, beginning “We rely on Mapp v. …”",
        "para. 2 under “Argument”, beginning “State rules give way here. …”",
    ]
