"""Could such a citation exist at all?"""

from citeground.checks.context import Context, Outcome, source_evidence
from citeground.checks.evidence.case import CaseLookup
from citeground.model.citation import Citation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import address, split_key


def check_plausibility(citation: Citation, _: object, context: Context) -> Outcome:
    yield from context.jurisdiction.impossibilities(citation, context.today)


def check_case_plausibility(citation: Citation, found: CaseLookup, context: Context) -> Outcome:
    """The volume's years matter only where no source gives the case's own."""
    impossible = list(check_plausibility(citation, found, context))
    yield from impossible
    case, year = found.match, citation.year
    if impossible or not citation.key or not year:
        return
    if case and case.year and (case.source.may_accuse or abs(case.year - year) <= 1):
        return
    years = context.source.volume_years(split_key(citation.key.replace(":? ", ":"))[0])
    if years and not years.first <= year <= years.last:
        message = (
            f"{address(years.collection)} holds decisions from about {(years.first + years.last + 1) // 2}, "
            f"not {year}; check the volume, the series and the year."
        )
        evidence = {"first_year": years.first, "last_year": years.last} | source_evidence(years.source)
        yield Finding(Rule.IMPOSSIBLE_CITATION, Severity.SUSPECT, message, evidence)
