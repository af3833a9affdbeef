"""Small CourtListener dumps, quoted as PostgreSQL quotes them, and the contents of a store to compare."""

import bz2
import sqlite3
from contextlib import closing

from benchmarks.made_up_dump import COLUMNS

DAY = "2025-06-30"
QUOTINGS = {
    "backslash": lambda value: '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"',
    "backtick": lambda value: "`" + value.replace("`", "``") + "`",
    "doubled": lambda value: '"' + value.replace('"', '""') + '"',
    "where needed": lambda value: QUOTINGS["doubled"](value) if not value or set(value) & set('",\n\r') else value,
}


def table_bytes(table, rows, quoting="backslash", columns=None):
    """A row is a dict, whose missing columns are NULL, or a line to write as it is."""
    columns, quote = columns or COLUMNS[table].split(), QUOTINGS[quoting]
    lines = [
        row if isinstance(row, str) else ",".join(quote(str(row[name])) if name in row else "" for name in columns)
        for row in rows
    ]
    return "".join(f"{line}\n" for line in (",".join(columns), *lines)).encode()


def write_dump(folder, tables, day=DAY, quoting="backslash"):
    folder.mkdir(parents=True, exist_ok=True)
    for table, rows in tables.items():
        (folder / f"{table}-{day}.csv.bz2").write_bytes(bz2.compress(table_bytes(table, rows, quoting)))
    return folder


def cluster(number, name, filed="2019-05-06", **more):
    return {"id": number, "case_name": name, "date_filed": filed, "docket_id": number + 500, **more}


def citation(number, volume, reporter, page, kind=1):
    return {"id": page, "volume": volume, "reporter": reporter, "page": page, "type": kind, "cluster_id": number}


def docket(number, court, docket_number):
    return {"id": number + 500, "court_id": court, "docket_number": docket_number}


def many_cases(count, name="Quill"):
    """Case `n` is at page n of 900 F.3d."""
    numbers = range(1, count + 1)
    return {
        "citations": [citation(n, 900, "F.3d", n) for n in numbers],
        "opinion-clusters": [cluster(n, f"{name} v. Harbor Line {n * 7919 % 10007}") for n in numbers],
        "dockets": [docket(n, "ca9", f"18-{n}") for n in numbers],
        "courts": [{"id": "ca9", "citation_string": "9th Cir.", "jurisdiction": "F"}],
    }


def contents(corpus):
    """Every fact in the bulk store, without the row numbers and times of writing."""
    queries = (
        "SELECT name, facts FROM part",
        "SELECT keys, names, court, decided, record, as_of FROM decision JOIN source ON source.id = source",
        """SELECT key, number, record FROM address JOIN collection ON collection.id = collection
           LEFT JOIN decision ON decision.id = decision""",
        "SELECT record FROM caption('harbor') LEFT JOIN decision ON id = caption.rowid",
        "SELECT kind, court, count FROM tally",
        "SELECT of, kind, author, pages, body FROM text",
        "SELECT cited, citing, times FROM reference",
        "PRAGMA integrity_check",
    )
    with closing(sqlite3.connect(f"{(corpus / 'courtlistener-bulk.sqlite').as_uri()}?mode=ro", uri=True)) as db:
        return [sorted(db.execute(query), key=repr) for query in queries]
