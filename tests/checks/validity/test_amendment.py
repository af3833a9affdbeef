"""Made-up histories of a Ukrainian law and of a title of the US Code."""

import json
from datetime import date

import pytest

from citeground import Checker
from citeground.checks.validity.amendment import Overlap, overlap
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.jurisdictions.registry import jurisdiction
from tests.corpus.sources.rada.stand_in import LAW, articles, served
from tests.corpus.sources.test_uslm import section, title

OF_THE_LAW = "Закону України № 9901-IV від 03.04.2003"
VOID = "визнано такою, що не відповідає Конституції України (є неконституційною)"
DECISION = "згідно з Рішенням Конституційного Суду № 9-р/2018 від 05.06.2018"
AMENDED = "{Частина друга статті 1 із змінами, внесеними згідно із Законом № 77-IX від 03.02.2020}"
STRUCK = f"{{Частину другу статті 1 {VOID}, {DECISION}}}"
ENACTED = "Pub. L. 90–1, § 2, Mar. 4, 1967, 81 Stat. 1"
MENDED = f"{ENACTED}; Pub. L. 111–9, § 3(a), Dec. 9, 2010, 124 Stat. 31"


@pytest.fixture
def corpus(tmp_path):
    class Corpus:
        def add(self, kind, name, content):
            (tmp_path / name).write_text(content, encoding="utf-8")
            rejects, folder = [], CorpusFolder(tmp_path / "corpus", will_be_written=True)
            import_files(kind, [tmp_path / name], folder, reject=lambda *reject: rejects.append(reject))
            assert rejects == []

        def add_law(self, *notes, day="2021-01-01", word="пливуть"):
            self.add("rada", f"{day}.html", served(LAW, day, [*articles("1", word), *notes, *articles("2")]))

        def add_section(self, credit):
            body = f"<content>Widgets shall be round.</content><sourceCredit>({credit}.)</sourceCredit>"
            self.add("uslm", "usc09.xml", title(section(2, body), listed=[2]))

        def add_opinion(self, text, court="scotus"):
            row = {"name": "Oakhurst v. Tansy", "citations": ["2010 WL 930"], "court": court, "date": "2010-04-20"}
            self.add("jsonl", "opinions.jsonl", json.dumps(row | {"text": text}))

        def check(self, text, day):
            return Checker(corpus=tmp_path / "corpus").check(text, as_of=date.fromisoformat(day)).citations[0]

        def findings(self, text, day):
            return [each for each in self.check(text, day).findings if each.rule in ("amended", "not-in-force")]

        def outcomes(self, text, day):
            return [(each.rule, each.severity) for each in self.findings(text, day)]

    return Corpus()


NOTE, FLAG, DOUBT = ("amended", "note"), ("not-in-force", "suspect"), ("not-in-force", "note")


@pytest.mark.parametrize(
    ("notes", "cited", "day", "expected"),
    [
        ([AMENDED], "ст. 1", "2019-01-01", [NOTE]),
        ([AMENDED], "ч. 2 ст. 1", "2019-01-01", [NOTE]),
        ([AMENDED], "ч. 1 ст. 1", "2019-01-01", []),
        ([AMENDED], "ст. 2", "2019-01-01", []),
        ([AMENDED], "ст. 1", "2020-02-03", []),
        ([STRUCK], "ч. 2 ст. 1", "2019-01-01", [FLAG]),
        ([STRUCK], "п. 3 ч. 2 ст. 1", "2019-01-01", [FLAG]),
        ([STRUCK], "ч. 1 ст. 1", "2019-01-01", []),
        ([STRUCK], "ст. 1", "2019-01-01", [DOUBT]),
        ([STRUCK], "ч. 2 ст. 1", "2018-06-04", [NOTE]),
        ([STRUCK], "визнану неконституційною ч. 2 ст. 1", "2019-01-01", [DOUBT]),
        ([STRUCK, AMENDED], "ч. 2 ст. 1", "2019-01-01", [FLAG, NOTE]),
        ([STRUCK, AMENDED], "ч. 2 ст. 1", "2021-01-01", [DOUBT]),
        (
            [f"{{Частину другу статті 1 {VOID} в тім, що вона мовчить, {DECISION}}}"],
            "ч. 2 ст. 1",
            "2019-01-01",
            [DOUBT],
        ),
    ],
)
def test_the_radas_notes_count_for_the_cited_part_and_the_date(corpus, notes, cited, day, expected):
    corpus.add_law(*notes)
    assert corpus.outcomes(f"Див. {cited} {OF_THE_LAW}.", day) == expected


