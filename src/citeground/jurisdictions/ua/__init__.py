"""Ukraine: the Constitution, codes and laws; the highest courts; the European Convention and its Court."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.scanning.alphabets import has_cyrillic


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.ua.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.ua.judiciary import JUDICIARY

    return JUDICIARY


def _key_at(url: str) -> str | None:
    from citeground.jurisdictions.ua.addresses import key_at

    return key_at(url)


COUNTRY = Country(
    might_cite=has_cyrillic,
    jurisdiction=_jurisdiction,
    judiciary=_judiciary,
    key_at=_key_at,
    caption_words=("суд", "Суд", "СУД"),
)
