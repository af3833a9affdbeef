"""Read a source in whichever shape its retriever gave it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from citeground.claims.lists import span_of
from citeground.corpus.layers import builtin_corpus
from citeground.corpus.sources.own_tables.citing import citations_in, us_court
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.documents.tables.columns import letters
from citeground.documents.tables.row import BadRow
from citeground.jurisdictions.registry import countries, jurisdiction, key_at
from citeground.model.citation import Citation, Kind
from citeground.model.keys import country_of, series_of, split_key
from citeground.model.word_lists import WordLists

Cells = list[tuple[str, object]]
KEY = re.compile(rf"(?:{'|'.join(countries())}):\S.{{0,80}}")
_NAMES = WordLists(Path(__file__).with_name("data") / "sources.toml")
_ATTRIBUTES = ("text", "page_content", "content", "metadata", "meta", "citation", "payload")
# What may be left of a bare citation once its address and name are taken away: a year, a court, a pin.
_MOST_LEFT_OVER = 60
_SHORTEST_TEXT, _LONGEST_LABEL, _DEEPEST, _MOST_FIELDS = 200, 300, 6, 400
_NUMBER = r"(?P<number>[0-9]+[a-z]{0,3}(?:[.-][0-9]+[a-z]?)*)"
# 625    Стаття 625    § 2000e-2
_AN_ARTICLE = re.compile(rf"\D{{0,12}}{_NUMBER}")
# Стаття 625. Відповідальність    ## § 1983. Civil action
HEADING = re.compile(rf"[\s#*]*(?i:стаття|ст\.|article|section|sec\.|rule|§)\s*{_NUMBER}(?:[.:*\s—–-]+(?P<words>.*)|$)")
_YEAR = re.compile(r"(?<![0-9])(?:1[6-9]|20)[0-9]{2}(?![0-9])")
_IN_BRACKETS, _WORD = re.compile(r"\([^()\n]*\)"), re.compile(r"(?<!\w)[^\W\d_]+")
_TWO_PARTIES = re.compile(r"\s(?:v|vs|проти)\.?\s|^(?:in re|ex parte|matter of)\s", re.IGNORECASE)


@dataclass(slots=True)
class Shape:
    cells: Cells
    """As a row of a firm's table."""
    key: str | None = None
    """Its address, where no one field spells out a citation."""
    urls: list[str] = field(default_factory=list)
    mentioned: list[str] = field(default_factory=list)
    """Citations in its metadata that cannot all be its own."""
    unread: list[str] = field(default_factory=list)
    """What was given to say which authority it is, and did not."""


def shape_of(source: object, day: date) -> Shape:
    if isinstance(source, str):
        if KEY.fullmatch(source):
            return Shape([], source)
        return Shape([("citation" if _is_only_a_citation(source, day) else "text", source)])
    # A search "with score" gives pairs.
    if isinstance(source, tuple | list) and len(source) == 2 and isinstance(source[1], int | float):
        return shape_of(source[0], day)
    if (fields := _fields_of(getattr(source, "node", source))) is None:
        raise TypeError(f"a source must be a str, a mapping or a document, not {type(source).__name__}")
    nested = _flattened(fields)
    cells = _row_of(fields, nested)
    urls = [value for _, value in nested if value.startswith(("http://", "https://"))]
    shape = Shape(cells, urls=urls)
    own = [value for name, value in cells if columns().named(name) in ("citation", "docket") and value]
    if any(isinstance(each, str) and KEY.fullmatch(each) for each in own) or not own:
        shape.cells = [cell for cell in cells if cell[1] not in own]
        _identify(shape, [(name, value) for name, value in nested if len(value) < _LONGEST_LABEL], day)
    else:
        _name(shape, nested)
    _particulars(shape, nested)
    return shape


def _fields_of(source: object) -> dict[str, object] | None:
    if isinstance(source, Mapping):
        return {str(name): value for name, value in source.items()}
    return {name: getattr(source, name) for name in _ATTRIBUTES if hasattr(source, name)} or None


