"""Ask the corpus everything that the checks of one statute, regulation or rule need, and choose among its sources."""

from dataclasses import dataclass, replace
from datetime import date

from citeground.checks.evidence.editions import Listing, Listings
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Act, Completeness, Coverage, Period, Provision
from citeground.model.citation import Citation
from citeground.model.keys import is_as_written, is_open, split_key
from citeground.model.protocols import Holdings


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """One list has the provision and another lacks it, and no source gives the day on which that changed."""

    having: Listing
    lacking: Listing
    is_removal: bool
    is_sure: bool
    """The day asked about is on the side of the change where the provision is lacking."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvisionLookup:
    act: Act | None = None
    is_whole_act: bool = False
    provision: Provision | None = None
    """As the source that speaks best for the day has it."""
    change: Change | None = None
    coverage: Coverage | None = None
    """Where no source has the provision, what that proves."""
    renumbered: date | None = None
    is_before_renumbering: bool = False
    """No source has the numbers that the act had on the day."""
    is_settled: bool = False
    """The corpus has the edition that was in force on the day."""
    is_listed: bool = False
    """The provision is in a publisher's list of the act, and not only in a table."""
    is_dated: bool = False
    """The sources reach back to the day: by its start, by a list of that time, or by one that records every change."""
    is_outgrown: bool = False
    """The day is after the only list, which is too old to deny that a number is in use."""


def look_up_provision(citation: Citation, day: date, corpus: Holdings) -> ProvisionLookup:
    if not citation.key or is_open(citation.key):
        # Only a user's file can hold a treatise or a local rule.
        held = (
            corpus.provisions(citation.key)
            if citation.key and is_as_written(citation.key) and corpus.has_texts()
            else ()
        )
        return ProvisionLookup(provision=next(iter(held), None))
    if act := corpus.act(citation.key):
        return ProvisionLookup(act=act, is_whole_act=True)
    key = jurisdiction(citation.jurisdiction).listed_as(citation.key)
    collection, number = split_key(key)
    # Headings in capitals turn § 2000e into § 2000E.
    keys = dict.fromkeys(key.removesuffix(number) + n for n in (number, number.lower(), number.upper()))
    # A user's own table may have it under the name that was cited.
    own_name = corpus.provisions(citation.key) if key != citation.key else ()
    provisions = [*own_name, *next(filter(None, map(corpus.provisions, keys)), ())]
    # Laws that are numbered by session, as "104-134" is, are listed by session.
    coverages = corpus.coverages(collection) or ("-" in number and corpus.coverages(key.rpartition("-")[0])) or ()
    lists = Listings(coverages, provisions, day)
    act, nearest = corpus.act(collection), lists.nearest
    provision, change = _by_the_lists(lists, nearest) if nearest else (None, None)
    is_settled = bool(lists.exact and lists.exact.is_edition)
    if own := _by_a_table(lists, provision, change):
        provision, change = own, None
    elif not provision and not is_settled:
        # A file never overrules a publisher's whole list.
        is_whole = bool(nearest and nearest.coverage.completeness is Completeness.COMPLETE)
        provision = next((each for each in lists.unlisted if not (is_whole and each.source.is_a_file)), None)
    is_before_renumbering = not (nearest or own) and bool(lists.renumbered and day < lists.renumbered)
    # An article that is put into an act later takes a letter or a second number: 12a, 12-1.
    is_original = bool(act and act.period.start) and number.isdecimal()
    return ProvisionLookup(
        act=act,
        provision=provision,
        change=change,
        coverage=_coverage(lists, nearest, act) if nearest and not provision else None,
        renumbered=lists.renumbered,
        is_before_renumbering=is_before_renumbering,
        is_settled=is_settled,
        is_listed=any(each.provision for each in lists.in_order),
        is_dated=bool(provision and period_on(provision, day).start) or _reach_back(lists) or is_original,
        is_outgrown=bool(nearest and nearest.coverage.is_outgrown and day > nearest.last),
    )


def period_on(provision: Provision, day: date) -> Period:
    """The last period that had begun by that day, or else the first."""
    periods = provision.periods
    return next((period for period in reversed(periods) if not period.start or period.start <= day), periods[0])


def _reach_back(lists: Listings) -> bool:
    having = (each for each in lists.in_order if each.provision)
    return any(each.first <= lists.day or _dates_its_start(each, lists.day) for each in having)


