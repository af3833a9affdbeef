"""All that the core is told of Ukrainian citations."""

from datetime import date

from citeground.jurisdictions.country import Jurisdiction, Pins
from citeground.jurisdictions.ua.addresses import court_name, label, link
from citeground.jurisdictions.ua.decisions import scan_decisions
from citeground.jurisdictions.ua.editions import acts_called_repealed
from citeground.jurisdictions.ua.foreign_codes import scan_foreign_codes
from citeground.jurisdictions.ua.impossible import impossibilities
from citeground.jurisdictions.ua.known_acts import may_also_bear
from citeground.jurisdictions.ua.outlines import are_of_one_unit, is_listed, may_be_unlisted, path_of, pin_of
from citeground.jurisdictions.ua.parts import find_part, is_the_first_part, levels
from citeground.jurisdictions.ua.rulings import RULINGS, may_be_one_court
from citeground.jurisdictions.ua.statutes import StatuteScan
from citeground.jurisdictions.ua.strasbourg import scan_strasbourg
from citeground.model.citation import Citation
from citeground.model.protocols import ActCatalog


def scan(text: str, as_of: date, catalog: ActCatalog) -> list[Citation]:
    return [
        *StatuteScan(text, as_of, catalog).citations(),
        *scan_decisions(text, as_of),
        *scan_strasbourg(text),
        *scan_foreign_codes(text),
    ]


JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    lists_repealed_acts=True,
    acts_called_repealed=acts_called_repealed,
    may_also_bear=may_also_bear,
    court_name=court_name,
    language="Ukrainian",
    rulings=RULINGS,
    may_be_one_court=may_be_one_court,
    court_in_address=lambda citation: citation.court if citation.court in ("ua-ccu", "echr") else None,
    pins=Pins(
        find_part=find_part,
        is_known=is_the_first_part,
        levels=levels,
        path_of=path_of,
        is_listed=is_listed,
        pin_of=pin_of,
        are_of_one_unit=are_of_one_unit,
        may_be_unlisted=may_be_unlisted,
    ),
)
