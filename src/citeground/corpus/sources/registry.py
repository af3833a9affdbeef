"""The sources that `--online` asks."""

from collections.abc import Iterator, Sequence
from importlib.metadata import entry_points

from citeground import settings
from citeground.corpus.sources.cap.client import CapTexts, CapVolumes
from citeground.corpus.sources.cap.site import Site
from citeground.corpus.sources.cellar.source import Cellar
from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.courts import CourtSearch
from citeground.corpus.sources.courtlistener.lookup import CitationLookup
from citeground.corpus.sources.courtlistener.search import CaseSearch
from citeground.corpus.sources.courtlistener.texts import OpinionTexts
from citeground.corpus.sources.ecfr_sections import Regulations
from citeground.corpus.sources.federal_register import FederalRegister
from citeground.corpus.sources.find_case_law.source import FindCaseLaw
from citeground.corpus.sources.govinfo import Govinfo
from citeground.corpus.sources.rada.source import Rada
from citeground.corpus.sources.supreme_court import SupremeCourt
from citeground.corpus.sources.us_code import UsCode
from citeground.model.errors import CitegroundError
from citeground.model.source import Source

_ENTRY_POINTS = "citeground.sources"


def online_sources(own: Sequence[Source] = ()) -> list[Source]:
    """In the order of asking. CourtListener has a small quota, so it is asked only what the others leave."""
    site = Site()
    federal: list[Source] = [SupremeCourt(), Govinfo(), UsCode(), Regulations(), FederalRegister()]
    abroad: list[Source] = [FindCaseLaw(), Cellar(), Rada()]
    api = Api(settings.courtlistener_token())
    sources: list[Source] = [CapVolumes(site), CapTexts(site), *federal, *abroad, *_installed(), *own]
    if api.is_anonymous:
        return [*sources, CaseSearch(api)]
    return [*sources, CitationLookup(api), CaseSearch(api), CourtSearch(api), OpinionTexts(api)]


def _installed() -> Iterator[Source]:
    for entry in sorted(entry_points(group=_ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            yield entry.load()()
        except Exception as error:
            raise CitegroundError(f"the source {entry.name} could not be started ({error!r})") from error
