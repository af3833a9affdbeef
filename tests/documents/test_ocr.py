import subprocess

import pytest

from citeground.documents import ocr


@pytest.fixture
def recognise(monkeypatch):
    """Runs OCR against a stand-in for Tesseract that has these languages and reads this line."""

    def run(line, languages="eng", confidence=95):
        rows = (f"5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t{confidence}\t{word}" for word in line.split())
        table = "\n".join(rows)

        def answer(command, **_):
            output = languages if "--list-langs" in command else table
            return subprocess.CompletedProcess(command, 0, output.encode())

        monkeypatch.setattr(ocr.shutil, "which", lambda name: name)
        monkeypatch.setattr(ocr.subprocess, "run", answer)
        return ocr.recognise([bytes])

    return run


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("Суд застосував CT. 185 KK України", "Суд застосував ст. 185 КК України"),
        ("74 S. CT. 686, a case", "74 S. CT. 686, a case"),
    ],
)
def test_latin_look_alikes_are_mended_only_in_ukrainian_lines(recognise, line, mended):
    assert recognise(line).texts == [mended]


def test_a_doubtful_reading_is_dropped_and_the_missing_language_named(recognise):
    recognition = recognise("Cyg 3actocyBaB", confidence=40)
    assert recognition.texts == [""]
    assert "tesseract-ocr-ukr" in recognition.advice


def test_an_installation_without_english_is_named(recognise):
    recognition = recognise("text", languages="osd")
    assert recognition.texts == [None]
    assert "English data" in recognition.advice
