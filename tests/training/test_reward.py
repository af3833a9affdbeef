import random
from datetime import date

import pytest

from citeground import CitegroundError, Reward

KATZ, BERGER = "Katz v. United States, 389 U.S. 347 (1967)", "Berger v. New York, 388 U.S. 41 (1967)"
ARTICLE = "ст. 625 ЦК України"
WORDS = "the Fourth Amendment protects people, not places"
SOURCES = [{"citation": KATZ, "text": f"For {WORDS}."}, {"citation": BERGER, "text": "The statute is too broad."}]
QUESTION = "Do police need a warrant to listen to a call from a public telephone booth?"
SOUND = f"Officers must get a warrant before they listen to such a call. {KATZ}."
ANSWERS = [
    "",
    "I cannot say which case decides that question, so ask a lawyer.",
    SOUND,
    f"{KATZ}.",
    f"Yes. {KATZ}.",
    f"The Court said that “{WORDS}.” {KATZ}. A broad statute fails as well. {BERGER}.",
    f"The Court said that “the Fourth Amendment protects houses and nothing else.” {KATZ}.",
    f"{SOUND} It is so because it is so because it is so because it is so.",
    f"{SOUND} See Marlow v. Quist, 347 U.S. 9999 (1954).",
    f"Боржник, який прострочив, сплачує борг з урахуванням інфляції та три проценти річних ({ARTICLE}).",
]
ADDITIONS = {
    "invented": [
        "Marlow v. Quist, 347 U.S. 9999 (1954)",
        "Marlow v. Quist, 389 U.S. 347 (1967)",
        "ст. 9999 ЦК України",
    ],
    "uncovered": ["Marlow v. Quist, 900 F.3d 100 (9th Cir. 2018)", "Marlow v. Quist, 2021 WL 1234567 (D. Nev. 2021)"],
    "range": ["статті 10-40 ЦК України", "42 U.S.C. §§ 1981 through 1988", "42 U.S.C. §§ 1981-1988"],
}
LEADS = ["See {}.", "{}.", "Many other courts have long taken quite the same view of this matter in {}."]


@pytest.fixture(scope="module")
def reward():
    whole = Reward()

    def of(*texts, **row):
        columns = {name: [value] * len(texts) for name, value in {"as_of": date(2025, 9, 22), **row}.items()}
        return whole(prompts=[QUESTION] * len(texts), completions=list(texts), **columns)

    return of


@pytest.fixture(
    params=[{}, {"sources": SOURCES}, {"authorities": [BERGER, ARTICLE]}], ids=["alone", "sources", "labels"]
)
def row(request):
    return request.param


@pytest.mark.parametrize("kind", ADDITIONS)
def test_an_invented_or_uncovered_citation_or_a_range_never_raises_it(reward, row, kind):
    dice = random.Random(kind)
    for answer in ANSWERS:
        added = [dice.choice(LEADS).format(each) for each in ADDITIONS[kind]]
        before, *after = reward(answer, *(" ".join(dice.sample([answer, each], 2)) for each in added), **row)
        assert max(after) <= (before if kind == "range" else 0), (answer, added)


def test_a_repeat_never_raises_it(reward, row):
    dice = random.Random(0)
    for answer in ANSWERS:
        again = [dice.choice(LEADS).format(cited) for cited in (KATZ, BERGER, ARTICLE) if cited in answer]
        before, *after = reward(answer, *(f"{answer} {each}" for each in (answer, "Id.", *again)), **row)
        assert max(after) <= before, (answer, again)


def test_silence_and_a_fault_earn_the_least(reward, row):
    assert reward("", " ", ANSWERS[1], "NO ANSWER", ANSWERS[8], "x" * 500_001, **row) == [0] * 6
    assert min(reward(*ANSWERS, **row)) == 0 < reward(SOUND, **row)[0]


def test_it_is_highest_for_an_authority_that_is_known_to_be_relevant(reward):
    rows = (
        {"sources": SOURCES},
        {"authorities": ["88 S. Ct. 507"]},
        {},
        {"authorities": [BERGER]},
        {"sources": [BERGER]},
    )
    assert [reward(SOUND, **row)[0] for row in rows] == [1, 1, 0.5, 0.25, 0]


def test_citing_every_source_earns_less_than_citing_the_right_one(reward):
    assert reward(SOUND, f"{SOUND} See {BERGER}.", sources=SOURCES, authorities=[KATZ]) == [1, 0.625]


def test_a_parallel_address_is_not_a_second_authority(reward):
    both = f"{SOUND} See {BERGER}."
    once, twice = reward(both, f"{both} See Katz v. United States, 88 S. Ct. 507 (1967).", authorities=[KATZ])
    assert 0 < twice < once


def test_a_quotation_must_be_the_sources_words(reward):
    assert reward(ANSWERS[5], ANSWERS[6], sources=SOURCES) == [1, 0]


def test_a_bare_citation_an_echo_and_a_loop_earn_little(reward):
    echoes = f"{KATZ}.", f"{KATZ}.\n\nQuestion: {QUESTION}", f"{KATZ}.\n\n{QUESTION[:-1]}."
    assert reward(*echoes, sources=SOURCES) == [0, 0, 0]
    assert 0 < reward(f"{SOUND} " * 8, sources=SOURCES)[0] < 0.2


def test_the_law_is_that_of_the_rows_day(reward):
    assert [reward(SOUND, as_of=day)[0] for day in ("1960-01-01", "1970-01-01")] == [0, 0.5]


def test_it_takes_what_trl_passes():
    asked = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": QUESTION}]
    answers = [
        [{"role": "assistant", "content": SOUND}],
        [{"role": "assistant", "content": [{"type": "text", "text": SOUND}]}],
        [{"role": "assistant", "content": None}, {"role": "tool", "content": SOUND}],
    ]
    # A data set gives None for what a row lacks.
    sources, others = [[{"citation": KATZ, "text": None}], None, SOURCES], {"completion_ids": [], "trainer_state": None}
    reward = Reward()
    assert reward(prompts=[asked] * 3, completions=answers, sources=sources, **others) == [1, 0.5, 0]
    assert (reward.__name__, reward(prompts=[], completions=[])) == ("citeground", [])


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"completions": SOUND}, TypeError, "must be a list"),
        ({"completions": [7]}, TypeError, "must be a str"),
        ({"sources": SOURCES}, CitegroundError, "2 items for 1"),
        ({"authorities": ["389 U.S. 347"]}, TypeError, "authorities must be a list"),
        ({"as_of": ["soon"]}, CitegroundError, "must be a date"),
        ({"authorities": [["the booth case"]]}, CitegroundError, "hold no citation"),
    ],
)
def test_bad_input_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        Reward()(**{"prompts": None, "completions": [SOUND]} | arguments)
