"""US citations that fixed facts rule out: no such series, volume, title, section or court."""

import re
from collections.abc import Iterator
from datetime import date

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.impossibility import doubtful, impossible
from citeground.jurisdictions.pins import LONGEST_OPINION
from citeground.jurisdictions.us.courts import Court, Level, court_by_id, court_written_as
from citeground.jurisdictions.us.pins import SECTION_AND_CLAUSE
from citeground.jurisdictions.us.reporters import Edition, edition_written_as, editions, split_reporter_key
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.citation import Citation, Kind
from citeground.model.dates import within_a_year
from citeground.model.language import phrase
from citeground.model.observation import Observation

_TITLE = re.compile(r"us:([0-9]+) (U\.S\.C\.|C\.F\.R\.) ")
_LAST_TITLE = {"U.S.C.": 54, "C.F.R.": 50}
_PUBLIC_LAW = re.compile(r"us:Pub\. L\. ([0-9]+)-")
# The Federal Register began in 1936. Since 1938 the Statutes at Large have had one volume a year.
_YEAR_OF_VOLUME_ZERO = {"Fed. Reg.": 1935, "Stat.": 1886}
_FIRST_CONGRESS = 1789
_FIRST_YEAR = {"ca10": 1929, "ca11": 1981, "cafc": 1982}
_WELL_CATALOGUED_SINCE = 1980
_VOLUMES_IN_A_SERIES = 999
# A volume can print a decision that is some years old.
_YEARS_BEFORE, _YEARS_AFTER = 4, 2
# No volume of a well-known series comes near these pages.
_MOST_PAGES = {"S. Ct.": 4000, "L. Ed.": 2500, "L. Ed. 2d": 2500, "Fed. Reg.": 120_000}
_MOST_PAGES_OF_OTHERS = 2000
# A trial court's findings can fill most of a volume.
_LONGEST_FINDINGS = 999
# Ga.    Ohio St.    Cal. Rptr.    Mass. App. Ct.
_STATE_REPORTS = re.compile(r"(?P<state>.+?)(?: (?:App|St|Super|Rptr|Commw|Ct|Ch|Crim)\.)*")
# Before then, some reporters' own names were those of states.
_STATE_NAMES_SINCE = 1900


def impossibilities(citation: Citation, today: date) -> Iterator[Observation]:
    keys = [key.replace(":? ", ":") for key in (citation.key or "", *citation.parallel)]
    if citation.kind is Kind.CASE:
        for key in keys:
            if address := split_reporter_key(key):
                yield from _reporter(citation, address[0], address[1], today)
                yield from _page(*address)
        yield from _court_and_year(citation, today)
    elif citation.kind is Kind.CONSTITUTION:
        yield from _section_and_clause(keys[0].removeprefix("us:U.S. Const. "), citation.pin or "")
    else:
        yield from _enactment(keys[0], today)


def longest_decision(key: str) -> int:
    return _LONGEST_FINDINGS if " F. Supp." in key else LONGEST_OPINION


def _page(volume: int, series: str, page: str) -> Iterator[Observation]:
    table, edition = own_table("reporters"), editions().get(series)
    is_well_known = series in table["last_volume"] or series in table["running"] or series in _MOST_PAGES
    is_official = edition and edition.cite_type == "state" and _state_of(edition)
    most = _MOST_PAGES.get(series, _MOST_PAGES_OF_OTHERS)
    if (is_well_known or is_official) and volume < _FIRST_CONGRESS and page.isdecimal() and int(page) > most:
        yield doubtful(
            phrase("No volume of {series} runs to page {page}", series=series, page=page),
            phrase("check the page"),
            below_page=most,
        )


def _state_of(edition: Edition) -> str | None:
    """The state whose own reports these are."""
    found = _STATE_REPORTS.fullmatch("N.Y." if edition.family in ("N.Y.S.", "Misc.") else edition.family)
    own = court_written_as(found["state"]) if found and squash(found["state"]) in states() else None
    court = court_by_id(edition.court or own or "")
    return court.location if court and court.level is Level.STATE else None


