import re
from functools import cache
from io import BytesIO
from xml.etree import ElementTree

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.word_markup import NOTES_MARK, W, changed_parts, letters, our_comments, parts_of, spanned
from citeground.documents import read_bytes
from citeground.documents.docx.editing import Comment, Edit, edited, with_banner
from citeground.model.errors import DocumentError
from tests.documents.test_docx import BOX, RENDERED, field, p, package, row, run

THEIRS = 'w:id="1" w:author="Ada" w:date="2026-01-01T00:00:00Z"'
REFORMATTED = '<w:b/><w:rPrChange w:id="3" w:author="Ada"><w:rPr/></w:rPrChange>'
NOTE = '<w:r><w:footnoteReference w:id="7"/></w:r>'
BRIEF = package(
    p(run("See "), run("Lark v. Te", "<w:i/>"), run("rn, 30 F.4th 1"), RENDERED, run("00 &amp; more"), NOTE)
    + p("<w:r><w:t>one\xadword</w:t><w:tab/><w:t>10b</w:t><w:noBreakHyphen/><w:t>5 applies</w:t></w:r>")
    + row(p(run("in a cell")), p(f'<w:hyperlink w:anchor="a">{run("in a link", REFORMATTED)}</w:hyperlink>'))
    + p(field("begin"), "<w:r><w:instrText>REF a</w:instrText></w:r>", field("separate"), run("a result"), field("end"))
    + p(
        f"<w:ins {THEIRS}>{run('she added ')}{run('these words')}</w:ins>",
        '<w:del w:id="2" w:author="Ada"><w:r><w:delText>gone</w:delText></w:r></w:del>',
        run(" стаття 625"),
    ),
    footnotes=f'<w:footnote w:id="7">{p(run(" Crane v. Heron"), run(", 12 F.4th 9"))}</w:footnote>',
    comments=f'<w:comment w:id="0" w:author="Ada">{p(run("Hers."))}</w:comment>',
)


def text_of(data):
    return read_bytes(data, "a.docx").text


@cache
def words_of(data):
    document = read_bytes(data, "a.docx")
    end = next((note.start for note in document.footnotes if note.anchor is None), len(document.text))
    notes = document.footnotes[0].start if document.footnotes else end
    return document.text, notes, [word.span() for word in re.finditer("[A-Za-zа-я0-9]+", document.text[:end])]


def replacing(data, old, new, **options):
    start = text_of(data).index(old)
    return edited(data, [Edit(start, start + len(old), new)], **options)


def survives(data, draw):
    text, notes, words = words_of(data)
    chosen = sorted(draw(st.lists(st.sampled_from(words), min_size=1, max_size=8, unique=True)))
    forms = st.sampled_from(["x", "<a> & {}", "{} b", "b {}", "{}", "x\ty"])
    edits = [Edit(start, end, draw(forms).format(text[start:end])) for start, end in chosen]
    comments = [Comment(start, end, f"{start} <&>") for start, end in chosen]
    expected = text
    for edit in reversed(edits):
        expected = expected[: edit.start] + edit.text + expected[edit.end :]
    marked = edited(data, edits, comments=comments, tracked=True)
    assert changed_parts(data, marked) == []
    assert list(spanned(marked).values()) == [
        NOTES_MARK if start >= notes else letters(text[start:end]) for start, end in chosen
    ]
    assert text_of(marked).split() == text_of(edited(data, edits)).split() == expected.split()
    root = ElementTree.fromstring(next(part for name, part in parts_of(marked).items() if "word/document" in name))
    ids = [each.get(f"{W}id") for tag in ("ins", "del", "rPrChange") for each in root.iter(W + tag)]
    assert (len(ids), root.findall(f".//{W}ins/{W}ins")) == (len(set(ids)), [])


@settings(max_examples=40)
@given(st.data())
def test_rejecting_our_changes_gives_the_original_wherever_they_lie(chance):
    survives(BRIEF, chance.draw)


@pytest.mark.parametrize("name", ["llm_answers/make_whole_ny.docx", "downloads/28.docx"])
@settings(max_examples=3)
@given(chance=st.data())
def test_a_real_file_survives(data, name, chance):
    survives((data / "eval" / name).read_bytes(), chance.draw)


def test_a_change_that_is_not_tracked_is_seen_as_one():
    assert changed_parts(BRIEF, replacing(BRIEF, "Heron", "Egret")) == ["word/footnotes.xml"]


def test_only_the_differing_words_change_and_they_keep_their_formatting():
    marked = replacing(BRIEF, "See Lark v. Tern, 30", "See Wren v. Tern, 31", tracked=True, author='A "B" & C')
    root = ElementTree.fromstring(parts_of(marked)["word/document2.xml"])
    ours = [each for each in root.iter() if each.get(f"{W}author") == 'A "B" & C']
    changes = [("".join(each.itertext()), each.find(f".//{W}i") is not None) for each in ours]
    assert changes == [("Lark", True), ("Wren", True), ("30", False), ("31", False)]


@pytest.mark.parametrize(
    ("data", "old", "new", "cause"),
    [
        (BRIEF, "more¹", "less", "footnote's mark"),
        (BRIEF, "applies\n\nin", "applies in", "paragraph's end"),
        (BRIEF, "applies", "applies\n\nAnd", "add a paragraph"),
        (package(p(run("a"), f"<w:r><w:pict>{BOX}</w:pict></w:r>")), "Roe", "Doe", "text box"),
        (package(p(f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr>{run('Roe')}</w:sdt>")), "Roe", "Doe", "properties"),
    ],
    ids=["mark", "join", "split", "box", "bound"],
)
def test_an_edit_that_cannot_be_made_faithfully_is_refused(data, old, new, cause):
    with pytest.raises(DocumentError, match=cause):
        replacing(data, old, new)


def test_edits_that_overlap_or_lie_outside_and_files_that_are_not_word_are_refused():
    for data, edits in ((BRIEF, [Edit(0, 3, "a"), Edit(2, 5, "b")]), (BRIEF, [Edit(0, 9999, "")]), (b"%PDF", [])):
        with pytest.raises(DocumentError):
            edited(data, edits)


def test_a_comment_on_a_header_or_a_text_box_stands_in_the_body():
    data = package(p(run("a "), f"<w:r><w:pict>{BOX}</w:pict></w:r>"), header=p(run("Smith")))
    comments = [Comment(at := text_of(data).index(word), at + len(word), word) for word in ("Roe", "Smith")]
    marked = edited(data, [], comments=comments)
    assert (list(spanned(marked).values()), text_of(marked)) == (["Roe", "a"], text_of(data))
    assert parts_of(marked)["word/header.xml"] == parts_of(data)["word/header.xml"]


def test_a_file_with_no_comments_gains_the_part_and_a_banner_comes_first():
    document, file = docx.Document(), BytesIO()
    document.add_paragraph("Roe v. Wade")
    document.save(file)
    marked = edited(file.getvalue(), [], comments=[Comment(0, 3, 'a\x00b\nhttps://a.example/"\\x')])
    opened = docx.Document(BytesIO(with_banner(marked, "DRAFT <1>")))
    assert [paragraph.text for paragraph in opened.paragraphs] == ["DRAFT <1>", "Roe v. Wade"]
    assert "/word/comments.xml" in [part.partname for part in opened.part.package.iter_parts()]
    assert list(our_comments(marked).values()) == ['a b\nhttps://a.example/"\\x']
    assert b"https://a.example/%22%5Cx" in parts_of(marked)["word/_rels/comments.xml.rels"]
