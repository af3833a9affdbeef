"""The judge's models, with their scores kept on disk: a calibration then costs its model time only once."""

import hashlib
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from citeground.retrieval.models import CrossEncoder, Entailment, Reranker

SCORES = Path(tempfile.gettempdir()) / "citeground-support-scores.sqlite"


class _Remembering(CrossEncoder):
    def logits(self, pairs: list[tuple[str, str]]) -> list[list[float]]:
        keys = [hashlib.sha256(json.dumps([self.name, *pair]).encode()).hexdigest() for pair in pairs]
        with closing(sqlite3.connect(SCORES, timeout=60)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, logits TEXT)")
            kept = dict(row for key in keys for row in store.execute("SELECT * FROM scores WHERE key = ?", [key]))
            missing = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in kept}
            new = dict(zip(missing, map(json.dumps, super().logits(list(missing.values()))), strict=True))
            store.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?)", new.items())
        return [json.loads((kept | new)[key]) for key in keys]


class RememberingReranker(Reranker, _Remembering):
    pass


class RememberingEntailment(Entailment, _Remembering):
    pass
