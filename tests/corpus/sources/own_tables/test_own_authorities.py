import json
import lzma
import sqlite3
from contextlib import closing
from datetime import date
from itertools import islice
from pathlib import Path

import pytest

from citeground.corpus.sources.own_tables.texts import paginated

NAME, CITE = "Larkspur LLC v. Apex Co.", "612 F. Supp. 3d 901"
CASE = f"{NAME}, {CITE} (S.D.N.Y. 2020)"
EXAMPLE = Path(__file__).parents[4] / "examples/authorities.csv"


def severities(citation):
    return [finding.severity for finding in citation.findings if finding.rule == "overruled"]


def test_the_example_imports_as_the_manual_says(firm):
    assert (firm.imports(EXAMPLE), firm.rejects) == ({"decision": 4, "provision": 1, "treatment": 2}, [])
    assert EXAMPLE.read_text(encoding="utf-8") in (EXAMPLE.parents[1] / "docs/importing.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("row", "written"),
    [
        ({"citation": CASE}, CASE),
        ({"name": NAME, "citations": ["2020 WL 1234567", CITE]}, f"{NAME}, 2020 WL 1234567 (2020)"),
        (
            {"name": NAME, "docket": "19-cv-1234", "court": "S.D.N.Y.", "year": 2020},
            f"{NAME}, No. 19-cv-1234 (S.D.N.Y. 2020)",
        ),
        ({"citation": "Fla. Stat. § 95.11"}, "Fla. Stat. Ann. § 95.11"),
        ({"citation": "Larkspur Ltd v Apex plc [2020] EWCA Civ 7"}, "Larkspur Ltd v Apex plc [2020] EWCA Civ 7"),
        ({"citation": "Companies Act 2006, s 994"}, "section 994 of the Companies Act 2006"),
        ({"citation": "Case C-131/12", "name": "Google Spain"}, "Case C-131/12 Google Spain"),
        ({"case_number": "100/200/19", "court": "Верховний Суд"}, "Постанова ВС у справі № 100/200/19"),
    ],
)
def test_a_listed_authority_verifies(firm, row, written):
    firm.lists(row)
    assert firm.checks(written).verdict == "verified"


@pytest.mark.parametrize(
    "written", [f"Other Inc. v. Firm Ltd., {CITE}", CASE.replace("2020", "2022"), CASE.replace("901", "950")]
)
def test_a_table_neither_contradicts_nor_proves_absence(firm, written):
    firm.lists({"citation": CASE})
    assert firm.checks(written).verdict == "unchecked"


def test_a_row_does_not_verify_an_invented_case_at_a_real_ones_page(firm):
    firm.lists({"citation": f"{NAME}, 380 U.S. 460 (1965)"})
    assert firm.checks(f"{NAME}, 380 U.S. 460 (1965)").verdict == "wrong"


def test_a_reversal_that_the_prose_admits_is_a_note(firm):
    firm.lists({"citation": CASE, "treatment": "reversed"})
    assert severities(firm.checks(f"{CASE}, was reversed on appeal.")) == ["note"]


def test_a_lower_courts_decision_does_not_confirm_the_supreme_courts(firm):
    firm.lists({"case_number": "100/200/19", "court": "Господарський суд міста Києва", "text": "Текст."})
    assert firm.checks("Постанова ВС у справі № 100/200/19").verdict == "unchecked"


def test_editions_of_a_provision_keep_their_dates(firm):
    rows = [{"valid_from": "2020-01-01", "text": "New."}, {"valid_to": "2020-01-01", "text": "Old."}]
    firm.lists(*({"citation": "Fla. Stat. § 95.11"} | row for row in rows))
    [provision] = firm.store.provisions("us:Fla. Stat. § 95.11")
    assert [period.end for period in provision.periods] == [date(2020, 1, 1), None]
    assert [text.body for text in firm.store.texts(provision.key) if text.period.includes(date(2019, 1, 1))] == ["Old."]


def test_a_repealed_provision_does_not_verify(firm):
    firm.lists({"citation": "Fla. Stat. § 95.11", "status": "Repealed", "treatment date": "2020-01-01"})
    assert [firm.checks("Fla. Stat. § 95.11", date(year, 1, 1)).verdict for year in (2019, 2021)] == [
        "verified",
        "unchecked",
    ]


def test_a_text_alone_keeps_its_record_wherever_its_row_moves(firm):
    records = []
    for rows in (["Some words."], ["Other words.", "Some words."]):
        firm.lists(*({"text": text} for text in rows))
        with closing(sqlite3.connect(firm.store.path)) as db:
            records.append([of for (of,) in db.execute("SELECT of FROM text ORDER BY rowid")][-1])
    assert records[0] == records[1]
    assert [text.body for text in firm.store.texts(records[0])] == ["Some words."]


def test_two_decisions_cannot_share_an_id(firm):
    assert firm.lists({"id": 1, "text": "One."}, {"id": "1", "text": "Two."}) == {"text": 1}
    assert 'the id "1"' in firm.rejects[0][1]


def test_opinions_keep_their_kinds_and_the_reporter_of_their_pages_comes_first(firm):
    opinions = [{"type": "020lead", "text": "Yes."}, {"type": "040dissent", "text": "No."}, {"text": "Both."}]
    firm.lists({"citations": ["2020 WL 1", CITE], "star_pages_follow": CITE, "opinions": opinions})
    [case] = firm.store.cases("us:2020 WL 1")
    assert case.keys[0] == f"us:{CITE}"
    assert [text.kind for text in firm.store.texts(case.record)] == ["majority", "dissent", "opinion"]


