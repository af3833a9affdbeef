"""Read the forum from a filing's caption."""

import re

from citeground.jurisdictions.headings import heading_lines
from citeground.jurisdictions.us.judiciary.forums import forums_titled
from citeground.model.forum import Forum

_LINES_TO_A_TITLE = 4
_NAMES_A_COURT = re.compile(r"\bcourt\b", re.IGNORECASE)
_OPENING = re.compile(r"(?:in|before) the\b ?", re.IGNORECASE)
# Counsel's address, a stamp, or a memo's field
_NO_TITLE = re.compile(r"[:@]|^[0-9]{3}|\b(?:clerk|filed|suite|reporter|rules?|v)\b", re.IGNORECASE)
_COURT_BELOW = re.compile(r"\b(?:appeal(?:ed)? from|certiorari|review (?:of|from)|removed from)\b", re.IGNORECASE)
# FOR THE NINTH CIRCUIT    COUNTY OF KINGS    STATE OF OHIO    APPELLATE DIVISION
_GOES_ON = re.compile(
    r"""(?: (?: in \s and \s )? for \s | of \s | (?: the \s )? (?: state | commonwealth | county ) \s of \s
          | (?: \w+ \s ){0,3} (?: district | circuit | county | division ) \b )""",
    re.VERBOSE | re.IGNORECASE,
)
_STATE_ABOVE = re.compile(r"(?:state|commonwealth) of [a-z ]+|united states", re.IGNORECASE)
_PARTIES = re.compile(
    r"""\b (?: plaintiff | defendant | appell(?:ant|ee) | petitioner | respondent | debtor | in \s re ) s? \b
      | \b nos? [.:] | ^ -? (?: vs? \.? | against ) -? (?: \s | $ )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def forum_in_caption(head: str) -> Forum | None:
    """Only the first court named counts: any later one is the court below."""
    lines = heading_lines(head)
    first = next(
        (i for i, line in enumerate(lines) if _NAMES_A_COURT.search(line) and not _NO_TITLE.search(line)), None
    )
    if first is None or not _PARTIES.search("\n".join(lines)):
        return None
    line, above = lines[first], lines[first - 1] if first else ""
    # A memo's section, or its summary of a case, can have a court's name for a heading too.
    is_formal = line.isupper() or _OPENING.match(line) or _OPENING.fullmatch(above) or line.startswith("United States")
    if not is_formal or _COURT_BELOW.search(f"{above} {line}"):
        return None
    title = [above] if _STATE_ABOVE.fullmatch(above) else []
    title.append(_OPENING.sub("", line))
    for following in lines[first + 1 : first + _LINES_TO_A_TITLE]:
        if _COURT_BELOW.search(following) or _PARTIES.fullmatch(following.rstrip(",.")):
            break
        # "STATE OF TEXAS," is a party.
        is_party = following.lower().startswith(("state of", "commonwealth of")) and "," in following
        if _GOES_ON.match(following) and not is_party and not _NAMES_A_COURT.search(following):
            title.append(following)
    readings = (forums_titled(" ".join(title[:length])) for length in range(1, len(title) + 1))
    sure = [found[0] for found in readings if len(found) == 1]
    return sure[-1] if sure else None
