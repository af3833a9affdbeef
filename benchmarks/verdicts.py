"""Verdicts on citations whose truth is known, and on ordinary filings."""

import random
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

import citeground
from benchmarks.data_sets import misses, ratio, read_rows
from index_build.us_bad_law import TABLE

_CODES = {"435-15": "ЦК", "2341-14": "КК", "2947-14": "СК", "322-08": "КЗпП", "2768-14": "ЗК"}
_SAVED_ON = date(2025, 9, 22)
_DRAWS = 1000
_CONTEXT = 100


def real(data: Path) -> dict[str, int]:
    """Real citations, a fifth of which CourtListener's look-up misses."""
    return _count((row["citation"] for row in read_rows(data / "eval/existence/real.jsonl")), ("verified", "unchecked"))


def fakes(data: Path) -> dict[str, int]:
    """Citations that courts found to be fabricated."""
    citations = (row["citation"] for row in read_rows(data / "eval/existence/fakes.jsonl"))
    return _count(citations, ("wrong", "suspect", "unchecked"))


def filings(data: Path) -> dict[str, object]:
    checker = citeground.Checker()
    reports = [checker.check(citeground.read_document(path)) for path in sorted(data.glob("eval/filings/*.txt"))]
    full = [citation for report in reports for citation in report.citations if citation.form == "full"]
    for citation in full:
        if citation.verdict.is_flag:
            misses.info("%s %s: %s", citation.name or "", citation.label, citation.findings[0].message)
    cases = [citation.verdict == "verified" for citation in full if citation.kind == "case"]
    return {
        "citations": len(full),
        "cases_verified": ratio(sum(cases), len(cases)),
        **Counter(c.verdict.value for c in full),
    }


def ua_decisions(data: Path) -> dict[str, int]:
    """Real Ukrainian decisions, each as of its own date. Nearly all that a court cites is sound."""
    checker, rows = citeground.Checker(), read_rows(data / "ua/decisions.jsonl.xz")
    counted = Counter(dict.fromkeys(("verified", "unchecked", "suspect", "wrong"), 0))
    for row in rows:
        text, day = row["text"], date.fromisoformat(row["date"]) if row["date"] else None
        for cited in checker.check(text, as_of=day).citations:
            counted[cited.verdict.value] += 1
            if cited.verdict.is_flag:
                context = " ".join(text[max(0, cited.start - _CONTEXT) : cited.end + _CONTEXT].split())
                misses.info("%s, %s, %s: %s %r", row["id"], day, cited.verdict, cited.findings[0].message, context)
    return {"decisions": len(rows), "citations": counted.total(), **counted}


def planted(data: Path, every: int = 1) -> dict[str, float | None]:
    """The share that comes out right, of citations inside the index's coverage that are sound or have one fault."""
    draw = random.Random(0)
    overruled = {row["overruled"]["cite"] for row in read_rows(data / "us/index/overruled.jsonl.xz")}
    overruled |= {row["cite"] for row in tomllib.loads(TABLE.read_text(encoding="utf-8"))["cases"]}
    decided = {row["us_cite"]: row["date"] for row in read_rows(data / "us/index/us_reports.jsonl.xz") if row["date"]}
    cases = [
        row
        for row in read_rows(data / "us/index/loc_us_reports.jsonl.xz")
        if row["volume"] >= 330 and row["page"] < 700 and row["id_matches_cite"] and row["year"]
        if " v. " in row["name"] and row["cite"] not in overruled
        # The Library sometimes gives the year of the term, and a citation with that year is not sound.
        if decided.get(row["cite"], str(row["year"])).startswith(str(row["year"]))
    ]
    pairs = [draw.sample(cases, 2) for _ in range(_DRAWS)]
    acts = [act for act in read_rows(data / "ua/codes_2025_article_lists.jsonl.xz") if act["nreg"] in _CODES]
    live, gone = (
        [
            f"стаття {number} {_CODES[act['nreg']]} України"
            for act in acts
            for number in act[held]
            if number not in act[other]
        ]
        for held, other in (("articles", "excluded"), ("excluded", "articles"))
    )
    sound = {"us_sound": [f"{a['name']}, {a['cite']} ({a['year']})" for a, _ in pairs], "ua_sound": live}
    faulty = {
        "us_other_name": [f"{b['name']}, {a['cite']} ({a['year']})" for a, b in pairs],
        "us_other_year": [f"{a['name']}, {a['cite']} ({a['year'] + draw.choice((-9, -4, 4, 9))})" for a, _ in pairs],
        "us_other_page": [
            f"{a['name']}, {a['volume']} U.S. {a['page'] + draw.randint(2, 9)} ({a['year']})" for a, _ in pairs
        ],
        "ua_invented": [
            f"стаття {draw.randint(1400, 3000)} {draw.choice(list(_CODES.values()))} України" for _ in pairs
        ],
        "ua_repealed": gone,
    }
    figures = {}
    for kind, texts in ((kind, texts[::every]) for kind, texts in (sound | faulty).items()):
        expected = ("verified",) if kind in sound else ("wrong", "suspect")
        counted = _count(texts, expected, _SAVED_ON)
        figures[kind] = ratio(sum(counted.get(verdict, 0) for verdict in expected), len(texts))
    return figures


def _count(texts: Iterable[str], expected: Sequence[str], as_of: date | None = None) -> dict[str, int]:
    """The verdict of the first citation in each text."""
    checker = citeground.Checker()
    counted: Counter[str] = Counter()
    for text in texts:
        verdict = next((c.verdict.value for c in checker.check(text, as_of=as_of).citations), "missed")
        counted[verdict] += 1
        if verdict not in expected:
            misses.info("%s: %s", verdict, text)
    return dict(counted)
