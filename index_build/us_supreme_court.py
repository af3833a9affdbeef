"""Join the lists of Supreme Court decisions into one record a case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.dockets import docket_key
from citeground.jurisdictions.us.reporters import split_reporter_key
from citeground.jurisdictions.us.tables import own_table
from citeground.model.authority import UNNAMED, Case, Completeness, Coverage
from index_build.rows import Row, read_rows
from index_build.us_cross_checks import cross_checked
from index_build.us_opinions import Opinions
from index_build.us_sources import SUPREME_COURT, SUPREME_COURT_UNSURE

# Dallas's four volumes also report other courts, whose cases the lists mostly leave out.
_FIRST_COVERED_VOLUME, _LAST_COVERED_VOLUME = 5, 608
# From here on, nothing tells where the orders start, so a volume is covered as far as its last listed opinion.
_FIRST_RECENT_VOLUME = 580
# The first two volumes mostly report Pennsylvania's courts.
_FIRST_FEDERAL_VOLUME = 3
# From volume 350 on, orders start at page 801 or a later hundred, whatever page the opinions reach.
_FIXED_ORDERS_FROM, _LAST_PAGE_BEFORE_ORDERS = 350, 800
# Before this volume, memorandum decisions often follow the last opinion with no section of their own.
_BACK_MATTER_LISTED_FROM = 300
_BACK_MATTER = re.compile(r"Orders?\b|Decisions|Opinions Per Curiam|Cases Disposed|Petitions|Rehearing|Index|Appendix")
_NOT_A_CASE = re.compile(r"(?:Decisions|Orders?|Index|Reporter's Note|Amendments?|Supreme Court of)\b(?!.* v\. )")
_FIRST_VOLUME_OF_LAWYERS_SECOND = 352
_YEAR_OF_S_CT_ZERO = 1880
_SMALL_WORDS = re.compile(r"(?<= )(?:Of|The|And|For|Ex|Rel\.|Et|Al\.|V\.)(?=[ ,]|$)")


class SupremeCourt:
    def __init__(self, index: Path, opinions: Opinions) -> None:
        self._at: defaultdict[str, list[Case]] = defaultdict(list)
        self._unpaged: list[Case] = []
        self._last_opinion: dict[int, int] = {}
        recent = read_rows(index / "scotus_565_609.jsonl.xz")
        self._add_network(_with_pages(read_rows(index / "us_reports.jsonl.xz"), recent))
        self._add_library(read_rows(index / "loc_us_reports.jsonl.xz"))
        self._add_recent(recent)
        self._add_retyped(read_rows(index / "us_592_606.jsonl.xz"), read_rows(index / "overruled.jsonl.xz"))
        listed = [_with_nominative(case) for cases in self._at.values() for case in cases] + self._unpaged
        self.cases = cross_checked(listed, opinions)
        self.coverage = list(self._coverage(read_rows(index / "loc_volume_sections.jsonl.xz")))

    def _add_network(self, rows: list[Row]) -> None:
        for row in rows:
            names = [row["name"], *(record["name"] for record in row["scdb"])]
            decided = date.fromisoformat(row["date"]) if row["date"] else None
            year = decided.year if decided else row["year"]
            parallels = [cite for cite in row["parallel"] if _is_sound(cite, row["volume"], year)]
            keys = tuple(dict.fromkeys(f"us:{cite}" for cite in (row["us_cite"], *parallels) if cite))
            case = _case(keys, [name for name in names if name], row["volume"], year, decided)
            if row["us_cite"]:
                self._at[keys[0]].append(case)
            elif keys:
                self._unpaged.append(case)

    def _add_library(self, rows: list[Row]) -> None:
        for row in rows:
            if not row["id_matches_cite"] or _NOT_A_CASE.match(row["name"]):
                continue
            key = f"us:{row['cite']}"
            self._last_opinion[row["volume"]] = max(row["page"], self._last_opinion.get(row["volume"], 0))
            names = [name for name in (row["name"], row["full_name"]) if name]
            case = _case((key,), names, row["volume"], row["year"], None)
            neighbours = self._at[key]
            for place, other in enumerate(neighbours):
                if other.name == UNNAMED:
                    neighbours[place] = replace(case, keys=other.keys, year=other.year, decided=other.decided)
                    break
                if any(NAMES.compare(one, two) is Likeness.SAME for one in case.names for two in other.names):
                    # The Library's short title is the one in the reports' own running heads.
                    neighbours[place] = replace(other, names=_distinct([case.name, *other.names, *case.names]))
                    break
            else:
                # Another decision on the same page, or another caption of the same one.
                neighbours.append(case)

    def _add_recent(self, rows: list[Row]) -> None:
        unpaged = {key for case in self._unpaged for key in case.keys}
        for row in rows:
            decided = date.fromisoformat(row["date"])
            names = [name for name in (*row.get("other_names", ()), row["name"]) if name]
            if row["name_source"] != "oyez" and row["name"]:
                names.insert(0, row["name"])
            parallels = [cite for cite in (row.get("sct_cite"), row.get("led_cite")) if cite]
            parallels = [cite for cite in parallels if _is_sound(cite, row["volume"], decided.year)]
            # The list notes another page only where that is the one that the Court cites.
            keys = tuple(f"us:{cite}" for cite in (*row.get("also_cited_as", ()), row["us_cite"], *parallels) if cite)
            if row["us_cite"]:
                self._join(f"us:{row['us_cite']}", _case(keys, names, row["volume"], decided.year, decided))
            elif names and unpaged.isdisjoint(keys):
                keys += tuple(filter(None, (docket_key("scotus", docket) for docket in row["dockets"][:1])))
                self._unpaged += [_case(keys, names, row["volume"], decided.year, decided)] if keys else []

    def _join(self, key: str, case: Case) -> None:
        neighbours = self._at[key]
        for place, other in enumerate(neighbours):
            if other.decided == case.decided or NAMES.likeness(case.name, other) is Likeness.SAME:
                if case.name != UNNAMED:
                    names = _distinct([name for name in (*other.names, *case.names) if name != UNNAMED])
                    names = _with_initials(names, (*other.names, *case.names))
                    keys = tuple(dict.fromkeys((case.keys[0], *other.keys, *case.keys)))
                    neighbours[place] = replace(
                        case,
                        keys=keys,
                        names=names,
                        decided=other.decided or case.decided,
                        year=other.year or case.year,
                    )
                return
        neighbours.append(case)

    def _add_retyped(self, listed: list[Row], overrulings: list[Row]) -> None:
        """Retyped pages and short titles, where the other lists lack them."""
        for row in listed:
            key = f"us:{row['cite']}"
            for place, case in enumerate(self._at[key]):
                if case.name == UNNAMED:
                    self._at[key][place] = replace(case, names=(row["name"],))
                elif NAMES.likeness(row["name"], case) is not Likeness.DIFFERENT:
                    self._at[key][place] = replace(case, names=_distinct([row["name"], *case.names]))
        for side in (row[role] for row in overrulings for role in ("overruling", "overruled")):
            key = f"us:{side['cite']}"
            if side["cite"] and not side["in_index"] and "concurring" not in side["raw"] and not self._at[key]:
                self._at[key].append(
                    Case(
                        keys=(key,),
                        names=(side["name"],),
                        source=SUPREME_COURT_UNSURE,
                        court="scotus",
                        year=side["year"],
                    )
                )

    def _coverage(self, sections: list[Row]) -> Iterator[Coverage]:
        starts: defaultdict[int, list[int]] = defaultdict(list)
        for key, cases in self._at.items():
            if cases and (address := split_reporter_key(key)):
                starts[address[0]].append(int(address[2]))
        for volume in range(_FIRST_COVERED_VOLUME, _LAST_COVERED_VOLUME + 1):
            pages = sorted(starts[volume])
            middle = pages[len(pages) // 2]
            back = [s["page"] for s in sections if s["volume"] == volume and _BACK_MATTER.match(s["section"])]
            back = [page for page in back if page and page > middle]
            if volume >= _FIRST_RECENT_VOLUME:
                last_page = pages[-1]
            elif volume >= _FIXED_ORDERS_FROM:
                last_page = (
                    min(back) - 1
                    if back and min(back) < 1300 and _has_orders(sections, volume)
                    else _LAST_PAGE_BEFORE_ORDERS
                )
            else:
                last_page = min(back) - 1 if back else pages[-1]
            if volume < _BACK_MATTER_LISTED_FROM:
                last_page = min(last_page, self._last_opinion.get(volume, last_page))
            yield Coverage(
                collection=f"us:{volume} U.S.",
                completeness=Completeness.NEAR_COMPLETE,
                source=SUPREME_COURT,
                last_page=last_page,
            )


def _with_pages(network: list[Row], recent: list[Row]) -> list[Row]:
    """The network's rows, with the page that the recent list has for each that lacks one."""
    paged = {row["scdb_id"]: row for row in recent if row.get("scdb_id") and row["us_cite"]}
    for row in network:
        twin = next((paged[record["id"]] for record in row["scdb"] if record["id"] in paged), None)
        if twin and not row["us_cite"]:
            row.update(us_cite=twin["us_cite"], volume=twin["volume"])
    return network


