"""How to show a US citation, and where anyone can read the authority."""

import re
from urllib.parse import quote, unquote, urlencode

from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.citation import Citation, Kind
from citeground.model.keys import is_docket, is_open

_CORNELL = "https://www.law.cornell.edu"
_COURTLISTENER = "https://www.courtlistener.com"
_WESTLAW = "https://1.next.westlaw.com/Link/Document/FullText?findType=Y&cite="
_LEXIS = "https://advance.lexis.com/api/search?q="
_RULE_SETS = {"Civ. P.": "frcp", "Crim. P.": "frcrmp", "App. P.": "frap", "Bankr. P.": "frbp", "Evid.": "fre"}
# How many digits these courts' numbers have, with zeros before them: 2020 NY Slip Op 01234
_DIGITS = {"NY Slip Op": 5, "IL App": 6, "DNH": 3, "NMCA": 3, "NMCERT": 3, "NMSC": 3}
_PAGES = (
    (r"([0-9]+) U\.S\.C\. § (\S+)", _CORNELL + "/uscode/text/{}/{}"),
    (r"([0-9]+) C\.F\.R\. § (\S+)", "https://www.ecfr.gov/current/title-{}/section-{}"),
    (r"([0-9]+) C\.F\.R\. pt\. (\S+)", "https://www.ecfr.gov/current/title-{}/part-{}"),
    (r"([0-9]+) Fed\. Reg\. ([0-9]+)", "https://www.govinfo.gov/link/fr/{}/{}"),
    (r"([0-9]+) Stat\. ([0-9]+)", "https://www.govinfo.gov/link/statute/{}/{}"),
    (r"Pub\. L\. ([0-9]+)-([0-9]+)", "https://www.govinfo.gov/link/plaw/{}/public/{}"),
    (r"U\.S\. Const\. .*", "https://constitution.congress.gov/constitution/"),
    *(
        (rf"Fed\. R\. {re.escape(name)} (\S+)", f"{_CORNELL}/rules/{slug}/rule_{{}}")
        for name, slug in _RULE_SETS.items()
    ),
)
_SECTION = r"([0-9][\w.-]*)"
_ADDRESSES = (
    (r"supreme\.justia\.com/cases/federal/us/([0-9]+)/([0-9]+)(?![0-9-])", "{} U.S. {}"),
    (r"law\.cornell\.edu/supremecourt/text/([0-9]+)/([0-9]+)", "{} U.S. {}"),
    (r"caselaw\.findlaw\.com/(?:court/)?us-supreme-court/([0-9]+)/([0-9]+)", "{} U.S. {}"),
    (r"law\.justia\.com/cases/federal/appellate-courts/F([23])/([0-9]+)/([0-9]+)", "{1} F.{0}d {2}"),
    (r"courtlistener\.com/c/([^/]+)/([0-9]+)/([0-9]+)", "{1} {0} {2}"),
    (rf"law\.cornell\.edu/uscode/text/([0-9]+)/{_SECTION}", "{} U.S.C. § {}"),
    (r"law\.cornell\.edu/cfr/text/([0-9]+)/part-([0-9]+)", "{} C.F.R. pt. {}"),
    (rf"law\.cornell\.edu/cfr/text/([0-9]+)/{_SECTION}", "{} C.F.R. § {}"),
    (rf"ecfr\.gov/current/title-([0-9]+)/(?:[^?#]*/)?section-{_SECTION}", "{} C.F.R. § {}"),
    (r"ecfr\.gov/current/title-([0-9]+)/(?:[^?#]*/)?part-([0-9]+)", "{} C.F.R. pt. {}"),
    *(
        (rf"law\.cornell\.edu/rules/{slug}/rule_{_SECTION}", f"Fed. R. {name} {{}}")
        for name, slug in _RULE_SETS.items()
    ),
)


def label(citation: Citation) -> str:
    if citation.key and " No. " in citation.key:
        return f"No. {citation.docket or citation.key.partition(' No. ')[2]}"
    return citation.key.removeprefix("us:").removeprefix("? ") if citation.key else " ".join(citation.text.split())


def link(citation: Citation) -> str | None:
    if citation.kind is Kind.CASE:
        return _case_link(citation)
    for pattern, page in _PAGES:
        if parts := re.fullmatch("us:" + pattern, citation.key or ""):
            return page.format(*(quote(part) for part in parts.groups()))
    return None


def paid_links(citation: Citation) -> dict[str, str]:
    """Neither service finds a case by its docket number alone, so Lexis is asked for such a one by name."""
    if citation.key and not is_docket(citation.key) and not is_open(citation.key):
        cite = quote(label(citation), safe="", errors="replace")
        return {"Westlaw": _WESTLAW + cite, "Lexis": _LEXIS + cite}
    return {"Lexis": _LEXIS + quote(citation.name, safe="", errors="replace")} if citation.name else {}


def page_as_issued(reporter: str, page: str) -> str:
    """With the leading zeros that a key lacks. CourtListener compares pages as text, so it needs them."""
    digits = _DIGITS.get(reporter.partition(" (")[0], 0)
    return re.sub("^[0-9]+", lambda number: number[0].zfill(digits), page)


def _case_link(citation: Citation) -> str | None:
    address = split_reporter_key(citation.key or "")
    if address and (edition := editions().get(address[1])) and not edition.is_database:
        volume, reporter, page = address
        page = page_as_issued(reporter, page)
        return f"{_COURTLISTENER}/c/{quote(reporter, safe='')}/{volume}/{quote(page, safe='')}/"
    if not citation.name:
        return None
    return f"{_COURTLISTENER}/?{urlencode({'type': 'o', 'case_name': citation.name}, errors='replace')}"


def key_at(url: str) -> str | None:
    page = re.sub(r"^https?://(?:www\.)?", "", unquote(url))
    for pattern, key in _ADDRESSES:
        if parts := re.match(pattern, page):
            return "us:" + key.format(*parts.groups())
    return None
