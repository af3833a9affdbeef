"""Ask the corpus everything that the checks of one statute, regulation or rule need."""

from dataclasses import dataclass

from citeground.model.authority import Act, Completeness, Coverage, Provision
from citeground.model.citation import Citation
from citeground.model.keys import is_open, split_key
from citeground.model.protocols import Source


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvisionLookup:
    act: Act | None = None
    is_whole_act: bool = False
    provision: Provision | None = None
    coverage: Coverage | None = None


def look_up_provision(citation: Citation, source: Source) -> ProvisionLookup:
    if not citation.key or is_open(citation.key):
        return ProvisionLookup()
    if act := source.act(citation.key):
        return ProvisionLookup(act=act, is_whole_act=True)
    collection, number = split_key(citation.key)
    provision = source.provision(citation.key)
    # Headings in capitals turn § 2000e into § 2000E.
    for spelling in (number.lower(), number.upper()):
        if not provision and spelling != number:
            provision = source.provision(citation.key.removesuffix(number) + spelling)
    coverage = source.coverage(collection)
    if coverage and (coverage.completeness is Completeness.PARTIAL and not coverage.since):
        coverage = None
    return ProvisionLookup(act=source.act(collection), provision=provision, coverage=coverage)
