"""Keep the newest release of a title."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun


class Release(NamedTuple):
    place: str
    as_of: date
    part: Part


def newest(releases: Iterable[Release], run: ImportRun) -> Iterator[Part]:
    """A release that is older than the one held, or than one already read, is rejected."""
    read: dict[str, date] = {}
    for place, as_of, part in releases:
        held = read.get(part.name) or run.date_held(part.name)
        if held and held > as_of:
            run.reject(
                place,
                f"is {part.name} as of {as_of}, and the corpus keeps that of {held}; "
                "import an older release into another --corpus",
            )
        else:
            read[part.name] = as_of
            yield part
