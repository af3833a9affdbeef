"""The table of `hierarchy.toml`."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FINAL, APPEAL, SUPERIOR, INFERIOR = 4, 3, 2, 1
TABLE = tomllib.loads(Path(__file__).with_name("hierarchy.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Bench:
    id: str
    rank: int
    region: str | None = None
    is_criminal: bool = False
    binds: Sequence[str] = ()
    names: Sequence[str] = ()
    caption: str | None = None


BENCHES = {court: Bench(id=court, **row) for court, row in TABLE["courts"].items()}


def bench_of(court: str | None) -> Bench | None:
    """The Employment Appeal Tribunal changed its code in 2021."""
    code = (court or "").partition("-")[0]
    return BENCHES.get("eat" if code == "ukeat" else code)
