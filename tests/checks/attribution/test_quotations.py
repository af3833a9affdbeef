"""Quotations and pins, against an invented case and invented provisions."""

from dataclasses import replace
from datetime import date

import pytest

from benchmarks import quotations
from citeground import Checker
from tests.held_texts import LARK, PUBLISHER, checking, flags, lark, provision

WARN = "shall give each passenger timely warning of any hazard"
INVENTED = "a carrier answers for every wave that strikes its hull"


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checking(tmp_path_factory.mktemp("corpus"), lark())


def cited(words, pin=101, after=""):
    return f"An operator “{words}.” {LARK}, {pin} (2d Cir. 2022){after}."


def test_a_faithful_quotation_passes_and_shows_its_passage(check):
    [citation] = check(cited(WARN)).citations
    assert (citation.verdict, citation.checks["quotation"], citation.checks["pin"]) == ("verified", "passed", "passed")
    assert citation.passages[0].page == "101"
    assert WARN in citation.passages[0].text


def test_an_altered_quotation_is_wrong_and_the_message_has_both_words(check):
    [finding] = check(cited(WARN.replace("shall", "may"))).citations[0].findings
    assert (finding.rule, finding.severity) == ("quote-altered", "wrong")
    assert "has “may” where the source has “shall”. That can reverse its sense" in finding.message
    assert WARN in finding.evidence["source_text"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (cited(INVENTED), [("quote-not-found", "wrong")]),
        (cited("answers for every single wave"), [("quote-not-found", "suspect")]),
        (f"An operator “{INVENTED}.” See {LARK}, 101 (2d Cir. 2022).", [("quote-not-found", "suspect")]),
        (cited(WARN.replace("any", "no")), [("quote-altered", "wrong")]),
        (cited(WARN.replace("hazard", "hazards")), [("quote-altered", "suspect")]),
        (cited("That duty is . . . limited to hazards on the open deck"), [("quote-altered", "suspect")]),
        (cited("on the open deck. It follows the passenger from the gangway", after=" (cleaned up)"), []),
        (cited("reliance on the harbor custom was unreasonable", 104), []),
        (f"The complaint alleges that “{INVENTED}.” See {LARK}, 101 (2d Cir. 2022).", []),
        (f"We say “{WARN.replace('timely', 'early')}.” {LARK}, 101, is in accord.", [("quote-altered", "suspect")]),
        (f"We say “{INVENTED}.” {LARK}, 101, is in accord.", []),
    ],
)
def test_how_sure_a_finding_is(check, text, expected):
    assert flags(check(text)) == expected


def test_a_miss_in_part_of_a_case_is_only_suspect(tmp_path):
    [finding] = checking(tmp_path, lark(last_page=140))(cited(INVENTED)).citations[0].findings
    assert (finding.rule, finding.severity) == ("quote-not-found", "suspect")
    assert "may be only a part" in finding.message


def test_the_report_says_when_it_had_no_text(tmp_path):
    [citation] = checking(tmp_path, lark()[:1])(cited(INVENTED)).citations
    assert (citation.verdict, citation.checks["quotation"]) == ("unchecked", "not run: no text")
    assert ([finding.rule for finding in citation.findings], citation.authority.year) == (["quote-unchecked"], 2022)


def test_a_dissent_must_be_cited_as_one(check):
    words = "makes every boatman an insurer of the careless"
    [finding] = check(cited(words, 105)).citations[0].findings
    assert (finding.rule, finding.severity) == ("separate-opinion", "suspect")
    assert "a dissent (Wren, J.)" in finding.message
    assert flags(check(cited(words, 105, " (Wren, J., dissenting)"))) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cited(WARN, 103), "are at page 101, not 103"),
        (cited(WARN, "103-04"), "are at page 101, not 103-04"),
        (f"See {LARK} (2d Cir. 2022). It “{WARN}.” Id. at 104.", "are at page 101, not 104"),
        (
            f"It is so. {LARK}, 131 (2d Cir. 2022).",
            "Page 131 is outside Lark v. Tern Ferry Co., which runs from 100 to 105",
        ),
        ("It is so. Brown v. Board of Education, 347 U.S. 483, 395 (1954).", "which starts at 483"),
        ("It is so. Hanna v. Plumer, 380 U.S. 460, 560 (1965).", "which ends before"),
        (cited(WARN, "100-02"), None),
        (cited(WARN, "101, 104"), None),
        (cited(WARN, "104 n.3"), None),
        ("It is so. Hanna v. Plumer, 380 U.S. 460, 471 (1965).", None),
    ],
)
def test_pins(check, text, message):
    found = [f.message for citation in check(text).citations for f in citation.findings if f.rule == "pin-mismatch"]
    assert [message in each for each in found] == ([True] if message else [])


OLD, NEW = (
    "Боржник сплачує борг протягом семи днів після вимоги кредитора.",
    "Боржник сплачує пеню щомісяця до повного розрахунку.",
)


@pytest.mark.parametrize(
    ("words", "as_of", "message"),
    [
        (NEW, date(2026, 8, 1), None),
        (OLD, date(2019, 1, 1), None),
        (OLD, date(2026, 8, 1), "are those in force from 2010-01-01 until 2020-01-01, not on 2026-08-01"),
        (NEW.replace("щомісяця", "щороку"), date(2026, 8, 1), "has “щороку” where the source has “щомісяця”"),
    ],
)
def test_a_statute_is_quoted_in_the_edition_of_the_date(tmp_path, words, as_of, message):
    editions = (OLD, date(2010, 1, 1), date(2020, 1, 1)), (NEW, date(2020, 1, 1), None)
    check = checking(tmp_path, provision("ua:435-15/625", *editions))
    [citation] = check(f"Відповідно до ст. 625 ЦК України «{words}»", as_of).citations
    assert [message in f.message for f in citation.findings if f.rule == "quote-altered"] == [True] * bool(message)
    assert citation.checks["quotation"] == ("failed" if message else "passed")


def test_an_old_release_of_a_statute_proves_nothing(tmp_path):
    old = replace(PUBLISHER, as_of=date(2020, 1, 1))
    check = checking(tmp_path, provision("us:28 U.S.C. § 1331", f"An operator {WARN}.", source=old))
    assert flags(check(f"An operator “{INVENTED}.” 28 U.S.C. § 1331.")) == [("quote-not-found", "suspect")]


def test_real_statutes_are_quoted_with_and_without_faults(data):
    figures = quotations.of_us_statutes(data)
    assert figures["flagged_of_found"] <= 0.03
    assert min(figures[f"flagged_with_a_word_{how}"] for how in ("changed", "removed", "added")) >= 0.97


def test_a_real_volumes_quotation_is_found_on_its_page(data):
    checker = Checker(corpus=quotations.corpus_of("cap", data / "native/cap/alaska-1.zip").name)
    with checker.engine.folder.snapshot() as corpus:
        case = next(case for case in corpus.cases_in("us:1 Alaska") if case.last_page > int(case.keys[0][12:]) + 8)
        text = max(corpus.texts(case.record), key=lambda text: len(text.body))
    start, page = text.pages[2]
    words = " ".join(text.body[start + 300 : start + 500].split()[1:-1]).replace("“", "‘").replace("”", "’")
    sound, moved = (checker.check(f"“{words}” {case.name}, {case.keys[0][3:]}, {int(page) + n}.") for n in (0, 2))
    assert (flags(sound), flags(moved)) == ([], [("pin-mismatch", "suspect")])
