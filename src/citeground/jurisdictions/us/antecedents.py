"""Resolve each short form to the authority that it means."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property, lru_cache
from operator import attrgetter

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.short_names import short_names
from citeground.model.citation import Kind
from citeground.model.keys import leading_number, split_key
from citeground.model.protocols import ActCatalog

# What an Id. after it means instead of the last authority.
_DOCKET_ENTRY = r"ECF | Dkt | D\.\s?E\. | Doc(?:ket)?\.? \s+ (?: No | \# | [0-9] )"  # ECF No. 31
_EVIDENCE = r"""Compl\. | (?: Decl | Aff | Dep )\. \s* (?: at | [0-9¶] ) | Tr\.
                | (?: Exh?s?\. | Exhibit \s ) \s* [0-9A-Z]"""  # Compl. ¶ 4; Tr. 12; Ex. B
_RECORD = r"(?: J\.?A | ROA | A\.?R | E\.?R | R | App(?:x|['’]x)? ) \.? \s* (?: at \s+ )? [0-9]"  # J.A. 45
_PAPER = r"""(?: Br | Mot | Mem | Resp | Pet | Op | Opp(?:['’]n)? | Reply | Order | Brief | Report )
             \.? ,? \s+ (?: at \s+ )? [0-9]"""  # Mot. at 7
_BATES = r"[A-Z]{2,12} [-_\s]? 0[0-9]{3}"  # FDA-000940
_SECONDARY = r"Restatement | [HS]\.(?:\s?R\.)? \s? (?: Conf\. \s )? Rep\. | https?: | Dictionary"
_EDITION = r"\( (?: [0-9]+ (?: d | st | nd | rd | th ) \s+ )? ed\."  # (3d ed. 2004)
_ANY_PIN = r"(?<= [a-z.]\s ) at \s++ [0-9]{1,4} (?: [-–][0-9]+ )? [.;)]"  # Letter at 2.
_OTHER_SOURCE = re.compile(
    rf"""[A-Z¶(ha] (?<! [a-z][ha] )  # The first letter is matched apart, since a class is found quickly.
         (?<= (?= [A-Z¶(] | ht | at \s++ [0-9] )
         (?= \b (?: {_DOCKET_ENTRY} | {_EVIDENCE} | {_RECORD} | {_BATES} | {_PAPER} | {_SECONDARY} )
           | ¶ | {_EDITION} | {_ANY_PIN} ) . )""",
    re.VERBOSE,
)
_FIRST_NUMBER = re.compile(r"[0-9]{1,2},[0-9]{3}|[0-9]+")
_GOES_ON = re.compile(r",?\s+[a-z]{2}")
_LEADS_ON = re.compile(r"\b[a-z]{2,}\s+\Z")
_AT = re.compile(r"\bat\s+(?P<pin>[0-9]+(?:[-–][0-9]+)?)")
_ID_BEFORE = re.compile(rf"\b[Ii]d\.,?\s+{_AT.pattern}\s*,\s*\Z")
_SECOND_NAME = re.compile(r"\s*\((In\s+re\s[^()]{2,100})\)")
_ONLY_A_NUMBER = ("section", "named section")
_MAY_BE_PROSE = frozenset(("name", "word", "rule", "section in words"))
_LONGEST_CASE = 250
_LOOK_BACK = 6
_NEAREST = 40
_FARTHEST_ID = 6000
_START = attrgetter("start")
_PROVISIONS = (Kind.STATUTE, Kind.REGULATION)
_WITHOUT_PAGES = (Kind.RULE, Kind.CONSTITUTION)


class _ByPosition(defaultdict[str, list[Mention]]):
    """Full citations filed under labels, to be fetched nearest first."""

    def __init__(self) -> None:
        super().__init__(list)

    def near(self, label: str, position: int) -> list[Mention]:
        """Those before `position`, latest first, and then those after it."""
        filed = self.get(label)
        if not filed:
            return []
        if len(filed) == 1:
            return filed.copy()
        index = bisect_left(filed, position, key=_START)
        return filed[max(0, index - _NEAREST) : index][::-1] + filed[index : index + _NEAREST]


class Resolver:
    def __init__(self, text: str, mentions: list[Mention], catalog: ActCatalog) -> None:
        self._text, self._mentions, self._catalog = text, mentions, catalog
        self._last_code: Mention | None = None
        self._chain: list[Mention] = []
        """What an Id. can mean: the citations so far, less those inside another's parenthetical or history."""
        self._chain_end = 0
        self._full = [mention for mention in mentions if mention.key and not mention.shape]

    @cached_property
    def _by_volume(self) -> _ByPosition:
        filed = _ByPosition()
        for mention in self._full:
            for key in () if mention.is_general else (mention.key or "", *mention.parallel):
                filed[split_key(key)[0].replace(":? ", ":")].append(mention)
        return filed

    @cached_property
    def _by_number(self) -> _ByPosition:
        filed = _ByPosition()
        for mention in self._full:
            if mention.key and "§" in mention.key:
                collection, number = split_key(mention.key)
                is_of_a_code = mention.kind in _PROVISIONS and collection.endswith("§")
                if " § " in mention.key if mention.is_general else is_of_a_code:
                    filed[number].append(mention)
        for rule in self._rules:
            filed[f"rule {split_key(rule.key or '')[1]}"].append(rule)
        return filed

    @cached_property
    def _rules(self) -> list[Mention]:
        rule = Kind.RULE
        return [mention for mention in self._full if mention.kind is rule and not mention.is_general]

    @cached_property
    def _rule_sets(self) -> set[str]:
        return {split_key(rule.key or "")[0] for rule in self._rules}

    @cached_property
    def _by_name(self) -> _ByPosition:
        filed = _ByPosition()
        for mention in self._full:
            for word in short_names(mention.name).words if mention.name else ():
                filed[word].append(mention)
        return filed

    def resolve(self) -> None:
        inside = 0
        for mention in self._mentions:
            is_nested = mention.start < inside
            match mention.shape:
                case "":
                    if mention.court == "scotus" and not mention.year:
                        self._resolve_inner_page(mention)
                    if not mention.year and not mention.shape and mention.kind is Kind.CASE:
                        self._resolve_parallel(mention)
                case "volume":
                    self._resolve_volume(mention)
                case "name" | "word" | "supra":
                    self._resolve_name(mention)
                    if not mention.key:
                        self._resolve_second_name(mention)
                case "section" | "section in words" | "named section":
                    self._resolve_section(mention)
                case "rule":
                    self._resolve_rule(mention)
                case "id":
                    self._resolve_id(mention)
            if mention.key and " § " in mention.key and not mention.is_general:
                self._last_code = mention
            is_quoted = (
                mention.signal in ("quoting", "citing")
                and "(" in self._text[max(0, mention.opens - 24) : mention.opens]
            )
            if not (is_nested or is_quoted or mention.history or mention.shape == "section in words"):
                self._chain.append(mention)
            if mention.closes > inside and not (mention.shape in _MAY_BE_PROSE and _is_prose(mention)):
                inside = self._chain_end = mention.closes

    def _resolve_volume(self, short: Mention) -> None:
        """ "556 U.S. at 678": the case in that volume with that name, or else the one that holds that page."""
        candidates = self._by_volume.near(short.pointer, short.start)
        if short.name and len(candidates) > 1 and len({c.key for c in candidates}) > 1:
            candidates = [c for c in candidates if _is_named(c, short.name)] or candidates
        fitting = [c for c in candidates if _holds(c, short.pin, short.pointer)]
        if fitting:
            full = max(fitting, key=lambda c: _first_page(c, short.pointer) or 0) if len(fitting) > 1 else fitting[0]
            if not (self._is_misnamed(short, full) or self._names_another(short, full)):
                short.lean_on(full)
        elif candidates and (not short.name or _is_named(candidates[0], short.name)):
            short.lean_on(candidates[0])
        elif short.name:
            # The full citation gave another of the case's reporters.
            self._resolve_name(short, unless_in=short.pointer.partition(" ")[2])

    def _is_misnamed(self, short: Mention, full: Mention) -> bool:
        """Another case, real or invented, must not pass on the strength of one in the same volume."""
        if not short.name or not full.name or full.name_is_inferred or _is_named(full, short.name):
            return False
        if " v. " in short.name and " v" in full.name:
            return not all(_is_from_caption(party, full.name) for party in short.name.split(" v. "))
        return not (_is_from_caption(short.name, full.name) or self._is_coined(short.name, short.pointer))

    def _is_coined(self, name: str, volume: str) -> bool:
        """Whether a citation of that volume gives its case this name: (“Steel Seizure”), [hereinafter Brand X]."""
        words = r"\s+".join(map(re.escape, name.removeprefix("The ").split()))
        coining = re.compile(
            rf"""(?:[(\[“"]|\b(?:hereinafter|hereafter|as|called),?)\s*(?:[Tt]he\s+)?{words}(?!,?\s+[0-9])"""
        )
        cited = self._by_volume.near(volume, 0)
        return any(coining.search(self._text, full.opens - 60, full.closes + 80) for full in cited)

    def _names_another(self, short: Mention, full: Mention) -> bool:
        """ "Twombly, 556 U.S. at 678" has one cited case's name and another's volume."""
        if not short.name or not full.name or NAMES.compare(short.name, full.name) is not Likeness.DIFFERENT:
            return False
        words = [word for word in short_names(short.name).words[:1] if not NAMES.is_common(word)]
        others = (other for word in words for other in self._by_name.near(word, short.start))
        return any(other.key != full.key and _is_named(other, short.name) for other in others)

    def _resolve_inner_page(self, bare: Mention) -> None:
        """Older style gives a pin with no "at": "135 U.S. 60", after In re Neagle, 135 U.S. 1."""
        collection, page = split_key(bare.key or "")
        for full in self._by_volume.near(collection, bare.start):
            is_inside = full.key != bare.key and page.isdigit() and _holds(full, page, collection)
            if is_inside and full.name and full.start < bare.start and (not bare.name or _is_named(full, bare.name)):
                if collection.endswith(" U.S.") and page not in self._catalog.numbers(collection):
                    bare.shape, bare.pin = "volume", page
                    bare.lean_on(full)
                return

    def _resolve_parallel(self, bare: Mention) -> None:
        """ "Lark, 292 Ga. at 682, 743 S.E.2d 1" and "Id. at 682, 743 S.E.2d 1" repeat a parallel's first page."""
        if bare.history or not bare.key:
            return
        for full in self._by_volume.near(split_key(bare.key)[0], bare.start):
            if full.start > bare.start or not {bare.key, *bare.parallel} <= set(full.parallel):
                continue
            is_its_volume = not bare.pointer or any(
                split_key(key)[0] == bare.pointer for key in (full.key or "", *full.parallel)
            )
            led = None if bare.name else _ID_BEFORE.search(self._text, max(0, bare.opens - 30), bare.opens)
            if is_its_volume and not bare.pin and (not bare.name or _is_named(full, bare.name)):
                pinned = led or _AT.search(self._text, bare.start, bare.end)
                bare.shape, bare.pin = "volume", pinned and pinned["pin"]
                bare.start, bare.opens = (led.start(),) * 2 if led else (bare.start, bare.opens)
                bare.lean_on(full)
            return

    def _resolve_second_name(self, short: Mention) -> None:
        """ "Bank v. Lark (In re Lark Corp.)" is the case that is cited by the name in its brackets."""
        if found := _SECOND_NAME.match(self._text, short.end):
            name, short.name = short.name, " ".join(found[1].split())
            self._resolve_name(short)
            short.name = name

    def _resolve_name(self, short: Mention, unless_in: str = "") -> None:
        assert short.name
        labels, first_word = short_names(short.name).words, short.name.partition(" ")[0]
        for label in labels[:3]:
            near = self._by_name.near(label, short.start)
            if NAMES.is_common(label) and (stems := NAMES.stems(short.name)):
                # Scores of cases are filed under "state", and only one with a misspelt party is still to be found.
                near = [c for c in near if any(stem in (c.name or "").lower() for stem in stems)]
            if unless_in:
                near = [c for c in near if f" {unless_in} " not in " ".join((c.key or "", *c.parallel))]
            if short.year:
                near = [c for c in near if not c.year or abs(short.year - c.year) < 2]
            if len(near) > 1:
                # A bare word means the case that goes by it, before one that merely has it among its parties.
                near.sort(key=lambda c: (not _holds(c, short.pin), first_word not in short_names(c.name or "").usual))
            for candidate in near:
                if _is_named(candidate, short.name):
                    short.lean_on(candidate)
                    return

    def _resolve_section(self, short: Mention) -> None:
        same = self._by_number.near(short.pointer, short.start)
        if same and (short.shape == "section" or len(short.pointer) > 2):
            short.lean_on(same[0])
        elif short.shape == "section" and self._last_code:
            self._move_within(short, self._last_code, must_be_near=True)

    def _move_within(self, short: Mention, other: Mention, must_be_near: bool) -> None:
        """Another section of the code that `other` cites, if the number can be one."""
        collection, number = split_key(other.key or "")
        if any((mark in number) != (mark in short.pointer) for mark in ".:"):
            return
        here, there = leading_number(short.pointer) or 0, leading_number(number) or 0
        is_near = abs(here - there) <= max(3, min(100, there // 10))
        if (
            is_near
            or not must_be_near
            or (here > 99 and short.pointer in self._catalog.numbers(collection) and short.start - other.end < 600)
        ):
            short.key, short.kind, short.is_general = f"{collection} {short.pointer}", other.kind, other.is_general

    def _resolve_rule(self, short: Mention) -> None:
        if same := self._by_number.near(f"rule {short.pointer}", short.start):
            short.lean_on(same[0])
            return
        having = [name for name in self._rule_sets if short.pointer in self._catalog.numbers(name)]
        if len(having) == 1:
            short.key = f"{having[0]} {short.pointer}"

    def _resolve_id(self, short: Mention) -> None:
        recent = self._chain[: -_LOOK_BACK - 1 : -1]
        if not recent or short.start - recent[0].end > _FARTHEST_ID:
            return
        if short.pointer:
            self._resolve_id_section(short, recent)
            return
        if (short.pin and not short.pin.lstrip("*¶ ")[:1].isdigit()) or ":" in (short.pin or ""):
            return
        for earlier in recent:
            if (_is_prose(earlier) and not self._is_discussed(earlier, short)) or self._is_quoted(earlier, short):
                continue
            if not earlier.key and earlier.shape in _ONLY_A_NUMBER and _GOES_ON.match(self._text, earlier.closes):
                continue
            if not earlier.key or (not self._is_sure(earlier, short) and self._is_interrupted(short)):
                return
            if _holds(earlier, short.pin):
                short.lean_on(earlier)
                return
            # A provision has no pages, so one that a sentence only speaks of is not what a page points into.
            is_spoken_of = self._is_in_a_sentence(earlier) and (short.pin or "")[:1].isdigit()
            if earlier.kind is not Kind.CASE and not earlier.is_general and not is_spoken_of:
                return

    def _is_in_a_sentence(self, mention: Mention) -> bool:
        is_led_up_to = not mention.signal and _LEADS_ON.search(self._text, mention.opens - 12, mention.opens)
        return bool(is_led_up_to or _GOES_ON.match(self._text, mention.closes))

    def _is_quoted(self, earlier: Mention, short: Mention) -> bool:
        """An Id. after a quotation means the quotation's source, and not an authority that the quotation cites."""
        closing = self._text.find("”", earlier.closes, short.start)
        is_open = closing >= 0 and self._text.find("“", earlier.opens, closing) < 0
        return is_open and not self._text[closing + 1 : short.start].strip()

    def _is_interrupted(self, short: Mention) -> bool:
        return bool(_OTHER_SOURCE.search(self._text, min(self._chain_end, short.start), short.start))

    def _is_discussed(self, name: Mention, short: Mention) -> bool:
        """Whether an Id. can mean a case that the text only named, as in "In Rye, the court held…. Id."."""
        if not name.key or name.kind is not Kind.CASE:
            return False
        return bool(short.pin) or self._text[max(0, name.start - 6) : name.start].split()[-1:] == ["In"]

    def _is_sure(self, earlier: Mention, short: Mention) -> bool:
        """A page in the hundreds that falls inside the case is no page of the record."""
        page = _first_page(earlier)
        return (
            earlier.kind is Kind.CASE
            and bool(short.pin and page and page > 99)
            and _holds(earlier, short.pin, reach=60)
        )

    def _resolve_id_section(self, short: Mention, recent: list[Mention]) -> None:
        last = next((earlier for earlier in recent if not _is_prose(earlier)), None)
        same = self._by_number.near(short.pointer, short.start)
        if last and last.is_general and " § " not in (last.key or ""):
            if last.kind is Kind.OTHER or last.kind is Kind.RULE:
                short.lean_on(last)
                short.pin = short.pointer + (short.pin or "")
            else:
                self._move_within(short, last, must_be_near=False)
        elif last and last.key and " § " in last.key:
            if same and split_key(same[0].key or "")[0] == split_key(last.key)[0]:
                short.lean_on(same[0])
            else:
                self._move_within(short, last, must_be_near=False)
        if not short.key and same:
            short.lean_on(same[0])


def _is_prose(mention: Mention) -> bool:
    """Named in a sentence, rather than cited."""
    if mention.shape in ("name", "word"):
        return not mention.pin and not mention.year
    return mention.shape in _MAY_BE_PROSE


def _is_named(full: Mention, name: str) -> bool:
    return full.name is not None and NAMES.compare(name, full.name) is Likeness.SAME


def _is_from_caption(name: str, caption: str) -> bool:
    """A word of it, or some of its initials: "Brand X", "SFFA"."""
    if name.isupper() and name.isalpha():
        initials = iter(filter(str.isupper, caption))
        if all(letter in initials for letter in name):
            return True
    words = short_names(caption).words
    own = short_names(name).words
    return any(word in words for word in [word for word in own if not NAMES.is_common(word)] or own)


def _first_page(mention: Mention, collection: str = "") -> int | None:
    if not mention.parallel:
        return _page_of(mention.key or "")
    keys = (mention.key or "", *mention.parallel)
    for key in keys:
        if key.startswith(collection + " "):
            return _page_of(key)
    return _page_of(keys[0])


@lru_cache(maxsize=4096)
def _page_of(key: str) -> int | None:
    """None where pins do not count from the last number: a database number, a neutral citation, a docket."""
    volume = leading_number(key[3:])
    return leading_number(split_key(key)[1]) if volume is not None and volume < 1700 else None


def _holds(mention: Mention, pin: str | None, collection: str = "", reach: int = _LONGEST_CASE) -> bool:
    """Whether the pin can point into this authority."""
    if not pin:
        return True
    key = mention.key or ""
    if mention.is_general:
        return mention.kind is Kind.OTHER
    if " § " in key or mention.kind in _WITHOUT_PAGES:
        return False
    if collection or not mention.parallel:
        pages = [_first_page(mention, collection)]
    else:
        pages = list(map(_page_of, (key, *mention.parallel)))
    if pin[0] == "¶":
        return "¶" in ((mention.antecedent or mention).pin or "") or (None in pages and not _is_database(key))
    if pin[0] == "*":
        return None in pages
    page = _page_in(pin)
    reach *= 1 if mention.kind is Kind.CASE else 4
    for first in pages:  # noqa: SIM110
        if page < 100 if first is None else first <= page <= first + reach:
            return True
    return False


@lru_cache(maxsize=4096)
def _page_in(pin: str) -> int:
    number = _FIRST_NUMBER.search(pin)
    return int(number[0].replace(",", "")) if number else 0


def _is_database(key: str) -> bool:
    return " WL " in key or " LEXIS " in key or " No. " in key
