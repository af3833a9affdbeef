import pytest

from citeground.corpus.sources.xml_tree import parse_xml, words_of

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("entities", [f'<!ENTITY e0 "ha">{LAUGHS}', '<!ENTITY e12 SYSTEM "notes.txt">'])
def test_a_dtd_is_refused_before_any_entity_is_read(entities, encoding):
    with pytest.raises(ValueError, match="DTD"):
        parse_xml(f"<!DOCTYPE a [{entities}]><a>&e12;</a>".encode(encoding))


def test_words_leave_out_markup_and_instructions():
    root = parse_xml(b'<n:a xmlns:n="urn:x">one <?mark no?>t<b>w</b>o\n<!-- no --> three</n:a>')
    assert (root.tag, words_of(root)) == ("a", "one two three")
