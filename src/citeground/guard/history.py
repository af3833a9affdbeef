"""Is an authority named only to say what became of another, or that it is itself no longer law?"""

import re
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.guard.sentences import statement_at
from citeground.model.citation import Form, Kind
from citeground.model.finding import Rule, Severity
from citeground.model.keys import split_key
from citeground.model.report import CheckedCitation

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_UNDOING = re.compile(r"overrul|overturn|abrogat|supersed|revers|vacat|no longer|відступ|скасов", re.IGNORECASE)


def is_only_history(answer: Checked, index: int, sources: "Sources") -> bool:
    """It must still be verified, as any citation must."""
    citations = answer.report.citations
    citation = citations[index]
    if _is_history(answer, index, sources):
        return True
    # The name alone may come again, but a page of it is cited for what it says.
    earlier = (at for at in range(index) if citation.key and citations[at].key == citation.key)
    return citation.form is Form.SHORT and not citation.pin and any(_is_history(answer, at, sources) for at in earlier)


def _is_history(answer: Checked, index: int, sources: "Sources") -> bool:
    citations, prose = answer.report.citations, answer.examination.prose
    citation = citations[index]
    if citation.kind is not Kind.CASE:
        return _is_admitted(citation, Rule.NOT_IN_FORCE) and not split_key(citation.key or "")[1]
    links = (link for link in answer.examination.links.get(index, ()) if link.is_history)
    if any(sources.has(citations[link.earlier + link.later - index].key or "") for link in links):
        return True
    if not _UNDOING.search(prose.text, *statement_at(prose, citation.start)):
        return False
    return not sources.overruling.isdisjoint([citation.key, *citation.parallel]) or _is_admitted(
        citation, Rule.OVERRULED
    )


def _is_admitted(citation: CheckedCitation, rule: Rule) -> bool:
    return any(finding.rule is rule and finding.severity is Severity.NOTE for finding in citation.findings)
