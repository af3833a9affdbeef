"""Decisions of the Supreme Court and the Constitutional Court, by their numbers."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import DASHES
from citeground.model.citation import Citation, Kind
from citeground.model.dates import DATE, read_date

SUPREME = "ua:case "
CONSTITUTIONAL = "ua:ccu "
STRASBOURG = "ua:echr "

NUMBER_SIGN = r"(?:№|N[оo]?\.?)"
# "910/1234/20", "510/1286/16-а", "6-1234цс15"
_CASE_NUMBER = r"""(?P<number>[0-9][0-9а-я-]{0,11}+(?>(?:/[0-9][0-9а-яa-z-]{0,11}+){1,4})(?<!-)
    | [0-9]{1,2}-[0-9]{1,5}[а-я]{1,3}[0-9]{2})(?![\w/])"""
_CASE = pattern(rf"справ(?:[аі]|ах)\s{{0,9}}(?:{NUMBER_SIGN}\s{{0,9}})?{_CASE_NUMBER}", re.VERBOSE)
# "постанова ВС від 04.07.2018 № 100/200/16-ц", with no word for the case
_BARE_CASE = pattern(r"№\s{0,3}(?P<number>[0-9]{3}/[0-9]{1,6}/[0-9]{2}(?:-[а-я]{1,2})?)(?![\w/])")
_DATE_BEFORE = pattern(rf"в[іi]д\s{{1,9}}{DATE},?\s{{0,3}}\(?\Z", re.VERBOSE)
_NEXT_CASE = pattern(rf"\s{{0,3}}(?:,|та|і)\s{{1,3}}{NUMBER_SIGN}\s{{0,3}}{_CASE_NUMBER}", re.VERBOSE)
# The last of these before a case number says whose decision it is.
_COURT = pattern(
    r"""[ВКс](?<!\w.)(?:
        (?P<grand>(?<=В)(?:елик\w{1,2}\s+[Пп]алат\w{1,2}(?:\s+(?:Верховного\s+Суду|ВС\b))?|П[\s-]?ВС\b))
      | (?P<former>(?<=В)(?:ерховн\w{2,3}\s+[Сс]уд\w{0,2}\s+України|СУ\b))
      | (?P<supreme>(?<=В)(?:ерховн\w{2,3}\s+[Сс]уд\w{0,2}|С\b)
            |(?<=К)(?:асаційн\w{2,3}\s+\w+\s+суд\w{0,2}|[АГКЦ]С\s+ВС\b))
      | (?<=с)уд(?:у|ом)\b
    )""",
    re.VERBOSE,
)
_COURT_IDS = {"grand": "ua-sc-grand", "former": "ua-scu", "supreme": "ua-sc"}
# "у постанові у справі № 100/1/20 Верховний Суд зазначив"
_BEFORE_COURT = pattern(r"(?: ?\([^()]{1,50}\))?,? {1,3}(?=Верховний|Велика|Касаційний|ВС|ВП)")
_DECISION_WORD = pattern(r"[Пп]останов|[Уу]хвал[аиіоу]|[Рр]ішенн|исновк|исновок|озиці|\bв[іi]д\s+[0-9]")
SENTENCE_END = pattern(r"[.!?](?<!\b\w\.)\s+[А-ЯІЇЄ]|\n\s*\n")
_DATED = pattern(rf"в[іi]д\s{{1,9}}{DATE}", re.VERBOSE)
# What stands before a decision's own date, unlike that of a contract or of the judgment under appeal.
_BEFORE_ITS_DATE = pattern(
    r"""(?: [Пп]останов\w* | [Уу]хвал\w* | [Сс]уд\w{0,2}(?:\s+України)? | [Пп]алат\w* | ВСУ? | К[АГКЦ]С
      | \b(?:та|і|й|також|зокрема|наприклад) | [,;:()–—-] | ^ ) \s* \Z""",
    re.VERBOSE,
)
# A decision gives its own number in its heading, after "справа" in the nominative.
_HEADING_LENGTH = 500
_OWN_NUMBER = pattern(rf"(?m:^)[ \t\u00a0]*[Сс]права\s*{NUMBER_SIGN}\s*{_CASE_NUMBER}", re.VERBOSE)

# "№ 10-рп/2008", "№ 6-р/2018", "№ 1-р(ІІ)/2021"
_CONSTITUTIONAL = pattern(
    rf"""(?:{NUMBER_SIGN}\s{{0,9}}|(?<![\w/.-]))(?P<serial>[0-9]{{1,3}})[{DASHES}](?P<type>[рp]п?|зп|[вy]|уп?)
    \s?(?:\((?P<senate>[IІ]{{1,3}})\))?/(?P<year>[0-9]{{4}}|9[0-9])\Z""",
    re.VERBOSE,
)
_CONSTITUTIONAL_YEAR = pattern(r"/(?<=[рpпвyу)\s]/)(?:[0-9]{4}|9[0-9])(?![0-9])")
_CONSTITUTIONAL_COURT = pattern(r"Конституційн\w{2,3}\s+[Сс]уд|КСУ")

_REACH = 250


def scan_decisions(text: str) -> list[Citation]:
    return [*_supreme(text), *_constitutional(text)]


def _case(text: str, key: str, start: int, end: int, court: str, year: int | None) -> Citation:
    return Citation(
        key=key,
        kind=Kind.CASE,
        jurisdiction="ua",
        text=text[start:end],
        start=start,
        end=end,
        year=year,
        court=court,
        docket=key.partition(" ")[2],
    )


def _sentence_start(text: str, floor: int, position: int) -> int:
    for boundary in SENTENCE_END.finditer(text, floor, position):
        floor = boundary.end() - 1
    return floor


def last_year(text: str, start: int, end: int) -> int | None:
    dates = [read_date(match) for match in _DATED.finditer(text, start, end)]
    return dates[-1].year if dates and dates[-1] else None


def _year_decided(text: str, start: int, end: int) -> int | None:
    for dated in reversed(list(_DATED.finditer(text, start, end))):
        if _BEFORE_ITS_DATE.search(text[max(start, dated.start() - 30) : dated.start()]):
            day = read_date(dated)
            return day.year if day else None
    return None


def _case_numbers(text: str) -> list[re.Match[str]]:
    bare = (m for m in _BARE_CASE.finditer(text) if _DATE_BEFORE.search(text, max(0, m.start() - 40), m.start()))
    return sorted([*_CASE.finditer(text), *bare], key=lambda match: match.start())


def _supreme(text: str) -> Iterator[Citation]:
    own = _OWN_NUMBER.search(text, 0, _HEADING_LENGTH)
    floor, court = 0, None
    for match in _case_numbers(text):
        if match.start() < floor:
            continue
        if own and match["number"] == own["number"]:
            floor, court = match.end(), None
            continue
        start = _sentence_start(text, max(floor, match.start() - _REACH), match.start())
        # In a list of decisions, the court is named once.
        court, is_named = court if start == floor else None, False
        for named in _COURT.finditer(text, start, match.start()):
            court = _COURT_IDS.get(named.lastgroup or "")
            is_named = True
        floor = match.end()
        if not court and not is_named and (gap := _BEFORE_COURT.match(text, floor)):
            following = _COURT.match(text, gap.end())
            court = _COURT_IDS.get(following.lastgroup or "") if following else None
        if not court or not _DECISION_WORD.search(text, max(0, start - 60), match.start()):
            continue
        year = _year_decided(text, start, match.start())
        if not year and (dated := _DATED.match(text, floor + 1)) and (day := read_date(dated)):
            year, floor = day.year, dated.end()
        yield _case(text, SUPREME + match["number"], match.start(), match.end(), court, year)
        while further := _NEXT_CASE.match(text, floor):
            floor = further.end()
            yield _case(text, SUPREME + further["number"], further.start("number"), floor, court, None)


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
        yield _case(text, key, start, end, "ua-ccu", last_year(text, max(0, start - 40), start))
