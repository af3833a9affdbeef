"""Citations that contradict themselves or the document. Harlan v. Voss and Roe v. Poe are made up."""

from datetime import date

import pytest

import citeground

CHECKER = citeground.Checker()
CASES = {
    "harlan": "Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018)",
    "later": "Roe v. Poe, 45 F.4th 200 (9th Cir. 2022)",
    "hanna": "Hanna v. Plumer, 380 U.S. 460 (1965)",
    "erie": "Erie R. Co. v. Tompkins, 304 U.S. 64 (1938)",
}
AT_ODDS, IMPOSSIBLE, PIN = "inconsistent-citation", "impossible-citation", "pin-mismatch"


def checked(text):
    return CHECKER.check(text.format(**CASES), as_of=date(2026, 1, 15)).citations


def blamed(text, rule):
    return [place for place, each in enumerate(checked(text)) if any(found.rule == rule for found in each.findings)]


@pytest.mark.parametrize(
    ("text", "rule", "places"),
    [
        ("{harlan}. Marsh v. Tull, 912 F.3d 1104 (9th Cir. 2018).", AT_ODDS, [0, 1]),
        ("{harlan}. Harlan v. Tull, 912 F.3d 1104 (9th Cir. 2018).", AT_ODDS, [0, 1]),
        ("{harlan}. Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2019).", AT_ODDS, [0, 1]),
        ("{harlan}. Harlan v. Voss, 912 F.3d 1104 (2d Cir. 2018).", AT_ODDS, [0, 1]),
        ("{harlan}. Harlan v. Voss, 921 F.3d 1104 (9th Cir. 2018).", AT_ODDS, [0, 1]),
        ("{harlan}. Harlan v. Voss Corp., 912 F.3d 1140 (9th Cir. 2018).", AT_ODDS, [0, 1]),
        ("{hanna}. Hanna v. Plumer, 308 U.S. 460 (1965).", AT_ODDS, [1]),
        ("{harlan} (citing {later}).", AT_ODDS, [0, 1]),
        ("{hanna} (relying on {later}).", AT_ODDS, [1]),
        ("{erie} (quoting {hanna}).", AT_ODDS, [1]),
        ("{hanna}, was overruled by {erie}.", AT_ODDS, [1]),
        ("{harlan}, which overruled {later}, says so.", AT_ODDS, [0, 1]),
        ("{later} (citing {hanna}), aff'd, 912 F.3d 1104 (9th Cir. 2018).", AT_ODDS, [0, 2]),
        ("{harlan}, aff'g 600 F. Supp. 3d 10 (D. Or. 2022).", AT_ODDS, [0, 1]),
        ("{hanna} (Kagan, J., dissenting).", AT_ODDS, [0]),
        ("{hanna} (Black and Scalia, JJ., concurring).", AT_ODDS, [0]),
        ("{hanna} (Posner, J., concurring).", AT_ODDS, [0]),
        ("{hanna}. Id. at 470 (Roberts, C.J., dissenting).", AT_ODDS, [1]),
        ("Justice Scalia, writing for the Court in {hanna}, said so.", AT_ODDS, [0]),
        ("In {hanna}, Justice O’Connor wrote that it is so.", AT_ODDS, [0]),
        ("The Fourth Circuit has long held that notice is due. See {harlan}.", AT_ODDS, [0]),
        ("In {hanna}, the Second Circuit rejected that view.", AT_ODDS, [0]),
        ("As the Supreme Court held in {harlan}, notice is due.", AT_ODDS, [0]),
        ("Under Second Circuit precedent, notice is due. {harlan}.", AT_ODDS, [0]),
        ("The Second Circuit has rejected this argument. {harlan}.", AT_ODDS, [0]),
        ("The Second Circuit dismissed the same theory in {harlan}.", AT_ODDS, [0]),
        ("The Second Circuit, in {harlan}, held that notice is not due.", AT_ODDS, [0]),
        ("{harlan}. So it is. Harlan, 921 F.3d at 1106.", AT_ODDS, [1]),
        ("{harlan}. Harlan v. Voss, 921 F.3d 1104 (9th Cir. 2019).", AT_ODDS, [0, 1]),
        ("{hanna} (Black, J., joined by Kagan, J., dissenting).", AT_ODDS, [0]),
        ("{hanna} (Justice Alito, dissenting).", AT_ODDS, [0]),
        ("Harlan v. Voss, 2019 WL 1234567 (D. Or. 2/30/2019).", IMPOSSIBLE, [0]),
        ("80 Fed. Reg. 1,200 (June 3, 2016).", AT_ODDS, [0]),
        ("See 90 Yale L.J. 20, 25 (2019).", AT_ODDS, [0]),
        ("110 Stat. 1321 (2006).", AT_ODDS, [0]),
        ("Harlan v. Voss, 2019 WL 1234567 (D. Or. Apr. 31, 2019).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, No. 18-cv-12 (D. Or. Feb. 29, 2019).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 412 F. Supp. 3d 310 (W.D. Nev. 2019).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 600 B.R. 310 (Bankr. M.D.N.Y. 2019).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 912 F.3d 5104 (9th Cir. 2018).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 240 Ariz. 10 (Ohio 2016).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 40 N.Y.S.3d 10 (Tex. App. 2016).", IMPOSSIBLE, [0]),
        ("Harlan v. Voss, 912 F.3d 1104, 1014 (9th Cir. 2018).", PIN, [0]),
        ("Harlan v. Voss, 912 F.3d 104, 1014 (9th Cir. 2018).", PIN, [0]),
        ("{harlan}. So it is. Harlan, 912 F.3d at 110.", PIN, [1]),
    ],
)
def test_a_contradiction_is_laid_on_what_no_source_confirms(text, rule, places):
    assert blamed(text, rule) == places


