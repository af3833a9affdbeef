"""Read the data sets, and count against them."""

import json
import logging
import lzma
from functools import cache
from pathlib import Path
from typing import Any

Row = dict[str, Any]
misses = logging.getLogger("benchmarks")


@cache
def read_rows(path: Path) -> list[Row]:
    data = path.read_bytes()
    return [json.loads(line) for line in (lzma.decompress(data) if path.suffix == ".xz" else data).splitlines()]


def ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 3) if whole else None


class Agreement:
    """Recall and precision over the distinct keys of each passage."""

    def __init__(self) -> None:
        self._labelled = self._found = self._both = 0

    def add(self, text: str, labelled: set[str], found: set[str]) -> None:
        self._labelled += len(labelled)
        self._found += len(found)
        self._both += len(labelled & found)
        if labelled != found:
            misses.info(
                "missed %s, extra %s: %r", sorted(labelled - found), sorted(found - labelled), " ".join(text.split())
            )

    def figures(self) -> dict[str, float | None]:
        recall, precision = ratio(self._both, self._labelled), ratio(self._both, self._found)
        return {"keys": self._labelled, "recall": recall, "precision": precision}
