from dataclasses import replace
from datetime import date

import pytest

import citeground
from tests.held_texts import PUBLISHER, checking, provision

SECTION = """§ 1332. Ferries
(a) Duties.—An operator, subject to subsection (k), shall—
(1) warn; and
(2) keep—
(A) a log; and
(B) a ladder that is (i) dry or (ii) roped.
(b)(1) A fare is due.
(2) None is due from a child.
(3) Nor from a pilot.
(h) Lights—
(1) are white—
(i) at the bow; and
(2) are red.
(i) This section ends here."""
NUMBERED = """Стаття 16. Пороми
1. Перевізник попереджає пасажира.
2. Перевізник має:
1) журнал;
2) трап;
2-1) канат.
4. Плата стягується на березі.
Примітка. 1. Трап є драбиною.
5. Канат є мотузкою."""
UNNUMBERED = "Стаття 40. Пороми\nПеревізник має:\n1) журнал;\n2) трап.\nПлата стягується на березі."
FACTS = [
    *provision("us:28 U.S.C. § 1332", SECTION),
    *provision("us:28 U.S.C. § 1331", "§ 1331. Boats\nEvery boat shall float."),
    *provision("us:29 C.F.R. § 1630.3", "(a) An excerpt.", source=replace(PUBLISHER, id="own", may_accuse=False)),
    *provision("eu:32016R0679/17", "Article 17\n1. A boat shall have:\n(a) a log;\n(b) a ladder.\n2. No fare is due."),
    *provision("ua:435-15/16", (NUMBERED, date(2020, 1, 1), None)),
    *provision("ua:322-08/40", UNNUMBERED),
]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checking(tmp_path_factory.mktemp("corpus"), FACTS)


@pytest.mark.parametrize(
    "cited",
    [
        *(f"28 U.S.C. § 1332{pin}" for pin in ("(a)", "(a)(2)(B)(ii)", "(b)(1)", "(b)(3)", "(h)(2)", "(i)")),
        "Art. 17(1)(b) GDPR",
        "Art. 17(2) GDPR",
        "абз. 4 ч. 2 ст. 16 ЦК України",
        "абз. 1 п. 2 ч. 2 ст. 16 ЦК України",
        "абзац четвертий статті 40 КЗпП України",
        "Art. 17(1)(a) and (b) GDPR",
        "28 U.S.C. § 1332(a)(1), (2)(B), and (b)(1)-(3)",
        *(f"{pin} ст. 16 ЦК України" for pin in ("ч. 4", "п. 2 ч. 2", "п. 2-1 ч. 2", "ч. 1, 2", "ч. 1-2", "п. 4")),
    ],
)
def test_a_part_that_is_there_passes(check, cited):
    assert check(cited).citations[0].checks["subsection"] == "passed"


@pytest.mark.parametrize(
    ("cited", "words"),
    [
        ("28 U.S.C. § 1332(k)", "has no (k) in its text of 2026-08-01, only (a), (b)"),
        ("28 U.S.C. § 1332(a)(3)", "has no (a)(3) in its text of 2026-08-01, only (1), (2);"),
        ("28 U.S.C. § 1332(a)(2)(C)(i)", "has no (a)(2)(C) "),
        ("28 U.S.C. § 1331(a)", "has no (a) in its text of 2026-08-01;"),
        ("Art. 17(1)(f) GDPR", "has no (1)(f) "),
        ("Art. 17(7) GDPR", "has no (7) "),
        ("Art. 17(1), (7) GDPR", "has no (7) "),
        ("28 U.S.C. § 1332(b)(1)-(4)", "has no (b)(4) "),
        ("ч. 3 ст. 16 ЦК України", "has no ч. 3 in its text of 2026-08-01, only 1, 2, 4;"),
        ("частина п'ята статті 16 ЦК України", "has no ч. 5 "),
        ("п. 3 ч. 2 ст. 16 ЦК України", "has no п. 3 ч. 2 "),
        ("п. 9 ч. 1 ст. 40 КЗпП України", "has no п. 9 "),
        ("ч. 12 ст. 40 КЗпП України", "has no ч. 12 "),
    ],
)
def test_a_part_that_is_not_there_is_suspect(check, cited, words):
    [citation] = check(cited).citations
    assert (citation.verdict, citation.findings[0].rule) == ("suspect", "subsection-not-found")
    assert words in citation.findings[0].message


