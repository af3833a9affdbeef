"""Notice where a text says that it means law that has since changed."""

import re

from citeground.jurisdictions.ua.patterns import pattern

# "у редакції, чинній на час", "яка діяла на момент", "втратив чинність", "статтю виключено",
# "визнано неконституційною"
_FORMER_LAW = r"""
    [вудчбнкс](?<!\w.)(?:
        (?<=[ву])\s+(?:(?:попередній|старій|тій|перв\w+ій|тодішній|прежней)\s+)?ред(?:акц[іи][їи]|\.)
            (?!,?\s+(?:чинній|що\s+діє|яка\s+діє)\s+(?:нині|зараз|на\s+сьогодні))
      | (?<=в)(?:трати\w{1,3}\s+(?:свою\s+)?(?:чинність|силу)
            |иключен[оаі]\s+(?:з\s+кодексу|Законом|на\s+підставі|згідно|[ув]\s+[0-9]{4})
            |изна(?:н[оаіи]й?|в)(?<!не\sвизнан.)(?<!не\sвизнав)\s+
                (?:неконституційн|так\w{2,3},?\s+що\s+не\s+відповіда\w{1,3}\s+Конституції))
      | (?<=д)екриміналізован
      | (?<=с)касован[оаі](?<!не\sскасован.)\s+(?:Законом|[зув]\s+[0-9])
      | (?<=б)ільше\s+не\s+(?:діє|діють|застосову|чинн)
      | (?<=у)трати\w{1,4}\s+(?:чинність|силу)
      | (?<=д)(?:ія(?:в|л[аои])\b|іюч\w{1,3}\s+на\s+(?:той\s+)?(?:час|момент)|ействовавш)
      | (?<=ч)инн\w{1,3}\s+(?:на\s+(?:той\s+)?(?:час|момент|дату|день)|до\s+[0-9]|станом\s+на)
      | (?<=б)у(?:в|л[аои])\s+(?:чинн|виключен|скасован)
      | (?<=н)(?:ечинн|е\s+чинн)
      | (?<=к)олишн
    )
"""
_ACKNOWLEDGEMENT = pattern(_FORMER_LAW, re.VERBOSE)
_SENTENCE_END = pattern(r"[.;!?](?<!\b\w\.)\s+[А-ЯІЇЄ]|\n\s*\n")
_FROM_HERE_ON = pattern(
    rf"\s{{0,3}}[(,][^().]{{0,60}}?тут\s+(?:і|та|й)\s+(?:на)?далі[^().]{{0,20}}?{_FORMER_LAW}", re.VERBOSE
)
_REACH_AFTER = 110
_LONGEST_PLAIN_GAP = 35
_REACH_BEFORE = 45


def is_acknowledged_from_here_on(text: str, end: int) -> bool:
    """Whether the act named up to `end` is called former law once for all: "(тут і далі у редакції ...)"."""
    return text.find("далі", end, end + _REACH_AFTER) >= 0 and _FROM_HERE_ON.match(text, end) is not None


def is_acknowledged(text: str, floor: int, start: int, end: int, ceiling: int) -> bool:
    """Whether the citation at start:end is called former law, by words between its neighbours."""
    after = _ACKNOWLEDGEMENT.search(text, end, min(ceiling, end + _REACH_AFTER))
    if after and not _SENTENCE_END.search(text, end, after.start() + 1):
        gap = text[end : after.start()].strip()
        # Further on in the same clause, the words are the article's own: "... законів, чинних на час".
        return len(gap) < _LONGEST_PLAIN_GAP or gap[0] in ",(-–—"
    before = _ACKNOWLEDGEMENT.search(text, max(floor, start - _REACH_BEFORE), start)
    # Words in brackets, or set off by a comma, speak of whatever came before them.
    return before is not None and not re.search("[.;),]", text[before.end() : start])
