from datetime import date, datetime

import pytest

import citeground

FILLER = "Nothing in this sentence cites the law of any country at all. " * 2000


def test_one_document_may_mix_countries():
    text = "Див. ст. 625 ЦК України, Hanna v. Plumer, 380 U.S. 460, Donoghue v Stevenson [1932] AC 562 та Art. 17 GDPR."
    assert [(c.jurisdiction, c.key) for c in citeground.extract(text)] == [
        ("ua", "ua:435-15/625"),
        ("us", "us:380 U.S. 460"),
        ("uk", "uk:[1932] AC 562"),
        ("eu", "eu:32016R0679/17"),
    ]


def test_a_strasbourg_paragraph_is_no_us_section():
    assert all(c.jurisdiction == "ua" for c in citeground.extract("Суд нагадує про справу Ruiz Torija v. Spain, § 29."))


def test_a_foreign_citation_deep_in_a_long_text_keeps_its_offsets():
    text = f"{FILLER}See the Companies Act 2006 and s 994 of the 2006 Act. {FILLER}"
    act, section = citeground.extract(text)
    assert text[act.start : act.end] == act.text == "Companies Act 2006"
    assert (section.key, section.antecedent) == ("uk:Companies Act 2006/994", act.start)


def test_form_feeds_give_pages():
    assert [c.page for c in citeground.extract("380 U.S. 460\fnothing\f304 U.S. 64\f")] == [1, 3]
    assert [c.page for c in citeground.extract("380 U.S. 460")] == [None]


def test_a_datetime_serves_as_a_date():
    text = "ст. 40 КЗпП"
    assert citeground.extract(text, datetime(2020, 1, 1, 9)) == citeground.extract(text, date(2020, 1, 1))


@pytest.mark.parametrize(("arguments", "hint"), [((b"380 U.S. 460",), "read_document"), (("", "2020-01-01"), "date")])
def test_an_argument_of_the_wrong_type_is_explained(arguments, hint):
    with pytest.raises(TypeError, match=hint):
        citeground.extract(*arguments)
