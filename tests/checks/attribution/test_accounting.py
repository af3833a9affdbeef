"""Every quotation is listed, and no citation is verified while one of its quotations is unconfirmed."""

import json
from dataclasses import replace

import pytest

import citeground
from citeground import Document
from citeground.model.document import Footnote
from tests.held_texts import LARK, checking, lark, opinion

CITED = f"{LARK}, 101 (2d Cir. 2022)"
TRUE = "shall give each passenger timely warning of any hazard"
FALSE = "a carrier answers for every wave that strikes its hull"
HANNA = "Hanna v. Plumer, 380 U.S. 460, 471 (1965)"
UNCOVERED = "Gull v. Pier Co., 51 F.4th 777, 780 (9th Cir. 2023)"
CRANE = "Crane v. Heron, 31 F.4th 9 (2d Cir. 2022)"
KEY = "us:30 F.4th 100"


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    crane = replace(lark()[0], keys=("us:31 F.4th 9",), names=("Crane v. Heron",), last_page=None, record="crane")
    words = replace(opinion(), of="crane", pages=(), body="A pilot who leaves the wheel leaves the vessel to its fate.")
    return checking(tmp_path_factory.mktemp("corpus"), [*lark(), crane, words])


def listed(report):
    return [(quotation.key, quotation.status) for quotation in report.quotations]


def verdicts(report):
    return [citation.verdict for citation in report.citations]


@pytest.mark.parametrize(
    "shape",
    [
        "A witness may testify that an operator “{}.” {}.",
        "Allegations matter only if an operator “{}.” {}.",
        "The panel in {1}, underscored that “{0}.”",
        "{1}, leaves no doubt that “{0}.”",
        "Under {1}, an operator “{0}.”",
        "According to {1}, “{0}.”",
        "See {1}. The court there opined that “{0}.”",
        "{1}: “{0}.”",
        "| {1} | “{0}” |",
        "The rule comes from {1}.\n\n> {0}\n\nIt applies here.",
        "> {}\n\n{}.",
        "An operator “{}” under Rule 9 of the harbor code. {}.",
        "An operator “{}.”[^1] So it is.\n\n[^1]: {}.",
        "An operator “{}.”3 So it is here.\n\n3 See {}.",
    ],
)
def test_a_quotation_is_compared_whatever_the_words_around_it(check, shape):
    true, false = (check(shape.format(words, CITED)) for words in (TRUE, FALSE))
    assert (listed(true), listed(false)) == ([(KEY, "matched")], [(KEY, "not-found")])
    assert [[each.verdict.is_flag for each in r.citations if each.key == KEY] for r in (true, false)] == [
        [False],
        [True],
    ]


def test_a_citation_in_a_word_files_footnote_answers_for_the_quotation(check):
    body = f"An operator “{FALSE}.” So it is. We turn to damages. They are large.\n\n"
    note = Footnote(label="1", start=len(body), end=len(body) + len(CITED) + 1, anchor=body.index(" So"))
    assert listed(check(Document(text=f"{body}{CITED}.", footnotes=(note,)))) == [(KEY, "not-found")]


def test_a_changed_word_is_listed_as_differing(check):
    assert listed(check(f"An operator “{TRUE.replace('timely', 'written')}.” {CITED}.")) == [(KEY, "differs")]


def test_a_real_case_whose_quotation_was_not_compared_is_not_verified(check):
    report = check(f"The Court held that “{FALSE}.” {HANNA}. See also Hanna, 380 U.S. at 472.")
    assert (listed(report), verdicts(report)) == ([("us:380 U.S. 460", "not-compared")], ["unchecked", "verified"])
    assert [finding.rule for finding in report.citations[0].findings] == ["quote-unchecked"]


