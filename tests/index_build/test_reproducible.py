import shutil
from importlib.metadata import version

import pytest

from citeground.corpus.layers import BUILTIN_FOLDER, builtin_corpus
from index_build import verifying
from index_build.building import PARTS


@pytest.mark.parametrize("part", PARTS)
def test_the_shipped_index_is_what_the_script_builds(data, tmp_path, part):
    assert verifying.faults(part, data, tmp_path) == []
    assert "eval/" not in (BUILTIN_FOLDER / f"{part}.manifest.json").read_text(encoding="utf-8")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy elsewhere of all that the EU part depends on, verified just now. A build of it only leaves a mark."""
    shipped = {BUILTIN_FOLDER / "eu.sqlite", BUILTIN_FOLDER / "eu.manifest.json"}
    files = verifying.code_of("eu")[0] | shipped
    (tmp_path / "data/eu").mkdir(parents=True)
    (tmp_path / "data/eu/acts.jsonl.xz").write_text("acts")
    monkeypatch.setattr(verifying, "RECORD", tmp_path / "verified.json")
    verifying.record("eu", tmp_path / "data")
    for name, root in verifying.ROOTS.items():
        for file in (file for file in files if file.is_relative_to(root)):
            (copy := tmp_path / name / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
    monkeypatch.setattr(verifying, "ROOTS", {name: tmp_path / name for name in verifying.ROOTS})
    monkeypatch.setattr(verifying, "BUILTIN_FOLDER", tmp_path / "citeground/corpus/builtin")

    def build(part, data, output):
        shutil.copy(BUILTIN_FOLDER / "eu.sqlite", output)
        (output / "eu.manifest.json").write_text("{}")

    monkeypatch.setattr(verifying, "build", build)
    return tmp_path


def test_a_fresh_clone_is_not_rebuilt(clone):
    assert verifying.faults("eu", clone / "data", clone) == []


@pytest.mark.parametrize(
    "changed",
    [
        "data/eu/acts.jsonl.xz",
        "index_build/eu.py",
        "citeground/corpus/store/schema.py",
        "citeground/jurisdictions/eu/names.toml",
        "citeground/corpus/builtin/eu.sqlite",
    ],
)
def test_a_change_to_an_input_the_code_or_the_shipped_store_has_it_rebuilt_and_compared(clone, changed):
    (clone / changed).write_bytes((clone / changed).read_bytes() + b"\n")
    assert verifying.faults("eu", clone / "data", clone) == ["eu.manifest.json"]


def test_a_new_version_of_a_library_changes_the_digest(tmp_path, monkeypatch):
    before = verifying.digest("us_cases", tmp_path)
    monkeypatch.setattr(verifying, "version", lambda name: "0" if "reporters" in name else version(name))
    assert verifying.digest("us_cases", tmp_path) != before


def test_unconfirmed_overrulings_are_left_out():
    assert builtin_corpus().treatments("us:295 U.S. 602") == []


def test_a_concurrences_page_is_moved_to_its_case():
    corpus = builtin_corpus()
    assert corpus.treatments("us:406 U.S. 366") == []
    assert {treatment.by_name for treatment in corpus.treatments("us:406 U.S. 356")} == {"Ramos v. Louisiana"}
