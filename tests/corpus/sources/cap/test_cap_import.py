import gzip
import json
import zipfile

import pytest

import citeground
from tests.publishers import cap_case

CASES = [cap_case("Lark v. Tern", "925 F.3d", 1, 9), cap_case("Quillon v. Harbor Line", "925 F.3d", 20, 30)]
HTML = '<section class="casebody" data-firstpage="1"><article class="opinion"><p>Affirmed.</p></article></section>'
FILES = {"metadata/CasesMetadata.json": json.dumps(CASES), "html/0001-01.html": HTML, "html/0020-01.html": HTML}
IN_A_GAP = "Oxbow v. Perrin, 925 F.3d 15 (2019)"


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def unzipped(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def imports(run, tmp_path):
    return lambda path: run("corpus", "import", "cap", path, "--corpus", tmp_path / "corpus")


def verdict(tmp_path, text):
    return citeground.check(text, corpus=tmp_path / "corpus").citations[0].verdict


@pytest.mark.parametrize(
    ("save", "counts"),
    [
        (lambda at: zipped(at / "925.zip", FILES), "2 cases, 2 texts"),
        (lambda at: zipped(at / "x.ZIP", {f"925/{name}": text for name, text in FILES.items()}), "2 cases, 2 texts"),
        (lambda at: unzipped(at / "f3d/925", FILES).parent, "2 cases, 2 texts"),
        (lambda at: unzipped(at / "a", {"CasesMetadata (1).json": json.dumps(CASES).encode("utf-8-sig")}), "2 cases"),
        (
            lambda at: unzipped(at / "a", {"CasesMetadata.json.gz": gzip.compress(json.dumps(CASES).encode())}),
            "2 cases",
        ),
    ],
)
def test_a_volume_imports_however_it_was_saved_and_again(imports, tmp_path, save, counts):
    path = save(tmp_path)
    for _ in range(2):
        result = imports(path)
        assert (result.status, result.out.partition(" into")[0]) == (0, f"Imported {counts}")
        assert verdict(tmp_path, "Oxbow v. Perrin, 925 F.3d 5 (2019)") == "wrong"
        assert verdict(tmp_path, IN_A_GAP) == "suspect"


def test_a_bad_row_is_located_and_the_volume_is_not_claimed_whole(imports, tmp_path):
    rows = [*CASES, cap_case("Oxbow v. Perrin", "925 F.3d", 15, 19, day="soon")]
    result = imports(zipped(tmp_path / "925.zip", FILES | {"metadata/CasesMetadata.json": json.dumps(rows)}))
    assert (result.status, result.out.endswith("1 rejected.\n")) == (1, True)
    assert "925.zip/metadata/CasesMetadata.json, case 3: its date is 'soon'" in result.err
    assert verdict(tmp_path, IN_A_GAP) == "unchecked"


def test_the_second_half_of_a_volume_neither_replaces_the_first_nor_claims_the_whole(imports, tmp_path):
    second = {
        "metadata/CasesMetadata.json": json.dumps([cap_case("Marlowe v. Bank", "925 F.3d", 700, 720)]),
        "metadata/VolumeMetadata.json": json.dumps({"id": "2", "second_part_of_id": "1"}),
    }
    imports(zipped(tmp_path / "925-2.zip", second))
    assert verdict(tmp_path, "Lark v. Tern, 925 F.3d 1") == "unchecked"
    imports(zipped(tmp_path / "925.zip", FILES))
    assert {verdict(tmp_path, text) for text in ("Lark v. Tern, 925 F.3d 1", "Marlowe v. Bank, 925 F.3d 700")} == {
        "verified"
    }


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: good[: len(good) // 2], "is a zip that was cut short"),
        (lambda good: good.replace(b"Lark v. Tern", b"Lark v. Turn"), "cannot be unpacked"),
        (lambda good: b"", "is not JSON"),
        (lambda good: b'{"volume_number": "1"}', "is no table of cases"),
    ],
)
def test_one_unreadable_file_imports_nothing(imports, tmp_path, spoil, cause):
    (tmp_path / "in").mkdir()
    good = zipped(tmp_path / "in/1.zip", FILES)
    (tmp_path / "in/2.zip").write_bytes(spoil(good.read_bytes()))
    result = imports(tmp_path / "in")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert f"2.zip: {cause}" in result.err
    assert verdict(tmp_path, "Lark v. Tern, 925 F.3d 1") == "unchecked"
