import pytest

import citeground

HANNA = "Hanna v. Plumer, 380 U.S. 460 (1965)"


def keys(text):
    return [(each.key or "").removeprefix("us:") for each in citeground.extract(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Title 15 Section 1692e", ["15 U.S.C. § 1692e"]),
        ("In Ohio, Title 15, Section 45 of the United States Code applies.", ["15 U.S.C. § 45"]),
        ("title 42 usc 1985", ["42 U.S.C. § 1985"]),
        ("see 40 c.f.r. 122.2", ["40 C.F.R. § 122.2"]),
        ("Doe v. Roe, 45 Vermont 300 (1873)", ["45 Vt. 300"]),
        ("Doe v. Roe, 12 Pacific Reporter, Second Series 30 (1932)", ["12 P.2d 30"]),
        ("They drove 40 West Virginia 12 times.", []),
        ("Offices at 1400 S.W. 27 Avenue", []),
        ("15 U.S.C. §§ 1114 and 1125;\n3. Grant fees.", ["15 U.S.C. § 1114", "15 U.S.C. § 1125"]),
        ("15 U.S.C. §§ 1114, 1125; 3. Grant fees.", ["15 U.S.C. § 1114", "15 U.S.C. § 1125"]),
        ("9 U.S.C. §§ 3 and\n4. The court agreed.", ["9 U.S.C. § 3", "9 U.S.C. § 4"]),
        ("15 U.S.C. §§ 1114, 1125,\n415-555-0100", ["15 U.S.C. § 1114", "15 U.S.C. § 1125"]),
    ],
)
def test_keys(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(("pin", "read"), [(", 471B72", "471"), (" 471", None), (", 47 1", None), (", 471 ff.", "471")])
def test_a_damaged_pin_does_not_hide_the_court_and_year(pin, read):
    [case] = citeground.extract(f"Doe v. Roe, 12 F.3d 460{pin} (4th Cir. 1993).")
    assert (case.court, case.year, case.pin) == ("ca4", 1993, read)


@pytest.mark.parametrize("after", [",\n7. Grant fees.", ",\n415-555-0100"])
def test_a_paragraphs_number_or_a_telephones_is_no_pin(after):
    assert [case.pin for case in citeground.extract(f"Hanna v. Plumer, 380 U.S. 460{after}")] == [None]


@pytest.mark.parametrize(
    "text",
    [
        "Hanna, Petitioner v. Plumer, 380 U.S. 460 (1965)",
        "Hanna, Plaintiff-Appellant, v. Plumer, Defendant-Appellee, 380 U.S. 460 (1965)",
        f"7{HANNA}",
        f"It was so held.21{HANNA}",
        "Hanna v. Plumer4, 380 U.S. 460 (1965)",
        f"B. Service Was Proper\n{HANNA}",
        f"Standard of Review\n{HANNA}",
        f"GOVERNING LAW {HANNA}",
        f"Respectfully submitted,\nAnn Roe\n{HANNA}",
        f"Tel. (415) 555-0100\n{HANNA}",
    ],
)
def test_what_stands_around_a_name_is_no_part_of_it(text):
    assert [case.name for case in citeground.extract(text)] == ["Hanna v. Plumer"]


@pytest.mark.parametrize(
    "name",
    [
        "Neighbors United in Common Cause v. Lake School Dist. No. 12",
        "Center for Law at Lake Univ. v. Roe",
        "100Growers v. Roe",
    ],
)
def test_a_long_name_is_whole(name):
    assert [case.name for case in citeground.extract(f"It was so held. {name}, 12 F.3d 460 (1993).")] == [name]


@pytest.mark.parametrize(
    ("cited", "verdict"),
    [("9 Wheat. 20 (1824)", "suspect"), ("22 U.S. 20 (1824)", "suspect"), ("1 How. 200 (Miss. 1835)", "unchecked")],
)
def test_an_early_reporters_page_is_checked_as_the_official_one(cited, verdict):
    assert [each.verdict for each in citeground.Checker().check(f"Quill v. Marsh, {cited}.").citations] == [verdict]
