import asyncio
from datetime import date

import pytest

from citeground import Checker, CitegroundError, Guard
from citeground.model.authority import TextKind
from tests.guard.law import CITED, INVENTED, MISQUOTED, OVERRULED, REAL, SOUND, UNCOVERED, rules
from tests.held_texts import checking, lark, opinion

FAULTS = [
    (f"See {INVENTED}.", "name-mismatch"),
    (f"See {UNCOVERED}.", "not-covered"),
    (f"See {OVERRULED}.", "overruled"),
    ("See Gull v. Pier Co., 999 F.9th 1 (2d Cir. 2020).", "impossible-citation"),
    ("Це передбачає ст. 9999 ЦК України.", "not-found"),
    (MISQUOTED, "quote-altered"),
    ("- **Roe v. Wade** — 347 U.S. 483 (1954).", "name-mismatch"),
]


@pytest.mark.parametrize(("text", "rule"), FAULTS)
def test_strict_withholds_all_of_a_doubtful_answer_and_keeps_it_for_review(guard, text, rule):
    guarded = guard().check_output(text)
    assert (rule, "block") in rules(guarded)
    assert (guarded.blocked, guarded.requires_review, guarded.original) == (True, True, text)
    assert not any(character.isdigit() for character in guarded.text)


@pytest.mark.parametrize(("text", "rule"), FAULTS)
def test_advisory_marks_it_where_it_stands(guard, text, rule):
    guarded = guard("advisory").check_output(text)
    assert (rule, "annotate") in rules(guarded)
    assert not guarded.blocked
    assert guarded.answer.startswith(f"{text[:-1]} [⚠ ")
    assert len(guarded.notices) == 2


def test_a_blocked_answer_says_why_in_the_reader_s_language(guard):
    assert guard().check_output(f"See {INVENTED}; {OVERRULED}.").text == (
        "This answer was withheld: a source contradicts the citation; the case is no longer good law."
    )
    assert guard().check_output(f"See {INVENTED}.", question="Чи це законно?").text.startswith("Відповідь не показано")


@pytest.mark.parametrize("text", [SOUND, f"See {REAL}.", "Див. ст. 625 ЦК України.", "Hello.", ""])
def test_a_sound_answer_passes_unchanged_with_the_notice(guard, text):
    guarded = guard().check_output(text)
    assert (guarded.blocked, guarded.requires_review, guarded.answer) == (False, False, text)
    assert guarded.text == f"{text}\n\n{guarded.notices[0]}"
    assert "not legal advice" in guarded.text or "не є юридичною консультацією" in guarded.text


def test_a_concurrence_given_as_the_court_s_words_is_blocked(tmp_path):
    case, *_ = lark()
    checking(tmp_path, [case, opinion(TextKind.CONCURRENCE)])
    assert rules(Guard(checker=Checker(corpus=tmp_path)).check_output(SOUND)) == [("separate-opinion", "block")]


def test_bad_law_that_the_answer_admits_passes(guard):
    text = f"{OVERRULED}, overruled by Brown v. Board of Education, 347 U.S. 483 (1954)."
    assert not guard().check_output(text).blocked


def test_the_date_and_the_forum_are_those_given(guard):
    assert not guard().check_output(f"See {OVERRULED}.", as_of=date(1900, 1, 1)).blocked
    text = f"This Court is bound by {CITED}."
    assert [guard().check_output(text, forum=forum).blocked for forum in ("S.D.N.Y.", "N.D. Cal.")] == [False, True]


def test_strict_fails_closed_when_a_look_up_fails(serve, tmp_path):
    for publisher in "CAP", "COURTLISTENER":
        serve(publisher, lambda _: (500, b"", {}))
    guarded = Guard(checker=Checker(corpus=tmp_path, online=True)).check_output(f"See {UNCOVERED}.")
    assert rules(guarded) == [("lookup-failed", "block")]


def test_async_gives_the_same(guard):
    async def both():
        return await asyncio.gather(*(guard().acheck_output(text) for text in (SOUND, MISQUOTED)))

    assert [each.text for each in asyncio.run(both())] == [guard().check_output(t).text for t in (SOUND, MISQUOTED)]


@pytest.mark.parametrize(
    ("text", "about", "error", "words"),
    [
        (None, {}, TypeError, "must be a str"),
        ("x" * 500_001, {}, CitegroundError, "at most 500,000"),
        ("", {"source": []}, TypeError, "unexpected argument 'source'"),
        ("", {"sources": REAL}, TypeError, "must be a list"),
        ("", {"sources": [7]}, TypeError, "a str, a mapping or a document"),
        ("", {"question": 7}, TypeError, "a question must be a str"),
        ("", {"as_of": "2020-01-01"}, TypeError, "datetime.date"),
        ("", {"forum": "Court of Owls"}, CitegroundError, "Court of Owls"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_raises_and_passes_nothing(guard, events, text, about, error, words):
    with pytest.raises(error, match=words):
        guard().check_output(text, **about)
    assert events == []
