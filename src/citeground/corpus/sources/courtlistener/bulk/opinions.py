"""Gather the opinions of each cluster from the bulk file."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.reading import rows
from citeground.corpus.sources.courtlistener.opinions import MARKUP_COLUMNS, Opinion, cluster_texts, read_opinion
from citeground.corpus.sources.courtlistener.records import provenance
from citeground.corpus.sync.importing import ImportRun
from citeground.model.authority import Text
from citeground.model.errors import CorpusError


def stage_opinions(db: sqlite3.Connection, file: BulkFile, run: ImportRun) -> None:
    """A cluster's opinions lie anywhere in the file."""

    def staged() -> Iterator[tuple[object, ...]]:
        texts = f"type author_str per_curiam plain_text {MARKUP_COLUMNS}"
        for _, opinion, cluster, kind, author, per_curiam, plain, *markups in rows(file, run, "id cluster_id", texts):
            read = read_opinion(kind, author, per_curiam == "t", markups, plain)
            packed = zlib.compress(read.body.encode(), 1) if read.body else None
            yield opinion, cluster, kind, read.author, json.dumps(read.pages), packed

    db.execute("CREATE TABLE opinion (id, cluster, type, author, pages, body)")
    db.executemany("INSERT INTO opinion VALUES (?, ?, ?, ?, ?, ?)", staged())
    db.execute("CREATE INDEX opinion_order ON opinion (cluster, type, id)")
    if not db.execute("SELECT 1 FROM opinion").fetchone():
        raise CorpusError(f"{file.path}: no opinion in it can be used; nothing was imported")


def texts(db: sqlite3.Connection, file: BulkFile) -> Iterator[Text]:
    source = provenance(file.day)
    staged = db.execute("SELECT cluster, type, author, pages, body FROM opinion ORDER BY cluster, type, id")
    for cluster, opinions in groupby(staged, itemgetter(0)):
        unpacked = (
            Opinion(kind, author, zlib.decompress(body).decode(), tuple(map(tuple, json.loads(pages))))
            for _, kind, author, pages, body in opinions
            if body
        )
        yield from cluster_texts(cluster, unpacked, source)
