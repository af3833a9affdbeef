"""Which source speaks for a provision on a day. The built-in US Code is of 2025-12-29."""

from datetime import date

import pytest

from citeground import Checker
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Completeness, Coverage, Period, Provenance, Provision

TITLE = "us:28 U.S.C. §"
TODAY = "2026-12-01"


def source(day, name):
    return Provenance(id=name, title=name, origin=name, as_of=date.fromisoformat(day), may_accuse=True)


def code(day, *numbers, period=Period()):  # noqa: B008
    held = source(day, "us-code")
    claim = Coverage(collection=TITLE, completeness=Completeness.COMPLETE, source=held, lists_former=False)
    return [claim, *(Provision(key=f"{TITLE} {number}", source=held, periods=(period,)) for number in numbers)]


def own(number, start=None, end=None):
    period = Period(start=start and date.fromisoformat(start), end=end and date.fromisoformat(end))
    return [Provision(key=f"{TITLE} {number}", source=source(TODAY, "own"), periods=(period,))]


# fmt: off
CASES = [
    ("a newer list has it", code(TODAY, 1331), 1331, TODAY, "verified", ""),
    ("a newer list lacks it", code("2026-06-01", 1), 1331, TODAY, "suspect", "no longer listed by 2026-06-01"),
    ("lost between two lists", code("2026-06-01", 1), 1331, "2026-03-01", "unchecked", "whether it was removed"),
    ("before it was lost", code("2026-06-01", 1), 1331, "2025-03-01", "verified", ""),
    ("an older list lacks it", code("2015-01-01", 1), 1331, TODAY, "verified", "source of 2025-12-29"),
    ("on the day of a list that lacks it", code("2015-01-01", 1), 1331, "2015-01-01", "suspect", "not yet law"),
    ("before a list that lacks it", code("2015-01-01", 1), 1331, "2014-01-01", "unchecked", "whether it was law"),
    ("an older list has what was repealed", code("1970-01-01", 2281), 2281, TODAY, "suspect", "1976-08-12"),
    ("only an older list has it", code("2015-01-01", 1388), 1388, TODAY, "suspect", "no longer listed by 2025-12-29"),
    ("in that list's time", code("2015-01-01", 1388), 1388, "2015-01-01", "verified", ""),
    ("before that list", code("2015-01-01", 1388), 1388, "2014-01-01", "unchecked", "nothing shows since when"),
    ("only a newer list has it", code(TODAY, 1388), 1388, TODAY, "verified", ""),
    ("added between two lists", code(TODAY, 1388), 1388, "2026-03-01", "unchecked", "whether it was law"),
    ("a newer list drops a stub", code(TODAY, 1), 2281, TODAY, "suspect", "1976-08-12"),
    ("an undated repeal", code(TODAY, 2281, period=Period(ended_by="repealed")), 2281, TODAY, "suspect", "1976-08-12"),
    ("no list has it", code(TODAY, 1), 1388, TODAY, "suspect", "list of 2026-12-01"),
    ("a table confirms", own(1331), 1331, TODAY, "verified", ""),
    ("a table adds", own(9391), 9391, TODAY, "verified", ""),
    ("a table ends", own(1331, end="2026-02-01"), 1331, TODAY, "suspect", "2026-02-01"),
    ("a table starts", own(1331, start="2020-01-01"), 1331, "2019-01-01", "wrong", "2020-01-01"),
    ("a table names what was repealed", own(2281), 2281, TODAY, "suspect", "1976-08-12"),
    ("a table starts what was repealed", own(2281, start="1948-06-25"), 2281, TODAY, "suspect", "1976-08-12"),
    ("a table enacts it again", own(2281, start="2026-02-01"), 2281, TODAY, "verified", ""),
    ("a table dates a transfer", own(1331, "1948-06-25", "2026-02-01"), 1331, "2026-01-15", "verified", ""),
    ("a table says nothing of others", own(1331), 9391, TODAY, "wrong", "no 28 U.S.C. § 9391"),
]
# fmt: on


@pytest.mark.parametrize(
    ("facts", "number", "day", "verdict", "words"), [case[1:] for case in CASES], ids=[case[0] for case in CASES]
)
def test_the_source_for_the_day_decides(tmp_path, facts, number, day, verdict, words):
    write_parts(tmp_path / "added.sqlite", [Part("added", facts)])
    [citation] = Checker(corpus=tmp_path).check(f"28 U.S.C. § {number}", as_of=date.fromisoformat(day)).citations
    assert citation.verdict == verdict
    assert [words in finding.message for finding in citation.findings] == ([True] if words else [])
