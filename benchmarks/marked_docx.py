"""Marks up real Word files, and filings that LibreOffice has converted: does everything survive, and at what cost?"""

import html
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median

import citeground
from benchmarks.data_sets import misses, ratio
from benchmarks.word_markup import NOTES_MARK, changed_parts, letters, our_comments, spanned
from citeground.documents import read_bytes
from citeground.model.report import DocumentReport
from citeground.reports.as_docx import marked_docx

_REAL = "llm_answers/make_whole_ny.docx", "downloads/28.docx"
_FILINGS, _RUNS = 8, 3
_SUPREME_COURTS_YEAR = re.compile(r"(\d U\.S\. [\d, -]+\()(\d{4})\)")
_CAPTION = re.compile(r"\b[A-Z][\w.]+ v\. [A-Z]\w+")


def measure(data: Path, keep_in: Path | None = None) -> dict[str, object]:
    counts, costs, checker = Counter[str](), [], citeground.Checker()
    with tempfile.TemporaryDirectory() as temporary:
        folder = keep_in or Path(temporary)
        files = [*(data / "eval" / name for name in _REAL), *_converted(data, folder)]
        for file in files:
            costs.append(_mark(file, folder / f"{file.stem}.checked.docx", checker, counts))
        _convert(sorted(folder.glob("*.checked.docx")), "pdf", folder)
        opened = len(list(folder.glob("*.checked.pdf")))
    cost = {"median": median(costs), "worst": max(costs)}
    return {"files": len(files), "opened by LibreOffice": opened, **counts, "writing / checking": cost}


def _converted(data: Path, folder: Path) -> list[Path]:
    """Captions are set in italics, and some years are made wrong, so that there is something to correct."""
    chance = random.Random(0)
    for filing in chance.sample(sorted((data / "eval/filings").glob("*.txt")), _FILINGS):
        blocks = re.split(r"\n\s*\n", filing.read_text(encoding="utf-8"))
        body = "".join(f"<p>{html.escape(' '.join(block.split()))}</p>" for block in blocks)
        body = _SUPREME_COURTS_YEAR.sub(lambda year: f"{year[1]}{int(year[2]) - chance.choice((0, 7))})", body)
        page = '<meta charset="utf-8">' + _CAPTION.sub(r"<i>\g<0></i>", body)
        (folder / f"{filing.stem}.html").write_text(f"<html>{page}</html>", encoding="utf-8")
    pages = sorted(folder.glob("*.html"))
    _convert(pages, "docx:MS Word 2007 XML", folder)
    return [page.with_suffix(".docx") for page in pages]


def _convert(files: list[Path], to: str, folder: Path) -> None:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", to, "--outdir", folder, *files]
    subprocess.run(command, check=True, capture_output=True)


def _mark(file: Path, output: Path, checker: citeground.Checker, counts: Counter[str]) -> float:
    def check(content: bytes) -> DocumentReport:
        return checker.check(read_bytes(content, file.name)).documents[0]

    original = file.read_bytes()
    report = check(original)
    output.write_bytes(marked := marked_docx(original, report))
    text, spans, again = report.document.text, spanned(marked), check(marked)
    cited = {letters(text[each.full_start or each.start : each.full_end or each.end]) for each in report.citations}
    cited.update(NOTES_MARK for each in report.citations if report.document.footnote_at(each.start))
    astray = [span for span in list(spans.values())[1:] if span not in cited]
    fixed = Counter((at, f.rule) for at, each in enumerate(report.citations) for f in each.findings if f.fix)
    before, after = _findings(report), _findings(again)
    faults = {
        "parts changed": changed_parts(original, marked),
        "comments off their citation": astray,
        "findings left after accepting": list((after - (before - fixed)) & fixed),
        "findings added by accepting": list(after - before),
        "comments repeated": list(our_comments(marked_docx(marked, again)))[len(spans) :],
    }
    counts.update({"comments": len(spans), "tracked changes": fixed.total()})
    for name, found in faults.items():
        counts[name] += len(found)
        if found:
            misses.info("%s: %s: %s", file.name, name, found)
    return ratio(_seconds(lambda: marked_docx(original, report)), _seconds(lambda: check(original))) or 0


def _findings(report: DocumentReport) -> Counter[tuple[int, str]]:
    return Counter((at, finding.rule) for at, each in enumerate(report.citations) for finding in each.findings)


def _seconds(work: Callable[[], object]) -> float:
    """Of processor time, with the index already loaded, which is when a check is cheapest."""
    times = []
    for _ in range(_RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
