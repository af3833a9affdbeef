import pytest
import reporters_db

import citeground


def only(text):
    [citation] = citeground.extract(text)
    return citation


def full(text):
    return [citation for citation in citeground.extract(text) if citation.form == "full"]


# fmt: off
KEYS = [
    ("the Bluebook's form", "Erie R.R. v. Tompkins, 304 U.S. 64 (1938)", ["304 U.S. 64"]),
    ("a spaced reporter", "31 N. E. 2d 517", ["31 N.E.2d 517"]),
    ("no spaces at all", "see 412F.Supp.2d77,80", ["412 F. Supp. 2d 77"]),
    ("no full stops, as in New York", "41 AD3d 250", ["41 A.D.3d 250"]),
    ("a series in capitals", "212 SW3D 400", ["212 S.W.3d 400"]),
    ("2nd for 2d", "88 So. 2nd 14", ["88 So. 2d 14"]),
    ("an old spelling", "301 Fed. Appx. 12", ["301 F. App'x 12"]),
    ("a state's own spelling", "150 Wn.2d 30", ["150 Wash. 2d 30"]),
    ("a nominative reporter inside", "22 U.S. (9 Wheat.) 1", ["22 U.S. 1"]),
    ("a state's nominative reporter inside", "Doe v. Roe, 19 Tenn. (Meigs) 40", ["19 Tenn. 40"]),
    ("a Westlaw number", "2018 WL 1234567", ["2018 WL 1234567"]),
    ("a Lexis number", "2016 U.S. App. LEXIS 4410", ["2016 U.S. App. LEXIS 4410"]),
    ("an invented series", "12 F.5th 345", ["12 F.5th 345"]),
    ("an invented series with a space", "7 F.Supp.4th 9", ["7 F. Supp. 4th 9"]),
    ("an invented reporter", "Doe v. Roe, 4 Fed. Trial Rptr. 19 (2021)", ["4 Fed. Trial Rptr. 19"]),
    ("a neutral citation", "2015 VT 33, ¶ 8", ["2015 VT 33"]),
    ("Ohio's hyphens", "2011-Ohio-4020", ["2011 Ohio 4020"]),
    ("zeros after a space", "Doe v. Roe, 2025 DNH 052; State v. Lee, 2010 NMSC 007", ["2025 DNH 52", "2010 NMSC 7"]),
    ("New Mexico's zeros", "2014-NMSC-007", ["2014 NMSC 7"]),
    ("Illinois, unpublished", "2019 IL App (2d) 180321-U", ["2019 IL App (2d) 180321-U"]),
    ("Louisiana", "Doe v. Roe, 14-0822 (La. 3/17/15)", ["2014 La. 822"]),
    ("a New York slip opinion", "2021 NY Slip Op 50412(U)", ["2021 NY Slip Op 50412(U)"]),
    ("a Tax Court memorandum", "T.C. Memo. 2017-88", ["2017 T.C. Memo. 88"]),
    ("an agency's reporter", "Matter of A-B-, 27 I&N Dec. 316", ["27 I. & N. Dec. 316"]),
    ("a paragraph for a page", "141 FERC ¶ 61,049", ["141 FERC ¶61049"]),
    ("a loose-leaf service", "Doe v. Roe, 1990-1 Trade Cas. (CCH) ¶ 68,900", ["1990-1 Trade Cas. (CCH) ¶68900"]),
    ("a reporter of one volume", "Doe v. Roe, Crabbe 52", ["Crabbe 52"]),
    ("a blank page", "Doe v. Roe, 604 U.S. ___ (2025)", ["? 604 U.S. ___"]),
    ("a blank volume before a parallel", "Doe v. Roe, ___ U.S. ___, 145 S. Ct. 57", ["145 S. Ct. 57"]),
    ("a docket number alone", "Doe v. Roe, No. 1:19-cv-0412 (D. Me. May 4, 2020)", ["med No. 1:19-cv-0412"]),
    ("OCR's O for 0 and l for 1", "4l0 U.S. 113 and 38O U.S. 1", ["410 U.S. 113", "380 U.S. 1"]),
    ("OCR's cl for d", "77 F.3cl 120", ["77 F.3d 120"]),
    ("two cases in one reporter", "410 U.S. 113, 410 U.S. 179", ["410 U.S. 113", "410 U.S. 179"]),
    ("Manhattan's docket", "Doe v. Roe, No. 19 Civ. 412 (S.D.N.Y. May 4, 2020)", ["nysd No. 19-Civ.-412"]),
    ("the same, with no label", "Doe v. Roe, 19 Cr. 412 (AB) (S.D.N.Y. May 4, 2020)", ["nysd No. 19-Cr.-412"]),
    ("the same, before a number", "Doe v. Roe, 19 Civ. 412, 2020 WL 55 (S.D.N.Y. 2020)", ["2020 WL 55"]),
    ("a docket number like a reporter", "Doe v. Roe, No. 09 C 4120, 2010 WL 55", ["2010 WL 55"]),
    ("a street address", "She lives at 12 N. Main 300.", []),
    ("a date", "It was filed on 3 Mar. 2020.", []),
    ("a state in prose", "In 2019 Ohio 25 schools closed.", []),
    ("sections of a treatise", "Contracts, §§ 22A, 23 (3d ed. 1972)", ["? Contracts"]),
]

