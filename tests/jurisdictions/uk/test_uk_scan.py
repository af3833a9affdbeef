from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeground
from citeground.corpus.layers import Corpus
from citeground.jurisdictions.uk.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)


def scan(text):
    return sorted(JURISDICTION.scan(text, TODAY, Corpus([])), key=lambda citation: citation.start)


def rows(*table):
    return [pytest.param(*row[1:], id=row[0]) for row in table]


# fmt: off
KEYS = rows(
    ("a neutral citation", "[2019] UKSC 41", ["[2019] UKSC 41"]),
    ("a division before the number", "[2020] EWCA CIV 7", ["[2020] EWCA Civ 7"]),
    ("a division in lower case", "[2020] EWCA civ 7", ["[2020] EWCA Civ 7"]),
    ("another court's division is kept", "[2020] EWHC Civ 7", ["[2020] EWHC (Civ) 7"]),
    ("BAILII's lettering", "[2014] EWFC B12 and [2015] EWHC B5 (Ch)", ["[2014] EWFC B12", "[2015] EWHC (Ch) B5"]),
    ("BAILII's file numbers", "[2019] UKEAT 0123_19_1203", ["[2019] UKEAT 0123_19_1203"]),
    ("a party is no part of a title", "the Claimant’s Equality Act 2010 claim", ["Equality Act 2010"]),
    ("nor is an opening participle", "Following Limitation Act 1980, s 5", ["Limitation Act 1980/5"]),
    ("a commercial order is not legislation", "under Purchase Order 2045", []),
    ("a division after the number", "[2021] EWHC 90 (Comm)", ["[2021] EWHC (Comm) 90"]),
    ("the order used in 2001", "[2001] EWHC Admin 90", ["[2001] EWHC (Admin) 90"]),
    ("a division with no brackets", "[2003] EWHC 12 Admin", ["[2003] EWHC (Admin) 12"]),
    ("a tribunal pads its numbers", "[2015] UKUT 00042 (IAC)", ["[2015] UKUT (IAC) 42"]),
    ("the tier of judge is no part of the address", "[2024] EWFC 9 (B)", ["[2024] EWFC 9"]),
    ("Scotland", "[2019] CSIH 49. [2020] SAC (Civ) 3. [2019] SC EDIN 12",
     ["[2019] CSIH 49", "[2020] SAC (Civ) 3", "[2019] SC EDIN 12"]),
    ("Northern Ireland", "[2018] NICA 4", ["[2018] NICA 4"]),
    ("the wrong brackets", "(2019) UKSC 41 and (1932) AC 562", ["[2019] UKSC 41", "[1932] AC 562"]),
    ("an invented court is still reported", "[2022] UKHC 12", ["[2022] UKHC 12"]),
    ("full stops", "[1990] 2 A.C. 605 and [1953] 1 All E.R. 9", ["[1990] 2 AC 605", "[1953] 1 All ER 9"]),
    ("no spaces", "[1990]2 AC605", ["[1990] 2 AC 605"]),
    ("running volumes", "(1884) 14 Q.B.D. 273", ["(1884) 14 QBD 273"]),
    ("the first Law Reports", "(1868) LR 3 HL 330", ["(1868) LR 3 HL 330"]),
    ("brackets in a series", "[2004] 2 Cr App R (S) 8", ["[2004] 2 Cr App R (S) 8"]),
    ("a curly apostrophe", "[1987] 1 Lloyd’s Rep. 1", ["[1987] 1 Lloyd's Rep 1"]),
    ("a Scottish year has no brackets", "1932 S.C. (H.L.) 31", ["1932 SC (HL) 31"]),
    ("two neutral citations are two cases", "[2019] UKSC 4; [2018] EWCA Civ 5",
     ["[2019] UKSC 4", "[2018] EWCA Civ 5"]),
    ("reports decades apart are two cases",
     "[1932] AC 562; [1990] 1 WLR 4", ["[1932] AC 562", "[1990] 1 WLR 4"]),
    ("a section before its Act", "s. 994 of the Companies Act 2006", ["Companies Act 2006/994"]),
    ("a section after its Act", "Human Rights Act 1998, s 3", ["Human Rights Act 1998/3"]),
    ("a sentence opener is not in the title", "Under Hedgerow Act 2011 s.4", ["Hedgerow Act 2011/4"]),
    ("a heading is not in the title", "Legal Background\n\nHedgerow Act 2011", ["Hedgerow Act 2011"]),
    ("commas in a title", "the Police, Crime, Sentencing and Courts Act 2022",
     ["Police, Crime, Sentencing and Courts Act 2022"]),
    ("brackets in a title", "Part II of the Damages (Scotland) Act 2011", ["Damages (Scotland) Act 2011"]),
    ("an invented title that ends in a real one", "the Digital Human Rights Act 1998",
     ["Digital Human Rights Act 1998"]),
    ("a list and a range", "ss 171-174 and 177 CA 2006",
     ["Companies Act 2006/171", "Companies Act 2006/174", "Companies Act 2006/177"]),
    ("a date does not continue a list", "Theft Act 1968, s 1, 3 May", ["Theft Act 1968/1"]),
    ("a section and a schedule", "section 1 of, and Schedule B1 to, the Insolvency Act 1986",
     ["Insolvency Act 1986/1", "Insolvency Act 1986/schB1"]),
    ("each section keeps its own Act", "s 3 HRA 1998, s 4 CA 2006",
     ["Human Rights Act 1998/3", "Companies Act 2006/4"]),
    ("a section's heading",
     "section 994 (unfair prejudice) of the Companies Act 2006", ["Companies Act 2006/994"]),
    ("initials before a section", "CA 2006, s 172", ["Companies Act 2006/172"]),
    ("Northern Ireland's titles",
     "Limitation Act (NI) 1958, s 4", ["Limitation Act (Northern Ireland) 1958/4"]),
    ("initials after a lead-in", "relief under FA 2009", ["Finance Act 2009"]),
    ("an Act by its year", "The Bribery Act 2010 applies: see section 7 of the 2010 Act.",
     ["Bribery Act 2010", "Bribery Act 2010/7"]),
    ("two Acts of one year cannot be told", "Bribery Act 2010; Equality Act 2010; s 7 of the 2010 Act",
     ["Bribery Act 2010", "Equality Act 2010", "?/7"]),
    ("a defined name", "the Hedgerow Act 2011 (“the Act”). By section 2A of the Act",
     ["Hedgerow Act 2011", "Hedgerow Act 2011/2A"]),
    ("an undefined 'the Act' is not guessed", "the Hedgerow Act 2011. By section 2 of the Act",
     ["Hedgerow Act 2011", "?/2"]),
    ("that Act", "the Care Act 2014, and section 9 of that Act", ["Care Act 2014", "Care Act 2014/9"]),
    ("a bare section met before", "s 9 of the Care Act 2014. Section 9 is wide, unlike section 10.",
     ["Care Act 2014/9", "Care Act 2014/9", "?/10"]),
    ("a bare schedule in its Act's sentence", "Section 2 of the Care Act 2014 brings in Schedule 1.",
     ["Care Act 2014/2", "Care Act 2014/sch1"]),
    ("a bare section between two Acts", "The Care Act 2014 replaced section 4, as did the Bribery Act 2010.",
     ["Care Act 2014", "?/4", "Bribery Act 2010"]),
    ("initials that no state shares", "How FA 2014 applies", ["Finance Act 2014"]),
    ("initials with no year, after a section", "an order under s 6 of POCA", ["Proceeds of Crime Act 2002/6"]),
    ("a section of a contract", "the Care Act 2014 and section 4 of the Agreement", ["Care Act 2014"]),
    ("a possessive is no section", "the Care Act 2014 and the council's 4 homes", ["Care Act 2014"]),
    ("an instrument goes by its number",
     "reg 4 of the Hedgerow Regulations 1997 (SI 1997/1160)", ["SI 1997/1160/4"]),
    ("an instrument with no number", "Hedgerow Order 2001, art 3", ["Hedgerow Order 2001/3"]),
    ("a number alone", "S.I. 2010 No. 123 and SSI 2011/4", ["SI 2010/123", "SSI 2011/4"]),
    ("the UK GDPR", "Article 6(1)(f) UK GDPR", ["UK GDPR/6"]),
    ("the CPR",
     "CPR r. 3.9 and 3.10, CPR Part 36, CPR PD 57AD", ["CPR 3.9", "CPR 3.10", "CPR 36", "CPR PD 57AD"]),
    ("a rule before the CPR", "rule 24.3 of the Civil Procedure Rules 1998", ["CPR 24.3"]),
    ("an English Act in an American brief",
     "28 U.S.C. § 1782; Arbitration Act 1996, s 44; Section 1983 claims",
     ["Arbitration Act 1996/44"]),
    ("an unknown Act beside English law", "Theft Act 1968 § 3; Hedgerow Act 2011; 18 U.S.C. § 3",
     ["Theft Act 1968/3", "Hedgerow Act 2011"]),
    ("an American Act in British style", "section 111 of the Clean Air Act 1970", []),
    ("an unknown Act in an American brief", "the Hedgerow Act 2011, 16 U.S.C. § 9", []),
    ("an Australian Act", "Corporations Act 2001 (Cth) s 180", []),
    ("New York's brackets", "(Doe v Roe, 100 NY2d 12 [2003] [on notice]; 4 AD3d 5 [1st Dept 2004])", []),
    ("California's brackets", "People v. Doe (1989) 49 Cal.3d 123", []),
    ("a Commonwealth court", "[2019] HCA 3; [1990] 1 SCR 30", []),
    ("first aid", "She gave CPR 2.5 minutes later.", []),
    ("California and a year", "Los Angeles, CA 2006", []),
    ("Ukrainian", "ст. 625 ЦК України (2003) у справі № 910/12/20", []),
)

