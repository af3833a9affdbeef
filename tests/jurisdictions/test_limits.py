import pytest

import citeground
from citeground import Guard
from citeground.jurisdictions.scanning import limits, scanner
from citeground.model.errors import DocumentError
from tests.guard.law import SOUND


def ranges(how_many):
    """Each has 100 articles, 98 of them between its ends."""
    return f"ст.ст. {'1-100, ' * how_many}200 ЦК України."


def test_ranges_are_read_whole_up_to_the_limit_and_refused_past_it():
    assert len(citeground.extract(ranges(20))) == 2001
    for call in citeground.extract, citeground.check, Guard("advisory").check_output:
        with pytest.raises(DocumentError, match="more than 2,000 citations"):
            call(ranges(21))


def test_a_long_text_may_have_more_ranges():
    assert len(citeground.extract(f"{ranges(1)} {'Суд дослідив докази. ' * 500}\n" * 30)) == 30 * 101


@pytest.mark.parametrize(
    "text",
    ["ст.ст. 1, 2, 3, 4 ЦК України", "28 U.S.C. §§ 1, 2, 3, 4", "Articles 1, 2, 3 and 4 TFEU"],
)
def test_any_text_with_too_many_citations_is_refused(text, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CITATIONS", 4)
    assert len(citeground.extract(text)) == 4
    with pytest.raises(DocumentError, match="over the limit of 4 citations"):
        citeground.extract(f"{text}. See 347 U.S. 483.")


@pytest.mark.parametrize("cited", ["See 347 U.S. 483. ", "See Article 6 GDPR. ", "Див. ст. 16 ЦК. "])
def test_a_long_text_is_refused_without_being_read_to_its_end(cited, monkeypatch):
    lengths, whole = [], scanner._scan
    monkeypatch.setattr(scanner, "_scan", lambda text, *rest: lengths.append(len(text.text)) or whole(text, *rest))
    monkeypatch.setattr(limits, "MOST_CITATIONS", 300)
    for name, size in ("_LONG", 3000), ("_PIECE", 2000), ("_SAMPLE", 50):
        monkeypatch.setattr(scanner, name, size)
    assert len(citeground.extract(cited * 300)) == 300
    lengths.clear()
    with pytest.raises(DocumentError, match="over the limit of 300 citations"):
        citeground.extract(text := "It rained. " * 2000 + cited * 3000)
    assert sum(lengths) < len(text) / 5


@pytest.mark.parametrize("command", ["check", "extract"])
def test_a_command_names_the_file(run, command):
    ran = run(command, "позов.txt", files={"позов.txt": ranges(900)})
    assert (ran.status, "позов.txt: its ranges" in ran.err) == (2, True)


@pytest.mark.parametrize("ending", ["", " Кінець."])
def test_a_stream_fails_closed_and_still_has_its_event(ending):
    events, shown = [], []
    stream = Guard("strict", sink=events.append).stream([f"{SOUND} " * 6, ranges(21) + ending])
    with pytest.raises(DocumentError, match="ranges"):
        shown.extend(stream)
    assert ("1-100" in "".join(shown), stream.result.blocked, [e.blocked for e in events]) == (False, True, [True])


def test_a_source_with_too_many_vouches_for_nothing():
    with pytest.raises(DocumentError, match="ranges"):
        Guard().check_output("Так.", sources=[{"text": ranges(21)}])
