"""Each quick search finds what the plain one would."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.jurisdictions.scanning.anchors import Anchors, matches_around, places_of

# Among them: bytes that UTF-16 reads as surrogates, and characters that Latin-1 lacks.
TEXTS = st.lists(st.sampled_from(["Roe", "Ro", "RR", "R", "O’Hara", "O?", " ", "Ø", "ß", "ї", "😀"])).map("".join)


def anchors_of(text: str) -> Anchors:
    return Anchors(text, text.encode("latin-1", "replace"))


@given(TEXTS, st.sampled_from(["Roe", "RR", "O’Hara", "O?"]), st.integers(0, 9), st.integers(0, 40) | st.just(2000))
def test_a_word_is_found_at_every_place_in_a_stretch(text, word, start, end):
    expected = [place for place in range(start, len(text)) if text.startswith(word, place, end)]
    assert anchors_of(text).places(word, start, end) == expected


def test_matches_do_not_overlap():
    found = anchors_of("RRR, Roe RR").matches(re.compile("R(?:R|oe)"), "RR", "Roe")
    assert [match.span() for match in found] == [(0, 2), (5, 8), (9, 11)]


@pytest.mark.parametrize("text", ["", "1/2", "12/34/56/7 / 8/9", "a/1 1234/5678"])
def test_matches_around_their_marks_are_all_the_matches(text):
    pattern = re.compile(r"[0-9]{1,2}/[0-9]{1,2}")
    found = matches_around(places_of(["/"], text), pattern, text, before=2, after=3)
    assert [match.span() for match in found] == [match.span() for match in pattern.finditer(text)]
