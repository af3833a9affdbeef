"""Read the name of an act at a given place in the text."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, KnownAct, governing
from citeground.jurisdictions.ua.laws import LawResolver, read_designation
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import APOSTROPHES, BLANKED_LINK, DASHES, QUOTES, stem
from citeground.jurisdictions.ua.vocabulary import FAMILIES, FILLERS, FOREIGN, POINTERS
from citeground.model.dates import DATE, read_date, year_without_the_day
from citeground.model.protocols import ActCatalog

# A hyphen joins "Кримінально-виконавчий"; "№" may stand in "Протокол № 4".
_WORD = pattern(
    rf"{BLANKED_LINK}\s{{0,40}}+\[?(?:[{DASHES}]\s{{0,3}}|[№N]\s{{0,3}}(?=[0-9]))?"
    rf"([^\W\d_]{{1,30}}+(?:[{APOSTROPHES}\u00ad][^\W\d_]{{1,20}}+)?|[0-9]{{1,2}}(?![0-9]))"
)
# "1963 року", "(в редакції 1960 р.)", "від 18.07.1963"
_YEAR = pattern(
    r"""\s{0,9}\(?\s?(?:[ву]\s+ред(?:акц[іи][їи]\s+|\.\s*))?
    (?:в[іi]д\s+[0-9]{1,2}(?:\.[0-9]{2}\.|\s+\w{3,9}\s+))?(19[0-9]{2}|20[0-9]{2})(?![0-9-])""",
    re.VERBOSE,
)
# "(435-15)", "(rada_id: 1798-12"; or "від 16.01.2003", "№ 435-IV від 16 січня 2003 року"
_NUMBER_OR_DATE = pattern(
    rf"""\s{{0,3}}+
    (?: \( (?:(?:rada|рада)_id:?\s?)? [0-9]{{1,5}}к?(?:/9[0-9])?-(?:[0-9]{{2}}|вр|ВР)\b \)?
      | (?P<bracket>\()? (?P<number>[№N]\s{{0,3}}[0-9][\w/-]{{1,12}}\s{{1,3}})? (?:в[іi]д|от)\s{{1,9}} {DATE}
        (?(bracket)\)?) )""",
    re.VERBOSE,
)
# In "протокол за ст. 130 КУпАП від 01.02.2020", the date is that of the paper.
_A_PAPER = pattern(
    r"""(?i: \b (?: вирок | ухвал[аиіоу] | постанов[аиіоу] | протокол | підозр | рішенн | повідомленн | заяв[аиіоу]
                  | позов | скар[гз] | клопотан | наказ | догов[іо]р | акт | лист | вимог[аио] | висно?в | претензі
                  | розрахун | приговор | решени | определени | постановлени ) )
        (?: (?! \bв[іi]д\s+[0-9] | [.!?]\s+[А-ЯІЇЄ][а-яіїє] ) [^;] )*+ \Z""",
    re.VERBOSE,
)
_PAPER_REACH = 250
# "постанови КМУ 1039-2024-п": a government decree, by its Rada number
_DECREE_NUMBER = pattern(r"\s{1,9}(?:КМУ\s{1,9})?(?:№\s?)?([0-9]{1,5}-[0-9]{2,4}-[пр])\b")
_DRAFT = pattern(r"[Пп]ро[єе]кт[а-яі]{0,2}\s{1,3}(?:ново(?:го|ї)\s{1,3})?\Z")
_CONVENTION_OF_PROTOCOL = pattern(r"\s{1,9}(?:до|к)\s")
_ADJECTIVE = pattern(r"[А-ЯІЇЄ]\w+(?:ого|ої|ий|ому|ій|им|ою|[нкв]а)")
# "етики", "приватних"; not "передбачені" or "встановили"
_GENITIVE = pattern(r"[а-яіїєґ]{3,}(?:ого|ої|[иі]х|ів|ння|[^лт]и|[^н]і)")
# "Кодексу України про працю", "Кодексу про працю України", "Кодексу інтелектуальної власності України"
_CODE_ON = pattern(
    r"""\s{1,9}(?: України\s{1,9}(?:про|з\sпитань)\s{1,9}[а-яіїєґ'’]{3,30}
               | (?:про|[а-яіїєґ]{3,30}(?:ого|ої|их))\s(?!етики|поведінки|управління)[а-яіїєґ'’]{3,30}\sУкраїни )""",
    re.VERBOSE,
)
# "ТК України". "ВК" fits two real codes.
_CODE_INITIALS = pattern(r"(?!ВК)[А-ЯІЄ][А-Яа-я]?К\s{1,9}України\b")
_WHOSE = pattern(r"[ \u00a0]{1,9}[А-ЯІЇЄ]\w+|\s{1,9}України")
# Professions and bodies have codes too, and so have other countries: "Етичного", "Німецького цивільного".
_A_CODE_OF_UKRAINE = pattern(
    rf"""(?: (?:[\w{DASHES}]+\s){{1,3}}[Кк]одекс\w*\sУкраїни | Кодекс\w*\s(?:України\s.+|.+\sУкраїни)
           | \w{{1,2}}К\sУкраїни
           | (?!Етичн|Модельн|Типов|Міжнародн|Корпоративн|Всесвітн|Антидопінг|Дисциплінарн|Морськ|\w+[сцз]ьк)
             (?:[\w{DASHES}]+\s){{1,3}}[Кк]одекс\w* )""",
    re.VERBOSE,
)
# In «Про застосування Закону «Про іпотеку» від …, the date is that of the outer document.
_INSIDE_A_TITLE = pattern(rf"[{QUOTES}]Про\s[^{QUOTES}]*\Z")
_RUSSIAN_LETTER = pattern("[ыэъёЫЭЪЁ]|ст[аи]тьи|стать[еяё]")
_UKRAINIAN_LETTER = pattern("[іїєґІЇЄҐ]")
_LANGUAGE_SAMPLE = 300

# For each, whether it is Russian.
_UKRAINE = {stem("України"): False, stem("Украины"): True}
_SOVIET_UKRAINE = {"урср": False, "усср": True}
_SOVIET_ADJECTIVES = frozenset({stem("Української"), stem("Украинской")})
_INDEPENDENCE = date(1991, 8, 24)
_ROME_CONVENTION_SIGNED = "1950"
_NAME_GOES_ON = frozenset({"про", stem("законодавства"), "о", "об", stem("проти"), "щодо"})


class ActName(NamedTuple):
    """An act as the text names it."""

    start: int
    end: int
    family: str
    number: str | None = None
    """Its Rada number; None where the words alone do not tell."""
    is_pointer: bool = False
    """It only points to an act named elsewhere: "цього Кодексу", or a bare "Закону"."""
    title: str | None = None
    """A law's title as written."""
    is_presumed: bool = False
    """The words usually mean this act, but fit others: a bare "Конвенції" or "Протоколу 1"."""
    is_inferred: bool = False
    """It is taken for an act named earlier, though it may be the text's own: "цього Кодексу"."""
    is_former: bool = False
    """It is named as a code of the past: "ЦК УРСР", "КПК 1960 року"."""
    dated: date | None = None
    """The day of adoption, as written."""
    impossible_in: int | None = None
    """The year of that date, if the calendar has no such day."""


@dataclass(slots=True)
class _Branch:
    """A tree of names, one stem to a level. Where a name ends are the acts that have borne it."""

    next: dict[str, "_Branch"] = field(default_factory=dict)
    ukrainian: list[KnownAct] = field(default_factory=list)
    russian: list[KnownAct] = field(default_factory=list)


def _name_tree() -> _Branch:
    root = _Branch()
    for act in KNOWN_ACTS.values():
        for name in (*act.names, *act.russian):
            branch = root
            for word in _WORD.findall(name):
                branch = branch.next.setdefault(_unify(stem(word)), _Branch())
            bearers = branch.ukrainian if name in act.names else branch.russian
            if act not in bearers:
                bearers.append(act)
    return root


def _unify(word: str) -> str:
    return "і" if word in ("та", "й") else word


def family_of(number: str) -> str:
    """The noun by which a text would point back to this act."""
    return _FAMILY_BY_NUMBER.get(number, "law")


_NAMES = _name_tree()
_FAMILY_BY_NUMBER = {
    act.number: next((FAMILIES[s] for s in map(stem, act.title.split()[:3]) if s in FAMILIES), "other")
    for act in KNOWN_ACTS.values()
    if act.names
} | {number: "constitution" for number, act in KNOWN_ACTS.items() if act.kind == "constitution"}


def is_an_unknown_code(name: str) -> bool:
    """Whether the words name a code of Ukraine, and the table, which has all of them, has none so called."""
    branch = _NAMES
    for word in _WORD.findall(name):
        if not (following := branch.next.get(_unify(stem(word)))):
            break
        branch = following
        if branch.ukrainian or branch.russian:
            return False
    return _A_CODE_OF_UKRAINE.fullmatch(name) is not None


class ActReader:
    """Reads act names in one text, as they were meant on one date."""

    def __init__(self, text: str, as_of: date, catalog: ActCatalog) -> None:
        self._text = text
        self._as_of = as_of
        self._catalog = catalog
        self._laws = LawResolver(as_of, catalog)
        self._read: dict[int, ActName | None] = {}

    def read(self, position: int) -> ActName | None:
        """The act whose name starts here, white space aside."""
        word = _WORD.match(self._text, position)
        if not word:
            return None
        start = word.start(1)
        if start not in self._read:
            self._read[start] = self._name(word)
        return self._read[start]

    def is_misdated(self, law: ActName) -> bool:
        return bool(law.impossible_in) or self._laws.is_misdated(law.number, law.dated)

    def forget_unresolved(self) -> None:
        """Read those again: "Закон № 2262" may since have been given in full."""
        self._read = {start: name for start, name in self._read.items() if name and name.number}

    def _name(self, first: re.Match[str]) -> ActName | None:
        start, word, points = first.start(1), first, False
        head = stem(word[1])
        for _ in range(4):
            if head not in POINTERS and head not in FILLERS:
                break
            points = points or head in POINTERS
            following = _WORD.match(self._text, word.end())
            if not following:
                return None
            word, head = following, stem(following[1])
        if head in _NAMES.next and (name := self._known(start, word, _NAMES.next[head])):
            return name
        if head in FAMILIES:
            return self._by_noun(start, word, FAMILIES[head], points)
        return self._unknown(start, word)

    def _known(self, start: int, first: re.Match[str], branch: _Branch) -> ActName | None:
        text, end = self._text, first.end()
        found, found_end, after = None, end, None
        while True:
            word = _WORD.match(text, end)
            if branch.ukrainian or branch.russian:
                found, found_end, after = branch, end, word
            if not word or not branch.next or (key := _unify(stem(word[1]))) not in branch.next:
                break
            branch, end = branch.next[key], word.end()
        # "ку", "пк" or "конституції" in lower case is more often an ordinary word.
        if not found or (found_end == first.end() and first[1].islower() and not self._is_ukraine(after)):
            return None
        return self._qualified(start, found_end, found, after)

    @staticmethod
    def _is_ukraine(word: re.Match[str] | None) -> bool:
        return word is not None and stem(word[1]) in _UKRAINE

    def _qualified(self, start: int, end: int, name: _Branch, word: re.Match[str] | None) -> ActName:
        """Choose among the acts of a name by the country, language and year that follow it."""
        text = self._text
        family = family_of((name.ukrainian or name.russian)[0].number)
        country = stem(word[1]) if word else ""
        is_soviet, in_russian = False, None
        if word and country in _UKRAINE:
            end, in_russian = word.end(), _UKRAINE[country]
        elif word and country in _SOVIET_UKRAINE:
            end, in_russian, is_soviet = word.end(), _SOVIET_UKRAINE[country], True
        elif word and country in _SOVIET_ADJECTIVES and (republic := _WORD.match(text, word.end())):
            end, in_russian, is_soviet = republic.end(), "и" in country, True
        elif word and country in FOREIGN and word[1][0].isupper():
            return ActName(start, word.end(), family)
        if text.find("кт", max(0, start - 14), start) >= 0 and _DRAFT.search(text, max(0, start - 20), start):
            return ActName(start, end, family)
        if family == "protocol":
            return self._protocol(start, end, name.ukrainian[0])
        if name.ukrainian and name.russian:
            in_russian = self._is_russian_at(start) if in_russian is None else in_russian
            acts = name.russian if in_russian else name.ukrainian
        else:
            acts = name.ukrainian or name.russian
        if is_soviet:
            acts = [act for act in acts if act.adopted < _INDEPENDENCE]
        of_the_year = []
        if len(acts) > 1 and (year := _YEAR.match(text, end)):
            of_the_year = [act for act in acts if int(year[1]) in (act.adopted.year, act.start.year)]
            acts = of_the_year or acts
        if not acts:
            return ActName(start, end, family)
        act = acts[0] if len(acts) == 1 else governing(acts, self._as_of)
        is_former = bool((is_soviet or of_the_year) and act.until and act.until <= self._as_of)
        if not (more := _NUMBER_OR_DATE.match(text, end)):
            return ActName(start, end, family, act.number, is_former=is_former)
        named = ActName(start, more.end(), family, act.number, is_former=is_former)
        return self._dated(named, act, more) if more["day"] else named

    def _dated(self, name: ActName, act: KnownAct, written: re.Match[str]) -> ActName:
        day, reach = read_date(written), max(0, name.start - _PAPER_REACH)
        is_its_own = written["number"] or day in (act.adopted, act.start)
        if not is_its_own and any(each.search(self._text, reach, name.start) for each in (_A_PAPER, _INSIDE_A_TITLE)):
            return name._replace(end=written.start())
        return name._replace(dated=day, impossible_in=year_without_the_day(written))

    def _protocol(self, start: int, end: int, protocol: KnownAct) -> ActName:
        """Other treaties have numbered protocols too: "Протоколу № 1 до Угоди"."""
        link = _CONVENTION_OF_PROTOCOL.match(self._text, end)
        word = _WORD.match(self._text, link.end()) if link else None
        if word and FAMILIES.get(stem(word[1])) != "protocol" and (treaty := self._treaty(word)):
            is_ours = treaty.family == "convention" and bool(treaty.number or treaty.is_pointer)
            return ActName(start, treaty.end, "protocol", protocol.number if is_ours else None)
        is_presumed = "онвенц" not in self._text[start:end]
        return ActName(start, end, "protocol", protocol.number, is_presumed=is_presumed)

    def _treaty(self, word: re.Match[str]) -> ActName | None:
        head = stem(word[1])
        is_protocol = head in _NAMES.next and stem("протокол") in _NAMES.next[head].next
        return None if is_protocol or head in POINTERS or head in FILLERS else self._name(word)

    def _is_russian_at(self, position: int) -> bool:
        span = max(0, position - _LANGUAGE_SAMPLE), position + _LANGUAGE_SAMPLE
        return len(_RUSSIAN_LETTER.findall(self._text, *span)) > len(_UKRAINIAN_LETTER.findall(self._text, *span))

    def _by_noun(self, start: int, noun: re.Match[str], family: str, points: bool) -> ActName | None:
        text, end = self._text, noun.end()
        word = _WORD.match(text, end)
        following = stem(word[1]) if word else ""
        if word and following in FOREIGN and word[1][0].isupper():
            return ActName(start, word.end(), family)
        if family == "law":
            if word and (following in _UKRAINE or following in _SOVIET_UKRAINE):
                end = word.end()
            elif word and following in _SOVIET_ADJECTIVES and (republic := _WORD.match(text, word.end())):
                end = republic.end()
            law = read_designation(text, end, self._catalog)
            if law.end > end:
                dated, impossible_in, number = law.adopted, law.impossible_in, self._laws.resolve(law)
                if (dated or impossible_in) and _INSIDE_A_TITLE.search(text, max(0, start - 200), start):
                    dated = impossible_in = None
                return ActName(
                    start, law.end, family, number, False, law.title, dated=dated, impossible_in=impossible_in
                )
        elif family == "other":
            decree = _DECREE_NUMBER.match(text, end)
            return ActName(start, decree.end() if decree else end, family, decree and decree[1])
        elif family == "fundamentals" and noun[1].islower():
            return None
        elif family == "protocol" and word and following.isdecimal():
            return ActName(start, word.end(), family)
        elif family == "convention" and (year := _YEAR.match(text, end)) and year[1] != _ROME_CONVENTION_SIGNED:
            return ActName(start, end, family)
        elif family == "code" and not points and (subject := _CODE_ON.match(text, end)):
            return ActName(start, subject.end(), family)
        elif word and not points and (following in _NAME_GOES_ON or following in _UKRAINE):
            return ActName(start, word.end(), family)
        elif family == "code" and word and not points and _GENITIVE.fullmatch(word[1]):
            rest = _WORD.match(text, word.end())  # "Кодексу суддівської етики"
            is_adjective = word[1].endswith(("ого", "ої", "их", "іх"))
            return ActName(start, (rest if rest and is_adjective else word).end(), family)
        return ActName(start, end, family, None, True)

    def _unknown(self, start: int, word: re.Match[str]) -> ActName | None:
        """A code or treaty that is in no table: "Віденської конвенції", or one that an LLM made up."""
        if initials := _CODE_INITIALS.match(self._text, word.start(1)):
            return self._unknown_code(start, initials.end())
        if not _ADJECTIVE.fullmatch(word[1]):
            return None
        for _ in range(3):
            following = _WORD.match(self._text, word.end())
            if not following:
                return None
            word = following
            if family := FAMILIES.get(stem(word[1])):
                if family == "code":
                    return self._unknown_code(start, word.end())
                return None if family in ("law", "fundamentals") else ActName(start, word.end(), family)
            if not word[1].endswith(("ого", "ої", "ий", "ому", "ій", "им", "ою", "а")):
                return None
        return None

    def _unknown_code(self, start: int, end: int) -> ActName:
        """Its name takes in its country, which tells an invented code from a foreign one."""
        if _DRAFT.search(self._text, max(0, start - 20), start):
            return ActName(start, end, "other")
        whose = None if self._text.endswith("України", 0, end) else _WHOSE.match(self._text, end)
        return ActName(start, whose.end() if whose else end, "code")
