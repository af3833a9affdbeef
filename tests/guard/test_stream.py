import asyncio
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citeground import CitegroundError
from citeground.guard import stream as streaming
from tests.guard.law import CITED, FILLER, INVENTED, MISQUOTED, OVERRULED, REAL, RULE, SOUND, UNCOVERED, rules

MISWORDED = RULE.replace("timely", "written")
PINNED = CITED.replace(" (2d", f", {CITED.partition(' (')[0].split()[-1]} (2d")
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
    f"“{MISWORDED}”[^1] {FILLER * 8}\n\n[^1]: {CITED}.\n\n": ["written warning"],
    f"The court said:\n\n> Ropes are sacred to every crew. Decks are not.\n> Nobody is liable.\n\n{CITED}. ": ["Ropes"],
    f"The court held:\nRopes are sacred to every crew. Decks are not. Nobody is liable.\n{PINNED}. ": ["Ropes"],
    "Owners lose. See Gull Transp. Holdings Inc. v. Pier Co.,\n512 F.3d 777 (9th Cir. 2008). ": ["Owners", "Gull"],
}
REMOVING = '[actions]\nwrong = "remove"\nsuspect = "remove"\nunchecked = "remove"'
shared_fixtures = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def at_every_stop(monkeypatch):
    """Any stop can be one at which a check falls due."""
    monkeypatch.setattr(streaming, "_GROWTH", 1)
    monkeypatch.setattr(streaming, "_SHORTEST_STEP", 1)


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


@pytest.mark.parametrize("bad", BAD, ids=range(len(BAD)))
def test_no_stop_is_an_unsafe_place_to_check(guard, at_every_stop, bad):
    text = f"{FILLER * 3}{bad}{FILLER * 3}"
    shown = "".join(guard().stream(text))
    assert shown.startswith(FILLER.strip())
    assert [words for words in BAD[bad] if words in shown] == []


@shared_fixtures
@given(st.lists(st.sampled_from([*GOOD, *BAD]), max_size=5).map("".join), places)
def test_a_stream_ends_with_the_result_of_a_whole_check(guard, text, places):
    stream, whole = guard().stream(cut(text, places)), guard().check_output(text)
    list(stream)
    assert (stream.result.text, stream.result.objections) == (whole.text, whole.objections)


@pytest.mark.parametrize("policy", ["strict", "advisory"])
@pytest.mark.parametrize("has_sources", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("**It can be.**", " The boat left at six."),
        ("The federal rule governs.", f" See {REAL}."),
        (f"The crew has to speak up: “{RULE}”", f" {CITED}."),
        ("Так, борг зростає (ст. 625 ЦК України).", "\n\nНадішліть боржникові вимогу."),
    ],
)
def test_the_first_sentence_is_shown_when_the_second_ends(guard, policy, has_sources, first, second):
    sources, sent = [REAL, CITED, "ua:435-15/625"] if has_sources else None, []
    chunks = (sent.append(character) or character for character in f"{first}{second} {FILLER * 3}")
    pieces = [(piece.strip(), "".join(sent)) for piece in guard(policy).stream(chunks, sources=sources)]
    assert pieces[0] == (first, f"{first}{second} ")


def test_the_checks_of_a_long_stream_read_it_only_a_few_times(guard, checker, monkeypatch):
    text, read, examine = f"{FILLER}See {REAL}. " * 40, [], checker.engine.examine
    monkeypatch.setattr(checker.engine, "examine", lambda doc, day: read.append(len(doc.text)) or examine(doc, day))
    assert len(list(guard().stream(text))) > 5
    assert sum(read) < 4 * len(text)


@settings(shared_fixtures, max_examples=15)
@given(prose, st.sampled_from(list(BAD)), prose, places)
def test_a_stream_removes_what_a_whole_check_removes(guard, at_every_stop, before, bad, after, places):
    text, removing = FILLER + before + bad + after, guard(toml=REMOVING)
    assert "".join(removing.stream(cut(text, places))) == removing.check_output(text).text


def test_a_statement_is_removed_with_all_of_its_citations(guard, at_every_stop):
    text = f"{FILLER}Ferries are immune. See {REAL}. See also {INVENTED}. {FILLER * 3}"
    *early, last = guard(toml=REMOVING).stream(text)
    assert "".join(early).strip() == FILLER.strip()
    assert ("immune" in last, last.count(FILLER.strip())) == (False, 3)


@pytest.mark.parametrize(
    ("faulty", "words"),
    [
        ("Crews must speak up [3]. ", "[3]"),
        (f"See [{REAL}](https://supreme.justia.com/cases/federal/us/347/483/). ", "justia"),
        ("Позовна давність становить п'ять років (ст. 257 ЦК України). ", "п'ять"),
        (f"It says “{RULE}” [1]. {FILLER * 8}\n\n[1] {REAL}\n\n", "timely"),
    ],
)
def test_a_departure_from_the_sources_is_not_shown(guard, at_every_stop, faulty, words):
    limitation = {"citation": "ст. 257 ЦК України", "text": "Позовна давність встановлюється тривалістю у три роки."}
    sources = [{"citation": CITED, "text": RULE}, {"citation": REAL, "text": "The federal rule governs."}]
    sources = [limitation] if "257" in faulty else sources
    stream = guard().stream(f"{FILLER * 3}{faulty}{FILLER * 3}", sources=sources)
    shown = "".join(stream)
    assert (stream.result.blocked, shown.startswith(FILLER.strip()), words in shown) == (True, True, False)


def test_a_reference_is_not_marked_before_its_list_has_come(guard, at_every_stop):
    text = f"The federal rule governs [3]. {FILLER * 3}\n\n[3] {REAL}"
    assert "⚠" not in "".join(guard("advisory").stream(text, sources=[REAL]))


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
