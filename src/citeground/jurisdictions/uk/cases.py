"""Cases, by neutral citation or law report, with their names, pins and parallel citations."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from citeground.jurisdictions.scanning.party_names import has_parties, name_before
from citeground.jurisdictions.uk.tables import COURTS, DIVISIONS, SERIES, Court, folded
from citeground.model.citation import Citation, Form, Kind

_YEAR = r"(?P<year>(?:1[2-9]|2[01])[0-9]{2})"
_SOURCE = r"""
    (?P<source> [A-Z][A-Za-z'’.&]{0,12}+                                     # UKSC, All E.R., Cr App R (S)
        (?: \s*+ (?: [A-Z&][A-Za-z'’.&]{0,12}+ | (?:civ|crim)\b | \([A-Z][A-Za-z.\s]{0,8}\) ) ){0,4} )
"""
_NUMBER = r"\s*+ (?P<number>[0-9]{1,5}) (?![0-9]|[a-z])"
_BRACKETED = rf"""
    {_YEAR} (?P<until>[-–][0-9]{{2,4}})? (?P<bracket>[\])]) \s*+               # [1843-60], (1884)
    (?P<law_reports> L\.?\s*+R\.? \s*+ (?=[0-9]) )?                          # (1868) LR 3 HL 330
    (?: (?P<volume>[0-9]{{1,3}}) \s*+ )? {_SOURCE} {_NUMBER}
"""
_SQUARE = re.compile(r"\[" + _BRACKETED, re.VERBOSE)
_ROUND = re.compile(r"\(" + _BRACKETED, re.VERBOSE)
_SCOTS = re.compile(rf"{_YEAR} (?<![\w\[(/-]....) \s++ (?=[SJ]) {_SOURCE} {_NUMBER}", re.VERBOSE)  # 1932 SC (HL) 31
_ENGLISH_REPORTS = re.compile(r"(?P<volume>[0-9]{1,3})\s++E\.?\s*+R\.?\s*+(?P<number>[0-9]{1,4})\b")
_DIVISION = re.compile(r"\s*+(?:\(\s*+(?P<bracketed>[A-Za-z0-9.]{1,10})\s*+\)|(?P<bare>[A-Z][A-Za-z]{1,9})\b)")
_CASE_FILE = re.compile(r"_[0-9]{2}_[0-9]{4}\b")  # [2019] UKEAT 0123_19_1203
_BENCH = re.compile(
    r"""\b(?: (?:Supreme|High|Divisional|Crown|County|Family|Administrative|Commercial)\sCourt | Court\sof | Tribunal
      | House\sof\sLords | Privy\sCouncil | Justice | Judge | HHJ )\b | \s(?:L?JJ?|MR|CJ)\Z | \A(?:CA|EAT|UT|FTT)\Z""",
    re.VERBOSE,
)
_UNKNOWN_COURT = re.compile(r"(?:UK|EW)[A-Z]{2,4}")
_SHERIFF_COURT = re.compile(r"SC\s++([A-Z]{3,4})")  # [2019] SC EDIN 12
_LAW_REPORTS = {folded(s): s for s in ("HL", "QB", "CP", "Ex", "Eq", "Ch", "Ch App", "PC", "P & D", "CCR")}

_PAGE = r"[0-9]{1,4}[A-H]?(?:\s?[-–]\s?(?:[0-9]{1,4}[A-H]?|[A-H]))?\b"  # 613, 579E-F, 396-7
_PARAGRAPH = r"\[[0-9]{1,3}\](?:\s*+(?:[-–]|to)\s*+\[[0-9]{1,3}\])?"  # [29], [29]-[31]
_MONTH = r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_COURT_NOTE = r"\s*+\((?:HL|CA|PC|SC|QB|KB|Ch|DC|EAT|H\.L\.|C\.A\.)\)"
_PIN = re.compile(
    rf"""(?:{_COURT_NOTE})? \s*+
    (?: ,? \s*+ (?: per \s [\w\s.-]{{1,60}}? \s (?=at\s) )?                    # per Lord Hodge at [32]
        (?:at\s++)? (?:(?:paragraphs?|paras?\.?)\s*+)? (?P<paragraph>{_PARAGRAPH})
      | ,? \s*+ (?: per \s [\w\s.-]{{1,60}}? \s (?=at\s) )?
        (?: (?:at\s++)? (?:paragraphs?|paras?\.?|§§?) \s*+ (?P<numbered>{_PAGE})   # at para 12
          | (?: at\s++ (?:pages?\s++|pp?\.?\s*+)? | pp?\.?\s*+ ) (?P<at>{_PAGE}) ) # at 281
      | (?: , \s*+ | (?<=[A-Z]\)[ ]) (?<!\([A-Z]{{3}}\)[ ]) (?![0-9]++[.)]\s++[A-Z]) )        # (HL) 580
        (?P<page>{_PAGE}) (?!\s++(?:{_MONTH}|E\.?R|S\.?[CL]|J\.?C))        # , 613
    )""",
    re.VERBOSE,
)
_PARALLEL_GAP = re.compile(rf"(?:{_COURT_NOTE})?\s*+[,;]?\s*+")
_MOST_PARALLELS = 8
_SLOWEST_REPORT = 5
"""Two reports further apart in years than this are of two decisions."""
_VERSUS = re.compile(r"v(?<=\sv)\.?\s")
_REACH = 400


class _Address(NamedTuple):
    key: str
    source: str
    year: int
    start: int
    end: int
    court: str | None = None
    """Only a neutral citation has one."""


def scan_cases(text: str) -> list[Citation]:
    found = [match for pattern in (_SQUARE, _ROUND, _SCOTS) for match in pattern.finditer(text)]
    addresses = sorted(filter(None, map(_address, found)), key=lambda address: address.start)
    address_at = {address.start: address for address in addresses}
    cases: list[Citation] = []
    for address in addresses:
        floor = cases[-1].end if cases else 0
        if address.start >= floor:
            cases.append(_case(text, floor, address, address_at))
    return cases + list(_names_alone(text, cases))


def _address(found: re.Match[str]) -> _Address | None:
    spelling, year, number = folded(found["source"]), int(found["year"]), int(found["number"])
    if found.re is _SCOTS:
        series = SERIES.get(spelling)
        if not series or not series.bare:
            return None
        return _Address(f"uk:{year} {series.code} {number}", series.code, year, *found.span())
    volume = f"{int(found['volume'])} " if found["volume"] else ""
    if found["law_reports"]:
        code = _LAW_REPORTS.get(spelling)
        return _Address(f"uk:({year}) LR {volume}{code} {number}", code, year, *found.span()) if code else None
    if not (series := SERIES.get(spelling)):
        return None if volume else _neutral(found, spelling, year, number)
    years = f"{year}-{found['until'][1:]}" if found["until"] else str(year)
    is_round = found["bracket"] == ")"
    if is_round and not volume and not spelling.startswith(("ac", "all", "ch", "fam", "qb", "kb")):
        return None
    if series.bare:
        dated = years
    else:
        # Before 1891 every series numbered its volumes on.
        dated = f"({years})" if volume and is_round and (series.running or year < 1891) else f"[{years}]"
    return _Address(f"uk:{dated} {volume}{series.code} {number}", series.code, year, *found.span())


def _neutral(found: re.Match[str], spelling: str, year: int, number: int) -> _Address | None:
    if found["bracket"] == ")" and not spelling.startswith(("uk", "ew")):
        return None
    first, *rest = found["source"].replace("(", " ").split()
    court, division, end, serial = COURTS.get(spelling), None, found.end(), str(number)
    # BAILII's own numbers have a letter: [2014] EWFC B12 is not [2014] EWFC 12.
    if rest and len(rest[-1]) == 1 and found.end("source") == found.start("number"):
        serial = rest.pop() + serial
    elif file := _CASE_FILE.match(found.string, end):
        serial, end = found["number"] + file[0], file.end()
    if not court and (court := COURTS.get(folded(first + "".join(rest))) or COURTS.get(folded(first))):
        division = _division(court, "".join(rest))
    if not court:
        if sheriff := _SHERIFF_COURT.fullmatch(found["source"]):
            return _Address(f"uk:[{year}] SC {sheriff[1]} {number}", "SC", year, *found.span(), "scotsc")
        if not _UNKNOWN_COURT.fullmatch(first):
            return None
        court = Court(code=first, name=first)
    if after := _DIVISION.match(found.string, end):
        bracketed = after["bracketed"]
        stated = _division(court, bracketed) if bracketed else court.divisions.get(folded(after["bare"]))
        if stated or (bracketed and bracketed[0].isupper() and not court.divisions):
            division, end = division or stated, after.end()
    court_id, written = folded(court.code), court.code
    if division:
        written += f" {division.code}" if court.division_first else f" ({division.code})"
        court_id += f"-{folded(division.code)}" if folded(division.code) in court.divisions else ""
    return _Address(f"uk:[{year}] {written} {serial}", court.code, year, found.start(), end, court_id)


def _division(court: Court, written: str) -> Court | None:
    """Another court's division is kept too, so that "EWHC Civ" can be shown to be impossible."""
    return (court.divisions.get(folded(written)) or DIVISIONS.get(folded(written))) if court.divisions else None


def _case(text: str, floor: int, first: _Address, address_at: dict[int, _Address]) -> Citation:
    addresses, pin = [first], None
    while len(addresses) <= _MOST_PARALLELS:
        found = _PIN.match(text, addresses[-1].end)
        pin = pin or _pin(found)
        following = _parallel(text, found.end() if found else addresses[-1].end, addresses, address_at)
        if not following:
            break
        addresses.append(following)
    neutral = next((address for address in addresses if address.court), None)
    return Citation(
        key=first.key,
        kind=Kind.CASE,
        jurisdiction="uk",
        text=text[first.start : addresses[-1].end],
        start=first.start,
        end=addresses[-1].end,
        name=_name(text, floor, first.start),
        year=(neutral or first).year,
        court=neutral.court if neutral else None,
        pin=pin,
        parallel=tuple(address.key for address in addresses[1:]),
    )


def _name(text: str, floor: int, end: int) -> str | None:
    """A history names the bench in place of the case: "upheld by the Court of Appeal ([2019] EWCA Civ 4)"."""
    name = name_before(text, floor, end)
    return None if name and not has_parties(name) and _BENCH.search(name) else name


def _parallel(text: str, end: int, earlier: list[_Address], address_at: dict[int, _Address]) -> _Address | None:
    gap = _PARALLEL_GAP.match(text, end)
    start = gap.end() if gap else end
    following = address_at.get(start)
    if not following and (reprint := _ENGLISH_REPORTS.match(text, start)):
        key = f"uk:{int(reprint['volume'])} ER {int(reprint['number'])}"
        following = _Address(key, "ER", earlier[0].year, *reprint.span())
    if not following or abs(following.year - earlier[0].year) > _SLOWEST_REPORT:
        return None
    # A decision has one neutral citation and is reported once in a series.
    repeats = any(a.source == following.source or (a.court and following.court) for a in earlier)
    return None if repeats else following


def _pin(found: re.Match[str] | None) -> str | None:
    """A paragraph in square brackets, a page without."""
    if not found:
        return None
    if found["numbered"]:
        return f"[{''.join(found['numbered'].split())}]"
    return "".join((found["paragraph"] or found["at"] or found["page"]).split()).replace("to", "-")


def _names_alone(text: str, cases: list[Citation]) -> Iterator[Citation]:
    """Later mentions of a case by the name that it was cited under: "Pepper v Hart at 640"."""
    by_parties: dict[tuple[str, str], Citation] = {}
    for cited in reversed(cases):
        first, versus, second = (cited.name or "").replace(" v. ", " v ").partition(" v ")
        if versus:
            by_parties[first.split()[-1].strip("()"), second.split()[0].strip(".,)")] = cited
    if not by_parties:
        return
    starts = [case.start for case in cases]
    floor = 0
    for found in _VERSUS.finditer(text):
        before = text[max(floor, found.start() - _REACH) : found.start()].rsplit(None, 1)[-1:]
        after = text[found.end() : found.end() + _REACH].split(None, 1)[:1]
        if not before or not after:
            continue
        case = by_parties.get((before[0].strip("()"), after[0].strip(".,;:)")))
        span = _name_span(text, found, (case.name or "").split()) if case and case.end <= found.start() else None
        if not case or not span or span[0] < floor:
            continue
        index = bisect_right(starts, found.start())
        if index < len(starts) and starts[index] - span[1] < _REACH and not text[span[1] : starts[index]].strip(", \n"):
            continue  # The name of the next full citation.
        floor = span[1]
        yield replace(
            case,
            form=Form.SHORT,
            text=text[span[0] : span[1]],
            start=span[0],
            end=span[1],
            pin=_pin(_PIN.match(text, span[1])),
            antecedent=case.start,
        )


def _name_span(text: str, versus: re.Match[str], words: list[str]) -> tuple[int, int] | None:
    """Where all these words stand around this "v", if they do."""
    middle = next(index for index, word in enumerate(words) if word in ("v", "v."))
    start, end = versus.start(), versus.end()
    for word in reversed(words[:middle]):
        before = text[max(0, start - _REACH) : start]
        if not before.rstrip().endswith(word):
            return None
        start -= len(before) - len(before.rstrip()) + len(word)
    for word in words[middle + 1 :]:
        after = text[end : end + _REACH]
        if not after.lstrip().startswith(word):
            return None
        end += len(after) - len(after.lstrip()) + len(word)
    return None if text[start - 1 : start].isalnum() or text[end : end + 1].isalnum() else (start, end)
