"""Notice where a text says that it means law that has since changed.

The words count only where the provision or its act is their subject, so little may stand between the two.
"""

import re
from collections.abc import Iterator
from datetime import date

from citeground.jurisdictions.ua.act_names import ActName, ActReader
from citeground.jurisdictions.ua.patterns import pattern
from citeground.model.protocols import ActCatalog

_NOT_TODAY = (
    r"(?!,?\s+(?:(?:чинн|діюч)\w+|що\s+діє|яка\s+діє)?\s*(?:станом\s+)?(?:на\s+)?(?:нині|зараз|сьогодні|тепер))"
)
_THEN = r"(?:(?:станом\s+)?на\s+(?:той\s+)?(?:час|момент|дату|день)|станом\s+на\s+[0-9]|до\s+[0-9]|раніше|тоді)"
# "у редакції, чинній на час"
_EDITION = rf"""[ву]\s+(?:(?:попередній|старій|тій|перв\w+ій|тодішній|прежней)\s+)?ред(?:акц[іи][їи]|\.)
    {_NOT_TODAY}(?!,?\s+(?:що|яка)\s+діє)"""
# "втратив чинність", "виключено", "більше не діє", "визнано неконституційною"
_ENDED = r"""(?:
      [ву]трати\w{1,4}\s+(?:свою\s+)?(?:чинність|(?:юридичну\s+)?силу)
    | (?:виключен|скасован|декриміналізован)(?:[оаі]|ий)\b
    | припини\w{1,2}\s+(?:свою\s+)?дію
    | переста\w{1,2}\s+діяти
    | визна(?:н[оаіи]й?|в)\s+(?:неконституційн\w+|нечинн\w+
        | так\w{2,3},?\s+що\s+(?:не\s+відповіда\w{1,3}\s+Конституції|[ву]трати\w{1,3}\s+чинність))
    | (?:більше|[ву]же)\s+не\s+(?:діє|діють|застосову\w+|(?:є\s+)?чинн\w+)
    | не\s+(?:діє|діють)(?=\s+і?з\s+[0-9]|\s*[.,;)|]|\s*\Z)
    | не\s*(?:є\s+)?чинн\w+
)"""
# "діяла на момент", "чинною на той час", "була чинна"
_IN_THE_PAST = rf"""(?:
      дія(?:в|л[аои])(?=\s+(?:{_THEN}|[ув]\s+(?:[0-9]|період|спірн|той)|під\s+час|з\s+[0-9]|протягом)|\s*[.,;)|])
    | (?:чинн|діюч)\w{{1,3}}\s+{_THEN}
    | бу(?:в|л[аои])\s+чинн\w+
    | действовавш\w+
)"""
_DAY = r"""(?:(?:і?з|від|[ув]|до)\s+)?(?:[0-9]{1,2}(?:\.[0-9]{2}\.|\s+[а-яі]{5,9}\s+))?[0-9]{4}
    (?:\s*(?:року|році|р\b\.?))?"""
_ADVERB = r"""(?:[ву]же|наразі|нині|зараз|тепер|згодом|пізніше|раніше|тоді|також|теж|давно|повністю|ще|є|бу(?:в|л[аои])
    |на\s+(?:сьогодні|той\s+час|цей\s+час)|України|увага|примітка|статус)\b"""
_NUMBER = r"№\s*[0-9]+[-/\w]*"
_MARKS = r"[\s*_,:|()\[—–⚠️❌-]"
_PADDING = rf"(?>(?:{_MARKS}|{_ADVERB}|{_DAY}|{_NUMBER})*)"
_WHICH = r"(?:як(?:ий|а|і|у|ої|ого)|що|котр\w{1,2}|котор\w{2})\b"
# "ця норма", "зазначений кодекс"
_THIS_LAW = r"""(?:(?:це[й]|ц[яюі]|(?:зазначен|[ву]казан|згадан|наведен|дан)\w{1,2}|сам)\s+
    (?:статт[яюі]|норм[ауи]|положення|кодекс|закон)|кодекс)\b"""
_BUT = r"(?:але|однак|проте|втім|хоча?|та|і|а)\b"
_IN_THE_SENTENCE = r"(?:(?![.!?]\s+(?-i:[А-ЯІЇЄ])|\n\s*\n)[^;|])"
_ASIDE = r"(?:\s*(?:\([^()]{1,120}\)|«[^«»]{1,160}»))?"
_FORMER = rf"(?:{_ENDED}|{_IN_THE_PAST})"
_FLAGS = re.VERBOSE | re.IGNORECASE

