from datetime import date

import pytest

import citeground

TODAY = "2026-12-01"

# fmt: off
VERDICTS = [
    ("a section", "28 U.S.C. § 1331", TODAY, "verified", "stale-source"),
    ("within the source's date", "28 U.S.C. § 1331", "2025-01-01", "verified", None),
    ("a heading's capitals", "42 U.S.C. § 2000E-2", "2025-01-01", "verified", None),
    ("far past the title's end", "28 U.S.C. § 9391", TODAY, "wrong", "not-found"),
    ("a number that may be new or former", "28 U.S.C. § 1388", TODAY, "suspect", "not-found"),
    ("no such title", "77 U.S.C. § 1", TODAY, "wrong", "impossible-citation"),
    ("repealed", "28 U.S.C. § 2281", TODAY, "suspect", "not-in-force"),
    ("before its repeal", "28 U.S.C. § 2281", "1970-01-01", "unchecked", "detail-unchecked"),
    ("a repeal that the text admits", "28 U.S.C. § 2281 (repealed 1976)", TODAY, "verified", "not-in-force"),
    ("transferred", "42 U.S.C. § 1973", TODAY, "suspect", "not-in-force"),
    ("transferred at an unknown date", "42 U.S.C. § 1973", "2000-01-01", "unchecked", "not-covered"),
    ("a regulation", "17 C.F.R. § 240.10b-5", "2025-04-01", "verified", None),
    ("a regulation before its list", "17 C.F.R. § 240.10b-5", "1940-01-01", "unchecked", "detail-unchecked"),
    ("before its first credit", "42 U.S.C. § 12101", "1990-07-25", "unchecked", "detail-unchecked"),
    ("on the day of its first credit", "42 U.S.C. § 12101", "1990-07-26", "verified", None),
    ("a section added to an older act", "42 U.S.C. § 2000e-16", "1970-01-01", "unchecked", "detail-unchecked"),
    ("a rule before it took effect", "Fed. R. Civ. P. 5.2", "2007-06-01", "unchecked", "detail-unchecked"),
    ("a rule once it took effect", "Fed. R. Civ. P. 5.2", "2007-12-01", "verified", None),
    ("a title that the index lacks", "40 C.F.R. § 60.1", TODAY, "unchecked", "not-covered"),
    ("a page of presidential documents", "3 C.F.R. 803", TODAY, "unchecked", "not-covered"),
    ("a rule", "Fed. R. Evid. 702", "2025-01-01", "verified", None),
    ("no such rule", "Fed. R. Civ. P. 701", TODAY, "wrong", "not-found"),
    ("an abrogated rule", "Fed. R. Civ. P. 84", TODAY, "suspect", "not-in-force"),
    ("no such amendment", "U.S. Const. amend. XXX", TODAY, "wrong", "not-found"),
    ("an amendment before its time", "U.S. Const. amend. XXVI", "1960-01-01", "wrong", "not-in-force"),
    ("an article's last clause", "U.S. Const. art. I, § 10, cl. 3", "2025-01-01", "verified", None),
    ("no such section", "U.S. Const. art. I, § 19", TODAY, "suspect", "impossible-citation"),
    ("no such section of an amendment", "U.S. Const. amend. XIV, sec. 6", TODAY, "suspect", "impossible-citation"),
    ("no such clause", "Article I, Section 10, Clause 16 of the U.S. Constitution", TODAY, "suspect",
     "impossible-citation"),
    ("a lone paragraph's clause", "U.S. Const. amend. XIV, § 1, cl. 4", "2025-01-01", "unchecked",
     "subsection-unchecked"),
    ("a clause that there is", "U.S. Const. art. I, § 8, cl. 3", "2025-01-01", "verified", None),
    ("a paragraph called a section", "U.S. Const. art. VI, § 2", "2025-01-01", "unchecked", "subsection-unchecked"),
    ("a state's longer article", "N.Y. Const. art. I, § 19", TODAY, "unchecked", "not-covered"),
    ("a Congress to come", "Pub. L. 171-4", TODAY, "wrong", "impossible-citation"),
    ("a state code", "Ohio Rev. Code § 2305.10", TODAY, "unchecked", "not-covered"),
    ("a code that we inferred", "28 U.S.C. § 1391. Id. § 9391", TODAY, "unchecked", "unresolved"),
    ("the GDPR", "Art. 17 GDPR", "2025-01-01", "verified", None),
    ("a part of it", "Art. 17(1) GDPR", "2025-01-01", "unchecked", "subsection-unchecked"),
    ("an article's first part", "ч. 1 ст. 625 ЦК України", "2025-01-01", "verified", None),
    ("past the GDPR's end", "Article 120 GDPR", TODAY, "wrong", "not-found"),
    ("the GDPR before its time", "Article 17 GDPR", "2010-01-01", "wrong", "not-in-force"),
    ("criminal procedure", "ст. 42 КПК України", TODAY, "verified", "stale-source"),
    ("the Family Code", "ст. 180 Сімейного кодексу України", TODAY, "verified", "stale-source"),
    ("the Labour Code", "ст. 40 КЗпП", TODAY, "verified", "stale-source"),
    ("past a code's end", "ст. 9999 ЦК України", TODAY, "wrong", "not-found"),
    ("an inserted article that may be new", "ст. 625-7 ЦК України", TODAY, "suspect", "not-found"),
    ("the same, within the source's date", "ст. 625-7 ЦК України", "2025-09-22", "wrong", "not-found"),
    ("an article before its insertion", "ст. 111-1 КК України", "2015-06-01", "wrong", "not-in-force"),
    ("a code before its repeal", "ст. 193 ГК України", "2024-06-01", "verified", None),
    ("a code after its repeal", "ст. 193 ГК України", TODAY, "suspect", "not-in-force"),
    ("before a renumbering", "ст. 175 ЦПК України", "2012-01-01", "unchecked", "not-covered"),
    ("an edition that we lack", "ст. 111-28 ГПК (в редакції, чинній до 15.12.2017)", TODAY, "unchecked", "not-covered"),
    ("no act named", "згідно зі статтею 10", TODAY, "unchecked", "unresolved"),
]
# fmt: on


@pytest.mark.parametrize(("text", "day", "verdict", "rule"), [r[1:] for r in VERDICTS], ids=[r[0] for r in VERDICTS])
def test_verdicts(text, day, verdict, rule):
    citation = citeground.check(text, as_of=date.fromisoformat(day)).citations[-1]
    assert (citation.verdict, [finding.rule for finding in citation.findings]) == (verdict, [rule] if rule else [])


def test_a_repeal_gives_its_law_and_date():
    [finding] = citeground.check("28 U.S.C. § 2281").citations[0].findings
    assert (finding.evidence["until"], finding.evidence["ended_by"]) == ("1976-08-12", "repealed by Pub. L. 94-381")
    assert "1976-08-12" in finding.message
