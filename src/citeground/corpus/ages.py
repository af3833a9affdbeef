"""How current a corpus is."""

from datetime import date, timedelta

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.layers import builtin_stores
from citeground.model.authority import OWN_FILES, OWN_TABLES

DUMP, RECENT = "courtlistener-bulk", "courtlistener-recent"
DUMP_COUNTRY = "us"
_OWN = OWN_TABLES, OWN_FILES
STALE_AFTER = timedelta(days=120)
"""A quarter, after which the next dump is due, and a month's grace."""


def corpus_date(folder: CorpusFolder) -> date:
    """That of its newest source but the user's own. A dump of US decisions that is not kept up holds it back."""
    published = (store for store in (*folder.stores(), *builtin_stores()) if store.path.stem not in _OWN)
    newest = max(filter(None, (store.latest_date() for store in published)))
    return min(newest, decisions_known_until(folder) or newest)


def dump_date(folder: CorpusFolder) -> date | None:
    store = folder.store(DUMP)
    return store.latest_date() if store else None


def decisions_known_until(folder: CorpusFolder) -> date | None:
    """None without a dump: such a corpus makes no claim to be current."""
    if not (dump := dump_date(folder)):
        return None
    recent = folder.store(RECENT)
    return max(dump, (recent and recent.latest_date()) or dump)
