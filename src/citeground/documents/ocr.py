"""Recognises the text in pictures of pages, with the Tesseract program."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby

from citeground.documents import limits
from citeground.model.document import ScannedWord
from citeground.model.progress import counted

_INSTALL = (
    "Install Tesseract (apt install tesseract-ocr tesseract-ocr-ukr, brew install tesseract tesseract-lang, "
    "or winget install UB-Mannheim.TesseractOCR), put it on PATH, and check the file again."
)
_INSTALL_ENGLISH = "Tesseract is on PATH but does not run or lacks its English data, so install it again."
_INSTALL_UKRAINIAN = (
    "Tesseract found no legible English text there, so install its Ukrainian data (tesseract-ocr-ukr) "
    "if that is the language, or else scan the pages again or check them by eye."
)
_SCAN_AGAIN = "Tesseract found no legible text there, so scan the pages again or check them by eye."
_SPLIT = "Tesseract failed or ran out of time, so split the file or run it through an OCR program first."

# Tesseract's mean confidence, of 100: a clean page scores over 90, a turned or foreign one under 60.
_GOOD = 85
_LEGIBLE = 65
_MOST_WORKERS = 8
_FEWEST_WORDS = 4
_LOOK_ALIKES = str.maketrans("ABCEHIKMOPTXaceiopxy", "АВСЕНІКМОРТХасеіорху")
_LOOK_ALIKE_WORD = re.compile(r"\b[ABCEHIKMOPTXaceiopxy]{1,3}\b")
_FAILURE = (subprocess.SubprocessError, OSError)
_CYRILLIC = re.compile("[а-яіїєґ]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Recognition:
    texts: Sequence[str | None]
    """One for each picture: empty where nothing in it is legible, None where Tesseract could not look."""
    advice: str
    """How to get those read."""
    words: Sequence[Sequence[ScannedWord]] = ()
    """For each picture that was looked at, with offsets into its text."""


@dataclass(frozen=True, slots=True)
class _Reading:
    text: str = ""
    confidence: float = 0
    words: Sequence[ScannedWord] = ()


def can_open(picture: bytes) -> bool:
    """Tesseract takes anything that is not a picture for a list of files to open, so ask this first."""
    return picture.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*")) and len(picture) > 12


def is_prose(text: str) -> bool:
    """False for the word or two that a photograph or a logo yields."""
    return len(text.split()) >= _FEWEST_WORDS


def recognise(pictures: Sequence[Callable[[], bytes]]) -> Recognition:
    """Read each picture. It is drawn only when its turn comes, so that few are in memory at once."""
    program = shutil.which("tesseract")
    if not program or not pictures:
        return Recognition([None] * len(pictures), _INSTALL)
    try:
        tesseract = _Tesseract(program)
    except _FAILURE:
        return Recognition([None] * len(pictures), _INSTALL_ENGLISH)
    if "eng" not in tesseract.languages:
        return Recognition([None] * len(pictures), _INSTALL_ENGLISH)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS))
    try:
        readings = list(counted("Recognising scanned pages", pool.map(tesseract.read, pictures), len(pictures)))
    finally:
        pool.shutdown(cancel_futures=True)
    texts = [reading.text if reading else None for reading in readings]
    words = [reading.words if reading else () for reading in readings]
    if None in texts:
        return Recognition(texts, _SPLIT, words)
    return Recognition(texts, _SCAN_AGAIN if "ukr" in tesseract.languages else _INSTALL_UKRAINIAN, words)


class _Tesseract:
    def __init__(self, program: str) -> None:
        self.program = program
        self.languages = set(self._run(["--list-langs"], b"", seconds=30).split())
        self.deadline = limits.ocr_deadline()

    def read(self, draw: Callable[[], bytes]) -> _Reading | None:
        if time.monotonic() >= self.deadline:
            return None
        try:
            return self._read(draw(), min(self.deadline, time.monotonic() + limits.OCR_SECONDS_A_PAGE))
        except _FAILURE:
            return None

    def _read(self, picture: bytes, deadline: float) -> _Reading:
        best = self._attempt(picture, "eng", deadline, find_rotation=False)
        if best.confidence < _GOOD and "ukr" in self.languages:
            second = self._attempt(picture, "ukr+eng", deadline, find_rotation=True)
            # On an English page the Ukrainian model only adds look-alike letters.
            if len(_CYRILLIC.findall(second.text)) > len(second.text) * 0.1:
                best = max(best, second, key=lambda reading: reading.confidence)
        if best.confidence < _GOOD and not _CYRILLIC.search(best.text):
            turned = self._attempt(picture, "eng", deadline, find_rotation=True)
            best = max(best, turned, key=lambda reading: reading.confidence)
        return best if best.confidence >= _LEGIBLE else _Reading()

    def _attempt(self, picture: bytes, languages: str, deadline: float, *, find_rotation: bool) -> _Reading:
        layout = "1" if find_rotation and "osd" in self.languages else "3"
        options = ["stdin", "stdout", "-l", languages, "--psm", layout, "-c", "tessedit_create_tsv=1"]
        return _parse_table(self._run(options, picture, seconds=deadline - time.monotonic()))

    def _run(self, options: list[str], picture: bytes, *, seconds: float) -> str:
        # Pages already run side by side, and Tesseract's own threads then slow it several times over.
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        command = [self.program, *options]
        done = subprocess.run(command, input=picture, capture_output=True, timeout=seconds, env=environment, check=True)
        return done.stdout.decode("utf-8", "replace")


def _parse_table(table: str) -> _Reading:
    """Each row is a word: its block, paragraph and line (columns 2 to 4), box (6 to 9), confidence and text."""
    rows = [line.split("\t") for line in table.splitlines()]
    words = [row for row in rows if len(row) == 12 and row[0] == "5" and row[11].strip()]
    if not words:
        return _Reading()
    # Tesseract takes each double-spaced line for a paragraph, so only lines are kept apart.
    lines = (_mend(" ".join(word[11] for word in line)) for _, line in groupby(words, lambda word: word[2:5]))
    weighted = sum(float(word[10]) * len(word[11]) for word in words)
    page = next((row for row in rows if row[0] == "1"), None)
    places = list(_places(words, int(page[8]), int(page[9]))) if page else []
    return _Reading("\n".join(lines), weighted / sum(len(word[11]) for word in words), places)


def _places(words: list[list[str]], page_width: int, page_height: int) -> Iterator[ScannedWord]:
    """One character parts each word from the next, and mending keeps a line's length."""
    start = 0
    for word in words:
        left, top, width, height = map(int, word[6:10])
        box = left / page_width, top / page_height, (left + width) / page_width, (top + height) / page_height
        yield ScannedWord(start, start + len(word[11]), box)
        start += len(word[11]) + 1


def _mend(line: str) -> str:
    """With two alphabets to choose from, Tesseract writes "ст. 185 КК" as a Latin "CT. 185 KK"."""
    if len(_CYRILLIC.findall(line)) * 2 <= sum(map(str.isalpha, line)):
        return line
    line = re.sub(r"\bCT\.", "ст.", line)
    return _LOOK_ALIKE_WORD.sub(lambda word: word.group().translate(_LOOK_ALIKES), line)