def _flattened(fields: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each value under the letters of its own name, the outermost first."""
    found: list[tuple[str, str]] = []
    level: list[tuple[str, object]] = [("", fields)]
    for _ in range(2 * _DEEPEST):
        inner: list[tuple[str, object]] = []
        for name, value in level[:_MOST_FIELDS]:
            if isinstance(value, Mapping):
                inner += _inside(name, value)
            elif isinstance(value, list | tuple):
                inner += ((name, each) for each in value if not isinstance(each, float))
            elif isinstance(value, str | int) and not isinstance(value, bool) and str(value).strip():
                found.append((name, str(value).strip()))
        level = inner
    return found


def _inside(outer: str, fields: Mapping[object, object]) -> Iterator[tuple[str, object]]:
    named = {letters(str(name)): _whole(value) for name, value in fields.items()}
    if {"volume", "reporter", "page"} <= named.keys():
        yield "citation", "{volume} {reporter} {page}".format_map(named)
    for name, value in named.items():
        if name == "number" and outer in _NAMES.words("article"):
            yield outer, value
        elif name not in _NAMES.words("passed_over"):
            yield name, value


def _whole(value: object) -> object:
    """Pinecone and pandas give article 257 back as 257.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _row_of(fields: Mapping[str, object], nested: list[tuple[str, str]]) -> Cells:
    # Chunks of one document share its id, and a number under "title" is a code's.
    cells: Cells = [
        (name, value)
        for name, value in fields.items()
        if (column := columns().named(name)) not in (None, "id", "text")
        and (column == "opinions" or not (_is_nested(value) or (column == "name" and str(value).isdigit())))
    ]
    texts = [value for name, value in nested if name in _NAMES.words("text") or columns().named(name) == "text"]
    if texts:
        return [*cells, ("text", max(texts, key=len))]
    if not fields.get("opinions"):
        for name, value in nested:
            # Passed over, it would turn the check of quotations off.
            if not columns().named(name) and len(value) > _SHORTEST_TEXT and " " in value:
                raise BadRow(f'"{name:.40}" is not read; put the words of a source under "text"')
    return cells


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, list) and any(isinstance(v, Mapping) for v in value))


def _values(fields: list[tuple[str, str]], kind: str) -> list[str]:
    return [value for wanted in _NAMES.entries(kind) for name, value in fields if name == wanted]


def _identify(shape: Shape, fields: list[tuple[str, str]], day: date) -> None:
    """By a field for its citation, a label that is one, an act and an article that stand apart, or its address."""
    written = [value for name, value in fields if columns().named(name) == "citation"]
    labels = _values(fields, "label")
    shape.key = next((each for each in (*written, *labels) if KEY.fullmatch(each)), None)
    read = {each: found for each in written if (found := citations_in(each, day))}
    read = read or next(({each: citations_in(each, day)} for each in labels if _is_a_citation(each, day)), {})
    cited = [each for found in read.values() for each in found]
    if shape.key:
        return
    if not any(each.kind is Kind.CASE or _is_a_provision(each) for each in cited):
        shape.key = _provision(shape, fields, [*_values(fields, "act"), *written, *labels], day)
    if shape.key:
        return
    if _are_several(cited):
        shape.mentioned = list(read)
    elif read:
        shape.cells = [*(("citation", each) for each in read), *(c for c in shape.cells if c[1] not in list(read))]
        _name(shape, fields)
    else:
        shape.key = next(filter(None, map(key_at, shape.urls)), None)
        shape.unread = [] if shape.key else [*written, *_values(fields, "act"), *labels]


def _are_several(cited: list[Citation]) -> bool:
    """Parallel citations are each in a reporter of their own."""
    keys = {each.key or "" for each in cited}
    if any(each.kind is not Kind.CASE for each in cited):
        return len(keys) > 1
    return len({each.name for each in cited if each.name}) > 1 or (
        len(keys) > 1 and len(set(map(series_of, keys))) == 1
    )


