"""An authority's id as a lawyer would write it, and the other way round."""

from datetime import date

from citeground.graph.identity import UNTIL, authority_ids, key_of, provision_id
from citeground.jurisdictions.registry import countries, jurisdiction
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.errors import GraphError
from citeground.model.protocols import Holdings


def label(authority: str, kind: str | None, name: str | None, holdings: Holdings) -> str:
    """`name` is the one that decisions most often give a case. A reliable source's comes before it."""
    key, _, until = authority.partition(UNTIL)
    country = key.partition(":")[0]
    cited = Citation(key=key, kind=Kind(kind or Kind.OTHER), jurisdiction=country, text=key, start=0, end=0)
    name = next((case.name for case in holdings.cases(key) if case.source.may_accuse), name)
    words = ", ".join(filter(None, (name, jurisdiction(country).label(cited))))
    return f"{words} (as numbered until {until})" if until else words


def ids_meant(written: str, day: date, holdings: Holdings) -> tuple[str, ...]:
    """Of an id, a key or a citation as it is written."""
    written = " ".join(written.split())
    if written.partition(":")[0] in countries():
        parallels = (key for case in holdings.cases(key_of(written))[:1] for key in case.keys)
        return (written,) if UNTIL in written else (provision_id(written, day), *parallels)
    found = {
        ids for cited in scan(Document(text=written), day, holdings) if (ids := authority_ids(cited, day, holdings))
    }
    if len(found) != 1:
        fault = "cites several authorities" if found else "is not a whole citation"
        raise GraphError(f'"{written:.80}" {fault}; give one, as in "ст. 625 ЦК" or "347 U.S. 483"')
    return found.pop()
