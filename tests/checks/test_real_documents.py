"""Verdicts on real citations and filings."""

import json
import shutil

import pytest

import citeground
from benchmarks import extraction, held_out, verdicts


def mata_verdicts(data, name):
    report = citeground.check(citeground.read_document(data / "eval/mata" / name))
    found = {key: c.verdict for c in report.citations if c.form == "full" for key in (c.key, *c.parallel)}
    labels = [json.loads(line) for line in (data / "eval/mata/labels.jsonl").read_text(encoding="utf-8").splitlines()]
    return [(label, found.get(f"us:{label['cite']}")) for label in labels]


@pytest.mark.parametrize("name", ["mata_ecf21_affirmation.ocr.txt", "mata_ecf21_affirmation.pdf"])
def test_the_mata_filing_yields_every_authority_and_verifies_no_fake(data, name):
    if name.endswith(".pdf") and not shutil.which("tesseract"):
        pytest.skip("install Tesseract to read scans")
    results = mata_verdicts(data, name)
    fakes = [verdict for label, verdict in results if label["finding"].startswith("does_not_exist")]
    assert [label["cite"] for label, verdict in results if verdict is None] == []
    assert (len(results), len(fakes)) == (13, 7)
    assert "verified" not in fakes
    assert results[0] == (results[0][0] | {"cite": "556 U.S. 662"}, "verified")


def test_no_real_citation_is_called_wrong(data):
    counted = verdicts.real(data)
    assert counted.keys() <= {"verified", "unchecked", "suspect"}
    assert counted.get("suspect", 0) <= 0.01 * sum(counted.values())


def test_no_fabricated_citation_is_verified_or_missed(data):
    assert verdicts.fakes(data).keys() <= {"wrong", "suspect", "unchecked"}


def test_ordinary_filings_are_mostly_left_in_peace(data):
    figures = verdicts.filings(data)
    assert figures["cases_verified"] >= 0.2
    assert figures.get("wrong", 0) == 0
    assert figures["suspect"] <= 7


def test_no_citation_of_a_filing_is_given_twice_or_has_a_line_break_in_its_key(data):
    filings = sorted(data.glob("eval/filings/*.txt"))
    assert filings
    for path in filings:
        found = [(citation.start, citation.key) for citation in citeground.extract(citeground.read_document(path))]
        assert len(found) == len(set(found))
        assert [key for _, key in found if key and key != " ".join(key.split())] == []


def test_planted_faults_are_caught_and_sound_citations_pass(data):
    assert min(verdicts.planted(data, every=4).values()) >= 0.98


@pytest.mark.parametrize(
    ("measure", "floor"),
    [
        (extraction.us_passages, 0.98),
        (extraction.ua_passages, 0.97),
        (held_out.us_passages, 0.96),
        (held_out.ua_passages, 0.95),
        (held_out.eu_passages, 0.95),
        (held_out.uk_passages, 0.94),
    ],
)
def test_labelled_passages_are_read(data, measure, floor):
    assert min(measure(data).values()) >= floor


def test_short_forms_in_whole_filings_resolve(data):
    assert held_out.us_short_forms(data)["all"]["right"] >= 0.95
