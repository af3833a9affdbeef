"""Read the case name that stands before a citation."""

import re
from dataclasses import dataclass

from citeground.jurisdictions.us.details import court_and_date
from citeground.jurisdictions.us.dockets import DOCKET, tidy_docket
from citeground.jurisdictions.us.name_words import NOT_A_SHORT_NAME, TOPICS, is_abbreviation
from citeground.jurisdictions.us.party_words import (
    IN_RE,
    REACH,
    ends_a_sentence,
    is_party,
    lone_word_start,
    party_start,
)

# Smith v. Jones, Smith v Jones, Smith vs. Jones, Smith v.Jones
VERSUS = re.compile(r"v(?:(?<=\sv)|(?<=[a-z]\.v))(?:s?\.(?![a-z])|s?(?=\s)|ersus(?=\s+[A-Z]))")
# SMITH V. JONES, and OCR's Smith y. Jones
_CAPITAL_VERSUS = re.compile(r" (?:V\.?|VS\.?|Vs\.?|y\.)(?=\s)")
_DOCKET_AT_END = re.compile(rf"[\s,(] (?= [A-Z0-9\#] ) {DOCKET} \.? \Z", re.VERBOSE)
_DOCKET_HINT = re.compile(r"N[oO]|Action|#|[0-9][-–\s]?(?i:c[ivr]|md)|C[VR][-\s]?[0-9]|[0-9][-–][0-9]{3}")
_NO_DIGITS = re.compile(r"[^0-9]*+")
_LINK_WORDS = re.compile(r"(?:\b(?:supra|(?:(?:reported|found|cited|available)\s+)?a[ts])|Citation|Cite)\Z")
# Words that no party's name has, as a quick test before the slow ones.
_PROSE = re.compile(r" (?:that|was|were|has|had|held|is|are|not|which|see|court) ")
# The commonest ending of a name, which needs none of the care that the others do: "Bell Atlantic Corp., "
_PLAIN_WORD = r"""(?: [A-Z][A-Za-z'’]++ (?: \. (?= , | \s of \s | \s & | \s (?: Co | Corp ) \. ) )?
                    | (?>(?: [A-Z]\. ){2,4}) (?= , | [ ] [A-Z]{2} | [ ] Dep ) )"""
_PLAIN_DEFENDANT = re.compile(
    rf"""v\. (?<= \sv\. )
         ( \s++ {_PLAIN_WORD} (?>(?: \s++ (?: {_PLAIN_WORD} | of | & ) )*) (?: , \s++ (?: Inc\. | LLC ) )? )
         \s*+ , \s++""",
    re.VERBOSE,
)
_ROLES = ("Plaintiff", "Defendant", "Appellant", "Appellee", "Petitioner", "Respondent", "Claimant", "Intervenor")
# As a caption has it after a party: ", Plaintiff-Appellant,"
_ROLE = re.compile(rf",\s*+(?:(?i:(?:cross-)?(?:{'|'.join(_ROLES)})s?)[-–/\s]*+){{1,3}}[\s,]*+\Z")
# A law firm's footer, where a page breaks inside a name.
_TELEPHONES = re.compile(r"(?: [0-9]{1,3})?(?: (?i:tel|telephone|fax)[.:]* \(?[0-9]{3}\)?[-. ]?[0-9]{3}[-.][0-9]{4})+")
_FOOTNOTE_MARK = re.compile(r"(?<=[a-z]{3})[.,]?[0-9⁰¹²³⁴-⁹]{1,3}(?= v\.? |\Z)")  # Creighton13
_TRAILING = " \t\r\n\f\xa0,:;|([”\"'’–—-⁰¹²³⁴⁵⁶⁷⁸⁹"
# A chat model's source mark, [1] or [^1], and the name by which a brief will call the case: ("Katz")
_ASIDE = re.compile(r"""\[\^?[0-9]{1,3}\]\Z|\((?:hereinafter,?\s+)?[“"][^()]{1,60}[”"]\)\Z""")
_NEXT_ITEM = re.compile(r"\n[ \t]*+(?:[0-9]{1,2}\.|[-•]|#++)[ \t]")  # "2. ", "- ", "## "
# "No. 4 applies. Id." runs on into the next sentence.
_PROSE_IN_DOCKET = re.compile(r"\s[a-z]{4,}\.\s+[A-Z]|\b[Ii]d\.")
_NUMBERED_PARTY = re.compile(r"[a-z]\.?\s+No\.\s*[0-9]{1,3}[A-Z]?\Z")  # School Dist. No. 1
# Ohio's older style: State v. Doe (Aug. 13, 1993), Portage App. No. 92-P-0107
_COUNTY_COURT = re.compile(r"(?<=\)),\s+(?:[A-Z0-9][a-z]+\s+){1,2}(?:App|Dist)\.\Z")

