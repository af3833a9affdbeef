"""The rule `impossible-citation`: could such a citation exist at all? Each country has its own fixed facts."""

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.model.citation import Kind
from citeground.model.dates import within_a_year
from citeground.model.finding import Rule
from citeground.model.keys import address, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation

_POSSIBLE = Observation.confirmed(Rule.IMPOSSIBLE_CITATION)


def check_possibility(mention: Mention, context: Context) -> Observed:
    impossible = list(mention.country.impossibilities(mention.held.full, context.today))
    yield from impossible or [_of_another_years_volume(mention, context) or _POSSIBLE]


def _of_another_years_volume(mention: Mention, context: Context) -> Observation | None:
    """The volume's years matter only where no source gives the case's own."""
    citation, case = mention.held.full, mention.held.case
    if citation.kind is not Kind.CASE or not citation.key or not (year := citation.year):
        return None
    if case and case.year and (case.source.may_accuse or within_a_year(case.year, year)):
        return None
    years = context.corpus.volume_years(split_key(citation.key.replace(":? ", ":"))[0])
    if not years or years.first <= year <= years.last:
        return None
    return Observation.contradicted(
        Rule.IMPOSSIBLE_CITATION,
        phrase(
            "{address} holds decisions from about {number}, not {year}",
            address=address(years.collection),
            number=(years.first + years.last + 1) // 2,
            year=year,
        ),
        phrase("check the volume, the series and the year"),
        source=years.source,
        evidence={"first_year": years.first, "last_year": years.last} | source_evidence(years.source),
    )
