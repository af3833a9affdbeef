"""Read a source in whichever shape its retriever gave it, as a row of a firm's table."""

from collections.abc import Mapping
from datetime import date

from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.corpus.sources.own_tables.vocabulary import columns
from citeground.documents.tables.row import BadRow

Cells = list[tuple[str, object]]
_TEXTS = ("text", "page_content", "content", "passage", "chunk", "snippet", "document")
_METADATA, _LABELS = ("metadata", "meta"), ("citation", "title", "name", "source")
# What may be left of a bare citation once its address and name are taken away: a year, a court, a pin.
_MOST_LEFT_OVER = 60
_SHORTEST_TEXT = 200


def cells_of(source: object, day: date) -> Cells:
    if isinstance(source, str):
        return [("citation" if _is_a_citation(source, day) else "text", source)]
    if isinstance(source, Mapping):
        return _of_a_mapping({str(name): value for name, value in source.items()}, day)
    if fields := {name: getattr(source, name) for name in (*_TEXTS, *_METADATA, "citation") if hasattr(source, name)}:
        return _of_a_mapping(fields, day)
    raise TypeError(f"a source must be a str, a mapping or a document, not {type(source).__name__}")


def _of_a_mapping(fields: dict[str, object], day: date) -> Cells:
    named = {name: "text" if name in _TEXTS else columns().named(name) for name in fields}
    if not {"text", "opinions"} & set(named.values()):
        for name, value in fields.items():
            # Passed over, it would turn the check of quotations off.
            if not named[name] and isinstance(value, str) and len(value) > _SHORTEST_TEXT and " " in value:
                raise BadRow(f'"{name:.40}" is not read; put the words of a source under "text"')
    # Chunks of one document share its id.
    cells = [("text" if name in _TEXTS else name, value) for name, value in fields.items() if named[name] != "id"]
    if "citation" in named.values():
        return cells
    places = [place for name in _METADATA if isinstance(place := fields.get(name), Mapping)]
    labels = (place.get(name) for name in _LABELS for place in (fields, *places))
    if cited := next((label for label in labels if isinstance(label, str) and _is_a_citation(label, day)), None):
        return [("citation", cited), *(cell for cell in cells if cell[1] != cited)]
    return cells


def _is_a_citation(words: str, day: date) -> bool:
    cited = citations_in(words, day) if len(words) < 5 * _MOST_LEFT_OVER else []
    if len(cited) != 1 or cited[0].full_start:
        return False
    return len(words) - len(cited[0].text) - len(cited[0].name or "") < _MOST_LEFT_OVER
