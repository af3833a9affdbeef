from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeground
from citeground import Document
from citeground.model.document import Footnote, Heading
from citeground.reports.runs import runs_in
from citeground.service.review.corrections import corrected
from citeground.service.review.items import items_in
from citeground.service.review.layout import document_to_check, layout_of, offsets
from citeground.service.review.pieces import pieces_by_section
from citeground.service.review.sections import sections_in
from tests.guard.law import FILLER, REAL

BODY = f"{FILLER * 5}\n"
PARTS = ["# Head\n", "\n", "\n\n", "*", "**", "II. Next point\n", "ARGUMENT\n", FILLER * 30, f"{REAL}. ", "Id. ", "\f"]
PARTS += [
    "статті 625-627 ЦК України ",
    "*Hanna*, ",
    "> ",
    " | ",
    "\n| A | B |\n|---|---|\n",
    "\r\n",
    "380 U.S.\n",
    "FACTS AND\n",
    "460 ",
]
TEXTS = st.lists(st.sampled_from(PARTS), min_size=1, max_size=14).map("".join)


def titles(text):
    return [section.title for section in sections_in(Document.from_text(text), citeground.extract(text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No heading.", ["The text"]),
        ("# Title\n\n## First\n\nWords.\n\n**Second**\n\nMore.", ["Title", "Second"]),
        (
            f"{BODY}12 ARGUMENT\nI. The first point\n{BODY}II. The second\n{BODY}",
            ["Opening", "ARGUMENT", "II. The second"],
        ),
        (f"{BODY}ВСТАНОВИВ:\n{BODY}", ["Opening", "ВСТАНОВИВ:"]),
        (f"{BODY}I. The first point ........ 3\n{BODY}", ["The text"]),
        (f"{BODY}REPLY BRIEF\n" * 3, ["The text"]),
        (f"{BODY}It was signed by John\nB. Sample of the firm.\n", ["The text"]),
        (f"{BODY}\nThe Second Circuit's Rule\n\n{BODY}", ["Opening", "The Second Circuit's Rule"]),
        (f"{BODY}SAMPLE LAW GROUP\n1 Main Street\nCounsel for Plaintiff\n", ["The text"]),
        (BODY * 25, ["The text (1 of 2)", "The text (2 of 2)"]),
    ],
)
def test_sections_follow_the_headings(text, expected):
    assert titles(text) == expected


@given(TEXTS)
def test_every_word_is_in_one_section_and_every_citation_has_its_mark(text):
    [report] = citeground.check(text).documents
    sections = sections_in(report.document, report.citations)
    edges = [0, *(edge for section in sections for edge in (section.start, section.end)), len(text)]
    assert edges[::2] == edges[1::2]
    items = [item for item, _ in items_in(report, sections)]
    pieces = pieces_by_section(report.document, sections, items)
    shown = "".join(run.text for own in pieces for piece in own for run in piece.runs)
    assert [each for each in shown if each.isalnum()] == [each for each in text if each.isalnum()]
    for own in pieces:
        edges = [piece.edge for piece in own]
        assert all(edges.count(block) == edges.count(f"{block}'s end") for block in ("table", "quotation"))
    marks = [(number, piece.item) for number, own in enumerate(pieces, 1) for piece in own if piece.item]
    assert marks == [(item.section, item) for item in items]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See *Hanna*, **now**.", [("See ",), ("Hanna", "italic"), (", ",), ("now", "bold"), (".",)]),
        ("## Head\nBody", [("Head", "heading"), ("\nBody",)]),
        ("at *4 and at *5", [("at *4 and at *5",)]),
        ("said * * * that 2*3*4", [("said * * * that 2*3*4",)]),
        ("*One\n\ntwo*", [("*One\n\ntwo*",)]),
    ],
)
def test_only_the_signs_of_markdown_are_hidden(text, expected):
    assert [(run.text, *run.styles) for run in runs_in(Document.from_text(text))] == expected


@pytest.mark.parametrize(
    ("second", "is_joined"),
    [
        ("of the port.", True),
        ("Port Authority.", True),
        ("42 U.S.C. § 1983.", True),
        ("Case 2:26-cv-00276 Document 12 Filed 01/26/26 Page 1 of 15", False),
        ("12", False),
        ("2. The next count.", False),
        ("- A point", False),
        ("", False),
    ],
)
def test_a_line_broken_to_fit_a_page_is_joined(second, is_joined):
    text = f"The boat left the pier at six and went out past the last light and the buoy\r\n{second}\r\nShort.\r\nEnd."
    shown = "".join(run.text for run in runs_in(Document.from_text(text)))
    assert shown.endswith(f"buoy{' ' if is_joined else chr(10)}{second}\nShort.\nEnd.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is so. X. Next.", "It is so. Next."),
        ("It is so. *See also* X. Next.", "It is so. Next."),
        ("“It is so.” X.\n\nNext.", "“It is so.”\n\nNext."),
        ("So. See X; B.", "So. See B."),
        ("So. A; see also X. Next.", "So. A. Next."),
        ("So. A; X;\nX; B.", "So. A; B."),
        ("So. See X; X; X. Next.", "So. Next."),
        ("Він винен (X). Далі.", "Він винен. Далі."),
        ("Head\n\nX. Next.", "Head\n\nNext."),
        ("They foresee X and more.", "They foresee and more."),
    ],
)
def test_a_deleted_citation_takes_its_own_punctuation(text, expected):
    places = [at for at, letter in enumerate(text) if letter == "X"]
    assert (
        corrected(text, [SimpleNamespace(whole_start=at, whole_end=at + 1, replacement="") for at in places])
        == expected
    )


