import json
import re
from datetime import date

import citeground
from benchmarks.rada_links import measure


def test_labelled_passages_are_read(data):
    hits = wanted = found = 0
    for line in (data / "eval/ua_extraction.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        as_of = date.fromisoformat(row["date"]) if row["date"] else date(2026, 1, 1)
        keys = {citation.key for citation in citeground.extract(row["text"], as_of) if citation.key}
        # The labels hold only articles.
        keys = {key for key in keys if re.fullmatch(r"ua:\S+/[0-9][0-9-]*", key)}
        hits, wanted, found = (
            hits + len(keys & set(row["keys"])),
            wanted + len(row["keys"]),
            found + len(keys),
        )
    assert hits / wanted >= 0.97
    assert hits / found >= 0.97


def test_the_radas_own_links_are_read(data):
    assert measure(data)["act_and_article_right"] >= 0.95
