"""Judgments of the European Court of Human Rights, as Ukrainian texts cite them."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from citeground.jurisdictions.ua.decisions import NUMBER_SIGN, SENTENCE_END, STRASBOURG, last_year
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import QUOTES
from citeground.model.citation import Citation, Form, Kind

# «Серявін та інші проти України»
_VERSUS = pattern(rf"проти\s{{1,9}}[А-ЯІЇЄ][^{QUOTES}.;]{{2,60}}[{QUOTES}]")
_APPLICANT = pattern(rf"[{QUOTES}](?=[A-ZА-ЯІЇЄ])(?P<name>(?:[^{QUOTES}]|[{QUOTES}](?=\w|\s+(?:та|проти))){{1,120}})\Z")
_STRASBOURG_CONTEXT = pattern(r"[Сс]прав[аіиу]|[Рр]ішенн|ЄСПЛ|Європейськ")
_APPLICATION = pattern(
    rf"(?:заяв[аиі]|заявою|скарг[аи]|{NUMBER_SIGN}|[Nn]os?\.)"
    rf"\s{{0,3}}(?:№\s{{0,3}})?([0-9]{{1,6}}/[0-9]{{2}})(?![0-9/])"
)
_PARAGRAPH = pattern(r"(?:§|\bп\.|пункт\w{0,2})\s{0,3}([0-9]{1,3})\b(?!\s*(?:ст|ч))")
_APPLICATION_YEAR = pattern(r"/(?<=[0-9]{3}/)[0-9]{2}(?![0-9/-])")
# "у справі Проніна проти України, № 63566/00", "Ruiz Torija v. Spain від 09.12.1994, заява № 18390/91"
_UNQUOTED_NAME = pattern(
    r"""(?P<name> (?<![\w'’]) (?!Справ|Рішенн|ЄСПЛ|Суд) (?: [A-ZА-ЯІЇЄ][\w'’.-]{0,30}+ \s ){1,4}
        (?: та\sінші\s | and\s[Oo]thers\s )? (?:проти|v\.?) \s (?:the\s)? [A-ZА-ЯІЇЄ]\w++ (?:\s[A-ZА-ЯІЇЄ]\w++)? )
    [^;\n]{0,50} \Z""",
    re.VERBOSE,
)
_REACH = 250


def scan_strasbourg(text: str) -> list[Citation]:
    quoted = list(_by_quoted_name(text))
    return [*quoted, *_by_application(text, quoted)]


def _by_application(text: str, quoted: list[Citation]) -> Iterator[Citation]:
    """Judgments whose names are in English, or have no quotation marks."""
    ends = [citation.end for citation in quoted]
    floor = 0
    for ending in _APPLICATION_YEAR.finditer(text):
        index = bisect_left(ends, ending.end())
        if index < len(ends) and quoted[index].start < ending.end():
            continue
        floor = max(floor, ends[index - 1] if index else 0, ending.start() - _REACH)
        application = _APPLICATION.search(text, max(floor, ending.start() - 25), ending.end())
        named = application and _UNQUOTED_NAME.search(text, floor, application.start())
        if not application or not named or not _STRASBOURG_CONTEXT.search(text, floor, ending.end()):
            continue
        start, floor = named.start(), ending.end()
        yield Citation(
            key=STRASBOURG + application[1],
            kind=Kind.CASE,
            jurisdiction="ua",
            text=text[start:floor],
            start=start,
            end=floor,
            name=" ".join(named["name"].split()),
            year=last_year(text, named.end("name"), application.start()),
            court="echr",
            docket=application[1],
        )


def _by_quoted_name(text: str) -> Iterator[Citation]:
    """A judgment's address is its application number. A name alone takes the number given with it earlier."""
    matches = list(_VERSUS.finditer(text))
    first_cited: dict[str, Citation] = {}
    floor = 0
    for index, match in enumerate(matches):
        applicant = _APPLICANT.search(text, max(floor, match.start() - 125), match.start())
        if not applicant or not _STRASBOURG_CONTEXT.search(text, max(0, match.start() - _REACH), match.end() + 60):
            continue
        start, end = applicant.start(), match.end()
        name = " ".join(text[start + 1 : end - 1].split())
        if name.startswith("Про "):
            continue
        ceiling = min(end + 160, matches[index + 1].start() if index + 1 < len(matches) else len(text))
        if boundary := SENTENCE_END.search(text, end, ceiling):
            ceiling = boundary.start()
        application = _APPLICATION.search(text, end, ceiling)
        year = last_year(text, end, application.start() if application else min(ceiling, end + 30))
        paragraph = _PARAGRAPH.search(text, end, ceiling)
        earlier = None if application else first_cited.get(name)
        end = application.end() if application else end
        citation = Citation(
            key=STRASBOURG + application[1] if application else earlier.key if earlier else None,
            kind=Kind.CASE,
            form=Form.FULL if application else Form.SHORT,
            jurisdiction="ua",
            text=text[start:end],
            start=start,
            end=end,
            name=name,
            year=year or last_year(text, max(floor, start - 50), start),
            court="echr",
            pin=paragraph and f"§ {paragraph[1]}",
            docket=application and application[1],
            antecedent=earlier.start if earlier else None,
        )
        if application:
            first_cited.setdefault(name, citation)
        floor = end
        yield citation
