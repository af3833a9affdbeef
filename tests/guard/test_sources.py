import pytest

from citeground import CitegroundError
from tests.guard.law import CITED, INVENTED, REAL, RULE, SOUND, UNCOVERED, rules

WORDS = "A pier owner must light every stair that the public uses after dark."
GULL = {"citation": UNCOVERED, "text": f"We affirm. {WORDS}"}


@pytest.mark.parametrize("policy", ["strict", "advisory"])
@pytest.mark.parametrize("sources", [[CITED], []])
def test_a_real_case_that_was_not_retrieved_is_blocked(guard, policy, sources):
    assert rules(guard(policy).check_output(f"See {REAL}.", sources=sources)) == [("not-retrieved", "block")]


@pytest.mark.parametrize(
    "source",
    [REAL, "380 U.S. 460", "us:380 U.S. 460", "85 S. Ct. 1136", {"citation": REAL}, f"{RULE} See {REAL}. {RULE}"],
)
def test_each_way_of_giving_a_source(guard, source):
    assert rules(guard().check_output(f"See {REAL}. Hanna, 380 U.S. at 471.", sources=iter([source]))) == []


def test_a_ukrainian_source_is_one_article_and_not_its_code(guard):
    check = lambda number: guard().check_output(f"Див. ч. 1 ст. {number} ЦК України.", sources=["ст. 625 ЦК України"])  # noqa: E731
    assert [rules(check(625)), rules(check(626))] == [[], [("not-retrieved", "block")]]


def test_a_retrieved_source_confirms_what_the_corpus_does_not_cover(guard):
    assert rules(guard().check_output(f"“{WORDS}” {UNCOVERED}.", sources=[GULL])) == []
    assert guard().check_output(f"See {UNCOVERED}.").blocked


def test_a_case_that_a_passage_only_mentions_is_not_confirmed_by_it(guard):
    guarded = guard().check_output(f"See {UNCOVERED}.", sources=[f"{WORDS} See {UNCOVERED}. {WORDS}"])
    assert rules(guarded) == [("not-covered", "block")]


def test_a_source_cannot_overrule_the_corpus(guard):
    assert guard().check_output(f"See {INVENTED}.", sources=[INVENTED]).blocked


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


def test_a_quotation_with_no_text_at_hand_goes_to_review(guard):
    assert rules(guard().check_output(f"“{WORDS}” {REAL}.")) == [("quote-unchecked", "review")]
    assert rules(guard().check_output(SOUND)) == []


def test_a_source_with_nothing_to_read_is_an_error(guard):
    with pytest.raises(CitegroundError, match="source 2"):
        guard().check_output("", sources=[GULL, {"score": 0.3}])
