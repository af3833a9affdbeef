"""The ways in which a source may be cited."""

import re
from collections.abc import Iterator
from datetime import date

from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.guard.sources import Given, Sources
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.ua.addresses import act_and_article
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS
from citeground.jurisdictions.us.courts import court_by_id
from citeground.model.authority import UNNAMED
from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import is_open
from citeground.model.protocols import Holdings

_ARTICLE = ("ст.", "стаття", "статті", "статтю", "статтею")
_CASE = ("справа", "справі", "справи", "справу")
_GENITIVES = (
    (re.compile(r"ий(?= (?:\w+ий )?кодекс\b)"), "ого"),
    (re.compile(r"\b([Кк]одекс|^Закон)\b"), r"\1у"),
    (re.compile(r"^(Конституці|Конвенці)я"), r"\1ї"),
)


def spellings(source: Given, sources: Sources, corpus: Holdings) -> list[str]:
    """Only those that the checker reads back as this authority. The first is the one to show a model."""
    written = dict.fromkeys(_candidates(" ".join(source.label.split()), source.day, sources, corpus))
    return [each for each in written if _is_read_as(each, source.keys, source.day)]


def act_names(source: Given) -> Iterator[str]:
    """In Ukrainian an act's name alone is a citation, so that of a source's own act must be allowed."""
    for cited in citations_in(source.label, source.day)[:1]:
        if cited.jurisdiction == "ua" and cited.key and cited.kind is not Kind.CASE:
            title = jurisdiction("ua").label(cited).rpartition(", ст. ")[0]
            act = frozenset([f"ua:{act_and_article(cited.key)[0]}"])
            names = [title, *_after_an_article(title, cited.key)] if title else []
            yield from (name for name in names if _is_read_as(name, act, source.day))


def cited_within(source: Given) -> Iterator[str]:
    """A passage with no citation of its own stands for the authorities that it cites in full."""
    for cited in () if source.keys else source.citations:
        if cited.key and cited.form is Form.FULL and not is_open(cited.key):
            label = jurisdiction(cited.jurisdiction).label(cited)
            if _is_an_american_case(cited):
                named = f"{cited.name}, {label}" if cited.name and cited.name not in label else label
                label = _dated(named, cited.court, cited.year)
            if _is_read_as(label, frozenset([cited.key]), source.day):
                yield label


def _candidates(label: str, day: date, sources: Sources, corpus: Holdings) -> Iterator[str]:
    cited = next(iter(citations_in(label, day)), None)
    if not cited or not cited.key:
        return
    if _is_an_american_case(cited):
        cases = [*sources.layer.cases(cited.key), *corpus.cases(cited.key)]
        # A source that gives no name is filed under its address.
        name = next((case.name for case in cases if case.name not in (*label.split(", "), UNNAMED)), None)
        if name and not cited.name:
            label = f"{name}, {label}"
        dated = next((case for case in cases if case.year), None)
        yield _dated(label, dated.court, dated.year) if dated and not cited.year else label
        return
    yield label
    if cited.jurisdiction == "ua":
        for each in _ukrainian(cited, label):
            yield from (each, each[0].upper() + each[1:])
    elif " § " in label:
        yield label.replace(" § ", " §")


def _ukrainian(cited: Citation, label: str) -> Iterator[str]:
    if cited.kind is Kind.CASE:
        yield from (label.replace("справа", word) for word in _CASE)
        return
    title, _, article = label.rpartition(", ст. ")
    if title:
        yield from (f"{word} {article} {name}" for name in _after_an_article(title, cited.key) for word in _ARTICLE)


def _after_an_article(title: str, key: str | None) -> list[str]:
    """An act's title in the genitive, and its initials."""
    for pattern, ending in _GENITIVES:
        title = pattern.sub(ending, title)
    known = KNOWN_ACTS.get(act_and_article(key or "")[0])
    initials = next((each for each in known.names if " " not in each and each[-1].isupper()), None) if known else None
    if not initials:
        return [title]
    return [title, initials] if "У" in initials else [title, initials, f"{initials} України"]


def _is_an_american_case(cited: Citation) -> bool:
    return cited.kind is Kind.CASE and cited.jurisdiction == "us"


def _dated(label: str, court_id: str | None, year: int | None) -> str:
    court = court_by_id(court_id) if court_id and court_id != "scotus" else None
    return f"{label} ({f'{court.abbreviation if court else str()} {year}'.strip()})" if year else label


def _is_read_as(words: str, keys: frozenset[str], day: date) -> bool:
    cited = citations_in(words, day)
    return bool(cited) and all(each.key in keys for each in cited)
