"""Are the user's US decisions too old for the date asked about?"""

from collections.abc import Iterator, Sequence
from datetime import date

from citeground.corpus.ages import STALE_AFTER, decisions_known_until
from citeground.corpus.folder import CorpusFolder
from citeground.model.citation import Citation, Kind
from citeground.model.finding import Finding, Rule, Severity


def check_staleness(citations: Sequence[Citation], as_of: date, folder: CorpusFolder) -> Iterator[Finding]:
    if not any(citation.kind is Kind.CASE and citation.jurisdiction == "us" for citation in citations):
        return
    until = decisions_known_until(folder)
    if until and (age := min(as_of, date.today()) - until) > STALE_AFTER:
        message = (
            f"The corpus's US decisions end on {until}, {age.days} days before the date checked; "
            "run `citeground corpus update`."
        )
        yield Finding(Rule.STALE_SOURCE, Severity.NOTE, message, {"source_date": until.isoformat()})
