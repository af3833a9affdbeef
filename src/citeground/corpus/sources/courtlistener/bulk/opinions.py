"""Gather each cluster's opinions from the bulk files, and turn the links between opinions into references."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.reading import rows
from citeground.corpus.sources.courtlistener.opinions import (
    COMBINED,
    MARKUP_COLUMNS,
    Opinion,
    cluster_texts,
    read_opinion,
)
from citeground.corpus.sources.courtlistener.records import cluster_record, provenance
from citeground.corpus.sync.importing import ImportRun
from citeground.model.authority import Reference, Text
from citeground.model.errors import CorpusError

# The rows with a missing opinion are each a group. A combined text and its parts cite the same things twice over.
_REFERENCES = """
SELECT cited.cluster, citing.cluster,
       CASE WHEN cited.cluster IS NULL OR citing.cluster IS NULL THEN line END AS bad_line,
       CASE WHEN cited.cluster IS NULL THEN link.cited ELSE link.citing END,
       max(total(depth * citing.is_combined), total(depth * NOT citing.is_combined))
FROM link LEFT JOIN owner AS cited ON cited.opinion = link.cited
          LEFT JOIN owner AS citing ON citing.opinion = link.citing
GROUP BY 1, 2, 3
"""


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


def references(db: sqlite3.Connection, file: BulkFile, run: ImportRun) -> Iterator[Reference]:
    """`db` has the staged opinions."""
    db.execute("CREATE TABLE owner (opinion INTEGER PRIMARY KEY, cluster, is_combined)")
    db.execute("INSERT OR IGNORE INTO owner SELECT id, cluster, type = ? FROM opinion ORDER BY id", (COMBINED,))
    db.execute("CREATE TABLE link (line, cited, citing, depth)")
    links = rows(file, run, "cited_opinion_id citing_opinion_id depth", "")
    db.executemany("INSERT INTO link VALUES (?, ?, ?, ?)", links)
    source = provenance(file.day)
    for cited, citing, bad_line, missing, times in db.execute(_REFERENCES):
        if bad_line:
            run.reject(file.place(bad_line), f"its opinion, {missing}, is not in the dump")
        elif cited != citing:
            yield Reference(citing=cluster_record(citing), cited=cluster_record(cited), times=int(times), source=source)
