"""Read the forum from a filing's caption."""

import re
from collections.abc import Iterator, Sequence

from citeground.jurisdictions.headings import heading_lines
from citeground.jurisdictions.us.judiciary.forums import forums_titled
from citeground.jurisdictions.us.judiciary.places import place_called
from citeground.model.forum import Forum

_LINES_TO_A_TITLE = 6
_LINES_TO_THE_PARTIES = 40
_OPENING = re.compile(r"(?:in|before) the\b ?", re.IGNORECASE)
# "ROE, § IN THE DISTRICT COURT OF": the parties stand in a column to the left.
_RIGHT_COLUMN = re.compile(r".*[§:)|] ?(?=IN THE)")
_LEFT_COLUMN = re.compile(r".*[§:)|] ?")
_STAMP = re.compile(r" (?:DATE )?FILED\b.*")
_SMALL_WORDS = frozenset(("of", "the", "for", "in", "and", "at", "ss"))
# Counsel's address, a stamp, a memo's field, or the heading of an argument: "THE DISTRICT COURT ERRED"
_NO_TITLE = re.compile(
    r"""[:@] | ^ [0-9]{3} | \b court's
      | \b (?: clerk | suite | reporter | rules? | v | is | was | has | did | does | should | must | not | that | this
             | lacks | held | under | (?! united | unified | limited ) [a-z]{3,} ed ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_COURT_BELOW = re.compile(r"\b(?:appeal(?:ed)? from|certiorari|review (?:of|from)|removed from)\b|^from\b(?!:)", re.I)
_UNFINISHED = re.compile(r"\b(?:of|the|for)\Z", re.IGNORECASE)
# FOR THE NINTH CIRCUIT    COUNTY OF KINGS    STATE OF OHIO    APPELLATE DIVISION
_GOES_ON = re.compile(
    r"""(?: (?: in \s and \s )? for \s | of \s | (?: the \s )? (?: state | commonwealth | county ) \s of \s
          | (?: [\w-]+ \s ){0,4} (?: district | circuit | county | parish | division ) \b )""",
    re.VERBOSE | re.IGNORECASE,
)
# "STATE OF TEXAS," and "State of Ohio; Commonwealth of Kentucky" are parties.
_STATE_AS_PARTY = re.compile(r"(?:the )?(?:state|commonwealth) of [a-z ]+[,;]", re.IGNORECASE)
_STATE_ABOVE = re.compile(r"(?:the )?(?:state|commonwealth) of [a-z ]+|united states", re.IGNORECASE)
_ROLE = re.compile(
    r"\b(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|relator|debtor|in re)s?\b", re.IGNORECASE
)
_DOCKET = re.compile(r"\b(?:nos?[.:]|number\b)", re.IGNORECASE)
_VERSUS = re.compile(r"^-?(?:vs?\.?|versus|against)-?(?:\s|$)", re.IGNORECASE | re.MULTILINE)


def forum_in_caption(head: str) -> Forum | None:
    """Only the first court named counts: any later one is the court below."""
    lines, above_prose = heading_lines(head)
    # A court can be a party, named after the "v."
    named = (at for at, line in enumerate(lines) if _COURT_BELOW.search(line) or _title_in(line))
    first = next((at for at in named if not at or lines[at - 1].lower() not in ("v.", "vs.")), None)
    if first is None or _COURT_BELOW.search(lines[first]) or not _is_a_caption(lines, first, first < above_prose):
        return None
    title = list(_title_lines(lines, first))
    readings = (forums_titled(" ".join(title[:length]), is_in_full=True) for length in range(len(title), 0, -1))
    return next((found[0] for found in readings if len(found) == 1), None)


def _title_in(line: str) -> str | None:
    if "court" not in line.lower():
        return None
    title = _STAMP.sub("", _RIGHT_COLUMN.sub("", line))
    words = re.findall(r"\b[^\W\d]{2,}", title)
    is_title = all(word[0].isupper() or word in _SMALL_WORDS for word in words) and not _NO_TITLE.search(title)
    return title if is_title and "court" in map(str.lower, words) else None


def _is_a_caption(lines: Sequence[str], at: int, is_above_prose: bool) -> bool:
    """A memo's section, or its summary of a case, can have a court's name for a heading too."""
    title, near = (
        _title_in(lines[at]) or "",
        "\n".join(lines[: at + _LINES_TO_THE_PARTIES][-2 * _LINES_TO_THE_PARTIES :]),
    )
    is_opened = _OPENING.match(title) or (at and _OPENING.fullmatch(lines[at - 1]))
    is_formal = bool(title.isupper() or is_opened or title.startswith("United States"))
    signs = sum(bool(sign.search(near)) for sign in (_ROLE, _DOCKET, _VERSUS))
    return signs >= 3 - is_formal - is_above_prose and (is_formal or is_above_prose)


def _title_lines(lines: Sequence[str], first: int) -> Iterator[str]:
    if first and _STATE_ABOVE.fullmatch(lines[first - 1]):
        yield lines[first - 1]
    yield (last := _OPENING.sub("", _title_in(lines[first]) or ""))
    has_columns = bool(_RIGHT_COLUMN.match(lines[first]))
    for written in lines[first + 1 : first + _LINES_TO_A_TITLE * (1 + has_columns)]:
        line = _LEFT_COLUMN.sub("", written) if has_columns else written
        if _COURT_BELOW.search(line) or _ROLE.fullmatch(line.rstrip(",.")):
            return
        is_its_seat = "," in line and place_called(line.rpartition(",")[2].strip())  # "San Antonio, Texas"
        goes_on = is_its_seat or _GOES_ON.match(line) or (line and _UNFINISHED.search(last))
        if goes_on and not _STATE_AS_PARTY.match(line) and not _title_in(line):
            yield (last := line)
