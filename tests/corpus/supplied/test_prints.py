"""What is read from a download."""

import json
import textwrap
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeground.corpus.supplied.downloads import Download, downloads_in
from tests import downloads as made
from tests.documents.making import zipped
from tests.downloads import DISSENT, FILLER, HEADNOTE, NOTICE, TICKET, WARNING, pdf_of, slip

DAY = date(2026, 1, 5)


def prints(content, name="file.txt"):
    data = content.encode() if isinstance(content, str) else content
    return [each for download in downloads_in(data, name, DAY) for each in download.prints]


def place_of(each, words):
    [text] = [text for text in each.texts if words in text.body]
    pages = [page for start, page in text.pages if start <= text.body.index(words)]
    return text.kind, pages[-1] if pages else None


def test_a_westlaw_case_is_known_by_its_head_and_not_by_the_flag_above_it():
    [lark] = prints(made.LARK)
    assert lark.head.addresses[0] == "us:30 F.4th 100"
    assert not {"us:99 F.4th 700", "us:400 F. Supp. 3d 55"} & set(lark.head.addresses)
    assert (lark.head.names[0], lark.head.court) == ("Imogen LARKSPUR v. TERN FERRY COMPANY", "ca2")
    assert (lark.head.days, lark.last_page) == ((date(2022, 3, 4),), 105)
    places = [place_of(lark, words) for words in (HEADNOTE, WARNING, NOTICE, DISSENT)]
    assert places == [("head matter", None), ("majority", "102"), ("majority", "103"), ("dissent", "104")]


def test_a_lexis_case_is_read_past_its_cover():
    [godwit] = prints(made.LEXIS_COVER + made.GODWIT)
    assert godwit.head.addresses == ("us:2020 U.S. Dist. LEXIS 998877", "us:2020 WL 2233445")
    assert (godwit.head.court, godwit.head.days) == ("med", (date(2020, 5, 1), date(2020, 5, 4)))
    places = [place_of(godwit, words)[0] for words in (HEADNOTE, f"We think that {TICKET}", DISSENT)]
    assert (places, place_of(godwit, TICKET)[1]) == (["head matter", "majority", "dissent"], "2")


@pytest.mark.parametrize("form", ["text", "rtf", "zip"])
def test_a_merged_print_is_split_into_its_cases(form):
    merged = made.LARK + made.TREATMENT_TABLE + made.PLOVER + made.STATUTE
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in merged).replace("\n", "\\par ")
    content, name = {
        "text": (merged, "merged.txt"),
        "rtf": (f"{{\\rtf1\\ansi {escaped}}}", "Westlaw - 3 items.doc"),
        "zip": (zipped({"1 - a.txt": made.LARK, "2 - b.txt": made.PLOVER, "3 - c.txt": made.STATUTE}), "all.zip"),
    }[form]
    found = [each.provision or each.head.addresses[0] for each in prints(content, name)]
    assert found == ["us:30 F.4th 100", "us:2021 WL 7654321", "us:Cal. Civ. Code § 9425.1"]


def test_running_lines_are_left_out_of_the_sentence_that_they_interrupt():
    lines = [piece for line in made.PLOVER.splitlines() for piece in textwrap.wrap(line, 60)]
    cut = next(at for at, line in enumerate(lines) if "back of a" in line or "ticket binds" in line) + 1
    top = ["Plover v. Sandpiper Lines, Inc., Not Reported in Fed. Supp. (2021)", "2021 WL 7654321"]
    foot = "WESTLAW © 2026 Thomson Reuters. No claim to original U.S. Government Works."
    [plover] = prints(pdf_of([*top, *lines[:cut], f"{foot} 1"], [*top, *lines[cut:], f"{foot} 2"]), "plover.pdf")
    assert (plover.head.addresses, place_of(plover, TICKET)) == (("us:2021 WL 7654321",), ("opinion", "2"))


def test_slip_opinions_that_were_joined_are_told_apart():
    pages = [slip(day, WARNING).replace(FILLER, "").splitlines() for day in ("May 2, 2023", "June 9, 2024")]
    assert [each.head.days for each in prints(pdf_of(*pages), "both.pdf")] == [(date(2023, 5, 2),), (date(2024, 6, 9),)]


def test_a_reporters_own_page_numbers_are_its_pages():
    head = ["Cite as: 900 U. S. 40 (2031)", "LARK v. TERN", "No. 30-1. Decided May 2, 2031", "PER CURIAM."]
    pages = [[f"{head[0]} 40", *head[1:], FILLER[:90]], ["41 LARK v. TERN", f"So {WARNING}."], [f"{head[0]} 42", "So."]]
    [lark] = prints(pdf_of(*pages), "x.pdf")
    assert (lark.head.addresses, place_of(lark, WARNING)[1]) == (("us:900 U.S. 40",), "41")


@pytest.mark.parametrize(
    "text",
    [
        f"Larkspur v. Tern Ferry Co., 30 F.4th 100 (2d Cir. 2022)\nMy notes on it. {FILLER}",
        f"{FILLER}\nSee Larkspur v. Tern Ferry Co.,\n30 F.4th 100\n(2d Cir. 2022). {FILLER}",
        slip("May 2, 2023", WARNING, title="BRIEF OF APPELLANT"),
    ],
    ids=["notes", "a text that cites it", "a party's brief"],
)
def test_only_a_courts_own_paper_has_a_head(text):
    assert [(each.head, each.provision) for each in prints(text)] == [(None, None)]


def test_a_statute_is_read_without_its_annotations():
    [statute] = prints(made.STATUTE)
    assert "(b) A term that is not so stated is void." in statute.texts[0].body.splitlines()
    assert HEADNOTE not in statute.texts[0].body


def test_a_booklet_of_rules_is_split():
    rules = "".join(f"Rule {n}. Title {n}\n{body}\n" for body in ("", f"(a) {FILLER}") for n in (1, 2))
    found = prints(f"Federal Rules of Evidence\n{rules}")
    assert [each.provision for each in found] == ["us:Fed. R. Evid. 1", "us:Fed. R. Evid. 2"]


def test_what_was_read_survives_json():
    [download] = downloads_in((made.LARK + made.STATUTE).encode(), "a.txt", DAY)
    assert Download.from_fields(json.loads(json.dumps(download.as_fields()))) == download


PIECES = [*made.LARK.splitlines(), *made.GODWIT.splitlines(), *made.STATUTE.splitlines(), "\f", "-", "\x00", "*2"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map("\n".join))
def test_any_order_of_lines_gives_pages_in_order_inside_their_text(text):
    for each in prints(text):
        for _, _, body, pages in each.texts:
            starts = [start for start, _ in pages]
            assert starts == sorted(starts)
            assert all(0 <= start <= len(body) + 1 for start in starts)


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_make_no_difference(ending):
    merged = made.LARK + made.PLOVER + made.STATUTE
    assert prints(merged.replace("\n", ending)) == prints(merged)


@pytest.mark.parametrize(("plain", "typed"), [(" ", "\xa0"), ("\n", "\v"), ("\n", "\u2028")])
def test_a_word_processors_spaces_and_line_breaks_make_no_difference(plain, typed):
    merged = made.LARK + made.PLOVER + made.STATUTE
    assert prints(merged.replace(plain, typed)) == prints(merged)
