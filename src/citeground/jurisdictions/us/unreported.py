"""Cases cited by docket number alone, or only named."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from citeground.jurisdictions.us.courts import court_written_as
from citeground.jurisdictions.us.details import PLACES, court_and_date, read_details
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.name_words import CONNECTORS, OPENERS, is_abbreviation, may_follow_comma
from citeground.jurisdictions.us.names import DOCKET, IN_RE, REACH, VERSUS, party_start, read_signal, tidy
from citeground.model.citation import Form, Kind

_WORD = re.compile(r"\s*+([^\s,;:()\[\]“”\"—|?!]{1,40}+)(\s?,)?")
_IN_RE_OPENINGS = tuple(map(re.compile, (r"In\s+[rR]e\b", r"Ex\s+[pP]arte\b")))
# , No. 22-cv-1461 (PKC), slip op. at 4 (S.D.N.Y. June 22, 2023)
_DOCKET_CITATION = re.compile(
    rf"""[\s,]*+ \(? (?P<cite> {DOCKET} )
         (?: [\s,]*+ (?: (?: slip | mem\. ) \s*+ op\.? \s*+ | (?: ECF | Dkt\.? | Doc\.? ) \s*+ (?: No\. )? \s*+ [0-9-]+ ,? \s*+ )?
                     (?: at \s*+ (?P<pin> {PLACES} ) )? )?
         (?= [\s,]*+ \( (?! [A-Z]{{2,4}} \) ) | [.;)] (?: \s | \Z ) | , \s+ [a-z] | \s* \Z )""",
    re.VERBOSE,
)
_SUPRA = re.compile(r"[\s,]*+supra\b")
_WEAK_CONNECTORS = frozenset(("of", "the", "and", "&", "for", "de", "la", "del", "van", "von", "ex", "rel.", "et", "al."))
# The parties to the filing itself, in its caption.
_ROLES = re.compile(r"(?i)\b(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|debtor)s?\b|\bNo\.")
_MOST_WORDS = 12


def read_unreported(text: str, reported: list[Mention]) -> Iterator[Mention]:
    """Every caption that no reported citation has taken for its name."""
    opens = [mention.opens for mention in reported]
    markers = [(match.start(), match.end(), True) for match in VERSUS.finditer(text)]
    markers += [(*match.span(), False) for opening in _IN_RE_OPENINGS for match in opening.finditer(text)]
    floor = 0
    for start, end, has_two_parties in sorted(markers):
        index = bisect_right(opens, start)
        floor = max(floor, reported[index - 1].end if index else 0)
        if start < floor or not (has_two_parties or IN_RE.match(text, start)):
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
        if after_comma and not may_follow_comma(word) or (word in OPENERS and end > start):
            break
        if end > start and text.count("\n", position, match.start(1)) > 1 and not _runs_on(text, end, word):
            break
        position, after_comma = match.end(), bool(match[2])
        if word in _WEAK_CONNECTORS and word != "al.":
            before_and = before_and or (end if word == "and" else None)
            continue
        if word.islower() and word != "al." and not is_wrapped or not word[0].isalnum() or (word[0].isdigit() and end > start):
            break
        end = match.end(1)
        if word.endswith(("'s", "’s")) and not text[end : end + 2].strip().isupper():
            return end - 2
        if word[-1] in ".’'" and word != "al." and not is_abbreviation(word):
            return end - (len(word) - len(word.rstrip(".’'")))
    return end


def _runs_on(text: str, end: int, word: str) -> bool:
    """After a blank line: a double-spaced page, and not the end of a heading or a list item."""
    line = text[max(0, end - 70) : end].rpartition("\n")[2]
    return len(line.strip()) > 55 or word in CONNECTORS or may_follow_comma(word)


def _mention(text: str, start: int, end: int) -> Mention | None:
    name = tidy(text[start:end])
    if _SUPRA.match(text, end):
        return None
    mention = Mention(start, end, Kind.CASE, form=Form.SHORT, name=name, shape="name", signal=read_signal(text, start))
    docket = _DOCKET_CITATION.match(text, end)
    details = read_details(text, docket.end() if docket else end)
    dated = details.dated
    if not dated and not docket and (name.isupper() or _ROLES.search(name) or _is_caption(text, start, end)):
        return None
    if docket and not dated and (court := text[docket.end() : docket.end() + 60].lstrip(", (").partition(")")[0]):
        dated = court_and_date(" ".join(court.split()))
    if dated:
        mention.year, mention.court = dated.year, court_written_as(dated.court) if dated.court else None
    mention.closes, mention.parentheticals = details.end, details.parentheticals
    if docket:
        mention.form, mention.shape, mention.pin = Form.FULL, "", docket["pin"]
        mention.start, mention.end = docket.span("cite")
        mention.docket = " ".join(docket["docket"].split()).rstrip(".")
        number = re.sub(r"\s", "-", re.split(r"\s*[,&(]", mention.docket)[0]).replace("–", "-").replace("/", "-")
        mention.key = f"us:{mention.court or '?'} No. {number}"
    return mention


def _is_caption(text: str, start: int, end: int) -> bool:
    """A filing's own caption sets its "v." on a line alone."""
    return bool(re.search(r"\n\s*vs?\.?[ \t]*(?:\r?\n|\s{3})", text[start:end]))
