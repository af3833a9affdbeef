import json
from datetime import date

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.errors import CorpusError


@pytest.fixture
def corpus(tmp_path):
    return tmp_path / "corpus"


def imported(corpus, *paths, as_of=None):
    rejects = []
    folder = CorpusFolder(corpus, will_be_written=True)
    counts = import_files("ecfr", paths, folder, reject=lambda *reject: rejects.append(reject), as_of=as_of)
    return counts, rejects


def checked(corpus, text, as_of=date(2026, 8, 1)):
    citation = Checker(corpus=corpus).check(text, as_of=as_of).citations[0]
    return citation.verdict, [finding.rule for finding in citation.findings if finding.rule != "stale-source"]


def saved(path, *sections, received_on="2026-01-05T10:00:00-0500"):
    """The built-in index has no title 7."""
    nodes = [
        {"type": "section", "identifier": number, "reserved": "-" in number, "received_on": received_on}
        for number in sections
    ]
    part = {"type": "part", "identifier": "1", "children": nodes}
    path.write_text(json.dumps({"type": "title", "identifier": "7", "children": [part, {"type": "chapter"}]}))
    return path


def dates(corpus):
    return [claim.source.as_of for claim in CorpusFolder(corpus).store("ecfr").coverages("us:7 C.F.R. §")]


@pytest.mark.parametrize(("title", "provisions"), [(1, 822), (3, 80), (17, 4984)])
def test_the_publishers_samples_import(data, corpus, title, provisions):
    counts, rejects = imported(corpus, data / f"native/ecfr/title-{title}.json.gz", as_of=date(2025, 5, 1))
    assert (counts["provision"], rejects) == (provisions, [])


def test_a_real_title_answers_for_sections_parts_and_reserved_numbers(data, corpus):
    imported(corpus, data / "native/ecfr/title-17.json.gz", as_of=date(2025, 5, 1))
    [citation] = Checker(corpus=corpus).check("17 C.F.R. § 240.10b-5").citations
    assert (citation.verdict, citation.authority.source_date) == ("verified", date(2025, 5, 1))
    assert checked(corpus, "17 C.F.R. Part 240") == ("verified", [])
    assert checked(corpus, "17 C.F.R. § 240.3a4-3") == ("suspect", ["not-in-force"])
    assert checked(corpus, "17 C.F.R. § 240.10b-77") == ("suspect", ["not-found"])


def one_chapter(path, title, *parts):
    children = [
        {"type": "part", "identifier": part, "children": [{"type": "section", "identifier": f"{part}.1"}]}
        for part in parts
    ]
    chapter = {"type": "chapter", "identifier": "I", "children": children}
    path.write_text(json.dumps({"type": "title", "identifier": title, "children": [chapter]}))
    return path


@pytest.mark.parametrize("parts", [["5"], ["5", "6"]])
def test_one_division_of_a_title_confirms_its_sections_and_flags_no_other(corpus, tmp_path, parts):
    extract = one_chapter(tmp_path / "extract.json", "7", *parts)
    imported(corpus, extract, as_of=date(2026, 3, 1))
    assert [checked(corpus, f"7 C.F.R. § {number}")[0] for number in ("5.1", "1.1")] == ["verified", "unchecked"]
    assert imported(corpus, saved(tmp_path / "whole.json", "1.1"), as_of=date(2026, 2, 1))[1] == []
    imported(corpus, extract, as_of=date(2026, 3, 1))
    assert [checked(corpus, f"7 C.F.R. § {number}")[0] for number in ("5.1", "1.1")] == ["verified", "verified"]


@pytest.mark.parametrize(("parts", "verdict"), [(["100"], "verified"), (["100", "102"], "suspect")])
def test_a_title_that_has_only_one_chapter_is_whole_unless_one_part_was_asked_for(corpus, tmp_path, parts, verdict):
    imported(corpus, one_chapter(tmp_path / "3.json", "3", *parts), as_of=date(2026, 3, 1))
    assert checked(corpus, "3 C.F.R. § 101.1")[0] == verdict


def test_the_date_is_the_option_or_else_the_one_in_the_name(corpus, tmp_path):
    path = saved(tmp_path / "title-7_2026-02-01.json", "1.1", "1.3-1.5")
    imported(corpus, path)
    assert dates(corpus) == [date(2026, 2, 1)]
    assert checked(corpus, "7 C.F.R. § 1.2") == ("suspect", ["not-found"])
    imported(corpus, path, as_of=date(2026, 3, 1))
    assert dates(corpus) == [date(2026, 3, 1)]
    assert "keeps that of 2026-03-01" in imported(corpus, path)[1][0][1]


def test_a_file_with_no_date_confirms_and_never_accuses(corpus, tmp_path, caplog):
    imported(corpus, saved(tmp_path / "title-7.json", "1.1", "1.3-1.5"))
    assert "--as-of" in caplog.text
    verdicts = [checked(corpus, f"7 C.F.R. § {number}")[0] for number in ("1.1", "1.2", "1.4", "9000.1")]
    assert verdicts == ["verified", "unchecked", "unchecked", "unchecked"]


@pytest.mark.parametrize("name", ["title-7.json", "title-7-2099-01-01.json", "title-7-2026-19-01.json"])
def test_with_no_date_to_be_had_the_message_names_the_fix(corpus, tmp_path, name):
    with pytest.raises(CorpusError, match="--as-of"):
        imported(corpus, saved(tmp_path / name, "1.1", received_on=None))


def test_a_section_with_no_number_is_rejected_and_ends_the_claim_to_completeness(corpus, tmp_path):
    assert len(imported(corpus, saved(tmp_path / "7.json", "1.1", ""), as_of=date(2026, 2, 1))[1]) == 1
    assert checked(corpus, "7 C.F.R. § 1.2") == ("unchecked", ["not-covered"])


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        '{"error": "no"}',
        '{"type": "part", "identifier": "1"}',
        '{"type": "title", "identifier": "7", "children": [1]}',
    ],
)
def test_other_json_is_refused(corpus, tmp_path, content):
    (tmp_path / "7.json").write_text(content)
    with pytest.raises(CorpusError, match="is not the eCFR's structure"):
        imported(corpus, tmp_path / "7.json", as_of=date(2026, 2, 1))
