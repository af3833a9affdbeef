"""The folder of a run, in which each finished step is kept so that the run can resume."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder, write_files

FORMAT_VERSION = 1


def claim(folder: Path, settings: Mapping[str, object]) -> None:
    """To resume with other settings would mix two runs. More seeds may be added."""
    own = {"format": FORMAT_VERSION, **settings}
    others = [name for name in ("results.json", "responses.jsonl") if (folder / name).exists()]
    if others and not (folder / "plan.json").exists():
        raise CitegroundError(f"{folder}: has a {others[0]} that would be replaced; name a new folder")
    held = kept(folder / "plan.json", lambda: own)
    if differing := [name.replace("_", "-") for name in own if own[name] != held.get(name)]:
        raise CitegroundError(f"{folder}: holds a run that differs in {', '.join(differing)}; name a new folder")


def with_those_done(folder: Path, seeds: Sequence[int]) -> list[int]:
    trained = (log.parent.name.removeprefix("seed-") for log in folder.glob("seed-*/log.json"))
    return sorted({*map(int, filter(str.isdecimal, trained)), *seeds})


def kept(path: Path, make: Callable[[], Any]) -> Any:
    if not path.exists():
        write(path, json.dumps(make()))
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise CitegroundError(f"{path}: is damaged; delete it to have that step done again") from error


def write(path: Path, text: str) -> None:
    make_folder(path.parent)
    write_files({path: text.encode(errors="replace")})
