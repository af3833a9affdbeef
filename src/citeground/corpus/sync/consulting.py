"""Ask a source what the corpus has no fresh answer to, and keep what it says."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Act, Case, Miss, Provision
from citeground.model.errors import CitegroundError
from citeground.model.facts import Fact
from citeground.model.progress import counted
from citeground.model.source import Known, Source

_log = logging.getLogger("citeground")

_A_TEST_STANDS_FOR = timedelta(hours=1)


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
    doubt = cache(lambda: _why_not_believed(source, folder))
    try:
        for answer in counted(f"Asking {source.name}", source.answer(questions), len(questions)) if questions else ():
            if answer.failure:
                failures[answer.question] = answer.failure
            elif any(map(_counts_against, answer.facts)) and (why := doubt()):
                # The remaining questions would only spend its allowance and the user's time.
                cause = why
                break
            else:
                write_parts(folder.store_path(source.name), [Part(answer.question, answer.facts)])
            pending.discard(answer.question)
            on_answer()
    except Exception as error:  # A firm's own source can raise anything, and the other results must stand.
        cause = _cause(source, error)
    return failures | dict.fromkeys(pending, cause)


def known_to(source: Source) -> Sequence[Known]:
    return getattr(source, "known", ())


def title_of(source: Source) -> str:
    return getattr(source, "title", source.name)


def fault_of(source: Source) -> str | None:
    """Ask it for the authorities that it is known to have. Returns why it does not work, or None if it does."""
    known = known_to(source)
    try:
        answers = {answer.question: answer for answer in source.answer([each.question for each in known])}
    except Exception as error:
        return _cause(source, error)
    for each in known:
        answer = answers.get(each.question)
        if answer and answer.failure:
            return answer.failure
        if not answer or not any(_is_at(each.key, fact) for fact in answer.facts):
            return f"{title_of(source)}: it does not find {each.label}, which exists, so it is not working"
    return None


def _why_not_believed(source: Source, folder: CorpusFolder) -> str | None:
    """A server that has changed or broken finds nothing for any citation. A test that it passes is kept as a part."""
    tests = [f"test of {each.question}" for each in known_to(source)]
    if not unanswered(source, tests, folder, _A_TEST_STANDS_FOR):
        return None
    if not (fault := fault_of(source)):
        write_parts(folder.store_path(source.name), [Part(test, ()) for test in tests])
    return fault


def _counts_against(fact: Fact) -> bool:
    return isinstance(fact, Miss) and fact.source.may_accuse and not fact.nearest


def _is_at(key: str, fact: Fact) -> bool:
    return key in fact.keys if isinstance(fact, Case) else isinstance(fact, Act | Provision) and fact.key == key


def _cause(source: Source, error: Exception) -> str:
    if isinstance(error, CitegroundError):
        return str(error)
    _log.debug("%s raised", source.name, exc_info=error)
    return f"{source.name} failed ({type(error).__name__}: {error})"
