"""Which words does a citation of a provision mean? It may name an old edition, or take in more than one section."""

import re
from bisect import bisect_left
from datetime import date

from citeground.checks.context import Mention
from citeground.model.authority import Period, Text, TextKind
from citeground.model.citation import RECORD, Citation, Kind

# (2006)    (1982 ed., Supp. V)    (West 1994)
_EDITION = re.compile(r"\s*\([^()]{0,20}\b(?P<year>(?:19|20)[0-9]{2})\b")
_AND_MORE = re.compile(
    r""" ,? \s* et \.? \s* seq \b                                 # § 1692 et seq.
       | \s* (?: [-–] | to | through ) [\s§.]* [0-9]              # §§ 541.100-.106
       | ,? \s* \( (?: note | app (?: \. | endix ) ) \)           # § 1350 (note)
       | , \s* Supp \. \s I \b                                    # an agency's official interpretations""",
    re.VERBOSE,
)
_NEXT_IN_A_LIST = re.compile(r",?\s*(?:and|or|&)?\s*")
_LONGEST_LIST = 10


def edition_of(mention: Mention) -> int | None:
    """The year of the code that it cites. A short form means that of its full citation."""
    cited = (mention.citation, _antecedent(mention))
    found = next(filter(None, (_EDITION.match(mention.examination.text, each.end) for each in cited)), None)
    return int(found["year"]) if found else None


def _antecedent(mention: Mention) -> Citation:
    citation, citations = mention.citation, mention.examination.citations
    if citation.antecedent is None:
        return citation
    return citations[min(bisect_left(citations, citation.antecedent, key=lambda each: each.start), mention.index)]


def means_an_earlier_text(mention: Mention, text: Text) -> bool:
    """Whether it cites a former version, or an edition since which this undated text may have been amended."""
    if text.kind is not TextKind.PROVISION or text.period != Period() or not text.source.may_accuse:
        return False
    if mention.context.admissions.of_bad_law(mention.citation):
        return True
    # This year's edition is seldom out yet, so last year's is cited for the law in force.
    if not (year := edition_of(mention)) or year >= text.source.as_of.year - 1:
        return False
    changes = [each.on for each in mention.context.corpus.revisions(text.of) if each.source.id == text.source.id]
    return not changes or max(changes) >= date(year, 1, 1)


def takes_in_unread_text(mention: Mention) -> bool:
    """Whether it also cites a note, a run of sections, or a listed section whose text is not held."""
    citation, text = mention.citation, mention.examination.text
    if citation.kind is Kind.CASE or citation.jurisdiction == RECORD:
        return False
    if _AND_MORE.match(text, citation.end):
        return True
    for other in mention.context.mentions[mention.index + 1 : mention.index + _LONGEST_LIST]:
        # An American range is read as its two ends, and a Ukrainian one as each of its articles.
        if citation.start < (start := other.citation.start) < citation.end:
            return True
        is_listed = start == citation.start or _NEXT_IN_A_LIST.fullmatch(text, citation.end, start)
        if not is_listed or other.citation.kind is not citation.kind:
            break
        if not other.held.wording.copies:
            return True
        citation = other.citation
    return False
