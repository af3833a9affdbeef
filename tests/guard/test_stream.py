import asyncio
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citeground import CitegroundError
from tests.guard.law import CITED, FILLER, INVENTED, MISQUOTED, OVERRULED, REAL, RULE, SOUND, UNCOVERED, rules

GOOD = [
    FILLER,
    f"{SOUND} ",
    f"The federal rule governs. See {REAL}. ",
    "\n\n",
    "- A point\n",
    "Див. ст. 625 ЦК України. ",
]
BAD = {
    f"Ferries are immune. See {INVENTED}. ": ["immune", "Quillfeather"],
    f"In {UNCOVERED}, the owner lost. ": ["Gull", "512"],
    f"{MISQUOTED} ": ["written warning"],
    f"“Ropes are sacred. Decks are not. Nobody is liable. Ever.” {CITED}. ": ["Ropes"],
    "Борг списується. Так каже ст. 9999 ЦК України. ": ["списується", "9999"],
}
shared_fixtures = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


def cut(text, places):
    return [text[start:end] for start, end in pairwise([0, *sorted(at % (len(text) + 1) for at in places), None])]


places = st.lists(st.integers(0, 5000), max_size=40)
prose = st.lists(st.sampled_from(GOOD), max_size=7).map("".join)


@shared_fixtures
@given(prose, st.sampled_from(list(BAD)), prose, places)
def test_nothing_of_a_bad_sentence_is_shown_wherever_the_chunks_are_cut(guard, before, bad, after, places):
    stream = guard().stream(cut(before + bad + after, places))
    shown = "".join(stream)
    assert stream.result.blocked
    assert [words for words in BAD[bad] if words in shown] == []
    assert shown == "".join(guard().stream([before + bad + after]))


@shared_fixtures
@given(st.lists(st.sampled_from([*GOOD, *BAD]), max_size=8).map("".join), places)
def test_an_advisory_stream_is_the_whole_answer_guarded(guard, text, places):
    assert "".join(guard("advisory").stream(cut(text, places))) == guard("advisory").check_output(text).text


def test_sentences_are_shown_while_the_answer_still_comes(guard):
    text, sent = f"{FILLER * 2}See {REAL}. {FILLER * 8}", []
    stream = guard().stream(sent.append(character) or character for character in text)
    first = next(stream)
    assert (first.strip(), len(sent) < len(text) / 2) == (FILLER.strip(), True)
    assert first + "".join(stream) == guard().check_output(text).text


def test_a_stream_that_is_stopped_says_so_and_keeps_the_original(guard, events):
    text = f"{FILLER * 6}See {INVENTED}. {FILLER * 6}"
    stream = guard().stream([None, *text])
    shown = "".join(stream)
    assert shown.startswith(FILLER)
    assert shown.endswith("\n\nThe rest of this answer was withheld: a source contradicts the citation.")
    assert (stream.result.original, len(events)) == (text, 1)


def test_a_later_sentence_can_admit_an_overruling(guard):
    text = f"See {OVERRULED}. {FILLER * 4}Plessy was overruled by Brown v. Board of Education, 347 U.S. 483 (1954)."
    assert "".join(guard().stream(text)).startswith(text)


def test_a_quotation_waits_for_its_citation(guard):
    text = f"{FILLER * 3}“{RULE.replace('timely', 'written')} {FILLER * 5}” {CITED}."
    assert "written" not in "".join(guard().stream(text))


def test_a_stream_that_breaks_shows_nothing_more_and_has_its_event(guard, events):
    def breaking():
        yield f"{FILLER * 5}See Quillfeather v. Port, 347 U.S."
        raise TimeoutError

    stream, shown = guard().stream(breaking()), []
    with pytest.raises(TimeoutError):
        shown.extend(stream)
    assert "Quillfeather" not in "".join(shown)
    assert ("incomplete", "block") in rules(stream.result)
    assert [event.blocked for event in events] == [True]


@pytest.mark.parametrize("text", [f"{FILLER * 4}{SOUND}", f"{FILLER * 4}{MISQUOTED}"])
def test_an_async_stream_gives_the_same(guard, events, text):
    async def chunks():
        for chunk in cut(text, range(0, len(text), 7)):
            yield chunk

    async def read():
        return "".join([piece async for piece in guard().astream(chunks())])

    assert asyncio.run(read()) == "".join(guard().stream(text))
    assert len(events) == 2


def test_misuse_is_explained(guard):
    with pytest.raises(CitegroundError, match="no result until"):
        _ = guard().stream("Yes.").result
    with pytest.raises(TypeError, match="pass each chunk's text"):
        list(guard().stream([b"Yes."]))
    with pytest.raises(CitegroundError, match="at most 500,000"):
        list(guard().stream(iter(lambda: "x" * 100_000, None)))
