import json
from datetime import date

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files


class Firm:
    """A corpus, and a folder of tables to import into it."""

    def __init__(self, path):
        self.path, self.rejects = path, []
        self.folder = CorpusFolder(path / "corpus", will_be_written=True)

    @property
    def store(self):
        return self.folder.store("own")

    def imports(self, *paths):
        self.rejects = []
        return import_files("csv", paths, self.folder, reject=lambda *reject: self.rejects.append(reject))

    def saves(self, content, name="table.csv"):
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.imports(path)

    def lists(self, *rows):
        return self.saves("\n".join(map(json.dumps, rows)), "table.jsonl")

    def checks(self, text, as_of=date(2026, 8, 1)):
        return Checker(corpus=self.folder.path).check(text, as_of=as_of).citations[0]


@pytest.fixture
def firm(tmp_path):
    return Firm(tmp_path)
