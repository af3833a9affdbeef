"""Is a cited case the one in which the document is filed? Its name and docket number are never sent anywhere."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from citeground.checks.examination import Examination
from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.names import telling_words
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Form, Kind

_LONGEST_HEAD = 4000
_TITLE = 300
_INITIALS = re.compile(r"\b[A-Z]{2,6}\b|\b(?:[A-Z]\. ?){2,}")
# What sets a caption, or a memo's heading, apart from prose: a role or a "v." that opens a line, or a "Re:".
_CAPTION = re.compile(
    r"""^ [ \t*_\#|>)§]* (?: (?: plaintiff | defendant | appell(?:ant|ee) | petitioner | respondent | debtor ) s?
                             \b (?! ['’] | [ ]\w )
                           | -? (?: vs? \.? | against ) -? (?= \s | $ ) | (?: re | subject | matter | case ) \** : )
      | , [ \t]* (?: plaintiff | defendant | appell(?:ant|ee) | petitioner | respondent ) s? [-,.]""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


class OwnCase:
    """In doubt it says yes, which costs only a search."""

    def __init__(self, examination: Examination) -> None:
        self._text = examination.text
        self._cases = [citation for citation in examination.citations if citation.kind is Kind.CASE]
        self._caption = _caption(self._text, self._cases)
        self._dockets = {code: self._own_dockets(code) for code in {case.jurisdiction for case in self._cases}}

    def _own_dockets(self, code: str) -> set[str]:
        """A number that stands anywhere but in a dated citation is that of a caption, a stamp or "this action"."""
        dockets = jurisdiction(code).dockets
        numbered = [(dockets.core(c.docket), c.year) for c in self._cases if c.docket and c.jurisdiction == code]
        cited = Counter(number for number, year in numbered if year)
        return set(Counter(dockets.written_in(self._text)) - cited) | {number for number, year in numbered if not year}

    def is_cited_by(self, citation: Citation) -> bool:
        country = jurisdiction(citation.jurisdiction)
        if citation.docket and country.dockets.core(citation.docket) in self._dockets[citation.jurisdiction]:
            return True
        names = country.names
        caption = {word for side in names.parties(self._caption) for word in side}
        name = citation.name or ""
        # A caption spells out the agency that a citation calls "FDA", so initials that it lacks say nothing.
        initials = set() if name.isupper() else set(map(squash, _INITIALS.findall(name)))
        unknown = initials - caption
        sides = [
            words
            for side in names.parties(name)
            if (words := tuple(word for word in telling_words(side) if word not in unknown))
        ]
        if rare := [word for side in sides if (word := next(filterfalse(names.is_common, side), None))]:
            return caption.issuperset(rare)
        telling = [side for side in sides if names.is_telling(side)]
        return bool(telling) and all(names.has_all(tuple(caption), side) for side in telling)


def _caption(text: str, cases: Sequence[Citation]) -> str:
    """The words before the first dated citation, if they look like a caption; or else a title that names a case."""
    first = next((case for case in cases if case.key and case.year and case.form is Form.FULL), None)
    end = min(first.start if first else len(text), _LONGEST_HEAD)
    if first and first.name and (name := text.rfind(first.name.split()[0], max(0, end - _TITLE), end)) >= 0:
        end = name
    if _CAPTION.search(text, 0, end):
        return text[:end]
    title, is_whole_line, _ = text[:end].lstrip().partition("\n")
    return title if is_whole_line and len(title) < _TITLE and not title.rstrip().endswith((".", ":")) else ""
