"""The United Kingdom: neutral citations, law reports, Acts, statutory instruments and the CPR."""

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.jurisdictions.uk.hint import might_cite


def _jurisdiction() -> Jurisdiction:
    from citeground.jurisdictions.uk.jurisdiction import JURISDICTION

    return JURISDICTION


def _judiciary() -> Judiciary:
    from citeground.jurisdictions.uk.judiciary import JUDICIARY

    return JUDICIARY


COUNTRY = Country(
    might_cite=might_cite,
    jurisdiction=_jurisdiction,
    judiciary=_judiciary,
    caption_words=(
        *("HIGH COURT", "PRIVY COUNCIL", "KINGDOM", "TRIBUNAL", "SHERIFF", "SESSION", "COURT OF PROTECTION"),
        *("COURT AT", "SITTING AT", "OF APPEAL ", "OF APPEAL,", "Neutral Citation"),
    ),
)