NAMES = rows(
    ("a signal is left out", "See also Hart v Lane [2019] UKSC 4", "Hart v Lane"),
    ("prose is left out", "as Lord Reed said in Hart v Lane plc [2019] UKSC 4", "Hart v Lane plc"),
    ("the last bracket is left out", "So Held (CA). Hart v Lane [2019] UKSC 4", "Hart v Lane"),
    ("the last sentence is left out", "It was Friday. In Hart v. Lane, [2019] UKSC 4", "Hart v. Lane"),
    ("judicial review", "in R (on the application of Hart) v Lord Chancellor (No 2) [2019] UKSC 4",
     "R (on the application of Hart) v Lord Chancellor (No 2)"),
    ("ex parte", "R v Hull Justices, ex p Lane [1990] 1 QB 4", "R v Hull Justices, ex p Lane"),
    ("a matter", "applying In re Lane (A Child) [2019] UKSC 4", "In re Lane (A Child)"),
    ("a court is no name", "upheld by the Court of Appeal ([2019] EWCA Civ 4)", None),
    ("nor is a judge", "the decision of Lane J [2019] EWHC 4 (Ch)", None),
    ("a court as a party", "R (Hart) v Upper Tribunal [2019] UKSC 4", "R (Hart) v Upper Tribunal"),
    ("a ship", "decided in The Golden Hind [1990] 1 AC 4", "The Golden Hind"),
    ("inside a bracket", "so held (Hart & Co. Ltd v Lane [2019] UKSC 4)", "Hart & Co. Ltd v Lane"),
    ("a heading is left out", "Discussion\n\nHart v Lane [2019] UKSC 4", "Hart v Lane"),
    ("the case before is left out", "A v B and Hart v Lane [2019] UKSC 4", "Hart v Lane"),
    ("no name", "reported at [2019] UKSC 4", None),
)