NAMES = [
    ("between a bullet and a dash", "- Roe v. Wade - 410 U.S. 113", "Roe v. Wade"),
    ("ET AL. in capitals", "See ACME, INC., ET AL. v. ROE, 286 U.S. 427", "ACME, INC., ET AL. v. ROE"),
    ("a city cut short", "Doe v. Phila. & Reading Coal Co., 241 U.S. 329", "Doe v. Phila. & Reading Coal Co."),
    ("So. for Southern", "Doe v. Kansas City So. Ry., 261 U.S. 481", "Doe v. Kansas City So. Ry."),
    ("after a model's tag", "It is so [HIGH]. *State v. Gill*, 70 Ohio St.3d 150", "State v. Gill"),
    ("Biol.", "See Ctr. for Biol. Diversity v. Regan, 734 F. Supp. 3d 1", "Ctr. for Biol. Diversity v. Regan"),
    ("a signal", "See, e.g., Erie R.R. v. Tompkins, 304 U.S. 64", "Erie R.R. v. Tompkins"),
    ("the sentence before", "It was settled. Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("a capital in the sentence before", "So said the Court. Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("prose before", "as the Supreme Court in Washington v. Davis, 426 U.S. 229", "Washington v. Davis"),
    ("apostrophes", "Int'l Ass'n of Machinists v. Sec'y of Lab., 1 F.3d 1",
     "Int'l Ass'n of Machinists v. Sec'y of Lab."),
    ("commas in a firm's name", "See Ash, Birch, Cedar & Elm, Inc. v. Oak, 1 F.3d 1",
     "Ash, Birch, Cedar & Elm, Inc. v. Oak"),
    ("a party with or", "Utah v. Two Acres, More or Less, 1 F.3d 1", "Utah v. Two Acres, More or Less"),
    ("a relator", "United States ex rel. Doe v. Acme Co., 1 F.3d 1", "United States ex rel. Doe v. Acme Co."),
    ("a number that opens a name", "See 303 Creative LLC v. Elenis, 600 U.S. 570", "303 Creative LLC v. Elenis"),
    ("a footnote's number", "the rule.\n12 Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("a party that is also a common word", "See Page v. United States, 359 U.S. 116", "Page v. United States"),
    ("a party that is also a reporter", "Wheaton v. Peters, 33 U.S. 591", "Wheaton v. Peters"),
    ("In re", "Under In re Winship, 397 U.S. 358", "In re Winship"),
    ("a popular name", "See Civil Rights Cases, 109 U.S. 3", "Civil Rights Cases"),
    ("capitals", "HANNA V. PLUMER, 380 U.S. 460", "HANNA V. PLUMER"),
    ("no full stop after v", "People v Doe, 1 NY3d 1", "People v Doe"),
    ("one with no label", "Doe v. Acme, Inc., 20 Civ. 114 (JEB), 2021 WL 7", "Doe v. Acme, Inc."),
    ("a docket number between", "Doe v. Acme, Inc., Civ. A. No. 20-114 (JEB), 2021 WL 7", "Doe v. Acme, Inc."),
    ("a year between", "Doe v. Acme Co. (1999) 21 Cal.4th 1", "Doe v. Acme Co."),
    ("a heading above", "STANDARD OF REVIEW\nHanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("the line below a leader of ellipses", "(1987)………………28\n\nHanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("a table of authorities", "Cases\n\nHanna v. Plumer,\n   380 U.S. 460 (1965) ........ 4, 9", "Hanna v. Plumer"),
    ("a hyphenated word", "Gideon v. Wain-\nwright, 372 U.S. 335", "Gideon v. Wainwright"),
    ("a word's own hyphen", "INS v. Cardoza-\nFonseca, 480 U.S. 421", "INS v. Cardoza-Fonseca"),
    ("Markdown emphasis", "See **_Hanna v. Plumer_**, 380 U.S. 460", "Hanna v. Plumer"),
    ("a Markdown link", "[Hanna v. Plumer](https://example.org/a_(b)), 380 U.S. 460", "Hanna v. Plumer"),
    ("a Markdown table", "| 1 | Hanna v. Plumer | 380 U.S. 460 |", "Hanna v. Plumer"),
    ("a chat model's label", "### Hanna v. Plumer\n**Citation:** 380 U.S. 460", "Hanna v. Plumer"),
    ("brackets round the citation", "Hanna v. Plumer (380 U.S. 460)", "Hanna v. Plumer"),
    ("OCR's full stop for a comma", "Doe v. Acme Co.. Ltd.. 1 F.3d 1", "Doe v. Acme Co.. Ltd.."),
    ("two cases joined by and", "Roe v. Wade and Doe v. Bolton, 410 U.S. 179", "Doe v. Bolton"),
    ("a split citation", "In Hanna v. Plumer, the Court agreed. 380 U.S. 460, 471", "Hanna v. Plumer"),
    ("a party's office", "Doe, Administrator v. Roe, 1 F.3d 1", "Doe, Administrator v. Roe"),
    ("an office that opens a name", "After Ohio, Trustees of Elm v. Roe, 1 F.3d 1", "Trustees of Elm v. Roe"),
    ("a possessive before", "the Court's Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("a label before", "Overruled Swift v. Tyson, 41 U.S. 1", "Swift v. Tyson"),
    ("no space after a signal", "(citingHanna v. Plumer, 380 U.S. 460)", "Hanna v. Plumer"),
    ("no space after a semicolon", "1 F.3d 1 (1993);Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("no space after a source mark", "[3]Hanna v. Plumer, 380 U.S. 460", "Hanna v. Plumer"),
    ("a source mark between", "Hanna v. Plumer[2], 380 U.S. 460", "Hanna v. Plumer"),
    ("a footnote's mark between", "Hanna v. Plumer,² 380 U.S. 460", "Hanna v. Plumer"),
    ("a coined name between", "Hanna v. Plumer (“Hanna II”), 380 U.S. 460", "Hanna v. Plumer"),
    ("a blank volume of hyphens", "Doe v. Roe, - U.S. -, 145 S. Ct. 57", "Doe v. Roe"),
    ("Ohio's county court", "State v. Doe (May 3, 1994), Lake App. No. 93-L-041, 1994 WL 5", "State v. Doe"),
    ("a list's next item", "- Erie R.R. v. Tompkins\n- Hanna, 380 U.S. 460", "Hanna"),
    ("a point of law is no name", "Qualified Immunity (457 U.S. 800)", None),
    ("a title of an act is no name", "Title VII, 401 U.S. 424", None),
    ("a court is no name", "as held by the Supreme Court, 380 U.S. 460", None),
    ("another case's name", "Erie R.R. v. Tompkins was extended. See also 380 U.S. 460", None),
]

DETAILS = [
    ("all on one line", "1 F.3d 10, 12-13 (7th Cir. 1993)", "12-13", "ca7", 1993),
    ("a line break before the court", "1 F.3d 10, 12\n(2nd Cir. 1993)", "12", "ca2", 1993),
    ("a footnote", "1 F.3d 10, 12 n.4 (D.C. Cir. 1993)", "12 n.4", "cadc", 1993),
    ("a star page", "2020 WL 5, at *3 (N.D.Tex. Mar. 5, 2020)", "*3", "txnd", 2020),
    ("the Supreme Court's style", "1 F. 3d 10 (CA9 1993)", None, "ca9", 1993),
    ("a district with no D.", "300 F. Supp. 10 (RI 1969)", None, "rid", 1969),
    ("a bankruptcy court", "400 B.R. 1 (Bankr. S.D. Tex. 2009)", None, "txsb", 2009),
    ("Texas", "5 S.W.3d 1, 4 (Tex. App.—Houston [14th Dist.] 1999, no pet.)", "4", "texapp", 1999),
    ("Florida", "900 So. 2d 1 (Fla. 4th DCA 2005)", None, "fladistctapp", 2005),
    ("New York", "41 AD3d 250, 251 [1st Dept 2007]", "251", "nyappdiv", 2007),
    ("California", "Doe v. Roe (1999) 21 Cal.4th 1, 7", "7", "cal", 1999),
    ("Louisiana", "Doe v. Roe, 2014-0822 (La. App. 1 Cir. 3/17/15)", None, "lactapp", 2015),
    ("the reporter's only court", "380 U.S. 460", None, "scotus", None),
    ("a year where the pin would be", "(380 U.S. 460, 1965)", None, "scotus", 1965),
    ("the case's whole range", "380 U.S. 460-478 (1965)", "478", "scotus", 1965),
    ("a count is no pin", "In 380 U.S. 460, 12 jurors sat", None, "scotus", None),
    ("a circuit with no year", "1 F.3d 10, 12 (6th Cir.)", "12", "ca6", None),
    ("the year it was overruled", "198 U.S. 45 (Overruled 1937)", None, "scotus", None),
    ("the year it was looked up", "380 U.S. 460 (Westlaw 2024)", None, "scotus", None),
    ("an explanation with a year", "380 U.S. 460 (construing the Act of 1934)", None, "scotus", None),
]
# fmt: on


@pytest.mark.parametrize(("text", "keys"), [row[1:] for row in KEYS], ids=[row[0] for row in KEYS])
def test_keys(text, keys):
    assert [citation.key for citation in full(text)] == [f"us:{key}" for key in keys]


@pytest.mark.parametrize(("text", "name"), [row[1:] for row in NAMES], ids=[row[0] for row in NAMES])
def test_names(text, name):
    assert full(text)[-1].name == name


@pytest.mark.parametrize(("text", "pin", "court", "year"), [r[1:] for r in DETAILS], ids=[r[0] for r in DETAILS])
def test_pin_court_and_year(text, pin, court, year):
    citation = only(text)
    assert (citation.pin, citation.court, citation.year) == (pin, court, year)


def test_every_edition_in_reporters_db_is_read_under_its_own_name():
    names = {name for reporters in reporters_db.REPORTERS.values() for r in reporters for name in r["editions"]}
    # Louisiana's circuits are part of a date, and "T.C. at" is a short form.
    names = {name for name in names if not name.startswith("La.App. ") and not name.endswith(" at")}
    unread = {n for n in names if [c.key for c in full(f"Doe v. Roe, 12 {n} 345 (1990)")] != [f"us:12 {n} 345"]}
    assert len(names) > 1300
    assert unread == set()


def test_neighbouring_citations_keep_their_own_names_years_and_courts():
    first, second, third = citeground.extract(
        "Hanna v. Plumer, 380 U.S. 460. Doe v. Roe, 1 F.3d 10 (4th Cir. 1993); 820 F. Supp. 5."
    )
    assert (first.name, first.year) == ("Hanna v. Plumer", None)
    assert (second.name, second.year, second.court) == ("Doe v. Roe", 1993, "ca4")
    assert (third.name, third.year, third.court) == (None, None, None)


@pytest.mark.parametrize(
    ("text", "parallel"),
    [
        ("380 U.S. 460, 465, 85 S. Ct. 1136, 1140, 14 L. Ed. 2d 8 (1965)", ("us:85 S. Ct. 1136", "us:14 L. Ed. 2d 8")),
        ("Doe v. Roe (1999) 21 Cal.4th 1, 7 [87 Cal.Rptr.2d 5]", ("us:87 Cal. Rptr. 2d 5",)),
        ("Doe v Roe, 480 Mich 1, 7; 745 NW2d 9 (2008)", ("us:745 N.W.2d 9",)),
        ("Doe v. Roe, 14-0822 (La. 3/17/15), 160 So. 3d 5", ("us:160 So. 3d 5",)),
    ],
)
def test_parallel_cites_are_one_citation(text, parallel):
    citation = only(text)
    assert citation.parallel == parallel
    assert citation.year


def test_signals_and_parentheticals_are_kept():
    first, second, third = citeground.extract(
        "But see Doe v. Roe, 1 F.3d 10 (4th Cir. 1993) (en banc) (declining to (fully) agree); "
        "see, e.g., Poe v. Moe (1999) 21 Cal.4th 1, 7 [the burden is the movant's]; cf. 28 U.S.C. § 1331 (same)."
    )
    assert (first.signal, first.parentheticals) == ("but see", ("en banc", "declining to (fully) agree"))
    assert (second.signal, second.parentheticals) == ("see, e.g.", ("the burden is the movant's",))
    assert (third.signal, third.parentheticals) == ("cf.", ("same",))


def test_subsequent_history_takes_the_cases_name_unless_it_has_its_own():
    trial, appeal, final = citeground.extract(
        "Doe v. Roe, 820 F. Supp. 5 (D. Md. 1992), aff'd, 1 F.3d 10 (4th Cir. 1993), "
        "and overruled on other grounds by Poe v. Moe, 90 F.3d 1 (4th Cir. 1996)."
    )
    assert trial.history is None
    assert (appeal.history, appeal.name, appeal.name_is_inferred) == ("aff'd", "Doe v. Roe", True)
    assert appeal.acknowledged
    assert (final.history, final.name) == ("overruled on other grounds by", "Poe v. Moe")


def test_a_case_that_is_only_named_is_reported():
    citation = only("The rule comes from Larkspur v. Northern Ferries, Inc. (2019), which settled it.")
    assert (citation.key, citation.form) == (None, "short")
    assert (citation.name, citation.year) == ("Larkspur v. Northern Ferries, Inc.", 2019)


@pytest.mark.parametrize("rest", ["Year: 1965", "2. Erie"], ids=["a label", "a number"])
def test_a_name_ends_before_the_next_line_of_a_list(rest):
    assert only(f"Hanna v. Plumer\n{rest}").name == "Hanna v. Plumer"


def test_a_number_in_the_sentence_before_is_no_docket():
    assert only("Juror No. 4 slept. See 380 U.S. 460.").docket is None


def test_a_filings_own_caption_is_no_citation():
    assert citeground.extract("ACME CORP.,\n    Plaintiff,\n\nv.\n\nAPEX LLC,\n    Defendant.") == []


def test_a_series_is_not_taken_for_a_missing_page():
    assert only("Doe v. Roe, 360 F. Supp. 2d (D.D.C.)").key is None


@pytest.mark.parametrize(
    ("why", "text", "keys"),
    [
        ("a ship in an early reporter", "Cf. The Marigold, 7 Cranch 382; and so on.", ["us:7 Cranch 382"]),
        ("Ex parte in a reporter that prose could imitate", "See Ex parte Lane, 1 Black 522.", ["us:1 Black 522"]),
        ("a title before a day", "The Hearing, 5 Day 3, was short.", []),
        ("a footnote after one that ends in supra", "See note 5, supra.\n[12] 282 U.S. 409.", ["us:282 U.S. 409"]),
    ],
)
def test_what_stands_before_an_address_tells_whether_it_is_a_full_citation(why, text, keys):
    assert [citation.key for citation in citeground.extract(text) if citation.form == "full"] == keys


def test_a_tax_memorandum_needs_no_space_before_its_year():
    [citation] = citeground.extract("See Doe v. Commissioner, T.C. Memo.2019-54.")
    assert citation.key == "us:2019 T.C. Memo. 54"


def test_a_note_on_the_first_page_does_not_part_a_case_from_its_parallel_and_year():
    [case] = citeground.extract("See Alder v. State, 280 Ga. 100, n. 2 (600 SE2d 50) (2005).")
    assert (case.key, case.parallel, case.year, case.pin) == ("us:280 Ga. 100", ("us:600 S.E.2d 50",), 2005, None)
