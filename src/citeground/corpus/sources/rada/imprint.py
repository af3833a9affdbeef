"""What a Rada page, or else its file's name, says of itself: which act it is, and which edition."""

import re
from dataclasses import dataclass
from datetime import date
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from citeground.jurisdictions.ua.law_numbers import database_number, match_number
from citeground.model.dates import DATE, read_date

# "435-15", "2147а-19", "254к/96-вр", "1039-2024-п"
ACT_NUMBER = r"[0-9]{1,5}[ак]?(?:/9[0-9]-вр|-[0-9]{4}-[пр]|-[0-9]{2})(?![0-9])"

_ADDRESS = re.compile(rf"rada\.gov\.ua/(?:go|laws/show)/(?P<number>{ACT_NUMBER}|99[0-9]_[0-9a-z]{{3}})", re.IGNORECASE)
_SAVED_FROM = re.compile(r"saved from url=\([0-9]+\)(\S+)")
# "Сімейний кодекс України | від 10.01.2002 № 2947-III"
_TITLE = re.compile(rf"\|\s*від\s+{DATE}\s*(?:№\s*)?", re.VERBOSE)
_PAGED = re.compile(r"Сторінка\s+[0-9]+\s+з\s+(?!1\b)[0-9]+")
_EDITION = re.compile(rf"(?:Текст\s+документа|Редакція|Прийняття)\s+(?:від|станом\s+на)\s+{DATE}", re.VERBOSE)
_SAVED = re.compile(rf"Законодавство\s+України\s*станом\s+на\s+{DATE}", re.VERBOSE)
_ADOPTED = re.compile(DATE, re.VERBOSE)
_REPEALED = re.compile(r"\s*втратив чинність\s*", re.IGNORECASE)
# "ed20150101", "d95712-20250912", "2015-01-01"
_DAY_IN_NAME = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})(-?)([01][0-9])\2([0-3][0-9])(?![0-9])")
_NUMBER_IN_NAME = re.compile(rf"(?<![0-9a-zа-я.-]){ACT_NUMBER}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Imprint:
    number: str | None
    title: str
    adopted: date | None
    edition: date | None
    saved: date | None
    is_repealed: bool
    is_paged: bool
    """It is one of several pages."""
    is_closed: bool
    """It is of a kind that the Rada sends in one piece, and has that kind's ending."""


def read_imprint(page: LexborHTMLParser, html: str) -> Imprint:
    """`page` has lost the act's own words, in which any date or address may occur."""
    meta = {
        (node.attributes.get("name") or node.attributes.get("property") or "").lower(): node.attributes.get("content")
        for node in page.css("meta[content]")
    }
    heading = " ".join(node.text() for node in page.css("head > title"))
    surround = " ".join(page.body.text(separator=" ").split()) if page.body else ""
    canonical = [node.attributes.get("href") for node in page.css("link[rel=canonical]")]
    addresses = [*_SAVED_FROM.findall(html[:1000]), *canonical, meta.get("og:url")]
    addresses += re.findall(r"Постійна адреса:\s*(\S+)", surround)
    address = _ADDRESS.search(unquote(" ".join(filter(None, addresses))))
    adoption = _TITLE.search(heading)
    adopted = _day(adoption or _ADOPTED.search(meta.get("dates") or ""))
    official = adoption and match_number(heading, adoption.end())
    number = meta.get("nreg") or (address and address["number"]) or (official and database_number(official, adopted))
    saved = _day(_SAVED.search(surround))
    states = [meta.get("stan") or "", *(node.text() for node in page.css("span.invalid, .stamp font"))]
    return Imprint(
        number=number.strip().lower() if number else None,
        title=" ".join(heading.partition("|")[0].split()),
        adopted=adopted,
        # The stamp of an act that was never amended names no edition.
        edition=_day(_EDITION.search(f"{surround} {meta.get('description')}")) or (adopted if saved else None),
        saved=saved,
        is_repealed=any(map(_REPEALED.fullmatch, states)),
        is_paged=bool(_PAGED.search(heading)),
        is_closed=bool(saved) or ("nreg" in meta and "</html>" in html[-1000:].lower()),
    )


def _day(match: re.Match[str] | None) -> date | None:
    return read_date(match) if match else None


def number_in_name(name: str) -> str | None:
    """A file's name cannot hold a slash, and is often in Latin letters: "254k_96-vr.html"."""
    name = _DAY_IN_NAME.sub(" ", unquote(name).lower()).replace("-vr", "-вр")
    name = re.sub(r"(?<=[0-9])[ka](?=[-_/][0-9])", lambda letter: "к" if letter[0] == "k" else "а", name)
    number = _NUMBER_IN_NAME.search(re.sub(r"[-_](?=9[0-9]-вр)", "/", name))
    return number[0] if number else None


def day_in_name(name: str) -> date | None:
    day = _DAY_IN_NAME.search(name)
    try:
        return date(int(day[1]), int(day[3]), int(day[4])) if day else None
    except ValueError:
        return None
