"""Tell whether a text might cite UK or EU law, at a fraction of the cost of loading either grammar.

Each pattern starts with a literal, and a rare character is found with `str.find`: `re` is several times
slower on anything else. Every citation that a grammar can read passes its hint.
"""

import re

_REACH = 700

_AROUND_A_YEAR = r"""
    (?: (?:[-–][0-9]{2,4})? \] \s*+ [0-9]{0,2} \s*+ [A-Z]                # [2019] UKSC, [1990] 2 AC
      | (?:[-–][0-9]{2,4})? \) \s*+
        (?: [0-9]{1,3} \s*+ (?!Cal|U\.\s?S|F\.\s?[0-9]|S\.\s?Ct) [A-Z]   # (1884) 14 QBD, but no US reporter
          | (?:A\.?\s*+[CL]|Al|Ch|Fam|[QK]\.?\s*+B|L\.?\s*+R|UK|EW) )    # (1932) AC 562
      | \s++ (?: S\.?\s*+[CL] | J\.?\s*+C | G\.?\s*+W )                  # 1932 SC (HL) 31
      | (?<=[tsreAI.)\s]\s....) (?P<after_title>)                        # Act 2006, FA 2004, SI 2010
    )
"""
_YEARS = [re.compile(year + _AROUND_A_YEAR, re.VERBOSE) for year in ("1[2-9][0-9][0-9]", "2[01][0-9][0-9]")]
_TITLE_ENDS = ("Act", "Measure", "Regulations", "Rules", "Order", "Ireland)", "(NI)", "A", "SI", "S.I.")
_UK_RULES = re.compile(r"P(?:R(?<=[CD]PR)|rocedure\s++Rules)")  # CPR, UK GDPR, Civil Procedure Rules

_SLASHED_NUMBER = re.compile(r"/(?<=[0-9]/)[0-9]")
_EU_NUMBER = re.compile(
    r"""(?: (?:[Rr]egulation|[Dd]irective|[Dd]ecision|[Rr]ecommendation|[Cc]ase)s? | REGULATION | DIRECTIVE
          | DECISION | RECOMMENDATION | Reg\. | Dir\. )
        \s*+ (?:\([A-Za-z,\s]{2,60}\)\s*+)? (?:No\.?\s*+)? [0-9]{1,4}/[0-9]   # Directive 95/46, Case 26/62
      | [CTF] \s*+ [-‐‑–] \s*+ [0-9]{1,4}/[0-9]                               # C-131/12
    """,
    re.VERBOSE,
)
_ECLI = re.compile(r":(?<=EU:)")
_ECR = re.compile(r"\]\s*+E\.?\s*+C\.?\s*+R")
_ARTICLE = re.compile(r"rt(?<=\b[Aa]rt)(?:icles?|s?\.?)\s*+[0-9]++(?!,?\s*+(?:§|[Ss]ec))")


def might_cite_uk(text: str) -> bool:
    for pattern in _YEARS:
        for year in pattern.finditer(text):
            before = text[max(0, year.start() - _REACH) : year.start()]
            if year["after_title"] is None or before.rstrip().endswith(_TITLE_ENDS):
                return True
    return bool(_UK_RULES.search(text))


def might_cite_eu(text: str) -> bool:
    return bool(
        _ARTICLE.search(text)
        or _has_eu_number(text)
        or _matches_at(":", _ECLI, text)
        or _matches_at("]", _ECR, text)
    )


def _has_eu_number(text: str) -> bool:
    return bool(_SLASHED_NUMBER.search(text) and _EU_NUMBER.search(text))


def _matches_at(character: str, pattern: re.Pattern[str], text: str) -> bool:
    position = text.find(character)
    while position >= 0 and not pattern.match(text, position):
        position = text.find(character, position + 1)
    return position >= 0
