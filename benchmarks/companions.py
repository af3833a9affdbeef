"""What becomes of a real companion case that the index does not know."""

from collections import Counter
from datetime import date
from pathlib import Path

from benchmarks.data_sets import misses
from citeground.checks.context import Context
from citeground.checks.examination import Examination
from citeground.checks.table import observe
from citeground.checks.verdict import decide
from citeground.corpus.layers import Corpus, builtin_stores
from citeground.jurisdictions.scanning.scanner import scan
from citeground.jurisdictions.us.companions import recalled_companions
from citeground.model.document import Document
from citeground.model.keys import address
from index_build.us_companions import facts


def held_out(data: Path) -> dict[str, int]:
    """The printed companions, against the index without them, at pages that the well-known list does not have."""
    corpus = Corpus(store for store in builtin_stores() if store.path.stem != "us_companions")
    counts: Counter[str] = Counter()
    for case in facts(data):
        if recalled_companions(case.keys[0]):
            continue
        text = f"{case.name}, {address(case.keys[0])} ({case.year})."
        document, today = Document.from_text(text), date.today()
        *_, seen = observe(Context(Examination(document, today, scan(document, today, corpus)), corpus))
        decision = decide(seen.observations)
        findings, verdict = decision.findings, decision.verdict.value
        counts.update(("companions", verdict))
        if verdict == "wrong":
            counts["wrong_with_a_caveat"] += "decided together" in findings[0].message
            misses.info("%s %s", text, findings[0].message)
    return dict(counts)
