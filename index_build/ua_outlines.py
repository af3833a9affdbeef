"""Ukraine: the parts and points of each article, and the sections, chapters and final provisions of each code."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from citeground.corpus.sources.rada.page import RadaAct, read_rada_html
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, whole_act
from citeground.jurisdictions.ua.outlines import CHAPTER, FINAL_PROVISIONS, POINT, SECTION
from citeground.jurisdictions.ua.pins import normal_pin
from citeground.model.authority import Outline, Presence, Provenance, Subdivision
from citeground.model.citation import Kind
from citeground.model.dates import DATE, read_date
from index_build.rows import Row, read_rows

VERSIONS = "ua/article_versions.jsonl.xz"

_NUMBER = r"[0-9]{1,3}(?: ?- ?[0-9]{1,2})?"
_ARTICLE = re.compile(r"[СC]таття\s*([0-9]{1,4}(?: ?- ?[0-9]{1,2}){0,2})\s*(?:\.|$)")
_PART = re.compile(rf"({_NUMBER}) ?\.(?![0-9])")
_POINT = re.compile(rf"({_NUMBER}|[а-яіїєґ](?:-[0-9])?) ?\)")
_DOTTED = re.compile(rf"({_NUMBER}(?: ?\.{_NUMBER})+)")
_DIVISION = re.compile(r"(розділ|глава)\s*((?:[0-9]+|[IVXLІХ]+)(?: ?- ?\w{1,2})?)\b", re.IGNORECASE)
_FINAL = re.compile(r"(?:(?:розділ|глава)\s+[\w-]+\.?\s*)?(?:прикінцев|перехідн|заключн)і\s.{0,20}положення\W*$", re.I)
_NOTE = re.compile(r"\{[^{}]*\}")
_REMOVED = re.compile(r"\{ ?((?:Пункт|Частин|Глав|Розділ)\w* [^{};]{1,60}?) (?:виключено|втрати)")
_RESTATED_DIVISION = re.compile(r"\{ ?(Глав|Розділ|Книг|Параграф|Підрозділ)[^{}]* редакції")
_ABOUT_A_DIVISION = re.compile(r"\{(?![^{}]*татт)[^{}]*(?:[Гг]лав|[Рр]озділ)")
_DATE = re.compile(DATE, re.VERBOSE)
_LATIN = str.maketrans("ІХ", "IX", " ")
# A note gives the day on which a law was passed. One that rewrites an article may take effect long after.
_USUAL_DELAY, _LONGEST_DELAY = timedelta(days=180), timedelta(days=730)

_Parts = dict[tuple[str, ...], Presence]


def outlines(data: Path, pages: str, rada: Provenance, editions: Provenance) -> Iterator[Outline]:
    acts: dict[str, list[RadaAct]] = defaultdict(list)
    for path in sorted(data.glob(pages)):
        page = read_rada_html(gzip.decompress(path.read_bytes()).decode())
        acts[whole_act(page.number)].append(page)
    for number, documents in acts.items():
        source = replace(rada, as_of=min(page.saved or page.edition for page in documents))
        yield from _of_a_code(number, documents, source)
    yield from _of_editions((row for row in read_rows(data / VERSIONS) if whole_act(row["nreg"]) not in acts), editions)


def _of_editions(rows: Iterable[Row], source: Provenance) -> Iterator[Outline]:
    """These end years ago, so they only confirm, except for the Constitution, which is seldom amended."""
    latest = {(whole_act(row["nreg"]), row["article"]): row for row in sorted(rows, key=lambda row: row["valid_from"])}
    ends = {act: row["valid_from"] for (act, _), row in sorted(latest.items(), key=lambda item: item[1]["valid_from"])}
    for (act, article), row in sorted(latest.items()):
        if row["valid_to"] or row["excluded"]:
            continue
        is_whole = act in KNOWN_ACTS and KNOWN_ACTS[act].kind is Kind.CONSTITUTION
        lines = row["text"].splitlines()
        # The Constitution's articles have no titles, so their first line is a part.
        parts = article_parts([_ARTICLE.sub("", lines[0]).strip(), *lines[1:]] if is_whole else lines[1:])
        yield Outline(
            key=f"ua:{act}/{article}",
            parts=_listed(parts if is_whole else {p: it for p, it in parts.items() if it is Presence.PRESENT}),
            source=replace(source, as_of=date.fromisoformat(ends[act])),
            since=date.fromisoformat(row["valid_from"]),
            is_whole=is_whole,
        )


@dataclass
class _Article:
    lines: list[str] = field(default_factory=list)
    divisions: list[list[str]] = field(default_factory=list)
    """For each division that holds it, the notes that rewrote that division."""


def _of_a_code(number: str, pages: Sequence[RadaAct], source: Provenance) -> Iterator[Outline]:
    known = KNOWN_ACTS.get(number)
    first = [day for day in (known and known.start, known and known.renumbered) if day]
    for page in pages:
        articles = _articles(page.paragraphs)
        for each in page.articles:
            if each.text and (article := articles.get(each.number)):
                own = set(each.text.splitlines()[1:])
                lines = [line for line in article.lines if (words := _words(line)) in own or not words]
                notes = [note for held in (article.lines, *article.divisions) for note in _NOTE.findall("".join(held))]
                since = max([*first, *(_effect(note, page.edition) for note in notes)], default=None)
                parts = _listed(article_parts(lines))
                yield Outline(key=f"ua:{number}/{each.number}", parts=parts, source=source, since=since)
    paragraphs = [paragraph for page in pages for paragraph in page.paragraphs]
    edition = max(page.edition for page in pages)
    notes = [note for paragraph in paragraphs for note in _NOTE.findall(paragraph) if _ABOUT_A_DIVISION.match(note)]
    since = max([*first, *(_effect(note, edition) for note in notes)], default=None)
    yield Outline(key=f"ua:{number}", parts=_listed(act_parts(paragraphs)), source=source, since=since)


def _articles(paragraphs: Iterable[str]) -> dict[str, _Article]:
    articles: dict[str, _Article] = {}
    current, rewritten = _Article(), dict[str, list[str]]()
    for paragraph in paragraphs:
        if heading := _ARTICLE.match(paragraph):
            current = articles.setdefault(heading[1].replace(" ", ""), _Article(divisions=[*rewritten.values()]))
        elif division := re.match(r"(?i)(глав|розд|книг|пара|підр)\w+ [0-9IVXІХ]", paragraph):
            rewritten[division[1].lower()] = []
        elif note := _RESTATED_DIVISION.match(paragraph):
            rewritten.get(note[1][:4].lower(), []).append(paragraph)
        current.lines.append(paragraph)
    return articles


def _effect(note: str, edition: date) -> date:
    """The day by which the change had surely been made, if it can have renumbered anything."""
    if re.match(r"\{ ?(?:Офіційне|Додатково|Щодо)", note):
        return date.min
    latest = max(filter(None, map(read_date, _DATE.finditer(note))), default=date.min)
    is_rewritten = re.match(r"\{ ?(?:Статт|Текст|Глав|Розділ|Книг).*редакції", note)
    return min(latest + (_LONGEST_DELAY if is_rewritten else _USUAL_DELAY), edition)


def _words(line: str) -> str:
    return " ".join(_NOTE.sub(" ", line).split())


def _listed(parts: _Parts) -> tuple[Subdivision, ...]:
    """Copying turns 2¹ into "21"."""
    flat = {(*path[:-1], path[-1].replace("-", "")): Presence.POSSIBLE for path in parts if "-" in path[-1]}
    return tuple(Subdivision(*each) for each in (parts | {p: it for p, it in flat.items() if p not in parts}).items())


def article_parts(lines: Sequence[str]) -> _Parts:
    """`lines` follow the heading, and have their notes. An older act does not number its parts."""
    parts: _Parts = {}
    removed: list[tuple[str, ...]] = []
    lengths: dict[str, int] = defaultdict(int)
    part, is_numbered = "", any(_PART.match(line) for line in _before_the_note(lines))
    for line in _before_the_note(lines):
        words = _words(line)
        if not words:
            if (gone := _REMOVED.match(line)) and (path := _removed(gone[1], part)):
                removed.append(path)
                part = path[0] if not is_numbered and path == (str(int(part or 0) + 1),) else part
            continue
        if dotted := _DOTTED.match(words):
            parts[(POINT + dotted[1].replace(" ", ""),)] = Presence.PRESENT
        elif point := _POINT.match(words):
            label = POINT + point[1].replace(" ", "")
            parts[part or "1", label] = parts[(label,)] = Presence.PRESENT
        elif number := _PART.match(words):
            part = number[1].replace(" ", "")
            parts[(part,)] = Presence.PRESENT
        elif not is_numbered and words[0].isupper():
            part = str(int(part or 0) + 1)
            parts[(part,)] = Presence.PRESENT
        lengths[part or "1"] += 1
    for path in removed:
        parts.setdefault(path, Presence.FORMER if is_numbered else Presence.POSSIBLE)
    pointed = {path[0] for path in parts if len(path) > 1}
    # Writers call a part a point, and count unnumbered lines as either.
    loose: list[tuple[str, ...]] = [(POINT + path[0],) for path in parts if len(path) == 1 and path[0][0] != POINT]
    for each, length in lengths.items():
        counted = [f"{POINT}{n}" for n in range(1, length + 1) if each not in pointed]
        loose += [path for label in counted for path in ((each, label), (label,))]
    if not is_numbered:
        loose += [(str(n),) for n in range(1, sum(lengths.values()) + len(removed) + 1)]
    return parts | {path: Presence.POSSIBLE for path in loose if path not in parts}


def _before_the_note(lines: Sequence[str]) -> Sequence[str]:
    return lines[: next((n for n, line in enumerate(lines) if line.startswith("Примітк")), len(lines))]


def _removed(named: str, part: str) -> tuple[str, ...]:
    pin = re.fullmatch(rf"(?:п\. ({_NUMBER}) ?)?(?:ч\. ({_NUMBER}))?", normal_pin(named.partition(" статті")[0]))
    if not pin or not pin[0]:
        return ()
    return (pin[2] or part or "1", POINT + pin[1]) if pin[1] else (pin[2],)


def act_parts(paragraphs: Iterable[str]) -> _Parts:
    """Where numbers start again in each book, a section has the chapters of all that bear its number."""
    parts: _Parts = {}
    section, finals = "", list[str]()
    for paragraph in paragraphs:
        words, gone = _words(paragraph), _REMOVED.match(paragraph)
        division = _DIVISION.match(re.sub("^Главу", "Глава", gone[1]) if gone else words)
        paths: list[tuple[str, ...]] = []
        if division and not words.endswith((";", ":", ",")) and (not finals or _FINAL.match(words)):
            is_section = division[1].lower() == "розділ"
            label = (SECTION if is_section else CHAPTER) + division[2].translate(_LATIN)
            section = label if is_section else section
            paths = [(label,), *([(section, label)] if section and not is_section else [])]
        elif number := _PART.match(words) or _POINT.match(words) or (gone and re.match(rf"Пункт ({_NUMBER})", gone[1])):
            paths = [(holder, POINT + number[1].replace(" ", "")) for holder in finals]
        if _FINAL.match(words):
            finals = [FINAL_PROVISIONS, *(path[0] for path in paths[:1])]
            paths.append((FINAL_PROVISIONS,))
        for path in paths:
            if words or path not in parts:
                parts[path] = Presence.FORMER if gone and not words else Presence.PRESENT
    return parts
