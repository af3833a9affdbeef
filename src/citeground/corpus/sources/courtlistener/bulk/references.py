"""Turn the citation map, which links opinions, into references between cases."""

import sqlite3
from collections.abc import Iterator

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.reading import rows
from citeground.corpus.sources.courtlistener.opinions import COMBINED
from citeground.corpus.sources.courtlistener.records import cluster_record, provenance
from citeground.corpus.sync.importing import ImportRun
from citeground.model.authority import Reference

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