def _name(shape: Shape, fields: list[tuple[str, str]]) -> None:
    """A title such as "Chunk 3" is no case's name."""
    if not any(columns().named(name) == "name" for name, _ in shape.cells):
        names = (each for each in _values(fields, "case_name") if _TWO_PARTIES.search(each))
        cited = [str(value) for name, value in shape.cells if columns().named(name) == "citation"]
        if (name := next(names, None)) and not any(map(_TWO_PARTIES.search, cited)):
            shape.cells.append(("name", name))


def _particulars(shape: Shape, fields: list[tuple[str, str]]) -> None:
    """The year and the court that the metadata give, against which the answer's are checked."""
    columns_given = {columns().named(name) for name, _ in shape.cells}
    if "citation" not in columns_given:
        return
    years = (found[0] for each in _values(fields, "decided") if (found := _YEAR.search(each)))
    if not columns_given & {"year", "date"} and (year := next(years, None)):
        shape.cells.append(("year", year))
    if "court" not in columns_given and (court := next(filter(us_court, _values(fields, "court")), None)):
        shape.cells.append(("court", court))


def _is_a_provision(cited: Citation) -> bool:
    """It is not a whole act."""
    return " " in (key := cited.key or "") or ("/" in key and not builtin_corpus().act(key))


def _provision(shape: Shape, fields: list[tuple[str, str]], acts: list[str], day: date) -> str | None:
    opening = [str(value)[:_LONGEST_LABEL].partition("\n")[0] for name, value in shape.cells if name == "text"]
    numbers = [*map(_AN_ARTICLE.match, _values(fields, "article")), *map(HEADING.match, [*acts, *opening])]
    if not (number := next((found["number"] for found in numbers if found), None)):
        return None
    titles = [value for name, value in fields if name in ("title", "titlenumber") and value.isdigit()]
    for act in dict.fromkeys([*(f"{title} {act}" for title in titles[:1] for act in acts), *acts]):
        for form in _NAMES.entries("citations") if not HEADING.match(act) else ():
            for cited in citations_in(form.format(act=act, number=number), day):
                if cited.key and cited.kind is not Kind.CASE and split_key(cited.key)[1] == number:
                    return cited.key
    named = (cited.key for act in acts for cited in citations_in(act, day) if cited.kind is not Kind.CASE)
    by_id = (f"{code}:{each}" for each in _values(fields, "act_id") for code in countries())
    wholes = (*named, *map(key_at, shape.urls), *(key for key in by_id if builtin_corpus().act(key)))
    return next((f"{key}/{number}" for key in wholes if key and " " not in key), None)


def label_of(key: str) -> str:
    cited = Citation(key=key, kind=Kind.STATUTE, jurisdiction=country_of(key), text=key, start=0, end=0)
    return jurisdiction(cited.jurisdiction).label(cited)


def _is_a_citation(words: str, day: date) -> bool:
    cited = citations_in(words, day) if len(words) < _LONGEST_LABEL else []
    if len(cited) != 1 or cited[0].full_start:
        return False
    return len(words) - len(cited[0].text) - len(cited[0].name or "") < _MOST_LEFT_OVER


def _is_only_a_citation(words: str, day: date) -> bool:
    """A passage vouches for nothing, however short it is. A court or a title may stand on the citation's line."""
    if not _is_a_citation(words := words.strip(), day):
        return False
    [cited] = citations_in(words, day)
    start, end = span_of(cited)
    rest = _IN_BRACKETS.sub("", f"{words[:start]} {words[end:]}".replace(cited.name or "", "", 1))
    left = _WORD.findall(rest)
    is_a_label = all(word[0].isupper() or word in _NAMES.words("beside_a_citation") for word in left)
    return is_a_label and not (left and "\n" in rest)
