"""Tell which Ukrainian forum a name or a caption means."""

import re
import tomllib
from pathlib import Path

from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.vocabulary import COURTS
from citeground.model.forum import Forum

TABLE = tomllib.loads(Path(__file__).with_name("hierarchy.toml").read_text(encoding="utf-8"))

_LONGEST_HEADING = 1500
_WORD = r"[\w'`ʼ’-]{1,40}"
# Шостий апеляційний адміністративний суд    районного суду Сумської області    суд м. Києва
_LOWER = rf"""(?: {_WORD} (?: ий | ій | ого ) \s ){{0,3}} (?: {TABLE["lower"]} ) (?: ий | ого ) \s суду? \b
    (?: \s (?: м\.\s? | міста \s ) {_WORD} )? (?: \s {_WORD} \s (?: області | округу ) | \s україни )?"""
_ANY_TITLE = "|".join(f"(?:{title})" for title in TABLE["titles"].values()).replace(" ", r"\s")
_COURT = pattern(rf"\b (?: {_ANY_TITLE} | {_LOWER} )", re.VERBOSE | re.IGNORECASE)
# The court speaks of itself: "… у складі", "Суддя …", or it is addressed: "До …".
_SITS = pattern(r"[\s,]*[ув] (?:складі|особі)", re.IGNORECASE)
_ITS_JUDGE = pattern(r"(?:\bсуддя|колегі[яї] суддів(?: [\w ]{0,60}палати[\w ]{0,60})?) \Z", re.IGNORECASE)
_ADDRESSED = pattern(r"(?:\A|\n)(?:до )?\Z", re.IGNORECASE)
_IS_A_FILING = pattern(
    r"справ[аиі] ?№|наказ|провадження|позивач|відповідач|заявник|скаржник|іменем україни|ухвала|позовна заява",
    re.IGNORECASE,
)
_BODY_STARTS = pattern(r"розглянув|перевірив|[ву] ?с ?т ?а ?н ?о ?в ?и ?[вл]", re.IGNORECASE)


def forums_named(name: str) -> list[Forum]:
    written = name.lower()
    if written in TABLE["country"]:
        return [Forum(jurisdiction="ua", name="Україна")]
    for court, names in TABLE["names"].items():
        if written == court or re.fullmatch(names, written):
            return [_forum(court)]
    name = TABLE["abbreviations"].get(written, name)
    if not (found := _COURT.search(name)):
        return []
    forum = _titled(name, found[0])
    # "Верховний суд США" is no court of ours.
    return [] if forum.court and name[found.end() :].strip().lower() not in ("", "україни") else [forum]


def forum_in_caption(head: str) -> Forum | None:
    """The first court that is named, if it is named as the one that sits or is addressed."""
    lines = (" ".join(line.replace("|", " ").split()).strip("#* ") for line in head.splitlines())
    heading = "\n".join(filter(None, lines))[:_LONGEST_HEADING].replace(" - ", "-")
    if not _IS_A_FILING.search(heading) and "у складі" not in heading:
        return None
    body = _BODY_STARTS.search(heading)
    flat = heading[: body.start() if body else None].replace("\n", " ")
    if not (found := _COURT.search(flat)):
        return None
    start, end = found.span()
    is_alone = found[0][:4].isupper() or heading[end : end + 1] in ("\n", "")
    is_heading = is_alone and _ADDRESSED.search(heading, 0, start)
    if is_heading or _SITS.match(flat, end) or _ITS_JUDGE.search(flat, 0, start):
        # "ВЕРХОВНИЙ СУД" heads the Grand Chamber's decisions too.
        grand = re.search(TABLE["titles"]["ua-sc-grand"] + " у складі", flat.lower())
        return _titled(found[0], grand[0] if grand else found[0])
    return None


def _titled(name: str, title: str) -> Forum:
    court = next((court for court, words in TABLE["titles"].items() if re.match(words, title.lower())), None)
    return _forum(court) if court else Forum(jurisdiction="ua", name=_in_the_nominative(name))


def _in_the_nominative(name: str) -> str:
    """A heading says "суддя Сумського районного суду", and may name the town just before."""
    kind, court, place = re.split(r"(?i)\b(суду?)\b", name, maxsplit=1)
    kind = re.sub(r"ого\b", "ий", re.sub(r"ього\b", "ій", kind)).replace("ОГО ", "ИЙ ")
    return " ".join([*dict.fromkeys(kind.split()), court[:3]]) + place


def _forum(court: str) -> Forum:
    return Forum(jurisdiction="ua", name=COURTS[court], court=court)
