import pytest

import citeground
from benchmarks.word_markup import NOTES_MARK, changed_parts, letters, our_comments, spanned
from citeground.documents import read_bytes
from citeground.model.errors import DocumentError
from citeground.reports.as_docx import marked_docx
from tests.documents.test_docx import p, package, run
from tests.held_texts import LARK, PAGES, checking, lark

NAME, CITED = "Monell v. Dep't of Soc. Servs.", ", 436 U.S. 658 (1987)"
INVENTED, UNKNOWN = "Quillfeather Ferries, Inc. v. Port Authority, 347 U.S. 483 (1954)", "Doe v. Roe, 526 F.3d 9 (2008)"
BRIEF = package(
    p(run("A city answers. "), run(NAME, "<w:i/>"), run(CITED[:-3]), run(CITED[-3:]), run("."))
    + p(run("So say all."), '<w:r><w:footnoteReference w:id="2"/></w:r>', run(f" {UNKNOWN}. So too. Id. at 10.")),
    footnotes=f'<w:footnote w:id="2">{p(run(f"{INVENTED}."))}</w:footnote>',
)


def marked(data, check=citeground.check, **options):
    return marked_docx(data, check(read_bytes(data, "brief.docx"), **options).documents[0])


def test_each_problem_has_a_comment_on_its_citation_and_nothing_else_changes():
    checked = marked(BRIEF)
    summary, year, unknown, invented = our_comments(checked).values()
    assert list(spanned(checked).values())[1:] == [letters(NAME + CITED), letters(UNKNOWN), NOTES_MARK]
    assert f"note 1: {INVENTED}" in invented.replace("p. 1 n.", "note ")
    assert changed_parts(BRIEF, checked) == []
    assert "1 of 3 authorities could not be checked" in summary
    assert [each.partition(":")[0] for each in (year, unknown, invented)] == ["Suspect", "Not checked", "Wrong"]
    assert all(words in year for words in ("1978, not 1987", "\nSource: ", "tracked change", "\nhttps://"))


def test_checking_the_checked_file_neither_reads_nor_repeats_our_comments():
    checked = marked(BRIEF)
    assert read_bytes(checked, "a.docx").text == read_bytes(BRIEF, "a.docx").text.replace("1987", "1978")
    first, again = list(our_comments(checked).values()), list(our_comments(marked(checked)).values())
    assert (again[1:], "1 suspect" in first[0], "0 suspect" in again[0]) == (first[1:], True, True)


def test_a_misquotation_is_set_beside_the_sources_words(tmp_path):
    true = PAGES[101].partition(".")[0]
    data = package(p(run(f"It said, “{true.replace('shall', 'may')}.” {LARK}, 101 (2d Cir. 2022).")))
    checked = marked(data, checking(tmp_path, lark()))
    assert f"Source (at 101): “{true}.”" in list(our_comments(checked).values())[1]
    assert true in read_bytes(checked, "a.docx").text


def test_comments_are_in_the_reports_language():
    assert list(our_comments(marked(BRIEF, language="uk")).values())[1].startswith("Сумнів: ")


def test_the_report_of_another_file_is_refused():
    with pytest.raises(DocumentError, match="not the Word file that was checked"):
        marked_docx(BRIEF, citeground.check("Nothing.").documents[0])
