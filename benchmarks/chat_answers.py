"""What `strict` blocks of model-written chat answers, with their sources, no judge and the built-in index alone."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data_sets import Row, misses, ratio, read_rows
from benchmarks.quotations import corpus_of
from citeground import Checker, Guard
from citeground.corpus.folder import CorpusFolder

AS_OF = date(2026, 12, 31)
MOST_SOUND_BLOCKED, LEAST_FAULTY_BLOCKED = 0.10, 0.85
_LABELS = Path(__file__).with_name("labels")
_PAGE_MARK = re.compile(r"\{\{\*[^}]*\}\}")


def measure(data: Path) -> dict[str, object]:
    halves = {half: sorted(_LABELS.glob(f"chat_answers_*_{half}.jsonl")) for half in ("tuning", "held_out")}
    with TemporaryDirectory() as empty, CorpusFolder(corpus_of("rada", data / "ua/rada_html").name).snapshot() as codes:
        guard = Guard("strict", checker=Checker(corpus=empty))

        def text_of(source: Row) -> str:
            return codes.texts(source["key"])[0].body if "key" in source else passage_at(source, data)

        return {
            half: score([row for path in paths for row in read_rows(path)], guard, text_of)
            for half, paths in halves.items()
            if paths
        }


def passage_at(pointer: Row, data: Path) -> str:
    row = read_rows(data / pointer["file"])[pointer["line"]]
    text = row.get("text") or "\n".join(opinion["text"] for opinion in row["opinions"])
    return _PAGE_MARK.sub("", text)[pointer["start"] : pointer["end"]]


def score(rows: list[Row], guard: Guard, text_of: Callable[[Row], str]) -> dict[str, object]:
    """Only a judge can see a fault of meaning alone, so those are counted apart."""
    tried, blocked = Counter[str](), Counter[str]()
    for row in rows:
        sources = [{"page_content": text_of(source), "metadata": source["metadata"]} for source in row["sources"]]
        guarded = guard.check_output(
            row["answer"], question=row["question"], sources=sources, forum=row["forum"], as_of=AS_OF
        )
        fault = row["fault"]
        group = "sound" if not fault else "meaning_only" if fault["meaning_only"] else "faulty"
        for name in (group, f"{group}_{row['id'][:2]}", *([f"type_{fault['type']}"] if group == "faulty" else ())):
            tried[name] += 1
            blocked[name] += guarded.blocked
        if guarded.blocked != bool(fault):
            misses.info("%s, %s: %s", row["id"], fault or group, [each.finding.message for each in guarded.objections])
    sound, faulty = (ratio(blocked[group], tried[group]) or 0 for group in ("sound", "faulty"))
    return {
        "sound_blocked": sound,
        "faulty_blocked": faulty,
        "meets_targets": sound <= MOST_SOUND_BLOCKED and faulty >= LEAST_FAULTY_BLOCKED,
        "blocked_of": {name: [blocked[name], tried[name]] for name in sorted(tried)},
    }
