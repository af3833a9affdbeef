"""Find the words that point back to an earlier citation: Id. and supra."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.scanning.anchors import matches_at
from citeground.jurisdictions.us.details import PLACES
from citeground.jurisdictions.us.framing import frame
from citeground.jurisdictions.us.mention import Mention
from citeground.jurisdictions.us.names import read_lead
from citeground.jurisdictions.us.sections import (
    STATE_NUMBER,
    SUBSECTION,
    tidy_number,
    tidy_subsection,
    with_later_subsections,
)
from citeground.model.citation import Kind

AT = r"(?: at \s*+ (?: pp?\. \s*+ )? | pp?\. \s*+ )"
# Id. at 679    id., ¶ 7    Id. § 1367(a)    Ibid.    id. at 116:17
_ID = re.compile(
    rf"""d (?<= [Ii]d ) (?: (?<= \b[Ii]d ) | (?<= \b[Ii]bid ) )
         (?: \s{{0,3}} \. (?! [a-z] ) | (?= ,? \s+ at \s+ [0-9*] ) )
         (?: [\s,]*+ (?: {AT}? §§? \s*+ (?P<section> {STATE_NUMBER} ) (?P<subsection> {SUBSECTION} )?
                       | {AT} (?P<record> [0-9]{{1,4}} : [0-9]{{1,3}} | (?: App | [A-Z]{{1,4}} ) [-.\s]{{0,2}} [0-9] )
                       | {AT}? (?P<exhibit> (?: Exh?s? | Attach | Att ) \. | Exhibit | ECF )
                       | (?: {AT} | (?= [¶*] ) ) (?P<pin> {PLACES} ) ) )?""",
    re.VERBOSE,
)
# supra, at 678    supra note 4, at 12
_SUPRA = re.compile(
    rf"""supra (?<! [A-Za-z]supra ) \b (?: [\s,]++ (?: note | n\. ) \s*+ [0-9]{{1,3}} )?
         (?: [\s,]*+ {AT} (?P<pin> {PLACES} ) )?""",
    re.VERBOSE,
)


def find_ids(text: str) -> Iterator[Mention]:
    for match in _ID.finditer(text):
        start = match.start() - (1 if text[match.start() - 2 : match.start() - 1] != "b" else 3)
        mention = Mention(start, match.end(), Kind.OTHER, shape="id")
        if match["section"]:
            mention.pointer = tidy_number(match["section"])
            if first := tidy_subsection(match["subsection"]):
                mention.pin, mention.end = with_later_subsections(text, first, mention.end)
        elif pin := match["pin"] or match["record"] or match["exhibit"]:
            mention.pin = " ".join(pin.split())
        frame(text, [mention], start)
        yield mention


def find_supras(text: str) -> Iterator[Mention]:
    floor = 0
    for match in matches_at("supra", _SUPRA, text):
        lead = read_lead(text, floor, match.start())
        floor = match.end()
        # "Part IV.B, supra" points into the document itself.
        if lead.name and lead.name.strip("IVXABCDEF.") and not lead.name[0].isdigit():
            mention = Mention(lead.start, match.end(), Kind.OTHER, name=lead.name, shape="supra")
            mention.pin = match["pin"] and " ".join(match["pin"].split())
            frame(text, [mention], lead.start)
            yield mention
