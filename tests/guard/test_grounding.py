import pytest

from tests.guard.law import REAL, UNCOVERED, rules

WORDS = "A pier owner must light every stair that the public uses after dark"
GULL = {"citation": UNCOVERED, "text": f"{WORDS}. A claim against the owner must be filed within thirty (30) days."}
HANNA = {"citation": REAL, "text": "Service is governed by Rule 4(d), as the federal rule plainly says it is."}
TERM = {
    "citation": "ст. 1270 ЦК України",
    "text": "Стаття 1270. Строки для прийняття спадщини\n"
    "1. Для прийняття спадщини встановлюється строк у шість місяців.",
}


def blocking(guard, text, sources, **about):
    return {rule for rule, action in rules(guard().check_output(text, sources=sources, **about)) if action == "block"}


@pytest.mark.parametrize(
    ("text", "source", "passes"),
    [
        ("See 29 C.F.R. Part 825.", "29 C.F.R. § 825.110", True),
        ("See 29 C.F.R. Part 82.", "29 C.F.R. § 825.110", False),
        ("See 29 U.S.C. § 2601 et seq.", "29 U.S.C. § 2612", True),
        ("See 29 U.S.C. § 2601.", "29 U.S.C. § 2612", False),
        ("See 29 U.S.C. § 201 et seq.", "29 U.S.C. § 2612", False),
        ("See 7 U.S.C. § 1983.", "The passenger sued the port under 42 U.S.C. § 1983, and lost.", False),
        ("Rule 56(a) applies.", "Fed. R. Civ. P. 56", True),
        ("Rule 56(z) applies.", "Fed. R. Civ. P. 56", False),
        ("Rule 4(d) applies.", HANNA, True),
        ("Rule 4(z) applies.", HANNA, False),
        ("Це визначає ч. 1 статті 1270.", TERM, True),
        ("Це визначає ч. 9 статті 1270.", TERM, False),
        ("Це визначає стаття 1270 Цивільного кодексу Російської Федерації.", TERM, False),
        (
            "Bowers v. Hardwick, 478 U.S. 186 (1986), overruled by Lawrence v. Texas, 539 U.S. 558 (2003), "
            "is no longer good law.",
            "478 U.S. 186",
            True,
        ),
        ("Lawrence v. Texas, 539 U.S. 558 (2003), protects it.", "478 U.S. 186", False),
    ],
)
def test_what_a_source_lets_an_answer_cite(guard, text, source, passes):
    assert (not blocking(guard, text, [source])) is passes


@pytest.mark.parametrize("other", [REAL, HANNA])
def test_one_source_s_words_are_not_another_s(guard, other):
    assert blocking(guard, f"“{WORDS}.” {REAL}.", [GULL, other])
    assert blocking(guard, f"The rule is that “{WORDS}” [2].", [GULL, other])
    assert not blocking(guard, f"The rule is that “{WORDS}” [1].", [GULL, other])


@pytest.mark.parametrize("row", ["| {cite} | “{words}” |", "| “{words}” | {cite} |"])
def test_a_quotation_in_a_table_is_its_own_row_s(guard, row):
    def table(*cites):
        words = WORDS, "as the federal rule plainly says it is"
        return "\n".join(
            ["| A | B |", "|---|---|", *(row.format(cite=c, words=w) for c, w in zip(cites, words, strict=True))]
        )

    assert not blocking(guard, table(UNCOVERED, REAL), [GULL, HANNA])
    assert blocking(guard, table(REAL, UNCOVERED), [GULL, HANNA])


@pytest.mark.parametrize(("lead", "passes"), [("Заяву можна почати так", True), ("Закон пише так", False)])
def test_a_suggested_wording_is_no_quotation_of_the_law(guard, lead, passes):
    text = f"Див. ст. 1270 ЦК України. {lead}: «Прошу видати мені свідоцтво про право на спадщину»."
    assert (not blocking(guard, text, [TERM])) is passes


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("It is so [1][2].", True),
        ("It is so [1, 3].", False),
        ("It is so (Source 3).", False),
        ("It is so[^3].", False),
        (f"It is so [3].\n\n[3] {REAL}.", True),
        (f"It is so [3].\n\n3. File early (see {REAL}).", False),
        ("Read `rows[3]`.", True),
    ],
)
def test_a_numbered_reference_must_lead_to_a_source(guard, text, passes):
    assert (not blocking(guard, text, [GULL, HANNA])) is passes


@pytest.mark.parametrize(
    ("words", "url", "passes"),
    [
        (REAL, "supreme.justia.com/cases/federal/us/380/460/", True),
        (REAL, "www.law.cornell.edu/supremecourt/text/347/483", False),
        (REAL, "www.courtlistener.com/opinion/1/hanna-v-plumer/", True),
        (REAL, "www.courtlistener.com/opinion/1/otter-v-weir/", False),
        (REAL, "example.org/380", True),
        ("42 U.S.C. § 1983", "www.law.cornell.edu/uscode/text/42/1985", False),
        ("ст. 307 КУпАП", "zakon.rada.gov.ua/laws/show/80731-10/ed20240101#n5", True),
        ("ст. 625 ЦК України", "zakon.rada.gov.ua/laws/show/322-08#Text", False),
    ],
)
def test_a_link_must_lead_to_what_it_names(guard, words, url, passes):
    assert blocking(guard, f"See [{words}](https://{url}).", None) == (set() if passes else {"link-mismatch"})


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Строк становить 6 місяців (ст. 1270 ЦК України).", True),
        ("Є півроку, тобто 183 дні (ст. 1270 ЦК України).", True),
        ("Строк становить **дев’ять** місяців (ст. 1270 ЦК України).", False),
        ("Стаття 1270 дає тримісячний строк.", False),
        ("Строк становить один рік [1].", False),
        ("Для прийняття спадщини є 3 місяці.", False),
        ("| Строк | 12 місяців | ст. 1270 ЦК України |\n| Інше | 6 місяців | |", False),
        ("Наприклад, через 2 місяці строк за ст. 1270 ЦК України ще триває.", True),
        ("Стаття 1270 ЦК України діє з 2004 року. Довідку роблять 5 днів.", True),
        ("Див. ст. 1270 ЦК України «Строки прийняття спадщини».", True),
        ("### Стаття 1270. Договір оренди", False),
        ("Див. ст. 1270 ЦК України («Заповіт подружжя»).", False),
        (f"A claim must be filed in a 30-day period. {UNCOVERED}.", True),
        (f"A claim must be filed within forty-five days. {UNCOVERED}.", False),
        (f"The trial lasted two days. {UNCOVERED}.", True),
    ],
)
def test_a_figure_or_a_heading_must_be_the_source_s(guard, text, passes):
    assert ("source-contradicts" not in blocking(guard, text, [TERM, GULL])) is passes