PINS = rows(
    ("paragraphs", "[2019] UKSC 4 at [12]-[14]", "[12]-[14]"),
    ("a paragraph in words", "[2019] UKSC 4, para 12", "[12]"),
    ("a page with letters", "[1990] 2 AC 605 (HL) at 617H", "617H"),
    ("a page after a comma", "[1990] 2 AC 605, 617-18", "617-18"),
    ("after the judge", "[2019] UKSC 4, per Lady Hale at [9]", "[9]"),
    ("after a parallel cite", "[2019] UKSC 4, [2020] AC 7 [30]", "[30]"),
    ("a page straight after the court", "[1932] AC 562 (HL) 580.", "580"),
    ("a date is no page", "[2019] UKSC 4, 12 March 2019", None),
    ("a subsection", "s 994(1)(a) Companies Act 2006", "(1)(a)"),
    ("a schedule's paragraph", "para 3(1) of Schedule B1 to the Insolvency Act 1986", "para 3(1)"),
)
# fmt: on


@pytest.mark.parametrize(("text", "keys"), KEYS)
def test_keys(text, keys):
    assert [citation.key for citation in scan(text)] == [f"uk:{key}" for key in keys]


@pytest.mark.parametrize(("text", "name"), NAMES)
def test_a_case_has_its_name_as_written(text, name):
    assert [citation.name for citation in scan(text)] == [name]


