import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

import citeground
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Case, Completeness, Coverage, Provenance
from citeground.model.finding import Finding, Rule, Severity

EXAMPLES = Path(__file__).parents[2] / "examples"
FAKE = "Larkspur v. Apex Co., 380 U.S. 460 (1965)"


def test_one_checker_serves_many_threads():
    checker = citeground.Checker()
    texts = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.md"))] * 8
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(checker.check, texts))
    assert together == [checker.check(text) for text in texts]


def test_checking_opens_no_socket(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert citeground.check(citeground.read_document(EXAMPLES / "us_brief.md")).flagged


def test_on_an_ocr_page_nothing_is_worse_than_suspect():
    document = citeground.Document(text=f"{FAKE}\f{FAKE}", page_starts=(0, len(FAKE) + 1), ocr_pages=(2,))
    typed, scanned = citeground.check(document).citations
    assert (typed.verdict, typed.ocr, scanned.verdict, scanned.ocr) == ("wrong", False, "suspect", True)
    assert "OCR" in scanned.findings[0].message


def test_an_unreadable_page_is_a_finding():
    document = citeground.Document(
        text="a\f\f\fb\f", page_starts=(0, 2, 3, 4, 6), unreadable_pages=(2, 3, 5), unreadable_advice="Run OCR."
    )
    [finding] = citeground.check(document).findings
    assert (finding.rule, finding.evidence) == ("no-text", {"pages": [2, 3, 5]})
    assert finding.message.startswith("Pages 2-3, 5 have no readable text")
    assert finding.message.endswith("Run OCR.")


@pytest.mark.parametrize(
    ("completeness", "may_accuse", "absent", "misnamed"),
    [
        (Completeness.COMPLETE, True, "wrong", "wrong"),
        (Completeness.NEAR_COMPLETE, True, "suspect", "wrong"),
        (Completeness.PARTIAL, True, "unchecked", "suspect"),
        (Completeness.PARTIAL, False, "unchecked", "unchecked"),
    ],
)
def test_a_miss_means_only_what_the_coverage_allows(tmp_path, completeness, may_accuse, absent, misnamed):
    source = Provenance(id="firm", title="A firm's list", origin="", as_of=date(2025, 1, 1), may_accuse=may_accuse)
    case = Case(keys=("us:50 F.4th 100",), names=("Quillon v. Harbor Line",), source=source)
    coverage = Coverage(collection="us:50 F.4th", completeness=completeness, source=source)
    write_parts(tmp_path / "firm.sqlite", [Part("list", [case, coverage])])
    texts = "Quillon v. Harbor, 50 F.4th 100; Lark v. Apex, 50 F.4th 300", "Lark v. Apex, 50 F.4th 100; 380 U.S. 460"

    verdicts = [citation.verdict for text in texts for citation in citeground.check(text, corpus=tmp_path).citations]

    assert verdicts == ["verified", absent, misnamed, "verified"]


def test_a_rule_cannot_give_a_verdict_outside_its_row():
    with pytest.raises(ValueError, match="cannot give"):
        Finding(Rule.YEAR_MISMATCH, Severity.WRONG, "")
