import pytest

from citeground.jurisdictions.pins import find_part, levels, members


def lines(labels):
    return "\n".join(f"({label}) Words." for label in labels.split())


@pytest.mark.parametrize(
    ("labels", "pin", "missing"),
    [
        ("g h 1 i ii 2 i ii", "(h)(2)", None),
        ("g h 1 i ii 2 i ii", "(h)(2)(ii)", None),
        ("g h 1 i ii 2 i ii", "(h)(3)", "(h)(3)"),
        ("h 1 i ii 2 i 1 2 3", "(h)(2)", None),
        ("h 1 i ii 2 i 1 2 3", "(h)(3)", "(h)(3)"),
        ("h 1 2 i 1 i ii 3", "(h)(3)", "(h)(3)"),
        ("u 1 i ii iii iv v 2", "(u)(2)", None),
        ("u 1 v 1 2", "(u)(2)", "(u)(2)"),
        ("a 1 2 i A 1 2 3 B ii b", "(a)(2)(i)(A)(3)", None),
        ("a 1 2 i A 1 2 3 B ii b", "(a)(2)(ii)", None),
        ("a 1 2 i A 1 2 3 B ii b", "(a)(2)(i)(A)(4)", "(a)(2)(i)(A)(4)"),
        ("a 1 2 i A 1 2 3 3 i ii b", "(a)(2)(ii)", "(a)(2)(ii)"),
    ],
)
def test_a_deeper_label_does_not_end_the_part_that_holds_it(labels, pin, missing):
    assert find_part(pin, lines(labels)).missing == missing


@pytest.mark.parametrize(
    ("pin", "expected"),
    [
        ("(a)(1)", [["(a)(1)"]]),
        ("(a)(1), (2), (c)-(e)", [["(a)(1)"], ["(a)(2)"], ["(c)"], ["(e)"]]),
        ("(a)(1)(A)(i), (2)(B)", [["(a)(1)(A)(i)"], ["(a)(2)(B)"]]),
        ("(a)(1)(A)(i), (c)", [["(a)(1)(A)(i)"], ["(c)"]]),
        ("(h)(1)(i), (v)", [["(h)(1)(i)"], ["(h)(1)(v)", "(v)"]]),
        ("(1), points (a) and (b)", [["(1)(a)"], ["(1)(b)"]]),
        ("(1), second subparagraph", [["(1), second subparagraph"]]),
    ],
)
def test_a_later_member_keeps_the_levels_above_it(pin, expected):
    assert members(pin) == expected


def test_a_list_has_the_levels_that_all_its_members_name():
    assert levels("(a)(1), (c)") == {"0": {"a", "c"}}
    assert levels("(a)(1)-(4)") == {"0": {"a"}}