def _is_dated(provision: Provision) -> bool:
    return any(period.start or period.end for period in provision.periods)


def _by_the_lists(lists: Listings, nearest: Listing) -> tuple[Provision | None, Change | None]:
    day = lists.day
    # A list that was compiled from many editions has better dates than one edition's notes.
    compiled = [each for each in lists.later if not each.is_edition and each.provision and _is_dated(each.provision)]
    if compiled and not lists.exact:
        return compiled[0].provision, None
    if not nearest.provision:
        return _from_another_list(lists, nearest)
    if not nearest.provision.in_force_on(day):
        return _best_dated(lists, nearest.provision), None
    lacking = next((each for each in lists.earlier[-1:] if not each.provision), None)
    if lacking and nearest.first > day and not _dates_its_start(nearest, day):
        return nearest.provision, Change(having=nearest, lacking=lacking, is_removal=False, is_sure=False)
    return nearest.provision, None


def _dates_its_start(listing: Listing, day: date) -> bool:
    return listing.coverage.lists_former or bool(listing.provision and period_on(listing.provision, day).start)


def _best_dated(lists: Listings, provision: Provision) -> Provision:
    """Of the sources that agree that it had ended, the one with the earliest day: a later one is only a bound."""
    day, own = lists.day, period_on(provision, lists.day)
    others = [each.provision for each in lists.in_order if each.provision and not each.is_edition]
    ended = [
        (end, each)
        for each in (provision, *others)
        if (end := period_on(each, day).end) and end <= day and (not own.start or own.start < end)
    ]
    return min(ended, key=lambda pair: pair[0])[1] if ended else provision


def _from_another_list(lists: Listings, lacking: Listing) -> tuple[Provision | None, Change | None]:
    day = lists.day
    others = [each for each in lists.in_order if each.provision]
    before = [each for each in others if each.first < lacking.first]
    after = [each for each in others if each.first >= lacking.first]
    candidates = [(each, each.provision) for each in (*before[-1:], *after) if each.provision]
    if not candidates:
        return None, None
    having, provision = candidates[0]
    for _, held in candidates[: 1 if before else None]:
        if not held.in_force_on(day):
            return _best_dated(lists, held), None
    if before or period_on(provision, day).ended_by:
        is_sure = lacking.first <= day
        return provision, Change(having=having, lacking=lacking, is_removal=True, is_sure=is_sure)
    if not (lists.exact and lacking.is_edition) and having in lists.later and _dates_its_start(having, day):
        return provision, None
    is_sure = bool(lists.exact or lists.earlier)
    return provision, Change(having=having, lacking=lacking, is_removal=False, is_sure=is_sure)


def _by_a_table(lists: Listings, listed: Provision | None, change: Change | None) -> Provision | None:
    """A firm's own table adds a provision or dates one. Merely to name one does not undo its repeal."""
    day, rows = lists.day, [row for row in lists.unlisted if row.source.may_accuse]
    row = next((row for row in rows if row.periods != (Period(),)), None) or next(iter(rows), None)
    if not row or not listed or not row.in_force_on(day):
        return row
    own, theirs = period_on(row, day), period_on(listed, day)
    if own.end:
        return row
    if change and change.is_removal:
        return row if own.start and own.start >= change.having.last else None
    if not theirs.includes(day):
        return row if own.start and (not theirs.ended_by or own.start >= (theirs.end or listed.source.as_of)) else None
    if change:
        return row if own.start else None
    return row if listed.source.as_of < min(day, row.source.as_of) else None


def _coverage(lists: Listings, nearest: Listing, act: Act | None) -> Coverage:
    coverage, day = nearest.coverage, lists.day
    compiled = [each.coverage for each in (lists.exact, *lists.later) if each and not each.is_edition]
    if not nearest.is_edition or nearest.first > day:
        # An edition does not show how long the act was before it was last rewritten.
        fallback = replace(coverage, ceiling=None)
        return max(compiled, key=lambda claim: claim.lists_former, default=fallback if nearest.is_edition else coverage)
    if any(not each.source.is_a_file for each in lists.unlisted):
        return replace(coverage, completeness=Completeness.NEAR_COMPLETE)
    start = act and act.period.start
    is_traced = any(each.coverage.lists_former for each in lists.in_order)
    return replace(coverage, lists_former=is_traced or bool(start and lists.is_unbroken(start, nearest)))
