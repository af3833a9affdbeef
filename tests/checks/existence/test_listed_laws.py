"""What the built-in index says of subsections, public laws, state codes and the names of acts."""

from datetime import date

import pytest

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.us.tables import own_table
from citeground.model.keys import leading_number
from tests.held_texts import checking, flags, provision

DAY = date(2026, 10, 1)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checking(tmp_path_factory.mktemp("corpus"), provision("us:28 U.S.C. § 1367", "(a) One.\n(b) Two."))


@pytest.mark.parametrize(
    "text",
    [
        "28 U.S.C. § 1391(e)(1)(C).",
        "5 U.S.C. § 552(b)(1)(B).",
        "42 U.S.C. § 2000e-5(f)(1).",
        "Fed. R. Evid. 801(d)(2)(D).",
        "Its purpose is to end abuse. 15 U.S.C. § 1692(e).",
        "Pub. L. No. 103-3, 107 Stat. 6, 7 (1993).",
        "Cal. Civ. Proc. Code § 340.6.",
        "California Code of Civil Procedure section 437c.",
        "Cal. Evid. Code §§ 350-352.",
        "California Corporations Code § 25401.",
        "Fla. Stat. § 768.28.",
        "The Family and Medical Leave Act of 1993 (FMLA), 29 U.S.C. § 2601 et seq.",
        "The Voting Rights Act, 52 U.S.C. § 10301.",
        "She sues under Title VII, 42 U.S.C. § 1983, and state law.",
        "She sues under the FLSA, 29 U.S.C. § 1132, and state law.",
        "The New York Civil Rights and Texas Clean Air Act, 42 U.S.C. § 6901.",
        "The ADA, 49 U.S.C. § 41713, preempts it.",
        "The act as amended by the Clean Air Act, 42 U.S.C. § 6901.",
    ],
)
def test_what_is_real_is_verified(check, text):
    assert {citation.verdict for citation in check(text, DAY).citations} == {"verified"}


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("42 U.S.C. § 1985(4).", "subsection-not-found", "only (1), (2), (3)"),
        ("Fed. R. Civ. P. 9(b)(2).", "subsection-not-found", "has no (b)(2)"),
        ("15 U.S.C. § 1692(e)(10).", "subsection-not-found", "15 U.S.C. § 1692e(10) may be meant"),
        ("15 U.S.C. § 1681(n).", "subsection-not-found", "15 U.S.C. § 1681n may be meant"),
        ("42 U.S.C. § 2000(d).", "subsection-not-found", "42 U.S.C. § 2000d may be meant"),
        ("The letter violated 15 U.S.C. § 1692(d).", "inconsistent-citation", "§ 1692d may be meant"),
        ("18 U.S.C. § 924(k)(3).", "not-in-force", "once had a part (k)(3)"),
        ("Fed. R. Civ. P. 45(c)(3)(A).", "not-in-force", "once had a part (c)(3)"),
        ("U.S. Const. amend. VIII, § 3.", "impossible-citation", "not divided into sections"),
        ("Pub. L. 112-640.", "not-found", "no Pub. L. 112-640"),
        ("Pub. L. 103-3, 104 Stat. 327.", "parallel-mismatch", "starts at 107 Stat. 6"),
        ("107 Stat. 6 (1994).", "year-mismatch", "enacted on 1993-02-05"),
        ("Cal. Evid. Code § 1999.", "not-found", "no Cal. Evid. Code § 1999"),
        ("The Clean Water Act (“CWA”), 42 U.S.C. § 7401.", "inconsistent-citation", "in the Clean Air Act"),
        ("See 15 U.S.C. § 1681 et seq. (FDCPA).", "inconsistent-citation", "in the Fair Credit Reporting Act"),
    ],
)
def test_what_is_not_is_suspect_and_says_why(check, text, rule, words):
    findings = [finding for citation in check(text, DAY).citations for finding in citation.findings]
    assert any((each.rule, each.severity) == (rule, "suspect") and words in each.message for each in findings)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("42 U.S.C. § 1985(4).", date(2005, 1, 1)),
        ("42 U.S.C. § 1985(4) (1982 ed.).", DAY),
        ("The court wrote that “no claim lies under 42 U.S.C. § 1985(4) on such facts as these.”", DAY),
        ("18 U.S.C. § 924(k)(3).", date(2018, 1, 1)),
        ("28 U.S.C. § 1332(a)(l).", DAY),
        ("Fed. R. Civ. P. 12(B)(6).", DAY),
        ("Fed. R. Crim. P. 6(e)(3)(E)(i).", DAY),
        ("Pub. L. 119-900.", DAY),
        ("Fla. Stat. § 57.105.", DAY),
        ("Cal. Penal Code § 187.", DAY),
    ],
)
def test_what_the_lists_cannot_tell_is_unchecked(check, text, day):
    assert [citation.verdict for citation in check(text, day).citations] == ["unchecked"]


def test_a_law_is_wrong_before_it_was_passed(check):
    assert flags(check("Pub. L. 103-3.", date(1992, 1, 1))) == [("not-in-force", "wrong")]


def test_a_text_of_the_date_overrules_the_list(check):
    [citation] = check("28 U.S.C. § 1367(c).", DAY).citations
    assert "in its text of" in citation.findings[0].message


def test_the_index_has_the_first_section_of_every_named_act():
    for name, act in own_table("popular_names")["acts"].items():
        for title, spans in act["sections"].items():
            held = set(map(leading_number, builtin_corpus().numbers(f"us:{title} U.S.C. §")))
            assert spans[0][0] in held, (name, title)
