"""Put reported citations together: parallel addresses, name, pin, court, year and history."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.us.addresses import Address
from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.details import (
    PARAGRAPH_NUMBER,
    Dated,
    court_and_date,
    read_details,
    read_history,
    read_past_damage,
    read_pin,
    read_places,
    undoes,
)
from citeground.jurisdictions.us.framing import read_signal
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.names import Lead, read_lead
from citeground.jurisdictions.us.reporters import edition_written_as
from citeground.jurisdictions.us.split_citations import is_anothers_name
from citeground.model.citation import Kind

# What joins parallel addresses: a comma, California's bracket, Michigan's semicolon, or a date in between.
_JOIN = re.compile(
    r"""\s*+ (?: \( (?P<date> [^()]{4,60}+ ) \) \s*+ )?
        (?P<mark> [,.;\[(]? ) \s*+ (?: (?: _+ | [-–—]{2,} ) \s*+ U\.\s?S\. \s*+ (?: _+ | [-–—]{2,} ) [\s,_—-]*+ )?""",
    re.VERBOSE,
)
# ___ U.S. ___, before the Supreme Court Reporter's page
_BLANK_VOLUME = re.compile(r"(?:_+|[-–—]+)\s*+([A-Z][A-Za-z0-9. ]{1,14}?)\s*+(?:_+|[-–—]+)[\s,_—–-]*+\Z")
_CLOSER = re.compile(r"\s*+[\])]")
_BLANK_PIN = re.compile(r"\s*+,\s*+(?:at\s*+)?(?:_+|[-–—]{2,})")
_MOST_PARALLELS = 8
_CASE = Kind.CASE  # An enum's member is slow to fetch.


def read_cases(text: str, addresses: list[Address]) -> Iterator[Mention]:
    """One mention for each run of parallel addresses."""
    index = floor = 0
    previous: Mention | None = None
    history: tuple[str, int] | None = None
    while index < len(addresses):
        group = _Group(text, addresses, index)
        first = group.members[0]
        lead = _lead(text, floor, first) if first.edition.kind is _CASE else Lead(first.start)
        if previous and not lead.name and lead.start < previous.closes <= first.start:
            lead = Lead(first.start)  # That date closes the previous citation.
        elif lead.name and text[first.start - 2] != "," and is_anothers_name(text, lead, first.start, previous):
            lead = Lead(first.start)
        mention = group.mention(lead)
        if mention is None:
            index += 1
            continue
        index += len(group.members)
        if previous and history and history[1] >= lead.start:
            mention.history = history[0]
            if not mention.name and previous.name:
                mention.name, mention.name_is_inferred = previous.name, True
        else:
            mention.signal = read_signal(text, lead.start)
        if history := read_history(text, mention.closes):
            mention.acknowledged = undoes(history[0])
        previous, floor = mention, group.end
        yield mention


def _lead(text: str, floor: int, first: Address) -> Lead:
    end = first.start
    near = text[end - 8 if end > 8 else 0 : end]
    may_be_blank = "_" in near or "—" in near or ("-" in near and ("--" in near or " -" in near))
    if may_be_blank and (blank := _BLANK_VOLUME.search(text, max(floor, end - 50), end)):
        # A list's item looks alike: "- Roe v. Wade — 410 U.S. 113"
        end = blank.start() if edition_written_as(blank[1]) else end
    return read_lead(text, floor, end, may_be_a_topic=not first.is_short)


def _is_a_year(pin: str | None, address: Address) -> bool:
    """Chat models write "(347 U.S. 483, 1954)": no case runs to a page so far from its first."""
    if not pin or not pin.isdigit() or not (address.page or "").isdigit():
        return False
    return 1750 < int(pin) < 2100 and not 0 <= int(pin) - int(address.page or 0) < 300


def _is_a_paragraphs_number(text: str, address: Address, pin: str, end: int) -> bool:
    """The "4." that opens the next line is no pin, if the case starts at a later page."""
    if "\n" not in text[address.end : end] or not pin.isdigit() or not (address.page or "").isdigit():
        return False
    return int(pin) < int(address.page or 0) and bool(PARAGRAPH_NUMBER.match(text, end - len(pin)))


class _Group:
    """The addresses from `index` on that cite one decision, with their pins."""

    __slots__ = ("_dated", "_limit", "_pins", "_text", "end", "members")

    def __init__(self, text: str, addresses: list[Address], index: int) -> None:
        self._text = text
        self.members: list[Address] = []
        self._pins: list[str | None] = []
        self._dated: Dated | None = None
        is_bracketed = False
        while True:
            address = addresses[index]
            index += 1
            following = addresses[index] if index < len(addresses) else None
            # A doubtful address ("555 See 3") must not take a pin away.
            limit = following.start if following and following.edition.cite_type != "unknown" else len(text)
            pin, self.end = (read_places if address.is_short else read_pin)(text, address.end, limit)
            if not pin and not address.page and (blank := _BLANK_PIN.match(text, self.end)):
                self.end = blank.end()
            elif (
                pin and text[self.end : self.end + 1] in ".)" and _is_a_paragraphs_number(text, address, pin, self.end)
            ):
                pin, self.end = None, address.end
            self._limit = limit
            self.members.append(address)
            self._pins.append(pin)
            if not following or following.start - self.end > 600 or len(self.members) == _MOST_PARALLELS:
                break
            if following.edition is address.edition or " v. " in text[self.end : following.start]:
                break
            join = _JOIN.fullmatch(text, self.end, following.start)
            if not join or not self._is_parallel(following, join):
                break
            self._dated = self._dated or (court_and_date(" ".join(join["date"].split())) if join["date"] else None)
            is_bracketed |= join["mark"] in ("[", "(")
        if is_bracketed and (closer := _CLOSER.match(text, self.end)):
            self.end = closer.end()

    def _is_parallel(self, following: Address, join: re.Match[str]) -> bool:
        first, edition = self.members[0].edition, following.edition
        if edition.kind is not _CASE or first.kind is not _CASE or edition.cite_type == "unknown":
            return False
        if edition.family in [member.edition.family for member in self.members]:
            return False
        if "scotus" in (first.court, edition.court) and {first.cite_type, edition.cite_type} <= {
            "federal",
            "state_regional",
        }:
            return first.court == edition.court and join["mark"] != ";" and not join["date"]
        if join["date"]:
            is_official = first.cite_type in ("neutral", "state") or first.is_database
            return is_official and join["mark"] != "." and court_and_date(" ".join(join["date"].split())) is not None
        if join["mark"] in (";", "."):
            return first.cite_type in ("state", "neutral", "scotus_early") and edition.cite_type != "federal"
        return True

    def mention(self, lead: Lead) -> Mention | None:
        """None where nothing around a doubtful address shows that it is a citation."""
        text, first = self._text, self.members[0]
        closes, dated, parentheticals = read_details(text, self.end)
        is_bare = closes == self.end and first.page and first.is_sure and not lead.date
        if is_bare and (beyond := read_past_damage(text, self.end, self._limit)):
            closes, dated, parentheticals = beyond
            if text[self.end : self.end + 3].lstrip()[:1].isdigit():
                self._pins[-1] = None  # A space has cut it in two: "43 0".
        dated = self._dated or (lead.date and court_and_date(lead.date)) or dated
        year = dated.year if dated else None
        if not first.is_sure and not self._is_borne_out(lead, year):
            return None
        is_alone = len(self.members) == 1
        paged = self.members if is_alone and first.page else [member for member in self.members if member.page]
        main = paged[0] if paged else first
        mention = Mention(first.start, main.end, main.edition.kind)
        mention.name, mention.year, mention.docket = lead.name, year, lead.docket
        mention.opens, mention.closes, mention.parentheticals = lead.start, closes, parentheticals
        mention.pin = self._pins[0 if is_alone else self.members.index(main)]
        if paged:
            mention.key = main.key
            if first.is_short:
                mention.pointer = first.collection
            if len(paged) > 1:
                mention.parallel = tuple([member.key for member in paged[1:]])
            if main.edition.is_database and not mention.pin:
                mention.pin = next(filter(None, self._pins), None)
        elif first.is_short:
            mention.shape, mention.pointer = "volume", first.collection
            mention.end = self.end
        else:
            mention.key = f"us:? {first.volume} {first.edition.name} ___"
        if not year and paged and _is_a_year(mention.pin, main):
            mention.year, mention.pin = int(mention.pin or 0), None
        if mention.kind is _CASE:
            self._place(mention, main, dated)
        return mention

    def _is_borne_out(self, lead: Lead, year: int | None) -> bool:
        first = self.members[0]
        name = lead.name or ""
        is_a_ship = name.startswith("The ") and first.edition.cite_type == "scotus_early"  # The Aurora, 7 Cranch 382
        is_captioned = " v" in name or name.startswith(("In re", "Ex parte")) or is_a_ship
        if first.edition.cite_type == "unknown":
            return is_captioned and year is not None
        if first.is_short:
            return lead.name is not None
        return is_captioned or year is not None or any(member.is_sure for member in self.members)

    def _place(self, mention: Mention, main: Address, dated: Dated | None) -> None:
        """Set the court, and the year where the volume is one."""
        edition = main.edition
        if dated and dated.court:
            mention.court = court_written_as(dated.court, edition.name.startswith(("F. Supp.", "F.R.D.")))
        mention.court = mention.court or edition.court
        if not mention.year and len(main.volume) == 4 and 1900 < int(main.volume) < 2200:
            mention.year = int(main.volume)
