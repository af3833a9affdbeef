from datetime import date

import pytest

from citeground.checks.verdict import finding_of
from citeground.corpus.layers import Corpus
from citeground.jurisdictions.uk.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)
ARCHIVES = "https://caselaw.nationalarchives.gov.uk/"
BAILII = "https://www.bailii.org/cgi-bin/find_by_citation.cgi?citation="
LEGISLATION = "https://www.legislation.gov.uk/"


def cited(text):
    [citation] = JURISDICTION.scan(text, TODAY, Corpus([]))
    return citation


# fmt: off
ADDRESSES = [
    ("[2019] UKSC 41", "[2019] UKSC 41", ARCHIVES + "uksc/2019/41"),
    ("[2021] EWHC Comm 90", "[2021] EWHC 90 (Comm)", ARCHIVES + "ewhc/comm/2021/90"),
    ("[2020] AC 373, [2019] UKSC 41", "[2020] AC 373", ARCHIVES + "uksc/2019/41"),
    ("[2021] EWHC 90", "[2021] EWHC 90", BAILII + "%5B2021%5D%20EWHC%2090"),
    ("[2015] EWHC B5 (Ch)", "[2015] EWHC B5 (Ch)", BAILII + "%5B2015%5D%20EWHC%20B5%20%28Ch%29"),
    ("[1932] A.C. 562", "[1932] AC 562", BAILII + "%5B1932%5D%20AC%20562"),
    ("s.994 CA 2006", "Companies Act 2006, s 994", LEGISLATION + "ukpga/2006/46/section/994"),
    ("Sch 36 FA 2004", "Finance Act 2004, Sch 36", LEGISLATION + "ukpga/2004/12/schedule/36"),
    ("Hedgerow Act 2011, s 2", "Hedgerow Act 2011, s 2", LEGISLATION + "all?title=Hedgerow%20Act%202011"),
    ("reg 4 of the Working Time Regulations 1998",
     "SI 1998/1833, reg 4", LEGISLATION + "uksi/1998/1833/regulation/4"),
    ("CPR 3.9(1)", "CPR 3.9", "https://www.justice.gov.uk/courts/procedure-rules/civil/rules/part03"),
]

IMPOSSIBLE = [
    ("[2008] UKSC 4", "wrong", "the Supreme Court opened in 2009"),
    ("[2009] UKSC 4", None, "its first year"),
    ("[2009] UKHL 45", None, "the Lords' last year"),
    ("[2010] UKHL 4", "wrong", "the Lords had ceased to hear appeals"),
    ("[1932] UKHL 100", None, "BAILII numbered old decisions afterwards"),
    ("[2027] EWCA Civ 4", "wrong", "a future year"),
    ("[2027] 1 WLR 4", None, "a report can come out ahead of its year"),
    ("[2019] UKSC 410", "suspect", "far more than a year's decisions"),
    ("[2015] EWHC 4 (KB)", "suspect", "a queen reigned"),
    ("[2020] EWHC Civ 4", "suspect", "a division of the Court of Appeal"),
    ("[2020] EWCA 4 (Ch)", "suspect", "a division of the High Court"),
    ("[2020] EWCA Civ 98765", "suspect", "far more than a year's decisions"),
    ("[2005] EWHC 90001 (Costs)", None, "BAILII's numbers for costs judges"),
    ("[2015] UKSC 2, [2012] 2 AC 605", "suspect", "reported before it was decided"),
    ("[2009] EWCA Civ 2, [2008] 4 All ER 5", None, "a volume can run into the next year"),
    ("2005 SC (UKSC) 1", "wrong", "the Supreme Court opened in 2009"),
    ("2015 SC (HL) 1", "wrong", "the House of Lords had closed"),
    ("[2019] UKPC 900", "suspect", "far more than a year's advices"),
    ("[2022] UKFTT 5 (IAC)", None, "both tiers have that chamber"),
    ("CPR 90.1", None, "a Part may have been added"),
    ("CPR 99.1", "suspect", "past the last Part"),
    ("[2015] EWCH 4", "suspect", "letters swapped"),
    ("[2015] UKXYZ 4", None, "our table may lack a tribunal"),
    ("[1948] 1 WLR 4", "wrong", "the series began in 1953"),
    ("[1975] KB 4", "wrong", "a queen reigned"),
    ("[1990] 7 WLR 4", "suspect", "too many volumes"),
    ("(1884) 9 AC 605", None, "a loose name for App Cas"),
    ("[2019] UKSC 4, [2019] KB 4", "wrong", "a parallel cite is held to the same facts"),
    ("s 1 of the Hedgerow Act 2031", "wrong", "a future Act"),
]
# fmt: on


@pytest.mark.parametrize(("text", "label", "link"), ADDRESSES)
def test_label_and_link(text, label, link):
    citation = cited(text)
    assert (JURISDICTION.label(citation), JURISDICTION.link(citation)) == (label, link)


@pytest.mark.parametrize(("text", "severity", "reason"), IMPOSSIBLE)
def test_only_fixed_facts_accuse(text, severity, reason):
    findings = map(finding_of, JURISDICTION.impossibilities(cited(text), TODAY))
    assert [finding.severity for finding in findings] == ([severity] if severity else []), reason


def test_a_court_is_named_with_its_division():
    assert JURISDICTION.court_name(cited("[2021] EWHC 9 (Ch)").court) == "High Court (Chancery Division)"
