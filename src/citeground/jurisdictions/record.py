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

_ORDINALS = {"first": "First", "second": "Second", "third": "Third", "f": "First", "s": "Second", "t": "Third"}
_KINDS = {"dec": "Decl.", "aff": "Aff.", "dep": "Dep."}
_NAME = r"(?! See\b | The\b | In\b | Ex\b | Cf\b | Also\b | But\b | Compare\b | Accord\b ) [A-Z][A-Za-z'’-]+"
_SWORN = r"(?: Decl (?: \. | aration ) | Dec\.(?= \s* ¶ ) | Aff (?: \. | idavit ) | Dep (?: o?\. | osition ) )"
_NUMBERS = r"[0-9]{1,5} (?: : [0-9]{1,2} )? (?: \s? [-–] \s? [0-9]{1,5} (?: : [0-9]{1,2} )? )?"
_PAPER = rf"""
    (?: ECF | Dkt\.? | Doc(?: \. | ket | ument ) | D\.\s?[EI]\. ) (?: \s+ Entry )? \s* (?: No\.? | \# )? \s*
        (?P<entry> [0-9]{{1,4}} (?: - [0-9]{{1,3}} )? )
  | (?: (?P<holder> {_NAME} ) \s+ {_SWORN} ,? \s+ )? (?: Exh?\. | Exhibit ) \s*
        (?P<exhibit> [A-Z]{{1,2}} (?: -[0-9]+ )? | [0-9]{{1,3}} ) \b
  | (?: (?P<ordinal> First | Second | Third ) \s+ )? (?P<amended> Am (?: \. | ended ) \s* )?
        (?P<complaint> Compl (?: \. | aint ) )
  | (?P<initials> [FST] ) AC \b
  | (?P<answer> Answer \b | Ans\. )
  | (?P<witness> {_NAME} ) \s+ (?P<sworn> {_SWORN} ) (?: \s+ Tr\. )?
  | (?P<sworn_first> {_SWORN} ) \s+ of \s+ (?: (?: Dr\. | [A-Z]\. | {_NAME} ) \s+ ){{0,3}} (?P<witness_last> {_NAME} )
  | (?: (?: Hr['’]g | Hearing | Trial ) \s+ )? (?P<transcript> Tr\. | Transcript \b )
  | (?P<stamp> [A-Z]{{2,12}} ) [-_\s]{{0,2}} (?= 0[0-9]{{3}} )
  | (?P<volume> J\.?A\.? | ROA\.? | A\.?R\.? | E\.?R\.? | R\. ) (?= \s* (?: at \s+ )? [0-9] )
  | (?P<filing> Br\. | Mot\. | Opp (?: ['’]n | \. ) | Reply \b | Resp\. | Order \b ) (?= ,? \s+ (?: at \s+ )? [0-9] )"""
_CITATION = re.compile(
    rf"""\b (?= [A-Z] ) (?: {_PAPER} )
         (?: ,? \s* (?P<pin> (?: at \s+ )? (?: ¶¶? | paras?\. ) \s* {_NUMBERS}
                             (?: , \s [0-9]{{1,3}} (?: [-–][0-9]+ )? (?= [.,;)] ) )*
                           | (?: at \s+ (?: pp?\. \s* )? | pp?\. \s* ) {_NUMBERS} (?: , \s {_NUMBERS} (?= [.;)] ) )*
                           | (?<! , \s ) [0-9]{{1,9}} (?! [0-9/] | ,\s[12][0-9]{{3}} ) (?: : [0-9]{{1,2}} )?
                             (?: \s? [-–] \s? [0-9]{{1,9}} (?: : [0-9]{{1,2}} )? )? ) )?""",
    re.VERBOSE,
)
# A word that is written out is a citation only with its page or paragraph.
_IN_PROSE = re.compile(r"(?:aint|Answer|Transcript|aration|idavit|osition)\Z")
_AN_ID = re.compile(r"(?i:i(?:bi)?d)\b")
_ITS_PIN = re.compile(rf"[\s,.]* (?: at \s+ )? (?P<pin> (?: ¶¶? \s* )? {_NUMBERS} )", re.VERBOSE)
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
        key=f"{RECORD}:{_paper(found, pin)}",
        kind=Kind.OTHER,
        jurisdiction=RECORD,
        text=found[0],
        start=found.start(),
        end=found.end(),
        full_start=found.start(),
        full_end=(explained or found).end(),
        pin=re.sub(r"paras?\.", "¶", pin) or None,
    )


def _paper(found: re.Match[str], pin: str) -> str:
    if found["entry"]:
        return f"ECF No. {found['entry']}"
    if found["exhibit"]:
        return f"{found['holder']} Decl., " * bool(found["holder"]) + f"Ex. {found['exhibit']}"
    if found["complaint"] or found["initials"]:
        return complaint(found["ordinal"] or found["initials"], bool(found["amended"] or found["initials"]))
    if witness := found["witness"] or found["witness_last"]:
        return sworn(witness, found["sworn"] or found["sworn_first"])
    if stamp := found["stamp"] or found["volume"]:
        # The stamped pages run through many files.
        return stamped(stamp, int(re.findall("[0-9]+", pin)[0]))
    return "Answer" if found["answer"] else "Tr." if found["transcript"] else found["filing"].replace("’", "'")


def complaint(ordinal: str | None, is_amended: bool) -> str:
    which = f"{_ORDINALS[ordinal.lower()]} " if ordinal else ""
    return f"{which}Am. Compl." if is_amended else "Compl."


def sworn(witness: str, kind: str) -> str:
    return f"{witness.title()} {_KINDS[kind[:3].lower()]}"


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
