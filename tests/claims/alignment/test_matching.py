import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted

SOURCE = (
    "The harbor master shall inspect each vessel before it sails, and no fee is due for that inspection. "
    "A mooring is not a berth within the meaning of the tariff. See Crane v. Heron, 12 F.4th 9, 11 (2d Cir. 2021). "
    "It confers only a “revocable licence to float” upon the employer who rents it,3 and nothing more. "
    "The sub- sequent owner takes tbe mooring with the same re-suit, whatever hie paid for it. "
    "Начальник порту оглядає кожне судно перед виходом у море і не стягує за це плати."
)


def differences(quoted, source=SOURCE, **options):
    words, letters = Quoted(quoted, **options), Letters(source)
    found = [*words.matches(letters, is_thorough=False), *words.matches(letters, is_thorough=True)]
    best = min(found, key=lambda match: (bool(match.differences), -match.agreeing))
    return [(difference.quoted, difference.source) for difference in best.differences]


# fmt: off
LAWFUL = [
    ("word for word", "shall inspect each vessel before it sails"),
    ("other punctuation and capitals", "Shall inspect each vessel, before it sails."),
    ("a capital in brackets", "[t]he harbor master shall inspect each vessel"),
    ("a word in brackets", "The [official] shall inspect each vessel"),
    ("an ending in brackets", "inspect[s] each vessel before it sail[ed]"),
    ("an ending dropped", "It confer[] only a revocable licence to float"),
    ("an ellipsis", "The harbor master shall inspect . . . before it sails"),
    ("stars for an ellipsis", "The harbor master * * * before it sails"),
    ("a whole sentence elided, with its negation", "before it sails . . . . It confers only a revocable licence"),
    ("a citation left out", "within the meaning of the tariff. It confers only a ‘revocable licence"),
    ("inner marks left out", "confers only a revocable licence to float upon the employer"),
    ("a footnote's mark left out", "the employer who rents it, and nothing more"),
    ("a broken line in the quotation", "shall in-\nspect each vessel before it sails"),
    ("another spelling", "only a revocable license to float"),
    ("the source's OCR", "The subsequent owner takes the mooring with the same result, whatever he paid"),
    ("a remark in brackets", "shall inspect each vessel [emphasis added] before it sails"),
    ("Ukrainian with a Latin letter", "oглядає кожне судно перед виходом у море"),
]
ALTERED = [
    ("may for shall", "The harbor master may inspect each vessel before it sails", ("may", "shall")),
    ("may in brackets", "The harbor master [may] inspect each vessel before it sails", ("[may]", "shall")),
    ("a dropped not", "A mooring is a berth within the meaning of the tariff", ("", "not")),
    ("an elided not", "A mooring is . . . a berth within the meaning of the tariff", ("", "not")),
    ("a not cut off the front", "a berth within the meaning of the tariff", ("", "not")),
    ("an added not", "shall not inspect each vessel before it sails", ("not", "")),
    ("a word of another ending", "to float upon the employee who rents it", ("employee", "employer")),
    ("a dropped word", "It confers a revocable licence to float", ("", "only")),
    ("a changed last word", "shall inspect each vessel before it docks", ("docks", "sails")),
    ("a dropped Ukrainian negation", "перед виходом у море і стягує за це плати", ("", "не")),
]
# fmt: on


@pytest.mark.parametrize(("reason", "quoted"), LAWFUL, ids=[row[0] for row in LAWFUL])
def test_a_lawful_alteration_is_no_difference(reason, quoted):
    assert differences(quoted) == []


@pytest.mark.parametrize(("reason", "quoted", "difference"), ALTERED, ids=[row[0] for row in ALTERED])
def test_a_changed_word_is_shown(reason, quoted, difference):
    assert differences(quoted) == [difference]


def test_a_negation_may_stand_outside_the_marks():
    assert differences("a berth within the meaning of the tariff", is_negated=True) == []


@given(st.text("ab [].…\n'’-9§", max_size=60), st.text("ab [].\n'-9(", max_size=80))
def test_any_match_lies_within_the_source(quoted, source):
    for is_thorough in (False, True):
        for match in Quoted(quoted).matches(Letters(source), is_thorough=is_thorough):
            assert 0 <= match.start < match.end <= len(source)


@pytest.mark.parametrize(
    ("quoted", "source"),
    [
        ("the pilot was dismissed does not end the voyage", "That the pilot was dismissed⁸ does not end the voyage."),
        ("the pilot was dismissed³ and went ashore", "So the pilot was dismissed and went ashore."),
        ("the pilot was dismissed and went ashore", "So the pilot was dismissed¹², ¹³ and went ashore."),
        ("a claim under Title VII or § 1983 lies here", "No doubt a claim under Title VII⁴ or § 1983⁵ lies here."),
        ("лоцман сходить на берег останнім", "Отже, лоцман² сходить на берег останнім."),
        ("за статтею 111-1 цього Кодексу", "Карається за статтею 111¹ цього Кодексу."),
    ],
)
def test_a_raised_footnote_mark_is_no_part_of_the_words(quoted, source):
    assert differences(quoted, source) == []


@pytest.mark.parametrize(
    ("words", "one", "other"),
    [
        ("карається за статтею {} цього Кодексу", "111", "111¹"),
        ("карається за статтею {} цього Кодексу", "111¹", "111²"),
        ("визначено розділом {} цього Закону", "IV", "IV¹"),
        ("is punished under Article {} of this Code", "111", "111¹"),
        ("a hold of 40 {} or more is taxed", "m²", "m³"),
    ],
)
def test_a_raised_index_or_power_is_a_part_of_the_words(words, one, other):
    assert differences(words.format(one), words.format(other))
    assert differences(words.format(other), words.format(one))
