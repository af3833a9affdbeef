"""Say what a corpus holds, or has gained."""

from collections.abc import Mapping

from citeground.corpus.sync.fetching import Download

_NOUNS = {
    "decision": ("cases", "case"),
    "act": ("acts", "act"),
    "provision": ("provisions", "provision"),
    "text": ("texts", "text"),
    "treatment": ("treatments", "treatment"),
    "reference": ("references", "reference"),
}


def named_counts(rows: Mapping[str, int]) -> dict[str, int]:
    return {plural: rows.get(table, 0) for table, (plural, _) in _NOUNS.items()}


def counts_in_words(rows: Mapping[str, int]) -> str:
    """ "106 cases, 1 text"."""
    counted = [f"{rows[table]:,} {nouns[rows[table] == 1]}" for table, nouns in _NOUNS.items() if rows.get(table)]
    return ", ".join(counted) or "nothing"


def download_in_words(download: Download) -> str:
    """ "CourtListener's dump of 2026-09-30: 7.7 GB to download"."""
    if not download.size:
        return f"{download.title}: nothing to download"
    unit, scale = next(pair for pair in (("GB", 10**9), ("MB", 10**6), ("kB", 0)) if download.size >= pair[1])
    return (
        f"{download.title}: {'about ' * download.is_estimate}{download.size / (scale or 1000):,.1f} {unit} to download"
    )
