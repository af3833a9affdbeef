import csv
import io
import json
import os
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeground
from citeground.documents import limits, read_bytes
from citeground.documents.attachments import as_one_text
from citeground.model.errors import DocumentError
from tests.documents.making import FALSE, HOLDERS, SOUND, WORD_PERFECT, message, odt, pdf, zipped


def flags(report):
    return [(each.document.source, c.key) for each in report.documents for c in each.citations if c.verdict.is_flag]


def causes(document):
    return {error.source: error.cause for error in document.skipped}


@pytest.mark.parametrize("name", HOLDERS)
def test_each_file_inside_is_checked_or_named(name):
    report = citeground.check(read_bytes(HOLDERS[name]({"brief.md": FALSE, "reply.wpd": WORD_PERFECT}), name))
    assert flags(report) == [(f"{name}/brief.md", "us:28 U.S.C. § 9391")]
    assert [(error.source, "WordPerfect" in error.cause) for error in report.errors] == [(f"{name}/reply.wpd", True)]
    for format in ("text", "json", "html", "csv"):
        assert f"{name}/reply.wpd" in citeground.render(report, format)


def test_files_are_found_however_they_are_nested():
    data = zipped({"in/a.eml": message(files={"a.pdf": pdf(files={"b.txt": FALSE, "c.xyz": "?"})}).as_bytes()})
    document = read_bytes(data, "a.zip")
    sources = ["a.zip/in/a.eml", "a.zip/in/a.eml/a.pdf", "a.zip/in/a.eml/a.pdf/b.txt"]
    assert [each.document.source for each in citeground.check(document).documents] == sources
    assert list(causes(document)) == ["a.zip/in/a.eml/a.pdf/c.xyz"]


def test_only_hidden_and_lock_files_are_passed_over():
    names = ["__MACOSX/._a.md", ".DS_Store", "in/~$a.docx", "Thumbs.db", "./a.md", "../b.md", "in\\c.md"]
    document = read_bytes(zipped(dict.fromkeys(names, SOUND)), "a.zip")
    assert [part.source for part in document.parts] == ["a.zip/./a.md", "a.zip/../b.md", "a.zip/in/c.md"]
    assert not document.skipped


def test_a_zip_with_nothing_readable_names_each_cause():
    with pytest.raises(DocumentError, match=r"reply.wpd \(a WordPerfect.*empty.txt \(empty"):
        read_bytes(zipped({"reply.wpd": WORD_PERFECT, "empty.txt": ""}), "a.zip")


