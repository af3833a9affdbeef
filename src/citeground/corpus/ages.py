"""How current a user's US decisions are."""

from datetime import date, timedelta

from citeground.corpus.folder import CorpusFolder

DUMP, RECENT = "courtlistener-bulk", "courtlistener-recent"
STALE_AFTER = timedelta(days=120)
"""A quarter, after which the next dump is due, and a month's grace."""


def dump_date(folder: CorpusFolder) -> date | None:
    store = folder.store(DUMP)
    return store.latest_date() if store else None


def decisions_known_until(folder: CorpusFolder) -> date | None:
    """None without a dump: such a corpus makes no claim to be current."""
    if not (dump := dump_date(folder)):
        return None
    recent = folder.store(RECENT)
    return max(dump, (recent and recent.latest_date()) or dump)
