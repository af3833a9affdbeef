"""A weekly random sample of answers, in which an attorney looks for what the checker cannot see."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select

from citeground.corpus.layers import builtin_corpus
from citeground.guard.events import CONTEXT
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Citation, Form
from citeground.model.citation import Kind as CitationKind
from citeground.model.document import Document
from citeground.model.errors import CitegroundError, Conflict, Missing
from citeground.model.typed import paragraphs
from citeground.reports import digest
from citeground.service.accounts.users import User
from citeground.service.audit.log import append
from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import events, incidents, spot_checks
from citeground.service.database.tables.review import memos, versions
from citeground.service.monitoring.incidents import LONGEST_CITATION, Kind, Origin, incident
from citeground.service.monitoring.rates import Share
from citeground.service.monitoring.visibility import may_read

ACCURATE, MISSTATED, NO_HOLDING = JUDGEMENTS = "accurate", "misstated", "none"
WEEK = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Sample:
    row: Row[Any]
    question: str | None
    document: Document
    citations: list[Citation]
    """All that the scanner finds."""

    @property
    def to_judge(self) -> dict[int, Citation]:
        """The full citations, by their places in the list."""
        return {number: each for number, each in enumerate(self.citations) if each.form is Form.FULL}

    def stretches(self) -> Iterator[tuple[str, int | None]]:
        """The answer's text, each citation's with its place in the list."""
        text, done = self.document.text, 0
        for number, citation in enumerate(self.citations):
            yield text[done : citation.start], None
            yield text[max(done, citation.start) : citation.end], number
            done = max(done, citation.end)
        yield text[done:], None

    def name_and_link(self, citation: Citation) -> tuple[str, str | None]:
        country = jurisdiction(citation.jurisdiction)
        name = citation.name if citation.kind is CitationKind.CASE else None
        return ", ".join(filter(None, (name, country.label(citation)))), country.link(citation)


@dataclass(frozen=True, slots=True)
class Week:
    drawn: int
    judged: int
    accuracy: Share
    recall: Share


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def draw(database: Database, today: date, size: int) -> None:
    """From last week's answers whose text is kept. A sample that is short is filled from events that came late."""
    week = monday_of(today) - WEEK
    start, drawn = datetime.combine(week, time(), UTC), select(spot_checks.c.event).where(spot_checks.c.week == week)
    has_text = (events.c.answer != "") | events.c.memo.is_not(None)
    eligible = select(events.c.id.label("event"), events.c.memo).where(
        events.c.time >= start, events.c.time < start + WEEK, has_text, ~events.c.refused, events.c.id.not_in(drawn)
    )
    with database.reading() as connection:
        had = len(connection.execute(drawn).all())
        chosen = connection.execute(eligible.order_by(func.random()).limit(size - had)).all() if had < size else []
    if chosen:
        with database.writing() as connection:
            room = max(size - len(connection.execute(drawn).all()), 0)
            # A memo may have been purged meanwhile.
            for row in connection.execute(
                eligible.where(events.c.id.in_([each.event for each in chosen[:room]]))
            ).all():
                connection.execute(spot_checks.insert().values(week=week, **row._asdict()))


def waiting(connection: Connection, user: User, most: int) -> Sequence[Row[Any]]:
    """The newest week first."""
    query = _readable_by(user).where(spot_checks.c.judged.is_(None))
    return connection.execute(query.order_by(spot_checks.c.week.desc(), spot_checks.c.event).limit(most)).all()


def sample(connection: Connection, user: User, event: str) -> Sample:
    user.must_be_attorney("judge a spot check")
    query = _readable_by(user).add_columns(events.c.question, events.c.answer).where(spot_checks.c.event == event)
    if not (row := connection.execute(query).first()):
        raise Missing("there is no such spot check")
    question, document = row.question, Document.from_text(row.answer or "")
    if row.memo:
        first = select(memos.c.question, versions.c.text, versions.c.layout).join_from(memos, versions)
        question, text, layout = connection.execute(first.where(memos.c.id == row.memo, versions.c.number == 1)).one()
        document = Document(text=text, page_starts=tuple(layout["page_starts"]))
    return Sample(row, question, document, scan(document, row.time.date(), builtin_corpus()))


def judge(database: Database, user: User, event: str, judgement_of: Callable[[int], str], missed: str) -> None:
    """`missed` has a line for each citation that the scanner did not find."""
    with database.reading() as connection:
        drawn = sample(connection, user, event)
    said = list(map(judgement_of, drawn.to_judge))
    if not all(each in JUDGEMENTS for each in said):
        raise CitegroundError("judge every citation; choose “no holding” where the answer only names it")
    lines = [_missed(line, drawn) for line in missed.splitlines() if line.strip()]
    row = drawn.row
    about = {"event": event, "memo": row.memo, "model": row.model, "query_type": row.query_type, "reporter": user.name}
    logged = [incident(Origin.SPOT_CHECK, Kind.MISSED, "The scanner missed it.", citation=x, **about) for x in lines]
    for citation in (each for number, each in drawn.to_judge.items() if judgement_of(number) == MISSTATED):
        words = {"citation": citation.text, "context": "".join(digest.context(drawn.document, citation, CONTEXT))}
        logged.append(incident(Origin.SPOT_CHECK, Kind.MISATTRIBUTED, "Its holding is misstated.", **words, **about))
    counts = {"accurate": said.count(ACCURATE), "misstated": said.count(MISSTATED)}
    counts |= {"found": len(drawn.citations), "missed": len(lines)}
    with database.writing() as connection:
        unjudged = spot_checks.update().where(spot_checks.c.event == event, spot_checks.c.judged.is_(None))
        if not connection.execute(unjudged.values(judge=user.name, judged=datetime.now(UTC), **counts)).rowcount:
            raise Conflict("this answer has been judged already")
        if logged:
            connection.execute(incidents.insert(), logged)
        append(connection, user.name, "spot-checked", memo=row.memo, model=row.model, event=event)


def weeks(connection: Connection, since: date) -> dict[date, Week]:
    sums = (func.coalesce(func.sum(spot_checks.c[name]), 0) for name in ("accurate", "misstated", "found", "missed"))
    query = select(spot_checks.c.week, func.count(), func.count(spot_checks.c.judged), *sums)
    rows = connection.execute(query.where(spot_checks.c.week >= since).group_by(spot_checks.c.week))
    return {
        week: Week(drawn, judged, Share(accurate, accurate + misstated), Share(found, found + missed))
        for week, drawn, judged, accurate, misstated, found, missed in rows
    }


def _readable_by(user: User) -> Select[Any]:
    shown = select(spot_checks, events.c.time, events.c.model, events.c.query_type).join_from(spot_checks, events)
    return shown.where(may_read(user, spot_checks.c.memo))


def _missed(line: str, drawn: Sample) -> str:
    """It must stand in the answer somewhere that the scanner has not marked."""
    words = paragraphs(" ".join(line.split()), "each missed citation", LONGEST_CITATION)
    pattern = r"[\s*_]*".join(map(re.escape, words.split()))
    places = [found.span() for found in re.finditer(pattern, drawn.document.text, re.IGNORECASE)]
    if not places:
        raise CitegroundError(f"“{words:.80}” is not in the answer; copy each missed citation from it")
    if all(any(start < each.end and each.start < end for each in drawn.citations) for start, end in places):
        raise CitegroundError(f"“{words:.80}” was found by the scanner; list only what is not marked")
    return words
