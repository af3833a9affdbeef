import pytest

import citeground
from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.names_alone import _occurrences

HANNA = "Hanna v. Plumer, 380 U.S. 460, 471 (1965)"
ERIE = "Erie R.R. v. Tompkins, 304 U.S. 64, 78 (1938)"

# fmt: off
LAST = [
    ("Id.", f"{HANNA}. That ends it. Id. at 472.", "380 U.S. 460"),
    ("not one inside the quotation", f"{HANNA}. “It rests on 28 U.S.C. § 2072. So it is.” Id.", "380 U.S. 460"),
    ("a coined name", "See 88 Fed. Reg. 41,200 (May 2, 2023)\n(hereafter “Notice”). So. Notice at 41,233.",
     "88 Fed. Reg. 41200"),
    ("in brackets", f"70 Fed. Reg. 900 [hereinafter Ferry Rule]. {HANNA}. Ferry Rule at 912.", "70 Fed. Reg. 900"),
    ("a chain", f"{HANNA}. Id. at 472. See id. Ibid.", "380 U.S. 460"),
    ("emphasis round Id.", f"{HANNA}. *Id*. at 472.", "380 U.S. 460"),
    ("not a quoted case", f"{HANNA} (quoting {ERIE}). Id.", "380 U.S. 460"),
    ("not a case in an explanation", f"{HANNA} (limiting {ERIE}). Id.", "380 U.S. 460"),
    ("not later history", "Doe v. Roe, 1 F.3d 10 (4th Cir. 1993), cert. denied, 510 U.S. 1100 (1994). Id.",
     "1 F.3d 10"),
    ("the member of a string that has the page", f"{ERIE}; {HANNA}. Id. at 79.", "304 U.S. 64"),
    ("not past the record", f"{HANNA}. She said so. ECF No. 4 at 2. Id.", None),
    ("not past a declaration", f"{HANNA}. See Doe Decl. ¶ 4. Id. ¶ 5.", None),
    ("not a transcript's line", f"{HANNA}. Id. at 14:2.", None),
    ("not an exhibit", f"{HANNA}. Id. Ex. B.", None),
    ("not past a statute", f"{HANNA}. See 28 U.S.C. § 2072. Id. at 472.", None),
    ("past a statute that is spoken of", f"{HANNA}. It read 28 U.S.C. § 2072 as a grant. Id. at 472.", "380 U.S. 460"),
    ("past a rule that ends a sentence", f"{HANNA}. He moved under Fed. R. Civ. P. 59. Id. at 472.", "380 U.S. 460"),
    ("not past a law review", f"{HANNA}. See 87 Harv. L. Rev. 693 (1974). Id. at 700.", "87 Harv. L. Rev. 693"),
    ("a statute", "28 U.S.C. § 2072. Id.", "28 U.S.C. § 2072"),
    ("another section", "See 15 U.S.C. § 1681. Id. § 1692(e).", "15 U.S.C. § 1692"),
    ("nothing before", "Id. at 4.", None),
    ("volume and pin", f"{HANNA}; {ERIE}. Hanna, 380 U.S. at 473.", "380 U.S. 460"),
    ("the case that has the page", "A v. B, 1 F.3d 10 (1993); C v. D, 1 F.3d 400 (1993). 1 F.3d at 12.", "1 F.3d 10"),
    ("a parallel's volume", "Hanna v. Plumer, 380 U.S. 460, 85 S. Ct. 1136. 85 S. Ct., at 1140.", "380 U.S. 460"),
    ("another case's name on a cited volume", f"{HANNA}. Larkspur v. Ferries, 380 U.S. at 473.", None),
    ("another cited case's name", f"{HANNA}; {ERIE}. Erie, 380 U.S. at 473.", None),
    ("not past a Bates number", "See 21 U.S.C. § 355. The agency agreed. FDA-000940. It said so. Id.", None),
    ("a name that the brief coined", f"{HANNA} (“Service Case”). Service Case, 380 U.S. at 473.", "380 U.S. 460"),
    ("hereinafter", f"{HANNA} [hereinafter Service Case]. Service Case, 380 U.S. at 473.", "380 U.S. 460"),
    ("a word of the caption", f"{ERIE}. Erie Doctrine Case, 304 U.S. at 78.", "304 U.S. 64"),
    ("a name that is neither party's", f"{HANNA}. Walker, 380 U.S. at 473.", None),
    ("the same in brackets", f"{HANNA} (Walker, 380 U.S. at 473).", None),
    ("one party of another's", f"{HANNA}. Hanna v. Walker, 380 U.S. at 473.", None),
    ("a party named like a point of law", "Acme Standard v. Roe, 1 F.3d 10. Acme Standard, supra.", "1 F.3d 10"),
    ("a volume never cited", f"{HANNA}. See 304 U.S. at 78.", None),
    ("a pin with no at", f"{HANNA}. So the Court said. 380 U.S. 473.", "380 U.S. 460"),
    ("a range with no at", f"{HANNA}. See 380 U.S. 472-73.", "380 U.S. 460"),
    ("supra", f"{HANNA}; {ERIE}. Hanna, supra, at 473.", "380 U.S. 460"),
    ("California's supra", "Doe v. Roe (1999) 21 Cal.4th 1. (Doe, supra, 21 Cal.4th at p. 9.)", "21 Cal. 4th 1"),
    ("a name alone", f"{HANNA}; {ERIE}. Later courts extended Hanna.", "380 U.S. 460"),
    ("both names alone", f"{HANNA}. That is Hanna v. Plumer again.", "380 U.S. 460"),
    ("a section cited before", "42 U.S.C. § 1983; 28 U.S.C. § 1343. The § 1983 claim fails.", "42 U.S.C. § 1983"),
    ("a neighbouring section", "Venue is under 28 U.S.C. § 1391. Transfer is under § 1404(a).", "28 U.S.C. § 1404"),
    ("a number over two lines", "42 U.S.C. § 2000e-2. Id. § 2000e-\n\n5(f).", "42 U.S.C. § 2000e-5"),
    ("a contract's section", "Venue is under 28 U.S.C. § 1391. The fee is fixed in § 4.", None),
    ("a rule's number", "Fed. R. Evid. 702; Fed. R. Civ. P. 26. Under Rule 702 it fails.", "Fed. R. Evid. 702"),
]
# fmt: on


