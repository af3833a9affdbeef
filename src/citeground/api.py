"""The public functions."""

import os
import warnings
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from citeground.checks.checker import Checker, as_day, as_document
from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.report import Report

if TYPE_CHECKING:
    from citeground.answering.draft import Draft
    from citeground.corpus.supplied.files import Paths
    from citeground.guard.guard import Guard


def extract(text: str | Document, as_of: date | None = None) -> list[Citation]:
    """Every citation in the text, in reading order. `as_of` (default: today) tells which code a name means.

    Offsets point into one text, so the files inside a document are named in a warning: pass each of its `attachments`.
    """
    document = as_document(text)
    if inside := [*(each.source for each in document.attachments), *(each.source for each in document.skipped)]:
        warnings.warn(f"no citations were taken from {', '.join(inside)}; see Document.attachments", stacklevel=2)
    return scan(document, as_day(as_of) or date.today(), builtin_corpus())


def check(
    text_or_document: str | Document,
    *,
    as_of: date | None = None,
    forum: str | None = None,
    corpus: str | os.PathLike[str] | None = None,
    online: bool = False,
    support: str | None = None,
    question: str | None = None,
    graph: str | os.PathLike[str] | None = None,
    authorities: "Paths" = None,
    record: "Paths" = None,
    language: str = "en",
) -> Report:
    """Check every citation against the law on `as_of` (default: today). To check many texts, keep a `Checker`."""
    checker = Checker(corpus=corpus, online=online, support=support, graph=graph)
    return checker.check(
        text_or_document,
        as_of=as_of,
        forum=forum,
        question=question,
        authorities=authorities,
        record=record,
        language=language,
    )


def ask(
    question: str,
    *,
    sources: Iterable[object] | None = None,
    guard: "Guard | None" = None,
    jurisdiction: str | None = None,
    since: date | None = None,
    until: date | None = None,
    as_of: date | None = None,
    forum: str | None = None,
    include_bad_law: bool = False,
    limit: int = 5,
    local_model: str | os.PathLike[str] | None = None,
) -> "Draft":
    """Answer from up to `limit` sources, with the LLM that the environment names; with none, give the sources alone.

    `guard` has the policy, the sink, and the checker whose corpus and graph are searched (default: `Guard()`).
    With `sources`, in any shape that the guard takes, it answers from those and searches nothing.
    With `local_model`, a folder or a name on the Hugging Face Hub, that model answers here, under a `Constraint`.
    """
    from citeground.answering.asking import answer
    from citeground.guard.guard import Guard
    from citeground.retrieval.search import Filters

    filters = Filters(jurisdiction=jurisdiction, since=as_day(since), until=as_day(until), in_force=not include_bad_law)
    day, local = as_day(as_of) or date.today(), os.fspath(local_model) if local_model else None
    return answer(question, guard or Guard(), filters, day, forum, limit, sources, local)
