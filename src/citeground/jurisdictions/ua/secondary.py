"""Secondary law: the Cabinet's resolutions, the President's decrees, ministries' orders and Plenum resolutions."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from citeground.jurisdictions.impossibility import doubtful, impossible
from citeground.jurisdictions.scanning.anchors import places_of
from citeground.jurisdictions.scanning.overlaps import Coverage
from citeground.jurisdictions.ua.law_numbers import database_number, match_number
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.pins import leading_pin, normal_pin, trailing_pin
from citeground.jurisdictions.ua.spelling import APOSTROPHES, QUOTES
from citeground.jurisdictions.ua.vocabulary import ISSUERS
from citeground.model.citation import Citation, Kind
from citeground.model.dates import DATE, read_date
from citeground.model.language import phrase
from citeground.model.observation import Observation

DECREE = "[0-9]{1,4}/(?:9[0-9]|20[0-9]{2})(?![0-9]|-вр)"
# "704-2017-п", "413-96-п"; "z0609-20", which the Ministry of Justice registered
_FILED = r"[0-9]{1,4}-(?:[0-9]{2}|20[0-9]{2})-[пр]|(?:z[0-9]{4}|v[0-9]{7})-[0-9]{2}"
# The Rada files a Plenum's resolution by its number, the court's code and the year: v0009700-06.
_PLENUMS = {"700": "ВСУ", "740": "ВССУ", "600": "ВГСУ", "760": "ВАСУ", "780": "ВС"}
_PLENUM_KEY = pattern(rf"v(?P<serial>[0-9]{{4}})(?P<court>{'|'.join(_PLENUMS)})-(?P<year>[0-9]{{2}})")
_UNFILED_KEY = pattern(r"(?P<noun>наказ|постанова)-(?P<issuer>[^-]+)-(?P<serial>.+)-(?P<year>[0-9]{4})")
_OTHER_KEYS = {
    "Постанова КМУ": pattern(r"[0-9]+-[0-9]+-п"),
    "Розпорядження КМУ": pattern(r"[0-9]+-[0-9]+-р"),
    "Указ Президента": pattern(DECREE),
    "Акт": pattern("[zv][0-9]+-[0-9]{2}"),
}
_FIRST_YEAR_IN_FULL = 2000
_SUPREME_COURT_FIRST_SAT = 2018
# The Cabinet has never passed as many as 3,000 resolutions in a year.
_MOST_RESOLUTIONS = 3000

_HEAD = pattern(
    r"""[ПпУуНнРрДдІіТ](?<!\w.)
    (?: (?P<resolution>останов(?:[аиіу]|ою|ами|ах|лени[еяюи]м?)?|(?<=П)КМУ?) | (?P<decree>каз(?:[уіиае]|ом|ами|ів)?)
      | (?P<order>(?:аказ|риказ)(?:[уіиае]|ом|ами|ів)?) | (?P<direction>озпорядженн(?:[яію]|ям|ями))
      | (?P<law>екрет(?:[уі]|ом)?) | (?P<plenum>(?<=П)ленум(?:у|ом)?)
      | (?P<annex>оряд(?:ок|к[уі]|ком)|оложенн(?:[яію]|ям)|равил(?:а|ами|ах)?|нструкці(?:[яїю]|єю))
    )\b""",
    re.VERBOSE,
)
# How each of those nouns goes on after its first letter. Seeking these is faster than the pattern's own search.
_HEAD_STEMS = (
    *("останов", "КМ", "каз", "аказ", "риказ", "озпорядженн", "екрет", "ленум"),
    *("оряд", "оложенн", "равил", "нструкці"),
)
_NUMBER_ALONE = pattern(r"-(?:[пр](?<=[0-9]-.)\b|(?:(?<=z[0-9]{4}-)|(?<=v[0-9]{7}-))[0-9]{2}\b)")
_ENDS_IN_NUMBER = pattern(rf"(?<![\w/-])(?:{_FILED})\Z")
_WORDS = rf"(?>(?:,?\s{{1,9}}(?!(?:в[іi]д|от|за|N|про)\b)[^\W\d_][\w{APOSTROPHES}-]{{0,30}}){{0,18}})"
_ISSUER = pattern(
    rf"""\s{{0,9}}+(?:
        (?P<cabinet>Каб[іи]нет[уа]?\s{{1,9}}[Мм][іи]н[іи]стр[іо]в|КМУ?\b|Кабм[іи]н[уа]?|[Уу]ряду)
      | (?P<president>Президента) | (?P<rada>Верховної\s{{1,9}}Ради|ВРУ?\b)
      | (?P<plenum>(?:[Пп]ленум[уа]\s{{1,9}})(?:Верховного|Вищого|В[СГА][А-Я]{{0,2}}\b){_WORDS})
      | (?P<body>(?:[Пп]равління\s{{1,9}})?
            (?:М[іи]н[а-яі{APOSTROPHES}]{{2,20}}|(?:МО[ЗНУ]?|МВС|МЗС|НБУ|ПФУ|НКРЕ(?:КП)?|ДПС|ДФС|ДПА|ДСА|ФДМУ?|ЦВК|НАЗК)\b
              |Національно(?:го\s+банку|ї\s+комісії|го\s+агентства)|Пенсійного\s+фонду|Фонду\s+державного
              |Держ(?:авної\s+(?:податкової|фіскальної|судової|митної)\s+(?:служби|адміністрації)|ком\w+)
            ){_WORDS})
    )(?:\s{{1,9}}Укра[їи]н[иы])?""",
    re.VERBOSE,
)
_COURT = pattern(rf"\s{{1,9}}(?P<plenum>(?:Верховного|Вищого|В[СГА][А-Я]{{0,2}}\b){_WORDS})")
_DETAIL = pattern(
    rf"""[\s,]{{0,20}}+(?P<bracket>\((?:rada_id:\s?)?)?
    (?: (?:№\s{{0,9}})?(?P<filed>{_FILED})\b
      | (?:в[іi]д|от)\s{{0,9}}(?:(?P<only_year>(?:19|20)[0-9]{{2}})\s?(?:року|р\b\.?)|{DATE})
      | (?:за\s)?(?:№|N[оo°]?\.?)\s{{0,9}}(?P<number>[0-9]{{1,6}}+(?>(?:[/-]\w{{1,8}}){{0,3}}))
      | [{QUOTES}](?P<title>(?:Про|Питання|Деякі|Об?)\s[^{QUOTES}]{{1,500}}+
            (?>(?:(?:(?<=\s)[{QUOTES}](?=\w)|(?<=\w)["”](?=[яюєї]))[^{QUOTES}]{{1,400}}+){{0,3}}))[{QUOTES}]{{1,2}}
    )(?(bracket)\)?)""",
    re.VERBOSE,
)
# "постановами КМУ від 21.02.2018 № 103 та від 12.05.2023 № 481"
_ANOTHER = pattern(r"\s{0,9}(?:,|та|і|й)\s{1,9}(?=№|в[іi]д\s)")
_REGISTERED = pattern(
    rf"""[\s,(]{{1,9}}(?:як\w{{1,2}}\s)?зареєстрован\w{{1,3}}\s+[ву]\s+Мін\S{{3,12}}(?:\s+юстиції)?(?:\s+України)?\s+
    (?:від\s+)?{DATE}\s*(?:за\s+)?(?:№|N)\s*(?P<serial>[0-9]{{1,4}})/[0-9]+""",
    re.VERBOSE,
)
# "Порядку проведення призову, затвердженого ", whose points are cited through the act that approved it
_APPROVED_BY = pattern(r"(?:Порядку|Положення|Правил|Інструкції)\b[^.;()№]*\sзатверджен\w{1,3}\s+\Z")
_LONGEST_ANNEX_TITLE = 300
_ENDS_A_CLAUSE = pattern(r"\s{0,9}(?:[).:;|]|\Z)")
_DAY = pattern(rf"(?:в[іi]д|от)\s{{0,9}}{DATE}", re.VERBOSE)
_SERIAL = pattern(r"([0-9]+)(?:/(20[0-9]{2}|9[0-9]))?")
_TITLE = pattern(rf"[{QUOTES}].*[{QUOTES}]", re.DOTALL)


class Instrument(NamedTuple):
    """One mention of an act of secondary law."""

    start: int
    end: int
    noun: str
    number: str | None
    """Its address in a key; None where the words do not tell."""
    serial: str | None = None
    title: str | None = None
    day: date | None = None
    is_short: bool = False
    """It is law only if the text has given its number in full: "наказ № 6" may be an employer's."""


class _Details(NamedTuple):
    end: int
    filed: str | None = None
    number: str | None = None
    year: int | None = None
    day: date | None = None
    title: str | None = None


def instruments(text: str) -> list[Instrument]:
    """In reading order. A number with no year takes that of the only act to which the text gives it."""
    found = list(_named(text))
    taken = Coverage(text, found)
    for ending in _NUMBER_ALONE.finditer(text):
        number = ending.start() not in taken and _ENDS_IN_NUMBER.search(text, max(0, ending.end() - 12), ending.end())
        if number:
            found.append(Instrument(*number.span(), "annex", number[0], number[0].partition("-")[0]))
    by_serial: dict[str | None, dict[str, str]] = {}
    for each in found:
        if each.number and each.serial:
            by_serial.setdefault(each.serial, {})[each.number] = each.noun
    resolved = []
    for each in sorted(found, key=lambda each: each.start):
        namesakes = by_serial.get(each.serial, {}) if not each.number else {}
        meant = [number for number, noun in namesakes.items() if noun == each.noun or "annex" in (noun, each.noun)]
        if len(meant) == 1:
            resolved.append(each._replace(number=meant[0]))
        elif each.number or not each.is_short:
            resolved.append(each)
    return resolved


def _named(text: str) -> Iterator[Instrument]:
    position = 0
    for stem in places_of(_HEAD_STEMS, text):
        if stem <= position or not (head := _HEAD.match(text, stem - 1)):
            continue
        position, start, noun = head.end(), head.start(), head.lastgroup or ""
        issuer = (_COURT if noun == "plenum" else _ISSUER).match(text, position) if noun != "annex" else None
        details = _details(text, issuer.end() if issuer else position)
        # "постанова № 1 Кабінету Міністрів"
        if not issuer and details.number and noun != "annex" and (issuer := _ISSUER.match(text, details.end)):
            details = _details(text, issuer.end(), details)
        kind = "cabinet" if head[0].startswith("ПКМ") else issuer.lastgroup if issuer else None
        if noun == "decree" and not kind and "/" in (details.number or ""):
            kind = "president"
        while details.filed or details.number or (kind and details.title):
            words = " ".join(issuer[0].split()) if issuer else ""
            number, position = details.filed or _number(noun, kind, words, details), details.end
            if kind == "body" and (entry := _REGISTERED.match(text, position)):
                number, position = f"z{int(entry['serial']):04}-{entry['year'][-2:]}", entry.end()
            serial = details.number or (details.filed or "").partition("-")[0] or None
            # A court's or an inspector's ruling has a number and a date too.
            if kind or details.filed or not details.year:
                is_short = not kind and not (noun == "annex" and head[0][0].isupper())
                yield Instrument(start, position, noun, number, serial, details.title, details.day, is_short)
            if not (another := _ANOTHER.match(text, position)):
                break
            start, details = another.end(), _details(text, another.end())


def _details(text: str, position: int, known: _Details | None = None) -> _Details:
    found = known._replace(end=position) if known else _Details(position)
    while detail := _DETAIL.match(text, found.end):
        year = detail["only_year"] or detail["year"]
        is_listed = found.number and found.year and "," in detail[0][:3] and not detail["title"]
        if is_listed or (year and found.year) or any(detail[n] and getattr(found, n) for n in ("filed", "title")):
            break
        if detail["number"] and (found.number or found.filed):
            break
        found = _Details(
            detail.end(),
            found.filed or detail["filed"],
            found.number or detail["number"],
            found.year or (_in_full(year) if year else None),
            found.day or (read_date(detail) if detail["day"] else None),
            found.title or detail["title"],
        )
    return found


def _in_full(year: str) -> int:
    return int(year) if len(year) > 2 else int(year) + (1900 if int(year) > 50 else 2000)


def _number(noun: str, kind: str | None, issuer: str, details: _Details) -> str | None:
    written = details.number or ""
    if not kind or not (parts := _SERIAL.match(written)):
        return None
    if kind == "rada":
        number = match_number(written, 0)
        return database_number(number, details.day) if number else None
    if noun == "law":
        return written if re.fullmatch("[0-9]+-9[23]", written) else None
    serial, year = int(parts[1]), _in_full(parts[2]) if parts[2] and kind != "body" else details.year
    if not year:
        return None
    filed_year = str(year) if year >= _FIRST_YEAR_IN_FULL else str(year)[2:]
    if kind == "cabinet":
        return f"{serial}-{filed_year}-{'р' if noun == 'direction' else 'п'}"
    if kind == "president":
        return f"{serial}/{filed_year}" if noun == "decree" else None
    if kind == "plenum":
        return f"v{serial:04}{_plenum(issuer, year)}-{year % 100:02}"
    return f"{'наказ' if noun == 'order' else 'постанова'}-{_body(issuer)}-{written.replace('/', '_')}-{year}"


def _plenum(court: str, year: int) -> str:
    for code, word in (("740", "спеціаліз"), ("600", "господарськ"), ("600", "арбітраж"), ("760", "адміністратив")):
        if word in court.lower() or _PLENUMS[code] in court:
            return code
    return "700" if year < _SUPREME_COURT_FIRST_SAT else "780"


def _body(issuer: str) -> str:
    """One name for a body however it is written, or else its initials."""
    lower = re.sub(f"[{APOSTROPHES}]", "", issuer.lower())
    places = ((found.start(), name) for name, forms in ISSUERS.items() if (found := re.search(forms, lower)))
    words = [word for word in re.findall(r"\w{3,}", lower) if word not in ("україни", "правління")]
    return min(places, default=(0, "".join(word[0] for word in words) if len(words) > 1 else "".join(words)))[1]


def cite(text: str, instrument: Instrument, floor: int) -> Citation:
    """With the point that stands before it, no earlier than `floor`."""
    annex = _APPROVED_BY.search(text, max(floor, instrument.start - _LONGEST_ANNEX_TITLE), instrument.start)
    pin = leading_pin(text, floor, annex.start() if annex else instrument.start)
    start, end = pin.start() if pin else instrument.start, instrument.end
    if not pin and (pin := trailing_pin(text, end)) and _ENDS_A_CLAUSE.match(text, pin.end()):
        end = pin.end()
    elif start == instrument.start:
        pin = None
    return Citation(
        key=f"ua:{instrument.number or '?'}",
        kind=Kind.REGULATION,
        jurisdiction="ua",
        text=text[start:end],
        start=start,
        end=end,
        name=" ".join((instrument.title or "").split()) or None,
        day=instrument.day,
        pin=normal_pin(pin[0]) if pin else None,
    )


def secondary_label(act: str) -> str | None:
    if plenum := _PLENUM_KEY.fullmatch(act):
        return f"Постанова Пленуму {_PLENUMS[plenum['court']]} № {int(plenum['serial'])} ({_in_full(plenum['year'])})"
    if own := _UNFILED_KEY.fullmatch(act):
        return f"{own['noun'].capitalize()} {own['issuer'].upper()} № {own['serial'].replace('_', '/')} ({own['year']})"
    return next((f"{noun} № {act}" for noun, form in _OTHER_KEYS.items() if form.fullmatch(act)), None)


def is_unfiled(act: str) -> bool:
    """The Rada files such an act under its number at the Ministry of Justice, which the text did not give."""
    return _UNFILED_KEY.fullmatch(act) is not None


def secondary_impossibilities(citation: Citation, today: date) -> Iterator[Observation]:
    if citation.kind is not Kind.REGULATION:
        return
    written = _DAY.search(_TITLE.sub("", citation.text))
    day = read_date(written) if written else None
    filed = re.match(r"ua:(?P<serial>[0-9]+)(?:-(?P<year>[0-9]+)-[пр]|/(?P<decreed>[0-9]+)$)", citation.key or "")
    year = _in_full(filed["year"] or filed["decreed"]) if filed else None
    if written and not day:
        words = " ".join(written[0].split())
        yield impossible(
            phrase("The date “{words}” is not a day of the calendar", words=words), phrase("check the date")
        )
    elif (latest := max(year or 0, day.year if day else 0)) > today.year:
        yield impossible(
            phrase("It is dated {latest}, which is in the future", latest=latest), phrase("check the date")
        )
    elif day and year and day.year != year:
        yield doubtful(
            phrase("The number is of {year} but the date is of {day_year}", year=year, day_year=day.year),
            phrase("check both"),
        )
    elif filed and filed["year"] and int(filed["serial"]) > _MOST_RESOLUTIONS:
        yield doubtful(
            phrase("The Cabinet has never passed {serial} acts in a year", serial=filed["serial"]),
            phrase("check the number"),
        )
