"""A weekly random sample of answers, in which an attorney looks for what the checker cannot see."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from math import ceil
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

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
from citeground.service.monitoring.visibility import may_read, some_attorney_may_read

ACCURATE, MISSTATED, NO_HOLDING = JUDGEMENTS = "accurate", "misstated", "none"
DAY, WEEK = timedelta(days=1), timedelta(days=7)
_HAS_TEXT = (events.c.answer != "") | events.c.memo.is_not(None)
_Place = tuple[int, int]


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

    @property
    def seen(self) -> str:
        """It changes with each judgement, so that a form can say which its sender had before them."""
        return str(self.row.judged.isoformat()) if self.row.judged else ""

    @property
    def holdings(self) -> dict[int, str | None]:
        """What was said of each citation to judge."""
        said = self.row.judgement["holdings"] if self.row.judgement else {}
        return {number: said.get(str(each.start)) for number, each in self.to_judge.items()}

    @property
    def missed(self) -> list[str]:
        places = self.row.judgement["missed"] if self.row.judgement else []
        return [" ".join(self.document.text[start:end].split()) for start, end in places]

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


def draw(database: Database, now: datetime, size: int) -> None:
    """This week's sample grows with the week, and last week's is filled from events that came late."""
    stranded = spot_checks.c.judged.is_(None), ~some_attorney_may_read(spot_checks.c.memo)
    with database.writing() as connection:
        connection.execute(spot_checks.delete().where(*stranded))
    this = monday_of(now.date())
    gone = (now - datetime.combine(this, time(), UTC)) / WEEK
    for week, share in (this - WEEK, size), (this, max(ceil(size * gone), 1)):
        with database.reading() as connection:
            chosen = _choose(connection, week, share)
        if chosen:
            with database.writing() as connection:
                # Another worker may have drawn meanwhile, or a memo been purged.
                again = _undrawn().where(events.c.id.in_(chosen)).limit(_room(connection, week, share))
                for row in connection.execute(again).all():
                    connection.execute(spot_checks.insert().values(week=week, **row._asdict()))


def _choose(connection: Connection, week: date, size: int) -> list[str]:
    """At random within each day. The days share the sample by their answers, so that the early ones get no more."""
    if not (room := _room(connection, week, size)):
        return []
    queued: list[tuple[float, str]] = []
    for start in (datetime.combine(week, time(), UTC) + number * DAY for number in range(WEEK.days)):
        that_day = events.c.time >= start, events.c.time < start + DAY
        if left := _count(connection, _undrawn().where(*that_day)):
            had = _count(connection, select(spot_checks.c.event).join_from(spot_checks, events).where(*that_day))
            ids = connection.execute(_undrawn().where(*that_day).order_by(func.random()).limit(room)).scalars()
            queued += [((had + place + 0.5) / (had + left), id) for place, id in enumerate(ids)]
    return [id for _, id in sorted(queued)[:room]]


def _undrawn() -> Select[Any]:
    eligible: list[ColumnElement[bool]] = [_HAS_TEXT, ~events.c.refused, some_attorney_may_read(events.c.memo)]
    return select(events.c.id.label("event"), events.c.memo).where(
        *eligible, events.c.id.not_in(select(spot_checks.c.event))
    )


def _room(connection: Connection, week: date, size: int) -> int:
    return max(size - _count(connection, select(spot_checks.c.event).where(spot_checks.c.week == week)), 0)


def _count(connection: Connection, query: Select[Any]) -> int:
    return connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()


def waiting(connection: Connection, user: User, most: int) -> Sequence[Row[Any]]:
    """The newest week first."""
    query = _readable_by(user).where(spot_checks.c.judged.is_(None))
    return connection.execute(query.order_by(spot_checks.c.week.desc(), spot_checks.c.event).limit(most)).all()


def lately_judged(connection: Connection, user: User, most: int) -> Sequence[Row[Any]]:
    query = _readable_by(user).where(spot_checks.c.judged.is_not(None))
    return connection.execute(query.order_by(spot_checks.c.judged.desc()).limit(most)).all()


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


def judge(
    database: Database, user: User, event: str, judgement_of: Callable[[int], str], missed: str, seen: str = ""
) -> None:
    """`missed` has a line for each citation that the scanner did not find. `seen` names the judgement to correct."""
    with database.reading() as connection:
        drawn = sample(connection, user, event)
    said = list(map(judgement_of, drawn.to_judge))
    if not all(each in JUDGEMENTS for each in said):
        raise CitegroundError("judge every citation; choose “no holding” where the answer only names it")
    lines = _each_once(missed, drawn)
    row = drawn.row
    about = {"event": event, "memo": row.memo, "model": row.model, "query_type": row.query_type, "reporter": user.name}
    logged = [incident(Origin.SPOT_CHECK, Kind.MISSED, "The scanner missed it.", citation=x, **about) for x in lines]
    for citation in (each for number, each in drawn.to_judge.items() if judgement_of(number) == MISSTATED):
        words = {"citation": citation.text, "context": "".join(digest.context(drawn.document, citation, CONTEXT))}
        logged.append(incident(Origin.SPOT_CHECK, Kind.MISATTRIBUTED, "Its holding is misstated.", **words, **about))
    counts = {"accurate": said.count(ACCURATE), "misstated": said.count(MISSTATED)}
    counts |= {"found": len(drawn.citations), "missed": len(lines)}
    holdings = {str(each.start): judgement_of(number) for number, each in drawn.to_judge.items()}
    values = counts | {"judgement": {"holdings": holdings, "missed": sorted(lines.values())}}
    with database.writing() as connection:
        as_seen = spot_checks.update().where(spot_checks.c.event == event, spot_checks.c.judged == row.judged)
        saving = as_seen.values(judge=user.name, judged=datetime.now(UTC), **values)
        if seen != drawn.seen or not connection.execute(saving).rowcount:
            raise Conflict("this answer has been judged since the page was opened; look at that judgement first")
        _log(connection, event, logged)
        append(connection, user.name, "spot-checked", memo=row.memo, model=row.model, event=event, **counts)


def _log(connection: Connection, event: str, faults: list[dict[str, object]]) -> None:
    """A correction withdraws the open incidents that it no longer finds, and repeats none."""
    new = {(each["citation"], each["context"]): each for each in faults}
    earlier = select(incidents).where(incidents.c.origin == Origin.SPOT_CHECK, incidents.c.event == event)
    for row in connection.execute(earlier).all():
        if not new.pop((row.citation, row.context), None) and not row.resolved:
            connection.execute(incidents.delete().where(incidents.c.id == row.id))
    if new:
        connection.execute(incidents.insert(), list(new.values()))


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
    return shown.where(may_read(user, spot_checks.c.memo), _HAS_TEXT)


def _each_once(missed: str, drawn: Sample) -> dict[str, _Place]:
    """Lines that point to the same words of the answer are one citation, however they are typed."""
    found: dict[str, _Place] = {}
    taken: list[_Place] = []
    lines = dict.fromkeys(" ".join(line.split()) for line in missed.splitlines() if line.strip())
    for line in sorted(lines, key=len, reverse=True):
        places = _unmarked_places(paragraphs(line, "each missed citation", LONGEST_CITATION), drawn)
        if free := [place for place in places if not _overlaps(place, taken)]:
            found[" ".join(drawn.document.text[slice(*free[0])].split())] = free[0]
            taken += free
    return found


def _unmarked_places(words: str, drawn: Sample) -> list[_Place]:
    pattern = r"(?<![^\W_])" + r"[\s*_]*".join(map(re.escape, words.split())) + r"(?![^\W_])"
    places = [found.span() for found in re.finditer(pattern, drawn.document.text, re.IGNORECASE)]
    if not places:
        raise CitegroundError(f"“{words:.80}” is not in the answer; copy each missed citation from it")
    marked = [(each.start, each.end) for each in drawn.citations]
    if not (unmarked := [place for place in places if not _overlaps(place, marked)]):
        raise CitegroundError(f"“{words:.80}” was found by the scanner; list only what is not marked")
    return unmarked


def _overlaps(place: _Place, others: Sequence[_Place]) -> bool:
    return any(place[0] < end and start < place[1] for start, end in others)
