"""Read what follows a citation: pin, court and date, explanatory parentheticals, subsequent history."""

import re
from functools import lru_cache
from typing import NamedTuple

_DASH = r"\s*+[-–—]+\s*+"
TELEPHONE = r"[0-9]{3} [-.] [0-9]{3} [-.] [0-9]{4} (?! [0-9] )"
PARAGRAPH_NUMBER = re.compile(r"([0-9]{1,3})(?:\.[ \t\xa0]+[A-Z]|\)[ \t\xa0]+[A-Za-z])")  # 4. Award costs
# 555    *3    555-56    1027 n.21    453 & n.7    ¶ 12
_PLACE = rf"""(?: \*{{1,3}} \s? | ¶+ \s* )? [0-9]{{1,6}}+ (?! :[0-9] | [A-Za-z]{{2}} | /[0-9] )
              (?: {_DASH} [*¶]{{0,3}} [0-9]{{1,6}}+ )?
              (?: [\s,]*+ (?: (?: & | and ) \s* )? (?: nn? | fn ) \.? \s* [0-9]{{1,3}}+
                  (?: {_DASH} [0-9]{{1,3}} )? )?"""
# After a comma, a number that opens a clause ("…, 12 jurors") or a code citation is no pin.
_NOT_A_COUNT = r"(?! [-.][0-9]{4}\b | \s+ (?: [a-z]{4} | U\.?\s?S\.?\s?C | C\.?\s?F\.?\s?R ) )"
# Most pins are one page or range that plainly ends, and trying that first saves time.
_PLAIN_PLACE = r"[0-9]{1,6}+ (?: [-–] [0-9]{1,6}+ | ) (?= \s\( | \.\s | [;)] | ,\s\Z )"
PLACES = rf"""(?: {_PLAIN_PLACE}
                | {_PLACE} (?: \s*+ (?: , | & | ,?\s*and ) \s*+ (?> {_PLACE} ) {_NOT_A_COUNT} ){{0,8}} )"""
_PIN = re.compile(
    rf"""(?: , \s++ (?= {_PLAIN_PLACE} )
           | \s*+ ,?+ \s*+ (?: at \s*+ (?: pp?\. \s*+ | pages? \s++ )? | pp?\. \s*+ | (?= [¶*] ) )
           | [-–] (?= [0-9]{{2,4}} \s*+ \( )
           | \s*+ (?: , | \. (?= \s [0-9]+ [.,] \s [0-9] ) ) \s*+ (?= (?> {_PLACE} ) {_NOT_A_COUNT} ) )
         (?P<pin> {PLACES} )""",
    re.VERBOSE,
)
_PLACES = re.compile(PLACES, re.VERBOSE)
_NOTE_ON_THE_FIRST_PAGE = re.compile(r", nn?\.\s*+[0-9]{1,3}+(?![0-9])")

# What a slip or an encoding leaves of a pin, before the date: "322B23", "1 21", "322 et seq."
_DAMAGED_PIN = re.compile(
    r"""(?: [^\s();]{1,10}+ (?<! [.] ) )?
        (?: ,? \s{1,3}+ (?: [^\s();A-Za-z] [^\s();]{0,12}+ | [A-Za-z] [0-9]++ | at | pp?\. | nn?\.[0-9]*+ | et | seq\.
                          | ff\.? | passim ,? ) ){0,4}
        (?= \s*+ \( )""",
    re.VERBOSE,
)

