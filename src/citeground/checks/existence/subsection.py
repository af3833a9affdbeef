"""The rules `subsection-not-found` and `subsection-unchecked`: does the provision have the cited part?"""

from datetime import date, timedelta

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.model.authority import Text
from citeground.model.finding import Rule
from citeground.model.observation import Observation
from citeground.model.report import NO_TEXT

_UNDATED_TEXT_REACHES_BACK = timedelta(days=365)
_MOST_NAMED = 16


def check_subsection(mention: Mention, context: Context) -> Observed:
    texts, pins = [copy.text for copy in mention.held.wording.copies], mention.country.pins
    searches = [(text, pins.find_part(mention.citation.pin or "", text.body)) for text in texts]
    lacking = [(text, search) for text, search in searches if search]
    telling = [(text, search) for text, search in lacking if _speaks_for(text, context.as_of)]
    if pins.is_known(mention.citation) or any(not search.missing for _, search in lacking):
        yield Observation.confirmed(Rule.SUBSECTION_NOT_FOUND)
    elif not lacking:
        yield from _unconfirmed(mention, "its text does not number that part" if texts else NO_TEXT)
    elif not telling or mention.citation.acknowledged:
        yield from _unconfirmed(mention, "the text held is of another date, or may be only a part")
    else:
        (text, search), label = telling[0], mention.country.label(mention.citation)
        only = f", only {', '.join(search.beside)}" if 0 < len(search.beside) <= _MOST_NAMED else ""
        yield Observation.contradicted(
            Rule.SUBSECTION_NOT_FOUND,
            f"{label} has no {search.missing} in its text of {text.source.as_of}{only}",
            "correct the citation, or say which edition is meant",
            source=text.source,
            evidence={"missing": search.missing, "beside": list(search.beside)} | source_evidence(text.source),
        )


def _unconfirmed(mention: Mention, reason: str) -> Observed:
    yield Observation.skipped(reason)
    # Of a provision that is not known to exist, or a part that cannot exist, that is all that need be said.
    if mention.held.exists and not any(mention.country.impossibilities(mention.held.full, mention.context.today)):
        pin = mention.citation.pin
        fact = f"The provision exists, but nothing at hand confirms that it has a part {pin}"
        yield Observation.unknown(Rule.SUBSECTION_UNCHECKED, fact, "read it in the source", evidence={"part": pin})


def _speaks_for(text: Text, day: date) -> bool:
    is_recent = bool(text.period.start) or day >= text.source.as_of - _UNDATED_TEXT_REACHES_BACK
    return text.source.may_contradict and text.period.includes(day) and is_recent
