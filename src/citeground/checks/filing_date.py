"""Read the day on which a paper was filed from the stamp that the court put on its first page."""

import re
from datetime import date

from citeground.model.dates import ENGLISH_DAY, english_day
from citeground.model.document import Document

_EDGE_LINES, _FIRST_PAGE, _LONGEST_LINE = 6, 6000, 300
# A stamp is known by its whole shape, since a brief also says when other papers were filed. The federal one comes
# first: a paper that was removed from a state court has both.
_STAMPS = [
    re.compile(rf"{opening} {ENGLISH_DAY} {close}", re.VERBOSE)
    for opening, close in (
        # Case 1:23-cv-01103 Document 28 Filed 09/27/23 Page 1 of 56; ... Entered on FLSD Docket 06/13/2025
        (
            r"""^ (?: \S+ [ ] ){0,2} (?i: case | appeal ) :? [ ] \#? \S*[0-9]\S* ,? [ ] (?: Doc | ECF | Dkt ) .{0,60}?
                \b (?i: filed | entered [ ] on [ ] \w+ [ ] docket ) :? [ ]""",
            r"(?! , | \.$ | [ ] [a-z] )",
        ),
        # Case: 19-1234, 03/02/2020, ID: 11614000, DktEntry: 12; Case 20-1234, Document 45, 03/02/2020, 2791000, Page1
        (r"^ Case :? [ ] [0-9]{2}-[0-9]+ , [ ] (?: Document [ ] [0-9-]+ , [ ] )?", r", [ ] (?: ID | Dkt | [0-9]{5} )"),
        # FILED: NEW YORK COUNTY CLERK 03/02/2020 04:15 PM
        (r"^ FILED: [ ] [A-Z0-9 -]{5,50} [ ]", ""),
        # Filing # 232385488 E-Filed 09/25/2025 10:23:30 PM
        (r"^ Filing [ ] \# [ ]? [0-9]+ [ ] E-Filed [ ]", ""),
        # Electronically FILED by Superior Court of California, County of Los Angeles on 03/02/2020
        (r"^ Electronically [ ] FILED [ ] by [ ] .{10,80}? [ ] on [ ]", ""),
    )
]


def filing_date(document: Document) -> date | None:
    """None where the head and foot of the first page have no stamp, or it gives a day that is yet to come."""
    end = document.page_starts[1] if len(document.page_starts) > 1 else _FIRST_PAGE
    lines = [line for line in document.text[:end].splitlines() if line.strip()]
    edges = lines[:_EDGE_LINES] + (lines[-_EDGE_LINES:] if document.page_starts else [])
    plain = [" ".join(line.split())[:_LONGEST_LINE] for line in edges]
    days = (english_day(found) for stamp in _STAMPS for line in plain if (found := stamp.search(line)))
    return next((day for day in days if day and day <= date.today()), None)
