"""Is a cited case the one in which the document is filed? Its name and docket number are never sent anywhere."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.names import telling_words
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.dockets import DOCKET, docket_core
from citeground.model.citation import Citation, Form, Kind

_LONGEST_HEAD = 4000
_TITLE = 300
_DOCKET_REACH = 24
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

    def __init__(self, text: str, citations: Sequence[Citation]) -> None:
        cases = [citation for citation in citations if citation.kind is Kind.CASE]
        # A number that stands anywhere but in a dated citation is that of a caption, a court's stamp or "this action".
        written = Counter(
            docket_core(text[match.start("docket") : match.start("docket") + _DOCKET_REACH].partition("\n")[0])
            for match in re.finditer(DOCKET, text, re.VERBOSE)
        )
        cited = Counter(docket_core(case.docket) for case in cases if case.docket and case.year)
        self._dockets = set(written - cited) | {docket_core(c.docket) for c in cases if c.docket and not c.year}
        self._caption_words = {word for side in NAMES.parties(_caption(text, cases)) for word in side}

    def is_cited_by(self, citation: Citation) -> bool:
        if citation.docket and docket_core(citation.docket) in self._dockets:
            return True
        name = citation.name or ""
        # A caption spells out the agency that a citation calls "FDA", so initials that it lacks say nothing.
        initials = set() if name.isupper() else set(map(squash, _INITIALS.findall(name)))
        unknown = initials - self._caption_words
        sides = [
            words
            for side in NAMES.parties(name)
            if (words := tuple(word for word in telling_words(side) if word not in unknown))
        ]
        if rare := [word for side in sides if (word := next(filterfalse(NAMES.is_common, side), None))]:
            return self._caption_words.issuperset(rare)
        telling = [side for side in sides if NAMES.is_telling(side)]
        return bool(telling) and all(NAMES.has_all(tuple(self._caption_words), side) for side in telling)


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
