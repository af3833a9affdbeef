"""Extraction against labelled passages."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import Path

import citeground
from benchmarks.data_sets import Agreement, Row, misses, ratio, read_rows

# The labels hold reported cases, federal code sections and rules; and for Ukraine, articles.
LABELLED_US_PROVISION = re.compile(r"us:(?:[0-9]+ (?:U\.S\.C\.|C\.F\.R\.) § |Fed\. R\. )")
_LABELLED_UA = re.compile(r"ua:(?![0-9]+/[0-9]+$)\S+/[0-9][-0-9]*")


def us_passages(data: Path) -> dict[str, float | None]:
    return score_us(read_rows(data / "eval/us_extraction.jsonl"))


def ua_passages(data: Path) -> dict[str, float | None]:
    return score_ua(read_rows(data / "eval/ua_extraction.jsonl"))


def score_us(rows: Iterable[Row]) -> dict[str, float | None]:
    agreement = Agreement()
    fields: defaultdict[str, list[bool]] = defaultdict(list)
    for row in rows:
        found = [c for c in citeground.extract(row["text"]) if c.form == "full" and c.key and _is_labelled(c, c.key)]
        keys = {key for citation in found for key in (citation.key, *citation.parallel) if key}
        agreement.add(row["text"], {label["key"] for label in row["citations"]}, keys)
        for label in row["citations"]:
            same = [c for c in found if label["key"] in (c.key, *c.parallel)]
            # A citation keeps one pin: that of its first address.
            is_parallel = same and label["key"] not in [c.key for c in same]
            for field in ("name", "year", "pin"):
                if label[field] and not (field == "pin" and is_parallel):
                    values = [getattr(citation, field) for citation in same]
                    fields[field].append(_plain(field, label[field]) in [_plain(field, value) for value in values])
                    if not fields[field][-1]:
                        misses.info("%s: %s is %r, not %r", label["key"], field, label[field], values)
    return agreement.figures() | {field: ratio(sum(right), len(right)) for field, right in fields.items()}


def score_ua(rows: Iterable[Row]) -> dict[str, float | None]:
    agreement = Agreement()
    for row in rows:
        found = citeground.extract(row["text"], row["date"] and date.fromisoformat(row["date"]))
        agreement.add(row["text"], set(row["keys"]), {c.key for c in found if c.key and _LABELLED_UA.fullmatch(c.key)})
    return agreement.figures()


def _is_labelled(citation: citeground.Citation, key: str) -> bool:
    return key[3].isdigit() if citation.kind == "case" else bool(LABELLED_US_PROVISION.match(key))


def _plain(field: str, value: object) -> list[str]:
    """A pin is its first page; a name, its letters and digits."""
    return re.findall(r"[0-9]+", str(value))[:1] if field == "pin" else re.findall(r"\w", str(value).lower())
