"""The public face of the engine."""

import os
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from citeground.checks.engine import Engine
from citeground.model.document import Document
from citeground.model.report import Report
from citeground.model.source import Source

if TYPE_CHECKING:
    from citeground.corpus.supplied.files import Files, Paths


class Checker:
    """Checks documents against the corpus. Reusable, and safe to share between threads.

    `corpus` is the folder of stores to layer over the built-in index. With `online`, the publishers are asked about
    what the corpus lacks. `sources` are asked in any case. The answers of both are kept in the corpus.
    `support` names who judges whether an authority supports its claim: "model", on this machine, or "llm".
    `graph` is the folder or URL of the graph that tells what is relevant to a question (default: the corpus's).
    """

    def __init__(
        self,
        *,
        corpus: str | os.PathLike[str] | None = None,
        online: bool = False,
        sources: Iterable[Source] = (),
        support: str | None = None,
        graph: str | os.PathLike[str] | None = None,
    ) -> None:
        asked = list(sources)
        if online:
            from citeground.corpus.sources.registry import online_sources

            asked = online_sources(asked)
        self.engine = Engine(corpus, asked, support, os.fspath(graph) if graph else None)
        """It does the work, and is no part of the public interface."""

    def check(
        self,
        document: str | Document,
        *,
        as_of: date | None = None,
        forum: str | None = None,
        question: str | None = None,
        authorities: "Paths" = None,
        record: "Paths" = None,
        language: str = "en",
    ) -> Report:
        """Check a text, or a document from `read_document`, against the law on `as_of` (default: today).

        `forum` is the court that it is written for, such as "S.D.N.Y." (default: the one in its caption, if any).
        `question` is what it answers. With one, an authority that decisions on like questions never cite gets a note.
        `authorities` are your downloads of what it cites, and `record` the papers of its case: each a file, a zip or a
        folder, or a list of those. `language` is that of the findings, and of the rendered report: "en" or "uk".
        Each file inside the document has a report of its own, or is among the report's `errors`.
        """
        whole, day = as_document(document), as_day(as_of) or date.today()
        files = given_files(authorities, record)
        return self.engine.report(whole, day, forum=forum, question=question, files=files, language=language)


def given_files(authorities: "Paths", record: "Paths") -> "Files | None":
    if not (authorities or record):
        return None
    from citeground.corpus.supplied.files import read_files

    return read_files(authorities, record)


def as_document(document: str | Document) -> Document:
    if isinstance(document, Document):
        return document
    if not isinstance(document, str):
        raise TypeError(
            f"expected a str or a Document, not {type(document).__name__}; open a file with read_document()"
        )
    return Document.from_text(document)


def as_day(day: date | None) -> date | None:
    """A datetime is a date to Python, but cannot be compared with one."""
    if day is not None and not isinstance(day, date):
        raise TypeError(f"a date must be a datetime.date, not {type(day).__name__}")
    return day and date(day.year, day.month, day.day)
