"""Invented decisions, laid out as Westlaw, Lexis and courts print them, and an invented record."""

import io

from reportlab.pdfgen.canvas import Canvas

FILLER = "The parties agree on the history of the voyage, and nothing in it bears on the question before us. " * 3
WARNING = "a carrier owes each passenger a timely warning of wet ladders"
NOTICE = "notice of a hazard may be inferred from the time for which it has stood"
HEADNOTE = "ferry operators are insurers of the safety of all who come aboard"
DISSENT = "no ladder can be kept dry upon the open water in winter"
TICKET = "a term printed on the back of a ticket binds only those who could have read it"
INVENTED = "every stairway aboard must be roped off whenever rain is forecast"
END = "End of Document © 2026 Thomson Reuters. No claim to original U.S. Government Works.\n"

LARK = f"""KeyCite Yellow Flag - Negative Treatment
Distinguished by Crane v. Heron, 2nd Cir., March 3, 2024,
99 F.4th 700
Called into doubt in part.
Related proceedings are noted below.
See the history.
30 F.4th 100
United States Court of Appeals, Second Circuit.
Imogen LARKSPUR, Plaintiff-Appellant,
v.
TERN FERRY COMPANY, Defendant-Appellee.
No. 21-845
|
Argued: January 10, 2022
|
Decided: March 4, 2022
Synopsis
Background: A passenger sued. The District Court, 400 F.Supp.3d 55, dismissed her claim.
West Headnotes (2)
[1] Shipping
Under maritime law, {HEADNOTE}.
Attorneys and Law Firms
*101 Counsel for both sides were heard.
Opinion
Wren, Circuit Judge:
{FILLER}
*102 [1] We hold that a carrier owes each passenger [2] a timely warning of wet ladders. {FILLER}
{FILLER} See Heron v. Crane, 2019 WL 555, at *7.
*103 {FILLER} We add that {NOTICE}. {FILLER}
*104 {FILLER}
Finch, Circuit Judge, dissenting:
In my view {DISSENT}. {FILLER} *105 I dissent.
All Citations
30 F.4th 100, 2022 A.M.C. 61
{END}"""

PLOVER = f"""2021 WL 7654321
Only the Westlaw citation is currently available.
United States District Court, S.D. New York.
Odile PLOVER, Plaintiff,
v.
SANDPIPER LINES, INC., Defendant.
20 Civ. 4412 (QRS)
|
Signed 06/07/2021
|
Filed 06/08/2021
Attorneys and Law Firms
Counsel for both sides were heard.
OPINION AND ORDER
AVOCET, United States District Judge:
*1 {FILLER}
*2 {FILLER} The Court concludes that {TICKET}. {FILLER}
*3 {FILLER}
*4 The motion is denied. {FILLER}
All Citations
Not Reported in Fed. Supp., 2021 WL 7654321
{END}"""

TREATMENT_TABLE = """Negative Treatment
Negative Citing References (1)
Distinguished by
1. Gull v. Skua
98 F.4th 12
2nd Cir. Mar. 03, 2024
"""

LEXIS_COVER = """Date and Time: Monday, January 5, 2026
Job Number: 1234
Documents (1)
1. Godwit v. Curlew Tours, LLC, 2020 U.S. Dist. LEXIS 998877
Client/Matter: -None-
Search Terms: ticket
Search Type: Natural Language
Narrowed by:
"""
GODWIT = f"""Caution
As of: January 5, 2026
Godwit v. Curlew Tours, LLC
United States District Court for the District of Maine
May 1, 2020, Decided; May 4, 2020, Filed
No. 2:19-cv-00310
Reporter
2020 U.S. Dist. LEXIS 998877 *; 2020 WL 2233445
PERPETUA GODWIT, Plaintiff, v. CURLEW TOURS, LLC, Defendant.
Prior History: Godwit v. Curlew, 380 F. Supp. 3d 9 (D. Me. 2019)
Core Terms
ticket, ladder
LexisNexis® Headnotes
HN1[] It is settled that {HEADNOTE}.
Counsel: [*1] For both sides.
Judges: Dunlin, United States District Judge.
Opinion by: Dunlin
Opinion
{FILLER}
[*2] HN1[] We think that {TICKET}. {FILLER}
[*3] {FILLER}
Dissent by: Stint
Dissent
I think that {DISSENT}. {FILLER}
End of Document
"""

STATUTE = f"""West's Ann.Cal.Civ.Code § 9425.1
§ 9425.1. Ferry tickets
Effective: January 1, 2015
Currentness
(a) A ferry ticket shall state its terms in type that a passenger can read by daylight.
(b) A term that is not so stated is void.
Credits
(Added by Stats. 2014, c. 1.)
Notes of Decisions (1)
(c) It has been held that {HEADNOTE}.
{END}"""


def slip(day, words, docket="22-1500", title="OPINION"):
    return f"""UNITED STATES COURT OF APPEALS
FOR THE NINTH CIRCUIT
ROWAN KESTREL,
Plaintiff-Appellant,
v.
OSPREY HARBOR BOATS, INC.,
Defendant-Appellee.
No. {docket}
{title}
Filed {day}
MERLIN, Circuit Judge:
{FILLER}
We hold that {words}. {FILLER}
"""


COMPLAINT = """UNITED STATES DISTRICT COURT
SOUTHERN DISTRICT OF NEW YORK
ROWAN KESTREL, Plaintiff,
v.
OSPREY HARBOR BOATS, INC., Defendant.
FIRST AMENDED COMPLAINT
1. The plaintiff bought a ticket for the evening crossing at the booth on the pier.
2. The ladder to the upper deck had been wet since the early afternoon.
3. No member of the crew gave any warning to those who climbed it.
4. The plaintiff fell and broke her wrist.
"""
DEPOSITION = "DEPOSITION OF TOBIAS MERLIN\n" + "".join(
    f"Page {page}\n" + "".join(f"{line}   {words}\n" for line, words in enumerate(lines, 1))
    for page, lines in enumerate(
        [
            ["Q. State your work.", "A. I am the mate of the ferry.", "Q. Since when?", "A. Since the spring."],
            ["Q. Did you see the ladder?", "A. I saw the water pooling on", "the third rung at noon.", "Q. And then?"],
            ["A. I went below.", "Q. Did you tell anyone?", "A. I did not.", "Q. Thank you."],
        ],
        11,
    )
)


def pdf_of(*pages):
    """Each page is a list of lines."""
    file = io.BytesIO()
    canvas = Canvas(file)
    for lines in pages:
        for number, line in enumerate(lines):
            canvas.drawString(40, 800 - 16 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