def _enactment(key: str, today: date) -> Iterator[Observation]:
    if (title := _TITLE.match(key)) and not 0 < int(title[1]) <= (last := _LAST_TITLE[title[2]]):
        yield impossible(
            phrase(
                "The {title} has no title {other_title}: its titles run from 1 to {last}",
                title=title[2],
                other_title=title[1],
                last=last,
            ),
            last_title=last,
        )
    if (law := _PUBLIC_LAW.match(key)) and int(law[1]) > (congress := (today.year - _FIRST_CONGRESS) // 2 + 1):
        yield impossible(
            phrase(
                "Congress number {law} has not met: the present one is number {congress}", law=law[1], congress=congress
            ),
            congress=congress,
        )
    if (address := split_reporter_key(key)) and address[1] in _YEAR_OF_VOLUME_ZERO:
        volume, series, page = address
        yield from _page(volume, series, page)
        if volume > (last := today.year - _YEAR_OF_VOLUME_ZERO[series]):
            yield impossible(
                phrase(
                    "There is no volume {volume} of {series}: this year's is {last}",
                    volume=volume,
                    series=series,
                    last=last,
                ),
                last_volume=last,
            )


def _section_and_clause(part: str, pin: str) -> Iterator[Observation]:
    """Only suspect, since a footnote's mark can run into the number. Writers divide a lone paragraph as they please."""
    place = SECTION_AND_CLAUSE.match(pin)
    if place and int(place[1]) > 1 and part in own_table("constitution")["undivided"]:
        yield doubtful(
            phrase(
                "U.S. Const. {part} has no section {place}: it is not divided into sections", part=part, place=place[1]
            ),
            last_section=0,
        )
    if not place or not (sections := own_table("constitution").get(part)):
        return
    section, clause = int(place[1]), int(place[2] or 1)
    if not 0 < section <= len(sections):
        yield doubtful(
            phrase(
                "U.S. Const. {part} has no section {section}: its last is {count}",
                part=part,
                section=section,
                count=len(sections),
            ),
            last_section=len(sections),
        )
    elif 1 < (last := sections[section - 1]) < clause:
        yield doubtful(
            phrase(
                "U.S. Const. {part}, § {section} has no clause {clause}: its last is {last}",
                part=part,
                section=section,
                clause=clause,
                last=last,
            ),
            last_clause=last,
        )


def _reporter(citation: Citation, volume: int, name: str, today: date) -> Iterator[Observation]:
    edition = editions().get(name) or edition_written_as(name)
    if edition is None:
        # Old and foreign reports that we do not know are many, and real.
        if volume < _FIRST_CONGRESS and "." in name and (citation.year or 0) >= _WELL_CATALOGUED_SINCE:
            yield doubtful(
                phrase("“{name}” is no reporter that we know", name=name),
                phrase("check the abbreviation and find the case"),
                reporter=name,
            )
    elif not edition.is_real:
        yield _no_such_series(edition, citation.year)
    elif volume > _FIRST_CONGRESS and (edition.is_database or edition.cite_type == "neutral"):
        yield from _year_as_volume(citation, volume, edition, today)
    else:
        yield from _volume(volume, edition, today)
        yield from _years(citation.year, edition)
        if citation.court and (court := court_by_id(citation.court)):
            yield from _court_in_reporter(court, edition)
            yield from _court_in_state_reports(citation, court, edition) if volume < _FIRST_CONGRESS else ()


def _no_such_series(edition: Edition, year: int | None) -> Observation:
    table = own_table("reporters")
    family = [other for other in editions().values() if other.family == edition.family]
    latest = max(family, key=lambda other: other.series, default=edition)
    fact = phrase(
        "There is no reporter “{name}”: the latest series is “{latest_name}”",
        name=edition.name,
        latest_name=latest.name,
    )
    reached = _reach(latest.name, year or 0)
    could_have_begun = edition.series == latest.series + 1 and (year or 0) > table["as_of"]
    is_doubtful = could_have_begun and (reached is None or reached >= _VOLUMES_IN_A_SERIES)
    # Of minor reporters, reporters-db does not list every series.
    is_well_known = any(
        other.name in table["last_volume"] or other.name in table["running"] or other.court for other in family
    )
    return (impossible if is_well_known and not is_doubtful else doubtful)(fact, latest_series=latest.name)


def _reach(name: str, year: int) -> int | None:
    """The highest volume that a running series can have by the end of `year`."""
    table = own_table("reporters")
    running = table["running"].get(name)
    return running and running["volume"] + running["per_year"] * max(0, year - table["as_of"])  # type: ignore[no-any-return]


def _volume(volume: int, edition: Edition, today: date) -> Iterator[Observation]:
    last = own_table("reporters")["last_volume"].get(edition.name)
    if volume == 0 or (last and volume > last):
        ending = phrase(": the series ended at volume {last}", last=last) if last and volume else ""
        yield impossible(
            phrase("There is no volume {volume} of {name}{ending}", volume=volume, name=edition.name, ending=ending),
            last_volume=last,
        )
    elif (reach := _reach(edition.name, today.year)) and volume > reach:
        yield impossible(
            phrase(
                "{name} has not reached volume {volume}: it is still below {number}",
                name=edition.name,
                volume=volume,
                number=reach + 1,
            ),
            below_volume=reach + 1,
        )


def _year_as_volume(citation: Citation, volume: int, edition: Edition, today: date) -> Iterator[Observation]:
    if volume > today.year:
        yield impossible(
            phrase(
                "“{volume} {name}” would be a decision of {volume}, which is still to come",
                volume=volume,
                name=edition.name,
            ),
            year=volume,
        )
    elif citation.year and not within_a_year(citation.year, volume):
        yield doubtful(
            phrase(
                "“{volume} {name}” numbers decisions of {volume}, not {year}",
                volume=volume,
                name=edition.name,
                year=citation.year,
            ),
            phrase("check both"),
            year=volume,
        )


def _years(year: int | None, edition: Edition) -> Iterator[Observation]:
    if not year or not (span := own_table("reporters")["years"].get(edition.name)):
        return
    first, last = span[0], span[1] if len(span) > 1 else None
    if year < first - _YEARS_BEFORE or (last and year > last + _YEARS_AFTER):
        years = (
            phrase("from {first} to {last}", first=first, last=last) if last else phrase("since {first}", first=first)
        )
        yield doubtful(
            phrase("{name} reports decisions {years}, not of {year}", name=edition.name, years=years, year=year),
            phrase("check the series and the year"),
            first_year=first,
            last_year=last,
        )


def _court_in_reporter(court: Court, edition: Edition) -> Iterator[Observation]:
    table = own_table("reporters")
    region = table["regions"].get(edition.family)
    is_federal = court.level in (Level.SUPREME, Level.CIRCUIT, Level.DISTRICT)
    said = (
        phrase("{name} does not report decisions of the {court_name}", name=edition.name, court_name=court.name),
        phrase("check the reporter and the court"),
    )
    if court.level in table["never_prints"].get(edition.name, ()):
        # Some styles add the state that a federal case came from, so a state alone proves nothing.
        yield (impossible if is_federal else doubtful)(*said, court=court.id)
    elif region and (is_federal or (court.level is Level.STATE and court.location not in region)):
        yield doubtful(*said, court=court.id, states=region)


def _court_in_state_reports(citation: Citation, court: Court, edition: Edition) -> Iterator[Observation]:
    if (citation.year or _STATE_NAMES_SINCE) < _STATE_NAMES_SINCE or not (state := _state_of(edition)):
        return
    is_federal = court.level in (Level.CIRCUIT, Level.DISTRICT) and f" {edition.name} " in (citation.key or "")
    if is_federal or (court.level is Level.STATE and court.location != state):
        fact = phrase(
            "{name} reports the courts of {state}, not the {court_name}",
            name=edition.name,
            state=state,
            court_name=court.name,
        )
        yield doubtful(fact, phrase("check the reporter and the court"), court=court.id, states=[state])


def _court_and_year(citation: Citation, today: date) -> Iterator[Observation]:
    year, court = citation.year, citation.court or ""
    if year and year > today.year and not (citation.key or "").startswith(f"us:{year} "):
        yield impossible(phrase("The year {year} is still to come", year=year), year=year)
    if re.fullmatch(r"ca[0-9]+", court) and not court_by_id(court):
        yield impossible(
            phrase("There is no circuit numbered {court}: the numbered circuits end at the Eleventh", court=court[2:]),
            court=court,
        )
    elif year and year < _FIRST_YEAR.get(court, 0) and (known := court_by_id(court)):
        yield impossible(
            phrase(
                "The {name} was created in {first_year}, so decided nothing in {year}",
                name=known.name,
                first_year=_FIRST_YEAR[court],
                year=year,
            ),
            court=court,
        )
