from datetime import date

import pytest

from citeground.checks.verdict import finding_of
from citeground.corpus.layers import Corpus
from citeground.jurisdictions.eu.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)
EUR_LEX = "https://eur-lex.europa.eu/legal-content/EN/TXT/?uri="


def cited(text):
    [citation] = JURISDICTION.scan(text, TODAY, Corpus([]))
    return citation


# fmt: off
ADDRESSES = [
    ("Art. 17 GDPR", "Article 17 of Regulation (EU) 2016/679", EUR_LEX + "CELEX:32016R0679#art_17"),
    ("Directive 95/46/EC", "Directive 95/46", EUR_LEX + "CELEX:31995L0046"),
    ("Regulation (EC) No 1/2003", "Regulation No 1/2003", EUR_LEX + "CELEX:32003R0001"),
    ("Art 5 TEU", "Article 5 TEU", EUR_LEX + "CELEX:12016M005"),
    ("C-131/12, EU:C:2014:317", "Case C-131/12", EUR_LEX + "ecli:ECLI:EU:C:2014:317"),
    ("Case 26/62", "Case 26/62", "https://curia.europa.eu/juris/liste.jsf?num=C-26%2F62"),
    ("Article 5 of this Directive", "Article 5", None),
]

IMPOSSIBLE = [
    ("Case T-5/85", "wrong", "the General Court began in 1989"),
    ("Case T-5/89", None, "its first year"),
    ("EU:T:1980:5", "wrong", "the same for an ECLI"),
    ("Case F-5/19", "wrong", "the Civil Service Tribunal ended in 2016"),
    ("Case C-9999/20", "suspect", "far more than a year's cases"),
    ("Case C-5/31", "wrong", "a future year"),
    ("Case C-131/12, EU:C:2011:317", "wrong", "decided before it was lodged"),
    ("Case C-131/12, EU:C:2012:317", None, "an urgent case is decided within the year"),
    ("Case C-131/12, EU:T:2014:317", "suspect", "the number and the ECLI are of different courts"),
    ("Case C-131/12 [2014] ECR I-317", "suspect", "the printed reports had ended"),
    ("Regulation (EU) 2031/5", "wrong", "a future act"),
    ("Regulation (EC) No 2031/2001", None, "there 2031 is the number"),
    ("Article 358 TFEU", None, "the last article"),
    ("Article 359 TFEU", "wrong", "past the last article"),
    ("Article 101 TEU", "wrong", "the other treaty is meant"),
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


def test_the_court_is_told_by_the_letter():
    assert JURISDICTION.court_name(cited("Case T-201/04").court) == "General Court"
