from datetime import date

import pytest

from citeground.corpus.store.outlines import packed
from citeground.corpus.store.reader import Store
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Outline, Presence, Subdivision
from tests.held_texts import PUBLISHER

PARTS = (
    Subdivision(("2",)),
    Subdivision(("2", "2-1")),
    Subdivision(("2", "2-1", "ґ"), Presence.POSSIBLE),
    Subdivision(("3", "10"), Presence.FORMER, 2015),
    Subdivision(("3",), Presence.FORMER),
    Subdivision(tuple("abcdefghijk")),
    Subdivision(tuple("abcdefghijl")),
)


def test_an_outline_is_read_as_it_was_written_and_goes_with_its_part(tmp_path):
    path = tmp_path / "own.sqlite"
    outline = Outline(key="ua:435-15/16", parts=PARTS, source=PUBLISHER, since=date(2020, 1, 1), is_whole=False)
    write_parts(path, [Part("other", [])])
    assert Store(path).outlines(outline.key) == []
    write_parts(path, [Part("code", [outline])])
    assert Store(path).outlines(outline.key) == [outline]
    write_parts(path, [Part("code", [])])
    assert Store(path).outlines(outline.key) == []


@pytest.mark.parametrize("path", [(), ("",), ("a b",), ("1/2",)])
def test_a_label_that_could_not_be_read_back_is_refused(path):
    with pytest.raises(ValueError, match="needs labels"):
        packed([Subdivision(path)])
