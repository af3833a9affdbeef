"""Keep a lawyer's downloads in the corpus, for everyone who uses it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from citeground.corpus.store.writer import Part
from citeground.corpus.supplied.files import downloads_at, files_at
from citeground.corpus.sync.importing import ImportRun
from citeground.model.errors import CorpusError

_HEADLESS = (
    "does not say which authority it is; a file's name counts only beside one brief, so give it with --authorities"
)


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    """A file is known by its text, so that a case which several lawyers download is held once."""
    kept: set[str] = set()
    for name in files_at(paths):
        for download in downloads_at(name):
            headed = tuple(each for each in download.prints if each.head or (each.provision and not each.is_only_named))
            if download.trouble or not headed or len(headed) < len(download.prints):
                run.reject(download.source, download.trouble or f"{'a part of it ' * bool(headed)}{_HEADLESS}")
            if headed and not download.trouble and download.digest not in kept:
                kept.add(download.digest)
                yield Part(download.digest, replace(download, prints=headed, day=run.as_of or download.day).facts())
        run.advance(Path(name).stat().st_size if Path(name).is_file() else 0)
    if not kept:
        raise CorpusError(f"{paths[0]}: holds no opinion, statute or rule that says which it is; nothing was imported")