def test_a_case_that_is_not_known_to_exist_is_not_also_blamed_for_its_quotation(check):
    report = check(f"“{FALSE}.” {UNCOVERED}.")
    assert listed(report) == [("us:51 F.4th 777", "not-compared")]
    assert [finding.rule for finding in report.citations[0].findings] == ["not-covered"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (TRUE, (KEY, "matched")),
        ("leaves the vessel to its fate", ("us:31 F.4th 9", "matched")),
        (FALSE, (None, "not-found")),
    ],
)
def test_words_of_no_clear_speaker_are_sought_in_each_authority_near_them(check, words, expected):
    report = check(f"See {CITED}. Ferries are old. Sailors say “{words}.” Pilots differ. {CRANE} is about them.")
    assert (listed(report), verdicts(report)) == ([expected], ["verified", "verified"])


def test_words_are_not_blamed_on_the_next_case_of_a_list(check):
    report = check(f"{UNCOVERED}: “{FALSE}.” {CITED}: “{TRUE}.”")
    assert listed(report) == [("us:51 F.4th 777", "not-compared"), (KEY, "matched")]
    assert verdicts(report) == ["unchecked", "verified"]


def test_words_that_are_probably_an_authoritys_withhold_its_green_and_accuse_no_one(check):
    report = check(f"Some say “{FALSE}.” Cf. {CITED}.")
    assert (listed(report), verdicts(report)) == ([(KEY, "not-found")], ["unchecked"])


def test_words_that_only_another_case_of_the_string_has_do_not_verify_the_first(check):
    assert verdicts(check(f"“A pilot who leaves the wheel leaves the vessel.” {CITED}; {CRANE}.")) == [
        "unchecked",
        "verified",
    ]


@pytest.mark.parametrize(
    ("text", "status", "verdict"),
    [
        (f"“{TRUE}.” {UNCOVERED} (quoting {CITED}).", "matched", "verified"),
        (f"“{FALSE}.” {UNCOVERED} (quoting {CITED}).", "not-found", "suspect"),
        (f"“{TRUE.replace('timely', 'written')}.” {UNCOVERED} (quoting {CITED}).", "differs", "suspect"),
        (f"“We have long said that a ferry ‘{TRUE}.’” {UNCOVERED} (quoting {CITED}).", "not-compared", "verified"),
        (f"“We have long said that ‘{FALSE}.’” {UNCOVERED} (quoting {CITED}).", "not-found", "suspect"),
        (f"“{FALSE}.” {UNCOVERED} (quoting {CITED}) (cleaned up).", "not-compared", "unchecked"),
    ],
)
def test_words_are_also_compared_with_the_case_that_they_are_said_to_quote(check, text, status, verdict):
    report = check(text)
    assert (listed(report)[0][1], verdicts(report)[-1]) == (status, verdict)


def test_a_quotation_of_the_record_is_listed_and_tied_to_no_authority(check):
    report = check(f"{CITED}, governs. The purser said “{FALSE}.” Compl. ¶ 4.")
    assert (listed(report), verdicts(report)) == ([(None, "not-compared")], ["verified"])


@pytest.mark.parametrize(
    "text",
    [
        f"Tern Ferry Company (the “ferry boat operator”) is liable. {CITED}.",
        f"Her report, “Wet Ladders and the Law,” says so. {CITED}.",
        f"This “warning” came too late to help her. {CITED}.",
    ],
)
def test_terms_titles_and_scare_quotes_are_not_listed(check, text):
    assert (listed(check(text)), verdicts(check(text))) == ([], ["verified"])


def test_a_word_or_two_counts_where_its_citation_comes_straight_after(check):
    true, false = (check(f"The warning must be “{word}.” {CITED}.") for word in ("timely", "written"))
    assert (verdicts(true), verdicts(false), listed(false)) == (["verified"], ["unchecked"], [(KEY, "not-found")])


def test_the_json_lists_each_quotation_in_reading_order(check):
    text = f"Page one.\fAn operator “{TRUE}.” {CITED}. She said “I slipped on it.” Tr. 4."
    first, second = json.loads(citeground.render(check(text), "json"))["documents"][0]["quotations"]
    start = text.index(TRUE)
    assert first == {
        "text": f"{TRUE}.",
        "start": start,
        "end": start + len(TRUE) + 1,
        "page": 2,
        "key": KEY,
        "status": "matched",
    }
    assert (second["key"], second["status"]) == (None, "not-compared")
