"""Read structured output as prose, in which the fields of a record make one citation."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from citeground.corpus.layers import builtin_corpus
from citeground.corpus.sources.own_tables.citing import citations_in, us_court_as_cited
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.documents.tables.columns import letters
from citeground.guard.source_shapes import label_of, shape_of
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.word_lists import WordLists

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_NAMES = WordLists(Path(__file__).with_name("data") / "sources.toml")
_LONGEST_PARTICULAR = 200
_NUMBER, _BETWEEN_ARTICLES = re.compile(r"[0-9]"), re.compile(r"(?:[,;]| and| та| і) +(?=[0-9])")
_ONE_LEVEL_IN = str.maketrans('"“”«»', "'‘’‘’")


@dataclass(slots=True)
class _Cited:
    written: list[str] = field(default_factory=list)
    """More than one where the fields disagree with the citation, so that each is checked."""
    used: set[str] = field(default_factory=set)
    """The values that say nothing more."""


def words_in_json(written: str, day: date) -> str:
    """Its values with their escapes undone, an object to a paragraph."""
    try:
        return _as_prose(json.loads(written), day, None)
    except (ValueError, RecursionError):
        return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), written).replace("\\n", "\n")


def _as_prose(value: object, day: date, outer: str | None, *, is_quoted: bool = False) -> str:
    """`outer` is the citation of the record that it is in."""
    if isinstance(value, dict):
        return _record(value, day, outer, is_quoted)
    if isinstance(value, list):
        return "\n\n".join(_as_prose(each, day, outer, is_quoted=is_quoted) for each in value)
    if is_quoted and isinstance(value, str) and len(value.split()) > 1:
        words = " ".join(value.split()).strip('"“”«»').translate(_ONE_LEVEL_IN)
        return f"“{words}” {outer}." if outer else f"The source says: “{words}”"
    return "" if isinstance(value, bool | None) else str(value)


def _record(fields: Mapping[str, object], day: date, outer: str | None, is_quoted: bool) -> str:
    quoted = [name for name, value in fields.items() if _is_a_quotation(name, value, is_quoted, day)]
    cited = _Cited()
    for record in _one_for_each_article({name: value for name, value in fields.items() if name not in quoted}):
        one = _cited(record, day)
        cited = _Cited([*cited.written, *one.written], cited.used | one.used)
    own = next(iter(cited.written), None) or (_inner(fields, day) if quoted else None) or outer
    lines = []
    for name, value in fields.items():
        lines.append("" if IDENTIFIER.fullmatch(name) else name)
        if name not in quoted and _scalar(value) not in cited.used:
            lines.append(_as_prose(value, day, own))
    said = "\n".join(filter(None, lines))
    quotations = [words for name in quoted if (words := _as_prose(fields[name], day, own, is_quoted=True))]
    unsaid = [f"{each}." for each in dict.fromkeys(cited.written) if not any(each in words for words in quotations)]
    if not quotations and not unsaid:
        return said
    # Without a stop, its last word could be read as the first of a case's name.
    statement = " ".join([said + "." * said[-1:].isalnum(), *unsaid]).strip()
    return "\n\n".join(filter(None, [statement, *quotations]))


def _one_for_each_article(record: dict[str, object]) -> list[dict[str, object]]:
    for name, value in record.items():
        if letters(name).removesuffix("s") in _NAMES.words("article"):
            listed = filter(None, map(_scalar, value if isinstance(value, list) else [value]))
            numbers = [number for each in listed for number in _BETWEEN_ARTICLES.split(each)]
            others = {other: record[other] for other in record if other != name}
            return [others | {letters(name).removesuffix("s"): number} for number in numbers] or [record]
    return [record]


def _is_a_quotation(name: str, value: object, is_inside_one: bool, day: date) -> bool:
    if columns().named(name) == "citation" and citations_in(str(value), day):  # «Цитата» can mean either.
        return False
    is_its_text = is_inside_one and letters(name) in _NAMES.words("text")
    return is_its_text or bool(_NAMES.pattern("quotation").fullmatch(letters(name)))


def _inner(fields: Mapping[str, object], day: date) -> str | None:
    """The one citation that a record has in a record or a list of its own."""
    values = [each for value in fields.values() for each in (value if isinstance(value, list) else [value])]
    records = (each if isinstance(each, dict) else {"label": each} for each in values)
    found = {written for record in records for written in _cited(record, day).written[:1]}
    return found.pop() if len(found) == 1 else None


def _scalar(value: object) -> str | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _cited(record: Mapping[str, object], day: date) -> _Cited:
    """The record is read as a retriever's metadata are."""
    scalars = ((letters(name), _scalar(value)) for name, value in record.items())
    fields = {name: value for name, value in scalars if value and len(value) < _LONGEST_PARTICULAR}
    if not any(map(_NUMBER.search, fields.values())):
        return _Cited()
    texts = {name for name in fields if name in _NAMES.words("text") or columns().named(name) == "text"}
    shape = shape_of({"metadata": {name: value for name, value in fields.items() if name not in texts}}, day)
    cells = {columns().named(name): str(value) for name, value in reversed(shape.cells)}
    if not (written := label_of(shape.key) if shape.key else cells.get("citation")):
        return _Cited(list(_unknown_provision(fields, day))[:1])
    read = citations_in(written, day)
    if len(read) == 1 and read[0].kind is Kind.CASE:
        return _case(read[0], written, cells, fields)
    parts = (each for cited in read[:1] for each in _with_its_part(cited, written, fields, day))
    acts = _all("act", fields)
    is_only_its_act = shape.key and len(acts) == 1 and not _NUMBER.search(acts[0])
    return _Cited([next(parts, written)], {written, *(acts if is_only_its_act else ())})


def _all(kind: str, fields: Mapping[str, str]) -> list[str]:
    return [fields[name] for name in _NAMES.entries(kind) if name in fields]


def _case(cited: Citation, written: str, cells: Mapping[str | None, str], fields: Mapping[str, str]) -> _Cited:
    name = next(iter(_all("only_a_case_name", fields)), cells.get("name"))
    given, court = next(
        ((each, read) for each in _all("court", fields) if (read := us_court_as_cited(each))), (None, None)
    )
    year, pin = cells.get("year"), next(iter(_all("pin", fields)), None)
    if not (name or court or year or pin):
        return _Cited([written], {written})
    is_bare = written == cited.text
    address = written if is_bare else cited.text
    aside = " ".join(filter(None, [court, year or str(cited.year or "")]))
    whole = ", ".join(filter(None, [name or cited.name, address, pin])) + (f" ({aside})" if aside else "")
    return _Cited([whole] if is_bare else [written, whole], set(filter(None, [written, name, given, year, pin])))


def _with_its_part(cited: Citation, written: str, fields: Mapping[str, str], day: date) -> Iterator[str]:
    for part in _all("part", fields)[:1]:
        for form in _NAMES.entries("parts"):
            whole = form.format(citation=written, part=part)
            yield from (whole for each in citations_in(whole, day) if each.key == cited.key and each.pin)


def _unknown_provision(fields: Mapping[str, str], day: date) -> Iterator[str]:
    """An act that nobody knows is still cited."""
    for act, number in zip(_all("act", fields), _all("article", fields), strict=False):
        for whole in (form.format(act=act, number=number) for form in _NAMES.entries("citations")):
            yield from (whole for each in scan(Document.from_text(whole), day, builtin_corpus()) if act in each.text)
