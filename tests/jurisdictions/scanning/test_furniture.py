import unicodedata

import pytest

import citeground
from citeground.jurisdictions.scanning.furniture import blank_furniture

STAMP = "Case 2:24-cv-00311-XYZ   Document 12   Filed 03/04/25   Page 8 of 20"

# fmt: off
DAMAGED = [
    ("a page number and a stamp", f"Hanna v. Plumer, 380 U.S.\n\n      7\n\f  {STAMP}\n\n460, 471 (1965)"),
    ("a stamp at the foot", f"Hanna v.\n7\n{STAMP}\n\fPlumer, 380 U.S. 460, 471 (1965)"),
    ("an appellate stamp",
     "Hanna v. Plumer, 380\n\fUSCA11 Case: 24-10001 Document: 9 Page: 4 of 30\nU.S. 460, 471 (1965)"),
    ("a page number with no form feed", "Hanna v. Plumer, 380\n\n   -12-\n\nU.S. 460, 471 (1965)"),
    ("a running foot", "One.\nOpposition to Motion 1\n\fTwo.\nOpposition to Motion 2\n\f"
     "Hanna v. Plumer, 380 U.S. 460,\nOpposition to Motion 3\n\f471 (1965)"),
    ("margin numbers", " 4   as in Hanna v.\n 5   Plumer, 380\n 6   U.S. 460,\n 7   471 (1965)"),
    ("a star page in the address", "Hanna v. Plumer, 380 *912 U.S. 460, 471 (1965)"),
    ("a star page before the address", "Hanna v. Plumer, *912 380 U.S. 460, 471 (1965)"),
    ("a star page in the name", "Hanna v. [*912] Plumer, 380 U.S. 460, 471 (1965)"),
    ("bold round the address", "Hanna v. Plumer, **380 U.S. 460**, 471 (1965)"),
    ("code marks round the address", "Hanna v. Plumer, `380 U.S. 460`, 471 (1965)"),
    ("a terminal's colours", "\x1b[1;3mHanna v. Plumer\x1b[0m, \x1b[32m380 U.S. 460\x1b[0m, 471 (1965)"),
    ("HTML in Markdown", "<i>Hanna v. Plumer</i>, 380&nbsp;U.S.&nbsp;460, 471 (1965)"),
    ("a zero-width space", "Hanna v. Plumer, 380\u200bU.S. 460, 471 (1965)"),
]
# fmt: on


@pytest.mark.parametrize("text", [row[1] for row in DAMAGED], ids=[row[0] for row in DAMAGED])
def test_a_citation_is_read_through(text):
    [citation] = citeground.extract(text)
    assert (citation.key, citation.name, citation.pin, citation.year) == (
        "us:380 U.S. 460",
        "Hanna v. Plumer",
        "471",
        1965,
    )
    assert (citation.start, citation.end) == (text.index("380"), text.index("460") + 3)
    assert citation.text == text[citation.start : citation.end]


@pytest.mark.parametrize(
    "text",
    [
        "1 U.S. 10\n2 U.S. 20\n3 U.S. 30",
        "See 28 U.S.C. § 1331.\fSee 28 U.S.C. § 1331.\fSee 28 U.S.C. § 1331.",
        "2020 WL 5, at *3, *7-*8",
        "603 U.S. ___ and ОСОБА_1",
        "об`єкт",
    ],
    ids=["volumes in order", "a citation on every page", "star pins", "underscores", "a backtick for an apostrophe"],
)
def test_what_only_looks_like_furniture_is_kept(text):
    assert blank_furniture(text) == text


def test_a_title_after_footnote_numbers_is_kept():
    [citation] = citeground.extract("3 So it was.\n4 The rule is in\n5 U.S.C. § 706.")
    assert citation.key == "us:5 U.S.C. § 706"


@pytest.mark.parametrize(
    ("text", "key", "name"),
    [
        ("статтю 180 Сімейного кодексу України", "ua:2947-14/180", "Сімейний кодекс України"),
        ("Peña v. Société Générale, 1 F.3d 10", "us:1 F.3d 10", "Peña v. Société Générale"),
    ],
)
def test_accents_stored_apart_from_their_letters_are_read(text, key, name):
    decomposed = unicodedata.normalize("NFD", text)
    [citation] = citeground.extract(decomposed)
    assert (citation.key, citation.name, citation.end) == (key, name, len(decomposed))


MARGIN = "\n".join(map(str, range(1, 29)))
PLEADING_PAGES = {
    "margin last": "{body}\n{page} OPPOSITION TO MOTION\n{margin}",
    "number above the title": "{body}\n{page}\nOPPOSITION TO MOTION\n{margin}",
    "margin first": "{margin}\n{body}\n- {page} -\nOPPOSITION TO MOTION\nCase No. 2:24-cv-00311",
    "margin between": "{body}\n{page}\n{margin}\nOPPOSITION TO MOTION",
    "number in the middle": "{body}\nNo. 2:24-cv-00311 {page} OPPOSITION\n{margin}",
    "a short title": "{body}\n{page} REPLY\n{margin}",
    "a title that cites": "{body}\n{page} MOTION UNDER 28 U.S.C. § 1404\n{margin}",
    "nothing but the margin": "{body}\n{margin}",
}


@pytest.mark.parametrize("layout", PLEADING_PAGES.values(), ids=PLEADING_PAGES)
@pytest.mark.parametrize("first_page", [469, 29])
def test_pleading_paper_puts_nothing_into_a_citation_that_crosses_a_page(layout, first_page):
    bodies = ["It begins.", "So held Alder v. Birch, 475 U.S.", f"{first_page} (1986). It goes on.", "It ends."]
    text = "\f".join(layout.format(body=body, page=page, margin=MARGIN) for page, body in enumerate(bodies, 1))
    found = [citation.key for citation in citeground.extract(text)]
    assert found == [f"us:475 U.S. {first_page}", *["us:28 U.S.C. § 1404"] * ("1404" in layout)]


def test_pins_that_happen_to_rise_with_the_pages_are_kept():
    text = "Hanna v. Plumer, 380 U.S. 460.\n" + "\f".join(
        f"Point {word}.\nId. at {n}" for n, word in enumerate("abcd", 1)
    )
    assert [citation.pin for citation in citeground.extract(text)][1:] == ["1", "2", "3", "4"]
