"""Tell which reporter an abbreviation means."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from citeground.jurisdictions.abbreviations import published_table, squash
from citeground.jurisdictions.us.tables import own_table, states
from citeground.model.citation import Citation, Kind

_SERIES = re.compile(r" ?\(?([0-9]{1,2})(?:st|n?d|r?d|th)\)?$")
_SQUASHED_SERIES = re.compile(r"(.*[a-z])([0-9]{1,2})(?:st|d|th)")
_ORDINAL_ENDINGS = {1: "st", 2: "d", 3: "d"}
_MISREAD = (("3cl", "3d"), ("2cl", "2d"), ("ist", "1st"), ("lst", "1st"), ("zd", "2d"), ("scl", "sct"))
_IN_ANY_TITLE = ("wests", "reports", "reporter", "series")
_SERIES_IN_WORDS = {
    word: number
    for number, words in enumerate(("first 1st", "second 2d", "third 3d", "fourth 4th", "fifth 5th", "sixth 6th"), 1)
    for word in words.split()
}
_KINDS_OF_LAW = {"leg_session": Kind.STATUTE, "admin_register": Kind.REGULATION}
_PAGE = re.compile(r"[0-9A-Za-z][-0-9A-Za-z()]*")  # 483, xii, 181234-U, 51234(U)
_KEY = re.compile(r"us:([0-9]+) (.+) (\S+)")


@dataclass(frozen=True)
class Edition:
    """One series of one reporter, under its reporters-db name."""

    name: str
    kind: Kind = Kind.CASE
    cite_type: str = "other"
    court: str | None = None
    is_real: bool = True

    @cached_property
    def family(self) -> str:
        """The name without its series: "F. Supp." for "F. Supp. 2d"."""
        return _SERIES.sub("", self.name)

    @cached_property
    def series(self) -> int:
        series = _SERIES.search(self.name)
        return int(series[1]) if series else 1

    @cached_property
    def is_database(self) -> bool:
        return self.name == "WL" or self.name.endswith("LEXIS")


@cache
def editions() -> dict[str, Edition]:
    return _tables()[0]


@cache
def _tables() -> tuple[dict[str, Edition], dict[str, str]]:
    """Editions by name, and their names by squashed spelling."""
    own = own_table("reporters")
    courts = {name: court for court, names in own["court"].items() for name in names}
    by_name: dict[str, Edition] = {}
    variations: dict[str, str] = {}
    for namesakes in published_table("reporters_db", "reporters").values():
        for reporter in namesakes:
            for name in reporter["editions"]:
                by_name.setdefault(name, Edition(name, Kind.CASE, reporter["cite_type"], courts.get(name)))
            for variation, name in reporter["variations"].items():
                variations.setdefault(variation, name)
    for name, law in own["laws"].items():
        by_name[name] = Edition(name, Kind(law["kind"]))
        variations |= dict.fromkeys(law["spellings"], name)
    # Spellings that differ only in punctuation ("N.D." and "ND") are told apart before they are squashed.
    spellings = variations | {name: name for name in by_name}
    exact = {"".join(spelling.split()): name for spelling, name in spellings.items()} | {name: name for name in by_name}
    squashed = {squash(spelling): name for spelling, name in (spellings | own["spellings"]).items()}
    return by_name, squashed | exact


@cache
def _other_series() -> dict[str, Edition]:
    """Law reviews, and the states' session laws and registers."""
    series = {squash(name): Edition(name, Kind.OTHER) for name in published_table("reporters_db", "journals")}
    for name, [law, *_] in published_table("reporters_db", "laws").items():
        if kind := _KINDS_OF_LAW.get(law["cite_type"]):
            series[squash(name)] = Edition(name, kind)
    return series


@lru_cache(maxsize=4096)
def edition_written_as(written: str) -> Edition | None:
    """The edition meant, however it is spaced or punctuated. A series that does not exist is not `is_real`."""
    by_name, spellings = _tables()
    squashed = squash(written)
    readings = [squashed, *(squashed.removesuffix(bad) + good for bad, good in _MISREAD if squashed.endswith(bad))]
    for reading in (written, "".join(written.split()), *readings):
        if reading in spellings:
            return by_name[spellings[reading]]
    if (series := _SQUASHED_SERIES.fullmatch(squashed)) and series[1] in spellings:
        return _later_series(by_name[spellings[series[1]]], int(series[2]))
    if "." not in written:
        return _spelled_out(written)
    return _other_series().get(squashed) if len(squashed) > 3 else None


def _spelled_out(written: str) -> Edition | None:
    """ "Massachusetts", "Federal Reporter, Third Series"."""
    words = _telling_words(written)
    series = _SERIES_IN_WORDS.get(words[-1], 0) if words else 0
    first = _by_title().get("".join(words[:-1] if series else words))
    return first and _later_series(first, series or 1)


def _telling_words(title: str) -> list[str]:
    return [word for word in map(squash, title.split()) if word not in _IN_ANY_TITLE]


@cache
def _by_title() -> dict[str, Edition]:
    """The first series of each federal, regional and state reporter."""
    by_name, _ = _tables()
    titles = {squash(title): by_name[name] for title, name in own_table("reporters")["titles"].items()}
    for name, namesakes in published_table("reporters_db", "reporters").items():
        for reporter in namesakes:
            if name in by_name and reporter["cite_type"] in ("federal", "state", "state_regional"):
                titles.setdefault("".join(_telling_words(reporter["name"])), by_name[name])
    return titles | {state: by_name[short] for state, short in states().items() if short in by_name}


def official_key(citation: Citation) -> str | None:
    """The address in the United States Reports of a page of the early reporters: 4 Wheat. 316 is 17 U.S. 316.

    Howard, Peters, Wallace and Cranch also reported other courts, so the court and the year must fit.
    """
    address = split_reporter_key(citation.key or "")
    table = own_table("reporters")
    if not address or address[1] not in table["nominative_offset"] or citation.court not in (None, "scotus"):
        return None
    volume, name, page = address
    first, last = table["nominative_years"][name]
    if volume > table["last_volume"].get(name, 0) or not first - 1 <= (citation.year or first) <= last + 1:
        return None
    return f"us:{volume + table['nominative_offset'][name]} U.S. {page}"


def _later_series(first: Edition, series: int) -> Edition:
    if series == 1:
        return first
    # The Bluebook closes up an ordinal with a single capital: "F.5th", but "F. Supp. 4th".
    space = "" if re.search(r"\b[A-Z]\.$", first.family) else " "
    name = f"{first.family}{space}{series}{_ORDINAL_ENDINGS.get(series, 'th')}"
    return edition_if_real(name) or replace(first, name=name, is_real=False)


def edition_if_real(name: str) -> Edition | None:
    by_name, spellings = _tables()
    return by_name.get(spellings.get(squash(name), ""))


def split_reporter_key(key: str) -> tuple[int, str, str] | None:
    """The volume, edition name and page of a key like "us:905 F. Supp. 2d 121"."""
    parts = _KEY.fullmatch(key)
    return (int(parts[1]), parts[2], parts[3]) if parts else None


def reporter_key(volume: str, reporter: str, page: str) -> str | None:
    """The key that the scanner gives this address; None if it is in no real reporter of cases."""
    edition = edition_written_as(reporter)
    volume, page = volume.strip().lstrip("0"), page.strip().lstrip("0")
    if not edition or not edition.is_real or edition.kind is not Kind.CASE or not volume.isdecimal():
        return None
    return f"us:{volume} {edition.name} {page}" if _PAGE.fullmatch(page) else None
