import shutil
import subprocess
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont


@pytest.fixture(scope="session")
def tesseract():
    """The languages that Tesseract has."""
    program = shutil.which("tesseract")
    if not program:
        pytest.skip("install Tesseract")
    return subprocess.run([program, "--list-langs"], capture_output=True, check=True).stdout.decode().split()


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture(scope="session")
def photograph():
    """Makes a PNG of lines of text, as a scanner would at 200 dots an inch."""

    def make(lines, *, size=(1700, 2200), turn=0, font=None):
        image = Image.new("L", size, 245)
        for index, line in enumerate(lines):
            place = (100, 200 + 60 * index)
            ImageDraw.Draw(image).text(place, line, fill=0, font=font or ImageFont.load_default(36))
        file = BytesIO()
        image.rotate(turn, expand=True).save(file, "PNG")
        return file.getvalue()

    return make