@pytest.mark.parametrize(
    ("cited", "deleted", "left"),
    [
        ("{A}, cert. denied, {B}", 0, ""),
        ("{A}, *cert. denied*, {B}; {C}", 0, " {C}."),
        ("{A}, aff'd, {B}, overruled on other grounds by {C}", 0, ""),
        ("{A}, cert. denied (Jan. 5, 1975)", 0, ""),
        ("{A}, cert. denied", 0, ""),
        ("{A}, cert. denied, {B}", 1, " {A}."),
        ("{A}, *aff'd*, {B}; {C}", 1, " {A}; {C}."),
        ("{A}; {C}", 0, " {C}."),
    ],
)
def test_a_deleted_citation_takes_its_later_history(cited, deleted, left):
    cases = {"A": "Doe v. Roe, 500 F.2d 100 (2d Cir. 1974)", "B": "420 U.S. 900 (1975)", "C": REAL}
    [report] = citeground.check(text := f"It is so. {cited.format(**cases)}. Next.").documents
    item, _ = items_in(report, sections_in(report.document, report.citations))[deleted]
    assert corrected(text, [replace(item, replacement="")]) == f"It is so.{left.format(**cases)} Next."


@pytest.mark.parametrize(
    "text",
    [
        "TO: The partners of the litigation group in the Boston office\nFROM: A summer associate of the group\n"
        "RE: Whether the port had a duty to inspect the hawsers\nPrivileged and confidential",
        "Medical expenses at the county hospital to date $12,400.00\nLost wages from March to the end of June $8,000\n"
        "Total $20,400",
        "The partners of the litigation group in the Boston office\n" * 8 + FILLER * 5,
    ],
)
def test_the_short_lines_of_a_pasted_memo_stay_apart(text):
    assert "".join(run.text for run in runs_in(Document.from_text(text))) == text


def test_tables_quotations_and_links_are_shown_without_their_signs(firm):
    table = f"| Case | Held |\n|---|:-:|\n| {REAL} | <b>So</b> |"
    page = firm.author.get(firm.memo(f"{table}\n\n> One\n> Two\n\nSee [the rule](https://example.org/r)."))
    assert page.texts(".text td") == ["Case", "Held", REAL, "<b>So</b>"]
    assert (page.texts(".text blockquote"), page.texts(".text td .cite")) == (["One Two"], ["380 U.S. 460"])
    assert page.tree.css_first(".text .link").attributes["title"] == "https://example.org/r"
    assert page.texts(".text")[0].endswith("See the rule.")


def test_sections_follow_word_s_headings_through_an_edit():
    text = f"Why it is late, and what follows.\n{BODY}NOT A HEADING\n{BODY}The cargo spoiled.\n{BODY}Relief\n{BODY}"
    starts = [text.index(words) for words in ("Why it", "The cargo spoiled.\n", "Relief")]
    old = Document(text=text, headings=tuple(Heading(start=start, level=1) for start in starts))
    new = edited(old, text.replace("The cargo spoiled.\n", "").replace("Relief", "The relief"))
    assert [[section.title for section in sections_in(each, [])] for each in (old, new)] == [
        ["Why it is late, and what follows.", "The cargo spoiled.", "Relief"],
        ["Why it is late, and what follows.", "The relief"],
    ]


def edited(old, text):
    before = SimpleNamespace(text=old.text, layout=layout_of(old))
    return document_to_check(SimpleNamespace(text=text, layout=None), before, offsets(old.text, text))


def test_pages_and_footnotes_follow_an_edit():
    old = "One claim.1 More.\n1 A note.\nPage two."
    note = Footnote(label="1", start=old.index("A note"), end=old.index("Page"), anchor=10)
    new = edited(
        Document(text=old, page_starts=(0, note.end), footnotes=(note,)), f"New words. {old.replace('A', 'The long')}"
    )
    [note] = new.footnotes
    assert (new.text[new.page_starts[1] :], new.text[: note.anchor]) == ("Page two.", "New words. One claim.")
    assert new.text[note.start : note.end].endswith("long note.\n")


def test_the_ends_of_a_long_text_are_followed_through_a_rewrite():
    old, new = f"First. {'old ' * 6000}Last.", f"First. {'newer ' * 7000}Last."
    moved = offsets(old, new)
    assert (moved(3), new[moved(old.index("Last")) :]) == (3, "Last.")


@given(TEXTS, TEXTS)
def test_pages_stay_in_order_through_any_edit(old, text):
    starts = edited(Document(text=old, page_starts=tuple(range(0, len(old) + 1, len(old) // 7 + 1))), text).page_starts
    assert starts[0] == 0
    assert all(first <= second <= len(text) for first, second in pairwise(starts))
