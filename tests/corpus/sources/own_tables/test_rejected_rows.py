"""A row that is rejected on a later import takes nothing away."""

from datetime import date

import pytest

HEADER = "Case name,Citation,Date,Treatment,Text\n"
OVERRULED = "Larkspur LLC v. Apex Co.,612 F. Supp. 3d 901,2020-03-16,overruled,The widget failed.\n"
OTHER, THIRD = "Ash v. Elm,7 F.4th 1,2021-05-20,,\n", "Oak v. Yew,8 F.4th 1,2021-06-20,,\n"
CITED = "Larkspur LLC v. Apex Co., 612 F. Supp. 3d 901"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("2020-03-16", "3/4/2020"), ("overruled", "overuled"), ("612 F. Supp. 3d 901", "#REF!"), ("LLC", ", LLC")],
)
def test_an_overruled_case_stays_so(firm, right, wrong, caplog):
    firm.saves(HEADER + OVERRULED + OTHER)
    before = firm.checks(CITED)
    for _ in range(2):
        firm.saves(HEADER + OVERRULED.replace(right, wrong) + OTHER)
        assert len(firm.rejects) == 1
        assert (firm.checks(CITED).verdict, before.verdict) == ("suspect", "suspect")
        [case] = firm.store.cases("us:612 F. Supp. 3d 901")
        assert [text.body for text in firm.store.texts(case.record)] == ["The widget failed."]
        assert len(firm.store.cases("us:7 F.4th 1")) == 1
    assert "kept as it was" in caplog.text
    firm.saves(HEADER + OVERRULED.replace("overruled", "good law") + OTHER)
    assert firm.checks(CITED).verdict == "verified"


def test_one_of_a_cases_several_treatments_stays(firm):
    followed = OVERRULED.replace("overruled", "distinguished")
    firm.saves(HEADER + followed + OVERRULED)
    firm.saves(HEADER + followed + OVERRULED.replace("overruled", "overuled"))
    assert firm.checks(CITED).verdict == "suspect"
    assert len(firm.store.cases("us:612 F. Supp. 3d 901")) == 1


def test_other_rows_are_still_changed_and_removed(firm):
    firm.saves(HEADER + OVERRULED + OTHER + THIRD)
    firm.saves(HEADER + OVERRULED.replace("overruled", "overuled") + OTHER.replace("Ash", "Doe"))
    assert [case.name for case in firm.store.cases("us:7 F.4th 1")] == ["Doe v. Elm"]
    assert firm.store.cases("us:8 F.4th 1") == []


@pytest.mark.parametrize(
    ("cited", "key"), [("Fla. Stat. § 95.11", "us:Fla. Stat. § 95.11"), ("ст. 625 ЦК", "ua:435-15/625")]
)
def test_an_edition_of_a_provision_stays(firm, cited, key):
    table = (
        f"Citation,In force from,In force until,Text\n{cited},2001-01-01,2010-01-01,Old.\n{cited},2010-01-01,{{}},New."
    )
    firm.saves(table.format("2020-01-01"))
    firm.saves(table.format("soon"))
    [provision] = firm.store.provisions(key)
    assert [period.end for period in provision.periods] == [date(2010, 1, 1), date(2020, 1, 1)]
    assert sorted(text.body for text in firm.store.texts(key)) == ["New.", "Old."]


def test_a_text_with_only_an_id_stays(firm):
    firm.lists({"id": "a", "text": "First."}, {"id": "b", "text": "Second."}, {"id": "c", "text": "Third."})
    firm.lists({"id": "a", "text": "First.", "date": "soon"}, {"id": "b", "text": "Changed."})
    [part] = firm.store.parts()
    assert sorted(text.body for text in firm.store.texts_in(part.name)) == ["Changed.", "First."]