@pytest.mark.parametrize(
    ("cited", "is_blocked"),
    [("§ 1983", False), ("42 U.S.C. § 1983", False), ("§ 1985", True), ("42 U.S.C. § 1985", True)],
)
def test_a_section_that_a_retrieved_opinion_names_with_no_code_may_be_cited(guard, cited, is_blocked):
    source = {"citation": "Hanna v. Plumer, 380 U.S. 460", "text": "The passenger sued the port under § 1983."}
    answer = f"The passenger sued under {cited}. Hanna v. Plumer, 380 U.S. 460 (1965)."
    assert bool(blocking(guard, answer, [source])) == is_blocked


def test_words_that_one_retrieved_case_takes_from_another_need_not_be_in_the_others_passage(guard):
    words = "a carrier owes each passenger a timely warning"
    sources = [
        {"citation": "Hanna v. Plumer, 380 U.S. 460", "text": f"We repeat that “{words}.” Id., at 78."},
        {"citation": "Erie R.R. v. Tompkins, 304 U.S. 64", "text": "The facts are these."},
    ]
    answer = f"So “{words}.” Hanna v. Plumer, 380 U.S. 460 (1965) (quoting Erie R.R. v. Tompkins, 304 U.S. 64 (1938))."
    assert not blocking(guard, answer, sources)


@pytest.mark.parametrize("source", [GULL, UNCOVERED, f"We follow {UNCOVERED}, as the parties ask."])
@pytest.mark.parametrize("name", ["Otter v. Pier Co.", "Otter v. Weir"])
def test_another_name_at_a_retrieved_address_is_not_retrieved(guard, source, name):
    answer = f"See {name}, 512 F.3d 777, 779 (9th Cir. 2008)."
    for policy in guard(), guard(toml='actions.unchecked = "allow"'):
        [objection] = policy.check_output(answer, sources=[source]).objections
        assert (objection.finding.rule, objection.action) == ("not-retrieved", "block")
        assert objection.finding.message.startswith("512 F.3d 777 is Gull v. Pier Co. in the retrieved sources")
    assert guard(toml='actions.not-retrieved = "allow"').check_output(answer, sources=[source]).blocked


@pytest.mark.parametrize(
    ("said", "cited", "passes"),
    [
        ("Rule 12(b)(6)", "Rule 12(b)(6)", True),
        ("Rule 12(b)", "Rule 12(b)(6)", True),
        ("Rule 8", "Rule 8(a)(2)", True),
        ("a 12(b)(6) motion", "Rule 12(b)(6)", True),
        ("Fed. R. Civ. P. 12(b)(6) and Fed. R. Crim. P. 12(b)", "Rule 12(b)(6)", True),
        ("Rule 12(b)", "Rule 12(b)(9)", False),
        ("Rule 8", "Rule 12(b)(6)", False),
        ("§ 112(b)(6)", "Rule 12(b)(6)", False),
    ],
)
def test_a_bare_rule_that_a_source_mentions_may_be_cited_with_any_real_part(guard, said, cited, passes):
    source = {"citation": REAL, "text": f"The port relied on {said} below."}
    guarded = guard().check_output(f"Here {cited} governs. {REAL}.", sources=[source])
    assert guarded.blocked is not passes
    assert all("Rule 12" in each.finding.message for each in guarded.objections)


@pytest.mark.parametrize(("section", "passes"), [("§ 12(a)", True), ("§ 12(z)", False), ("§ 13(a)", False)])
def test_a_bare_section_may_be_repeated_as_a_source_has_it(guard, section, passes):
    source = {"citation": REAL, "text": "The passenger sued under § 1983 and § 12(a) below."}
    guarded = guard().check_output(f"A Section 1983 claim lies. {section} too.", sources=[source])
    assert [each.finding.message.partition(":")[0] for each in guarded.objections] == ([] if passes else [section])


@pytest.mark.parametrize(
    ("cited", "months", "passes"),
    [
        ("Article 1270 of the Civil Code of Ukraine", "six", True),
        ("Art. 1270(1) of the Ukrainian Civil Code", "six", True),
        ("Article 1270 of the Civil Code of Ukraine", "nine", False),
        ("Article 1270(9) of the Civil Code of Ukraine", "six", False),
        ("Part 9 of Article 1270 of the Civil Code of Ukraine", "six", False),
        ("Article 1271 of the Civil Code of Ukraine", "six", False),
        ("Article 1270 of the Family Code of Ukraine", "six", False),
        ("Article 1270 of the French Civil Code", "six", False),
    ],
)
def test_a_retrieved_ukrainian_article_may_be_cited_in_english(guard, cited, months, passes):
    assert (not blocking(guard, f"Under {cited}, an heir has {months} months.", [TERM])) is passes
