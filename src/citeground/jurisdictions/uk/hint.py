"""Tell whether a text might cite UK law, at a fraction of the cost of loading the grammar.

Each pattern starts with a literal, since `re` is several times slower on anything else.
"""

import re

_REACH = 700

_AROUND_A_YEAR = r"""
    (?![0-9]) (?<![0-9]....)
    (?: (?:[-–][0-9]{2,4})? \] \s*+ [0-9]{0,2} \s*+ [A-Z]                # [2019] UKSC, [1990] 2 AC
      | (?:[-–][0-9]{2,4})? \) (?<![^(][0-9]{4}\)) \s*+
        (?: [0-9]{1,3} \s*+ (?!Cal|U\.\s?S|F\.\s?[0-9]|S\.\s?Ct)         # (1884) 14 QBD 273
            [A-Z] (?>(?: [A-Za-z'’.&()]++ | \s++ ){0,9}) [0-9]
          | (?:A\.?\s*+[CL]|All\s++E|Ch\b|Fam\b|[QK]\.?\s*+B|L\.?\s*+R|UK|EW) )   # (1932) AC 562
      | [-–][0-9]{2,4} \) \s*+ A[Ll]                                     # (1843-60) All ER Rep
      | \s++ (?: S\.?\s*+[CL] | J\.?\s*+C ) [A-Za-z.()\s]{0,200}+ [0-9]  # 1932 SC (HL) 31
      | (?: (?<=[tsreAI)\s]\s....) | (?<=I\.\s....) ) (?P<after_title>)  # Act 2006, FA 2004, SI 2010
    )
"""
_YEARS = [re.compile(year + _AROUND_A_YEAR, re.VERBOSE) for year in ("1[2-9][0-9][0-9]", "2[01][0-9][0-9]")]
_TITLE_ENDS = ("Act", "Measure", "Regulations", "Rules", "Order", "Ireland)", "(NI)", "SI", "S.I.")
AMERICAN_INITIALS = frozenset(("A", "CA", "DCA", "GA", "IA", "LA", "MA", "PA", "VA", "WA", "BIA", "CCPA"))
"""Before a year, these are states and courts, unless they follow "the" or stand near a provision."""
_OF_INITIALS = re.compile(
    r"A\b(?:(?<=of [A-Z]{3}A)|(?<=of [A-Z]{4}A)|(?<=[0-9)] [A-Z]{3}A)|(?<=[0-9)] [A-Z]{4}A))"
)  # s 9 of ICTA
_PROVISION = re.compile(r"\b[Ss](?:s|ec[a-z]*|ch[a-z]*)?\.?\s*+[A-Z]?[0-9]")  # s 9, Schedule B1
_LEAD_IN = re.compile(r"\b(?:[Tt]he|[Uu]nder|of|Schedule|Part\s+[0-9]+)\s+[A-Z]\w{1,6}\Z")  # under FA
_UK_RULES = re.compile(r"P(?:R(?<=[CD]PR)|rocedure\s++Rules)")  # CPR, UK GDPR, Civil Procedure Rules


def might_cite(text: str) -> bool:
    for pattern in _YEARS:
        for year in pattern.finditer(text):
            if year["after_title"] is None or _ends_a_title(text, *year.span()):
                return True
    return bool(_UK_RULES.search(text)) or (not _is_american(text) and bool(_OF_INITIALS.search(text)))


def _is_american(text: str) -> bool:
    """In such a text, initials alone name no British Act."""
    return "§" in text or "U.S." in text


def _ends_a_title(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - _REACH) : start].rstrip()
    if before.endswith("A"):
        is_unlike_a_state = before.rsplit(None, 1)[-1].lstrip("(") not in AMERICAN_INITIALS
        if is_unlike_a_state and not _is_american(text[max(0, start - 2000) : end + 2000]):
            return True
        beside = [*before.rsplit(None, 30)[-30:], *text[end : end + _REACH].split(None, 3)[:3]]
        return before.lower().rsplit(None, 2)[-2:-1] == ["the"] or bool(_PROVISION.search(" ".join(beside)))
    return before.endswith(_TITLE_ENDS)
