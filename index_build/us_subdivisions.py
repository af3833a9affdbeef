"""The subdivisions of each section of the US Code and of each federal rule. Only their labels are taken."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from citeground.corpus.sources.federal_lists import code_source, rule_entries, rules_source
from citeground.model.authority import Outline, Presence, Subdivision
from index_build.rows import Row

CODE_PARTS = replace(code_source(date(2026, 8, 4)), id="us-code-parts", title="Subdivisions of the United States Code")
RULE_PARTS = replace(
    rules_source(date(2025, 12, 29)), id="federal-rule-parts", title="Subdivisions of the federal rules"
)

FIRST_RELEASE = date(2013, 1, 1)
_BANKRUPTCY_RULES_RESTYLED = date(2024, 12, 1)
_FORMER_RULES = Path(__file__).with_name("data") / "former_rule_parts.toml"
_LABEL = re.compile(r"\(([\w-]+)\)")
# "whether (1) it" runs in; "Rule 4(a)", "subdivision (b)" and "(c)(2)" refer.
_RUNS_IN = re.compile(r"(?<=[ —])(?<!division )(?<!graph )\(([0-9]{1,2}|[A-Za-z]|[ivx]{2,4})\)(?= )")
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_SERIES = [
    *(_ROMAN, [numeral.upper() for numeral in _ROMAN], [str(number) for number in range(1, 60)]),
    *([chr(ord(first) + step) * times for step in range(26)] for first in "aA" for times in (1, 2)),
]

Labels = tuple[str, ...]


def code_outlines(rows: Iterable[Row]) -> Iterator[Outline]:
    for row in rows:
        # A row with a status is of a section that has left the Code; one with a space is a range of stubs.
        if "status" in row or " " in row["section"]:
            continue
        parts = {path: Subdivision(path) for path in map(_path, row["parts"])}
        for path in map(_path, row.get("repealed_parts", ())):
            parts[path] = Subdivision(path, Presence.FORMER)
        for above, labels in row.get("inline", {}).items():
            for part in _run_in(_path(above), labels):
                parts.setdefault(part.path, part)
        for pin, year in row.get("former_parts", {}).items():
            if (path := _path(pin)) not in parts or parts[path].presence is Presence.POSSIBLE:
                parts[path] = Subdivision(path, Presence.FORMER, year)
        key = f"us:{row['title']} U.S.C. § {row['section'].replace('–', '-')}"
        yield Outline(key=key, parts=tuple(parts.values()), source=CODE_PARTS, since=FIRST_RELEASE)


def rule_outlines(rows: Sequence[Row], texts: Mapping[str, str]) -> Iterator[Outline]:
    """The list lacks the labels in running text, so those are read from `texts`, by key."""
    former = tomllib.loads(_FORMER_RULES.read_text(encoding="utf-8"))
    for place, entry in rule_entries((row["title"], row["section"], "") for row in rows):
        row = rows[place]
        parts = {path: Subdivision(path) for path in map(_path, row["parts"])}
        for pin, year in former.get(entry.key.removeprefix("us:"), {}).items():
            if (path := _path(pin)) in parts:
                raise ValueError(f"{entry.key}{pin} is listed as former, but the rule has it")
            parts[path] = Subdivision(path, Presence.FORMER, year)
        for path in _run_into_lines(texts.get(entry.key, ""), list(map(_path, row["parts"]))):
            parts.setdefault(path, Subdivision(path, Presence.POSSIBLE))
        since = _BANKRUPTCY_RULES_RESTYLED if "Bankr." in entry.key else FIRST_RELEASE
        is_whole = "irregular" not in row
        yield Outline(key=entry.key, parts=tuple(parts.values()), source=RULE_PARTS, since=since, is_whole=is_whole)


def _path(pin: str) -> Labels:
    return tuple(_LABEL.findall(pin))


def _run_in(above: Labels, labels: Sequence[str]) -> Iterator[Subdivision]:
    """Labels that count up from a series' first are parts; so are those that go on from the part that holds them."""
    placed: set[str] = set()
    for series in _SERIES:
        if series[0] in labels and series[1] in labels:
            run = _leading(series, labels)
            placed.update(run)
            yield from (Subdivision((*above, label)) for label in run)
    rest = [label for label in labels if label not in placed]
    for series in _SERIES:
        if above and above[-1] in series:
            run = _leading(series[series.index(above[-1]) + 1 :], rest)
            placed.update(run)
            yield from (Subdivision((*above[:-1], label)) for label in run)
    yield from (Subdivision((*above, label), Presence.POSSIBLE) for label in labels if label not in placed)


def _leading(series: Sequence[str], labels: Sequence[str]) -> Sequence[str]:
    return series[: next((at for at, label in enumerate(series) if label not in labels), len(series))]


def _run_into_lines(text: str, paths: Sequence[Labels]) -> Iterator[Labels]:
    """Each label in the middle of a line, under the listed part that the line opens or goes on with."""
    above: Labels = ()
    ahead = list(paths)
    for line in text.splitlines():
        opening = re.match(r"(?:\(\w+\))*", line)
        for label in _path(opening[0] if opening else ""):
            if ahead and ahead[0][-1] == label:
                above = ahead.pop(0)
        yield from ((*above, label) for label in _RUNS_IN.findall(line))
