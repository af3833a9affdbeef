"""Turn the opinions of each cluster into its texts."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from rapidfuzz import fuzz

from citeground.corpus.importing import ImportRun
from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.reading import rows
from citeground.corpus.sources.courtlistener.records import cluster_record, provenance
from citeground.corpus.sources.opinion_markup import Pages, read_markup
from citeground.model.authority import Text, TextKind
from citeground.model.errors import CorpusError

COMBINED = "010combined"
_KINDS = {
    "015unamimous": TextKind.MAJORITY,  # So spelt by CourtListener.
    "020lead": TextKind.MAJORITY,
    "025plurality": TextKind.PLURALITY,
    "030concurrence": TextKind.CONCURRENCE,
    "035concurrenceinpart": TextKind.CONCURRENCE_IN_PART,
    "040dissent": TextKind.DISSENT,
}
# CourtListener makes the first from the best of the others.
_MARKUP_COLUMNS = "html_with_citations xml_harvard xml_scan html_columbia html_lawbox html_anon_2020 html"
# A combined text also has the caption and headnotes, and in old reports the arguments of counsel.
_SHARE_OF_THE_WHOLE = 0.75
_PROBE, _ALIKE = 64, 80


def stage_opinions(db: sqlite3.Connection, file: BulkFile, run: ImportRun) -> None:
    """A cluster's opinions lie anywhere in the file."""

    def staged() -> Iterator[tuple[object, ...]]:
        texts = f"type author_str per_curiam plain_text {_MARKUP_COLUMNS}"
        for _, opinion, cluster, kind, author, per_curiam, plain, *markups in rows(file, run, "id cluster_id", texts):
            body, pages = _read(markups, plain)
            author = author.strip() or ("Per Curiam" if per_curiam == "t" else None)
            yield opinion, cluster, kind, author, json.dumps(pages), zlib.compress(body.encode(), 1) if body else None

    db.execute("CREATE TABLE opinion (id, cluster, type, author, pages, body)")
    db.executemany("INSERT INTO opinion VALUES (?, ?, ?, ?, ?, ?)", staged())
    db.execute("CREATE INDEX opinion_order ON opinion (cluster, type, id)")
    if not db.execute("SELECT 1 FROM opinion").fetchone():
        raise CorpusError(f"{file.path}: no opinion in it can be used; nothing was imported")


def texts(db: sqlite3.Connection, file: BulkFile) -> Iterator[Text]:
    source = provenance(file.day)
    staged = db.execute("SELECT cluster, type, author, pages, body FROM opinion ORDER BY cluster, type, id")
    for cluster, opinions in groupby(staged, itemgetter(0)):
        combined: dict[str, Text] = {}
        split: dict[str, Text] = {}
        for _, kind, author, pages, body in opinions:
            if body:
                text = Text(
                    of=cluster_record(cluster),
                    kind=_KINDS.get(kind, TextKind.OPINION),
                    body=zlib.decompress(body).decode(),
                    source=source,
                    author=author,
                    pages=tuple(map(tuple, json.loads(pages))),
                )
                (combined if kind == COMBINED else split).setdefault(text.body, text)
        yield from _once_each(list(combined.values()), list(split.values()))


def _read(markups: Sequence[str], plain: str) -> tuple[str, Pages]:
    for markup in filter(None, markups):
        # Plain text is marked up as a `pre` that stops and starts at each citation, which is no paragraph's end.
        if not (markup.startswith("<pre") and plain.strip()):
            body, pages = read_markup(markup)
            if body:
                return body, pages
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", plain))
    return "\n".join(filter(None, paragraphs)), ()


def _once_each(combined: list[Text], split: list[Text]) -> list[Text]:
    """The split opinions say who wrote what, so they replace a combined text that they make up."""
    kept = []
    for whole in combined:
        repeated = [text for text in split if _is_within(text.body, whole.body)]
        if sum(len(text.body) for text in repeated) < _SHARE_OF_THE_WHOLE * len(whole.body):
            kept.append(whole)
            split = [text for text in split if text not in repeated]
    return kept + split


def _is_within(part: str, whole: str) -> bool:
    """The two come from different scans, so their letters differ."""
    starts = (max(0, len(part) * quarter // 4 - _PROBE // 2) for quarter in (1, 2, 3))
    probes = [part[start : start + _PROBE] for start in starts]
    return sum(probe in whole or bool(fuzz.partial_ratio(probe, whole, score_cutoff=_ALIKE)) for probe in probes) > 1
