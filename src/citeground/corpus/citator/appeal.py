"""Find the decision under review, in an opinion that reverses or vacates it."""

import re
from collections.abc import Iterator

from citeground.corpus.citator.captions import is_full
from citeground.corpus.citator.reading import as_cited, citations_in
from citeground.corpus.opinions import Section
from citeground.model.authority import Text
from citeground.model.history import Remark, TreatmentKind

# The line that closes an opinion: "Reversed.", "Judgment vacated.", "Reversed and remanded."
_MANDATE = re.compile(
    r"^(?:(?:Judgment|Decree|Order)s? )?(?P<verb>[Rr]eversed|[Vv]acated)(?: and remanded)?\.$", re.MULTILINE
)
# The judgment of the Court of Appeals is reversed, and the case is remanded
_ORDER = re.compile(
    r"[Tt]he (?:judgment|decree)s? (?:below |of the [\w ]{5,60}? )?(?:is|are|must be),? (?:\w+ly,? |therefore,? )?"
    r"(?P<verb>reversed|vacated)\b[^.\n]{0,200}\.?"
)
_DIVIDED = re.compile(r"[Aa]ffirm|in part|so ?far as|to the extent|as to|with respect")
_REVIEW = re.compile(
    r"\b(?:[Ww]e|[Tt]his [Cc]ourt) granted (?:\w+ ){0,5}?certiorari|(?:is|comes) here on (?:\w+ ){0,3}?certiorari"
)
_LEAD = 500
_CLOSE = 300


def decision_below(text: Text, opinion: Section) -> Iterator[Remark]:
    """It is the last citation before review is granted, where that has no name of its own."""
    body = text.body
    granted = body.find("certiorari", opinion.start, opinion.end)
    review = _REVIEW.search(body, max(0, granted - 80), min(opinion.end, granted + 8000)) if granted >= 0 else None
    if not review or not (ending := _ending(body, review.end(), opinion.end)):
        return
    lead = body[max(0, review.start() - _LEAD) : review.start()]
    cited = [citation for citation in citations_in(lead) if is_full(citation) and citation.court != "scotus"]
    if not cited or cited[-1].name or cited[-1].signal or cited[-1].history:
        return
    # One more step in the story ("The Court of Appeals reversed.") means that the citation is to an earlier one.
    if re.search("affirmed|reversed|vacated|modified|remand", lead[cited[-1].end :]):
        return
    kind = TreatmentKind(ending["verb"].lower())
    if _DIVIDED.search(body, max(0, ending.start() - _CLOSE), ending.end() + 40):
        kind = TreatmentKind(f"{kind} in part")
    sentence = f"{cited[-1].text} … {review[0]} … {ending[0]}"
    for key in (cited[-1].key, *cited[-1].parallel):
        about = as_cited(cited[-1], key)
        yield Remark(
            about=about,
            kind=kind,
            words=kind,
            sentence=sentence,
            said_in=text.of,
            source=text.source,
            is_on_appeal=True,
        )


def _ending(body: str, start: int, end: int) -> re.Match[str] | None:
    if re.search(r"\n(?:\w+ )?[Aa]ffirmed\.", body[start:end]):
        return None
    return _MANDATE.search(body, start, end) or _ORDER.search(body, max(start, end - 3 * _CLOSE), end)
