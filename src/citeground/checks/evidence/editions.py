"""Set the lists of an act's provisions, from every source, in order of time around a day."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from citeground.model.authority import Completeness, Coverage, Provision


@dataclass(frozen=True, slots=True)
class Listing:
    """One dated list or edition, and its entry for the cited provision if it has one."""

    coverage: Coverage
    provision: Provision | None

    @property
    def is_edition(self) -> bool:
        return self.coverage.until is not None

    @property
    def first(self) -> date:
        """The first day whose law it shows."""
        return (self.is_edition and self.coverage.since) or self.coverage.source.as_of

    @property
    def last(self) -> date:
        as_of, until = self.coverage.source.as_of, self.coverage.until
        return min(as_of, until - timedelta(days=1)) if until else as_of

    def shows(self, day: date) -> bool:
        return self.first <= day <= self.last


def is_from(provision: Provision, coverage: Coverage) -> bool:
    """An edition's coverage can be dated after its provisions, and can join the origins of several documents."""
    own, claim = provision.source, coverage.source
    if own == claim:
        return True
    is_of_its_time = coverage.until and coverage.since and own.as_of <= coverage.since
    return bool(is_of_its_time) and own.id == claim.id and own.origin in claim.origin.split()


class Listings:
    """The reliable lists that say something of one provision: a partial list says nothing by lacking it."""

    def __init__(self, coverages: Sequence[Coverage], provisions: Sequence[Provision], day: date) -> None:
        self.day = day
        self._renumberings = [claim.since for claim in coverages if claim.since and not claim.until]
        by_origin: dict[str, list[Provision]] = {}
        for provision in provisions:
            by_origin.setdefault(provision.source.origin, []).append(provision)
        listed, listings = set(), []
        for claim in (claim for claim in coverages if claim.source.may_accuse):
            origins = [claim.source.origin, *claim.source.origin.split()]
            held = [each for origin in origins for each in by_origin.get(origin, ()) if is_from(each, claim)]
            listed.update(held)
            if held or claim.is_outgrown or claim.completeness is not Completeness.PARTIAL:
                listings.append(Listing(claim, replace(held[0], source=claim.source) if held else None))
        # Of two from one day, the one that has the provision has the last word.
        self.in_order = sorted(listings, key=lambda each: (each.first, each.provision is not None, each.last))
        self.unlisted = [provision for provision in provisions if provision not in listed]
        """What a table that claims no coverage says, or a source that is not reliable."""
        usable = [listing for listing in self.in_order if self._has_the_numbers_of_the_day(listing)]
        showing = [listing for listing in usable if listing.shows(day)]
        self.exact = max(reversed(showing), key=lambda listing: listing.is_edition, default=None)
        """The edition in force on the day, or else a list of that very day."""
        self.earlier = [each for each in usable if each.first <= day and not each.shows(day)]
        self.earlier.sort(key=lambda each: each.last)
        self.later = sorted((each for each in usable if each.first > day), key=lambda e: (e.first, not e.provision))

    def _has_the_numbers_of_the_day(self, listing: Listing) -> bool:
        if not listing.is_edition:
            return not listing.coverage.since or listing.coverage.since <= self.day
        low, high = sorted((listing.first, self.day))
        return not any(low < renumbering <= high for renumbering in self._renumberings)

    @property
    def nearest(self) -> Listing | None:
        """A later list comes before an earlier one, since its notes tell of the time between."""
        return self.exact or next(iter(self.later), None) or next(reversed(self.earlier), None)

    @property
    def renumbered(self) -> date | None:
        return max(self._renumberings, default=None)

    def is_unbroken(self, start: date, until: Listing) -> bool:
        """Whether every edition is held whole, from `start` to this one."""
        for listing in self.in_order:
            coverage = listing.coverage
            if coverage.until and listing.first <= start and coverage.completeness is Completeness.COMPLETE:
                start = max(start, coverage.until)
        return start > until.first
