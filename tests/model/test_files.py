import os
import stat

import pytest

from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder, write_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@posix
def test_only_the_folders_that_are_made_become_private(tmp_path):
    tmp_path.chmod(0o755)
    make_folder(inner := tmp_path / "a" / "b")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path, inner.parent, inner)] == [0o755, 0o700, 0o700]


def test_files_that_belong_together_are_all_written_or_none_is(tmp_path):
    (first := tmp_path / "train.jsonl").write_bytes(b"old")
    with pytest.raises(CitegroundError, match=r"test\.jsonl: cannot be written"):
        write_files({first: b"new", tmp_path / "missing" / "test.jsonl": b"new"})
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(first, b"old")]


@posix
def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "latest.html").symlink_to("monday.html")
    write_files({link: b"report"})
    assert (link.is_symlink(), (tmp_path / "monday.html").read_bytes()) == (True, b"report")