@pytest.mark.parametrize(
    "text",
    [
        "{harlan}. Harlan v. Voss Corp., 912 F.3d 1104, 1110 (9th Cir. 2018).",
        "{harlan}. Harlan v. Voss, 930 F.3d 55 (9th Cir. 2019).",
        "Harlan v. Voss, 912 F.2d 470 (9th Cir. 1990) (table). Roe v. Poe, 912 F.2d 470 (9th Cir. 1990) (table).",
        "Harlan v. Voss, 2019 WL 1234567 (D. Or. 2019). Harlan v. Voss, 2019 WL 1234569 (D. Or. 2019).",
        "{later} (quoting {harlan}).",
        "{harlan} (applying a rule later rejected in {later}).",
        "{harlan} (quoted in {later}).",
        "{later} (citing {harlan}, cert. denied, 139 S. Ct. 2700 (2019)).",
        "{hanna} (Harlan, J., concurring).",
        "{harlan} (Kavanaugh, J.).",
        "Justice Scalia later doubted the opinion in {hanna}.",
        "The Ninth Circuit has held so. {harlan}.",
        "The Fourth Circuit has held so. Roe v. Poe, 45 F.4th 200 (4th Cir. 2022); {harlan}.",
        "The Fourth Circuit has rejected the rule of {harlan}.",
        "The Fourth Circuit has not decided it. See {harlan}.",
        "The Eleventh Circuit has held so. Harlan v. Voss, 612 F.2d 1104 (5th Cir. 1980).",
        "80 Fed. Reg. 12 (Dec. 30, 2014). 90 Yale L.J. 20 (1980).",
        "Harlan v. Voss, 2020 WL 1234567 (C.D. Utah Feb. 29, 2020).",
        "Harlan v. Voss, 2014-Ohio-4019 (Ohio Ct. App. 2014).",
        "Harlan v. Voss, 449 F. Supp. 3d 1, 900 (D.D.C. 2020).",
        "Harlan v. Voss, 285 F. 470, 29 Cow. C. A. 274.",
        "{hanna}. {erie}. It is said that Hanna modified Erie.",
        "Harlan v. USDA, 912 F.3d 1104 (9th Cir. 2018). Harlan v. Dep't of Agric., 912 F.3d 1104 (9th Cir. 2018).",
        "{harlan}, affg. 140 T.C. 925 (2016).",
        "{harlan}. The clerk agreed. Id. at 12.",
    ],
)
def test_what_only_looks_like_a_contradiction_is_let_be(text):
    assert [blamed(text, rule) for rule in (AT_ODDS, IMPOSSIBLE, PIN)] == [[], [], []]


@pytest.mark.parametrize(
    ("text", "is_unconfirmed"),
    [
        ("{hanna}, overruled by Shady Grove Orthopedic Assocs. v. Allstate Ins. Co., 559 U.S. 393 (2010).", True),
        ("{hanna} (abrogated 1990).", True),
        ("{hanna}, reh'g denied, 999 F.3d 1 (1st Cir. 2021).", True),
        ("Swift v. Tyson, 41 U.S. 1 (1842), overruled by {erie}.", False),
        ("{hanna} (holding that the judgment was reversed).", False),
    ],
)
def test_later_history_that_no_source_has_is_not_verified(text, is_unconfirmed):
    assert any("history" in finding.evidence for finding in checked(text)[0].findings) is is_unconfirmed


def test_a_citation_is_set_beside_only_a_few_of_those_at_its_address():
    text = " ".join(f"Harlan v. Voss, 912 F.3d 1104 (9th Cir. {year})." for year in range(1995, 2020))
    assert {sum(found.rule == AT_ODDS for found in each.findings) for each in checked(text)} == {1}
