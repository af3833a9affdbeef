"""Courts' rulings by their case numbers, and the Constitutional Court's decisions by their own."""

import re
from collections.abc import Iterator
from datetime import date

from citeground.jurisdictions.scanning.anchors import matches_around
from citeground.jurisdictions.ua.benches import (
    ANOTHER_SYSTEM,
    GRAND_CHAMBER,
    HIGHEST,
    SUPREME_COURT,
    Bench,
    courts_in,
    day_beside,
    read_after,
    read_before,
    read_row,
)
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import DASHES
from citeground.model.citation import Citation, Kind
from citeground.model.dates import DATE, read_date

CASE = "ua:case "
CONSTITUTIONAL = "ua:ccu "
STRASBOURG = "ua:echr "

NUMBER_SIGN = r"(?:№|N[оo]?\.?)"
# "910/1234/20", "510/1286/16-а", "2а-1234/10/2670"; and a proceeding's, "6-1234цс15", "К/9901/1234/21"
_NUMBER = pattern(
    r"""[0-9] (?<![0-9а-яA-Za-z/-].) (?<![0-9]\..)
    (?: [0-9а-я-]{0,11}+ (?>(?:/[0-9][0-9а-яa-z]{0,11}+ (?>(?:[-‑–][0-9а-яa-z]{1,6}+)?) ){1,4})
      | (?P<proceeding> [0-9]?-[0-9]{1,6}[а-я]{1,4}[0-9]{2} ) ) (?![^\W_]|/)
    | (?P<administrative> [КА] (?<!\w.) /9901?/[0-9]{1,6}/[0-9]{2} ) (?![\w/])""",
    re.VERBOSE,
)
# Each of those has one of these, which are found many times as fast.
_SLASH, _DASH = pattern(r"/[0-9]"), pattern(r"-(?<=[0-9]-)[0-9]{1,6}[а-я]")
_BEFORE_ITS_MARK, _LONGEST_NUMBER = 12, 100
UNIFIED = pattern(r"(?P<stem>[0-9]{3,4}/[0-9]{1,6}/(?P<year>[0-9]{2}|20[0-9]{2}))(?:-[а-я]{1,2})?")
"""Court, serial and year of filing. A case keeps this number on every appeal."""
_TYPED_FOR = str.maketrans("‑–akcpo", "--аксро")
_LABEL = pattern(
    rf"""(?: (?P<case> \b (?: справ(?:[аіиу]|ою|(?P<several>ах)) | дел[оуе] ) ) | (?P<proceeding> провадженн\w+ ) )?
    [\s*_:]{{0,9}} (?P<sign> {NUMBER_SIGN} )? [\s*_:\[]{{0,9}} \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_ITS_PROCEEDING = pattern(
    rf"""[\s*_,]{{0,5}} \(? (?:\w+\s)? провадження \s{{0,3}} (?:{NUMBER_SIGN}\s{{0,3}})? [\w/-]{{4,24}} \)?
      | \s{{0,3}} \( (?:{NUMBER_SIGN}\s{{0,3}})? [0-9]{{1,2}}-[0-9]{{1,6}}[а-я]{{1,4}}[0-9]{{2}} \)""",
    re.VERBOSE,
)
_NEXT_IN_A_LIST = pattern(rf"\s{{0,3}}(?:,|та|і)\s{{1,3}}(?:{NUMBER_SIGN}\s{{0,3}})?")
_OF_COURTS = pattern(r"постанов|ухвал|вирок|позиці|практик|\bсправ|\bсуд", re.IGNORECASE)
# Contracts, letters and officials' files are numbered in the same shape.
_ANOTHER_PAPER = pattern(
    r"""\b (?: догов[іо]р | лист(?!опад) | наказ | акт(?:[аиу]|ом|ів|і)?\b | рахун[ок] | накладн | довідк | протокол
             | заяв[аиуо] | вимог | розпорядженн | повідомленн | поліс | ліцензі | угод | контракт | ради\b
             | виконком | (?:вх|вих)\. | Кабінету | КМУ | НБУ | правління ) [^;№]{0,70} №? [\s*_]* \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_LAWSUIT = pattern(r"(?:пенсійн|особов|спадков|реєстраційн|архівн)\w+\s+\Z", re.IGNORECASE)

SENTENCE_END = pattern(r"[.!?](?<!\b\w\.)\s+[А-ЯІЇЄ]|\n\s*\n")
_ITEM = r"[ \t]*(?:[-*•–—+][ \t]|[0-9]{1,3}[.)][ \t]|\|)"
_BREAK = pattern(
    rf"""[.!?] (?<!\b\w\.) (?<![0-9]\.) (?=[*_]*\s+[*_]*[А-ЯІЇЄ])
      | \. (?: (?<=[0-9]{{2}}\.) | (?<=[0-9]\sр\.) | (?<=[0-9]-[а-я]\.) ) (?=\s+[А-ЯІЇЄ])
      | \n (?= [ \t\r]*\n | {_ITEM} | \# | [*_]*(?:Справа|Постанова|Ухвала|Рішення)\b )""",
    re.VERBOSE,
)
_IS_AN_ITEM = pattern(_ITEM)
_DATED = pattern(rf"в[іi]д\s{{1,9}}{DATE}", re.VERBOSE)

# What shows the top of a text to be the caption of a decision or a filing, which gives its own numbers there.
_HEADING_LENGTH = 1000
_TITLES = "ухвала", "постанова", "рішення", "вирок", "наказ"
_TITLE = "|".join(r"\s?".join(title) for title in _TITLES)
_CAPTION = pattern(
    rf"""^ [^\w\n]{{0,200}} (?: (?: {_TITLE} | \w+\s(?:скарга|наказ|заява) | клопотання ) [^\w\n]{{0,200}} $
                            | відзив\b | (?: позивач | відповідач | скаржник | заявник | боржник ) \W{{0,3}} : )
      | і\s?м\s?е\s?н\s?е\s?м\s+у\s?к\s?р | головуюч | єдиний\s+унікальний | \bЄУН\b | відкрито\sпровадження
      | суддя-доповідач | розглянувши
      | (?-i: \b (?:{_TITLE.upper().replace("S", "s")}) \b (?! \s+ (?: В[СПЕе] | К[АГКЦ]С | від ) ) )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_IN_A_SENTENCE = pattern(rf"\b(?<!Провадження\s)(?:[ув]|по)\s+справ(?:і|ах)\s*(?:{NUMBER_SIGN}\s*)?\Z")
_KIND_OF_PROCEEDINGS = pattern(r"-?[а-я]+\Z")

# "№ 10-рп/2008", "№ 6-р/2018", "№ 1-р(ІІ)/2021"
_CONSTITUTIONAL = pattern(
    rf"""(?:{NUMBER_SIGN}\s{{0,9}}|(?<![\w/.-]))(?P<serial>[0-9]{{1,3}})[{DASHES}](?P<type>[рp]п?|зп|[вy]|уп?)
    \s?(?:\((?P<senate>[IІ]{{1,3}})\))?/(?P<year>[0-9]{{4}}|9[0-9])\Z""",
    re.VERBOSE,
)
_CONSTITUTIONAL_YEAR = pattern(r"/(?<=[рpпвyу)\s]/)(?:[0-9]{4}|9[0-9])(?![0-9])")
_CONSTITUTIONAL_COURT = pattern(r"Конституційн\w{2,3}\s+[Сс]уд|КСУ")

_REACH = 250
_LONGEST_LIST = 3000


def scan_decisions(text: str, as_of: date) -> list[Citation]:
    return [*_RulingScan(text, as_of).citations(), *_constitutional(text)]


def case_key(number: str) -> str:
    """The same however the number's letters and dashes were typed."""
    plain = "".join(number.split()).lstrip("№")
    return CASE + plain[:1] + plain[1:].lower().translate(_TYPED_FOR)


def _case(text: str, key: str, start: int, end: int, bench: Bench) -> Citation:
    return Citation(
        key=key,
        kind=Kind.CASE,
        jurisdiction="ua",
        text=text[start:end],
        start=start,
        end=end,
        year=bench.year,
        day=bench.day,
        court=bench.court,
        docket=key.partition(" ")[2],
    )


def last_year(text: str, start: int, end: int) -> int | None:
    dates = [read_date(match) for match in _DATED.finditer(text, start, end)]
    return dates[-1].year if dates and dates[-1] else None


class _RulingScan:
    """Reads the numbers in order, since a list names its court once."""

    def __init__(self, text: str, as_of: date) -> None:
        self._text, self._as_of = text, as_of
        marks = sorted([found.start() for mark in (_SLASH, _DASH) for found in mark.finditer(text)])
        self._numbers = list(matches_around(marks, _NUMBER, text, before=_BEFORE_ITS_MARK, after=_LONGEST_NUMBER))
        self._floor = 0
        """The words up to here belong to an earlier number."""
        self._last, self._is_of_several = Bench(), False
        self._heading, self._heading_read_to = "", 0

    def citations(self) -> Iterator[Citation]:
        own = self._own_keys()
        for index, number in enumerate(self._numbers):
            if number.start() < self._floor:
                continue
            if _KIND_OF_PROCEEDINGS.sub("", case_key(number[0])) in own:
                self._floor, self._last = number.end(), Bench()
            elif citation := self._read(index, number):
                yield citation

    def _own_keys(self) -> set[str]:
        text, head = self._text, [number for number in self._numbers if number.start() < _HEADING_LENGTH]
        if not head or not _CAPTION.search(text, 0, _HEADING_LENGTH):
            return set()
        own = set()
        for number in head:
            start = self._clause_start(0, number.start())
            line = max(start, text.rfind("\n", 0, number.start()))
            stop = number.end() + len(text[number.end() : number.end() + 80].partition("\n")[0])
            is_dated_to_a_court = self._courts(line, stop) and _DATED.search(text, line, stop)
            if (
                is_dated_to_a_court
                or _IN_A_SENTENCE.search(text, start, number.start())
                or _IS_AN_ITEM.match(text, start)
            ):
                break
            own.add(_KIND_OF_PROCEEDINGS.sub("", case_key(number[0])))
        return own

    def _clause_start(self, floor: int, position: int) -> int:
        floor = max(floor, position - _REACH)
        ends = (found.end() for found in _BREAK.finditer(self._text, floor, position + 1))
        return max((end for end in ends if end <= position), default=floor)

    def _read(self, index: int, number: re.Match[str]) -> Citation | None:
        text, key = self._text, case_key(number[0])
        label = _LABEL.search(text, max(self._floor, number.start() - 40), number.start())
        is_unified = bool(UNIFIED.fullmatch(key.removeprefix(CASE)))
        is_listed = bool(self._last.end and _NEXT_IN_A_LIST.fullmatch(text, self._last.end, number.start()))
        if not label or not (label["case"] or is_unified or number.lastgroup or (is_listed and label["sign"])):
            return None
        start = self._clause_start(self._floor, number.start())
        if label["case"]:
            if _NOT_A_LAWSUIT.search(text, start, label.start()) or _CONSTITUTIONAL.match(number[0]):
                return None
        elif (paper := _ANOTHER_PAPER.search(text, start, number.start())) and not self._courts(*paper.span()):
            return None
        proceeding = _ITS_PROCEEDING.match(text, number.end())
        end = proceeding.end() if proceeding else number.end()
        bench = self._bench(index, start, number.start(), end)
        if is_listed and self._is_of_several and not bench.year:
            bench = bench._replace(year=self._last.year, day=self._last.day)
        if bench.court == ANOTHER_SYSTEM:
            if not is_unified:
                return None
            bench = bench._replace(court=None)
        if not bench.court and not is_listed and not self._is_a_case(number, label, start, is_unified):
            return None
        self._is_of_several = bool(label["several"]) or (is_listed and self._is_of_several)
        self._floor, self._last = max(end, bench.end), bench._replace(end=end)
        first = next((label.start(part) for part in ("case", "proceeding", "sign") if label[part]), number.start())
        return _case(text, key, first, number.end(), bench)

    def _is_a_case(self, number: re.Match[str], label: re.Match[str], start: int, is_unified: bool) -> bool:
        """With no court named. Many a file is "справа № 12/5"."""
        if label["case"]:
            return bool(number.lastgroup) or number[0].count("/") > 1
        near = f"{self._heading_of(start)} {self._text[start : number.end() + 40]}"
        return bool(_OF_COURTS.search(near)) and (is_unified or bool(label["proceeding"] or label["sign"]))

    def _courts(self, start: int, end: int) -> list[str]:
        return courts_in(self._text, start, end, self._as_of)

    def _bench(self, index: int, start: int, first: int, end: int) -> Bench:
        text, as_of = self._text, self._as_of
        before, names_a_court = read_before(text, start, first, as_of)
        following = next((each for each in self._numbers[index + 1 : index + 4] if each.start() >= end), None)
        limit = min(following.start() if following else len(text), end + _REACH)
        breaks = [found.start() for found in _BREAK.finditer(text, end, limit + 1)]
        meets = bool(following and following.start() == limit)
        # A number on a line of its own heads the lines below it, which may give the court and the day.
        is_a_title = not before.year and not re.search(r"\w", text[end : breaks[0]] if breaks else "x")
        is_a_title = is_a_title and text[breaks[0]] == "\n" and not text.startswith("|", start)
        stop = (breaks[-1] if meets else limit) if is_a_title else min(breaks, default=limit)
        after = read_after(text, end, stop, as_of, meets_a_number=meets and not breaks)
        row = self._row(first, end)
        dated = before if before.year else after if after.year else row
        # Another ruling's court follows as often as this one's: "… у справі № …, постанова ВСУ від …".
        goes_on = start == self._floor and not names_a_court
        court = before.court or (self._last.court if goes_on and (before.year or not after.year) else None)
        court = court or (None if before.year and after.year else after.court) or row.court
        court = court or (self._last.court if goes_on else None)
        if not court and not names_a_court:
            listed = set(courts_in(heading := self._heading_of(start), 0, len(heading), as_of))
            court = (
                SUPREME_COURT
                if listed == {SUPREME_COURT, GRAND_CHAMBER}
                else listed.pop()
                if len(listed) == 1
                else None
            )
            court = court if court in HIGHEST else None
        return dated._replace(court=court)

    def _row(self, first: int, end: int) -> Bench:
        text, floor = self._text, max(0, first - _LONGEST_LIST)
        start = text.rfind("\n", floor, first) + 1
        stop = text.find("\n", end, end + _LONGEST_LIST)
        stop = stop if stop >= 0 else min(len(text), end + _LONGEST_LIST)
        is_a_row = start >= floor and text.find("|", start, stop) >= 0
        return (
            read_row(text, start, stop, self._as_of)
            if is_a_row and len(_NUMBER.findall(text, start, stop)) < 3
            else Bench()
        )

    def _heading_of(self, position: int) -> str:
        """The line that introduces the list or table at this place, with the table's first row."""
        text = self._text
        line = text.rfind("\n", max(0, position - _LONGEST_LIST), position) + 1
        if not _IS_AN_ITEM.match(text, line):
            above = text[max(0, line - _REACH) : line].rstrip().rpartition("\n")[2]
            return above if above.startswith("#") or above.rstrip("*").endswith(":") else ""
        floor, columns = max(self._heading_read_to, line - _LONGEST_LIST), ""
        for above in reversed(text[floor:line].splitlines()):
            if above.strip() and not _IS_AN_ITEM.match(above) and not above.startswith((" ", "\t")):
                self._heading = f"{above[-_REACH:]} {columns}"
                break
            columns = above if above.startswith("|") and not re.search("[0-9]", above) else columns
        else:
            self._heading = self._heading or columns
        self._heading_read_to = max(line, self._heading_read_to)
        return self._heading


def _constitutional(text: str) -> Iterator[Citation]:
    for ending in _CONSTITUTIONAL_YEAR.finditer(text):
        if not (match := _CONSTITUTIONAL.search(text, max(0, ending.start() - 30), ending.end())):
            continue
        start, end = match.span()
        kind = match["type"].replace("p", "р").replace("y", "у")
        # Other bodies number their orders "-р" and "-у" too.
        is_distinctive = kind in ("рп", "зп", "уп") or match["senate"]
        if not is_distinctive and not _CONSTITUTIONAL_COURT.search(text, max(0, start - _REACH), end + _REACH):
            continue
        senate = f"({'I' * len(match['senate'])})" if match["senate"] else ""
        key = f"{CONSTITUTIONAL}{int(match['serial'])}-{kind}{senate}/{match['year']}"
        yield _case(text, key, start, end, day_beside(text, start, end)._replace(court="ua-ccu"))
