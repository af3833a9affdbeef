"""Part a downloaded decision into the editors' matter, the court's opinion and each separate opinion."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from citeground.corpus.opinions import Section, sections_of
from citeground.corpus.sources.own_tables.texts import Wording, footnote_starts
from citeground.corpus.supplied.layout import Span, flowed, label_at, without_furniture
from citeground.corpus.supplied.pagination import pagination
from citeground.corpus.supplied.splitting import Piece
from citeground.model.authority import TextKind

_EDITORIAL = re.compile(
    r"""^ (?: Synopsis | SYNOPSIS | West \s Headnotes | Syllabus | SYLLABUS | SUMMARY \*{0,2} $ | HEADNOTES
            | Core \s Terms | Case \s Summary | (?: LexisNexis \S* \s )? Headnotes | Held: )""",
    re.VERBOSE | re.MULTILINE,
)
# JUSTICE ASH delivered the opinion of the Court.    PER CURIAM.    ASH, Circuit Judge:    ASH, J.
_OPENING = re.compile(
    r"""(?: ^ | (?<= [.\]] [ ] ) )
          (?P<justice> (?i: (?: mr\. \s )? (?: chief \s )? justice ) \s [A-Z][\w'’]+ (?: \s [A-Z]+ )? )
          \s (?: delivered \s the \s opinion | announced \s the \s judgment )
      | ^ (?: OPINION \s | Opinion \s )?
        (?: (?: PER \s CURIAM | Per \s Curiam ) (?= [.:*] | $ )
          | (?P<judge> (?! Before | BEFORE | Hon ) [A-Z][\w.'’-]* (?: ,? [ ] [A-Z][\w.'’-]* ){0,4}? ) , [ ]
            (?: (?i: chief | senior | presiding | united \s states | u\.s\. | circuit | district | magistrate
                   | bankruptcy | associate ) [ ] ){0,4} (?: (?i: judge | justice ) | (?: [CP]\.\s? )? J (?= \. ) )
            (?: \.? $ | [.:] (?= [ *⁰¹²³⁴-⁹] [^a-z] | [*⁰¹²³⁴-⁹]* $ ) ) )""",
    re.VERBOSE | re.MULTILINE,
)
_ITS_HEADING = re.compile(r"^(?:Opinion|OPINION)$", re.MULTILINE)
_COUNSEL = re.compile(r"^(?:Attorneys and Law Firms|COUNSEL|Counsel:|Opinion by:)", re.MULTILINE)
_ALL_CITATIONS = re.compile(r"^All Citations\s+(?P<cited>.+(?:\n(?!Footnotes)\S.*[0-9])?)", re.MULTILINE)
_HEADNOTES = re.compile(r"West Headnotes \(([0-9]+)\)")
_HEADNOTE_NUMBER = re.compile(r"\[([0-9]{1,3})\]")
_LEXIS_HEADNOTE = re.compile(r"\b(?:HN[0-9]{1,3}|CA\([0-9]{1,3}[a-z]?\))(?:\[[^\]\w]{0,3}\])?")
_SHORTEST_OPINION, _LONGEST_CAPTION = 200, 8000


class Parted(NamedTuple):
    texts: list[Wording]
    paged_by: str | None
    last_mark: int | None


def other_citations(text: str) -> str:
    """What Westlaw lists at the end of a case."""
    found = _ALL_CITATIONS.search(text) if "All Citations" in text else None
    return " ".join(found["cited"].split()) if found else ""


def parted(piece: Piece, addresses: Sequence[str]) -> Parted:
    plain = without_furniture(piece.text)
    pages = pagination(piece.text, plain, addresses)
    anchors = [anchor for anchor, _ in piece.notes if anchor is not None]
    places = sorted({*anchors, *(start for start, _ in pages.starts)})
    body, moved = flowed(plain, places, [*pages.marks, *_editors_marks(piece.text)])
    now_at = dict(zip(places, moved, strict=True))
    marks = list({now_at[start]: str(page) for start, page in pages.starts}.items())
    if marks and not piece.notes and "\f" not in piece.text:
        marks = sorted([*marks, *((start, "") for start in footnote_starts(body, marks[-1][0]))])
    sections = _sections(body, piece.text)
    notes: list[list[tuple[str, str]]] = [[] for _ in sections]
    for anchor, words in piece.notes:
        at = len(body) if anchor is None else now_at[anchor]
        owner = max(0, bisect_right(sections, at, key=lambda section: section.start) - 1)
        notes[owner].append((label_at(marks, at) if anchor is not None else "", words))
    texts = [_wording(body, marks, section, own) for section, own in zip(sections, notes, strict=True)]
    return Parted([text for text in texts if text.body], pages.key, pages.starts[-1][1] if pages.starts else None)


def _editors_marks(text: str) -> list[Span]:
    """The numbers of headnotes, which are set into the court's words, and the list of citations under them."""
    count = int(found[1]) if (found := _HEADNOTES.search(text)) else 0
    spans = [each.span() for each in (_HEADNOTE_NUMBER.finditer(text) if count else ()) if int(each[1]) <= count]
    spans += (each.span() for each in (_LEXIS_HEADNOTE.finditer(text) if "HN" in text or "CA(" in text else ()))
    return spans + [each.span() for each in (_ALL_CITATIONS.finditer(text) if "All Citations" in text else ())]


def _sections(body: str, printed: str) -> list[Section]:
    # The word "Syllabus" may have gone with the running heads.
    start, author = _opening(body, bool(_EDITORIAL.search(printed, 0, _LONGEST_CAPTION)))
    own = sections_of(body[start:], author)
    head = [Section(0, start, TextKind.HEAD_MATTER, None)] * bool(start)
    return head + [each._replace(start=each.start + start, end=each.end + start) for each in own]


def _opening(body: str, has_editorial: bool) -> tuple[int, str | None]:
    """Where the court's own words start. With no editors' matter above it, a judge's name far down is a signature."""
    editorial = _EDITORIAL.search(body, 0, _LONGEST_CAPTION)
    start, end = editorial.end() if editorial else 0, len(body) if has_editorial else _LONGEST_CAPTION
    counsel = _COUNSEL.search(body, start, end)
    heading = _ITS_HEADING.search(body, counsel.end(), end) if counsel else None
    opening = _OPENING.search(body, heading.start() if heading else start, min(end, len(body) - _SHORTEST_OPINION))
    if opening and not (heading and opening.start() - heading.end() > _SHORTEST_OPINION):
        return opening.start(), opening["justice"] or opening["judge"]
    found = heading or (counsel if has_editorial else None)
    return found.start() if found else 0, None


def _wording(
    body: str, marks: Sequence[tuple[int, str]], section: Section, notes: Sequence[tuple[str, str]]
) -> Wording:
    """An opinion's footnotes follow it, each on the page of its mark."""
    start, end = section.start, section.end
    text, pages = body[start:end].strip(), {at - start: label for at, label in marks if start <= at < end}
    if marks and start >= marks[0][0]:
        pages.setdefault(0, label_at(marks, start))
    for page, words in notes:
        # The rest of a note that ran on from the page before.
        text += " " if words.lstrip()[:1].islower() else "\n"
        pages |= {len(text): page} if marks else {}
        text += flowed(words)[0].replace("\n", " ")
    return Wording(section.kind, section.author, text, tuple(sorted(pages.items())))
