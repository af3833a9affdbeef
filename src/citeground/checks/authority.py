"""Say what a citation was found to mean."""

from citeground.checks.context import Mention
from citeground.checks.validity.treatment import treatment_in_words
from citeground.model.report import Authority


def authority_of(mention: Mention) -> Authority | None:
    found, this_year = mention.held.provisions, mention.context.as_of.year
    if case := mention.held.case:
        known = mention.held.particulars
        court, year = known.court, known.dated.year if known.dated else None
        return Authority(
            name=case.name,
            source=case.source.title,
            source_date=case.source.as_of,
            court=mention.country.court_name(court) if court else None,
            year=year,
            age=this_year - year if year and year <= this_year else None,
            treatment=treatment_in_words(case, mention),
        )
    if held := found.provision or (found.act if found.is_whole_act else None):
        title = found.act.title if found.act else None
        return Authority(name=title, source=held.source.title, source_date=held.source.as_of)
    return None