def _with_initials(names: tuple[str, ...], spellings: tuple[str, ...]) -> tuple[str, ...]:
    """A name that was listed in capitals has "Epa" where another spelling shows that it is "EPA"."""
    initials = {word.capitalize(): word for name in spellings for word in re.findall(r"\b[A-Z]{2,5}\b", name)}
    return tuple(re.sub(r"\w+", lambda word: initials.get(word[0], word[0]), name) for name in names)


def _has_orders(sections: list[Row], volume: int) -> bool:
    return any(s["volume"] == volume and s["section"].startswith(("Orders", "Decisions")) for s in sections)


def _case(keys: tuple[str, ...], names: list[str], volume: int | None, year: int | None, decided: date | None) -> Case:
    return Case(
        keys=keys,
        names=_distinct([readable(part) for name in names for part in _captions(name)]) or (UNNAMED,),
        source=SUPREME_COURT if names else SUPREME_COURT_UNSURE,
        court="scotus" if volume is None or volume >= _FIRST_FEDERAL_VOLUME else None,
        year=year,
        decided=decided,
    )


def _captions(name: str) -> list[str]:
    """Cases decided together are sometimes listed as one: "N. H. v. Louisiana; N. Y. v. Louisiana"."""
    parts = name.split("; ")
    return parts if all(" v. " in part for part in parts) else [name]


