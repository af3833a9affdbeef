"""Fetch cited volumes, and an opinion's text when a check needs it."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta

from citeground.corpus.sources.cap.flaws import PUERTO_RICO
from citeground.corpus.sources.cap.site import Site, concurrently
from citeground.corpus.sources.cap.texts import case_texts
from citeground.corpus.sources.cap.volumes import collection_of, confirming_only, split_record, volume_facts
from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.citation import Kind
from citeground.model.errors import SourceError
from citeground.model.facts import Fact
from citeground.model.keys import split_key
from citeground.model.source import Answer, Known, Query

_log = logging.getLogger("citeground")


class _Frozen:
    """The collection no longer changes."""

    name = "cap"
    lifetime = timedelta.max

    def __init__(self, site: Site) -> None:
        self._site = site

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        publisher = self._site.publisher
        publisher.renew_patience()
        return concurrently(lambda question: publisher.answer(question, self._read), questions)

    def _read(self, question: str) -> list[Fact]:
        raise NotImplementedError


class CapVolumes(_Frozen):
    title = "The Caselaw Access Project"
    known = (Known("Brown v. Board of Education, 347 U.S. 483", "us:347 U.S.", "us:347 U.S. 483"),)

    def question(self, query: Query) -> str | None:
        is_wanted = query.kind is Kind.CASE and (query.needs_text or not query.is_settled)
        address = split_reporter_key(query.key) if is_wanted else None
        edition = editions().get(address[1]) if address else None
        is_in_print = edition and edition.kind is Kind.CASE and not edition.is_database and edition.name != PUERTO_RICO
        return split_key(query.key)[0] if is_in_print else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        """A wrong address has no volume either, so an absence is kept only from a site that has shown something."""
        absent, has_volumes = [], False
        for answer in super().answer(questions):
            has_volumes |= bool(answer.facts)
            if answer.facts or answer.failure or self._site.reporters():
                yield answer
            else:
                absent.append(answer)
        publisher = self._site.publisher
        failure = f"{publisher.title}: there is neither this volume nor a list of reporters at {publisher.url}"
        yield from (answer if has_volumes else Answer(answer.question, failure=failure) for answer in absent)

    def _read(self, question: str) -> list[Fact]:
        rows, is_certain, is_whole = [], True, True
        for folder in self._site.folders(question):
            table = self._site.publisher.get(f"{folder.path}/CasesMetadata.json")
            if table is None:
                if self._site.lists(question):
                    raise SourceError(f"{self._site.publisher.title}: it lists the volume, but did not give it")
                is_whole = False
                continue
            if not isinstance(listed := table.json(), list):
                raise TypeError("a table of cases is a list")
            rows += listed
            # Where the cases are cited by another volume's number, the folder's own pages prove nothing.
            is_certain &= folder.is_certain and collection_of(listed) in (question, None)

        def reject(number: int, cause: str) -> None:
            _log.warning("%s, case %d, was left out: %s", question.removeprefix("us:"), number, cause)

        facts = volume_facts(question, rows, reject, is_whole=is_whole)
        if rows and not facts:
            raise SourceError(f"{self._site.publisher.title}: its table of the volume is not in the form expected")
        return facts if is_certain else confirming_only(facts)


class CapTexts(_Frozen):
    def question(self, query: Query) -> str | None:
        return next((record for record in query.records if record.startswith("cap:")), None)

    def _read(self, question: str) -> list[Fact]:
        collection, file_name = split_record(question)
        for folder in self._site.folders(collection):
            if page := self._site.publisher.get(f"{folder.path}/html/{file_name}.html"):
                return case_texts(question, page.content)
        return []