def test_an_encrypted_or_oddly_packed_file_is_named():
    data = bytearray(zipped({"locked.md": FALSE, "open.md": SOUND}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "encrypted" in causes(read_bytes(bytes(data), "a.zip"))["a.zip/locked.md"]
    with pytest.raises(DocumentError, match="other than Deflate"):
        read_bytes(zipped({"a.md": SOUND}, ZIP_BZIP2), "a.zip")


@pytest.mark.parametrize(
    ("limit", "most", "unit"),
    [
        ("MAX_UNZIPPED_BYTES", 25_000, "once unzipped"),
        ("MAX_CHARACTERS", 25_000, "char"),
        ("MAX_ATTACHMENTS", 5, "files"),
    ],
)
def test_nested_archives_share_one_limit(monkeypatch, limit, most, unit):
    monkeypatch.setattr(limits, limit, most)
    data = zipped({f"{number}.zip": zipped({"a.txt": "word " * 2000}) for number in range(3)})
    for _ in range(2):  # The count starts again with each file.
        document = read_bytes(data, "a.zip")
        [cause] = causes(document).values()
        assert len(document.attachments) == 2
        assert f"over the limit of {most:,}" in cause
        assert unit in cause


def test_an_archive_s_files_share_the_limit_on_citations(monkeypatch):
    monkeypatch.setattr("citeground.jurisdictions.scanning.limits.MOST_CITATIONS", 1)
    with pytest.raises(DocumentError, match=r"a\.zip: over the limit of 1 citations"):
        citeground.check(read_bytes(zipped({"a.md": SOUND, "b.md": SOUND}), "a.zip"))


@pytest.mark.parametrize("command", ["check", "extract"])
def test_a_file_with_too_many_citations_does_not_stop_the_others(monkeypatch, run, command):
    monkeypatch.setattr("citeground.jurisdictions.scanning.limits.MOST_CITATIONS", 1)
    ran = run(command, "in", "--format", "json", files={"in/a.md": SOUND + FALSE, "in/b.md": SOUND})
    sources = [[each["source"][3:] for each in json.loads(ran.out)[key]] for key in ("errors", "documents")]
    assert (ran.status, sources) == (2, [["a.md"], ["b.md"]])


def test_a_bomb_is_refused_by_its_stated_size_before_it_is_unzipped():
    data = bytearray(zipped({"a.txt": "a"}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (4_000_000_000).to_bytes(4, "little")
    with pytest.raises(DocumentError, match="500,000,000 bytes once unzipped"):
        read_bytes(bytes(data), "a.zip")


def test_nesting_has_a_limit():
    data = SOUND.encode()
    for _ in range(limits.MAX_DEPTH):
        data = zipped({"a": data})
    assert read_bytes(data, "a.zip").parts[0].text == SOUND
    with pytest.raises(DocumentError, match="5 levels deep"):
        read_bytes(zipped({"a": data}), "a.zip")


def test_extract_says_which_files_its_offsets_cannot_point_into():
    with pytest.warns(UserWarning, match="a.pdf/brief.md, a.pdf/reply.wpd"):
        found = citeground.extract(read_bytes(pdf(files={"brief.md": FALSE, "reply.wpd": WORD_PERFECT}), "a.pdf"))
    assert [citation.key for citation in found] == ["us:380 U.S. 460"]


def test_as_one_text_every_file_is_there_or_named_in_a_finding():
    data = zipped({"a.pdf": pdf(), "b.md": FALSE, "reply.wpd": WORD_PERFECT})
    report = citeground.check(as_one_text(read_bytes(data, "a.zip")))
    assert [(c.key, c.page) for c in report.citations] == [("us:380 U.S. 460", 1), ("us:28 U.S.C. § 9391", 2)]
    assert any("reply.wpd was not read: a WordPerfect" in finding.message for finding in report.findings)


@pytest.mark.parametrize("command", ["check", "extract"])
@pytest.mark.parametrize("name", HOLDERS)
def test_a_skipped_attachment_never_leaves_a_zero_status(run, name, command):
    assert run(command, name, files={name: HOLDERS[name]({"a.md": SOUND})}).status == 0
    ran = run(command, name, "--format", "json", files={name: HOLDERS[name]({"a.md": SOUND, "b.wpd": WORD_PERFECT})})
    assert (ran.status, [error["source"] for error in json.loads(ran.out)["errors"]]) == (2, [f"{name}/b.wpd"])
    assert "b.wpd: a WordPerfect" in ran.err


def test_a_folder_s_other_files_are_named_and_counted(run):
    files = {"in/a.md": SOUND, "in/b.wpd": WORD_PERFECT, "in/c.xyz": FALSE, "in/.hidden": FALSE, "in/~$a.docx": "x"}
    ran = run("check", "in", files=files)
    assert ran.status == 2
    assert "FILES NOT CHECKED (2)" in ran.out
    rows = csv.DictReader(io.StringIO(run("check", "in", "--format", "csv").out.lstrip("\ufeff")))
    assert [(row["source"][3:], row["verdict"]) for row in rows][1:] == [("b.wpd", "unchecked"), ("c.xyz", "unchecked")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_links_are_followed_once_and_a_pipe_is_not_waited_for(run, tmp_path):
    run("--help", files={"in/a.md": SOUND, "elsewhere/b.md": FALSE})
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    (tmp_path / "in/broken.md").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "in/pipe")
    report = json.loads(run("check", "in", "--format", "json").out)
    assert [each["source"] for each in report["documents"]] == ["in/a.md", "in/linked/b.md"]
    assert [each["source"] for each in report["errors"]] == ["in/broken.md", "in/pipe"]


def test_a_subfolder_that_may_not_be_opened_is_named(run, monkeypatch):
    def refusing(path, scandir=os.scandir):  # File modes do not bind root.
        if str(path).endswith("sealed"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    run("--help", files={"in/a.md": SOUND, "in/sealed/b.md": FALSE})
    monkeypatch.setattr(os, "scandir", refusing)
    monkeypatch.setattr(os, "access", lambda path, _: not str(path).endswith("sealed"))
    ran = run("check", "in")
    assert (ran.status, "sealed: permission denied" in ran.err) == (2, True)


SAMPLES = {name: make({"a.md": SOUND}) for name, make in HOLDERS.items()} | {"a.odt": odt(f"<text:p>{SOUND}</text:p>")}


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=4)), min_size=1, max_size=4))
def test_damage_gives_a_document_or_a_document_error(name, edits):
    content = bytearray(SAMPLES[name])
    for place, patch in edits:
        start = int(place * len(content))
        content[start : start + len(patch)] = patch
    try:
        source = read_bytes(bytes(content), name).source
    except DocumentError as error:
        source = error.source
    assert source == name


def test_of_many_files_that_cannot_be_read_only_the_first_are_named():
    with pytest.raises(DocumentError, match=r"4\.wpd \([^()]+\), and 95 more$"):
        read_bytes(zipped({f"{number}.wpd": WORD_PERFECT for number in range(100)}), "all.zip")
