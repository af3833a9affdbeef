"""The rule `stale-source` for a whole document: is the user's dump of decisions too old for the date asked about?"""

from collections.abc import Iterator, Sequence
from datetime import date

from citeground.corpus.ages import DUMP_COUNTRY, STALE_AFTER, decisions_known_until
from citeground.corpus.folder import CorpusFolder
from citeground.model.citation import Citation, Kind
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation


def check_staleness(citations: Sequence[Citation], as_of: date, folder: CorpusFolder) -> Iterator[Observation]:
    if not any(citation.kind is Kind.CASE and citation.jurisdiction == DUMP_COUNTRY for citation in citations):
        return
    until = decisions_known_until(folder)
    if until and (age := min(as_of, date.today()) - until) > STALE_AFTER:
        fact = phrase(
            "The corpus's {country} decisions end on {until}, {days} days before the date checked",
            country=DUMP_COUNTRY.upper(),
            until=until,
            days=age.days,
        )
        evidence = {"source_date": until.isoformat()}
        yield Observation.noted(Rule.STALE_SOURCE, fact, phrase("run `citeground corpus update`"), evidence=evidence)
