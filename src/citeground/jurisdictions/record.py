"""Read citations of the record: the complaint, a docket entry, an exhibit, a declaration, a transcript.

They are read only where the record is given. A key names the paper, as in "record:Ex. A", and the pin is a page or a
paragraph of it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.jurisdictions.country import Jurisdiction
from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.model.citation import RECORD, Citation, Kind
from citeground.model.document import Document
from citeground.model.keys import address
from citeground.model.protocols import ActCatalog

_ORDINALS = "First", "Second", "Third", "Fourth", "Fifth", "Sixth"
ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|[1-6](?:st|[nr]?d|th))"
_SIDE = r"(?: Pl (?: tf | aintiff )? | Def (?: endant )? ) s? \.? (?: ['’] s? )?"  # Pl.'s    Defs.'    Plaintiff's
_LATER = rf"(?: Suppl?\. | Supplemental | Reply | {ORDINAL} )"  # A witness may swear to several papers.
_KINDS = {"dec": "Decl.", "aff": "Aff.", "dep": "Dep."}
_NAME = (
    r"(?! See\b | At\b | The\b | In\b | Ex\b | Cf\b | Also\b | But\b | Compare\b | Accord\b ) [A-ZÀ-Þ][A-Za-zÀ-ž'’-]+"
)
_SWORN = r"(?: Decl (?: \. | aration ) | Dec\.(?= \s* ¶ ) | Aff (?: \. | idavit ) | Dep (?: o?\. | osition ) )"
_NUMBERS = r"[0-9]{1,5} (?: : [0-9]{1,2} )? (?: \s? [-–] \s? [0-9]{1,5} (?: : [0-9]{1,2} )? )?"
_ITEM = rf"{_NUMBERS} (?: \( [a-z]{{1,3}} \) )*"
# 3, 7 & 12    3(a), ¶ 12    2:1-5; 4:6-8. A number that a word follows may open another citation.
_LIST = rf"""{_ITEM} (?: (?: ,? \s (?: & | and ) | , | ; (?= \s [0-9]+ : ) ) \s (?: ¶¶? \s* )? (?! [12][0-9]{{3}} \b )
                        {_ITEM} (?= [.,;)] | \s (?: & | and \s | \( ) | \s* \Z ) )*"""
_PAPER = rf"""
    (?: ECF | Dkt\.? | Doc(?: \. | ket | ument ) | D\.\s?[EI]\. ) (?: \s+ Entry )? \s* (?: No\.? | \# )? \s*
        (?P<entry> [0-9]{{1,4}} (?: - [0-9]{{1,3}} )? )
  | (?: (?P<holder> {_NAME} ) \s+ {_SWORN} ,? \s+ )? (?: Exh?\. | Exhibit ) \s*
        (?P<exhibit> [A-Z]{{1,2}} (?: -[0-9]+ )? | [0-9]{{1,3}} ) \b
  | (?: (?P<ordinal> {ORDINAL} ) \s+ )? (?P<amended> Am (?: \. | ended ) \s* )?
        (?: (?: Consol (?: \. | idated ) | Verified | Class \s Action ) \s+ )* (?P<third> Third [-\s] Party \s+ )?
        (?P<complaint> Compl (?: \. | aint ) )
  | (?P<initials> [FST] ) AC \b
  | (?P<answer> Answer \b | Ans\. )
  | (?: (?P<later_first> {_LATER} ) \s+ )?
        (?! {_LATER} \s ) (?P<witness> {_NAME} ) \s+ (?: (?P<later> {_LATER} ) \s+ )?
        (?P<sworn> {_SWORN} ) (?: \s+ Tr\. )?
  | (?: (?P<later_of> {_LATER} ) \s+ )?
        (?P<sworn_first> {_SWORN} ) \s+ of \s+ (?: (?: Dr\. | [A-Z]\. | {_NAME} ) \s+ ){{0,3}}
        (?P<witness_last> {_NAME} )
  | (?: (?P<occasion> {_NAME} ) \s+ )? (?P<transcript> Tr\. | Transcript \b )
  | (?P<stamp> [A-Z]{{2,12}} ) [-_\s]{{0,2}} (?= 0[0-9]{{3}} )
  | (?P<volume> J\.?A\.? | ROA\.? | A\.?R\.? | E\.?R\.? | R\. ) (?= \s* (?: at \s+ )? [0-9] )
  | (?P<filing> Br\. | Mot\. | Opp (?: ['’]n | \. ) | Reply \b | Resp\. | Order \b ) (?= ,? \s+ (?: at \s+ )? [0-9] )"""
_CITATION = re.compile(
    rf"""\b (?= [A-ZÀ-Þ1-6] ) (?: (?P<side> {_SIDE} ) \s+ )? (?: {_PAPER} )
         (?: ,? \s* (?P<pin> (?: at \s+ )? (?: ¶¶? | paras?\. ) \s* {_LIST}
                           | (?: at \s+ (?: pp?\. \s* )? | pp?\. \s* | (?<! , \s ) (?= [0-9]+ : [0-9] ) ) {_LIST}
                           | (?<! , \s ) [0-9]{{1,9}} (?! [0-9/] | ,\s[12][0-9]{{3}} ) (?: : [0-9]{{1,2}} )?
                             (?: \s? [-–] \s? [0-9]{{1,9}} (?: : [0-9]{{1,2}} )? )? ) )?""",
    re.VERBOSE,
)
# A word that is written out is a citation only with its page or paragraph.
_IN_PROSE = re.compile(r"(?:aint|Answer|Transcript|aration|idavit|osition)\Z")
_AN_ID = re.compile(r"(?i:i(?:bi)?d)\b")
_ITS_PIN = re.compile(rf"[\s,.]* (?: at \s+ )? (?P<pin> (?: ¶¶? \s* )? {_LIST} )", re.VERBOSE)
_EXPLANATION = re.compile(r"""\s*\((?=[a-z]+ing\b|["“])(?:[^()]|\([^()]*\)){1,1500}\)""")
_FARTHEST_ID = 6000


def scan(text: str, _as_of: date, _catalog: ActCatalog | None = None) -> list[Citation]:
    return [citation for found in _CITATION.finditer(text) if (citation := _citation(found))]


def _citation(found: re.Match[str]) -> Citation | None:
    pin = re.sub(r"\A(?:at\s+)?(?:pp?\.\s*)?", "", " ".join((found["pin"] or "").split()))
    if not pin and (_IN_PROSE.search(found[0]) or found["stamp"] or found["volume"] or found["filing"]):
        return None
    explained = _EXPLANATION.match(found.string, found.end())
    return Citation(
        key=f"{RECORD}:{_whose(found)}{_paper(found, pin)}",
        kind=Kind.OTHER,
        jurisdiction=RECORD,
        text=found[0],
        start=found.start(),
        end=found.end(),
        full_start=found.start(),
        full_end=(explained or found).end(),
        pin=re.sub(r"paras?\.", "¶", pin) or None,
    )


def _whose(found: re.Match[str]) -> str:
    """Each side has its own motion, and letters its own exhibits."""
    if not found["side"] or found["holder"] or not (found["exhibit"] or found["filing"]):
        return ""
    return "Pl. " if found["side"].startswith("Pl") else "Def. "


def _paper(found: re.Match[str], pin: str) -> str:
    if found["entry"]:
        return f"ECF No. {found['entry']}"
    if found["exhibit"]:
        return f"{found['holder']} Decl., " * bool(found["holder"]) + f"Ex. {found['exhibit']}"
    if found["complaint"] or found["initials"]:
        is_amended = bool(found["amended"] or found["initials"])
        return complaint(found["ordinal"] or found["initials"], is_amended, bool(found["third"]))
    if witness := found["witness"] or found["witness_last"]:
        return sworn(
            witness, found["sworn"] or found["sworn_first"], found["later"] or found["later_first"] or found["later_of"]
        )
    if stamp := found["stamp"] or found["volume"]:
        # The stamped pages run through many files.
        return stamped(stamp, int(re.findall("[0-9]+", pin)[0]))
    if found["transcript"]:
        return transcript(found["occasion"])
    return "Answer" if found["answer"] else found["filing"].replace("’", "'")


def _ordinal(written: str) -> str:
    """From "2d", "SECOND", or the "S" of "SAC"."""
    if written[0].isdecimal():
        return _ORDINALS[int(written[0]) - 1]
    return next(each for each in _ORDINALS if each.startswith(written.title()))


def complaint(ordinal: str | None, is_amended: bool, is_third_party: bool = False) -> str:
    which = f"{_ordinal(ordinal)} " if ordinal else ""
    return f"{which}Am. " * is_amended + "Third-Party " * is_third_party + "Compl."


def sworn(witness: str, kind: str, later: str | None = None) -> str:
    which = (later or "").title()
    which = "Supp." if which.startswith("Supp") else _ordinal(which) if which not in ("", "Reply") else which
    return " ".join(filter(None, [_surname(witness), which * (which != "First"), _KINDS[kind[:3].lower()]]))


def transcript(occasion: str | None) -> str:
    """It goes by its witness, or by the kind of sitting."""
    return f"{_surname(occasion).replace('Hr’G', 'Hearing')} Tr." if occasion else "Tr."


def _surname(written: str) -> str:
    return written.title().replace("'", "’").removesuffix("’S")


def stamped(stamp: str, page: int) -> str:
    return f"{stamp.replace('.', '')} {page}"


def with_the_record(document: Document, citations: Sequence[Citation]) -> list[Citation]:
    """The citations, with those of the record among them, and each Id. after one of those resolved to it."""
    text = blank_furniture(document.text)
    found = [replace(each, text=document.text[each.start : each.end]) for each in scan(text, date.min)]
    merged: list[Citation] = []
    for citation in _in_order(citations, found):
        last = merged[-1] if merged else None
        if citation.jurisdiction == RECORD:
            citation = replace(citation, page=document.page_at(citation.start))
        elif last and last.jurisdiction == RECORD and not citation.key and _AN_ID.match(citation.text):
            citation = _leaning_on(last, citation) if citation.start - last.end < _FARTHEST_ID else citation
        merged.append(citation)
    return merged


def _in_order(citations: Sequence[Citation], found: list[Citation]) -> Iterator[Citation]:
    """Without those of the record that are a part of a citation of law, as "R. 12" is."""
    end, waiting = 0, found[::-1]
    for citation in citations:
        opens = min(citation.start, citation.full_start or citation.start)
        while waiting and waiting[-1].start < opens:
            if end <= (own := waiting.pop()).start and own.end <= opens:
                yield own
        yield citation
        end = max(end, citation.end)
    yield from (own for own in reversed(waiting) if own.start >= end)


def _leaning_on(last: Citation, short: Citation) -> Citation:
    pinned = _ITS_PIN.search(short.text, 2)
    if short.pin and not pinned:
        return short
    pin, paper = " ".join(pinned["pin"].split()) if pinned else last.pin, address(last.key or "")
    if pin and re.fullmatch("[A-Z]+ [0-9]+", paper):
        paper = stamped(paper.split()[0], int(re.findall("[0-9]+", pin)[0]))
    antecedent = last.start if last.antecedent is None else last.antecedent
    return replace(short, key=f"{RECORD}:{paper}", kind=Kind.OTHER, jurisdiction=RECORD, pin=pin, antecedent=antecedent)


JURISDICTION = Jurisdiction(scan=scan, label=lambda citation: address(citation.key or ""))
