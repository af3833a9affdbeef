"""Ask the corpus everything that the checks of one statute, regulation or rule need."""

from dataclasses import dataclass

from citeground.checks.context import Context
from citeground.model.authority import Act, Completeness, Coverage, Provision
from citeground.model.citation import Citation
from citeground.model.keys import is_open, split_key


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvisionLookup:
    act: Act | None = None
    is_whole_act: bool = False
    provision: Provision | None = None
    coverage: Coverage | None = None


def look_up_provision(citation: Citation, context: Context) -> ProvisionLookup:
    source = context.source
    if not citation.key or is_open(citation.key):
        return ProvisionLookup()
    if act := source.act(citation.key):
        return ProvisionLookup(act=act, is_whole_act=True)
    collection, number = split_key(citation.key)
    # Headings in capitals turn § 2000e into § 2000E.
    keys = dict.fromkeys(citation.key.removesuffix(number) + n for n in (number, number.lower(), number.upper()))
    provision = next((provision for key in keys for provision in source.provisions(key)), None)
    coverage = next(iter(source.coverages(collection)), None)
    if coverage and (coverage.completeness is Completeness.PARTIAL and not coverage.since):
        coverage = None
    return ProvisionLookup(act=source.act(collection), provision=provision, coverage=coverage)
