from datetime import date

import pytest

from citeground.corpus.sources.federal_lists import code_entries, code_numbers, regulation_entries


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("1a–1", "1a-1"),
        ("10, 10a", "10 10a"),
        ("27 to 29", "27 28 29"),
        ("19 to 19c", "19 19a 19b 19c"),
        ("19b to 19d", "19b 19c 19d"),
        ("19aa to 19cc", "19aa 19bb 19cc"),
        ("1701g to 1701g–3", "1701g 1701g-1 1701g-2 1701g-3"),
        ("290bb–3 to 290bb–5", "290bb-3 290bb-4 290bb-5"),
        ("246 to 248b", "246 247 248 248a 248b"),
        ("31a to 33", "31a 32 33"),
        ("1 to 99999", "1 99999"),
    ],
)
def test_a_stub_stands_for_every_section_that_can_be_counted(written, numbers):
    assert code_numbers(written) == numbers.split()


@pytest.mark.parametrize(
    ("title", "unit", "written", "is_reserved", "numbers"),
    [
        (17, "section", "240.10b-5", False, "240.10b-5"),
        (17, "section", "240.10b-4", True, "240.10b-4"),
        (17, "section", "16.08-16.10", True, "16.08 16.09 16.10"),
        (17, "section", "240.3a4-2 - 240.3a4-4", True, "240.3a4-2 240.3a4-3 240.3a4-4"),
        (1, "part", "23-25", True, "23 24 25"),
        (41, "part", "102-142", True, "102-142"),
        (41, "part", "101-50 - 101-52", True, "101-50 101-51 101-52"),
        (3, "part", "100", False, ""),
    ],
)
def test_a_hyphen_in_a_regulation_is_a_range_only_sometimes(title, unit, written, is_reserved, numbers):
    assert [entry.number for entry in regulation_entries(title, unit, written, is_reserved)] == numbers.split()


def test_a_repeal_dates_from_when_it_took_effect():
    [entry] = code_entries("9 U.S.C.", "7", "repealed", "Repealed. Pub. L. 90–1, June 5, 1967, eff. Sept. 1, 1968")
    assert (entry.period.end, entry.period.ended_by) == (date(1968, 9, 1), "repealed by Pub. L. 90-1")


@pytest.mark.parametrize(
    ("heading", "cause"), [("Repealed or Omitted", "repealed or omitted"), ("Omitted items", None)]
)
def test_a_stub_with_no_status_is_told_by_its_heading(heading, cause):
    assert code_entries("9 U.S.C.", "7", None, heading)[0].period.ended_by == cause