_BROKEN_WORD = re.compile(r"(?<=[A-Za-z])-\s*\n\s*(\w)")


@dataclass(slots=True)
class Lead:
    """What stands before a citation."""

    start: int
    name: str | None = None
    docket: str | None = None
    date: str | None = None
    """A California-style parenthetical between the name and the volume."""


def read_lead(text: str, floor: int, end: int, *, may_be_a_topic: bool = False) -> Lead:
    """The name that ends at `end`, looking no further back than `floor`.

    A point of law may head a full citation, as in "Qualified Immunity (457 U.S. 800)", but never a short one.
    """
    if floor < end - REACH:
        floor = end - REACH
    if (plain := text.rfind("v.", floor, end)) > floor and (defendant := _PLAIN_DEFENDANT.fullmatch(text, plain, end)):
        start = party_start(text, floor, plain)
        if start < plain and not text.startswith(_ROLES, start):
            return Lead(start, tidy(text[start : defendant.end(1)]))
    before = text[floor:end].rstrip()
    if before.endswith(",") and (lone := lone_word_start(text, floor, floor + len(before) - 1)) is not None:
        word = before[lone - floor : -1].rstrip()
        if word not in NOT_A_SHORT_NAME and word not in TOPICS and word not in ("The", "Title"):
            return Lead(lone, word)
    versus = None
    for versus in VERSUS.finditer(text, floor, end):  # noqa: B007
        pass
    if versus and not _PROSE.search(text, versus.end(), end) and (lead := _two_parties(text, floor, versus, end)):
        return lead
    floor = versus.end() if versus else floor
    if not before or not text[floor:end].rstrip(_TRAILING):
        return Lead(end)
    stop, docket, date = _before_link(text, floor, end)
    for versus in _CAPITAL_VERSUS.finditer(text, floor if floor > stop - 60 else stop - 60, stop):
        # "V." is also an initial and a heading's number.
        is_initial = text[versus.end() : stop].strip()[1:2] == "." or IN_RE.search(text, floor, versus.start())
        if not is_initial and (lead := _two_parties(text, floor, versus, end)):
            return lead
    for opening in reversed(list(IN_RE.finditer(text, _clause_start(text, floor, stop), stop))):
        if is_party(text[opening.end() : stop].split(), loosely=True):
            return Lead(opening.start(), tidy(text[opening.start() : stop]), docket, date)
    if date or docket or text[stop:end].lstrip()[:1] in (",", "("):
        start = party_start(text, floor, stop)
        words = text[start:stop].split()
        if words not in ([], ["The"]) and _is_a_short_name(words) and not (may_be_a_topic and _is_a_topic(words)):
            return Lead(start, tidy(text[start:stop]), docket, date)
    return Lead(stop if docket or date else end, None, docket, date)


def _clause_start(text: str, floor: int, end: int) -> int:
    """No name reaches back past the end of a quotation, or a semicolon."""
    floor = max(floor, end - 200)
    return max(floor, text.rfind("; ", floor, end - 2), text.rfind(".” ", floor, end - 2))


