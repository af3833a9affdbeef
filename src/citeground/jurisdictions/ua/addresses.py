"""Spell out a key, and find its public page."""

import re
from urllib.parse import quote, unquote

from citeground.jurisdictions.ua.decisions import CASE, CONSTITUTIONAL, STRASBOURG
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS, whole_act
from citeground.jurisdictions.ua.law_numbers import official_number
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.secondary import DECREE, is_unfiled, secondary_label
from citeground.jurisdictions.ua.vocabulary import COURTS
from citeground.model.citation import Citation, Kind
from citeground.model.keys import leading_number

_RADA = "https://zakon.rada.gov.ua/laws/show/"
# The Rada's number can hold a slash of its own: "280/97-вр" is an act, "280/97-вр/10" its article.
_PROVISION = pattern(rf"ua:(?P<act>{DECREE}|.+?)(?:/(?P<article>[0-9]+(?:-[0-9]+)*))?")


def act_and_article(key: str) -> tuple[str, str | None]:
    match = _PROVISION.fullmatch(key)
    return (match["act"], match["article"]) if match else ("?", None)


def label(citation: Citation) -> str:
    key = citation.key
    if not key:
        return citation.name or citation.text
    if citation.kind is Kind.CASE:
        words = {CASE: "справа № ", CONSTITUTIONAL: "рішення КСУ № ", STRASBOURG: "заява № "}
        return next((key.replace(prefix, word) for prefix, word in words.items() if key.startswith(prefix)), key)
    act, article = act_and_article(key)
    name = None if key == "ua:?" and citation.kind is Kind.REGULATION else _act_label(act, citation.name)
    if not article:
        return name or citation.text
    return f"{name}, ст. {article}" if name else f"ст. {article}"


def _act_label(act: str, written: str | None) -> str | None:
    known = KNOWN_ACTS.get(act)
    if known and known.names:
        return known.title
    if act == "?":
        return f"Закон «{written}»" if written and written.startswith("Про ") else written
    return secondary_label(act) or f"Закон № {official_number(act)}"


def link(citation: Citation) -> str | None:
    key = citation.key or ""
    if key.startswith(CASE):
        return "https://reyestr.court.gov.ua/"  # The register takes a case number only through its form.
    if key.startswith(CONSTITUTIONAL):
        return _constitutional_link(key.removeprefix(CONSTITUTIONAL))
    if key.startswith(STRASBOURG):
        return "https://hudoc.echr.coe.int/eng#" + quote(f'{{"appno":["{key.removeprefix(STRASBOURG)}"]}}', "/:")
    act, article = act_and_article(key)
    if act == "?":
        return None
    if is_unfiled(act):
        return _RADA.removesuffix("/show/")
    if (known := KNOWN_ACTS.get(act)) and known.parts:
        number = leading_number(article or "") or 1
        act = max((first, part) for part, first in known.parts.items() if first <= number)[1]
    return _RADA + quote(act)


def key_at(url: str) -> str | None:
    """The Rada's address names an act, and no article."""
    page = re.match(r"https?://zakon[0-9]?\.rada\.gov\.ua/(?:laws/(?:show|card|main)|go)/([^?#]+)", unquote(url))
    number = page and re.sub(r"/(?:(?:ed[0-9]|print|conv|para|page|stru|card).*)?$", "", page[1])
    return f"ua:{whole_act(number)}" if number else None


def _constitutional_link(number: str) -> str:
    """The Rada files the full court's decision 10-рп/2008 as v010p710-08. Other series follow no one rule."""
    if full_court := re.fullmatch(r"([0-9]+)-рп?/[0-9]*([0-9]{2})", number):
        return f"{_RADA}v{int(full_court[1]):03}p710-{full_court[2]}"
    return "https://ccu.gov.ua/"


def court_name(court: str) -> str:
    return COURTS.get(court, court)
