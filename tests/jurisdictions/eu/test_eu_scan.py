from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.corpus.layers import Corpus
from citeground.jurisdictions.eu.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)
GDPR = "32016R0679"


def scan(text):
    return sorted(JURISDICTION.scan(text, TODAY, Corpus([])), key=lambda citation: citation.start)


def rows(*table):
    return [pytest.param(*row[1:], id=row[0]) for row in table]


# fmt: off
KEYS = rows(
    ("year first since 2015", "Regulation (EU) 2016/679", [GDPR]),
    ("number first until then", "Regulation (EC) No 1049/2001", ["32001R1049"]),
    ("the treaty after each number", "Articles 101 TFEU and 102 TFEU", ["12016E/101", "12016E/102"]),
    ("a year is no further article", "Article 5 TEU and 2016 GDPR reforms", ["12016M/5"]),
    ("EC before a number is not the treaty", "Article 7 of EC 261/2004", []),
    ("a numbered definition", "Art. 4 No. 7 GDPR", [f"{GDPR}/4"]),
    ("a dotted point", "Article 5.1.c GDPR", [f"{GDPR}/5"]),
    ("German subdivisions", "Art. 6 Abs. 1 lit. f DSGVO", [f"{GDPR}/6"]),
    ("an unlisted name is reported", "Article 12 of the Robot Liability Directive", ["?/12"]),
    ("a proposal is numbered differently", "Article 52 of the AI Act proposal", ["?/52"]),
    ("another state's namesake", "Korea's AI Act, Article 150", ["?/150"]),
    ("a proposal named first", "the proposed AI Act, Article 52", ["?/52"]),
    ("a party's duties under the EU's act", "Acme's GDPR Article 6 basis", [f"{GDPR}/6"]),
    ("a recast's name", "Article 4 of the Brussels I Regulation (recast)", ["32012R1215/4"]),
    ("a name that extends another", "Article 5 of Rome III", ["32010R1259/5"]),
    ("the EU's own", "the EU's AI Act, Article 5", ["32024R1689/5"]),
    ("an article that the UK inserted", "The UK GDPR applies. See Article 45A of the GDPR.", ["?/45a"]),
    ("perhaps the UN's Charter", "The EU obeys the Security Council under Article 103 of the Charter", ["?/103"]),
    ("a body named after an article", "Directive 95/46/EC set up the Article 29 Working Party", ["31995L0046"]),
    ("tanks, aircraft and bills", "Bill C-11/30 buys T-72/80 tanks and F-16/18 jets", []),
    ("a General Court number alone", "In T-201/04 the abuse was tying.", ["T-201/04"]),
    ("the judgment under appeal", "Case C-413/14 P Hart v Lane, setting aside EU:T:2014:547",
     ["C-413/14", "ECLI:EU:T:2014:547"]),
    ("a judgment followed", "Case C-252/21 Hart, following Lane EU:C:2014:317", ["C-252/21", "ECLI:EU:C:2014:317"]),
    ("a two-digit year", "Council Regulation (EEC) No 4064/89", ["31989R4064"]),
    ("a needless 'No'", "Regulation (EU) No 2016/679", [GDPR]),
    ("two years, old style", "Regulation (EC) No 2006/2004", ["32004R2006"]),
    ("two years, new style",
     "Regulation (EU) 2019/2020; Regulation (EU) 2015/61", ["32019R2020", "32015R0061"]),
    ("two years and no way to tell", "Regulation 2019/97", ["?"]),
    ("no year at all is still reported", "Regulation (EU) 216/679", ["?"]),
    ("directives always had the year first",
     "Directive 95/46/EC; Directive 2014/65", ["31995L0046", "32014L0065"]),
    ("decisions had both orders",
     "Decision 2010/87/EU; Decision No 768/2008/EC", ["32010D0087", "32008D0768"]),
    ("a framework decision", "Council Framework Decision 2002/584/JHA", ["32002F0584"]),
    ("a list with footnote marks", "Regulations (EU) No 1/2010 (4), (EU) 2019/3 and (EC) No 5/2001",
     ["32010R0001", "32019R0003", "32001R0005"]),
    ("a name after the article", "Art. 17(1) GDPR", [f"{GDPR}/17"]),
    ("a name before the article", "under the GDPR, Article 17", [f"{GDPR}/17"]),
    ("a range gives its ends", "Articles 12 to 15 of Regulation (EU) 2016/679", [f"{GDPR}/12", f"{GDPR}/15"]),
    ("paragraphs are not articles", "Article 6(1) and (3), point (b), of the GDPR", [f"{GDPR}/6"]),
    ("nor are numbered points", "Article 4, points 1 and 2, GDPR", [f"{GDPR}/4"]),
    ("a chain shares its act",
     "Article 5 and point (a) of Article 6(1) of the EU GDPR", [f"{GDPR}/5", f"{GDPR}/6"]),
    ("each article keeps its own act", "Art. 5 GDPR and Art. 6 DSA", [f"{GDPR}/5", "32022R2065/6"]),
    ("an article's heading", "Article 17 (Right to erasure) of the GDPR", [f"{GDPR}/17"]),
    ("a possessive", "the GDPR's Article 25", [f"{GDPR}/25"]),
    ("after the lawmakers",
     "Regulation (EU) 2016/679 of the European Parliament and of the Council, Article 4",
     [f"{GDPR}/4"]),
    ("an act is not shared with the next article",
     "Article 4 of Directive 95/46/EC, Article 5 of this Directive",
     ["31995L0046/4", "?/5"]),
    ("an inserted article", "Article 5a eIDAS", ["32014R0910/5a"]),
    ("the longest name wins", "Article 3 of the Rome II Regulation", ["32007R0864/3"]),
    ("treaties",
     "Article 267 TFEU, Article 4(3) TEU and Article 81 EC", ["12016E/267", "12016M/4", "12002E/81"]),
    ("the Charter in a text on EU law", "EU law includes Article 47 of the Charter.", ["12016P/47"]),
    ("that Directive skips a regulation",
     "Directive 95/46/EC, Regulation 1/2003 and Article 7 of that Directive",
     ["31995L0046", "32003R0001", "31995L0046/7"]),
    ("and skips what a title repeals",
     "Directive 2014/65/EU repealing Directive 2004/39/EC applies, as Article 7 of that Directive says",
     ["32014L0065", "32004L0039", "32014L0065/7"]),
    ("a later name makes it doubtful",
     "Regulation 1/2003 is unlike the GDPR; see Article 80 of that Regulation",
     ["32003R0001", "?/80"]),
    ("thereof", "Regulation 1/2003, and in particular Article 7 thereof", ["32003R0001", "32003R0001/7"]),
    ("a defined name", "Directive 2006/112/EC (‘the VAT Directive’). Article 9 of the VAT Directive",
     ["32006L0112", "32006L0112/9"]),
    ("this Regulation is not guessed", "Article 5 of this Regulation", ["?/5"]),
    ("nor is a bare article", "Article 6 GDPR is wide, and Article 120 is wider.", [f"{GDPR}/6", "?/120"]),
    ("another instrument's article", "Article 6 GDPR and also Article 8 ECHR", [f"{GDPR}/6"]),
    ("ambiguous initials, once spelt out",
     "The Radio Equipment Directive: see Article 3 RED", ["32014L0053/3"]),
    ("ambiguous initials alone", "Article 3 RED and Article 4 LED", []),
    ("a case with a no-break hyphen", "Case C‑131/12", ["C-131/12"]),
    ("a case from before the letters", "Case 26/62", ["C-26/62"]),
    ("two cases that are not joined", "Cases C-1/10 and T-2/11", ["C-1/10", "T-2/11"]),
    ("an ECLI alone", "ECLI:EU:C:2014:317", ["ECLI:EU:C:2014:317"]),
    ("a report alone", "[2003] E.C.R. I-12971", ["[2003] ECR I-12971"]),
    ("the UK's GDPR is not the EU's", "Article 6 UK GDPR; UK GDPR Article 7", []),
    ("the US Constitution", "Article III; Art. 1, § 8; Article 9 of the UCC", []),
    ("a city's charter", "Article 4 of the Charter", []),
    ("American names and numbers",
     "the Data Act, Regulation Z, Case C-12-345, Case 12/31/2020, DCI Directive 6/4", []),
    ("Ontario", "Ontario Regulation 461/96", []),
    ("Ukrainian", "ст. 625 ЦК України у справі № 910/12/20", []),
)

