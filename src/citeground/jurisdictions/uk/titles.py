"""Acts and statutory instruments named in full: by short title, by number, or both."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeground.jurisdictions.uk.tables import FOREIGN, PATHS, TITLES, folded

_YEAR = r"(?:1[2-9]|2[01])[0-9]{2}"
_TITLE_END = re.compile(
    rf"""(?P<type> Act | Measure | Regulations | Rules | Order ) \s++
    (?P<place> \( (?:Northern\s++Ireland|NI) \) \s++ )?  # Limitation Act (Northern Ireland) 1958
    (?P<year>{_YEAR}) (?![0-9]|[-/][0-9])""",
    re.VERBOSE,
)
_SERIAL = rf"""(?P<series> S (?<![\w.]S) (?:\.?S)? \.?I ) \.? \s++
    (?P<year>{_YEAR}) (?: / | ,?\s++No\.?\s*+ ) (?P<number>[0-9]{{1,4}}) (?![0-9/])"""  # SI 1998/3132
_NUMBER = re.compile(_SERIAL, re.VERBOSE)
# The second form is also Ireland's, so it is read only after a title.
_NUMBER_AFTER_TITLE = re.compile(
    rf"""\s*+ ,? \s*+ (?P<open>\()? (?: {_SERIAL}
        | S\.?I\.? \s++ No\.? \s*+ (?P<number_first>[0-9]{{1,4}}) \s++ of \s++ (?P<year_last>{_YEAR}) )
    (?(open) \s*+ \)? )""",
    re.VERBOSE,
)
_CHAPTER = re.compile(r"\s*+\((?:(?:c|asp|anaw|asc)\.?\s*+[0-9]{1,3}|UK)\)")  # (c. 46)
_ELSEWHERE = re.compile(r"\s*+\((?:Cth|NSW|Vic|Qld|WA|SA|Tas|ACT|NT|NZ|Ireland|India|Canada|US|U\.S\.|Singapore)\)")
_DEFINITION = re.compile(
    r"""\s*+ (?:\(as\s++amended\)\s*+)? \( \s*+ (?:hereinafter\s++)? (?:the\s++)?
    (?: [‘'"“] (?:[Tt]he\s++)? (?P<quoted>[A-Z0-9][\w\s]{1,60}) [’'"”]            # (the "2006 Act")
      | (?P<initials>[A-Z][A-Za-z]{0,6}[A-Z](?:\s++[0-9]{4})?) ) \s*+ \)          # (HRA)
    """,
    re.VERBOSE,
)
_UK_GDPR = re.compile(r"UK\s++GDPR\b")

_SMALL_WORDS = frozenset({
    "of", "and", "for", "from", "against", "to", "in", "at", "on", "with", "etc", "etc.", "&",
})  # fmt: skip
_NOT_IN_A_TITLE = frozenset({
    "the", "this", "that", "these", "under", "see", "in", "by", "and", "but", "or", "also", "cf", "per",
    "section", "sections", "schedule", "part", "an", "a", "as", "if", "both", "however", "although",
    "while", "since", "when", "whether", "his", "her", "its", "their", "on", "for", "to", "with", "from",
    "pursuant", "uk", "english", "british", "accordingly", "moreover", "further", "therefore", "finally",
    "first", "second", "thus", "here", "following", "applying", "citing", "considering", "given", "unlike",
    "before", "after", "compare", "contrast", "note", "neither", "nor", "because", "claimant's", "defendant's",
    "appellant's", "respondent's", "applicant's", "petitioner's", "parliament's", "england's", "uk's",
})  # fmt: skip
_TOPICS = frozenset({"Provisions", "Application", "Breach", "Construction", "Effect", "Scope", "Terms"})
"""How a heading starts: "Scope of Housing Act 2004"."""
_BEFORE_OF_THE = frozenset({"Representation", "Protection", "Administration", "Defence", "Offences"})
_OTHER_COUNTRIES = frozenset({
    "US", "U.S.", "American", "Australian", "Canadian", "Indian", "Irish", "Singapore", "Zealand",
    "Federal", "Kong", "Executive",
})  # fmt: skip
_NOT_LEGISLATION = re.compile(r"(?:Purchase|Sales?|Works?|Change|Variation|Delivery|Court|Consent|Standing) Order ")
"""The number after these is a serial number, or the year of a court's order."""
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_REACH = 700
_MOST_WORDS = 30


class Enactment(NamedTuple):
    """One mention of an Act or instrument."""

    address: str
    """Its key without the "uk:": a title, an SI number, or "?"."""
    title: str | None
    start: int
    end: int
    is_short: bool = False
    defined_as: str | None = None

    @property
    def is_surely_british(self) -> bool:
        return self.address in PATHS or self.address.startswith(("SI ", "SSI "))


def full_titles(text: str) -> list[Enactment]:
    titled = list(_titled(text))
    # A title that the text once gives with its number has that number everywhere.
    numbers = {found.title: found.address for found in titled if found.address != found.title}
    mentions = [found._replace(address=numbers.get(found.title, found.address)) for found in titled]
    mentions += [Enactment(_serial(found), None, *found.span()) for found in _NUMBER.finditer(text)]
    return mentions + [Enactment("UK GDPR", "UK GDPR", *found.span()) for found in _UK_GDPR.finditer(text)]


def _titled(text: str) -> Iterator[Enactment]:
    floor = 0
    for found in _TITLE_END.finditer(text):
        if found.start() < floor or not text[found.start() - 1 : found.start()].isspace():
            continue
        ending = f"{found['type']} {'(Northern Ireland) ' if found['place'] else ''}{found['year']}"
        title, start = _title(text, max(floor, found.start() - _REACH), found.start(), ending)
        floor = end = found.end()
        if not title or _is_foreign(title) or _NOT_LEGISLATION.match(title) or _ELSEWHERE.match(text, end):
            continue
        address = title
        if PATHS.get(title, "").startswith("uksi/"):
            address = f"SI {PATHS[title].removeprefix('uksi/')}"
        if chapter := _CHAPTER.match(text, end):
            end = chapter.end()
        elif found["type"] != "Act" and (number := _NUMBER_AFTER_TITLE.match(text, end)):
            address, end = _serial(number), number.end()
        defined = _DEFINITION.match(text, end)
        name = " ".join((defined["quoted"] or defined["initials"]).split()) if defined else None
        floor = end = defined.end() if defined else end
        yield Enactment(address, title, start, end, defined_as=name)


def _serial(found: re.Match[str]) -> str:
    if found["series"]:
        return f"{found['series'].replace('.', '')} {found['year']}/{int(found['number'])}"
    return f"SI {found['year_last']}/{int(found['number_first'])}"


def _is_foreign(title: str) -> bool:
    return title.split()[0] in _OTHER_COUNTRIES or not FOREIGN.isdisjoint((folded(title), folded(title[:-4])))


def _title(text: str, floor: int, end: int, ending: str) -> tuple[str | None, int]:
    """The title whose last words start at `end`, and where it starts."""
    words = text[floor:end].rsplit(None, _MOST_WORDS)[-_MOST_WORDS:]
    best: tuple[str | None, int] = (None, end)
    is_known = is_past_a_break = False
    position, depth = end, 0
    for index in range(len(words) - 1, -1, -1):
        word, later = words[index], words[index + 1 :]
        start = text.rfind(word, floor, position)
        is_past_a_break |= bool(later and not depth and _BLANK_LINE.search(text, start, position))
        position = start
        depth += word.count(")") - word.count("(")
        opens = depth < 0 or word[0] in "“‘\"'["
        if opens:
            word, start, depth = word[1:], start + 1, 0
        if not word or not (depth or word[0] == "(" or _fits(word, words[:index], later)):
            break
        if not depth and word[0].isupper():
            title = " ".join([word, *later, ending]).replace("’", "'")
            if known := TITLES.get(folded(title)):
                best, is_known = (known, start), True
            # In "Smith and Companies Act 2006", the known title is the whole of it.
            elif not is_past_a_break and not (is_known and (word[-1] == "," or later[0] in _SMALL_WORDS)):
                best, is_known = (title, start), False
            elif is_known:
                break
        if opens:
            break
    return best


def _fits(word: str, earlier: list[str], later: list[str]) -> bool:
    if word in _SMALL_WORDS:
        return bool(later) or word.startswith("etc")
    if word == "the":  # Representation of the People Act
        return len(earlier) > 1 and earlier[-2] in _BEFORE_OF_THE and earlier[-1] in ("of", "against")
    if word in _TOPICS and later[:1] == ["of"]:
        return False
    plain = word.rstrip(",").replace("’", "'").lower()
    if plain in _NOT_IN_A_TITLE or word in ("Act", "Regulations", "I", "II", "III", "IV"):
        return False
    if word[-1] == ",":  # Tribunals, Courts and Enforcement Act
        return word[0].isupper() and "and" in later
    return word[0].isupper() and (word[-1].isalpha() or word[-1] in "'’" or word == "U.S.")
