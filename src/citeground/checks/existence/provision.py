"""The rules `not-found`, `not-covered` and `unresolved` for a provision: does the act have one with that number?"""

from datetime import date

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import despite_a_file, not_covered, source_evidence
from citeground.model.authority import Completeness, Coverage
from citeground.model.citation import Form
from citeground.model.finding import Rule
from citeground.model.keys import address, is_as_written, is_open, leading_number, split_key
from citeground.model.language import joined, phrase
from citeground.model.observation import Observation


def check_provision(mention: Mention, context: Context) -> Observed:
    citation, found = mention.held.full, mention.held.provisions
    label, coverage = mention.country.label(citation), found.coverage
    file = None if found.provision else next(iter(mention.held.files), None)
    if not citation.key and (paper := mention.examination.papers.get(citation.start)):
        fact = phrase("This short form means {paper}, which is of the record", paper=address(paper))
        yield Observation.unknown(Rule.UNRESOLVED, fact, phrase("give that paper to have it checked"))
    elif not citation.key:
        advice = phrase("it may refer to the record, so check what it means")
        yield Observation.unknown(Rule.UNRESOLVED, phrase("No earlier citation of law matches this short form"), advice)
    elif is_as_written(citation.key) and found.provision:
        yield Observation.confirmed(Rule.NOT_FOUND, found.provision.source)
    elif is_as_written(citation.key):
        yield despite_a_file(not_covered(phrase("No source here has authorities of this kind")), file, label)
    elif is_open(citation.key):
        yield Observation.unknown(
            Rule.UNRESOLVED, phrase("The text does not show which act or court is meant"), phrase("name it")
        )
    elif found.is_before_renumbering:
        fact, advice = (
            phrase("The act was renumbered on {renumbered}", renumbered=found.renumbered),
            phrase("no earlier edition is at hand, so look it up"),
        )
        yield Observation.unknown(Rule.NOT_COVERED, fact, advice, evidence={"renumbered": str(found.renumbered)})
    elif held := found.provision or (found.act if found.is_whole_act else None):
        yield Observation.confirmed(Rule.NOT_FOUND, held.source)
    elif not coverage:
        yield despite_a_file(not_covered(phrase("No source at hand covers {label}", label=label)), file, label)
    elif _means_an_earlier_edition(mention, coverage):
        fact = phrase("The text means an earlier edition, and none at hand contains {label}", label=label)
        yield Observation.unknown(
            Rule.NOT_COVERED, fact, phrase("look it up"), evidence=source_evidence(coverage.source)
        )
    elif citation.form is Form.SHORT and mention.country.infers_codes:
        yield Observation.unknown(
            Rule.UNRESOLVED,
            phrase("Read as {label}, which does not exist", label=label),
            phrase("check which code is meant"),
        )
    else:
        yield _absent(citation.key, label, coverage, context.as_of)


def _means_an_earlier_edition(mention: Mention, coverage: Coverage) -> bool:
    """The text says that the provision is gone, and it can have left the source's list without a trace."""
    citation = mention.held.full
    if citation.acknowledged:
        return bool(mention.held.provisions.renumbered or (coverage.since and not coverage.lists_former))
    number = leading_number(split_key(citation.key or "")[1]) or 0
    could_have_been = not coverage.lists_former and number <= (coverage.ceiling or number)
    return could_have_been and mention.context.admissions.of_bad_law(citation)


def _absent(key: str, label: str, coverage: Coverage, day: date) -> Observation:
    source, number = coverage.source, leading_number(split_key(key)[1])
    is_too_high = coverage.ceiling is not None and (number is None or number > coverage.ceiling)
    possibilities = {phrase("added since"): day > source.as_of, phrase("removed before"): not coverage.lists_former}
    could_be = [what for what, is_possible in possibilities.items() if is_possible and not is_too_high]
    held = (
        phrase("edition of {since}", since=coverage.since)
        if coverage.until
        else phrase("list of {day}", day=source.as_of)
    )
    if coverage.until and day > source.as_of != coverage.since:
        held = phrase("{held}, current on {day}", held=held, day=source.as_of)
    if coverage.is_outgrown and "added since" in could_be:
        fact = phrase(
            "{label} is not in the list of {day}, but much has been added to the act since",
            label=label,
            day=source.as_of,
        )
        return not_covered(fact, source)
    return Observation.contradicted(
        Rule.NOT_FOUND,
        phrase("There is no {label} in the {held}", label=label, held=held),
        phrase("check the number, or whether it was {listed} then", listed=joined(phrase(" or "), could_be))
        if could_be
        else phrase("check the number"),
        is_proof=(coverage.completeness is Completeness.COMPLETE or coverage.is_outgrown) and not could_be,
        source=source,
        evidence=source_evidence(source) | {"coverage": coverage.completeness},
    )
