"""Write each part's store and manifest.

A part is a module with `INPUTS` (for each source, glob patterns of its files under the data folder)
and `facts(data)`, which yields the same facts in the same order on every run.
"""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from citeground.corpus.store.schema import FORMAT_VERSION, SUFFIX
from citeground.corpus.store.writer import Part, compact, write_parts
from citeground.model.authority import Provenance

PARTS = ("us_cases", "us_companions", "us_bad_law", "us_codes", "ua", "eu")


def build(part: str, data: Path, output: Path) -> None:
    module = import_module(f"{__package__}.{part}")
    draft = output / f"{part}.draft"
    draft.unlink(missing_ok=True)
    latest = max(source.as_of for source in module.INPUTS)
    write_parts(draft, [Part(part, module.facts(data))], datetime(latest.year, latest.month, latest.day, tzinfo=UTC))
    compact(draft)
    draft.replace(output / f"{part}{SUFFIX}")
    text = json.dumps(manifest(module.INPUTS, data), indent=2, ensure_ascii=False)
    (output / f"{part}.manifest.json").write_text(text + "\n", encoding="utf-8")


def manifest(inputs: Mapping[Provenance, tuple[str, ...]], data: Path) -> dict[str, object]:
    sources = [
        {
            "id": source.id,
            "title": source.title,
            "origin": source.origin,
            "as_of": source.as_of.isoformat(),
            "may_accuse": source.may_accuse,
            "sha256": {
                path.relative_to(data).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
                for pattern in patterns
                for path in sorted(data.glob(pattern))
            },
        }
        for source, patterns in inputs.items()
    ]
    return {"format_version": FORMAT_VERSION, "sources": sources}
