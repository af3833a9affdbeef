"""Does the provision have the cited subsection?"""

from datetime import date, timedelta

from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.use import Use
from citeground.model.authority import Text
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.report import NO_TEXT

_UNDATED_TEXT_REACHES_BACK = timedelta(days=365)
_MOST_NAMED = 16


def check_subsection(use: Use, context: Context) -> Outcome:
    texts = [copy.text for copy in use.held.wording.copies]
    searches = [(text, context.jurisdiction.pins.find_part(use.citation.pin or "", text.body)) for text in texts]
    if any(search and not search.missing for _, search in searches):
        return
    lacking = [(text, search) for text, search in searches if search]
    telling = [(text, search) for text, search in lacking if _speaks_for(text, context.as_of)]
    if not lacking:
        yield NotRun("its text does not number that part" if texts else NO_TEXT)
    elif not telling or use.citation.acknowledged:
        yield NotRun("the text held is of another date, or may be only a part")
    else:
        text, search = telling[0]
        only = f", only {', '.join(search.beside)}" if 0 < len(search.beside) <= _MOST_NAMED else ""
        message = (
            f"{context.jurisdiction.label(use.citation)} has no {search.missing} in its text of {text.source.as_of}"
            f"{only}; correct the citation, or say which edition is meant."
        )
        evidence = {"missing": search.missing, "beside": list(search.beside)} | source_evidence(text.source)
        yield Finding(Rule.SUBSECTION_NOT_FOUND, Severity.SUSPECT, message, evidence)


def _speaks_for(text: Text, day: date) -> bool:
    is_recent = bool(text.period.start) or day >= text.source.as_of - _UNDATED_TEXT_REACHES_BACK
    return text.source.may_accuse and text.period.includes(day) and is_recent
