from dataclasses import replace

import pytest

import citeground
from citeground import Document
from tests.documents.test_docx import NUMBERING, numbered, package
from tests.held_texts import LARK, checking, lark

MONELL = "Monell v. Dep't of Soc. Servs., 436 U.S. 658, 694"
WARNING = "A ferry operator shall give each passenger timely warning of any hazard that its crew has seen"
TICKET = "Notice printed on the back of a ticket does not excuse silence when the weather turns"


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checking(tmp_path_factory.mktemp("corpus"), lark())


def accepted(report):
    text = report.documents[0].document.text
    fixes = {finding.fix for citation in report.citations for finding in citation.findings if finding.fix}
    for fix in sorted(fixes, key=lambda fix: -fix.start):
        text = text[: fix.start] + fix.replacement + text[fix.end :]
    return text


def quoting(words, pin):
    return f"The court said, “{words}.” {LARK}, {pin} (2d Cir. 2022)."


@pytest.mark.parametrize(
    ("written", "right"),
    [
        (f"{MONELL} (1987) (applying the law of 1987).", f"{MONELL} (1978) (applying the law of 1987)."),
        (f"{MONELL} (1987). Id. So. {MONELL} (1987).", f"{MONELL} (1978). Id. So. {MONELL} (1978)."),
        ("Pembaur v. Cincinnati, 475 U.S. 496 (1986).", "Pembaur v. Cincinnati, 475 U.S. 469 (1986)."),
        (quoting(WARNING, 103), quoting(WARNING, 101)),
        (f"{LARK} (2d Cir. 2022). “{WARNING}.” Id. at 103-04.", f"{LARK} (2d Cir. 2022). “{WARNING}.” Id. at 101."),
        (quoting(WARNING.replace("shall", "may").replace("crew", "captain"), 101), quoting(WARNING, 101)),
        (quoting(WARNING.replace("any", "any serious"), 103), quoting(WARNING, 101)),
        (quoting(TICKET.replace(" not", ""), 103), quoting(TICKET, 103)),
    ],
)
def test_accepting_a_fix_removes_the_finding_and_adds_none(check, written, right):
    report = check(written)
    assert (bool(report.flagged), accepted(report)) == (True, right)
    assert {citation.verdict for citation in check(right).citations} == {"verified"}


@pytest.mark.parametrize(
    "written",
    [
        "Brown v. Board of Education, 349 U.S. 294 (1954).",  # The first Brown is of that year.
        "See 436 U.S. 658 (1987).",
        f"{LARK} (9th Cir. 2012).",
        "Pembaur v. Cincinnati, 475 U.S. 496 (1996).",
        "Pembaur v. Cincinnati, 475 U.S. 496, 999 (1986).",
        "Pembaur v. Cincinnati, 475 U.S. 574 (1986).",  # Matsushita starts there.
        "Pembaur v. Cincinnati, 457 U.S. 469 (1986).",
        f"It said, “{WARNING},” and “{TICKET}.” {LARK}, 104 (2d Cir. 2022).",
        f"{quoting(WARNING, 103)} It added, “{TICKET}.” Id.",
        quoting(WARNING.replace("crew", "crow").replace("passenger", "passenger aboard it on that day"), 101),
        quoting("The majority makes every sailor an insurer of the careless and the hurried", 105),
    ],
)
def test_nothing_is_changed_where_the_fault_may_be_another(check, written):
    report = check(written)
    assert ({each.verdict for each in report.citations} != {"verified"}, accepted(report)) == (True, written)


def test_a_page_that_was_read_by_ocr_is_not_corrected(check):
    document = replace(Document.from_text(f"{MONELL} (1987).\fMore."), ocr_pages=(1,))
    assert [finding.fix for finding in check(document).citations[0].findings] == [None]


@pytest.mark.parametrize(("cited", "verdict"), [(1, "suspect"), (2, "verified"), (9, "suspect")])
def test_a_paper_of_the_record_has_words_automatic_numbers(tmp_path, cited, verdict):
    words = "the ladder had been wet since the early afternoon"
    body = numbered("Lark lives at Gull Point.") + numbered(f"That day {words}.") + numbered("She fell.")
    (tmp_path / "Complaint.docx").write_bytes(package(body, numbering=NUMBERING))
    report = citeground.check(f"She says that “{words}.” Compl. ¶ {cited}.", record=tmp_path)
    assert (report.citations[0].verdict, accepted(report)) == (verdict, f"She says that “{words}.” Compl. ¶ 2.")
