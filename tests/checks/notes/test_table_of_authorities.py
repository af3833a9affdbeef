import pytest

import citeground
from citeground.model.document import Document
from citeground.reports import render

TABLE = """TABLE OF CONTENTS
TABLE OF AUTHORITIES ........ ii
ARGUMENT ........ 1

TABLE OF AUTHORITIES
Cases
Ashcroft v. Iqbal,
   556 U.S. 662 (2009) ........ passim
*Bell Atl. Corp. v. Twombly, 550 U.S.
   544 (2007) ........ 2, 4-5
Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018)\t3 n.2
Statutes
42 U.S.C.
   § 1983 ........ 1
28 U.S.C. § 1331 ........ 1
"""
BODY = """
ARGUMENT
The claim arises under 42 U.S.C. § 1983 and 28 U.S.C. § 1331. It must be plausible. Ashcroft v. Iqbal, 556 U.S. 662,
678 (2009); Bell Atlantic Corp. v. Twombly, 550 U.S. 544, 570 (2007). This one is. Harlan v. Voss, 912 F.3d 1104, 1110
(9th Cir. 2018).
"""
HARLAN = "Harlan v. Voss, 912 F.3d 1104, 1110\n(9th Cir. 2018)"
MARSH = "Marsh v. Okafor, 871 F.3d 220 (2d Cir. 2017)"


def faults(text):
    return [(each.rule, each.message) for each in citeground.check(text).findings if each.rule.startswith("table")]


@pytest.mark.parametrize(
    "more",
    [
        "",
        f"So it is. Iqbal, 556 U.S. at 679 (quoting {MARSH}).",
        f"So it is. Iqbal, 556 U.S. at 679 (citing Roe v. Poe, 45 F.3d 200 (9th Cir. 1995); {MARSH}).",
        f"The court said: “We have long followed the rule of {MARSH}, in these matters.” Iqbal, 556 U.S. at 679.",
        "See Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018), cert. denied, 140 S. Ct. 99 (2019).",
        "See 29 C.F.R. § 1630.2; Fed. R. Civ. P. 12(b)(6); U.S. Const. amend. XIV.",
        "It is not a claim under the Clean Air Act, 42 U.S.C. § 7401 et seq.",
        "See Compl., Marsh v. Okafor, No. 23-cv-975 (D. Del. Sept. 5, 2023), ECF No. 1.",
        "See Harlan v. Voss, 912 F.3d\n21 The footnote begins here.",
        f"Respectfully submitted,\nEXHIBIT A\nSee {MARSH}.",
    ],
)
def test_a_sound_table_has_no_faults(more):
    assert faults(TABLE + BODY + more) == []


@pytest.mark.parametrize("short", ["Harlan, 912 F.3d at 1110", "See Harlan v. Voss, supra"])
def test_a_short_form_cites_an_entry(short):
    assert faults(TABLE + BODY.replace(HARLAN, short)) == []


@pytest.mark.parametrize("cited", [MARSH, "28 U.S.C. § 1367"])
def test_an_omitted_authority_is_noted_once(cited):
    assert faults(f"{TABLE}{BODY}See {cited}. It is so. See {cited}.") == [
        ("table-omits", f"The table of authorities omits {cited}.")
    ]


@pytest.mark.parametrize(("dropped", "named"), [(HARLAN, "Harlan v. Voss"), ("28 U.S.C. § 1331", "§ 1331")])
def test_an_entry_that_is_never_cited_is_noted(dropped, named):
    [(rule, message)] = faults(TABLE + BODY.replace(dropped, "so on"))
    assert rule == "table-uncited"
    assert named in message


def test_an_entry_may_be_cited_on_a_page_that_was_not_read():
    text = TABLE + BODY.replace(HARLAN, "so on")
    assert faults(Document(text=text + "\f", page_starts=(0, len(text)), unreadable_pages=(2,))) == []


@pytest.mark.parametrize(
    ("right", "slip"), [("1104", "1140"), ("1104", "110"), ("2018", "2019"), ("9th", "8th"), ("Voss", "Whitaker")]
)
def test_a_case_that_is_given_differently_is_one_fault(right, slip):
    [(rule, message)] = faults(TABLE.replace(right, slip) + BODY)
    assert rule == "table-differs"
    assert right in message
    assert slip in message


@pytest.mark.parametrize("also", ["Harlan, 912 F.3d at 1111", HARLAN])
def test_a_slip_in_the_body_is_no_omission_though_the_case_is_also_cited_rightly(also):
    [(rule, message)] = faults(f"{TABLE}{BODY.replace('912', '12')}It is so. {also}.")
    assert rule == "table-differs"
    assert ", 12 F.3d 1104" in message


def test_a_line_in_the_contents_is_no_table():
    assert faults(TABLE.replace("TABLE OF AUTHORITIES\n", "") + BODY + MARSH) == []


def test_the_faults_change_no_verdict_and_are_shown_together():
    report = citeground.check(TABLE + BODY.replace(HARLAN, MARSH))
    assert not report.flagged
    head, _, listed = render(report).partition("TABLE OF AUTHORITIES (2)")
    assert "[table-" not in head
    assert "[table-omits]" in listed
    assert "[table-uncited]" in listed
    page, marsh = render(report, "html"), report.citations[-1].start
    assert f'href="#d1-at{marsh}"' in page.partition('id="d1-table"')[2]
    assert f'id="d1-at{marsh}"' in page
