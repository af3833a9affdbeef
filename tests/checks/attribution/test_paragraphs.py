from dataclasses import replace
from datetime import date

import pytest

from citeground.checks.attribution.paragraphs import paragraphs_to_read
from citeground.checks.evidence.texts import Copy
from citeground.model.authority import Provenance, Text, TextKind

SOURCE = Provenance(id="test", title="Test", origin="", as_of=date(2020, 1, 1), may_accuse=True)
RULE = "A landlord who withholds a deposit must itemize the deductions."
FILLER = [f"On day {day} the parties met and talked at some length about the weather." for day in range(100)]


def copy(*lines, kind=TextKind.MAJORITY, source=SOURCE, pages=()):
    return Copy(Text(of="x", kind=kind, body="\n".join(lines), source=source, pages=pages))


def read(*copies, room=40_000, pin=None):
    passages, gaps = paragraphs_to_read("Landlords itemize deductions.", pin, copies, room, is_separate=False)
    return [each.text for each in passages], gaps


def test_an_opinion_that_fits_is_read_whole_and_once():
    other = copy(RULE, source=replace(SOURCE, id="other"))
    assert read(other, copy(*FILLER, RULE)) == ([*FILLER, RULE], set())


def test_a_long_one_gives_its_ends_and_the_rule_with_its_neighbours_in_order():
    texts, gaps = read(copy(*FILLER[:50], RULE, *FILLER[50:]), room=1000)
    assert (texts, gaps) == ([*FILLER[:2], FILLER[49], RULE, FILLER[50], *FILLER[-2:]], {2, 5})


def test_the_pin_page_is_read_though_it_shares_no_word():
    start = "\n".join(FILLER).index(FILLER[70])
    pages = ((0, "10"), (start, "11"), (start + len(FILLER[70]) + 1, "12"))
    assert FILLER[70] in read(copy(*FILLER, pages=pages), room=1000, pin="11")[0]


def test_the_courts_opinion_is_kept_whole_before_a_dissent_gets_room():
    texts, _ = read(copy(*FILLER[:8]), copy(*[RULE] * 50, kind=TextKind.DISSENT), room=1000)
    assert texts[:8] == FILLER[:8]
    assert sum(map(len, texts)) <= 1000


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("Ann Ash, Ash & Elm LLP, Albany, NY, for Plaintiff-Appellant.", False),
        ("Ann Ash argued the cause for petitioner. With her on the briefs was Bo Elm.", False),
        ("The court entered judgment, without a hearing, for defendant.", True),
    ],
)
def test_counsel_are_left_out(line, is_kept):
    assert (line in read(copy(line, RULE))[0]) is is_kept


def test_a_text_with_no_breaks_is_cut_between_sentences_and_loses_nothing():
    texts, _ = read(copy(" ".join(FILLER)))
    assert len(texts) > 1
    assert all(text.endswith("weather.") for text in texts)
    assert " ".join(texts) == " ".join(FILLER)