@pytest.mark.parametrize(
    ("cited", "as_of", "reason"),
    [
        ("29 C.F.R. § 1630.2(z)", date(2026, 8, 1), "no text"),
        ("29 C.F.R. § 1630.3(b)", date(2026, 8, 1), "may be only a part"),
        ("28 U.S.C. § 1332(k)", date(2001, 1, 1), "of another date"),
        ("ч. 3 ст. 16 ЦК України", date(2015, 1, 1), "of another date"),
        ("абз. 99 ч. 2 ст. 16 ЦК України", date(2026, 8, 1), "does not number that part"),
        ("абз. 2 п. 1 ч. 2 ст. 16 ЦК України", date(2026, 8, 1), "does not number that part"),
        ("пп. 9 п. 1 ч. 2 ст. 16 ЦК України", date(2026, 8, 1), "does not number that part"),
        ("ч. 6 ст. 40 КЗпП України", date(2026, 8, 1), "does not number that part"),
    ],
)
def test_a_text_that_cannot_tell_accuses_no_one(check, cited, as_of, reason):
    assert reason in check(cited, as_of).citations[0].checks["subsection"]


@pytest.mark.parametrize(
    ("text", "pin", "verdict"),
    [
        ("28 U.S.C. § 1332(a), (z)", "(a), (z)", "suspect"),
        ("section 1332(a) and (z) of title 28", "(a), (z)", "suspect"),
        ("28 U.S.C. § 1332(a)–(z)", "(a)-(z)", "suspect"),
        ("28 U.S.C. § 1332(a), (z), and (c) give it.", "(a), (z), (c)", "suspect"),
        ("28 U.S.C. § 1332(a)(1) through (9)", "(a)(1)-(9)", "suspect"),
        ("28 U.S.C. § 1331. Id. § 1332(a) & (z).", "(a), (z)", "suspect"),
        ("Fed. R. Civ. P. 12(b)(1) and (9) apply.", "(b)(1), (9)", "suspect"),
        ("Fed. R. Civ. P. 12(b)(1), (6), and (h)(3)", "(b)(1), (6), (h)(3)", "verified"),
        ("28 U.S.C. § 1332(a)(1), (c)-(d)", "(a)(1), (c)-(d)", "verified"),
        ("It is (8) late, or barred by Fed. R. Civ. P. 12(b)(6), or (9) moot.", "(b)(6)", "verified"),
        ("It is (i) within 28 U.S.C. § 1332(a), and (ii) timely.", "(a)", "verified"),
        ("Under 28 U.S.C. § 1332(b), (1) costs may be denied.", "(b)", "verified"),
    ],
)
def test_the_index_answers_for_every_subsection_of_a_list(text, pin, verdict):
    citation = citeground.check(text).citations[-1]
    assert (citation.pin, citation.verdict) == (pin, verdict)


@pytest.mark.parametrize(
    ("cited", "as_of", "verdict"),
    [
        ("18 U.S.C. § 1836(b)(2)", date(2014, 1, 1), "unchecked"),
        ("18 U.S.C. § 1836(b)(2)", date(2016, 5, 11), "verified"),
        ("18 U.S.C. § 1836", date(2014, 1, 1), "verified"),
        ("18 U.S.C. § 1836(z)", date(2014, 1, 1), "suspect"),
        ("28 U.S.C. § 1332(a)", date(2014, 1, 1), "verified"),
        ("Fed. R. Civ. P. 37(e)(2)", date(2014, 1, 1), "unchecked"),
        ("Fed. R. Civ. P. 37(e)(2)", date(2016, 1, 1), "verified"),
    ],
)
def test_a_listed_part_is_confirmed_only_since_the_last_amendment(cited, as_of, verdict):
    assert citeground.check(cited, as_of=as_of).citations[0].verdict == verdict


def test_nor_does_an_undated_text_confirm_a_part_for_a_day_before_that(tmp_path):
    check = checking(tmp_path, provision("us:18 U.S.C. § 1836", SECTION))
    [before], [after] = (check("18 U.S.C. § 1836(h)(2)", date(year, 1, 1)).citations for year in (2014, 2017))
    assert ([each.rule for each in before.findings][:1], after.checks["subsection"]) == (
        ["subsection-unchecked"],
        "passed",
    )
