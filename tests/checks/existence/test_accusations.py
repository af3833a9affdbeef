"""Each condition without which another name, or a page inside a case, must not be called wrong."""

from dataclasses import replace

import pytest

from citeground import Case
from citeground.model.authority import Completeness, Coverage
from tests.held_texts import PUBLISHER, checking, flags

OTHER = replace(PUBLISHER, id="other", title="Another publisher")
WHOLE = Coverage(collection="us:30 F.4th", completeness=Completeness.COMPLETE, source=PUBLISHER)


def at(page, name="Lark v. Tern Ferry Co.", last_page=None, source=PUBLISHER):
    return Case(keys=(f"us:30 F.4th {page}",), names=(name,), source=source, year=2022, last_page=last_page)


@pytest.mark.parametrize(
    ("facts", "severity"),
    [
        pytest.param([WHOLE, at(100, last_page=110)], "wrong", id="the volume is held, and the case is alone there"),
        pytest.param([at(100, last_page=110)], "suspect", id="the volume is not held"),
        pytest.param([replace(WHOLE, completeness=Completeness.PARTIAL), at(100)], "suspect", id="only part is held"),
        pytest.param([WHOLE, at(100, source=OTHER)], "suspect", id="another source's caption may be a later one"),
        pytest.param([WHOLE, at(100, last_page=100)], "suspect", id="it is a page of orders"),
        pytest.param([WHOLE, at(100), at(101, "Crane v. Heron")], "suspect", id="another case starts on the next page"),
        pytest.param([WHOLE, at(100, "The Ferry Cases")], "suspect", id="the source has only a popular name"),
    ],
)
def test_another_name_is_wrong_only_where_nothing_else_can_be_on_the_page(tmp_path, facts, severity):
    assert flags(checking(tmp_path, facts)("Oxbow v. Perrin, 30 F.4th 100 (2022).")) == [("name-mismatch", severity)]


@pytest.mark.parametrize(
    ("cited", "severity"),
    [
        ("Oxbow v. Perrin, 30 F.4th 105", "wrong"),
        ("In re Oxbow, 30 F.4th 105", "wrong"),
        ("Oxbow v. Perrin, 30 F.4th 110", "suspect"),
        ("Oxbow, 30 F.4th 105", "suspect"),
        ("In Oxbow v. Perrin, it was so. 30 F.4th 105", "suspect"),
        ("A.B. v. C.D., 30 F.4th 105", "suspect"),
        ("Oxbow Co. v. C.D., 30 F.4th 105", "wrong"),
        ("Fox v. Dunn, 30 F.4th 105", "wrong"),
        ("Lark v. Perrin, 30 F.4th 105", "suspect"),
    ],
)
def test_a_page_inside_a_case_is_wrong_only_under_a_plainly_different_caption(tmp_path, cited, severity):
    check = checking(tmp_path, [WHOLE, at(100, last_page=110)])
    assert set(flags(check(f"{cited} (2022)."))) == {("not-found", severity)}


@pytest.mark.parametrize(
    ("facts", "cited", "verdict"),
    [
        ([WHOLE, at(100, last_page=110)], "The Lantern Cases, 30 F.4th 100", "unchecked"),
        ([WHOLE, at(100, last_page=100)], "In Oxbow v. Perrin, it was so. 30 F.4th 100", "unchecked"),
        ([WHOLE, at(100, last_page=110)], "In Oxbow v. Perrin, it was so. 30 F.4th 100", "suspect"),
        ([replace(WHOLE, last_page=90), at(100)], "Oxbow v. Perrin, 30 F.4th 100", "unchecked"),
        ([replace(WHOLE, last_page=900), at(100)], "Oxbow v. Perrin, 30 F.4th 100", "wrong"),
    ],
)
def test_a_popular_name_or_one_among_the_orders_accuses_no_one(tmp_path, facts, cited, verdict):
    assert checking(tmp_path, facts)(f"{cited} (2022).").citations[-1].verdict == verdict
