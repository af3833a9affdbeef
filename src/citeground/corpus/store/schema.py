"""The format of a store: one SQLite file of facts, in parts that are each replaced whole."""

APPLICATION_ID = int.from_bytes(b"CGRD")
FORMAT_VERSION = 1
SUFFIX = ".sqlite"

# A key is stored as (collection, number), so that a volume or an act can be listed. Dates are ISO text.
TABLES = """
-- A volume, an act, an imported file, or the answer to one question. Its decisions have consecutive ids.
CREATE TABLE part (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, written TEXT NOT NULL, facts INTEGER NOT NULL,
    first_decision INTEGER NOT NULL, last_decision INTEGER NOT NULL
);
CREATE TABLE source (
    id INTEGER PRIMARY KEY, slug TEXT NOT NULL, title TEXT NOT NULL, origin TEXT NOT NULL,
    as_of TEXT NOT NULL, may_accuse INTEGER NOT NULL
);
-- How many facts of each kind a part has from each source, and of cases, from each court.
CREATE TABLE tally (
    part INTEGER, source INTEGER, kind TEXT, court TEXT, count INTEGER NOT NULL, latest_year INTEGER,
    PRIMARY KEY (part, source, kind, court)
) WITHOUT ROWID;
CREATE TABLE collection (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
CREATE TABLE coverage (
    collection INTEGER, part INTEGER, source INTEGER NOT NULL, completeness TEXT NOT NULL,
    last_page INTEGER, since TEXT, until TEXT, ceiling INTEGER, lists_former INTEGER NOT NULL,
    PRIMARY KEY (collection, part)
) WITHOUT ROWID;
CREATE TABLE volume_years (
    collection INTEGER, part INTEGER, source INTEGER NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL,
    PRIMARY KEY (collection, part)
) WITHOUT ROWID;

-- `keys` and `names` hold one value to a line.
CREATE TABLE decision (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL, keys TEXT NOT NULL, names TEXT NOT NULL,
    court TEXT, year INTEGER, decided TEXT, last_page INTEGER, record TEXT
);
CREATE TABLE address (
    collection INTEGER, number TEXT, decision INTEGER, PRIMARY KEY (collection, number, decision)
) WITHOUT ROWID;
CREATE VIRTUAL TABLE caption USING fts5(names, content='', detail=none, columnsize=0);
CREATE TABLE treatment (
    key TEXT, by_name TEXT, part INTEGER, source INTEGER NOT NULL, kind TEXT NOT NULL, by_key TEXT, day TEXT NOT NULL,
    PRIMARY KEY (key, by_name, part)
) WITHOUT ROWID;
CREATE TABLE reference (
    cited TEXT, citing TEXT, part INTEGER, source INTEGER NOT NULL, times INTEGER NOT NULL,
    PRIMARY KEY (cited, citing, part)
) WITHOUT ROWID;
-- `name` is '' for a look-up by address.
CREATE TABLE miss (
    key TEXT, name TEXT, part INTEGER, source INTEGER NOT NULL, nearest TEXT, PRIMARY KEY (key, name, part)
) WITHOUT ROWID;

CREATE TABLE act (
    key TEXT, part INTEGER, source INTEGER NOT NULL, title TEXT NOT NULL,
    start TEXT, end TEXT, started_by TEXT, ended_by TEXT, PRIMARY KEY (key, part)
) WITHOUT ROWID;
-- `periods` is a JSON list of [start, end, started_by, ended_by]; NULL is "in force, dates unknown".
CREATE TABLE provision (
    collection INTEGER, number TEXT, part INTEGER, source INTEGER NOT NULL, periods TEXT,
    PRIMARY KEY (collection, number, part)
) WITHOUT ROWID;

-- `pages` is a JSON list of [offset, page]; `body` is UTF-8, deflated by zlib.
CREATE TABLE text (
    of TEXT NOT NULL, part INTEGER NOT NULL, source INTEGER NOT NULL, kind TEXT NOT NULL, author TEXT,
    start TEXT, end TEXT, pages TEXT NOT NULL, body BLOB NOT NULL
);
CREATE INDEX text_of ON text (of);
CREATE INDEX text_part ON text (part);
"""

ON_DEMAND = {
    "remark": (
        """CREATE TABLE IF NOT EXISTS remark (
            key TEXT NOT NULL, part INTEGER NOT NULL, source INTEGER NOT NULL, kind TEXT NOT NULL, words TEXT NOT NULL,
            sentence TEXT NOT NULL, said_in TEXT NOT NULL, is_on_appeal INTEGER NOT NULL, about TEXT NOT NULL, by TEXT
        )""",  # `about` and `by` are JSON lists of key, name, court, year and pin.
        "CREATE INDEX IF NOT EXISTS remark_key ON remark (key)",
        "CREATE INDEX IF NOT EXISTS remark_part ON remark (part)",
        "CREATE INDEX IF NOT EXISTS decision_record ON decision (record) WHERE record IS NOT NULL",
    ),
    "outline": (
        """CREATE TABLE IF NOT EXISTS outline (
            collection INTEGER, number TEXT, part INTEGER, source INTEGER NOT NULL, since TEXT,
            is_whole INTEGER NOT NULL, subdivisions TEXT NOT NULL, PRIMARY KEY (collection, number, part)
        ) WITHOUT ROWID""",  # outlines.py has the form of `subdivisions`.
    ),
    "enactment": (
        """CREATE TABLE IF NOT EXISTS enactment (
            key TEXT, parallel TEXT, part INTEGER, source INTEGER NOT NULL, day TEXT NOT NULL, last_page INTEGER,
            PRIMARY KEY (key, parallel, part)
        ) WITHOUT ROWID""",
    ),
    "named_treatment": (
        """CREATE TABLE IF NOT EXISTS named_treatment (
            key TEXT, by_name TEXT, part INTEGER, source INTEGER NOT NULL, kind TEXT NOT NULL, by_key TEXT,
            day TEXT NOT NULL, name TEXT NOT NULL, point TEXT NOT NULL, PRIMARY KEY (key, by_name, day, part)
        ) WITHOUT ROWID""",
    ),
    "invalidation": (
        """CREATE TABLE IF NOT EXISTS invalidation (
            key TEXT, pin TEXT, by TEXT, part INTEGER, source INTEGER NOT NULL, kind TEXT NOT NULL, day TEXT NOT NULL,
            point TEXT NOT NULL, until TEXT, PRIMARY KEY (key, pin, by, part)
        ) WITHOUT ROWID""",
    ),
    "decision_detail": (
        """CREATE TABLE IF NOT EXISTS decision_detail (
            id INTEGER PRIMARY KEY, state TEXT, has_every_caption INTEGER NOT NULL
        )""",
    ),
    "revision": (
        """CREATE TABLE IF NOT EXISTS revision (
            collection INTEGER, number TEXT, day TEXT, by TEXT, pin TEXT, kind TEXT, part INTEGER,
            source INTEGER NOT NULL, PRIMARY KEY (collection, number, day, by, pin, kind, part)
        ) WITHOUT ROWID""",
    ),
}
"""A store has one of these tables only from its first such fact."""
