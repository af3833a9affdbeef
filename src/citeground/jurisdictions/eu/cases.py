"""Decisions of the EU's courts, by case number, ECLI or page of the European Court Reports."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.scanning.party_names import has_parties, name_before
from citeground.model.citation import Citation, Kind

COURTS = {"C": "cjeu", "T": "egc", "F": "eucst"}

_DASH = r"\s*+[-‐‑–]\s*+"
_SERIAL = r"(?P<serial>[0-9]{1,4})/(?P<year>[0-9]{2})(?![0-9/]|[-.][0-9])"
_PROCEDURE = r"(?:\s++(?:PPU|RENV|DEP|REV|P\(R\)|P|R)(?![\w.&]|\s++(?:v|&)\s))?"  # P marks an appeal
_NUMBER = rf"(?P<court>[CTF])(?<![\w-].){_DASH}{_SERIAL}{_PROCEDURE}"  # C-131/12, T-201/04 P
_ECLI = r"""(?:ECLI:\s*+)? EU: \s*+ (?P<ecli_court>[CTF]): \s*+
    (?P<ecli_year>[0-9]{4}): \s*+ (?P<ecli>[0-9]{1,5})(?![0-9])"""  # ECLI:EU:C:2014:317
_ECR = rf"""\[(?P<ecr_year>[0-9]{{4}})\]\s*+E\.?\s*+C\.?\s*+R\.?\s*+
    (?:(?P<part>II?){_DASH})? 0{{0,4}}(?P<page>[1-9][0-9]{{0,4}})(?![0-9])"""  # [2003] ECR I-12971
_OLD_NUMBER = rf"[Cc]ases?\s++{_SERIAL}"  # Case 26/62: there was one court until 1989

_NUMBERS = re.compile(_NUMBER)
_OLD_NUMBERS = re.compile(_OLD_NUMBER)
_JOINED = re.compile(rf"\s*+(?:,\s*+(?:and\s++)?|(?:and|to|&)\s++)(?:(?P<court>[CTF]){_DASH})?{_SERIAL}{_PROCEDURE}")
_REPORT = re.compile(rf"{_ECLI}|{_ECR}", re.VERBOSE)
_PARALLEL_GAP = re.compile(r"[\s,;(]*+")
_CASE_WORD = re.compile(r"(?:(?P<joined>[Jj]oined)\s++)?[Cc]ases?\s*+(?:No\.?\s*+)?\Z")
_PIN = re.compile(
    r"""\)? ,? \s*+ (?:at\s++)? (?: (?:paragraphs?|paras?\.?|points?|§§?) \s*+ | (?=\[[0-9]{1,3}\]) )
    \[? (?P<pin> [0-9]{1,4} (?: \]? \s*+ (?:[-–]|to|and) \s*+ \[? [0-9]{1,4} )? )""",
    re.VERBOSE,
)
_NAME_AFTER = re.compile(
    r"""[\s,]*+ \(? (?P<name> [A-ZÀ-Þ][\w'’&-]*+
        (?: \s++ (?: (?:v\.?|and|of|de|en|&) \s++ )? (?!ECLI|EU:|Case)[A-ZÀ-Þ][\w'’&-]*+ ){0,15} )""",
    re.VERBOSE,
)
_LONGEST_NAME = 900
_NOT_A_NAME = re.compile(
    r"""[;:] | [a-z]{4}\.\s | /[0-9] | \b(?:is|was|held|that|which|see|where|in|Articles?|[Cc]ases?
      | appeal(?:ed)? | aside | upheld | upholding | (?:affirm|revers|confirm|cit|overturn|annull)(?:ed|ing)
      | following | followed | applying | applied | cf | compare | unlike | also )\b""",
    re.VERBOSE,
)
_SPEAKS_OF_CASES = re.compile(r"\b(?:EU|CJEU|ECJ|Court|Tribunal|Commission|Council|[Jj]udgments?|[Cc]ases?|v)\b")
_ANOTHER_SERIES = re.compile(r"\b(?:Form|Bill|Model|Exhibit|Annex|Type)\s++\Z")
_CONTEXT = 300
_ONE_COURT_UNTIL = 89
_MOST_JOINED = 30


def scan_cases(text: str) -> Iterator[Citation]:
    numbers = [*_NUMBERS.finditer(text), *_OLD_NUMBERS.finditer(text)] if "/" in text else []
    reports = list(_REPORT.finditer(text)) if "EU:" in text or "]" in text else []
    anchors = sorted([*numbers, *reports], key=lambda anchor: anchor.start())
    floor = 0
    for index, anchor in enumerate(anchors):
        if anchor.start() < floor:
            continue
        if anchor.re is _REPORT:
            citation = _case(text, floor, anchor.start(), anchor.start(), [], anchor)
        elif anchor.re is _NUMBERS and _is_a_designation(text, anchor):
            continue
        elif anchor.re is _NUMBERS or 53 <= int(anchor["year"]) <= _ONE_COURT_UNTIL:
            citation = _numbered_case(text, floor, anchor, anchors[index + 1 : index + 40])
        else:
            continue
        floor = citation.end
        yield citation


def _is_a_designation(text: str, number: re.Match[str]) -> bool:
    """Forms, bills, tanks and aircraft are numbered alike: "Bill C-11/30", "T-72/80", "F-16/18"."""
    start, end = number.span()
    if _ANOTHER_SERIES.search(text, max(0, start - 12), start):
        return True
    is_set_off = text[start - 1 : start] == "(" and text[end : end + 1] in "),"
    if number["court"] == "C" or is_set_off or len(number["serial"]) > 2:
        return False
    around = text[max(0, start - _CONTEXT) : end + _CONTEXT]
    return not (_SPEAKS_OF_CASES.search(around) or _REPORT.search(around))


def _numbered_case(text: str, floor: int, number: re.Match[str], later: list[re.Match[str]]) -> Citation:
    start, end = number.span()
    is_old = number.re is _OLD_NUMBERS
    word = _CASE_WORD.search(text, max(floor, start - 40), start + 5 * is_old)
    if word and (word["joined"] or not is_old):
        start = word.start()
    keys = [_number_key("C" if is_old else number["court"], number)]
    # "C-1/10 and C-2/10" are two cases, unless they are said to be joined or share one report.
    joined: list[str] = []
    joined_end = end
    most = _MOST_JOINED if word else 4
    while len(joined) < most and (more := _JOINED.match(text, joined_end)) and (more["court"] or is_old):
        joined.append(_number_key(more["court"] or "C", more))
        joined_end = more.end()
    following = next((anchor for anchor in later if anchor.start() >= joined_end), None)
    is_its_report = following and following.re is _REPORT and _is_a_name(text, joined_end, following.start())
    if is_its_report or is_old or (word and word["joined"]):
        keys, end = keys + joined, joined_end
    return _case(text, floor, start, end, keys, following if is_its_report else None)


def _is_a_name(text: str, start: int, end: int) -> bool:
    return end - start < _LONGEST_NAME and not _NOT_A_NAME.search(text[start:end].strip().strip(";"))


def _case(text: str, floor: int, start: int, end: int, keys: list[str], report: re.Match[str] | None) -> Citation:
    name = _name(text, floor, start, end, report)
    court = keys[0][3] if keys else None
    year = None
    for _ in range(2):
        if not report:
            break
        keys, end = [*keys, _report_key(report)], report.end()
        court = court or report["ecli_court"] or ("T" if report["part"] == "II" else "C")
        year = year or int(report["ecli_year"] or report["ecr_year"])
        gap = _PARALLEL_GAP.match(text, end)
        other = _REPORT.match(text, gap.end()) if gap else None
        report = other if other and bool(other["ecli"]) != bool(report["ecli"]) else None
    pin = _PIN.match(text, end)
    return Citation(
        key=keys[0],
        kind=Kind.CASE,
        jurisdiction="eu",
        text=text[start:end],
        start=start,
        end=end,
        name=name,
        year=year,
        court=COURTS[court or "C"],
        pin=" ".join(re.sub(r"[\[\]]", "", pin["pin"]).split()) if pin else None,
        parallel=tuple(dict.fromkeys(key for key in keys if key != keys[0])),
    )


def _name(text: str, floor: int, start: int, end: int, report: re.Match[str] | None) -> str | None:
    """The Court puts the name before the number; British style puts it after."""
    if report and (between := " ".join(text[end : report.start()].split()).strip(" ,;(").lstrip(") ,")):
        return between.rstrip(")") if between.count(")") > between.count("(") else between
    before = name_before(text, floor, start)
    if before and has_parties(before):
        return before
    if not report and (after := _NAME_AFTER.match(text, end)) and "\n\n" not in after[0]:
        return " ".join(after["name"].split())
    is_set_off = text[max(floor, start - 100) : start].rstrip().endswith((",", "("))
    return before if is_set_off or report else None


def _number_key(court: str, number: re.Match[str]) -> str:
    return f"eu:{court}-{int(number['serial'])}/{number['year']}"


def _report_key(report: re.Match[str]) -> str:
    if report["ecli"]:
        return f"eu:ECLI:EU:{report['ecli_court']}:{report['ecli_year']}:{report['ecli']}"
    part = f"{report['part']}-" if report["part"] else ""
    return f"eu:[{report['ecr_year']}] ECR {part}{report['page']}"
