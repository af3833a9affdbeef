from datetime import date

import pytest

from citeground.checks.filing_date import filing_date
from citeground.model.document import Document

STAMP = "Case 1:20-cv-00100-ABC   Document 28-1   Filed 03/02/20   Page 1 of 5"
PAGE = "A line of the brief.\n" * 20


@pytest.mark.parametrize(
    "stamp",
    [
        STAMP,
        "Case: 2:20-cv-00072 Doc #: 127 Filed: 03/02/20 Page: 1 of 5",
        "Case 1:20-cv-20924-AHS Document 29 Entered on FLSD Docket 03/02/2020 Page 1 of 44",
        "Case 20-01092 Doc 5 Filed 03/02/20 Entered 03/03/20 00:04:54 Desc Main",
        "Case 2:20-cv-10001-AB ECF No. 4, PageID.12 Filed 03/02/20 Page 1 of 9",
        "Case: 19-20086 Document: 44 Page: 1 Date Filed: 03/02/2020",
        "USCA Case #19-5001 Document #1831000 Filed: 03/02/2020 Page 1 of 60",
        "USCA4 Appeal: 19-1234 Doc: 20 Filed: 03/02/2020 Pg: 1 of 50",
        "Case: 19-1234, 03/02/2020, ID: 11614000, DktEntry: 12, Page 1 of 70",
        "Case 19-1234, Document 45, 03/02/2020, 2791000, Page1 of 61",
        "FILED: NEW YORK COUNTY CLERK 03/02/2020 04:15 PM",
        "Filing # 104200000 E-Filed 03/02/2020 10:23:30 PM",
        "Electronically FILED by Superior Court of California, County of Los Angeles on 03/02/2020 09:00 AM",
        f"Filing # 104200000 E-Filed 01/15/2020 10:23:30 PM\n{STAMP}",
    ],
)
def test_the_day_is_read_at_the_head_or_the_foot(stamp):
    for text in (f"{stamp}\n{PAGE}", f"{PAGE}{stamp}\n\f{PAGE}"):
        assert filing_date(Document.from_text(text)) == date(2020, 3, 2)


@pytest.mark.parametrize(
    "text",
    [
        "Complaint filed: 03/02/2020",
        "In Case 1:20-cv-100 Document 28 was filed March 2, 2020, and then withdrawn.",
        f"{PAGE}\f{STAMP}\n{PAGE}",
        STAMP.replace("03/02/20", "02/30/20"),
        STAMP.replace("03/02/20", "03/02/2999"),
    ],
)
def test_no_other_date_is_taken_for_the_stamp(text):
    assert filing_date(Document.from_text(text)) is None