def _distinct(names: list[str]) -> tuple[str, ...]:
    """The first spelling of each name."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(re.sub(r"\W|\bet al\b", "", name.lower()), name)
    return tuple(spellings.values())


def readable(name: str) -> str:
    name = " ".join(re.sub(r" \((?:and|[Ss]ic)\)", "", name).split())
    name = re.sub(r"(.*), The$", r"The \1", name)
    name = re.sub(r"(?<=\S)v\. | v, | vs\. | V\. ", " v. ", name) if " v. " not in name else name
    if re.sub(r" v\. |et al|ex rel|et ux", "", name).isupper():
        name = re.sub(r"[A-Z]+(?:['’][A-Z]+)?", lambda word: word[0].capitalize(), name)
        name = re.sub(r"\bMc([a-z])", lambda start: f"Mc{start[1].upper()}", name)
        name = _SMALL_WORDS.sub(lambda word: word[0].lower(), name).removesuffix("." if name[-5:-1].isalpha() else "")
    return name


def _is_sound(parallel: str, volume: int | None, year: int | None) -> bool:
    """False for a parallel citation that cannot be of this case, and so would misname another."""
    address = split_reporter_key(f"us:{parallel}")
    if not address or not address[2].isdigit():
        return False
    if address[1].startswith("L. Ed."):
        return (address[1] == "L. Ed. 2d") == (volume is None or volume >= _FIRST_VOLUME_OF_LAWYERS_SECOND)
    return address[1] != "S. Ct." or year is None or abs(address[0] + _YEAR_OF_S_CT_ZERO - year) <= 2


def _with_nominative(case: Case) -> Case:
    """Add the address in the reporter's own numbering: 5 U.S. 137 is 1 Cranch 137."""
    address = split_reporter_key(case.keys[0])
    offsets: dict[str, int] = own_table("reporters")["nominative_offset"]
    if not address or address[0] > 107:
        return case
    reporter = max((name for name in offsets if offsets[name] < address[0]), key=offsets.__getitem__)
    key = f"us:{address[0] - offsets[reporter]} {reporter} {address[2]}"
    return replace(case, keys=tuple(dict.fromkeys((*case.keys, key))))
