"""Checks against real downloads: which authority each file is, whose words it has, and what that costs."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import citeground
from benchmarks.data_sets import Row, misses, read_rows
from benchmarks.support import claims_in, corpus_with

# What a lawyer would put in each citation's parentheses, which the labels leave out. Model-written.
_DATED = {
    "01": "2014", "03": "2014", "04": "1982", "06": "2007", "07": "2009", "08": "1957", "10": "9th Cir. 2025",
    "11": "9th Cir. 2023", "14": "9th Cir. 2017", "15": "9th Cir. 2014", "17": "9th Cir. Dec. 17, 2019",
    "18": "1st Cir. 2020", "19": "5th Cir. Mar. 16, 2022", "20": "C.D. Cal. Aug. 5, 2016",
    "22": "Mo. Ct. App. Jan. 19, 2021", "24": "D.C. Cir. 2017", "25": "Md. 1986", "26": "1922", "27": "4th Cir. 2023",
}  # fmt: skip
_SENTENCE = re.compile(r"(?<=[a-z]{3}\. )[A-Z][a-z]+(?:,? [A-Za-z]+){11,40}(?=\. )")
_INVENTED = "every lighthouse keeper is entitled to a second opinion on the colour of the tide"
_FROM_EACH, _PDFS = 10, 60


def _cited(label: Row) -> str:
    dated = _DATED.get(label["file"][:2])
    number = label["cite"] or f"No. {label['docket']}"
    return f"{label['name']}{'' if number.startswith('[') else ','} {number}" + (f" ({dated})" if dated else "")


def matching(data: Path) -> dict[str, object]:
    """One brief cites them all. Each quotes sentences drawn from its file's plain text, and an invented one."""
    folder = data / "eval/downloads"
    labels, lines, wanted = list(read_rows(folder / "labels.jsonl")), [], []
    for label in labels:
        text = " ".join(citeground.read_document(folder / label["file"]).text.split())
        true = random.Random(0).sample(found := _SENTENCE.findall(text), min(_FROM_EACH, len(found)))
        lines += [f"It says, “{words}.” {_cited(label)}." for words in (*true, _INVENTED)]
        wanted += [(label["file"], "matched")] * len(true) + [(label["file"], "not-found")]
    report = citeground.check("\n\n".join(lines), authorities=folder)
    files = {label["file"]: citeground.extract(_cited(label))[0].key for label in labels}
    used = {Path(each.source).name: each.keys for each in report.documents[0].files}
    statuses = Counter[str]()
    listed = {report.documents[0].document.text.count("\n\n", 0, each.start): each.status for each in report.quotations}
    for number, (file, status) in enumerate(wanted):
        statuses[f"{'true' if status == 'matched' else 'invented'}, {listed.get(number, 'not listed')}"] += 1
        if listed.get(number) != status:
            misses.info("%s: %s: %s", file, listed.get(number), lines[number])
    verdicts = {
        each.key: each.verdict
        for each in citeground.check(". ".join(map(_cited, labels)), authorities=folder).citations
    }
    return {
        "files": len(files),
        "matched": sum(used[file] == (key,) for file, key in files.items()),
        "matched_to_another": sum(bool(set(used[file]) - {key}) for file, key in files.items()),
        "sentences": dict(statuses),
        "verdicts_with_no_quotation": dict(Counter(map(str, verdicts.values()))),
    }


def beside_a_table(data: Path) -> dict[str, object]:
    """The opinions of the labelled claims, as a plain folder and as an imported table."""
    claims, same = list(claims_in(data / "eval/support")), Counter[bool]()
    with tempfile.TemporaryDirectory() as folder:
        table, plain = citeground.Checker(corpus=corpus_with(claims, Path(folder))), citeground.Checker()
        for claim in claims:
            imported = table.check(claim.text).quotations
            for one, other in zip(
                imported, plain.check(claim.text, authorities=claim.opinion.parent).quotations, strict=True
            ):
                same[one == other] += 1
                if one != other:
                    misses.info(
                        "%s: %s from the table, %s from %s", claim.id, one.status, other.status, claim.opinion.name
                    )
    return {"quotations": same.total(), "the_same": same[True]}


def cost(data: Path) -> dict[str, object]:
    """A 50-page brief against 60 PDFs, which are copies of the real ones. Each command is a new process."""
    real = sorted((data / "eval/downloads").glob("*.pdf"))
    with tempfile.TemporaryDirectory() as name:
        folder, brief = Path(name, "cases"), Path(name, "brief.txt")
        folder.mkdir()
        for number in range(_PDFS):
            (folder / f"{number}.pdf").write_bytes(real[number % len(real)].read_bytes() + b"\n" * number)
        labels = read_rows(data / "eval/downloads/labels.jsonl")
        quoting = "".join(f"It says, “{_INVENTED}.” {_cited(label)}.\n" for label in labels)
        brief.write_text(next(data.glob("eval/filings/boehringer-*.txt")).read_text("utf-8") + quoting, "utf-8")
        read = f"import citeground, glob; [citeground.read_document(f) for f in glob.glob({json.dumps(f'{folder}/*')})]"
        check = ["-m", "citeground", "check", str(brief)]
        runs = ["-c", read], check, *[[*check, "--authorities", str(folder)]] * 2
        reading, plain, first, second = (_seconds(each, Path(name, "cache")) for each in runs)
    return {
        "seconds": [round(each, 2) for each in (reading, plain, first, second)],
        "first_to_reading": round(first / reading, 2),
        "second_to_a_plain_check": round(second / plain, 2),
    }


def _seconds(arguments: Sequence[str], cache: Path) -> float:
    """Of CPU."""
    before = os.times()
    subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"CITEGROUND_CACHE": str(cache)},
        capture_output=True,
        check=False,
    )
    return sum(os.times()[2:4]) - sum(before[2:4])
