"""Ask a source what the corpus has no fresh answer to, and keep what it says."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.errors import CitegroundError
from citeground.model.progress import counted
from citeground.model.source import Source

_log = logging.getLogger("citeground")


def unanswered(
    source: Source, questions: Iterable[str], folder: CorpusFolder, lifetime: timedelta | None = None
) -> list[str]:
    """Those never answered, or answered longer ago than `lifetime`, which by default is the source's own."""
    store, now = folder.store(source.name), datetime.now(UTC)
    lifetime = source.lifetime if lifetime is None else lifetime
    return [
        question
        for question in dict.fromkeys(questions)
        if not (store and (part := store.part(question)) and now - part.written < lifetime)
    ]


def consult(
    source: Source, questions: Sequence[str], folder: CorpusFolder, on_answer: Callable[[], object] = lambda: None
) -> dict[str, str]:
    """Keep each answer as it comes, so that an interrupted run loses none. Returns why each other question failed."""
    failures: dict[str, str] = {}
    pending = set(questions)
    cause = f"{source.name} gave no answer"
    try:
        for answer in counted(f"Asking {source.name}", source.answer(questions), len(questions)) if questions else ():
            if answer.failure:
                failures[answer.question] = answer.failure
            else:
                write_parts(folder.store_path(source.name), [Part(answer.question, answer.facts)])
            pending.discard(answer.question)
            on_answer()
    except CitegroundError as error:
        cause = str(error)
    except Exception as error:  # A firm's own source can raise anything, and the other results must stand.
        _log.debug("%s raised", source.name, exc_info=True)
        cause = f"{source.name} failed ({type(error).__name__}: {error})"
    return failures | dict.fromkeys(pending, cause)
