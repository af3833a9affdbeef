import pytest

import citeground

# fmt: off
KEYS = [
    ("a section", "28 U.S.C. § 1332(a)(1)", ["28 U.S.C. § 1332"]),
    ("no sign and no stops", "15 USC 1692", ["15 U.S.C. § 1692"]),
    ("the annotated code", "11 U.S.C.A. § 362", ["11 U.S.C. § 362"]),
    ("a capital letter", "26 U.S.C. § 280E", ["26 U.S.C. § 280E"]),
    ("a hyphen of its own", "42 U.S.C. § 2000e–5(f)", ["42 U.S.C. § 2000e-5"]),
    ("a list", "28 U.S.C. §§ 1331, 1343(a)(3), and 1367", ["28 U.S.C. § 1331", "28 U.S.C. § 1343", "28 U.S.C. § 1367"]),
    ("subsections are no list", "5 U.S.C. §§ 552(a)(3) and (a)(6)", ["5 U.S.C. § 552"]),
    ("a range gives its ends", "29 U.S.C. §§ 201-219", ["29 U.S.C. § 201", "29 U.S.C. § 219"]),
    ("a shortened range", "28 U.S.C. §§ 2671–80", ["28 U.S.C. § 2671", "28 U.S.C. § 2680"]),
    ("a lettered range", "15 U.S.C. §§ 78a-78pp", ["15 U.S.C. § 78a", "15 U.S.C. § 78pp"]),
    ("a count after a section", "Under 42 U.S.C. § 1983, 1200 people sued", ["42 U.S.C. § 1983"]),
    ("a period after sections", "28 U.S.C. §§ 1441, 1446, 30-day limit", ["28 U.S.C. § 1441", "28 U.S.C. § 1446"]),
    ("the next title", "28 U.S.C. §§ 1331, 42 U.S.C. § 1983", ["28 U.S.C. § 1331", "42 U.S.C. § 1983"]),
    ("a title typed twice", "47 U.S.C. 47 U.S.C. 227", ["47 U.S.C. § 227"]),
    ("another act's section", "29 U.S.C. § 158 and § 303 of the Act", ["29 U.S.C. § 158", "? Act § 303"]),
    ("an appendix", "50 U.S.C. app. § 462", ["50 U.S.C. app. § 462"]),
    ("section before title", "under section 1367 of title 28", ["28 U.S.C. § 1367"]),
    ("an indictment's prose", "Title 18, United States Code, Section 1343", ["18 U.S.C. § 1343"]),
    ("a code's own name", "I.R.C. § 162; Treas. Reg. § 1.162-1", ["26 U.S.C. § 162", "26 C.F.R. § 1.162-1"]),
    ("OCR's dollar sign", "28 U.S.C. $ 1331", ["28 U.S.C. § 1331"]),
    ("a regulation", "17 C.F.R. § 240.14a-9(a)", ["17 C.F.R. § 240.14a-9"]),
    ("brackets inside a number", "26 CFR 1.401(k)-1(d)", ["26 C.F.R. § 1.401(k)-1"]),
    ("a part", "45 C.F.R. Part 164", ["45 C.F.R. pt. 164"]),
    ("a range of regulations", "29 C.F.R. §§ 825.100-825.127", ["29 C.F.R. § 825.100", "29 C.F.R. § 825.127"]),
    ("a rule", "Fed.R.Civ.P. 26(b)(1)", ["Fed. R. Civ. P. 26"]),
    ("a rule's number, so called", "Fed. R. Civ. P. No. 12(f)", ["Fed. R. Civ. P. 12"]),
    ("two numbers, so called", "Fed. R. Evid. Nos. 401, 403", ["Fed. R. Evid. 401", "Fed. R. Evid. 403"]),
    ("the same in words", "Rule No. 56 of the Federal Rules of Civil Procedure", ["Fed. R. Civ. P. 56"]),
    ("a rule in words", "Federal Rule of Criminal Procedure 32.1", ["Fed. R. Crim. P. 32.1"]),
    ("the rule first", "Rule 803(6) of the Federal Rules of Evidence", ["Fed. R. Evid. 803"]),
    ("initials", "FRAP 4(a) and FRE 403", ["Fed. R. App. P. 4", "Fed. R. Evid. 403"]),
    ("two rules", "Fed. R. Civ. P. 12(c) and 56", ["Fed. R. Civ. P. 12", "Fed. R. Civ. P. 56"]),
    ("a footnote after the rules' title", "under the Federal Rules of Evidence.5 We agree", []),
    ("a range of rules", "Fed. R. Evid. 401-403", ["Fed. R. Evid. 401", "Fed. R. Evid. 403"]),
    ("Maryland's hyphen", "Fed. R. Civ. P. 2; Rule 2-341", ["Fed. R. Civ. P. 2", "? Rule 2-341"]),
    ("a federal rule in California's style", "Fed. Rules Civ.Proc., rule 23", ["Fed. R. Civ. P. 23"]),
    ("California's rules", "Cal. Rules of Court, rules 8.204(a), 8.208", ["Cal. R. Ct. 8.204", "Cal. R. Ct. 8.208"]),
    ("a state's rule", "Tex. R. App. P. 47.4", ["Tex. R. App. P. 47.4"]),
    ("an article", "U.S. Const. art. III, § 2", ["U.S. Const. art. III"]),
    ("an amendment in digits", "U. S. Const., Amdt. 14", ["U.S. Const. amend. XIV"]),
    ("amendments in prose", "the First and Twenty-First Amendments to the United States Constitution",
     ["U.S. Const. amend. I", "U.S. Const. amend. XXI"]),
    ("amendments in California's style", "(U.S. Const., 5th & 14th Amends.)",
     ["U.S. Const. amend. V", "U.S. Const. amend. XIV"]),
    ("a lease's amendment", "the First Amendment to the Lease", []),
    ("two constitutions in a list",
     "the Fifth Amendment to the United States Constitution, Article 1, Section 21 of the Ohio Constitution",
     ["U.S. Const. amend. V", "Ohio Const. art. I"]),
    ("one constitution named twice", "U.S. Const. art. I, § 8 of the Constitution", ["U.S. Const. art. I"]),
    ("a state's constitution", "N.Y. Const. art. I, § 6", ["N.Y. Const. art. I"]),
    ("a public law", "Pub. L. No. 111-148, § 1501, 124 Stat. 119", ["Pub. L. 111-148", "124 Stat. 119"]),
    ("the Federal Register", "88 Fed. Reg. 12,400, 12,405", ["88 Fed. Reg. 12400"]),
    ("a state code", "Fla. Stat. Ann. § 95.11(4)", ["Fla. Stat. § 95.11"]),
    ("a state code in capitals", "TEX. FAM. CODE ANN. § 6.001", ["Tex. Fam. Code § 6.001"]),
    ("a state code in words", "California Civil Code section 1717", ["Cal. Civ. Code § 1717"]),
    ("California's own style", "(Code Civ. Proc., § 425.16, subd. (b))", ["Code Civ. Proc. § 425.16"]),
    ("a state code with a title", "Okla. Stat. tit. 12, § 95", ["Okla. Stat. tit. 12 § 95"]),
    ("initials with no sign", "R.C. 2305.10; CPLR 214", ["Ohio Rev. Code § 2305.10", "N.Y. C.P.L.R. § 214"]),
    ("a chapter first", "735 ILCS 5/13-202", ["735 Ill. Comp. Stat. § 5/13-202"]),
    ("a year of compilation", "NMSA 1978, § 37-1-8", ["N.M. Stat. § 37-1-8"]),
]
# fmt: on


