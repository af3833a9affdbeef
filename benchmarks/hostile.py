"""Text made to be slow: ten times as much of it should take about ten times as long."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import citeground
from benchmarks.data_sets import misses
from benchmarks.speed import cpu_seconds
from citeground.model.errors import DocumentError

SMALL, LARGE = 1_000_000, 10_000_000

# An opening, and what repeats after it.
PATTERNS = [
    ("", "1"),
    ("", "1 "),
    ("", "v. "),
    ("", "A v. "),
    ("", "("),
    ("", "*1 "),
    ("", "\f"),
    ("", "1\n2\n3\n"),
    ("", "Id. at "),
    ("", "1 U.S. "),
    ("1 U.S.", " "),
    ("1 U.S. 1", " ("),
    ("Aaa v. Bbb, 1 U.S. 1 (1990). ", "Aaa "),
    ("", "Aaa v. Bbb, 1 U.S. 1, 2 (1990); "),
    ("28 U.S.C. §§ ", "1, "),
    ("", "§ "),
    ("", "ст. "),
    ("ст. ", "1, 2, 3, "),
    ("", "ст. 1-1000000 ЦК України; " + "текст " * 200),
    ("", "[2019] UKSC "),
    ("", "Article 1, "),
]


def _read(text: str) -> None:
    """A text with too many citations is timed until it is refused."""
    with suppress(DocumentError):
        citeground.extract(text)


def growth(_: Path) -> dict[str, object]:
    """The worst growth in time from 1 MB to 10 MB, and the longest time for 10 MB."""
    ratios, times = {}, {}
    for opening, unit in PATTERNS:
        citeground.extract(opening + unit * 100)
        small, large = (cpu_seconds(_read, opening + unit * (size // len(unit.encode()))) for size in (SMALL, LARGE))
        name = (opening + unit)[:30]
        ratios[name], times[name] = large / max(small, 0.01), large
        misses.info("%r: %.2f s, then %.2f s", name, small, large)
    steepest, slowest = max(ratios, key=ratios.__getitem__), max(times, key=times.__getitem__)
    return {
        "worst_growth": [steepest, round(ratios[steepest], 1)],
        "slowest_10_mb_s": [slowest, round(times[slowest], 1)],
    }


def growth_of_a_check(_: Path) -> dict[str, float]:
    """The same for a whole check with a forum, from 150 citations to 1,500."""
    check = partial(citeground.Checker().check, forum="Ohio")
    units = "556 U.S. 662; ", "912 F.3d 1104 (9th Cir. 2018) controls “it”. ", "41 Cal. 4th 1220 binds California "
    check("".join(units))
    return {"worst_growth": round(max(cpu_seconds(check, 1500 * u) / cpu_seconds(check, 150 * u) for u in units), 1)}
