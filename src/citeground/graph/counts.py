"""Import the published totals for each Ukrainian article, which stand in for the register itself."""

import hashlib
import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import islice
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from citeground.corpus.layers import builtin_corpus
from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.documents.tables.columns import Columns
from citeground.documents.tables.reading import read_rows
from citeground.documents.tables.row import BadRow, Row
from citeground.graph.building.finishing import finish
from citeground.graph.folder import GraphFolder
from citeground.model.citation import Citation, Kind
from citeground.model.errors import CitegroundError, GraphError
from citeground.model.keys import split_key
from citeground.model.progress import Progress

_COLUMNS = Columns(
    dict.fromkeys(("law_number", "law_article", "citation_type", "total_citations", "unique_decisions"), ()),
    needed=("law_number",),
)
# 625    111-1    111¹    ст. 625    625.0, from a column with gaps
_ARTICLE = re.compile(r"(?:ст\w*\.?\s*)?([0-9]{1,4}(?:[-–][0-9]{1,2}|[⁰¹²³⁴-⁹]{1,2})?)(?:\.0)?")
# 12345    12,345    12 345
_COUNT = re.compile(r"[0-9]{1,15}(?:\.0)?|[0-9]{1,3}(?:[,. '’][0-9]{3}){1,4}(?:[.,]00?)?")
_NOT_OF_AN_ACT = ("case_reference", "supreme_court_ruling")


@dataclass(slots=True)
class Imported:
    rows: int = 0
    authorities: int = 0
    citations: int = 0
    not_provisions: int = 0
    """Rows about court cases, which the table does not tell from a decision's own number."""


def import_counts(folder: GraphFolder, paths: Sequence[Path], progress: Progress) -> Imported:
    """They replace the counts that were imported before, but for those of an authority whose row is rejected."""
    rejected: set[str] = set()
    done = Imported()
    citations: Counter[tuple[str, str]] = Counter()
    decisions: Counter[tuple[str, str]] = Counter()
    for row in (row for path in dict.fromkeys(paths) for row in read_rows(path, _COLUMNS)):
        try:
            if row.value("citation_type") in _NOT_OF_AN_ACT:
                done.not_provisions += 1
                continue
            authority, total, unique = _authority(row), _count(row, "total_citations"), _count(row, "unique_decisions")
        except BadRow as error:
            progress.reject(row.place, str(error))
            with suppress(BadRow):
                rejected.add(_authority(row)[0])
            continue
        done.rows += 1
        citations[authority] += total
        decisions[authority] += unique
    if not (cited := sorted(+decisions)):
        raise GraphError(f"{paths[0]}: has no row that can be read; nothing was imported")
    counts = {
        key: {"authority": key, "kind": kind, "citations": citations[key, kind], "decisions": decisions[key, kind]}
        for key, kind in cited
    }
    with folder.writing() as manifest:
        if rejected and manifest.counts:
            with folder.table("counts", manifest.counts).open() as file:
                held = parquet.read_table(file).to_pylist()
            counts |= {each["authority"]: each for each in held if each["authority"] in rejected}
        parquet.write_table(pa.Table.from_pylist([counts[key] for key in sorted(counts)]), data := io.BytesIO())
        name = hashlib.sha256(data.getvalue()).hexdigest()[:16]
        folder.table("counts", name).write(data.getvalue())
        finish(folder, replace(manifest, counts=name))
        if manifest.counts and manifest.counts != name:
            folder.table("counts", manifest.counts).remove()
    return replace(done, authorities=len(cited), citations=sum(citations[each] for each in cited))


def is_a_table_of_counts(path: Path) -> bool:
    with suppress(CitegroundError, BadRow):
        return any(row.value("law_number") for row in islice(read_rows(path, _COLUMNS), 1))
    return False


def _count(row: Row, column: str) -> int:
    if not _COUNT.fullmatch(written := row.value(column)):
        raise BadRow(f'"{column}" must be a whole number' + f', not "{written:.40}"' * bool(written))
    return int(re.sub(r"[.,]00?\Z|\D", "", written))


def _authority(row: Row) -> tuple[str, str]:
    law, article = row.value("law_number"), row.value("law_article")
    if not (act := _act(law)):
        raise BadRow(f'"{law:.80}" is no act that citeground knows; give its title or its number with the suffix')
    if not article:
        return act[0], act[1].value
    if not (written := _ARTICLE.fullmatch(article)):
        raise BadRow(f'"{article:.40}" is not the number of one article')
    number = re.sub("(?<=[0-9])(?=[⁰¹²³⁴-⁹])|–", "-", written[1]).translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    # The published table splits every number of four digits as if it were an inserted article: 1166 is "116-6".
    numbers, joined = builtin_corpus().numbers(act[0]), number.replace("-", "")
    is_split = number not in numbers and len(joined) == 4 and joined in numbers
    return f"{act[0]}/{joined if is_split else number}", act[1].value


@lru_cache(maxsize=65_536)
def _act(law: str) -> tuple[str, Kind] | None:
    """By its name, its title, its official number or the Rada's. A code's name means the code of today."""
    known = builtin_corpus().act(rada := f"ua:{law.lower().removeprefix('ua:')}")
    for wording in (law, f"Закону України «{law}»", f"Закону України № {law.lstrip('№ ')}"):
        if cited := _first_article(known.title if known else wording):
            return rada if known else split_key(cited.key or "")[0], cited.kind
    return (rada, Kind.STATUTE) if known else None


def _first_article(act: str) -> Citation | None:
    return next((c for c in citations_in(f"стаття 1 {act}", date.today()) if (c.key or "").endswith("/1")), None)
