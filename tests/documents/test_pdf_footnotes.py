import pytest
from reportlab.pdfgen.canvas import Canvas

import citeground
from citeground.documents import read_bytes

BODY = ["The motion should be denied.^1 The rule is old,", "and comes from Hanna v. Plumer, 380"]
REST = ["U.S. 460, 471 (1965), which the court below ignored.", "It should have applied that rule."]


def lines(texts, top=700, size=12, leading=24, left=72):
    """In each text, ^ raises the one digit after it."""

    def draw(canvas):
        for index, line in enumerate(texts):
            text = canvas.beginText(left, top - index * leading)
            first, *others = line.split("^")
            runs = [(first, size, 0)]
            for other in others:
                runs += [(other[0], size * 0.65, size / 3), (other[1:], size, 0)]
            for words, points, rise in runs:
                text.setFont("Times-Roman", points)
                text.setRise(rise)
                text.textOut(words)
            canvas.drawText(text)

    return draw


def rule(y=130, left=72, right=216):
    return lambda canvas: canvas.line(left, y, right, y)


def notes(*texts, size=12):
    return lines(texts, top=112, size=size, leading=13)


def number(page):
    return lines([str(page)], top=45, left=300)


def read(*pages):
    canvas = Canvas(None, pagesize=(612, 792))
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    return read_bytes(canvas.getpdfdata(), "a.pdf")


def found(document):
    return [
        (note.label, document.page_at(note.start), document.text[note.start : note.end]) for note in document.footnotes
    ]


FEET = {
    "under a rule": [rule(), notes("^1 See Rule 4.")],
    "in smaller type with no rule": [notes("^1 See Rule 4.", size=10)],
    "numbered on the baseline": [rule(), notes("1 See Rule 4.")],
    "above a page number": [rule(), notes("^1 See Rule 4."), number(1)],
    "drawn after the page number": [number(1), rule(), notes("^1 See Rule 4.")],
}


@pytest.mark.parametrize("foot", FEET.values(), ids=FEET)
def test_a_citation_is_read_across_the_notes_that_cut_it(foot):
    document = read([lines(BODY), *foot], [lines(REST)])
    hanna = citeground.extract(document)[0]
    assert (hanna.key, hanna.name, hanna.pin, hanna.page) == ("us:380 U.S. 460", "Hanna v. Plumer", "471", 1)
    assert found(document) == [("1", 1, "¹ See Rule 4.")]
    assert document.text[: document.footnotes[0].anchor].endswith("denied.")


def test_a_note_that_runs_on_is_joined_and_each_part_keeps_its_page():
    document = read(
        [lines(BODY), rule(), notes("^1 See Erie R.R. v. Tompkins, 304 U.S.")],
        [lines([REST[0], "It is binding.^2"]), rule(right=540), notes("64 (1938).", "^2 28 U.S.C. § 2072.")],
    )
    assert [(label, page) for label, page, _ in found(document)] == [("1", 1), ("1", 2), ("2", 2)]
    assert [(citation.key, citation.page) for citation in citeground.extract(document)] == [
        ("us:380 U.S. 460", 1),
        ("us:304 U.S. 64", 1),
        ("us:28 U.S.C. § 2072", 2),
    ]


def test_the_rest_of_a_note_may_be_the_only_note_on_its_page():
    document = read([lines(BODY), rule(), notes("^1 See the")], [lines(REST), rule(right=540), notes("rule.")])
    assert found(document) == [("1", 1, "¹ See the"), ("1", 2, "rule.")]


def test_a_title_that_opens_a_line_of_a_note_opens_no_note():
    document = read([lines(["One.^4 Two.^5"]), rule(), notes("^4 Review lies under", "5 U.S.C. § 706.", "^5 Id.")])
    assert found(document) == [("4", 1, "⁴ Review lies under\n5 U.S.C. § 706."), ("5", 1, "⁵ Id.")]


NO_NOTES = {
    "an address under a signature": [lines(REST), rule(), notes("100 Main Street")],
    "the text under a running head": [lines(["Brief"], top=750), rule(740, right=540), lines(REST, top=720)],
    "a numbered paragraph": [lines(["It is so.^2", "2 of them agreed."], top=400)],
    "a footer under a rule": [lines(REST), rule(62, right=540), lines(["Opposition"], top=48, size=9)],
}


@pytest.mark.parametrize("page", NO_NOTES.values(), ids=NO_NOTES)
def test_what_only_looks_like_a_note_stays_on_its_page(page):
    document = read([lines(BODY), rule(), notes("^1 See Rule 4.")], page)
    assert found(document) == [("1", 1, "¹ See Rule 4.")]


@pytest.mark.parametrize("name", ["the text under a running head", "a footer under a rule"])
def test_a_note_that_lacks_its_full_stop_does_not_take_the_next_page(name):
    assert len(read([lines(BODY), rule(), notes("^1 See Rule 4")], NO_NOTES[name]).footnotes) == 1


def test_notes_that_cannot_be_moved_whole_are_left():
    column = ["and more of it"] * 6
    page = [lines(BODY), rule(300), lines(["^1 One column"], top=284), lines(column, top=200, leading=13)]
    assert read(page).footnotes == ()
