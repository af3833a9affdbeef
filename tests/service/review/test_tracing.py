"""The certificate and the training pairs have the corrections that still stand, where they stand."""

import re

import pytest

from citeground.service.review.training_data import opted_in, pairs_of
from tests.firm import id_of
from tests.guard.law import INVENTED, REAL, UNCOVERED

SERVICE, DUTY, NOTICE = "Federal rules govern service.", "A port must inspect.", "Notice was given in time."
TEXT = f"{SERVICE} {REAL}.\n\n{DUTY} {INVENTED}.\n\n{NOTICE} {UNCOVERED}.\n"
MENDED = TEXT.replace(INVENTED, REAL)


def correct(firm, memo, item, replacement, who="partner"):
    assert getattr(firm, who).decide(memo, item, "corrected", replacement=replacement).status == 200
    getattr(firm, who).act(memo, "apply")
    firm.work()


def edit(firm, memo, text):
    assert firm.author.post(f"{memo}/edit", text=text).status == 200
    firm.work()


def certified(firm, memo):
    """Who corrected each citation, and how many were replaced and deleted."""
    firm.attorney.review(memo)
    page = firm.attorney.get(f"{memo}/export?format=html")
    outcomes = page.texts(".certificate table tr:has(td:nth-child(4))")
    counts = re.search(r"replaced: (\d+); deleted: (\d+)", page.words)
    counts = tuple(map(int, counts.groups())) if counts else (0, 0)
    with firm.database.reading() as connection:
        [own] = [each for each in opted_in(connection) if each.id == id_of(memo)]
        assert len(list(pairs_of(connection, own))) == sum(counts)
    return ["".join(re.findall(r"Corrected by The (\w+)", row)) for row in outcomes], counts


@pytest.mark.parametrize(
    ("later", "correctors", "replaced"),
    [
        (None, ["", "Partner", ""], 1),
        (f"So it was held. {REAL}.\n\n{MENDED}", ["", "", "Partner", ""], 1),
        (f"{NOTICE} {UNCOVERED}.\n\n{DUTY} {REAL}.\n\n{SERVICE} {REAL}.\n", ["", "Partner", ""], 1),
        (f"{DUTY} {REAL}.\n\n{SERVICE} {REAL}.\n\n{NOTICE} {UNCOVERED}.\n", ["Partner", "", ""], 1),
        (TEXT, ["", "", ""], 0),
        (f"{SERVICE} {REAL}.\n\n{NOTICE} {UNCOVERED}.\n", ["", ""], 0),
    ],
    ids=["as applied", "after an insertion", "with the others moved", "moved", "undone", "cut out"],
)
def test_only_the_mention_that_was_corrected_says_so(firm, later, correctors, replaced):
    correct(firm, memo := firm.memo(TEXT, opts_in=1), 2, REAL)
    if later:
        edit(firm, memo, later)
    assert certified(firm, memo) == (correctors, (replaced, 0))


def test_a_correction_of_a_correction_takes_its_place_in_a_file_with_windows_line_ends(firm):
    file = {"file": ("brief.txt", ("\n" * 90 + TEXT).replace("\n", "\r\n").encode())}
    memo = firm.author.post("/memos/new", files=file, people=["attorney", "partner"], opts_in=1).response.url.path
    firm.work()
    correct(firm, memo, 3, REAL)
    correct(firm, memo, 2, UNCOVERED)
    correct(firm, memo, 2, REAL, "attorney")
    assert certified(firm, memo) == (["", "Attorney", "Partner"], (2, 0))


@pytest.mark.parametrize(("mentions_later", "deleted"), [(1, 1), (2, 0)])
def test_a_deletion_counts_until_the_citation_is_put_back(firm, mentions_later, deleted):
    correct(firm, memo := firm.memo(f"{TEXT}\nSo it is liable. {UNCOVERED}.", opts_in=1), 4, "")
    edit(firm, memo, f"{TEXT}\nSo it is plainly liable." + f" {UNCOVERED}." * (mentions_later - 1))
    assert certified(firm, memo)[1] == (0, deleted)
