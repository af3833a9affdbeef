"""The European Union: acts, treaties and the decisions of its courts, as cited in English."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.eu.hint import might_cite


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.eu.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.eu.judiciary import JUDICIARY

    return JUDICIARY


COUNTRY = Country(might_cite=might_cite, jurisdiction=_jurisdiction, judiciary=_judiciary)
