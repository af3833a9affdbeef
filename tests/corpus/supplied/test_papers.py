"""What is read from a paper of the record."""

from datetime import date

import pytest

from citeground.corpus.supplied.papers import papers_in
from tests.downloads import COMPLAINT

PAGES = {
    11: ["Q. State your work.", "A. I am the mate.", "Q. When did you board?", "A. At 10:15", "sharp, and I saw"],
    12: ["the water pooling on", "the third rung.", "Q. And then?", "A. I went below.", "Q. Thank you."],
}
# The mark at the head of a page, and the form of a line.
LAYOUTS = {
    "labelled": ("Page {page}\n", "{line:>2}   {words}\n"),
    "capitals": ("   PAGE  {page}\n", "{line:>2}   {words}\n"),
    "zeros": ("{page:04}\n", "{line:>2}   {words}\n"),
    "at the right": ("{page:>60}\n\n", "{line:>2}   {words}\n\n"),
    "joined to the first line": ("{page:05}:", "{line:02}   {words}\n"),
    "padded with dots": ("Page {page}\n", "·{line}· · {words}\n"),
    "a clock at the right": ("Page {page}\n", "{line:>2}   {words}    14:02:{line:02}\n"),
    "a clock at the left": ("Page {page}\n", "2:0{line}PM {line:>2}   {words}\n"),
}


def paper(text):
    [read] = papers_in(text.encode(), "merlin.txt", date(2026, 1, 5))
    return read


def page_of(read, words):
    return [page.label for page in read.pages if page.start <= read.body.index(words)][-1]


def lines_of(page, form):
    return "".join(form.format(line=line, words=words) for line, words in enumerate(PAGES[page], 1))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_transcript_is_read_without_its_margins(layout):
    head, form = LAYOUTS[layout]
    read = paper("".join(head.format(page=page) + lines_of(page, form) for page in PAGES))
    assert "At 10:15 sharp, and I saw the water pooling on the third rung." in " ".join(read.body.split())
    assert [page_of(read, words) for words in ("the mate", "the third rung")] == ["11", "12"]


def test_a_number_at_the_foot_of_a_page_is_not_given_to_the_next():
    read = paper("".join(lines_of(page, LAYOUTS["labelled"][1]) + f"{page:>60}\n" for page in PAGES))
    assert page_of(read, "the third rung") == ""


def test_a_paragraphs_number_may_be_followed_by_a_no_break_space():
    assert paper(COMPLAINT.replace("3. ", "3.\xa0")).paragraphs == paper(COMPLAINT).paragraphs
