"""The part of the index that holds the US Constitution, Code, regulations, rules, public laws and state codes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from citeground.corpus.sources.federal_lists import (
    Entry,
    code_entries,
    code_source,
    listed_facts,
    regulation_entries,
    regulations_source,
    rule_entries,
    rules_source,
)
from citeground.corpus.sources.uslm.importer import revisions
from citeground.jurisdictions.us.constitution import roman
from citeground.model.authority import Completeness, Coverage, Period, Provenance, Provision
from citeground.model.facts import Fact
from citeground.model.history import Revision, RevisionKind
from index_build.rows import Row, read_rows
from index_build.us_session_laws import LAWS, NUMBERS, session_laws
from index_build.us_state_codes import CALIFORNIA, OTHER_STATES, state_sections
from index_build.us_subdivisions import CODE_PARTS, FIRST_RELEASE, RULE_PARTS, code_outlines, rule_outlines

CODE = code_source(date(2025, 12, 29))
RULES = rules_source(CODE.as_of)
REGULATIONS = replace(regulations_source(date(2025, 4, 1)), origin="eCFR, Office of the Federal Register (April 2025)")
CONSTITUTION = Provenance(
    id="us-constitution",
    title="Constitution of the United States",
    origin="Its seven articles and 27 amendments, with the year in which each was ratified",
    as_of=date(2026, 12, 25),
    may_accuse=True,
)
INPUTS = {
    CODE: ("us/index/usc_sections.jsonl.xz",),
    RULES: ("us/index/federal_rules.jsonl.xz",),
    REGULATIONS: ("us/index/cfr_sections.jsonl.xz",),
    CONSTITUTION: (),
    CODE_PARTS: ("us/index/usc_parts.jsonl.xz",),
    RULE_PARTS: ("us/index/federal_rule_parts.jsonl.xz",),
    LAWS: ("us/index/session_laws.jsonl.xz",),
    NUMBERS: ("us/index/session_laws.jsonl.xz",),
    CALIFORNIA: ("us/index/state_sections.jsonl.xz",),
    OTHER_STATES: ("us/index/state_sections.jsonl.xz",),
}

# (As amended Apr. 30, 2007, eff. Dec. 1, 2007.)
_RULE_CREDIT = re.compile(r"^\((?:As a|Added|Pub\. L\.).*", re.MULTILINE)
_ARTICLES = 7
_RATIFIED = [1791] * 10 + [
    1795,
    1804,
    1865,
    1868,
    1870,
    1913,
    1913,
    1919,
    1920,
    1933,
    1933,
    1951,
    1961,
    1964,
    1967,
    1971,
    1992,
]
_PROHIBITION = 18


def facts(data: Path) -> Iterator[Fact]:
    index = data / "us/index"
    yield from _constitution()
    sections, rules = read_rows(index / "usc_sections.jsonl.xz"), read_rows(index / "federal_rules.jsonl.xz")
    yield from listed_facts((entry for entry, _ in _code(sections)), CODE)
    yield from _credits(_code(sections), CODE)
    yield from listed_facts((entry for entry, _ in _rules(rules)), RULES, room=2)
    yield from _credits(_rules(rules), RULES)
    yield from listed_facts(_regulations(read_rows(index / "cfr_sections.jsonl.xz")), REGULATIONS)
    yield from code_outlines(read_rows(index / "usc_parts.jsonl.xz"))
    yield from rule_outlines(read_rows(index / "federal_rule_parts.jsonl.xz"), _rule_texts(rules))
    yield from session_laws(read_rows(index / "session_laws.jsonl.xz"))
    yield from state_sections(read_rows(index / "state_sections.jsonl.xz"))


def _constitution() -> Iterator[Fact]:
    for article in range(1, _ARTICLES + 1):
        yield Provision(key=f"us:U.S. Const. art. {roman(article)}", source=CONSTITUTION)
    for number, year in enumerate(_RATIFIED, 1):
        period = Period(start=date(year, 1, 1))
        if number == _PROHIBITION:
            period = Period(
                start=period.start, end=date(1933, 12, 5), ended_by="repealed by the Twenty-first Amendment"
            )
        yield Provision(key=f"us:U.S. Const. amend. {roman(number)}", source=CONSTITUTION, periods=(period,))
    for unit in ("art.", "amend."):
        yield Coverage(
            collection=f"us:U.S. Const. {unit}", completeness=Completeness.COMPLETE, source=CONSTITUTION, ceiling=0
        )


def _credits(credited: Iterable[tuple[Entry, str]], source: Provenance) -> Iterator[Revision]:
    """The last is kept only where it cuts short the time for which an outline speaks."""
    for entry, credit in credited:
        if entry.period == Period() and (days := [each.on for each in revisions(entry.key, credit, source)]):
            yield Revision(key=entry.key, kind=RevisionKind.FIRST_CREDITED, by="", on=min(days), source=source)
            if max(days) > max(min(days), FIRST_RELEASE):
                yield Revision(key=entry.key, kind=RevisionKind.LAST_CREDITED, by="", on=max(days), source=source)


def _code(rows: list[Row]) -> Iterator[tuple[Entry, str]]:
    """Each section, with its source credit."""
    for row in rows:
        status = None if row["status"] == "in_force" else row["status"]
        for entry in code_entries(f"{row['title']} U.S.C.", row["section"], status, row["heading"] or ""):
            yield entry, row["source_credit"] or ""


def _rules(rows: list[Row]) -> Iterator[tuple[Entry, str]]:
    for place, entry in rule_entries((row["set"], row["rule"], row["heading"]) for row in rows):
        credit = _RULE_CREDIT.search(rows[place]["text"] or "")
        yield entry, credit[0] if credit else ""


def _rule_texts(rows: list[Row]) -> dict[str, str]:
    entries = rule_entries((row["set"], row["rule"], row["heading"]) for row in rows)
    return {entry.key: _RULE_CREDIT.split(rows[place]["text"] or "")[0] for place, entry in entries}


def _regulations(rows: list[Row]) -> Iterator[Entry]:
    for row in rows:
        yield from regulation_entries(row["title"], row["type"], row["id"], row["reserved"])
