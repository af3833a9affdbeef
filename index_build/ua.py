"""Ukraine: acts, their articles, and when each was in force.

An act's articles come from the best source that has them: the Rada's own text, then dated editions,
then a catalogue that drops articles and so can only confirm.
"""

import gzip
import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from citeground.corpus.sources.rada.edition import ceiling
from citeground.corpus.sources.rada.page import RadaAct, article_order, read_rada_html
from citeground.corpus.sources.rada.periods import as_table_ends_it, table_period
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, KnownAct, whole_act
from citeground.jurisdictions.ua.law_numbers import database_number, match_number, official_number
from citeground.model.authority import Act, Completeness, Coverage, Enactment, Period, Provenance, Provision
from citeground.model.citation import Kind
from citeground.model.facts import Fact
from index_build import ua_constitutional_court
from index_build.rows import Row, read_rows
from index_build.ua_outlines import VERSIONS, outlines
from index_build.ua_periods import Timelines, brought_up_to_date, from_editions
from index_build.ua_status import RECALLED, REPEALS, with_status

RADA = Provenance(
    id="ua-rada",
    title="Verkhovna Rada, texts of the codes",
    origin="https://zakon.rada.gov.ua, via github.com/Revagee/legalassistant",
    as_of=date(2025, 9, 22),
    may_accuse=True,
)
EDITIONS = Provenance(
    id="ua-editions",
    title="Verkhovna Rada, dated editions",
    origin="https://zakon.rada.gov.ua, via github.com/skivol/ukrainian-laws-in-time",
    as_of=date(2022, 10, 10),
    may_accuse=True,
)
CATALOG = Provenance(
    id="ua-catalog",
    title="Verkhovna Rada, catalogue of acts (does not record repeal)",
    origin="https://zakon.rada.gov.ua, via github.com/Ansvar-Systems/Ukrainian-law-mcp",
    as_of=date(2026, 2, 1),
    may_accuse=False,
)
TABLE = Provenance(
    id="ua-acts-table",
    title="citeground's table of Ukrainian codes, laws and treaties",
    origin="citeground/jurisdictions/ua/acts.toml",
    as_of=date(2025, 9, 22),
    may_accuse=True,
)
NOTES = Provenance(
    id="ua-notes",
    title="Verkhovna Rada, laws named in the texts and notes of other acts",
    origin="https://zakon.rada.gov.ua",
    as_of=date(2026, 2, 1),
    may_accuse=False,
)
# The Tax Code has gained dozens of articles since its last edition here.
_OLDEST_WHOLE_LIST = date(2019, 1, 1)

INPUTS = {
    RADA: ("ua/rada_html/*.htm.gz",),
    EDITIONS: ("ua/editions.jsonl.xz", VERSIONS),
    CATALOG: ("ua/acts_catalog_2026.jsonl.xz",),
    TABLE: (),
    NOTES: ("ua/law_numbers_dates.jsonl.xz",),
    REPEALS: ("ua/other_acts_2026.jsonl.xz", "ua/article_versions.jsonl.xz"),
    RECALLED: (),
    **ua_constitutional_court.INPUTS,
}


@dataclass
class _Holdings:
    """What the data sets have of one act, which the Rada may have split into several documents."""

    pages: dict[str, RadaAct] = field(default_factory=dict)
    editions: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))
    listings: list[Row] = field(default_factory=list)
    linked_title: str | None = None
    """What the codes call it. The catalogue leaves many laws untitled."""
    noted: date | None = None
    """The day of its adoption, where the notes of other acts agree on one."""


def facts(data: Path) -> Iterator[Fact]:
    holdings: dict[str, _Holdings] = defaultdict(_Holdings, {number: _Holdings() for number in KNOWN_ACTS})
    for path in sorted(data.glob(INPUTS[RADA][0])):
        page = read_rada_html(gzip.decompress(path.read_bytes()).decode())
        holdings[whole_act(page.number)].pages[page.number] = page
        for number, title in page.linked_laws.items():
            holdings[whole_act(number)].linked_title = title
    for row in sorted(read_rows(data / INPUTS[EDITIONS][0]), key=lambda row: row["edition"]):
        if row["text_available"]:
            holdings[whole_act(row["nreg"])].editions[row["nreg"]].append(row)
    for row in read_rows(data / INPUTS[CATALOG][0]):
        holdings[whole_act(row["nreg"])].listings.append(row)
    for row in read_rows(data / INPUTS[NOTES][0]):
        day, written = date.fromisoformat(row["date"]), match_number(row["number"], 0)
        if written and (noted := database_number(written, day)) and "other_dates" not in row:
            holdings[whole_act(noted)].noted = day
    linked = {number for number, held in holdings.items() if held.linked_title}
    acts = with_status({number: _act(number, held) for number, held in holdings.items()}, _texts(data), linked)
    for number, held in sorted(holdings.items()):
        yield acts[number]
        yield from _adoption(number, held)
        yield from _articles(number, held)
    yield from outlines(data, INPUTS[RADA][0], RADA, EDITIONS)
    yield from ua_constitutional_court.facts(data)


