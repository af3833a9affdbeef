"""What an EU key says: its parts, its label and its public page."""

import re
from urllib.parse import quote

from citeground.jurisdictions.eu.names import NAMED_ACTS
from citeground.jurisdictions.eu.numbered_acts import official_number
from citeground.model.citation import Citation

ACT = re.compile(r"eu:(?P<celex>3(?P<year>[0-9]{4})[RLDFH][0-9]{4})(?:/(?P<article>\w+))?")  # eu:32016R0679/17
TREATY = re.compile(r"eu:(?P<celex>1[0-9]{4}[EMP])/(?P<article>(?P<number>[0-9]{1,4})\w*)")  # eu:12016E/267
CASE_NUMBER = re.compile(r"eu:(?P<court>[CTF])-(?P<serial>[0-9]+)/(?P<year>[0-9]{2})")  # eu:C-131/12
ECLI = re.compile(r"eu:ECLI:EU:(?P<court>[CTF]):(?P<year>[0-9]{4}):[0-9]+")  # eu:ECLI:EU:C:2014:317
ECR = re.compile(r"eu:\[(?P<year>[0-9]{4})\] ECR (?:(?P<part>II?)-)?[0-9]+")  # eu:[2003] ECR I-12971

_EUR_LEX = "https://eur-lex.europa.eu/legal-content/EN/TXT/?uri="
_COURT_NAMES = {"cjeu": "Court of Justice", "egc": "General Court", "eucst": "Civil Service Tribunal"}


def year_lodged(number: re.Match[str]) -> int:
    """The first cases were lodged in 1953."""
    year = int(number["year"])
    return year + (1900 if year >= 53 else 2000)


def court_name(court: str) -> str:
    return _COURT_NAMES.get(court, court)


def label(citation: Citation) -> str:
    key = citation.key or ""
    if act := ACT.fullmatch(key):
        number = official_number(act["celex"])
        return f"Article {act['article']} of {number}" if act["article"] else number
    if (treaty := TREATY.fullmatch(key)) and treaty["celex"] in NAMED_ACTS:
        name = NAMED_ACTS[treaty["celex"]].names[0]
        return f"Article {treaty['article']} {name if name.isupper() else 'of the ' + name}"
    if case := CASE_NUMBER.fullmatch(key):
        has_no_letter = case["court"] == "C" and year_lodged(case) < 1989
        return f"Case {key[5:] if has_no_letter else key[3:]}"
    if key.startswith("eu:?/"):
        return f"Article {key[5:]}"
    return key[3:] if key and "?" not in key else " ".join(citation.text.split())


def link(citation: Citation) -> str | None:
    key = citation.key or ""
    if act := ACT.fullmatch(key):
        return f"{_EUR_LEX}CELEX:{act['celex']}" + (f"#art_{act['article']}" if act["article"] else "")
    if treaty := TREATY.fullmatch(key):
        return f"{_EUR_LEX}CELEX:{treaty['celex']}{int(treaty['number']):03}"
    for address in (key, *citation.parallel):
        if ECLI.fullmatch(address):
            return f"{_EUR_LEX}ecli:{address[3:]}"
    if CASE_NUMBER.fullmatch(key):
        # A number alone does not say whether the judgment, an order or the opinion is meant; CURIA lists all.
        return f"https://curia.europa.eu/juris/liste.jsf?num={quote(key[3:], safe='')}"
    if ECR.fullmatch(key):
        return f"https://www.bailii.org/cgi-bin/find_by_citation.cgi?citation={quote(key[3:])}"
    return None
