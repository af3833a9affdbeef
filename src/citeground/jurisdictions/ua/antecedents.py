"""Find the act of an article from elsewhere: a defined term, "цього Кодексу", or the act first."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from citeground.jurisdictions.ua.act_names import ActName, ActReader
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import BLANKED_LINK, DASHES, QUOTES, stem
from citeground.jurisdictions.ua.vocabulary import DEFAULTS

# Where a name can start: at a capital, or at a noun such as "закону" in lower case.
_NAME_START = pattern(r"[А-ЯІЇЄзкп](?<![\w'’`ʼ-].)(?:(?<=[А-ЯІЇЄ])|акон(?!н|од)|одекс|онвенц|останов[аиіоу])")
# "(далі – Закон № 1058)", "(надалі за текстом - «Кодекс»)"
_DEFINITION = pattern(
    rf"""далі(?:\s+(?:також|по\s+тексту|за\s+текстом|у\s+тексті))?\s{{0,9}}[{DASHES}:]?\s{{0,9}}[{QUOTES}]?
    (?P<term>(?:Закон|Кодекс|Конвенц|Основи|Протокол|[А-ЯІЇЄ][а-яі]{{0,3}}[А-ЯІЇЄ])[^(),;]{{0,90}})[),;]""",
    re.VERBOSE,
)
_TERM_WORD = pattern(r"[^\W\d_]+|[0-9]+")
_OPENING = pattern(r"[(,;]\s{0,3}(?:на|тут\sі\s)?\Z")
# A full stop that ends a sentence rather than "ст." or "2020 р.", a blank line, a list item or a table row.
_SENTENCE_END = pattern(
    r"[.!?](?<!\b\w\.)(?<!\bст\.)(?<!\bпп\.)[\s\"»”]+(?=[«А-ЯІЇЄA-Z])"
    r"|\n\s*\n|\n[ \t]*(?:[|#•>-]|[0-9]+[.)]\s)"
)
_BULLET = r"(?:[-–—•]|[0-9]{1,2}[.)])?[ \t]{0,9}"
_LIST_ITEM = pattern(rf"\n[ \t]{{0,9}}{_BULLET}\Z")
# "Податковий кодекс (ст. 14", "ГК України, ст. 55", "Закон 1489-20 у ст. 1", "ЦК (визначення у ст. 179"
_ADJACENT = pattern(
    rf"{BLANKED_LINK}[\s,:(\[{DASHES}|{QUOTES}]{{0,12}}(?:(?:[ув]|див\.|зокрема,?|а\sсаме:?)\s+){{0,2}}"
    r"|\s{0,3}\([^().;]{1,40}\s[ув]\s+"
    rf"|[ :]{{0,9}}\n\s{{0,9}}{_BULLET}"
)
# "(1402-19, ст. 85"
_BARE_NUMBER = pattern(r"\(([1-9][0-9]{1,3}-(?:1[2-9]|20)),\s{1,3}\Z")
_THIS = pattern("[цЦ]|[нН]астоящ")
_WRITTEN_OUT = pattern(r"(?i:кодекс|основ)|[Зз]акон\w*\s+Укра")
_HEADING = pattern(r"Стаття\s{1,3}[0-9]{1,4}(?:-[0-9]{1,2})?\.\s")
_LINE_START = pattern(r"(?<![^\n])[ \t]*\Z")
_LONGEST_ARTICLE = 10_000
_LONGEST_ABBREVIATION = 7
_LONGEST_DEFINIENDUM = 500
_LONGEST_SENTENCE = 400
_LONGEST_QUOTATION = 1200
# "Відповідно до пункту 2 частини третьої статті 183 "
_LONGEST_OPENING = 100
_MOST_RIVALS = 8
_POINTER_REACH = 3000


class Antecedents:
    """What one text has said about acts. Ask in reading order."""

    def __init__(self, text: str, reader: ActReader) -> None:
        self._text = text
        self._reader = reader
        self._terms: dict[tuple[str, ...], list[ActName]] = {}
        self._named: dict[str, list[ActName]] = {}
        self._searched_to = 0
        for definition in _DEFINITION.finditer(text):
            self._define(definition)

    def _define(self, definition: re.Match[str]) -> None:
        start = definition.start()
        opening = _OPENING.search(self._text, max(0, start - 12), start)
        term = _term(definition["term"])
        own = self._reader.read(definition.start("term"))
        # "(далі - КАС України)" and "(далі - Закон № 796-XII)" define what needs no definition.
        if not opening or (own and own.number and own.end - own.start > _LONGEST_ABBREVIATION):
            return
        names = self._names(max(0, start - _LONGEST_DEFINIENDUM), opening.start())
        named = [name for name in names if not name.is_pointer and (not own or name.family == own.family)]
        # Words such as "зі змінами та доповненнями" may come between, but not another sentence.
        if named and opening.start() - named[-1].end < (120 if own else 4):
            self._terms.setdefault(term, []).append(named[-1])

    def _names(self, start: int, end: int) -> Iterator[ActName]:
        while head := _NAME_START.search(self._text, start, end):
            name = self._reader.read(head.start())
            start = name.end if name else head.end()
            if name:
                yield name

    def defined_term(self, position: int) -> ActName | None:
        """An abbreviation that the text itself has introduced, at this position."""
        word = _TERM_WORD.search(self._text, position, position + 15) if self._terms else None
        if not word or self._text[position : word.start()].strip():
            return None
        meant = self._defined(_term(word[0]), position)
        return meant and meant._replace(start=word.start(), end=word.end())

    def _defined(self, term: tuple[str, ...], position: int) -> ActName | None:
        meanings = self._terms.get(term, ())
        index = bisect_right(meanings, position, key=lambda name: name.start)
        return meanings[index - 1] if index else None

    def resolve(self, name: ActName) -> ActName:
        """The same words, with the number of the act that the text has given them."""
        written = self._text[name.start : name.end]
        if self._terms and (not name.number or len(written) <= _LONGEST_ABBREVIATION):
            meant = self._defined(_term(written), name.start)
            if meant:
                name = name._replace(number=meant.number, is_pointer=False, title=meant.title)
        if name.is_pointer:
            return self._pointed_to(name)
        named = self._named.setdefault(name.family, [])
        if not named or named[-1].end <= name.start:
            named.append(name)
        return name

    def resolve_again(self, name: ActName) -> ActName:
        """As `resolve`, for a place that the reading has already passed."""
        later, searched_to = self._named, self._searched_to
        family = later.get(name.family, [])
        before = bisect_right(family, name.start - _POINTER_REACH, key=lambda each: each.end)
        self._named, self._searched_to = {name.family: family[max(0, before - 1) : before]}, 0
        resolved = self.resolve(name)
        self._named, self._searched_to = later, searched_to
        return resolved

    def names_another(self, start: int, end: int, number: str | None) -> bool:
        """Whether the sentence of this article names an act other than that one."""
        boundary = _SENTENCE_END.search(self._text, end, end + _LONGEST_SENTENCE)
        stop = boundary.start() if boundary else end + _LONGEST_SENTENCE
        return bool(self._distinct(self._sentence_start(start, _LONGEST_SENTENCE), stop).keys() - {number})

    def _pointed_to(self, pointer: ActName) -> ActName:
        position = pointer.start
        for name in self._names(max(self._searched_to, position - _POINTER_REACH), position):
            if not name.is_pointer and name.end <= position:
                self.resolve(name)
        self._searched_to = max(self._searched_to, position)
        named = self._named.get(pointer.family, [])
        if pointer.family in DEFAULTS:
            number = named[-1].number if named else DEFAULTS[pointer.family]
            return pointer._replace(number=number, is_presumed=not named)
        meant = named[-1] if named and 0 <= position - named[-1].end < _POINTER_REACH else None
        may_be_its_own = False
        if meant and _THIS.match(self._text, position):
            meant = self._quoted_act(position, named[-_MOST_RIVALS:])
            # A statute writes out the names of other acts, so a text that shortens one is no statute.
            may_be_its_own = bool(meant and _WRITTEN_OUT.search(self._text, meant.start, meant.end))
        if not meant or (may_be_its_own and self._is_in_an_article(meant)):
            return pointer
        return pointer._replace(
            number=meant.number, title=meant.title, is_former=meant.is_former, is_inferred=may_be_its_own
        )

    def _is_in_an_article(self, name: ActName) -> bool:
        """Whether an act is named under the heading of an article, and so by a statute that is not that act."""
        start = max(0, name.start - _LONGEST_ARTICLE)
        while (start := self._text.find("Стаття", start, name.start)) >= 0:
            if _HEADING.match(self._text, start) and _LINE_START.search(self._text, max(0, start - 20), start):
                return True
            start += 1
        return False

    def _quoted_act(self, position: int, named: list[ActName]) -> ActName | None:
        """A statute calls itself "цей Кодекс", so in a quotation that is no other code it mentions."""
        start = self._sentence_start(position, _LONGEST_QUOTATION)
        rivals = [name for name in named if position - name.end < _LONGEST_QUOTATION] or named[-1:]
        within = [name for name in rivals if name.start >= start]
        if within and within[0].start - start < _LONGEST_OPENING:
            return within[0]
        return rivals[-1] if not within or len({name.number for name in rivals}) == 1 else None

    def _sentence_start(self, position: int, reach: int) -> int:
        start = max(0, position - reach)
        for boundary in _SENTENCE_END.finditer(self._text, start, position + 1):
            start = boundary.end()
        return start

    def named_just_before(self, position: int, floor: int) -> ActName | None:
        """The act whose name, starting after `floor`, leads straight into the article at `position`."""
        names = list(self._names(max(floor, position - _LONGEST_SENTENCE), position))
        if names and not names[-1].is_pointer and _ADJACENT.fullmatch(self._text, names[-1].end, position):
            return self.resolve(names[-1])
        if number := _BARE_NUMBER.search(self._text, max(floor, position - 16), position):
            return ActName(*number.span(1), "law", number[1])
        return None

    def starts_list_item(self, position: int) -> bool:
        return _LIST_ITEM.search(self._text, max(0, position - 25), position) is not None

    def continues_list(self, previous: int, position: int) -> bool:
        """Whether the article at `position` opens the line after `previous`, with no act between."""
        return (
            position - previous < _LONGEST_SENTENCE
            and self.starts_list_item(position)
            and not "".join(self._text[previous:position].split("\n")[1:-1]).strip()
            and not self._distinct(previous, position)
        )

    def named_in_sentence(self, start: int, end: int) -> ActName | None:
        """The act that the sentence has named before this article, if it names no other anywhere."""
        before = self._distinct(self._sentence_start(start, _LONGEST_SENTENCE), start)
        boundary = _SENTENCE_END.search(self._text, end, end + _LONGEST_SENTENCE)
        after = self._distinct(end, boundary.start() if boundary else end + _LONGEST_SENTENCE)
        if len(before | after) == 1 and (name := next(iter(before.values()), None)) and name.end <= start:
            return name
        return None

    def _distinct(self, start: int, end: int) -> dict[str | None, ActName]:
        names = self._names(start, end)
        return {name.number: name for name in names if _is_act(name)}


def _is_act(name: ActName) -> bool:
    """Not just a word such as "закон" or "порядок"."""
    return name.number is not None or not (name.is_pointer or name.family == "other")


def _term(written: str) -> tuple[str, ...]:
    stems = (stem(word) for word in _TERM_WORD.findall(written))
    return tuple(word for word in stems if word not in ("n", "україн"))