@pytest.mark.parametrize(("text", "pin"), PINS)
def test_pins(text, pin):
    assert [citation.pin for citation in scan(text)] == [pin]


@pytest.mark.parametrize("name", ["Hart v Lane (No 2)", "In Re B"])
def test_a_name_is_not_read_again_as_an_american_case(name):
    assert [citation.key for citation in citeground.extract(f"{name} [2019] UKSC 4")] == ["uk:[2019] UKSC 4"]


def test_parallel_cites_are_one_citation_with_the_court_and_year_of_the_neutral_one():
    [case] = scan("Hart v Lane [2020] AC 373; [2019] EWCA Civ 41, 2020 SC (UKSC) 1")
    assert (case.key, case.parallel) == ("uk:[2020] AC 373", ("uk:[2019] EWCA Civ 41", "uk:2020 SC (UKSC) 1"))
    assert (case.court, case.year) == ("ewca-civ", 2019)


def test_the_english_reports_are_parallel_to_a_nominate_report():
    [case] = scan("Hart v Lane (1854) 9 Exch 341, 156 ER 145")
    assert (case.parallel, case.pin) == (("uk:156 ER 145",), None)


def test_short_forms_point_to_their_full_citations():
    text = "Hart v Lane [2019] UKSC 4 is on the Care Act 2014. Hart v Lane at [9] reads s 1 of the 2014 Act."
    case, act, name_alone, section = scan(text)
    assert (name_alone.form, name_alone.key, name_alone.pin) == ("short", case.key, "[9]")
    assert (name_alone.antecedent, section.antecedent) == (case.start, act.start)


SPACING = st.text(" \n\t\r\xa0", min_size=1, max_size=40)


@st.composite
def respaced_citations(draw):
    year, number = draw(st.integers(1990, 2025)), draw(st.integers(1, 1500))
    written, key = draw(
        st.sampled_from(
            [
                (f"Hart v Lane [{year}] EWHC {number} (Ch)", f"[{year}] EWHC (Ch) {number}"),
                (f"Hart v Lane [{year}] 2 All E.R. {number}", f"[{year}] 2 All ER {number}"),
                (f"Hart v Lane ({year}) 14 EHRR {number}", f"({year}) 14 EHRR {number}"),
                (f"Hart v Lane {year} SC (HL) {number}", f"{year} SC (HL) {number}"),
                (f"section {number} of the Sale of Goods Act 1979", f"Sale of Goods Act 1979/{number}"),
                (f"the Human Rights Act 1998, s {number}", f"Human Rights Act 1998/{number}"),
                (f"regulation 4 of SI {year}/{number}", f"SI {year}/{number}/4"),
                ("CPR r 3.9", "CPR 3.9"),
            ]
        )
    )
    return "".join(word + draw(SPACING) for word in f"We rely on {written} here".split()), f"uk:{key}"


@given(respaced_citations())
def test_a_citation_survives_any_wrapping_and_spacing(example):
    text, key = example
    [citation] = scan(text)
    assert citation.key == key
    assert citation.kind != "case" or citation.name == "Hart v Lane"


PIECES = [
    *(
        "[2019]",
        "(1884)",
        "1932",
        "UKSC",
        "EWHC",
        "AC",
        "SC",
        "LR",
        "(Ch)",
        "41",
        "٤١",
        "²",
        "9" * 5000,
        "v",
        "A",
    ),
    *(
        "Act 2006",
        "Theft",
        "Order 2001",
        "SI 2001/3",
        "s",
        "Sch",
        "of",
        "the",
        "that Act",
        "FA 2004",
        "CPR",
        "3.9",
    ),
    *("(", ")", "(“X”)", "“", ",", ";", "-", "\n\n", "\ud800", "[2019] UKSC 4", "Theft Act 1968", "A v B"),
]


@given(st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from(["", " ", " "])), max_size=40))
def test_no_input_raises_and_spans_are_true_and_apart(pieces):
    text = "".join(piece + space for piece, space in pieces)
    end = 0
    for citation in scan(text):
        assert end <= citation.start < citation.end
        assert citation.text == text[citation.start : citation.end]
        assert JURISDICTION.label(citation)
        assert (JURISDICTION.link(citation) or "https://").startswith("https://")
        assert all(finding.message for finding in JURISDICTION.impossibilities(citation, TODAY))
        end = citation.end
