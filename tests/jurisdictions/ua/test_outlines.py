from datetime import date

import pytest

import citeground

LISTED, LATER = date(2025, 9, 22), date(2026, 6, 1)


@pytest.mark.parametrize(
    ("text", "day", "verdict"),
    [
        ("ч. 2 ст. 625 ЦК", LISTED, "verified"),
        ("ч. 3 ст. 625 ЦК", LISTED, "suspect"),
        ("ч. 3 ст. 625 ЦК", LATER, "unchecked"),
        ("ч. 1-1 ст. 625 ЦК", LATER, "unchecked"),
        ("частини 1, 8 статті 625 ЦК", LATER, "suspect"),
        ("ч. 1-1, 2 ст. 625 ЦК", LISTED, "unchecked"),
        ("ч. 1-2 ст. 625 ЦК", LISTED, "verified"),
        ("абзац 99 ч. 1 ст. 625 ЦК", LISTED, "unchecked"),
        ("абз. 2 ч. 2 ст. 625 ЦК", LISTED, "unchecked"),
        ("абз. 1 ч. 2 ст. 625 ЦК", LISTED, "verified"),
        ("абз. 2 ч. 1 ст. 216 ЦК", LISTED, "verified"),
        ("абз. 3 ч. 1 ст. 216 ЦК", LISTED, "unchecked"),
        ("абз. 1 ч. 3 ст. 625 ЦК", LISTED, "suspect"),
        ("абз. 99 п. 4 ст. 40 КЗпП", LISTED, "unchecked"),
        ("пп. «я» п. 198.6 ст. 198 ПК", LISTED, "unchecked"),
        ("ч. 11 ст. 185 КК", LISTED, "suspect"),
        ("ч. 11 ст. 185 КК", date(2005, 1, 1), "unchecked"),
        ("п. 4 ст. 40 КЗпП", LISTED, "verified"),
        ("ч. 2 ст. 19 Конституції", LISTED, "verified"),
        ("п. 198.6 ст. 198 ПК", LISTED, "verified"),
        ("п. 198.40 ст. 198 ПК", LISTED, "unchecked"),
        ("п. 200.4 ст. 198 ПК", LISTED, "suspect"),
        ("пп. 164.2.17 п. 164.1 ст. 164 ПК", LISTED, "suspect"),
        ("главою 3 розділу V ЦПК", LISTED, "verified"),
        ("розділом ІІ ЦПК України", LISTED, "verified"),
        ("розділом 2 ЦПК України", LISTED, "unchecked"),
        ("глава 120 ЦК", LISTED, "suspect"),
        ("п. 18 Прикінцевих та перехідних положень ЦК", LISTED, "verified"),
        ("п. 18 Прикінцевих та перехідних положень ЦК", date(2010, 1, 1), "unchecked"),
        ("п. 80 розділу «Прикінцеві та перехідні положення» ЦК", LISTED, "suspect"),
    ],
)
def test_a_list_of_parts_accuses_only_for_the_dates_that_it_speaks_for(text, day, verdict):
    assert [each.verdict for each in citeground.check(text, as_of=day).citations] == [verdict]