@pytest.mark.parametrize(
    ("marked", "body", "pages"),
    [
        ("a statu{{*97}}tory {{*98}} bar", "a statutory bar", [("tory bar", "97"), ("bar", "98")]),
        ("sold the\n {{*Page 9}}\n widget", "sold the widget", [("widget", "9")]),
        ("One.\n\n{{*9}}\nTwo.", "One.\nTwo.", [("Two.", "9")]),
        ("{{*9}} A.\nB.\nNOTES\nC.", "A.\nB.\nNOTES\nC.", [("A.\nB.\nNOTES\nC.", "9"), ("NOTES\nC.", "")]),
        ("{{*9}}A.\nA note?", "A.\nA note?", [("A.\nA note?", "9"), ("A note?", "")]),
        ("{{no mark}}", "{{no mark}}", []),
    ],
)
def test_page_marks_become_offsets(marked, body, pages):
    text, starts = paginated(marked)
    assert (text, [(text[offset:], page) for offset, page in starts]) == (body, pages)


@pytest.mark.parametrize("name", ["modern", "scotus_1922_1944", "scotus_treated"])
def test_real_opinions_import_with_their_pages(firm, data, name):
    with lzma.open(data / f"us/opinions/{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in islice(lines, 60)]
    opinions = sum(len(row.get("opinions", [row])) for row in rows)
    counts = firm.lists(*rows)
    assert (counts["decision"], counts["text"], firm.rejects) == (60, opinions, [])
    [case] = firm.store.cases(firm.checks(rows[1]["citations"][0]).key)
    text = firm.store.texts(case.record)[0]
    assert "{{*" not in text.body
    assert 0 <= int(text.pages[0][1]) - int(case.keys[0].split()[-1]) < 60


def test_real_ukrainian_decisions_import(firm, data):
    assert (firm.imports(data / "ua/decisions.jsonl.xz"), firm.rejects) == ({"decision": 136, "text": 136}, [])


@pytest.mark.parametrize(
    ("treatment", "expected"),
    [
        *((kind, ["suspect"]) for kind in ("Overruled", "rev'd", "vacated and remanded", "abrogated", "скасовано")),
        ("superseded by statute", ["suspect"]),
        ("reversed on other grounds", ["suspect"]),
        ("aff'd in part, rev'd in part", ["suspect"]),
        ("questioned", ["note"]),
        ("distinguished", ["note"]),
        ("good law", []),
    ],
)
def test_treatment_has_a_fitting_severity(firm, treatment, expected):
    firm.lists({"citation": CASE, "treatment": treatment})
    assert severities(firm.checks(CASE)) == expected


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        (CITE, CASE),
        ("[2020] EWCA Civ 7", "Larkspur Ltd v Apex plc [2020] EWCA Civ 7"),
        ("Case C-1/20", "Case C-1/20"),
        ("Постанова ВС у справі № 100/200/19", "Постанова Верховного Суду у справі № 100/200/19"),
        ("85 S. Ct. 1136", "Hanna v. Plumer, 380 U.S. 460 (1965)"),
    ],
)
def test_treatment_shows_in_any_country_whether_or_not_a_source_lists_the_case(firm, listed, written):
    firm.lists({"citation": listed, "treatment": "reversed"})
    citation = firm.checks(written)
    assert (citation.verdict, severities(citation)) == ("suspect", ["suspect"])
    assert "was reversed, according to your table table.jsonl;" in citation.findings[0].message


@pytest.mark.parametrize(
    "row",
    [
        {"citation": f"{CASE}, rev'd, 19 F.4th 1501 (2d Cir. 2021)"},
        {"citation": CASE, "treatment": "reversed by 19 F.4th 1501 (2d Cir. 2021)"},
        {"citation": CASE, "treatment": "reversed", "treated_by": "19 F.4th 1501", "treated_on": "2021-11-30"},
    ],
)
def test_treatment_counts_from_its_date_and_is_a_note_where_the_document_admits_it(firm, row):
    firm.lists(row)
    assert "reversed by 19 F.4th 1501 (2021)" in firm.checks(CASE).findings[0].message
    assert severities(firm.checks(CASE, date(2020, 12, 1))) == []
    assert severities(firm.checks(f"{CASE}, rev’d, 19 F.4th 1501 (2d Cir. 2021)")) == ["note"]


def test_the_gravest_treatment_is_the_one_shown(firm):
    firm.lists(*({"citation": CASE, "treatment": kind} for kind in ("questioned", "vacated", "distinguished")))
    assert firm.checks(CASE).findings[0].evidence["treatment"] == "vacated"


def test_an_invented_case_does_not_take_the_treatment_of_the_real_one_at_its_page(firm):
    firm.lists({"citation": "380 U.S. 460", "treatment": "overruled"})
    assert severities(firm.checks(f"{NAME}, 380 U.S. 460 (1965)")) == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"citation": CASE, "treatment": "not overruled"}, "is not a treatment"),
        ({"citation": CASE, "treated_by": "19 F.4th 1501"}, "does not say what"),
        ({"text": "Words.", "treatment": "reversed"}, "has no citation"),
        ({"citation": "Fla. Stat. § 95.11(3)", "treatment": "repealed"}, "leave out the subsection"),
        ({"citation": "28 U.S.C. §§ 1331, 1332", "text": "Words."}, "several provisions"),
    ],
)
def test_a_row_whose_meaning_is_unclear_is_rejected(firm, row, cause):
    assert firm.lists({"text": "Kept."}, row) == {"text": 1}
    assert cause in firm.rejects[0][1]
