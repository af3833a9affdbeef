"""The countries that are read: the four that are built in, and any that an installed package registers."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from citeground.jurisdictions.country import Country, Judiciary, Jurisdiction
from citeground.model.citation import RECORD
from citeground.model.errors import CitegroundError

ENTRY_POINTS = "citeground.countries"
_BUILT_IN = ("eu", "uk", "us", "ua")


@cache
def countries() -> Mapping[str, Country]:
    """Each by the code that starts its keys. Where two read the same words, the earlier is right."""
    found: dict[str, Country] = {}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            found[entry.name] = entry.load()
        except Exception as error:
            raise CitegroundError(f"the country {entry.name} could not be loaded ({error!r})") from error
    return found | {code: import_module(f"{__package__}.{code}").COUNTRY for code in _BUILT_IN if code not in found}


@cache
def jurisdiction(code: str) -> Jurisdiction:
    if code == RECORD:
        from citeground.jurisdictions.record import JURISDICTION

        return JURISDICTION
    return countries()[code].jurisdiction()


@cache
def judiciary(code: str) -> Judiciary:
    return countries()[code].judiciary()


def key_at(url: str) -> str | None:
    return next(filter(None, (country.key_at(url) for country in countries().values())), None)
