"""The format of a store: one SQLite file of facts, written once and then only read."""

APPLICATION_ID = int.from_bytes(b"CGRD")
FORMAT_VERSION = 1
SUFFIX = ".sqlite"

# A key is stored as (collection, number), so that a volume or an act can be listed. Dates are ISO text.
TABLES = """
CREATE TABLE source (
    id INTEGER PRIMARY KEY, slug TEXT NOT NULL, title TEXT NOT NULL, origin TEXT NOT NULL,
    as_of TEXT NOT NULL, may_accuse INTEGER NOT NULL
);
CREATE TABLE collection (key TEXT PRIMARY KEY, id INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE coverage (
    collection INTEGER PRIMARY KEY, source INTEGER NOT NULL, completeness TEXT NOT NULL,
    last_page INTEGER, since TEXT, ceiling INTEGER, lists_former INTEGER NOT NULL
);
CREATE TABLE volume_years (
    collection INTEGER PRIMARY KEY, source INTEGER NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL
);

-- `keys` and `names` hold one value to a line.
CREATE TABLE decision (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL, keys TEXT NOT NULL, names TEXT NOT NULL,
    court TEXT, year INTEGER, decided TEXT
);
CREATE TABLE address (
    collection INTEGER, number TEXT, decision INTEGER, PRIMARY KEY (collection, number, decision)
) WITHOUT ROWID;
CREATE VIRTUAL TABLE caption USING fts5(names, content='', detail=none, columnsize=0);
CREATE TABLE treatment (
    key TEXT, by_name TEXT, source INTEGER NOT NULL, kind TEXT NOT NULL, by_key TEXT, day TEXT NOT NULL,
    PRIMARY KEY (key, by_name)
) WITHOUT ROWID;

CREATE TABLE act (
    key TEXT PRIMARY KEY, source INTEGER NOT NULL, title TEXT NOT NULL,
    start TEXT, end TEXT, started_by TEXT, ended_by TEXT
) WITHOUT ROWID;
-- `periods` is a JSON list of [start, end, started_by, ended_by]; NULL is "in force, dates unknown".
CREATE TABLE provision (
    collection INTEGER, number TEXT, source INTEGER NOT NULL, periods TEXT, PRIMARY KEY (collection, number)
) WITHOUT ROWID;
"""