# (у редакції …    , яка діяла на час    (втратив чинність    . Ця норма вже не діє
_SAID_OF_IT = pattern(
    rf"""{_ASIDE} (?: {_PADDING} (?: (?:{_WHICH}|тут\s+(?:і|та|й)\s+(?:на)?далі) {_PADDING} )? {_EDITION}
           | {_PADDING} {_WHICH} {_PADDING} {_FORMER}
           | [\s*_]* [(\[|—–] {_PADDING} {_FORMER}
           | [\s,]* (?: чинн | діюч | действовавш ) (?= \w+\s+{_THEN} )
           | {_IN_THE_SENTENCE}{{0,200}}? [.,;(] {_PADDING} (?:{_BUT}{_PADDING})? {_THIS_LAW} {_PADDING} {_FORMER} )""",
    _FLAGS,
)
# втратила чинність    , що передбачала пеню, виключена    передбачала пеню, але вона вже не діє
_SAID_OF_THE_SUBJECT = pattern(
    rf"""{_ASIDE} (?: (?: ,\s*{_WHICH} [^,.;]{{1,160}} , )?
           | {_IN_THE_SENTENCE}{{0,200}}? (?: , \s* {_BUT} {_PADDING} (?: вон[аи]\b | її\b )?
                                            | \. {_PADDING} (?:{_BUT}{_PADDING})? (?: вона | її )\b ) )
        {_PADDING} {_FORMER} (?! {_IN_THE_SENTENCE}{{0,40}} \? )""",
    _FLAGS,
)
# After these, the citation is the ground of the sentence and not its subject.
_GOVERNED = pattern(r"\b(?:за|до|згідно|і?з|підставі|силу|порядку|[ув]|по|якщо|якби|чи)\s+[*_]*\Z", re.IGNORECASE)
# колишня    раніше діяла    з 2019 року виключено    Цей кодекс втратив чинність. Його
_SAID_BEFORE = pattern(
    rf"""\b(?: (?: колишн\w+ | тодішн\w+ | (?:скасован|виключен)(?:ої|ою|ій|у|ого|им) | (?-i:Раніше) | діял[аи]
                 | раніше\s+(?:чинн|діюч)\w+ | {_FORMER} ) (?>(?:[\s*_]|{_ADVERB}|{_DAY})*)
           | {_THIS_LAW} {_PADDING} {_ENDED} {_IN_THE_SENTENCE}{{0,60}} [.:] {_PADDING}
             (?: (?:його|її|це|йдеться\s+про) \s+ )? )\Z""",
    _FLAGS,
)
_DENIED = pattern(r"\b(?:не|ні|чи|якщо|якби|ніби|нібито|неправда,\s+що)\s+(?:(?:бу\w+|є)\s+)?[*_]*\Z", re.IGNORECASE)
_CUE = pattern(
    r"чинн|сил[уи]|ключен|касован|екримінал|ді[яєю]|ействовавш|ред[.а]|онституці|олишн|одішн|Раніше|застосов"
)
_FROM_HERE_ON = pattern(
    rf"\s{{0,3}}[(,][^().]{{0,60}}?тут\s+(?:і|та|й)\s+(?:на)?далі[^().]{{0,20}}?(?:{_EDITION}|{_FORMER})", re.VERBOSE
)
_REPEAL = pattern(rf"\b(?:{_ENDED}|дія[вл]\w?\s+до\s+[0-9]|(?P<noun>втрат\w+\s+чинності|скасуванн\w+))", _FLAGS)
_UP_TO_THE_REPEAL = pattern(rf"{_ASIDE}{_PADDING}(?:{_WHICH}{_PADDING})?", _FLAGS)
_FROM_THE_REPEAL = pattern(rf"(?>(?:[\s*_]|{_ADVERB}|{_DAY})*)", _FLAGS)
_CAPITAL = pattern(r"\b[А-ЯІЇЄ]")
# "стаття 5 ГК", "окремі положення ГК": the words are about a part of the act.
_OF_A_PART = pattern(r"(?:[0-9]|\b(?:положен|норм|стат|глав|розділ|частин)\w*)[\s*_]+\Z", re.IGNORECASE)
_OF_THE_WHOLE = pattern(r"\bякий\b|(?:трати|ипини|ереста|дія)в\b")
_A_QUESTION = pattern(r"(?:[^.!?\n]|\.(?=[0-9])){0,80}\?")
_REACH_AFTER = 320
_REACH_BEFORE = 140
_LONGEST_NAME = 260


def is_acknowledged_from_here_on(text: str, end: int) -> bool:
    """Whether the act named up to `end` is called former law once for all: "(тут і далі у редакції ...)"."""
    return text.find("далі", end, end + _REACH_AFTER) >= 0 and _FROM_HERE_ON.match(text, end) is not None


def is_acknowledged(text: str, floor: int, start: int, end: int, ceiling: int) -> bool:
    """Whether the citation at start:end is called former law, by words between its neighbours."""
    floor, ceiling = max(floor, start - _REACH_BEFORE), min(ceiling, end + _REACH_AFTER)
    if _CUE.search(text, end, ceiling):
        if _SAID_OF_IT.match(text, end, ceiling):
            return True
        if not _follows(_GOVERNED, text, start) and _SAID_OF_THE_SUBJECT.match(text, end, ceiling):
            return True
    before = _CUE.search(text, floor, start) and _SAID_BEFORE.search(text, floor, start)
    return bool(before and not _follows(_DENIED, text, before.start()))


def acts_called_repealed(text: str, as_of: date, catalog: ActCatalog) -> set[str]:
    """The keys of the acts of which the text says, anywhere, that the whole is no longer in force."""
    reader = ActReader(text, as_of, catalog)
    return {
        f"ua:{act.number}"
        for repeal in _REPEAL.finditer(text)
        if not _follows(_DENIED, text, repeal.start()) and not _A_QUESTION.match(text, repeal.end())
        for act in _subjects(text, repeal, reader)
        if act.number
    }


def _subjects(text: str, repeal: re.Match[str], reader: ActReader) -> Iterator[ActName]:
    gap = _FROM_THE_REPEAL.match(text, repeal.end(), repeal.end() + _REACH_BEFORE)
    if gap and (act := reader.read(gap.end())):
        yield act
    if repeal["noun"]:
        return
    for word in _CAPITAL.finditer(text, max(0, repeal.start() - _LONGEST_NAME), repeal.start()):
        act = reader.read(word.start())
        if not act or not _UP_TO_THE_REPEAL.fullmatch(text, act.end, repeal.start()):
            continue
        words = text[act.end : repeal.end()]
        is_an_object = _follows(_OF_A_PART, text, act.start) or _follows(_GOVERNED, text, act.start)
        if not is_an_object or (_OF_THE_WHOLE.search(words) and ("який" in words or "(" in words)):
            yield act


def _follows(words: re.Pattern[str], text: str, position: int) -> bool:
    return words.search(text, max(0, position - 30), position) is not None
