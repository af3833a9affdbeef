"""The files that are given with a document: its authorities, and the record of its case."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from citeground.corpus.supplied.cache import forget_the_unused, remembered
from citeground.corpus.supplied.downloads import Download, digest_of
from citeground.corpus.supplied.holdings import Loose
from citeground.corpus.supplied.papers import Paper, papers_in
from citeground.documents.folders import files_under, refuse_a_stream
from citeground.documents.reading import content_of
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.progress import counted

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


@dataclass(frozen=True)
class Files:
    downloads: Sequence[Download] = ()
    papers: Sequence[Paper] = ()

    def __bool__(self) -> bool:
        return bool(self.downloads or self.papers)

    @cached_property
    def layer(self) -> Loose:
        distinct = {each.digest: each for each in reversed(self.downloads)}
        return Loose(fact for each in reversed(distinct.values()) for fact in each.facts())

    def without(self, document: Document) -> "Files":
        """A brief that lies in the same folder is no evidence of its own quotations."""
        own = digest_of(document)
        downloads = [each for each in self.downloads if each.digest != own]
        papers = [each for each in self.papers if each.digest != own]
        return self if len(downloads + papers) == len([*self.downloads, *self.papers]) else Files(downloads, papers)


def read_files(authorities: Paths = None, record: Paths = None) -> Files:
    """Raises `DocumentError` for a path that is not there. A file that cannot be read is kept, with the cause."""
    cited, filed = files_at(authorities), files_at(record)
    downloads = [each for name in counted("Reading your authorities", cited, len(cited)) for each in downloads_at(name)]
    if cited:
        forget_the_unused()
    # The record may be confidential, so no copy of it is cached.
    return Files(
        downloads, [each for name in counted("Reading the record", filed, len(filed)) for each in _papers(name)]
    )


def files_at(paths: Paths) -> list[str]:
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths or ())]
    for name in names:
        if not os.path.exists(name):  # noqa: PTH110 - never raises
            raise DocumentError(name, "no such file or folder; check the path")
    found = (file for name in names for file in (files_under(Path(name)) if Path(name).is_dir() else [name]))
    return list(dict.fromkeys(found))


def downloads_at(name: str) -> Iterator[Download]:
    try:
        yield from remembered(*_content(name))
    except DocumentError as error:
        yield Download(source=name, day=date.today(), trouble=error.cause)


def _papers(name: str) -> Iterator[Paper]:
    try:
        yield from papers_in(*_content(name))
    except DocumentError as error:
        yield Paper(source=name, day=date.today(), trouble=error.cause)


def _content(name: str) -> tuple[bytes, str, date]:
    refuse_a_stream(name)
    return content_of(name), name, min(date.fromtimestamp(Path(name).stat().st_mtime), date.today())
