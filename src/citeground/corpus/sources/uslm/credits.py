"""Read a source credit: the law that enacted a section or a rule, and each that amended it."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from citeground.model.authority import Provenance, Revision, RevisionKind

# Aug. 10, 1973    Sept. 1, 1948
_DATE = re.compile(r"(?P<effective>eff\. )?(?P<month>[A-Z][a-z]{2})[a-z]*\.? (?P<day>[0-9]{1,2}), (?P<year>[0-9]{4})")
_LAW = re.compile(r"Pub\. L\. [0-9]+[-–][0-9]+")
_CHAPTER = re.compile(r"ch\. [0-9]+")
# "June 25, 1948, ch. 646, § 5, as added Pub. L. 96-1, …": the section dates from the second law.
_ADDED = re.compile(r"\b(?:as added|Added)\b")
# Only the section's number in its own act changed.
_ONLY_RENUMBERED = re.compile(r"\s*renumbered\b(?!.*amended)")


def revisions(key: str, credit: str, source: Provenance) -> Iterator[Revision]:
    """A credit has the day on which a law was approved; only that of a court rule has the day of effect."""
    for place, entry in enumerate(credit.split(";")):
        entry = _ADDED.split(entry)[-1]
        dates = list(_DATE.finditer(entry))
        effective = next((each for each in dates if each["effective"]), None)
        if dates and not _ONLY_RENUMBERED.match(entry) and (day := _day(effective or dates[0])):
            kind = RevisionKind.AMENDED if place or "As amended" in entry else RevisionKind.ENACTED
            yield Revision(key=key, kind=kind, by=_act(entry, dates[0][0]), on=day, source=source)


def _act(entry: str, approved: str) -> str:
    if law := _LAW.search(entry):
        return law[0].replace("–", "-")
    chapter = _CHAPTER.search(entry)
    return f"the Act of {approved}, {chapter[0]}" if chapter else f"the amendment of {approved.removeprefix('eff. ')}"


def _day(written: re.Match[str]) -> date | None:
    try:
        return datetime.strptime(" ".join(written.group("month", "day", "year")), "%b %d %Y").date()
    except ValueError:
        return None