@pytest.mark.parametrize(("text", "key"), [row[1:] for row in LAST], ids=[row[0] for row in LAST])
def test_the_last_short_form_resolves(text, key):
    last = citeground.extract(text)[-1]
    assert (last.form, last.key) == ("short", key and f"us:{key}")


def test_a_short_form_has_its_own_pin_and_points_to_its_full_citation():
    first, short = citeground.extract(f"{HANNA}. Id. at 473-74.")
    assert (short.text, short.pin, short.antecedent) == ("Id. at 473-74", "473-74", first.start)


@pytest.mark.parametrize(
    "prose",
    ["Mr. Hanna objected, and Hanna left.", "They crossed the Hanna River.", "See Part IV.B, supra."],
    ids=["a person", "a place", "a cross-reference"],
)
def test_other_uses_of_a_word_are_no_short_forms(prose):
    assert [citation.form for citation in citeground.extract(f"{HANNA}. {prose}")] == ["full"]


def test_an_agency_is_not_the_case_that_it_lost():
    text = "Acme Co. v. FDA, 1 F.3d 10 (D.C. Cir. 1993). Here FDA agreed. See FDA-000184."
    assert [citation.form for citation in citeground.extract(text)] == ["full"]


def test_a_name_is_not_given_to_a_case_that_shares_only_its_common_words():
    text = "In re Birch Sec. Litig., 30 F.4th 100 (2d Cir. 2022). That was so in In re Alder, Inc. Sec. Litig. as well."
    assert [citation.key for citation in citeground.extract(text)] == ["us:30 F.4th 100", None]


