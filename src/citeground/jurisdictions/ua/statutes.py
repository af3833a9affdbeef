"""Join articles to their acts, and report laws that are cited as a whole."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from datetime import date
from typing import NamedTuple

from citeground.jurisdictions.scanning.anchors import matches_around, places_of
from citeground.jurisdictions.scanning.limits import refuse_too_many, refuse_too_many_in_ranges
from citeground.jurisdictions.scanning.overlaps import Coverage
from citeground.jurisdictions.ua.act_names import ActName, ActReader
from citeground.jurisdictions.ua.antecedents import Antecedents
from citeground.jurisdictions.ua.articles import (
    CONJUNCTION,
    REMARK,
    Item,
    Mention,
    Mentions,
    further_items,
    tax_points,
)
from citeground.jurisdictions.ua.divisions import Division, divisions
from citeground.jurisdictions.ua.editions import is_acknowledged, is_acknowledged_from_here_on
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.ranges import members, unflattened
from citeground.jurisdictions.ua.secondary import cite, instruments
from citeground.jurisdictions.ua.spelling import BLANKED_LINK, DASHES, QUOTES
from citeground.model.citation import Citation, Form, Kind
from citeground.model.protocols import ActCatalog

UNKNOWN_ACT = "?"

# "глави 3", "розділу II", "§ 2"
_DIVISION = r"""(?:[Гг]лав[а-яі]{1,3}|(?:[Пп]ід)?[Рр]озділ[а-яі]{0,3}|розд\.|гл\.
        |[Кк]ниг[а-яі]{1,2}|параграф[а-яі]{0,3}|§)
    \s{0,3}(?:[0-9IVXІХ]{1,6}(?:-\w{1,2})?|[а-я']{4,12}(?:ої|ого))
  | (?:Загальної|Особливої)\s+частини | (?:Прикінцевих|Перехідних)(?:\s+(?:та|і)\s+\w+)?\s+положень"""
# "п. 3" in "ст. 5 та п. 3 розділу II ЦК"
_POINT = r"(?:пп?\.|(?:під)?пункт\w{0,3})\s{0,3}[0-9][0-9.-]{0,9}+(?:,\s?[0-9]{1,2}\b){0,9}"
_HEADING = rf"[{QUOTES}][А-ЯІЇЄ][^{QUOTES}]{{1,200}}+[{QUOTES}]"
_AND_SO_ON = r"(?:і|та)\s+наступн\w+|та\s+ін(?:\.|ш\w+)|тощо|включно|\w{4,9}ого\s+речення"
_ASIDE = rf"{REMARK}|{_HEADING}|{_DIVISION}|{_POINT}|{_AND_SO_ON}|{CONJUNCTION}|,"
# What may stand between an article and its act, or the next article of the same act.
_BRIDGE = pattern(rf"{BLANKED_LINK}(?>(?:\s{{0,60}}+(?:{_ASIDE})){{1,12}})", re.VERBOSE)
_LINK = pattern(
    r"[\s;\[]{0,800}+(?:(?:у|в|з|зі|із|до|або|так\sі)\s+|у\s+(?:взаємо)?зв.язку\s+з[іi]?\s+)?"
    rf"| ?[{DASHES}] ?"  # an attempt: "ч. 2 ст. 15 - ч. 1 ст. 115 КК"
)
_ENDS_IN_CONJUNCTION = pattern(rf"\b{CONJUNCTION}\Z")
_OPENING_MARK = pattern(rf"\s{{0,9}}[({QUOTES}]")
_ANOTHER_INSTRUMENT = pattern(r"[ \u00a0]{1,9}[А-ЯІЇЄA-Z]")
# "італійського кодексу"; or "ст. 45 справи", a page of the file
_NO_ACT_OF_OURS = pattern(r"[ \u00a0]{1,9}(?:(?!україн)[а-яії]{2,20}[сцз]ько(?:го|ї)\s|справи\b(?!\s+про\s))")
# A law cited in form, with its country or its number; "закон про тишу" in passing is not a citation.
_WHOLE_LAW = pattern(
    rf"Закон(?:у|ом|і)?\s{{1,9}}(?:(?:України\s{{1,9}})?(?:[{QUOTES}]Про|№|[0-9]{{1,4}}-[0-9IVX]{{1,4}}\b)"
    rf"|України\s{{1,9}}(?:[{QUOTES}]|в[іi]д\s))|ЗУ\s{{1,9}}[{QUOTES}]"
)
# A code or the Constitution, named with its country: "Цивільним кодексом України", "ЦПК України"
_WHOLE_CODE = pattern(
    r"[А-Я](?<![\w-].)(?:[А-Я]{1,3}|(?:одекс|онституці)\w{0,2}|[а-яі-]{5,30}+(?:\s[а-яі]{9,15})?\s[Кк]одекс\w{0,2})\s{1,9}Укра"
    r"|КУпАП|КЗпП"
)
_LONGEST_CODE_NAME = 65
_KINDS = {
    "constitution": Kind.CONSTITUTION,
    "convention": Kind.TREATY,
    "protocol": Kind.TREATY,
    "other": Kind.OTHER,
}
_CODES = frozenset(number for number, act in KNOWN_ACTS.items() if act.names and act.kind is not Kind.TREATY)
_SPACE = pattern(r"\s{0,60}")
_SAME_PARAGRAPH = 600


class _Chain(NamedTuple):
    """Mentions that share an act: "статті 19, пунктом 2 статті 389 ЦПК"."""

    mentions: list[Mention]
    start: int
    end: int
    act: ActName | None


class StatuteScan:
    """One pass over one text."""

    def __init__(self, text: str, as_of: date, catalog: ActCatalog) -> None:
        self._text = text
        self._catalog = catalog
        self._reader = ActReader(text, as_of, catalog)
        # Laws are read first and in order, so that a short number finds the full one given earlier.
        self._laws = list(self._whole_laws())
        self._reader.forget_unresolved()
        self._antecedents = Antecedents(text, self._reader)
        self._inside_ranges = 0
        self._instruments = {each.start: each for each in instruments(text)}
        self._acts_by_article: dict[str, dict[str | None, ActName]] = {}

    def citations(self) -> list[Citation]:
        chains = list(self._chains())
        chains = sorted([*chains, *self._tax_points(chains)], key=lambda chain: chain.start)
        citations: list[Citation] = []
        former: set[str | None] = set()
        for index, chain in enumerate(chains):
            floor = chains[index - 1].end if index else 0
            ceiling = chains[index + 1].start if index + 1 < len(chains) else len(self._text)
            act = chain.act or self._act_of_same_article(chain, chains[max(0, index - 3) : index + 4])
            act = self._remembered(chain, act)
            if act and act.number and is_acknowledged_from_here_on(self._text, chain.end):
                former.add(act.number)
            is_former = act is not None and (act.is_former or act.number in former)
            acknowledged = is_former or is_acknowledged(self._text, floor, chain.start, chain.end, ceiling)
            for citation in self._cite(chain, act, acknowledged):
                citations.append(citation)
                refuse_too_many(len(citations))
        citations += self._cite_divisions(Coverage(self._text, citations))
        citations += self._cite_instruments(Coverage(self._text, citations))
        refuse_too_many(len(citations))
        return citations + list(self._cite_whole_laws(chains, citations))

    def _remembered(self, chain: _Chain, act: ActName | None) -> ActName | None:
        """A bare article is that of the one act to which the text has so far given its number."""
        numbers = [item.number for mention in chain.mentions for item in mention.items]
        if act:
            for number in numbers:
                self._acts_by_article.setdefault(number, {})[act.number] = act
            return act
        earlier = [self._acts_by_article.get(number, {}) for number in numbers]
        acts = {number: name for each in earlier for number, name in each.items()}
        if len(acts) != 1 or not all(earlier) or self._antecedents.names_another(chain.start, chain.end, *acts):
            return None
        return acts.popitem()[1]

    def _instrument_at(self, position: int) -> ActName | None:
        space = _SPACE.match(self._text, position)
        found = self._instruments.get(space.end()) if space else None
        return ActName(found.start, found.end, "other", found.number, title=found.title) if found else None

    def _cite_divisions(self, taken: Coverage) -> Iterator[Citation]:
        """A division is cited as its act, with a pin. One that only locates an article is passed over."""
        for division in divisions(self._text):
            act = None if division.end - 1 in taken else self._act_of_division(division)
            # With no number, such a noun is as often a contract.
            if not act or (act.family == "other" and not act.number and act.start not in self._instruments):
                continue
            end = max(division.end, act.end)
            if end - 1 in taken:
                continue
            kind, name = self._describe(act)
            yield Citation(
                key=f"ua:{act.number or UNKNOWN_ACT}",
                kind=kind,
                jurisdiction="ua",
                text=self._text[division.start : end],
                start=division.start,
                end=end,
                name=name,
                name_is_inferred=act.is_inferred,
                year=act.impossible_in,
                day=act.dated,
                pin=division.pin,
                acknowledged=act.is_former or is_acknowledged(self._text, 0, division.start, end, len(self._text)),
            )

    def _act_of_division(self, division: Division) -> ActName | None:
        end = division.end
        if act := self._instrument_at(end):
            return act
        if act := self._reader.read(end) or self._antecedents.defined_term(end):
            return self._antecedents.resolve_again(act)
        return self._antecedents.named_just_before(division.start, 0)

    def _cite_instruments(self, taken: Coverage) -> Iterator[Citation]:
        for instrument in self._instruments.values():
            if instrument.end - 1 not in taken and instrument.start not in taken:
                citation = cite(self._text, instrument, 0)
                is_apart = not taken.overlaps(citation.start, citation.end)
                yield citation if is_apart else cite(self._text, instrument, instrument.start)

    def _whole_laws(self) -> Iterator[ActName]:
        position = 0
        while match := _WHOLE_LAW.search(self._text, position):
            law = self._reader.read(match.start())
            position = max(match.end(), law.end if law else 0)
            if law and (law.number or law.title):
                yield law

    def _chains(self) -> Iterator[_Chain]:
        floor = 0
        heading: ActName | None = None  # The act that heads a list of its articles, one to a line.
        find_mention = Mentions(self._text).first_from
        mention = find_mention(0)
        while mention:
            mentions, start = [mention], mention.items[0].start
            while True:
                end = mentions[-1].items[-1].end
                act, bridge_end = self._act_after(end)
                mention = find_mention(act.end if act else end)
                if act or not mention or not self._is_linked(bridge_end, mention.items[0].start):
                    break
                mentions.append(mention)
            # In "ЦК, ст. 625, ГК, ст. 193" each act stands before its article.
            is_loose = act is not None and self._is_loose(start, end, act.start)
            earlier = self._antecedents.named_just_before(start, floor) if is_loose or not act else None
            if not act and not earlier and heading and self._antecedents.continues_list(floor, start):
                earlier = heading
            heading = earlier if earlier and self._antecedents.starts_list_item(start) else None
            if act and not earlier:
                floor = act.end
                yield _Chain(mentions, start, floor, self._antecedents.resolve(act))
                while more := self._list_without_article_word(floor):
                    floor = more.end
                    yield more
                if mention and mention.items[0].start < floor:
                    mention = find_mention(floor)
            else:
                floor = end
                yield _Chain(mentions, start, end, earlier or self._act_of_sentence(start, end))

    def _tax_points(self, chains: list[_Chain]) -> Iterator[_Chain]:
        starts = [chain.start for chain in chains]
        for item in tax_points(self._text):
            index = bisect_left(starts, item.end)
            if (not index or chains[index - 1].end <= item.start) and (act := self._reader.read(item.end)):
                yield _Chain([Mention([item])], item.start, act.end, act)

    def _act_after(self, end: int) -> tuple[ActName | None, int]:
        """The act named after an article; and where the words that may lead to one stop."""
        text = self._text
        act = self._instrument_at(end) or self._reader.read(end) or self._antecedents.defined_term(end)
        if act:
            return act, end
        if _NO_ACT_OF_OURS.match(text, end):
            return ActName(end, end, "other"), end
        if (mark := _OPENING_MARK.match(text, end)) and (act := self._reader.read(mark.end())) and act.number:
            return act, end
        bridge = _BRIDGE.match(text, end)
        if not bridge:
            return None, end
        act = self._reader.read(bridge.end())
        # "ст. 5 та Закону «Про освіту»" cites two things.
        if act and (_ENDS_IN_CONJUNCTION.search(bridge[0]) or (bridge[0][-1] == "," and not _is_code(act))):
            act = None
        return act, bridge.end()

    def _is_linked(self, bridge_end: int, following: int) -> bool:
        return following <= bridge_end or _LINK.fullmatch(self._text, bridge_end, following) is not None

    def _is_loose(self, start: int, end: int, act_start: int) -> bool:
        gap = self._text[end:act_start].rstrip(" ")
        if gap.endswith("\n"):  # A wrapped line has no colon or dash before its article.
            return self._text[max(0, start - 4) : start].rstrip().endswith((":", "-", "–", "—"))
        return gap.endswith(",")

    def _list_without_article_word(self, position: int) -> _Chain | None:
        """The second half of "ст. ст. 22, 28 КпШС, 15, 30 ЦПК"."""
        items = list(further_items(self._text, position))
        act = self._reader.read(items[-1].end) if items else None
        if not act or not act.number:
            return None
        return _Chain([Mention(items)], items[0].start, act.end, self._antecedents.resolve(act))

    def _act_of_sentence(self, start: int, end: int) -> ActName | None:
        if _ANOTHER_INSTRUMENT.match(self._text, end):
            return ActName(end, end, "other")
        return self._antecedents.named_in_sentence(start, end)

    def _act_of_same_article(self, chain: _Chain, neighbours: list[_Chain]) -> ActName | None:
        """A paragraph that gives the same article twice may name the act only once."""
        number = chain.mentions[0].items[0].number
        acts = {
            other.act.number: other.act
            for other in neighbours
            if other.act
            and max(other.end, chain.end) - min(other.start, chain.start) < _SAME_PARAGRAPH
            and "\n\n" not in self._text[min(other.end, chain.end) : max(other.start, chain.start)]
            and any(item.number == number for mention in other.mentions for item in mention.items)
        }
        return acts.popitem()[1] if len(acts) == 1 else None

    def _cite(self, chain: _Chain, act: ActName | None, acknowledged: bool) -> Iterator[Citation]:
        text = self._text
        if act and act.is_presumed and _outruns(chain, act):
            act = act._replace(number=None)
        number, is_inferred = (act.number, act.is_inferred) if act else (None, False)
        kind, name = self._describe(act)
        prefix = f"ua:{number or UNKNOWN_ACT}/"
        last = chain.mentions[-1].items[-1]
        for mention in chain.mentions:
            for item in mention.items:
                if item.number == number:  # "ст. 1, 922-19" gives the act's own number.
                    continue
                start, end = item.start, chain.end if item is last else item.end
                written = text[start:end]
                for article in self._articles(item, mention, number):
                    yield Citation(
                        key=prefix + article,
                        kind=kind,
                        form=Form.SHORT if "-" in article and item.number.isdecimal() else Form.FULL,
                        jurisdiction="ua",
                        text=written,
                        start=start,
                        end=end,
                        name=name,
                        name_is_inferred=is_inferred,
                        pin=item.pin,
                        year=chain.act.impossible_in if chain.act else None,
                        day=act.dated if act else None,
                        acknowledged=acknowledged,
                    )

    def _articles(self, item: Item, mention: Mention, act: str | None) -> list[str]:
        if item.number.isdecimal():
            number = item.number.lstrip("0") or "0"
            if len(number) > 2 and act in _CODES:
                return [unflattened(number, self._catalog.numbers(f"ua:{act}"))]
            return [number]
        known: Container[str] = self._catalog.numbers(f"ua:{act}") if act else ()
        if act in KNOWN_ACTS and item.number in KNOWN_ACTS[act].inserted:
            known = KNOWN_ACTS[act].inserted
        articles = members(item.number, known, mention.is_plural, len(mention.items) == 1)
        self._inside_ranges += len(articles[1:-1])
        refuse_too_many_in_ranges(self._inside_ranges, len(self._text))
        return articles

    def _describe(self, act: ActName | None) -> tuple[Kind, str | None]:
        if not act:
            return Kind.STATUTE, None
        if known := KNOWN_ACTS.get(act.number or ""):
            return known.kind, known.title
        held = self._catalog.act(f"ua:{act.number}") if act.number else None
        written = act.title or (None if act.is_pointer else self._text[act.start : act.end])
        kind = _KINDS.get(act.family, Kind.STATUTE)
        if act.family == "other" and (act.number or act.start in self._instruments):
            kind = Kind.REGULATION
        return kind, held.title if held else " ".join((written or "").split()) or None

    def _whole_codes(self) -> Iterator[ActName]:
        places = places_of(("Укра", "КУпАП", "КЗпП"), self._text)
        for match in matches_around(places, _WHOLE_CODE, self._text, before=_LONGEST_CODE_NAME, after=len("КУпАП")):
            if (code := self._reader.read(match.start())) and code.number and code.family in ("code", "constitution"):
                yield code

    def _cite_whole_laws(self, chains: list[_Chain], cited: list[Citation]) -> Iterator[Citation]:
        """Each law whose articles the text never cites: checking one of those would have checked the law."""
        acts = [chain.act for chain in chains if chain.act]
        numbers, places = {act.number for act in acts} - {None}, {act.end for act in acts}
        numbers |= {(each.key or "").removeprefix("ua:") for each in cited if each.kind is not Kind.REGULATION}
        taken = Coverage(self._text, cited)
        for law in (*self._laws, *self._whole_codes()):
            is_misdated = self._reader.is_misdated(law)
            if (law.number in numbers and not is_misdated) or law.end in places or law.start in taken:
                continue
            law = law if law.number else self._antecedents.resolve(self._reader.read(law.start) or law)
            if law.number in numbers and not is_misdated:
                continue
            taken.add(law.start, law.end)
            kind, name = self._describe(law)
            yield Citation(
                key=f"ua:{law.number or UNKNOWN_ACT}",
                kind=kind,
                jurisdiction="ua",
                text=self._text[law.start : law.end],
                start=law.start,
                end=law.end,
                name=name,
                year=law.impossible_in,
                day=law.dated,
                acknowledged=law.is_former or is_acknowledged(self._text, 0, law.start, law.end, len(self._text)),
            )


def _outruns(chain: _Chain, act: ActName) -> bool:
    """An article past the end of a presumed act tells against the presumption, not against the writer."""
    last = KNOWN_ACTS[act.number].last_article if act.number else None
    numbers = (item.number for mention in chain.mentions for item in mention.items)
    return last is not None and any(number.isdecimal() and int(number) > last for number in numbers)


def _is_code(act: ActName) -> bool:
    return act.family == "code" and not act.is_pointer