CASES = rows(
    ("British style",
     "Case C-131/12 Hart v Lane EU:C:2014:317, para 80", "Hart v Lane", ["ECLI:EU:C:2014:317"], "80"),
    ("the Court's style",
     "judgment of 1 May 2014, Hart and Others, C-131/12, EU:C:2014:317, paragraphs 8 to 9",
     "Hart and Others", ["ECLI:EU:C:2014:317"], "8 to 9"),
    ("joined cases", "Joined Cases C-6/90 and C-9/90 Hart v Italy [1991] ECR I-5357", "Hart v Italy",
     ["C-9/90", "[1991] ECR I-5357"], None),
    ("an appeal", "Hart v Commission (C-413/14 P) EU:C:2017:632 at [20]", "Hart v Commission",
     ["ECLI:EU:C:2017:632"], "20"),
    ("a name and no report", "In Case C-311/18 Hart II the Court agreed", "Hart II", [], None),
)
# fmt: on


@pytest.mark.parametrize(("text", "keys"), KEYS)
def test_keys(text, keys):
    assert [citation.key for citation in scan(text)] == [f"eu:{key}" for key in keys]


@pytest.mark.parametrize(("text", "name", "parallel", "pin"), CASES)
def test_a_case_is_one_citation(text, name, parallel, pin):
    [case] = scan(text)
    assert (case.name, case.parallel, case.pin) == (name, tuple(f"eu:{key}" for key in parallel), pin)