def _two_parties(text: str, floor: int, versus: re.Match[str], end: int) -> Lead | None:
    stop, docket, date = _before_link(text, versus.end(), end)
    stop = _before_role(text, versus.end(), stop)
    if not is_party(text[versus.end() : stop].split()) or _NEXT_ITEM.search(text, versus.end(), stop):
        return None
    plaintiff_end = _before_role(text, floor, versus.start())
    start = party_start(text, floor, plaintiff_end)
    if start == plaintiff_end:
        return None
    gap = " " if plaintiff_end < versus.start() else ""
    name = tidy(text[start:plaintiff_end] + gap + text[versus.start() : stop])
    name = _TELEPHONES.sub("", name) if "TEL" in name or "Tel" in name or "Fax" in name else name
    has_mark = name[-1].isdigit() or text[plaintiff_end - 2 : plaintiff_end - 1].isdigit()
    return Lead(start, _FOOTNOTE_MARK.sub("", name) if has_mark else name, docket, date)


def _before_role(text: str, floor: int, end: int) -> int:
    role = _ROLE.search(text, floor if floor > end - 60 else end - 60, end)
    return role.start() if role else end


def _before_link(text: str, floor: int, end: int) -> tuple[int, str | None, str | None]:
    """Where the name stops, with the docket number and date that stand between it and the citation."""
    kept = text[floor:end].rstrip(_TRAILING)
    docket = date = None
    if kept.endswith(("at", "as", "supra", "Citation", "Cite")) and (words := _LINK_WORDS.search(kept, len(kept) - 20)):
        kept = kept[: words.start()].rstrip(_TRAILING + "." * kept.endswith(("Citation", "Cite")))
    if kept.endswith((")", "]")) and (aside := _ASIDE.search(kept, len(kept) - 80)):
        kept = kept[: aside.start()].rstrip(_TRAILING)
    if kept.endswith((")", "]")):
        kept, date = _without_date(kept)
    if (
        not _NO_DIGITS.fullmatch(kept, len(kept) - 40)
        and _DOCKET_HINT.search(kept, near := max(0, len(kept) - 90))
        and (number := _DOCKET_AT_END.search(" " + kept[near:]))
        and not _PROSE_IN_DOCKET.search(number["docket"])
        and not _NUMBERED_PARTY.search(kept, len(kept) - 20)
    ):
        kept, docket = (kept[: max(0, near + number.start() - 1)].rstrip(_TRAILING), tidy_docket(number["docket"]))
        if not date and (court := _COUNTY_COURT.search(kept, len(kept) - 40)):
            kept, date = _without_date(kept[: court.start()])
    return floor + len(kept), docket, date


def _without_date(words: str) -> tuple[str, str | None]:
    """The words before a closing parenthetical that gives a date, and that date."""
    bracket = max(words.rfind("("), words.rfind("["))
    inside = " ".join(words[bracket + 1 : -1].split())
    if bracket >= 0 and len(inside) < 80 and (dated := court_and_date(inside)) and dated.year:
        return words[:bracket].rstrip(_TRAILING), inside
    return words, None


def _is_a_short_name(words: list[str]) -> bool:
    last = words[-1]
    return NOT_A_SHORT_NAME.isdisjoint(words) and (last[-1].isalpha() or (last[-1] == "." and is_abbreviation(last)))


def _is_a_topic(words: list[str]) -> bool:
    return words[0] == "Title" or words[-1] in TOPICS


def tidy(name: str) -> str:
    """Collapse whitespace, and mend words that a line break hyphenated."""
    if name[-1:].isalpha() and name.isprintable() and "  " not in name and " ," not in name and name[0] != " ":
        return name
    if "\n" in name and "-" in name:
        name = _BROKEN_WORD.sub(lambda match: match[1] if match[1].islower() else "-" + match[1], name)
    name = " ".join(name.split()).replace(" ,", ",").replace("\xad", "").removesuffix(" .").rstrip(",")
    if name[-1:] == "." and not is_abbreviation(last := name.rpartition(" ")[2]) and ends_a_sentence(last, ""):
        return name[:-1]
    return name
