"""The tables of courts, law reports and Acts."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Years = Sequence[Sequence[int]]
ANY_YEAR = ((0, 9999),)


@dataclass(frozen=True, slots=True, kw_only=True)
class Court:
    """A court, or a division of one."""

    code: str
    name: str
    years: Years = ANY_YEAR
    archives: int | None = None
    most: int | None = None
    division_first: bool = False
    divisions: Mapping[str, "Court"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Series:
    code: str
    name: str = ""
    years: Years = ANY_YEAR
    volumes: int | None = None
    running: bool = False
    bare: bool = False
    also: Sequence[str] = ()


_UNSPOKEN = re.compile(r"[\s.,'’()]+")


def folded(written: str) -> str:
    """What every spelling of a name shares: "All E.R." and "ALL ER" give "aller"."""
    return _UNSPOKEN.sub("", written).lower()


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _courts(rows: dict[str, Any]) -> dict[str, Court]:
    return {
        folded(code): Court(code=code, **row | {"divisions": _courts(row.get("divisions", {}))})
        for code, row in rows.items()
    }


def _series(rows: dict[str, Any]) -> dict[str, Series]:
    others = rows.pop("others")
    every = [Series(code=code, **row) for code, row in rows.items()]
    every += [Series(code=code) for code in others["by_year"]]
    every += [Series(code=code, running=True) for code in others["running"]]
    return {folded(spelling): series for series in every for spelling in (series.code, *series.also)}


COURTS = _courts(_table("courts.toml"))
DIVISIONS = {code: division for court in COURTS.values() for code, division in court.divisions.items()}
SERIES = _series(_table("series.toml"))

_ACTS = _table("acts.toml")
PATHS: dict[str, str] = {title: row[0] for title, row in _ACTS["titles"].items()}
TITLES = {folded(title): title for title in PATHS}
ABBREVIATIONS: dict[str, str] = {short: title for title, row in _ACTS["titles"].items() for short in row[1:]}
YEARLY: dict[str, str] = _ACTS["yearly"]
FOREIGN = frozenset(map(folded, _ACTS["foreign"]["titles"]))

_PARTIES = _table("parties.toml")
SAME_PARTY = {folded(name).removeprefix("the"): tuple(names) for names in _PARTIES["same"] for name in names}
UNNAMED = frozenset(_PARTIES["unnamed"].split())
