"""Make one part of the corpus from each title, with the amendments that its source credits name."""

import logging
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import chain
from pathlib import Path, PurePosixPath

from citeground.corpus.sources.federal_lists import (
    Entry,
    code_entries,
    code_source,
    listed_facts,
    rule_entries,
    rules_source,
)
from citeground.corpus.sources.releases import Release, newest
from citeground.corpus.sources.uslm.title import Title, Unit, completeness, read_title
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.documents.tables.packed import patterns, reporting_damage, unpacked
from citeground.model.authority import Completeness, Period, Provenance, Text, TextKind
from citeground.model.errors import CorpusError
from citeground.model.facts import Fact
from citeground.model.history import Revision, RevisionKind

_log = logging.getLogger("citeground")

_Listed = Sequence[tuple[Entry, Unit]]
# Aug. 10, 1973    Sept. 1, 1948
_DATE = re.compile(r"(?P<effective>eff\. )?(?P<month>[A-Z][a-z]{2})[a-z]*\.? (?P<day>[0-9]{1,2}), (?P<year>[0-9]{4})")
_LAW = re.compile(r"Pub\. L\. [0-9]+[-–][0-9]+")
_CHAPTER = re.compile(r"ch\. [0-9]+")
# "June 25, 1948, ch. 646, § 5, as added Pub. L. 96-1, …": the section dates from the second law.
_ADDED = re.compile(r"\b(?:as added|Added)\b")
# Only the section's number in its own act changed.
_ONLY_RENUMBERED = re.compile(r"\s*renumbered\b(?!.*amended)")


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    files = files_in(paths, *patterns(".xml"), "*.zip")
    return newest((_release(place, title, run) for path in files for place, title in _titles(path, run)), run)


def _titles(path: Path, run: ImportRun) -> Iterator[tuple[str, Title]]:
    if path.suffix.lower() != ".zip":
        with unpacked(path, run.advance) as file:
            yield str(path), read_title(file, str(path))
        return
    with reporting_damage(path), zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if PurePosixPath(member.filename.lower()).match("[!.]*.xml")]
        if not members:
            raise CorpusError(f"{path}: holds no XML; download the title in that format")
        for member in members:
            place = f"{path}, {member.filename}"
            try:
                opened = archive.open(member)
            except RuntimeError as error:  # A password, or a compression that Python lacks.
                raise CorpusError(f"{place}: cannot be unzipped; unzip it yourself and import the XML") from error
            with opened:
                yield place, read_title(opened, place)
            run.advance(member.compress_size)


def _release(place: str, title: Title, run: ImportRun) -> Release:
    number = re.fullmatch(r"0*([0-9]{1,2})([aA]?)", title.outline.findtext("meta/docNumber", "").strip())
    if not number:
        raise CorpusError(f"{place}: does not say which title it is; nothing was imported")
    is_appendix, as_of = bool(number[2]), _date(place, title, run)
    name = f"{number[1]} U.S.C." + (" app." if is_appendix else "")
    sections = [
        (e, unit) for unit in title.sections for e in code_entries(name, unit.numbers, unit.status, unit.heading)
    ]
    if is_appendix:
        return Release(place, as_of, Part(name, _appendix_facts(place, sections, title.rules, as_of)))
    if not sections:
        raise CorpusError(f"{place}: has no sections; nothing was imported")
    extent = completeness(title.outline)
    for unit in title.sections:
        if not unit.numbers:
            run.reject(f"{place}, {unit.heading or 'a section'}", "has no number, so the title counts as incomplete")
            extent = Completeness.PARTIAL
    if extent is Completeness.PARTIAL:
        _log.warning("%s: does not show itself to be all of %s, so a section that it lacks is not flagged", place, name)
        name = f"{name}, from § {sections[0][0].number}"
    return Release(place, as_of, Part(name, _facts(sections, code_source(as_of), extent)))


def _date(place: str, title: Title, run: ImportRun) -> date:
    stated = title.outline.findtext("meta/created") or title.outline.findtext("meta/processedDate") or ""
    try:
        return date.fromisoformat(stated.strip()[:10])
    except ValueError:
        if run.as_of:
            return run.as_of
        raise CorpusError(f"{place}: has no date; give that of its release with --as-of YYYY-MM-DD") from None


def _appendix_facts(place: str, sections: _Listed, rules: Sequence[Unit], as_of: date) -> Iterator[Fact]:
    """An appendix has several acts that each number from 1, so a number there cannot tell which is meant."""
    numbered = [rule for rule in rules if rule.numbers]
    known = [(e, numbered[index]) for index, e in rule_entries((r.under, r.numbers, r.heading) for r in numbered)]
    if left := len(rules) - len(known):
        _log.warning("%s: left out %d supplemental and other rules, whose citations are not read", place, left)
    source = replace(code_source(as_of), id="us-code-appendix", title="United States Code, appendix", may_accuse=False)
    return chain(
        _facts(sections, source, Completeness.PARTIAL), _facts(known, rules_source(as_of), Completeness.PARTIAL)
    )


def _facts(listed: _Listed, source: Provenance, extent: Completeness) -> Iterator[Fact]:
    yield from listed_facts((entry for entry, _ in listed), source, extent)
    for entry, unit in listed:
        if entry.period == Period():
            yield Text(of=entry.key, kind=TextKind.PROVISION, body=unit.body, source=source)
            yield from revisions(entry.key, unit.credit, source) if source.may_accuse else ()


def revisions(key: str, credit: str, source: Provenance) -> Iterator[Revision]:
    """A credit has the day on which a law was approved; only that of a court rule has the day of effect."""
    for place, entry in enumerate(credit.split(";")):
        entry = _ADDED.split(entry)[-1]
        dates = list(_DATE.finditer(entry))
        effective = next((each for each in dates if each["effective"]), None)
        if dates and not _ONLY_RENUMBERED.match(entry) and (day := _day(effective or dates[0])):
            kind = RevisionKind.AMENDED if place or "As amended" in entry else RevisionKind.ENACTED
            yield Revision(key=key, kind=kind, by=_act(entry, dates[0][0]), on=day, source=source)


def _act(entry: str, approved: str) -> str:
    if law := _LAW.search(entry):
        return law[0].replace("–", "-")
    chapter = _CHAPTER.search(entry)
    return f"the Act of {approved}, {chapter[0]}" if chapter else f"the amendment of {approved.removeprefix('eff. ')}"


def _day(written: re.Match[str]) -> date | None:
    try:
        return datetime.strptime(" ".join(written.group("month", "day", "year")), "%b %d %Y").date()
    except ValueError:
        return None
