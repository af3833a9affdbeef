from types import SimpleNamespace

import pytest

from citeground import CitegroundError
from tests.guard.law import CITED, INVENTED, REAL, RULE, SOUND, UNCOVERED, rules

WORDS = "A pier owner must light every stair that the public uses after dark."
GULL = {"citation": UNCOVERED, "text": f"We affirm. {WORDS}"}


@pytest.mark.parametrize("policy", ["strict", "advisory"])
@pytest.mark.parametrize("sources", [[CITED], []])
def test_a_real_case_that_was_not_retrieved_is_blocked_or_marked(guard, policy, sources):
    action = "block" if policy == "strict" else "annotate"
    assert rules(guard(policy).check_output(f"See {REAL}.", sources=sources)) == [("not-retrieved", action)]


@pytest.mark.parametrize(
    "source",
    [
        {"title": REAL, "text": RULE},
        REAL,
        "380 U.S. 460",
        "us:380 U.S. 460",
        "85 S. Ct. 1136",
        {"citation": REAL},
        f"{RULE} See {REAL}. {RULE}",
    ],
)
def test_each_way_of_giving_a_source(guard, source):
    assert rules(guard().check_output(f"See {REAL}. Hanna, 380 U.S. at 471.", sources=iter([source]))) == []


@pytest.mark.parametrize(
    "source",
    [
        {"citation": UNCOVERED, "content": WORDS, "score": 0.3},
        {"text": WORDS, "metadata": {"citation": UNCOVERED, "date": "last week"}},
        {"page_content": WORDS, "metadata": {"source": UNCOVERED, "title": "Chunk 3"}},
        SimpleNamespace(page_content=WORDS, metadata={"title": UNCOVERED}),
        SimpleNamespace(content=WORDS, meta={"citation": UNCOVERED}),
    ],
)
def test_a_retriever_s_documents_are_read(guard, source):
    texts = (f"“{words}” {UNCOVERED}." for words in (WORDS, WORDS.replace("every", "no")))
    assert [guard().check_output(text, sources=[source]).blocked for text in texts] == [False, True]


def test_a_text_under_an_unknown_key_is_not_passed_over(guard):
    with pytest.raises(CitegroundError, match=r'source 1: .*"blob"'):
        guard().check_output("", sources=[{"citation": UNCOVERED, "blob": WORDS * 4}])


@pytest.mark.parametrize(
    "layout",
    [
        "> {words}\n>\n> — {cite}",
        "> {words}\n\n{cite}.",
        '### {cite}\n\n> "{words}"',
        '### {cite}\n\n- **Key quote:** "{words}"',
        '{cite} ended it. The panel was unanimous. "{words}"',
    ],
)
def test_a_quotation_is_checked_in_any_layout(guard, layout):
    sound, false = (layout.format(words=w, cite=UNCOVERED) for w in (WORDS, "Stairs are the owner's own affair."))
    assert rules(guard().check_output(sound, sources=[GULL])) == []
    assert "Stairs" not in "".join(guard().stream(false, sources=[GULL]))


@pytest.mark.parametrize(
    "text",
    [
        f'You asked "who lights the stairs at night?" The owner. {UNCOVERED}.',
        f'{UNCOVERED} requires it. You could write to the owner: "Please mend the lamp on the stair by Monday."',
        f"See {UNCOVERED}, which followed Hanna v. Plumer.",
        f"See {UNCOVERED}.\n\n## Chapter 7 vs. Chapter 13\n\n**Libel vs. Slander**\n\nThey differ.",
    ],
)
def test_what_is_no_claim_about_an_authority_passes(guard, text):
    assert rules(guard().check_output(text, sources=[GULL, REAL], question="Who lights the stairs at night?")) == []


def test_a_named_case_that_was_not_retrieved_is_blocked(guard):
    assert guard().check_output(f"See {UNCOVERED}, which followed Hanna v. Plumer.", sources=[GULL]).blocked


def test_a_ukrainian_source_is_one_article_and_not_its_code(guard):
    check = lambda number: guard().check_output(f"Див. ч. 1 ст. {number} ЦК України.", sources=["ст. 625 ЦК України"])  # noqa: E731
    assert [rules(check(625)), rules(check(626))] == [[], [("not-retrieved", "block")]]


def test_a_retrieved_source_confirms_what_the_corpus_does_not_cover(guard):
    assert rules(guard().check_output(f"“{WORDS}” {UNCOVERED}.", sources=[GULL])) == []
    assert guard().check_output(f"See {UNCOVERED}.").blocked