def _texts(data: Path) -> Iterator[tuple[str, str]]:
    for row in read_rows(data / INPUTS[REPEALS][0]):
        yield from ((whole_act(row["nreg"]), provision["content"]) for provision in row["provisions"])
    for row in read_rows(data / INPUTS[REPEALS][1]):
        if "чинність" in row["text"]:
            yield whole_act(row["nreg"]), row["text"]
    for path in sorted(data.glob(INPUTS[RADA][0])):
        number = path.name.removesuffix(".htm.gz").replace("_", "/").replace("vr", "вр")
        yield whole_act(number), html.unescape(re.sub("<[^>]+>", "", gzip.decompress(path.read_bytes()).decode()))


def _adoption(number: str, held: _Holdings) -> Iterator[Enactment]:
    """It is kept apart from the act's period, which a later source may start on the day of its coming into force."""
    if known := KNOWN_ACTS.get(number):
        day, source = known.adopted, TABLE
    elif held.listings and (issued := held.listings[0]["issued_date"]):
        day, source = date.fromisoformat(issued), CATALOG
    elif held.noted:
        day, source = held.noted, NOTES
    else:
        return
    yield Enactment(key=f"ua:{number}", parallel="", enacted=day, source=source)


def _act(number: str, held: _Holdings) -> Act:
    key = f"ua:{number}"
    if known := KNOWN_ACTS.get(number):
        return Act(key=key, title=known.title, source=TABLE, period=table_period(known))
    listing = held.listings[0] if held.listings else {}
    issued = listing.get("issued_date")
    period = Period(start=date.fromisoformat(issued) if issued else held.noted)
    if editions := next(iter(held.editions.values()), None):
        return Act(key=key, title=editions[-1]["title"], source=_editions_source(held), period=period)
    title = listing.get("title") or held.linked_title or listing.get("title_derived")
    title = " ".join((title or f"№ {official_number(number)}").split())
    return Act(key=key, title=title, source=CATALOG if listing else NOTES, period=period)


def _editions_source(held: _Holdings) -> Provenance:
    """Acts were collected on different days, so each is vouched for only up to its last edition."""
    return replace(EDITIONS, as_of=min(date.fromisoformat(rows[-1]["edition"]) for rows in held.editions.values()))


def _articles(number: str, held: _Holdings) -> Iterator[Fact]:
    known = KNOWN_ACTS.get(number)
    timelines, source = _timelines(known, held)
    # A complete list is as of its own date; the catalogue is later, and may know newer articles.
    later = Period(start=source.as_of) if timelines else Period()
    listed = {article: [later] for article in _listed(known, held, timelines)}
    for article, periods in sorted((listed | timelines).items(), key=lambda item: article_order(item[0])):
        if known:
            periods = [*periods[:-1], as_table_ends_it(known, article, periods[-1])]
        holder = source if article in timelines else CATALOG
        yield Provision(key=f"ua:{number}/{article}", source=holder, periods=tuple(periods))
    if timelines:
        is_outgrown = source.as_of < _OLDEST_WHOLE_LIST and bool(known and known.names and not known.until)
        yield Coverage(
            collection=f"ua:{number}",
            completeness=Completeness.PARTIAL if is_outgrown else Completeness.COMPLETE,
            source=source,
            since=known and known.renumbered,
            ceiling=ceiling(known, timelines, is_current=source.id == RADA.id),
            lists_former=source is TABLE or _has_every_edition(known, held),
        )
    elif listed:
        yield Coverage(collection=f"ua:{number}", completeness=Completeness.PARTIAL, source=CATALOG)


def _timelines(known: KnownAct | None, held: _Holdings) -> tuple[Timelines, Provenance]:
    if known and known.kind is Kind.TREATY and known.last_article:
        return {str(article): [Period()] for article in range(1, known.last_article + 1)}, TABLE
    timelines: Timelines = {}
    for document in sorted({*held.editions, *held.pages}):
        editions = held.editions.get(document, [])
        part = from_editions(editions)
        if page := held.pages.get(document):
            part = brought_up_to_date(part, date.fromisoformat(editions[-1]["edition"]) if editions else None, page)
        timelines |= part
    if held.pages:
        return timelines, replace(RADA, as_of=min(page.saved or page.edition for page in held.pages.values()))
    return timelines, _editions_source(held) if timelines else CATALOG


def _listed(known: KnownAct | None, held: _Holdings, timelines: Timelines) -> set[str]:
    """The catalogue's articles, less those that an act merely quotes from the acts it amends."""
    articles: set[str] = set()
    for listing in held.listings:
        sections = set(listing["sections"]) - {"0"}
        is_amending = (listing["title"] or listing["title_derived"] or "").startswith("Про внесення")
        if known or (not is_amending and sections & {"1", "2", "3"}):
            articles |= sections
    if timelines:
        return {article for article in articles if "-" in article and article.split("-")[0] in timelines}
    return articles if known else _without_strays(articles)


def _without_strays(articles: set[str]) -> set[str]:
    """Drop numbers that lie far beyond the act's own run of articles."""
    last = 0
    for base in sorted({article_order(article)[0] for article in articles}):
        if base - last > 20:
            break
        last = base
    return {article for article in articles if article_order(article)[0] <= last}


def _has_every_edition(known: KnownAct | None, held: _Holdings) -> bool:
    """Only a run of editions from the act's first day shows the articles that left no trace."""
    adopted = known.start.isoformat() if known else next((row["issued_date"] for row in held.listings), None)
    return bool(held.editions and adopted) and all(rows[0]["edition"] <= adopted for rows in held.editions.values())
