"""How sources list Ukrainian rulings: by number, court and day."""

from citeground.jurisdictions.country import Rulings
from citeground.jurisdictions.ua.benches import FORMER_SUPREME_COURT, GRAND_CHAMBER, SUPREME_COURT
from citeground.jurisdictions.ua.decisions import CASE, CONSTITUTIONAL, UNIFIED
from citeground.model.authority import Case
from citeground.model.citation import Citation

# The letter for the kind of proceedings is often left off, by writers and by courts.
_ENDINGS = "", "-ц", "-а", "-к", "-г", "-п"


def register_of(year: int, *, all_courts: bool) -> str:
    """The collection of what the register received in a year."""
    return f"ua:register {'all' if all_courts else 'supreme'} {year}"


def _filed_under(key: str) -> list[str]:
    if key.startswith(CONSTITUTIONAL):
        # Courts themselves often write a senate's "-р" as "-рп".
        return list(dict.fromkeys([key, key.replace("/199", "/9").replace("-рп(", "-р(")]))
    if not key.startswith(CASE):
        return []
    if not (unified := UNIFIED.fullmatch(key.removeprefix(CASE))):
        return [key]
    stem = CASE + unified["stem"]
    return [stem + ending for ending in _ENDINGS] if key == stem else [key, stem]


def _register(citation: Citation, year: int) -> str | None:
    """A dump has no proceedings' numbers, by which the former Supreme Court went, and spells old numbers freely."""
    if citation.court == FORMER_SUPREME_COURT or not UNIFIED.fullmatch(citation.docket or ""):
        return None
    return register_of(year, all_courts=citation.court not in (SUPREME_COURT, GRAND_CHAMBER))


def _link(case: Case) -> str | None:
    source, _, number = (case.record or "").partition(":")
    return f"https://reyestr.court.gov.ua/Review/{number}" if source == "edrsr" else None


def may_be_one_court(one: str, other: str, _year: int | None) -> bool:
    """A source that says "Верховний Суд" may mean its Grand Chamber."""
    return {one, other} == {SUPREME_COURT, GRAND_CHAMBER}


RULINGS = Rulings(
    filed_under=_filed_under,
    has_many=lambda key: key.startswith(CASE),
    includes=lambda court, bench: court == bench or (court, bench) == (SUPREME_COURT, GRAND_CHAMBER),
    register=_register,
    link=_link,
)
