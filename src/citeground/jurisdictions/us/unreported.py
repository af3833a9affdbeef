"""Cases cited by docket number alone, or only named."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.details import PLACES, court_and_date, read_details, read_pin
from citeground.jurisdictions.us.dockets import DOCKET, tidy_docket
from citeground.jurisdictions.us.framing import read_signal
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import (
    CAPITALISED_CONNECTORS,
    CONNECTORS,
    OPENERS,
    is_abbreviation,
    may_follow_comma,
)
from citeground.jurisdictions.us.names import VERSUS, tidy
from citeground.jurisdictions.us.party_words import IN_RE, REACH, party_start
from citeground.jurisdictions.us.reporters import Edition, edition_written_as
from citeground.jurisdictions.us.tables import states
from citeground.model.citation import Kind

# A word ends before a footnote mark that is glued to its full stop.
_WORD = re.compile(r"\s*+((?>(?:[^\s,;:()\[\]“”\"—|?!0-9¹²³⁰-⁹]|(?<![a-z]\.)[0-9]){1,40}))(\s?,)?")
_IN_RE = re.compile(r"In\s+[rR]e\b")
_EX_PARTE = re.compile(r"Ex\s+[pP]arte\b")
# , No. 22-cv-1461 (PKC), slip op. at 4 (S.D.N.Y. June 22, 2023)
_DOCKET_CITATION = re.compile(
    rf"""[\s,]*+ \(? (?P<cite> {DOCKET} )
         (?: [\s,]*+ (?: (?: slip | mem\. ) \s*+ op\.? \s*+
                       | (?: ECF | Dkt\.? | Doc\.? ) \s*+ (?: No\. )? \s*+ [0-9-]+ ,? \s*+ )?
                     (?: (?: at \s*+ | (?= ¶ ) ) (?P<pin> {PLACES} ) )? )?
         (?= [\s,]*+ \( (?! [A-Z]{{2,4}} \) ) | , \s+ [a-z] | \s* \Z
           | (?! (?: (?<= (?i: civ | rim | isc ) ) | (?<= (?i: c[rv] ) ) ) \. \s++ [0-9] )
             [.;)] (?: \s | \Z ) )""",
    re.VERBOSE,
)
# , Baldw. 196    , 1982-1 Trade Cas. (CCH) ¶ 64,689    , Fed. Sec. L. Rep. P 97,410
_ODD_REPORTER = re.compile(
    r"""\s*+ , \s*+ (?P<cite> (?: (?P<volume> [0-9]{1,4} (?: -[0-9]{1,4} | [A-Z] )? ) \s++ )?
        (?P<reporter> [A-Z] (?: [A-Za-z.,'’&()\[\]\s] | [23]d ){1,70}? ) [\s,]*+
        (?P<paragraph> ¶ | P | para?\. )? \s*+
        (?P<page> (?! [23]d ) [0-9]{1,6}+ (?>(?: [,.-][0-9]{2,3} )?) [A-Za-z]?+
                  | (?<= \s ) [IVXLivxl]{2,7} ) ) (?! \w )""",
    re.VERBOSE,
)
# , 2014 U.S. Dist. LEXIS (D. Me. 2014)    , 2020 WL ____ (1st Cir. 2020)
_NUMBERLESS = re.compile(r",\s*+[0-9]{4}\s++(?:WL|[A-Z][A-Za-z.\s]{0,30}?(?:LEXIS|Lexis))[\s_]*+(?=\()")
_SUPRA = re.compile(r"[\s,]*+supra\b")
_WEAK_CONNECTORS = frozenset(("of", "the", "and", "&", "for", "de", "la", "del", "van", "von", "ex", "rel.", "et"))
# The parties to the filing itself, in its caption.
_ROLES = re.compile(r"(?i)\b(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|debtor)s?\b|\bNo\.")
_END_OF_A_HEADING = re.compile(r"[^.,;\n]{0,30}?(?:[:|\n]|\Z)")
_COUNSEL = re.compile(r"Respectfully\b|(?:Counsel|Attorneys?) for\b|[^\n]{0,40}(?:\bEsq\b|\bBar No\b)")
_COMPARING = re.compile(r"\s(?:vs\.?|versus)\s")
_VERSUS_ALONE = re.compile(r"\n\s*vs?\.?[ \t]*(?:\r?\n|\s{3})")
_MOST_WORDS = 12


def read_unreported(text: str, anchors: Anchors, reported: list[Mention]) -> Iterator[Mention]:
    """Every caption that no reported citation has taken for its name."""
    opens = [mention.opens for mention in reported]
    markers = chain(VERSUS.finditer(text), anchors.matches(_IN_RE, "In"), anchors.matches(_EX_PARTE, "Ex"))
    floor = 0
    for start, end in sorted(map(re.Match.span, markers)):
        index = bisect_right(opens, start)
        if index and reported[index - 1].end > floor:
            floor = reported[index - 1].end
        if start < floor:
            continue
        if not (has_two_parties := text[start] == "v") and not IN_RE.match(text, start):
            continue
        limit = opens[index] if index < len(opens) else len(text)
        first = party_start(text, max(floor, start - REACH), start) if has_two_parties else start
        last = _party_end(text, end, min(limit, end + REACH))
        if last > end and (first < start or not has_two_parties) and (mention := _mention(text, first, last)):
            floor = mention.end
            yield mention


def _party_end(text: str, start: int, limit: int) -> int:
    """Walk on from `start` over the words of one party's name."""
    end = position = start
    after_comma = False
    before_and = None
    for _ in range(_MOST_WORDS):
        match = _WORD.match(text, position, limit)
        if not match:
            break
        word = match[1]
        if word in ("v.", "v", "vs."):
            return before_and or end
        is_wrapped = text[position - 1] == "-"
        if (after_comma and not may_follow_comma(word)) or (
            word in OPENERS and word not in CAPITALISED_CONNECTORS and end > start
        ):
            break
        breaks = text.count("\n", position, match.start(1)) if end > start else 0
        if (breaks and _is_a_label(text, match)) or (breaks > 1 and not _runs_on(text, end, word)):
            break
        position, after_comma = match.end(), bool(match[2])
        if word in _WEAK_CONNECTORS or word in CAPITALISED_CONNECTORS:
            before_and = before_and or (end if word == "and" else None)
            continue
        if (
            (word.islower() and word != "al." and not is_wrapped)
            or not word[0].isalnum()
            or (word.isdigit() and (end > start or len(word) < 3))
        ):
            break
        end = match.end(1)
        if word.endswith(("'s", "’s")) and not text[end : end + 2].strip().isupper():
            return end - 2
        if word[-1] in ".’'" and word != "al." and not is_abbreviation(word):
            return end - (len(word) - len(word.rstrip(".’'")))
    return end


def _is_a_label(text: str, word: re.Match[str]) -> bool:
    """What opens the next line of a list: "Year: 1961", "2. Terry"; or of a signature block."""
    is_counsel = bool(_COUNSEL.match(text, word.start(1)))
    return is_counsel or text.startswith(":", word.end()) or (word[1][-1] == "." and word[1][:-1].isdigit())


def _runs_on(text: str, end: int, word: str) -> bool:
    """After a blank line: a double-spaced page, and not the end of a heading or a list item."""
    line = text[max(0, end - 70) : end].rpartition("\n")[2]
    return len(line.strip()) > 55 or word in CONNECTORS or may_follow_comma(word)


def _mention(text: str, start: int, end: int) -> Mention | None:
    name = tidy(text[start:end])
    if _SUPRA.match(text, end):
        return None
    mention = Mention(start, end, Kind.CASE, name=name, shape="name", signal=read_signal(text, start))
    docket = _DOCKET_CITATION.match(text, end)
    if not docket and (odd := _ODD_REPORTER.match(text, end)) and (edition := _odd_edition(odd["reporter"])):
        page = ("¶" if odd["paragraph"] else "") + odd["page"].replace(",", "")
        mention.key = "us:" + " ".join(filter(None, (odd["volume"], edition.name, page)))
        mention.shape = ""
        mention.start, mention.end = odd.span("cite")
        mention.pin, end = read_pin(text, mention.end, len(text))
    elif not docket and (numberless := _NUMBERLESS.match(text, end)):
        end = numberless.end()
    closes, dated, parentheticals = read_details(text, docket.end() if docket else end)
    if not (dated or docket or mention.key) and (
        name.isupper() or _ROLES.search(name) or _is_caption(text, start, end) or _is_a_comparison(text, start, end)
    ):
        return None
    if docket and not dated and (court := text[docket.end() : docket.end() + 60].lstrip(", (").partition(")")[0]):
        dated = court_and_date(" ".join(court.split()))
    if dated:
        mention.year, mention.court = dated.year, court_written_as(dated.court) if dated.court else None
    mention.closes, mention.parentheticals = closes, parentheticals
    if docket:
        mention.shape, mention.pin = "", docket["pin"]
        mention.start, mention.end = docket.span("cite")
        mention.docket = tidy_docket(docket["docket"])
        number = re.sub(r"\s", "-", re.split(r"\s*[,&(]|\s+(?:and\s+)?N[oO][sS]?\.", mention.docket)[0]).replace(
            "/", "-"
        )
        mention.key = f"us:{mention.court or '?'} No. {number}"
    return mention


def _odd_edition(written: str) -> Edition | None:
    """A reporter of one volume, or a loose-leaf service; only a case's name before it shows that it is one."""
    edition = edition_written_as(" ".join(written.split()))
    return (
        edition
        if edition and edition.is_real and edition.kind is Kind.CASE and squash(written) not in states()
        else None
    )


def _is_a_comparison(text: str, start: int, end: int) -> bool:
    """A heading or a label, as in "Libel vs. Slander". Those who cite a case there write "v."."""
    if not _COMPARING.search(text, start, end):
        return False
    before = text[max(0, start - 100) : start].rpartition("\n")[2]
    return len(before.strip()) < 30 and bool(_END_OF_A_HEADING.match(text, end))


def _is_caption(text: str, start: int, end: int) -> bool:
    """A filing's own caption sets its "v." on a line alone."""
    return bool(_VERSUS_ALONE.search(text, start, end))
