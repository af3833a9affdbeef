import tomllib
from datetime import date

import pytest

import citeground
from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from index_build.rows import read_rows
from index_build.us_bad_law import TABLE

CASES, PROVISIONS = tomllib.loads(TABLE.read_text(encoding="utf-8")).values()
ROWS = [*CASES, *PROVISIONS]


@pytest.fixture
def listed(data):
    """The names and days that the lists have at an address."""
    recent = {row.get("us_cite"): row for row in read_rows(data / "us/index/scotus_565_609.jsonl.xz")}

    def at(cite):
        found = [(name, case.decided) for case in builtin_corpus().cases(f"us:{cite}") for name in case.names]
        if row := recent.get(cite):
            found += [(name, date.fromisoformat(row["date"])) for name in (row["name"], *row["other_names"])]
        return found

    return at


def days_of(name, found):
    return [day for known, day in found if NAMES.compare(name, known) >= Likeness.PARTLY]


def test_each_later_decision_has_its_name_address_and_day(listed):
    decided = [row for row in ROWS if " U.S. " in row.get("by_cite", "")]
    assert len(decided) > 300
    assert [row for row in decided if row["on"] not in days_of(row["by"], listed(row["by_cite"]))] == []


def test_each_affected_case_has_its_name_and_address_and_came_first(listed):
    for row in CASES:
        if row.get("unlisted"):
            assert " U.S. " not in row["cite"]
        else:
            days = days_of(row["name"], listed(row["cite"]))
            assert days, row
            assert all(day < row["on"] for day in days if day), row


def test_each_public_law_was_approved_shortly_before_its_day(data):
    laws = {
        f"Pub. L. {row['congress']}-{row['number']}": row for row in read_rows(data / "us/index/session_laws.jsonl.xz")
    }
    cited = {(row["by_cite"], row["on"]) for row in CASES if row.get("by_cite", "").startswith("Pub. L.")}
    assert {cite for cite, _ in cited if cite not in laws} <= {"Pub. L. 80-49"}  # The list has it by its chapter.
    for cite, day in cited:
        assert cite not in laws or 0 <= (day - date.fromisoformat(laws[cite]["date"])).days < 450, cite


def test_each_provision_is_flagged_while_it_is_void():
    for row in PROVISIONS:
        [cited] = citeground.check(row["cite"] + row["pin"], as_of=row["on"] if "until" in row else None).citations
        assert any(
            each.evidence.get("point") == row["point"] and each.severity == "suspect" for each in cited.findings
        ), row