def test_a_case_that_a_passage_only_mentions_is_not_confirmed_by_it(guard):
    guarded = guard().check_output(f"See {UNCOVERED}.", sources=[f"{WORDS} See {UNCOVERED}. {WORDS}"])
    assert rules(guarded) == [("not-covered", "block")]


@pytest.mark.parametrize(
    "cited", [INVENTED, "Gull v. Pier, 347 U.S. 490 (1954)", "42 U.S.C. § 99999", "ст. 9999 ЦК України"]
)
def test_a_source_cannot_overrule_the_corpus(guard, cited):
    guarded = guard().check_output(f"See {cited}.", sources=[cited])
    assert guarded.blocked
    assert guarded.report.citations[0].verdict == guard().check_output(f"See {cited}.").report.citations[0].verdict


@pytest.mark.parametrize(
    "text",
    [
        f"“{WORDS.replace('every', 'no')}” {UNCOVERED}.",
        f"The court said that “stairs are the owner's own affair at all hours.” {UNCOVERED}.",
        f"See {UNCOVERED.replace('Gull v. Pier Co.', 'Otter v. Weir')}.",
        f"See {UNCOVERED.replace('2008', '2012')}.",
        f"See {UNCOVERED.replace('9th', '5th')}.",
        f"See {UNCOVERED.replace('777', '777, 98 F. App’x 12')}.",
        f"See {UNCOVERED}. The court stated: “Stairs are the owner's own affair at all hours.”",
    ],
)
def test_whatever_departs_from_the_source_is_blocked(guard, text):
    assert guard().check_output(text, sources=[GULL]).blocked


def test_a_quotation_may_leave_words_out_or_repeat_the_question(guard):
    text = f"You ask “who lights the stairs at night”. “A pier owner must light . . . after dark.” {UNCOVERED}."
    assert rules(guard().check_output(text, sources=[GULL], question="Who lights the stairs at night?")) == []


def test_chunks_of_one_source_are_all_read(guard):
    chunks = [{"id": 1, "citation": UNCOVERED, "text": text} for text in (WORDS, RULE)]
    for words in WORDS, RULE:
        assert rules(guard().check_output(f"“{words}” {UNCOVERED}.", sources=chunks)) == []


@pytest.mark.parametrize(
    ("quoted", "is_blocked"),
    [
        ("A printed notice does not excuse silence in a storm", False),
        ("A printed notice does not excuse silence in a storm, and the harbour master must say so", False),
        ("A printed notice does . . . excuse silence in a storm", True),
        ("excuse silence in a storm, and the harbor master must say so", True),
    ],
)
def test_a_quotation_of_a_source_is_matched_as_one_of_an_authority_is(guard, quoted, is_blocked):
    source = "A printed notice does not excuse silence in a storm, and the harbor master must say so. " * 3
    assert guard().check_output(f"The manual states: “{quoted}.”", sources=[source]).blocked is is_blocked


def test_a_quotation_with_no_text_at_hand_is_blocked(guard):
    assert rules(guard().check_output(f"“{WORDS}” {REAL}.")) == [("quote-unchecked", "block")]
    assert rules(guard().check_output(SOUND)) == []


def test_a_source_with_nothing_to_read_is_an_error(guard):
    with pytest.raises(CitegroundError, match="source 2"):
        guard().check_output("", sources=[GULL, {"score": 0.3}])


@pytest.mark.parametrize("rest", ["\n\nStairs must be lit.", ". Stairs must be lit.", "\nAFFIRMED", " may not exist"])
def test_a_short_passage_vouches_for_no_case(guard, rest):
    guarded = guard().check_output(f"See {UNCOVERED}.", sources=[UNCOVERED + rest])
    assert (rules(guarded), guarded.sources[0].keys) == ([("not-covered", "block")], ())
    assert "no text" not in guarded.sources[0].note


@pytest.mark.parametrize(
    "source",
    [
        f"{UNCOVERED} (en banc).\n",
        "Donoghue v Stevenson [1932] AC 562",
        "Case C-131/12 Google Spain",
        "Цивільний кодекс України, стаття 625",
        "Постанова Верховного Суду від 12.03.2021 у справі № 910/99812/19",
    ],
)
def test_a_citation_with_its_name_court_or_date_is_no_passage(guard, source):
    [reading] = guard().check_output("", sources=[source]).sources
    assert (len(reading.keys) > 0, reading.characters) == (True, 0)
