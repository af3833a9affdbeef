"""List the dumps in CourtListener's public bucket."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from xml.etree import ElementTree

from citeground.corpus.sources.courtlistener.bulk.importer import CASE_TABLES
from citeground.corpus.sources.publisher import Publisher
from citeground.model.errors import SourceError

_FOLDER = "bulk-data/"
_NAME = re.compile(rf"{_FOLDER}(?:{'|'.join(CASE_TABLES)})-([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\.csv\.bz2")
_EMPTY_BZ2 = 14  # What an export leaves when it fails.
_MOST_PAGES = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    name: str
    day: date
    size: int
    etag: str

    @property
    def path(self) -> str:
        return f"/{_FOLDER}{self.name}"


def latest_dump(bucket: Publisher) -> list[Listed]:
    """The files that hold cases, from the last dump that has them all: uploading one takes hours."""
    dumps: defaultdict[date, dict[str, Listed]] = defaultdict(dict)
    try:
        for file in _listing(bucket):
            if file.size > _EMPTY_BZ2:
                dumps[file.day][file.name] = file
    except (ElementTree.ParseError, ValueError) as error:
        raise SourceError(f"{bucket.title}: its list of files is not in the form expected") from error
    if not (whole := [day for day, files in dumps.items() if len(files) == len(CASE_TABLES)]):
        raise SourceError(f"{bucket.title}: it lists no dump with all of {', '.join(CASE_TABLES)}")
    return list(dumps[max(whole)].values())


def _listing(bucket: Publisher) -> Iterator[Listed]:
    """Amazon S3's ListObjectsV2, which gives a thousand to a page."""
    query = {"list-type": "2", "prefix": _FOLDER}
    for _ in range(_MOST_PAGES):
        response = bucket.get("/", params=query)
        page = ElementTree.fromstring(response.content if response else b"")
        for entry in page.iterfind("{*}Contents"):
            if name := _NAME.fullmatch(entry.findtext("{*}Key", "")):
                yield Listed(
                    name=name[0].removeprefix(_FOLDER),
                    day=date.fromisoformat(name[1]),
                    size=int(entry.findtext("{*}Size", "")),
                    etag=entry.findtext("{*}ETag", ""),
                )
        if not (token := page.findtext("{*}NextContinuationToken")):
            return
        query["continuation-token"] = token
    raise ValueError("the listing does not end")