def test_an_ecli_in_a_later_sentence_is_another_case():
    assert len(scan("Case C-1/15 was withdrawn. The point arose in EU:C:2010:5.")) == 2


def test_an_article_has_its_subdivision_as_pin_and_its_act_as_name():
    [article] = scan("Art. 6 (1) (f) GDPR")
    assert (article.pin, article.name) == ("(1)(f)", "General Data Protection Regulation")


def test_that_directive_points_to_its_full_citation():
    full, short = scan("See Directive 95/46/EC, above all Article 7 of that Directive.")
    assert (short.form, short.antecedent) == ("short", full.start)


SPACING = st.text(" \n\t\r\xa0", min_size=1, max_size=40)


@st.composite
def respaced_citations(draw):
    year, number = draw(st.integers(2015, 2025)), draw(st.integers(100, 999))
    written, key = draw(
        st.sampled_from(
            [
                (f"Article 5 (1) of Regulation (EU) {year}/{number}", f"3{year}R0{number}/5"),
                (f"Article 5 of Council Regulation (EC) No {number}/2004", f"32004R0{number}/5"),
                (f"Directive {year}/{number}/EU, Art. 5", f"3{year}L0{number}/5"),
                (f"Art. {number} of the General Data Protection Regulation", f"{GDPR}/{number}"),
                (f"the Digital Services Act, Article {number}", f"32022R2065/{number}"),
                (f"Case C-{number}/14 Hart v Lane EU:C:{year}:7", f"C-{number}/14"),
            ]
        )
    )
    return "".join(word + draw(SPACING) for word in f"We rely on {written} here".split()), f"eu:{key}"


@given(respaced_citations())
def test_a_citation_survives_any_wrapping_and_spacing(example):
    text, key = example
    assert [citation.key for citation in scan(text)] == [key]


PIECES = [
    *(
        "Article",
        "Art. 5",
        "17",
        "(1)",
        "٤١",
        "²",
        "9" * 5000,
        "of",
        "that",
        "the",
        "Directive",
        "Regulation (EU)",
    ),
    *(
        "2016/679",
        "0/0",
        "Directive 95/46/EC",
        "GDPR",
        "TFEU",
        "Charter",
        "thereof",
        "Case",
        "C-1/12",
        "26/62",
    ),
    *(
        "EU:C:2014:3",
        "[1963] ECR 1",
        "v",
        "A",
        "(",
        ")",
        "(‘XY’)",
        "XY",
        ",",
        "and",
        "\n\n",
        "\ud800",
        "Joined",
    ),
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
