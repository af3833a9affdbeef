"""What the index says of the subsections, acts' names, public laws and state codes that real documents cite."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import citeground
from benchmarks.data_sets import misses, ratio, read_rows

_RIGHT_FLAGS = Path(__file__).with_name("labels") / "subsections.toml"
_FIRST_YEAR = 2014
_CITED_YEAR = re.compile(r"\b(20[0-2][0-9])\)")
_FEDERAL = re.compile(r"us:(?:[0-9]+ U\.S\.C\. §|Fed\. R\.) ")


def flags(data: Path) -> dict[str, object]:
    """A flag counts as false unless the labels say that the writer erred."""
    right = tomllib.loads(_RIGHT_FLAGS.read_text(encoding="utf-8"))
    checker, counts = citeground.Checker(), Counter[str]()
    for text, day in _documents(data):
        counts["documents"] += 1
        for citation in checker.check(text, as_of=day).citations:
            is_a_subsection = bool(citation.pin and _FEDERAL.match(citation.key or ""))
            counts["subsections"] += is_a_subsection
            counts["confirmed"] += is_a_subsection and citation.checks.get("subsection") == "passed"
            for finding in citation.findings:
                if finding.severity in ("wrong", "suspect") and (kind := _kind(citation, finding)):
                    written = f"{citation.label}{citation.pin or ''}"
                    counts[f"{kind}_{'rightly' if written in right else 'falsely'}_flagged"] += 1
                    around = " ".join(text[max(0, citation.start - 110) : citation.end + 70].split())
                    misses.info("%s [%s] %s: %s", written, day.year, finding.message[:130], around)
    return {**counts, "false_share": ratio(counts["subsections_falsely_flagged"], counts["subsections"])}


def _kind(citation: citeground.CheckedCitation, finding: citeground.Finding) -> str | None:
    if finding.rule == "subsection-not-found" or finding.evidence.keys() & {"former", "meant"}:
        return "subsections"
    if "act" in finding.evidence:
        return "names"
    is_listed = re.match(r"us:(?:Pub\. L\.|[0-9]+ Stat\.|Cal\.|Fla\.) ", citation.key or "")
    return "other_laws" if is_listed and citation.kind != "case" else None


def _documents(data: Path) -> Iterator[tuple[str, date]]:
    """The filings as of today. Most opinions have no date, so each is taken to be of the last year that it cites."""
    for path in sorted(data.glob("eval/filings/*.txt")):
        yield path.read_text(encoding="utf-8"), date.today()
    texts = [row["text"] for row in read_rows(data / "us/opinions/modern.jsonl.xz")]
    texts += (citeground.read_document(path).text for path in sorted(data.glob("eval/downloads/**/*.pdf")))
    for text in texts:
        year = max(map(int, _CITED_YEAR.findall(text)), default=0)
        if _FIRST_YEAR <= year <= date.today().year:
            yield text, date(year, 12, 31)