def test_a_name_is_sought_once_however_often_its_case_is_cited():
    text = "Hanna " * 20_000
    found = _occurrences(text, Anchors(text, text.encode()), "Hanna", [0, 600, 1200, 1800], known=set())
    assert found == list(range(0, len(text), 6))


@pytest.mark.parametrize("short", ["Id. at 683, 743 S.E.2d 1", "Lark, 292 Ga. at 683, 743 S.E.2d 1"])
def test_a_short_form_may_repeat_the_first_page_of_a_parallel(short):
    full, again = citeground.extract(f"Lark v. State, 292 Ga. 678, 743 S.E.2d 1 (2013). It is so. {short}.")
    assert (again.key, again.form, again.pin, again.antecedent) == (full.key, "short", "683", full.start)


def test_a_caption_is_the_case_that_is_cited_by_its_second_name():
    text = "So held Avocet Bank v. Stilt Lines (In re Birch Corp.). See In re Birch Corp., 30 F.4th 100 (2d Cir. 2022)."
    assert {citation.key for citation in citeground.extract(text)} == {"us:30 F.4th 100"}


def test_a_citation_that_lacks_its_database_number_keeps_its_court_and_year():
    [cited] = citeground.extract("It is so. Avocet v. Stilt Co., 2016 U.S. Dist. LEXIS (D. Me. 2016).")
    assert (cited.key, cited.court, cited.year) == (None, "med", 2016)


@pytest.mark.parametrize("dockets", ["No. 12 WDA 2012, No. 96 WDA 2012", "No. 12 WDA 2012 No. 96 WDA 2012"])
def test_a_second_docket_number_does_not_end_the_citation(dockets):
    [case] = citeground.extract(f"In Doe v. Roe, {dockets} (Pa. Super. October 15, 2013), it said so.")
    assert (case.text, case.year, case.key.endswith(" No. 12-WDA-2012")) == (dockets, 2013, True)


GEORGIAN = "Doe v. State, 304 Ga. 785, 822 S.E.2d 195 (2018). It is so."


@pytest.mark.parametrize(
    "short",
    [
        "Doe, 304 Ga. at 788 (2) (a), 822 S.E.2d 195",
        "Id. at 788 (2), 822 S.E.2d 195",
    ],
)
def test_a_division_may_stand_between_the_pin_and_the_parallel(short):
    _, *later = citeground.extract(f"{GEORGIAN} {short}. So is this. Id. And Doe, 822 S.E.2d at 199.")
    assert {(each.key, each.form) for each in later} == {("us:304 Ga. 785", "short")}
    assert (later[0].pin, later[-1].pin) == ("788", "199")


@pytest.mark.parametrize(
    ("short", "key"),
    [
        ("Doe, 304 Ga. at 788, 822 S.E.2d 159", "us:822 S.E.2d 159"),
        ("Id. at 788, 822 S.E.2d 159", "us:822 S.E.2d 159"),
        ("Larkspur v. Ferries, 304 Ga. at 788, 822 S.E.2d 195", "us:822 S.E.2d 195"),
        ("Id. at 788, 822 S.E.2d 195 (1999)", "us:822 S.E.2d 195"),
    ],
)
def test_one_that_differs_from_the_full_citation_is_checked_by_itself(short, key):
    last = citeground.extract(f"{GEORGIAN} {short}.")[-1]
    assert (last.key, last.form) == (key, "full")


def test_an_id_after_a_paper_names_that_paper():
    text = "She fell. (Doc. 1-5, ¶ 3). It hurt. (Id., ¶ 9). He saw it. (Ex. B). He ran. (Id., ¶ 9)."
    first, second = (each.findings[0].message for each in citeground.check(text).citations)
    assert ("means ECF No. 1-5," in first, "means Ex. B," in second) == (True, True)


def test_a_docket_entry_with_paragraphs_keeps_its_court():
    [case] = citeground.extract("See Doe v. Roe, No. 20-cv-7, ECF No. 43 ¶¶ 3-4 (D. Del. Sept. 9, 2022).")
    assert (case.key, case.pin) == ("us:ded No. 20-cv-7", "¶¶ 3-4")
