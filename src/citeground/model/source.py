"""How a publisher, or a firm's own research service, is asked about citations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Protocol

from citeground.model.citation import Kind
from citeground.model.facts import Fact
from citeground.model.finding import Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """All that a source is told of a citation. It holds no other words of the document."""

    key: str
    kind: Kind
    as_of: date
    verdict: Verdict = Verdict.UNCHECKED
    """What the corpus, with the answers of earlier sources, makes of it so far, apart from what was not compared."""
    is_settled: bool = False
    """A reliable source has the case as cited, or the edition in force on the date."""
    name: str | None = None
    """None, like `docket`, where the case is the document's own."""
    docket: str | None = None
    court: str | None = None
    year: int | None = None
    needs_text: bool = False
    """A check has asked for the authority's text."""
    records: tuple[str, ...] = ()
    """The `record` that each source has for that case."""
    without_a_court: tuple[str, ...] = ()
    """The same, where the citation names a court and none of them does."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The facts that answer one question, which may be none; or why there is no answer."""

    question: str
    facts: Sequence[Fact] = ()
    failure: str | None = None


@dataclass(frozen=True, slots=True)
class Known:
    """An authority that a working source has: its answer to `question` holds a case, act or provision at `key`."""

    label: str
    question: str
    key: str


class Source(Protocol):
    """Somewhere to look citations up. Its answers are kept in the user's corpus; its failures are not.

    It may also have `known`, a sequence of `Known` by which it is tested, and a `title` to show with the result.
    """

    @property
    def name(self) -> str:
        """Lower-case letters, digits and hyphens. Its answers are kept in `<name>.sqlite`."""

    @property
    def lifetime(self) -> timedelta:
        """How long an answer stands before the question is asked again."""

    def question(self, query: Query) -> str | None:
        """What to ask in order to check this citation, or None if this source cannot help.

        Citations that one answer serves (those in one volume, or one act) should give the same question.
        """

    def answer(self, questions: Sequence[str]) -> Iterable[Answer]:
        """An answer to each question, in any order. If this raises, those not yet answered have failed."""
