from types import SimpleNamespace

import pytest

from tests.guard.law import UNCOVERED

HANNA, ARTICLE = "us:380 U.S. 460", "ua:435-15/625"


def read(guard, source):
    return guard().check_output("", sources=[source]).sources[0]


@pytest.mark.parametrize(
    ("metadata", "key"),
    [
        ({"citations": ["380 U.S. 460", "85 S. Ct. 1136"]}, HANNA),
        ({"case": {"citations": [{"cite": "380 U.S. 460", "type": "official"}]}}, HANNA),
        ({"citations": [{"volume": 380, "reporter": "U.S.", "page": "460"}]}, HANNA),
        ({"url": "https://supreme.justia.com/cases/federal/us/380/460/"}, HANNA),
        ({"key": ARTICLE}, ARTICLE),
        ({"act": "ЦК", "article": 625}, ARTICLE),
        ({"act": "ЦК", "article": 625.0}, ARTICLE),
        ({"document": {"name": "Цивільний кодекс України"}, "article": {"number": "625"}}, ARTICLE),
        ({"rada_id": "435-15", "section": "Стаття 625"}, ARTICLE),
        ({"title": "Стаття 625. Відповідальність — Цивільний кодекс України"}, ARTICLE),
        ({"title": "Стаття 625", "url": "https://zakon.rada.gov.ua/laws/show/435-15#Text"}, ARTICLE),
        ({"title": 42, "code": "U.S.C.", "section": "1983"}, "us:42 U.S.C. § 1983"),
        ({"act": "Fed. R. Civ. P.", "rule": 56}, "us:Fed. R. Civ. P. 56"),
    ],
)
def test_metadata_name_the_authority(guard, metadata, key):
    reading = read(guard, {"page_content": "Some words.", "metadata": metadata})
    assert (reading.keys[0], reading.characters, reading.note) == (key, 11, "")


def test_the_shapes_of_langchain_and_llamaindex(guard):
    metadata = {"citation": "380 U.S. 460"}
    document = SimpleNamespace(page_content="Some words.", metadata=metadata)
    node = {"text": "Some words.", "metadata": metadata, "relationships": {"2": {"metadata": {"citation": UNCOVERED}}}}
    for source in (document, 0.4), SimpleNamespace(node=SimpleNamespace(**node)), {"node": node, "score": 0.4}:
        assert (read(guard, source).keys, read(guard, source).characters) == ((HANNA,), 11)


def test_what_was_not_understood_is_said(guard):
    reading = read(guard, {"text": "Some words.", "metadata": {"citation": "Hanna, vol. 380"}})
    assert (reading.citation, "“Hanna, vol. 380” was not read" in reading.note) == (None, True)
    assert "no text" in read(guard, HANNA).note
    assert "does not confirm" in read(guard, "42 U.S.C. § 99999").note


def test_a_list_of_several_cases_is_not_one_case(guard):
    assert read(guard, {"text": "Words.", "metadata": {"citations": ["380 U.S. 460", "347 U.S. 483"]}}).keys == ()


@pytest.mark.parametrize(("year", "is_blocked"), [({}, False), ({"year": 2008}, False), ({"year": 2002}, True)])
def test_a_year_that_the_metadata_give_is_checked(guard, year, is_blocked):
    name, _, address = UNCOVERED.partition(" (")[0].partition(", ")
    source = {"text": "Words.", "metadata": {"caseName": name, "citation": address, **year}}
    assert guard().check_output(f"See {UNCOVERED}.", sources=[source]).blocked is is_blocked


def test_a_chunk_that_was_retrieved_twice_is_read_twice(guard):
    readings = guard().check_output("", sources=[{"citation": UNCOVERED, "text": "Words."}] * 2).sources
    assert [each.characters for each in readings] == [6, 6]
