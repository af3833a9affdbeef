"""Marks each real PDF: its cost beside the check, whether the highlights cover the citations, and what survives."""

import ctypes
import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as raw

import citeground
from benchmarks.data_sets import misses
from citeground.documents import read_bytes

_RUNS, _SECONDS = 3, 1.5


def highlighted(page: pdfium.PdfPage) -> Iterator[str]:
    """The text under each highlight, found from its corners alone."""
    layer = page.get_textpage()
    for place in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, quad, lines = raw.FPDFPage_GetAnnot(page, place), raw.FS_QUADPOINTSF(), []
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_HIGHLIGHT:
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, line, ctypes.byref(quad))
                xs, ys = (quad.x1, quad.x4), (quad.y1, quad.y4)
                inset = (max(ys) - min(ys)) * 0.15  # Close lines reach into each other's boxes.
                lines.append(layer.get_text_bounded(min(xs), min(ys) + inset, max(xs), max(ys) - inset).strip())
            yield " ".join(lines)
        raw.FPDFPage_CloseAnnot(annotation)


def measure(data: Path, pattern: str = "**/*.pdf") -> dict[str, object]:
    """The check is timed with its reading, and with no start-up. Each time is the best of a few runs."""
    checker, ratios, counts = citeground.Checker(), [], Counter[str]()
    for path in sorted((data / "eval").glob(pattern)):
        checks, marks = [], []
        while len(checks) < _RUNS and sum(checks) < _SECONDS:
            start = _cpu()
            report = checker.check(document := citeground.read_document(path))
            middle = _cpu()
            marked = citeground.render_file(report, "pdf", path)
            checks.append(middle - start)
            marks.append(_cpu() - middle)
        ratios.append(min(marks) / min(checks))
        misses.info("%s: %.2f of %.2f s", path.name, ratios[-1], min(checks))
        counts["files"] += 1
        counts["read the same when marked"] += read_bytes(marked, document.source) == document
        pages = [_letters(" ".join(highlighted(page))) for page in pdfium.PdfDocument(marked)]
        scanned = {document.page_at(word.start) for word in document.scanned_words}
        for each in report.documents[0].citations:
            if each.verdict != "verified" and each.page not in scanned:
                words = re.findall(r"\w+", each.text)
                is_covered = _letters(words[0]) in pages[each.page - 1] and (
                    _letters(each.text) in pages[each.page - 1] or document.page_at(each.end - 1) != each.page
                )
                counts["citations to mark"] += 1
                counts["highlighted"] += is_covered
                if not is_covered:
                    misses.info("%s, page %s: %r", path.name, each.page, each.text)
    return {**counts, "median cost": round(median(ratios), 2), "highest cost": round(max(ratios), 2)}


def _cpu() -> float:
    """With that of Tesseract."""
    return time.process_time() + os.times().children_user


def _letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", text)
