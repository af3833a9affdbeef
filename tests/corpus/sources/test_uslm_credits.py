from datetime import date

import pytest

from citeground.corpus.sources.federal_lists import code_source
from citeground.corpus.sources.uslm.importer import revisions


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        (
            "(June 2, 1931, ch. 12, 46 Stat. 9; Pub. L. 99–1, § 2, Sept. 3, 1985, 99 Stat. 4.)",
            ["enacted 1931-06-02 the Act of June 2, 1931, ch. 12", "amended 1985-09-03 Pub. L. 99-1"],
        ),
        (
            "(June 2, 1931, ch. 12, § 9, as added Pub. L. 99–1, Sept. 3, 1985, 99 Stat. 4.)",
            ["enacted 1985-09-03 Pub. L. 99-1"],
        ),
        (
            "(Pub. L. 90–1, Mar. 4, 1967, 81 Stat. 1; renumbered § 9, Pub. L. 99–1, Sept. 3, 1985, 99 Stat. 4.)",
            ["enacted 1967-03-04 Pub. L. 90-1"],
        ),
        (
            "(As amended Apr. 2, 1993, eff. Dec. 1, 1993; Apr. 3, 2007, eff. Dec. 1, 2007.)",
            ["amended 1993-12-01 the amendment of Apr. 2, 1993", "amended 2007-12-01 the amendment of Apr. 3, 2007"],
        ),
        ("(R.S. § 1234; Feb. 31, 1900, ch. 1.)", []),
        ("", []),
    ],
)
def test_a_credit_gives_the_enacting_law_and_each_amendment(credit, expected):
    found = revisions("us:9 U.S.C. § 2", credit, code_source(date(2026, 1, 1)))
    assert [f"{each.kind} {each.on} {each.by}" for each in found] == expected
