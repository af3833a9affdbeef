from io import BytesIO

import docx
import pypdfium2 as pdfium
import pytest

from citeground.cli import check
from tests.documents.making import FALSE, SOUND, pdf


def word(text):
    file = docx.Document()
    file.add_paragraph(text)
    file.save(output := BytesIO())
    return output.getvalue()


FILES = {"a.pdf": pdf(FALSE), "b.pdf": pdf(SOUND), "a.docx": word(FALSE), "b.docx": word(SOUND), "in/a.txt": FALSE}


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("a.pdf -o out.pdf", 1),
        ("b.pdf -o out.pdf", 0),
        ("a.docx -o out.docx", 1),
        ("b.docx -o out.docx", 0),
        ("in --format exhibit -o in/out.docx", 1),
    ],
)
def test_the_file_is_written_and_a_second_run_replaces_it(run, tmp_path, command, status):
    first, second = run("check", *command.split(), files=FILES), run("check", *command.split())
    assert first == second
    assert first[:2] == (status, "")
    assert (tmp_path / command.split()[-1]).read_bytes().startswith(b"%PDF" if ".pdf" in command else b"PK")


@pytest.mark.parametrize("command", ["a.docx -o out.docx", "a.pdf --format exhibit -o out.docx", "a.pdf -o out.pdf"])
def test_a_result_that_was_edited_is_never_replaced(run, tmp_path, command):
    run("check", *command.split(), files=FILES)
    output = tmp_path / command.split()[-1]
    if output.suffix == ".docx":
        file = docx.Document(output)
        file.add_paragraph("An afternoon's work.")
        file.save(output)
    else:
        # A viewer saves a new comment by adding to the end of the file.
        output.write_bytes(output.read_bytes() + b"\n% A reader's note.\n")
    edited = output.read_bytes()
    status, _, err = run("check", *command.split())
    assert (status, "may hold your edits" in err, output.read_bytes()) == (2, True, edited)


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("a.pdf --format pdf", "--output checked.pdf"),
        ("a.pdf --format exhibit -o out.pdf", "--output exhibit.docx"),
        ("a.pdf --format html -o out.pdf", "a report is text, JSON, CSV or HTML"),
        ("a.pdf b.pdf -o out.pdf", "one file"),
        ("in -o out.pdf", "one file"),
        ("a.pdf -o out.docx", "name the output .pdf"),
        ("in/a.txt -o out.pdf", "save it as PDF first"),
        ("missing.pdf -o out.pdf", "no such file"),
        ("missing.pdf --format exhibit -o out.docx", "no such file"),
        ("a.pdf -o a.pdf", "one of the inputs"),
        ("a.pdf -o b.pdf", "not overwritten"),
        ("a.docx -o b.docx", "not overwritten"),
        ("a.pdf --format exhibit -o b.docx", "not overwritten"),
    ],
)
def test_bad_usage_is_explained_and_writes_nothing(run, tmp_path, command, complaint):
    status, _, said = run("check", *command.split(), files=FILES)
    assert status == 2
    assert complaint in said
    assert not list(tmp_path.glob("out.*"))
    assert all((tmp_path / name).read_bytes() == data for name, data in FILES.items() if isinstance(data, bytes))


def test_a_file_saved_again_during_the_check_is_marked_as_it_was_checked(run, tmp_path, monkeypatch):
    render = check.render_file

    def after_a_save(*arguments):
        (tmp_path / "a.pdf").write_bytes(FILES["b.pdf"])
        return render(*arguments)

    monkeypatch.setattr(check, "render_file", after_a_save)
    run("check", "a.pdf", "-o", "out.pdf", files=FILES)
    assert pdfium.PdfDocument(tmp_path / "out.pdf")[0].get_textpage().get_text_range() == FALSE


def test_a_marked_copy_is_said_to_be_read_with_its_changes_accepted(run):
    brief = word("Hanna v. Plumer, 380 U.S. 460 (1956), governs. So does Mapp v. Ohio, 367 U.S. 643 (1916).")
    assert "tracked" not in run("check", "a.docx", "-o", "out.docx", files={"a.docx": brief}).err
    again = run("check", "out.docx")
    assert (again.status, "2 tracked changes are pending, and were read as if accepted." in again.out) == (0, True)