_FLAT = r"[^()]{1,900}+"
_NESTED = rf"\( (?>(?: {_FLAT} | \( [^()]{{0,200}}+ \) ){{0,9}}) \)"  # (quoting Roe (1973))
_PARENTHETICAL = re.compile(
    rf"""\s*+ ,?+ \s*+ (?: \( ( {_FLAT} ) \) | \( (?P<round> (?>(?: {_FLAT} | {_NESTED} ){{1,25}}) ) \)
                       | \[ (?P<square> [^\[\]]{{1,900}}+ ) \] )""",
    re.VERBOSE,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
# 7th Cir. 2008    N.D. Tex. Oct. 10, 2019    Tex. App.—Dallas 2005, no pet.    La. App. 4 Cir. 5/12/10
_COURT_AND_DATE = re.compile(
    rf"""(?P<court> (?! [a-z“"‘'] | [0-9]+ \s (?! Cir | D[ie] | CA ) [A-Z] ) .{{0,70}}? )
         [\s,]* (?: (?: filed | decided ) \s )?
         (?: (?: {_MONTH} \s? (?: [0-9]{{1,2}} (?: st|nd|rd|th )? \s? [,.]? \s? )? )?
             (?<! [0-9/-] ) (?P<year> (?: 1[6-9] | 2[01] ) \s? [0-9][0-9] )
           | [0-9]{{1,2}} / [0-9]{{1,2}} / (?P<short_year> [0-9]{{2}} | [0-9]{{4}} ) )
         (?: \s? [,;] .{{0,50}} | \s? \.? )""",
    re.VERBOSE,
)
# The year in "(Overruled 1937)" or "(Westlaw 2024)" is not the decision's.
_PROSE = re.compile(
    r"""\b[a-z]{4,} \s [a-z]{2,} | \bv\. | Act \s of
      | ^(?: Overrul | Overturn | Reaffirm | Affirm | Revers | Abrogat | Supersed | Argu | Access | Retriev | Updat ) ed
      | ^(?: Westlaw | Lexis | Justia | Oyez | Last \s )""",
    re.VERBOSE,
)
# S.D.N.Y.    6th Cir.
_BARE_COURT = re.compile(
    r"(?:[0-9]{1,2}(?:st|[nr]?d|th) (?=Cir))?(?:[0-9]{0,2}[A-Za-z]{1,6}[.'’] ?){1,6}(?:[A-Z][a-z]+)?"
)

# aff'd    rev'd on other grounds sub nom.    cert. denied    overruled in part by
_HISTORY = re.compile(
    r"""\s*+ [,;(\[]?+ \s*+ (?= [a-zR] ) (?: and \s++ )? (?P<history>
        (?: (?: cert | reh['’]g | rehearing | review | rev | app | appeal | lv | writ | mandamus | perm\.\s*app )
            \.? \s* (?: en \s+ banc \s+ )? (?: den | grant | dism | ref ) [a-z'’]* \.?
          | (?: (?: judgment | opinion | as | report \s+ and \s+ recommendation | R\s?&\s?R ) \s+ )?
            (?: aff['’]?[dg] | affirmed | rev['’]?[dg] | reversed | vacated | modified | amended | adopted | withdrawn
              | overruled | abrogated | superseded | disapproved | enforced | remanded | clarified ) \.? )
        (?: ,? \s+ (?: in | part | relevant | on | other | grounds? | and | & | as | moot | mem\. | per | curiam
                     | sub | nom\.? | by | statute | stated | recognized | remanded | vacated | aff['’]d | rev['’]d
                     | en | banc ) (?! [a-z] ) ){0,12}
        ) [\s,:]*+""",
    re.VERBOSE,
)
_UNDOES = ("overruled", "abrogated", "superseded", "disapproved", "rev'd", "reversed", "vacated")


class Dated(NamedTuple):
    court: str
    year: int | None


Details = tuple[int, Dated | None, tuple[str, ...]]
"""Where a run of parentheticals ends, the court and date among them, and the others."""


def read_pin(text: str, start: int, limit: int) -> tuple[str | None, int]:
    """The pin after a first page, and where it ends. `limit` is where the next citation's volume starts."""
    pin = None if text[start : start + 2] == " (" else _PIN.match(text, start, limit)
    if pin:
        return _tidy_pin(pin["pin"]), pin.end()
    note = text[start : start + 3] == ", n" and _NOTE_ON_THE_FIRST_PAGE.match(text, start, limit)
    return None, note.end() if note else start


def read_places(text: str, start: int, limit: int) -> tuple[str | None, int]:
    """The same, where "at" has been read already."""
    pin = _PLACES.match(text, start, limit)
    return (_tidy_pin(pin[0]), pin.end()) if pin else (None, start)


def _tidy_pin(pin: str) -> str:
    return pin if pin.isdigit() else " ".join(pin.split()).replace("- ", "-").replace("– ", "–")


def read_details(text: str, start: int, dated: bool = True) -> Details:
    """The run of parentheticals at `start`. If `dated`, one of the first two may give court and date."""
    found = None
    explanations: tuple[str, ...] = ()
    while text[start : start + 1] not in ".;)" and len(explanations) < 6:
        if not (parenthetical := _PARENTHETICAL.match(text, start)):
            break
        words = " ".join(parenthetical[parenthetical.lastindex or 0].split())
        start = parenthetical.end()
        if dated and not found and len(explanations) < 2 and len(words) < 130 and (found := court_and_date(words)):
            continue
        explanations += (words,)
    return start, found, explanations


def read_past_damage(text: str, start: int, limit: int) -> Details | None:
    """The court and year beyond a pin that could not be read."""
    damage = _DAMAGED_PIN.match(text, start, limit)
    if not damage or damage.end() == start:
        return None
    _, dated, _ = details = read_details(text, damage.end())
    return details if dated and dated.year else None


@lru_cache(maxsize=8192)
def court_and_date(words: str) -> Dated | None:
    dated = _COURT_AND_DATE.fullmatch(words)
    if not dated or _PROSE.search(dated["court"]):
        return Dated(words, None) if _BARE_COURT.fullmatch(words) and not words[0].islower() else None
    year = int((dated["year"] or dated["short_year"]).replace(" ", ""))
    if year < 100:
        # Dates with slashes came in with Louisiana's citation rule of 1994.
        year += 1900 if year >= 70 else 2000
    return Dated(dated["court"], year)


def read_history(text: str, start: int) -> tuple[str, int] | None:
    """The phrase of subsequent history at `start`, and where the later decision's citation begins."""
    history = None if text[start : start + 1] == "." else _HISTORY.match(text, start)
    return (" ".join(history["history"].split()).replace("’", "'"), history.end()) if history else None


def undoes(history: str) -> bool:
    return any(word in history for word in _UNDOES)
