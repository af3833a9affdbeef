"""What the user chose for the search index. Every later update keeps to it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from citeground.model.files import replacing
from citeground.retrieval import index_file

DEFAULT_MOST_DECISIONS = 100_000
_FILE = "settings.json"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    model: str | None = None
    most_decisions: int = DEFAULT_MOST_DECISIONS

    def share_of(self, decisions: int) -> float:
        """It falls by halves, so that a graph which grows each day seldom has to be indexed again."""
        share = 1.0
        while decisions * share > self.most_decisions:
            share /= 2
        return share


def read_settings(folder: Path) -> Settings:
    path = folder / _FILE
    with index_file.explained(folder, "read"):
        written = path.read_bytes() if path.exists() else None
    if written is None:
        return Settings()
    try:
        held = json.loads(written)
        index_file.refuse_a_newer(held["format"], path)
        return Settings(model=held["model"] and str(held["model"]), most_decisions=max(1, int(held["most_decisions"])))
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise index_file.damaged(path, "its settings cannot be read") from error


def write_settings(folder: Path, settings: Settings) -> None:
    with replacing(folder / _FILE) as file:
        file.write(json.dumps({"format": index_file.FORMAT_VERSION} | asdict(settings)).encode())
