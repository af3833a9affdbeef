"""United States citations: cases, codes, rules and constitutions, in full and short forms."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.scanning.alphabets import has_latin


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.us.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.us.judiciary import JUDICIARY

    return JUDICIARY


COUNTRY = Country(
    might_cite=has_latin, jurisdiction=_jurisdiction, judiciary=_judiciary, caption_words=("COURT", "Court")
)
