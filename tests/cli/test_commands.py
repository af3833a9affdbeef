import json
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from citeground import Document

SOUND = "Hanna v. Plumer, 380 U.S. 460 (1965)."
UNCHECKED = "Doe v. Roe, 2020 WL 123456."
WRONG = "Doe v. Roe, 12 F.5th 345."


@pytest.mark.parametrize(
    ("text", "plain", "strict", "allowing"),
    [
        (SOUND, 0, 0, 0),
        ("No law.", 0, 0, 0),
        (UNCHECKED, 3, 1, 0),
        (f"A rule “must always yield to the custom of the county.” {SOUND}", 3, 1, 0),
        ("One court has said that “a rule must always yield to the custom of the county.”", 3, 1, 0),
        (WRONG, 1, 1, 1),
        (f"{UNCHECKED} {WRONG}", 1, 1, 1),
    ],
)
def test_exit_status(run, text, plain, strict, allowing):
    options = [], ["--strict"], ["--allow-unchecked"]
    assert [run("check", "a.txt", *each, files={"a.txt": text}).status for each in options] == [plain, strict, allowing]


def test_a_page_that_was_not_read_is_not_checked(run, monkeypatch):
    half_read = Document(text=SOUND, page_starts=(0, len(SOUND)), unreadable_pages=(2,), unreadable_advice="Scan it.")
    monkeypatch.setattr("citeground.cli.check.read_all", lambda *_: [half_read])
    assert [run("check", "a.pdf", *each).status for each in ([], ["--strict"], ["--allow-unchecked"])] == [3, 1, 0]


def test_a_file_that_was_not_read_is_never_allowed(run):
    assert run("check", "a.txt", "b.txt", "--allow-unchecked", files={"a.txt": UNCHECKED, "b.txt": b""}).status == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.txt", b"", "empty"), ("a.pdf", b"%PDF-1.7 cut short", "PDF"), ("a.bin", bytes(range(256)), "save it as")],
)
def test_a_bad_file_gets_one_line_and_the_others_are_still_reported(run, name, content, cause):
    status, output, errors = run("check", name, "b.txt", "--format", "json", files={name: content, "b.txt": WRONG})
    [line] = errors.splitlines()
    report = json.loads(output)
    assert (status, name in line, cause in line) == (2, True, True)
    assert [document["source"] for document in report["documents"]] == ["b.txt"]
    assert [error["source"] for error in report["errors"]] == [name]


def test_a_scan_that_cannot_be_read_is_never_clean(run, tmp_path, monkeypatch):
    picture = Image.new("L", (850, 1100), "white")
    ImageDraw.Draw(picture).multiline_text((80, 80), f"{SOUND}\n" * 30, font_size=24)
    picture.save(tmp_path / "scan.pdf")
    monkeypatch.setenv("PATH", "")

    status, output, errors = run("check", "scan.pdf", "--format", "json")

    assert status == 2
    assert [finding["rule"] for finding in json.loads(output)["documents"][0]["findings"]] == ["no-text"]
    assert "Tesseract" in errors


def test_a_folder_gives_its_documents_but_not_its_litter(run):
    files = {"in/b.TXT": SOUND, "in/a.md": SOUND, "in/~$a.docx": b"lock", "in/.hidden.txt": WRONG, "in/Thumbs.db": b"x"}
    status, output, _ = run("check", "in", "--format", "json", files=files)
    assert (status, [d["source"][3:] for d in json.loads(output)["documents"]]) == (0, ["a.md", "b.TXT"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.pdf"], "no such file"),
        (["empty"], "no documents"),
        (["a.txt", "--as-of", "01/02/2024"], "YYYY-MM-DD"),
        (["a.txt", "--corpus", "typo"], "no such corpus"),
        (["a.txt", "--strict", "--allow-unchecked"], "give only one"),
        (["a.txt", "--format", "yaml"], "yaml"),
        (["a.txt", "--output", "a.txt"], "one of the inputs"),
        ([".", "--output", "a.txt"], "one of the inputs"),
        (["a.txt", "--output", "report.pdf"], "report.html"),
        (["a.txt", "--output", "no/such/report.html"], "cannot be written"),
    ],
)
def test_bad_usage_names_its_cause_and_harms_nothing(run, tmp_path, arguments, cause):
    status, _, errors = run("check", *arguments, files={"a.txt": SOUND, "empty/.DS_Store": b"x"})
    assert (status, cause in errors) == (2, True)
    assert (tmp_path / "a.txt").read_text() == SOUND


def test_the_outputs_suffix_picks_its_format(run, tmp_path):
    status, output, errors = run("check", "a.txt", "-o", "report.html", files={"a.txt": WRONG})
    assert (status, output, "1 wrong" in errors) == (1, "", True)
    assert (tmp_path / "report.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_as_of_reaches_the_checks(run):
    files = {"a.txt": "Roe v. Wade, 410 U.S. 113 (1973)"}
    assert (run("check", "a.txt", "--as-of", "2000-01-01", files=files)[0], run("check", "a.txt")[0]) == (0, 1)


def test_extract_lists_citations_without_verdicts(run):
    status, output, _ = run("extract", "a.txt", "--format", "json", files={"a.txt": WRONG})
    [citation] = json.loads(output)["documents"][0]["citations"]
    assert (status, citation["key"]) == (0, "us:12 F.5th 345")
    assert citation.keys().isdisjoint({"verdict", "checks", "findings"})
    assert "us:12 F.5th 345" in run("extract", "a.txt")[1]


def test_standard_input_and_output_are_utf_8_in_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "citeground", "check", "-", "--format", "json"]
    run = subprocess.run(command, input="ст. 40 КЗпП".encode(), capture_output=True, env=environment, check=True)
    [citation] = json.loads(run.stdout)["documents"][0]["citations"]
    assert (citation["text"], citation["verdict"]) == ("ст. 40 КЗпП", "verified")
