"""All that the core is told of EU citations."""

from datetime import date

from citeground.jurisdictions.country import Jurisdiction
from citeground.jurisdictions.eu.addresses import court_name, label, link
from citeground.jurisdictions.eu.cases import scan_cases
from citeground.jurisdictions.eu.impossible import impossibilities
from citeground.jurisdictions.eu.legislation import scan_legislation
from citeground.jurisdictions.scanning.overlaps import apart
from citeground.model.citation import Citation
from citeground.model.protocols import ActCatalog


def scan(text: str, as_of: date, catalog: ActCatalog) -> list[Citation]:
    return apart([*scan_cases(text), *scan_legislation(text)])


JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    court_name=court_name,
    court_in_address=lambda citation: citation.court,
)