@pytest.mark.parametrize(("text", "keys"), [row[1:] for row in KEYS], ids=[row[0] for row in KEYS])
def test_keys(text, keys):
    assert [citation.key for citation in citeground.extract(text)] == [f"us:{key}" for key in keys]


@pytest.mark.parametrize(
    ("text", "kind", "pin"),
    [
        ("28 U.S.C. § 1332 (a) (1) (2018)", "statute", "(a)(1)"),
        ("17 C.F.R. § 240.10b-5(b)", "regulation", "(b)"),
        ("Fed. R. Civ. P. 12(b)(6)", "rule", "(b)(6)"),
        ("CPLR 3211 [a] [7]", "statute", "(a)(7)"),
        ("U.S. Const. art. I, § 8, cl. 3", "constitution", "§ 8, cl. 3"),
        ("U.S. Const. amend. XIV, Section 504 of the Rehabilitation Act", "constitution", None),
        ("U.S. Const. amend. XIV, § 1, § 703(a) of Title VII", "constitution", "§ 1"),
        ("Article I, Section 8 of the United States Constitution", "constitution", "Section 8"),
        ("100 Harv. L. Rev. 1, 9 (1986)", "other", "9"),
    ],
)
def test_kind_and_pin(text, kind, pin):
    [citation] = [each for each in citeground.extract(text) if not (each.key or "").startswith("us:? ")]
    assert (citation.kind, citation.pin) == (kind, pin)


def test_a_long_number_after_the_constitution_is_another_laws_section():
    found = citeground.extract("U.S. Const. amend. XIV, § 1983")
    assert [(each.text, each.pin) for each in found] == [("U.S. Const. amend. XIV", None), ("§ 1983", None)]
