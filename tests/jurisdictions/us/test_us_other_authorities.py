from datetime import date

import pytest

import citeground
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.layers import builtin_corpus
from citeground.graph.identity import authority_ids

HANNA = "Hanna v. Plumer, 380 U.S. 460, 471 (1965)"

# fmt: off
LISTED = [
    ("See Local Civil Rule 6.3(b).", "Local Civil Rule 6.3", "rule"),
    ("Minn. Gen. R. Prac. 115.03 sets the time.", "Minn. Gen. R. Prac. 115.03", "rule"),
    ("See 4th Cir. R. 32.1.", "4th Cir. R. 32.1", "rule"),
    ("It is Georgia Rule of Professional Conduct 3.3.", "Georgia Rule of Professional Conduct 3.3", "rule"),
    ("Supplemental Rule C(6) governs.", "Supplemental Rule C", "rule"),
    ("She moves under Rule 59(e).", "Rule 59", "rule"),
    ("See Rule 6 of the Rules Governing Section 2255 Proceedings.",
     "Rules Governing Section 2255 Proceedings, Rule 6", "rule"),
    ("DFARS 252.204-7012 applies.", "DFARS 252.204-7012", "other"),
    ("It broke 77 Ill. Adm. Code 300.610.", "77 Ill. Adm. Code 300.610", "regulation"),
    ("See Restatement (Third) of Agency § 7.07 cmt. c (2006).", "Restatement (Third) of Agency § 7.07", "other"),
    ("See 3 Collier on Bankruptcy § 362.05.", "3 Collier on Bankruptcy § 362.05", "other"),
    ("See John Hart Ely, Democracy and Distrust 73 (1980).", "John Hart Ely, Democracy and Distrust", "other"),
    ("See Ballentine's Law Dictionary 210 (3d ed. 1969).", "Ballentine's Law Dictionary", "other"),
    ("See 9 J. Imag. Stud. 14, 20 (2011).", "9 J. Imag. Stud. 14", "other"),
    ("S. Rep. No. 95-989, 95th Cong., 2d Sess. 54 (1978).", "S. Rep. 95-989", "other"),
    ("Exec. Order No. 12,866 requires review.", "Exec. Order 12866", "other"),
    ("See Rev. Rul. 87-41.", "Rev. Rul. 87-41", "other"),
    ("It sues under CERCLA § 107(a).", "CERCLA § 107", "statute"),
    ("See section 7 of the Endangered Species Act of 1973.", "Endangered Species Act of 1973 § 7", "statute"),
    ("See article 185 of the Criminal Code of Ukraine.", "Criminal Code of Ukraine art. 185", "statute"),
    ("See Law of Ukraine No. 1058-IV.", "Law of Ukraine 1058-IV", "statute"),
    ("In Oklahoma, Title 21, Section 1283 applies.", "Title 21 § 1283", "statute"),
]
NOT_LISTED = [
    "Am. Compl. ¶ 12.", "See Ex. 4.", "ECF No. 17-2.", "Doc. No. 9.", "Mem. Op. 5-6.", "See AR 310-12.",
    "Supply Agreement § 9.2.", "See Section 3 of the Lease.", "Roe Decl. Ex. C § 4.1.",
    "They signed a Joint Venture Agreement (the “JVA”). JVA § 2.04. See Section 5 of the JVA.",
    "Jo Roe, WSBA No. 41234", "Salem, OR 97301 (503) 555-0100", "CIVIL ACTION NO. 23-1234", "It cost USD 4.25 a day.",
    "They broke the Clean Water Act. 14. The river is near.",
]
# fmt: on


@pytest.mark.parametrize(("text", "label", "kind"), LISTED)
def test_an_authority_that_no_grammar_knows_is_listed_as_unchecked(text, label, kind):
    [checked] = citeground.Checker().check(text).citations
    assert (checked.key, checked.kind, checked.verdict) == (f"us:? {label}", kind, "unchecked")
    assert [finding.rule for finding in checked.findings] == ["not-covered"]


@pytest.mark.parametrize("text", NOT_LISTED)
def test_the_record_and_other_numbers_are_no_authorities(text):
    assert [each.key for each in citeground.extract(text) if each.key] == []


def test_the_whole_citation_has_its_pin_and_parentheticals():
    text = "So it was. See H.R. Rep. No. 103-111, at 12 (1993) (noting the gap). Next."
    [report] = citeground.extract(text)
    assert text[report.full_start : report.full_end] == "H.R. Rep. No. 103-111, at 12 (1993) (noting the gap)"
    assert (report.pin, report.signal) == ("12", "see")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("H.R. Rep. No. 103-111, at 12. Id. at 472.", "us:? H.R. Rep. 103-111"),
        ("Restatement (Second) of Torts § 46. Id. § 47.", "us:? Restatement (Second) of Torts § 47"),
        ("Exec. Order No. 12866. Id. § 3(f).", "us:? Exec. Order 12866"),
        ("Local Rule 7.1. Id.", "us:? Local Rule 7.1"),
        ("Local Rule 7.1 is no different. Id. at 472.", "us:380 U.S. 460"),
    ],
)
def test_id_leans_on_it_if_it_can_hold_the_pin(text, key):
    assert citeground.extract(f"{HANNA}. {text}")[-1].key == key


def test_a_restatements_section_is_not_the_codes_of_that_number():
    keys = [each.key for each in citeground.extract("5 U.S.C. § 552; Restatement (Second) of Torts § 552.")]
    assert keys == ["us:5 U.S.C. § 552", "us:? Restatement (Second) of Torts § 552"]


def test_the_graph_and_the_citator_leave_it_out():
    text = "See Local Rule 7.1."
    [rule] = citeground.extract(text)
    assert authority_ids(rule, date(2020, 1, 1), builtin_corpus()) == ()
    assert citations_in(text) == []
