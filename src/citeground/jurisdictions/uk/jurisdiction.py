"""All that the core is told of UK citations."""

import re
from datetime import date

from citeground.jurisdictions.country import Jurisdiction, Pins
from citeground.jurisdictions.scanning.overlaps import apart
from citeground.jurisdictions.uk.addresses import court_name, label, link
from citeground.jurisdictions.uk.captions import may_be_a_nickname
from citeground.jurisdictions.uk.cases import scan_cases
from citeground.jurisdictions.uk.impossible import impossibilities
from citeground.jurisdictions.uk.legislation import scan_legislation
from citeground.jurisdictions.uk.procedure_rules import scan_procedure_rules
from citeground.jurisdictions.uk.titles import full_titles
from citeground.model.citation import Citation
from citeground.model.protocols import ActCatalog

_AMERICAN = re.compile(
    r"U\.\s?S\.\s?(?:C\.|[0-9])|U(?<!\wU)SC\b|C\.F\.R\.|F\.\s?(?:[23]d|4th|Supp)|§\s*+[0-9]|Congress"
)


def _counted_in(mention: Citation, _full: Citation) -> str | None:
    """A paragraph's number is written in square brackets. Any other pin is to a law report's page."""
    return mention.key if (mention.pin or "").startswith("[") else None


def scan(text: str, as_of: date, catalog: ActCatalog) -> list[Citation]:
    cases, titles = scan_cases(text), full_titles(text)
    is_british = bool(cases) or any(title.is_surely_british for title in titles)
    is_american = bool(_AMERICAN.search(text))
    if is_american and not is_british:
        return []
    rules = list(scan_procedure_rules(text))
    legislation = scan_legislation(text, titles, is_british or bool(rules), is_american)
    return apart([*cases, *rules, *legislation])


JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    court_name=court_name,
    may_be_a_nickname=may_be_a_nickname,
    court_in_address=lambda citation: citation.court,  # The grammar takes it from the neutral citation alone.
    pins=Pins(counted_in=_counted_in, counts_paragraphs=True),
)
