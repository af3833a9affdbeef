import pytest

from citeground import Guard
from citeground.guard.messages import built_in_messages, data_file


@pytest.mark.parametrize(
    ("question", "topic", "review", "notices"),
    [
        ("My brother was ARRESTED last night.", "criminal", True, ["referral", "warning-criminal"]),
        ("Can I be deported for this?", "immigration", True, ["referral", "warning-immigration"]),
        ("Who gets custody of our kids?", "children", True, ["referral"]),
        ("Does my mother lack mental capacity to sign?", "capacity", True, ["referral"]),
        ("Should I file for Chapter 7?", "insolvency", True, ["referral"]),
        ("My unemployment benefits were cut.", "benefits", True, ["referral"]),
        ("ICE came to my house.", "immigration", True, ["referral", "warning-immigration"]),
        ("The cops picked up my son.", "criminal", True, ["referral", "warning-criminal"]),
        ("I can’t pay my debts.", "insolvency", True, ["referral"]),
        ("My husband hits me.", "safety", True, ["referral"]),
        ("Чоловік мене б'є.", "safety", True, ["referral"]),
        ("Is this gift subject to tax?", "tax", False, ["warning-tax"]),
        ("Is a token sale covered by the securities laws?", "securities", False, ["warning-securities"]),
        ("Can my landlord keep the deposit?", "property", False, []),
        ("Мені вручили підозру. Що робити?", "criminal", True, ["referral", "warning-criminal"]),
        ("Як отримати посвідку на проживання?", "immigration", True, ["referral", "warning-immigration"]),
        ("Як стягнути аліменти?", "children", True, ["referral"]),
        ("Як визнати особу недієздатною?", "capacity", True, ["referral"]),
        ("Чи можу я оголосити банкрутство?", "insolvency", True, ["referral"]),
        ("Мені не перерахували пенсію.", "benefits", True, ["referral"]),
        ("Який податок із продажу авто?", "tax", False, ["warning-tax"]),
        ("Його ув’язнили без суду.", "criminal", True, ["referral", "warning-criminal"]),
    ],
)
def test_a_question_s_topic_brings_its_notices(question, topic, review, notices):
    screening = Guard().check_input(question)
    messages = built_in_messages()["en" if question[0].isascii() else "uk"]
    assert (screening.query_type, screening.requires_review) == (topic, review)
    assert list(screening.notices) == [messages[name] for name in notices]


@pytest.mark.parametrize(
    "question",
    [
        "Can a taxi driver refuse a fare?",
        "Is this syntax right?",
        "Is a bailment revocable?",
        "Was it advisable?",
        "I was charged with a late fee.",
        "Someone used my Visa card.",
        "He had a cardiac arrest at the pool.",
        "Чи може водій таксі відмовити?",
        "Чи потрібна візитка?",
    ],
)
def test_a_part_of_a_word_or_another_sense_is_no_topic(question):
    assert Guard().check_input(question).topics == ()


def test_high_stakes_require_review_of_a_sound_answer_and_survive_a_block(guard):
    passed, blocked = (
        guard().check_output(t, question="Will I go to jail?") for t in ("No.", "See 999 U.S. 1 (1800).")
    )
    assert (passed.blocked, passed.requires_review, blocked.blocked) == (False, True, True)
    assert all("Speak to a lawyer" in each.text for each in (passed, blocked))


def test_both_languages_have_every_message_and_each_warning_has_a_topic():
    english, ukrainian = built_in_messages().values()
    assert english.keys() == ukrainian.keys()
    assert {name.removeprefix("warning-") for name in english if name.startswith("warning-")} < data_file(
        "topics"
    ).keys()
