"""Another country's law is flagged only where it is passed off as the forum's."""

import pytest

import citeground

CHECKER = citeground.Checker()
CAPARO = "Caparo Industries plc v Dickman [1990] UKHL 2"
MIRANDA = "Miranda v. Arizona, 384 U.S. 436 (1966)"
ERASURE = "Article 17 of Regulation (EU) 2016/679"


def flags(forum, text):
    citations = CHECKER.check(text, forum=forum).citations
    assert citations
    return [finding for citation in citations for finding in citation.findings if finding.rule == "not-binding"]


@pytest.mark.parametrize(
    ("forum", "text", "words"),
    [
        ("S.D.N.Y.", f"Under New York law, an auditor owes investors nothing. {CAPARO}.", "“New York law”"),
        ("2d Cir.", f"New York courts apply a three-part test. {CAPARO}.", "“New York courts”"),
        ("California", f"Federal law gives every consumer a right to erasure. {ERASURE}.", "“Federal law”"),
        ("Ohio", "Under U.S. law, section 2 of the Unfair Contract Terms Act 1977 voids it.", "“U.S. law”"),
        ("S.D.N.Y.", f"The House of Lords' decision in {CAPARO} is binding on this Court.", "another country's"),
        ("EWHC", f"Under English law, a suspect must be warned. {MIRANDA}.", "“English law”"),
        ("ВС", f"За українським законодавством підозрюваного слід попередити ({MIRANDA}).", "українським"),
        ("ВС", f"Рішення у справі {MIRANDA}, є обов'язковим для суду.", "another country's"),
    ],
)
def test_foreign_law_offered_as_the_forums_is_flagged(forum, text, words):
    [finding] = flags(forum, text)
    assert words in finding.message


@pytest.mark.parametrize(
    ("forum", "text"),
    [
        ("S.D.N.Y.", f"An auditor owes investors nothing. {CAPARO}."),
        ("S.D.N.Y.", f"Under English law, an auditor owes investors nothing. {CAPARO}."),
        ("S.D.N.Y.", f"The contract selects English law, so {CAPARO} controls."),
        ("S.D.N.Y.", f"Under New York law, unlike in England, the duty is wide. {CAPARO}."),
        ("S.D.N.Y.", f"Under New York law, the duty is narrow. Cf. {CAPARO}."),
        ("S.D.N.Y.", f"Under U.S. law, {ERASURE} does not excuse discovery."),
        ("S.D.N.Y.", f"Under federal law, a suspect must be warned. {MIRANDA}; {CAPARO}."),
        ("S.D.N.Y.", "Under New York law, a judgment under the Arbitration Act 1996, s 66, is enforceable."),
        ("EWHC", f"Under English law, a person may have data erased. {ERASURE}."),
        ("ВС", f"Суд враховує досвід США ({MIRANDA})."),
    ],
)
def test_foreign_law_offered_as_what_it_is_passes(forum, text):
    assert flags(forum, text) == []


@pytest.mark.parametrize(
    ("forum", "text"),
    [
        (None, "§ 433 BGB є обов'язковим для українських судів."),
        (None, "Стаття 1240 Цивільного кодексу Франції є обов’язковою в Україні."),
        (None, "Шкоду відшкодовують за ст. 415 ЦК Польщі. Ця норма обов'язкова для судів України."),
        (None, "Українські суди зобов'язані застосовувати 42 U.S.C. § 1983."),
        ("ВС", "Стаття 415 ЦК Польщі є обов'язковою для суду."),
    ],
)
def test_a_foreign_statute_called_binding_in_ukraine_is_flagged(forum, text):
    [finding] = flags(forum, text)
    assert "binding in Ukraine" in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "§ 433 BGB не є обов'язковим для українських судів.",
        "§ 433 BGB є обов'язковим для німецьких судів.",
        "Стаття 415 ЦК Польщі є обов'язковою для суду.",
        "Сторони обрали німецьке право. Тому § 433 BGB є обов'язковим для українських судів.",
        "§ 433 BGB діє в Німеччині, а письмова форма є обов'язковою в Україні.",
        "Стаття 625 ЦК України є обов'язковою для українських судів.",
    ],
)
def test_a_foreign_statute_that_is_denied_chosen_or_left_at_home_passes(text):
    assert flags(None, text) == []
