"""United States citations: cases, codes, rules and constitutions, in full and short forms."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.scanning.alphabets import has_latin


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.us.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.us.judiciary import JUDICIARY

    return JUDICIARY


def _key_at(url: str) -> str | None:
    from citeground.jurisdictions.us.links import key_at

    return key_at(url)


COUNTRY = Country(
    might_cite=has_latin,
    jurisdiction=_jurisdiction,
    judiciary=_judiciary,
    key_at=_key_at,
    caption_words=("COURT", "Court"),
)
