"""Ukraine: the Constitution, codes and laws; the highest courts; the European Convention and its Court."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.scanning.alphabets import has_cyrillic


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.ua.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.ua.judiciary import JUDICIARY

    return JUDICIARY


COUNTRY = Country(
    might_cite=has_cyrillic, jurisdiction=_jurisdiction, judiciary=_judiciary, caption_words=("суд", "Суд", "СУД")
)