def test_a_strike_names_the_decision(corpus):
    corpus.add_law(STRUCK)
    [finding] = corpus.findings(f"Див. ч. 2 ст. 1 {OF_THE_LAW}.", "2019-01-01")
    facts = [finding.evidence[name] for name in ("by", "on", "part")]
    assert facts == ["Constitutional Court decision 9-р/2018", "2018-06-05", "ч. 2"]


def test_editions_without_notes_still_show_a_change(corpus):
    corpus.add_law(day="2010-01-01")
    corpus.add_law(day="2015-01-01", word="стоять")
    [finding] = corpus.findings(f"Див. ст. 1 {OF_THE_LAW}.", "2012-01-01")
    assert (finding.rule, finding.evidence["edition"]) == ("amended", "2015-01-01")
    assert corpus.findings(f"Див. ст. 2 {OF_THE_LAW}.", "2012-01-01") == []


def test_a_source_credit_shows_a_later_amendment(corpus):
    corpus.add_section(f"{MENDED}; Pub. L. 115–2, May 1, 2017, 131 Stat. 4")
    [finding] = corpus.findings("See 9 U.S.C. § 2.", "2005-01-01")
    assert finding.message == (
        "9 U.S.C. § 2 was amended by Pub. L. 111-9 (2010-12-09), and by 1 more since; "
        "rely on the wording in force on 2005-01-01."
    )
    assert [change["on"] for change in finding.evidence["changes"]] == ["2010-12-09", "2017-05-01"]
    assert corpus.check("See 9 U.S.C. § 2.", "2018-01-01").checks["amendment"] == "passed"


@pytest.mark.parametrize(
    ("credit", "court", "holding", "brief", "day", "expected"),
    [
        (ENACTED, "scotus", "§ 2 is unconstitutional", "9 U.S.C. § 2", "2012-01-01", [FLAG]),
        (ENACTED, "scotus", "§ 2 is unconstitutional", "9 U.S.C. § 2", "2009-01-01", []),
        (ENACTED, "scotus", "§ 2 is unconstitutional", "9 U.S.C. § 2, since struck down", "2012-01-01", [DOUBT]),
        (ENACTED, "ca9", "§ 2 is unconstitutional", "9 U.S.C. § 2", "2012-01-01", [DOUBT]),
        (ENACTED, "scotus", "§ 2 is unconstitutional as applied", "9 U.S.C. § 2", "2012-01-01", [DOUBT]),
        (ENACTED, "scotus", "§ 2(b) is unconstitutional", "9 U.S.C. § 2(b)(1)", "2012-01-01", [FLAG]),
        (ENACTED, "scotus", "§ 2(b) is unconstitutional", "9 U.S.C. § 2(a)", "2012-01-01", []),
        (MENDED, "scotus", "§ 2 is unconstitutional", "9 U.S.C. § 2", "2012-01-01", [DOUBT]),
        # Without the Code's credits, it cannot be told whether Congress has mended it.
        (None, "scotus", "§ 2 is unconstitutional", "9 U.S.C. § 2", "2012-01-01", [DOUBT]),
    ],
)
def test_a_flag_needs_the_supreme_court_to_have_voided_the_very_words(
    corpus, credit, court, holding, brief, day, expected
):
    if credit:
        corpus.add_section(credit)
    corpus.add_opinion(f"We hold that 9 U.S.C. {holding}.", court)
    found = corpus.findings(f"See {brief}.", day)
    assert [(each.rule, each.severity) for each in found] == expected
    assert all(each.evidence["sentence"].startswith("We hold") for each in found)


def test_with_no_history_the_check_says_that_it_did_not_run(corpus):
    corpus.add_section("")
    assert corpus.check("See 9 U.S.C. § 2.", "2012-01-01").checks["amendment"] == "not run: no amendment history"
    assert corpus.check("See 28 U.S.C. § 1331.", "2012-01-01").checks["amendment"] == "not run: no text"


@pytest.mark.parametrize(
    ("cited", "changed", "expected"),
    [
        (None, "", Overlap.WHOLE),
        (None, "ч. 2", Overlap.SOME),
        ("ч. 1, 2", "ч. 2", Overlap.SOME),
        ("ч. 1-3", "ч. 2", Overlap.SOME),
        ("ч. 2", "п. 1 ч. 2", Overlap.SOME),
        ("п. 4 ч. 2", "п. 1 ч. 2", Overlap.NONE),
        ("ч. 4-1", "ч. 4", Overlap.NONE),
        ("(a)", "(a)(1)", Overlap.SOME),
        ("(a)(2)", "(a)(1)", Overlap.NONE),
        ("(a)-(c)", "(b)", Overlap.SOME),
    ],
)
def test_how_far_a_change_reaches_a_pin(cited, changed, expected):
    country = jurisdiction("us" if f"{cited}{changed}".isascii() else "ua")
    assert overlap(cited, changed, country.pins) is expected
