"""Bring what the corpus already holds up to date. Safe to run at any time, and cheap when little has changed."""

import logging
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from citeground import settings
from citeground.corpus.ages import dump_date
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.cap.client import CapVolumes
from citeground.corpus.sources.cap.site import Site
from citeground.corpus.sources.cellar.source import Cellar
from citeground.corpus.sources.courtlistener import fetch as dumps
from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.lookup import CitationLookup
from citeground.corpus.sources.courtlistener.recent import RecentDecisions, weeks_due
from citeground.corpus.sources.rada import fetch as rada
from citeground.corpus.sync.consulting import consult, unanswered
from citeground.model.errors import SourceError
from citeground.model.progress import Progress
from citeground.model.source import Source

_log = logging.getLogger("citeground")

# Less than a week, or a weekly job would renew things every second time.
_RENEW_AFTER = timedelta(days=6)
# Nobody waits on a cron job. This sits out the limit of a minute, but not that of an hour.
_SECONDS_OF_PATIENCE = 1800


def update(folder: CorpusFolder, progress: Progress) -> None:
    """One publisher's failure is reported, and does not hold up the others."""
    steps: dict[str, Callable[[CorpusFolder, Progress], None]] = {
        "Ukrainian acts": rada.update,
        "EU acts": _eu_acts,
        "US volumes": _absent_volumes,
        "US decisions": _us_decisions,
        "CourtListener's dumps": _mention_a_newer_dump,
    }
    for subject, step in steps.items():
        try:
            step(folder, progress)
        except SourceError as error:
            progress.reject(subject, str(error))


def _ask(source: Source, questions: Sequence[str], label: str, folder: CorpusFolder, progress: Progress) -> None:
    progress.begin(label, len(questions))
    for question, cause in consult(source, questions, folder, lambda: progress.advance(1)).items():
        progress.reject(f"{label} {question}", cause)


def _aged(source: Source, folder: CorpusFolder, only_empty: bool = False) -> list[str]:
    store = folder.store(source.name)
    held = (part.name for part in (store.parts() if store else ()) if not (only_empty and part.facts))
    return unanswered(source, held, folder, _RENEW_AFTER)


def _eu_acts(folder: CorpusFolder, progress: Progress) -> None:
    source = Cellar()
    _ask(source, _aged(source, folder), "EU acts", folder, progress)


def _absent_volumes(folder: CorpusFolder, progress: Progress) -> None:
    """The collection is frozen, but a mirror of it may have grown."""
    source = CapVolumes(Site())
    absent = [name for name in _aged(source, folder, only_empty=True) if name.startswith("us:")]
    _ask(source, absent, "volumes", folder, progress)


def _us_decisions(folder: CorpusFolder, progress: Progress) -> None:
    if not (token := settings.courtlistener_token()):
        if dump_date(folder):
            _log.warning("US decisions since the dump were not fetched: set %s", settings.TOKEN_VARIABLE)
        return
    api = Api(token)
    lookup, store = CitationLookup(api), folder.store(CitationLookup.name)
    missed = [key for key in _aged(lookup, folder) if store and store.misses(key)]
    _ask(lookup, missed, "citations not found before", folder, progress)
    api.renew_patience(max(_SECONDS_OF_PATIENCE, settings.patience()))
    _ask(RecentDecisions(api), weeks_due(folder, date.today()), "decisions of the week of", folder, progress)


def _mention_a_newer_dump(folder: CorpusFolder, progress: Progress) -> None:
    """It is gigabytes, which a cron job should not spring on anyone."""
    if dump_date(folder) and (newer := dumps.newer_dump(folder)):
        _log.warning("CourtListener has a newer dump, of %s; `citeground corpus fetch us` gets it", newer)
