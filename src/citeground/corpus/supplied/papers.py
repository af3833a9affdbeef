"""Read a paper of the record: what a brief would call it, and where its pages and paragraphs start."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from citeground.corpus.supplied.downloads import digest_of, file_name
from citeground.corpus.supplied.heads import is_prose
from citeground.corpus.supplied.layout import (
    body_of,
    edge_lines,
    flowed,
    line_opening_numbers,
    rising,
    without_furniture,
)
from citeground.corpus.supplied.transcripts import PageMark, read_margins
from citeground.documents import read_bytes
from citeground.jurisdictions.record import ORDINAL, complaint, stamped, sworn, transcript
from citeground.model.authority import OWN_FILES, Provenance, Text, TextKind
from citeground.model.document import ASIDES, Document
from citeground.model.language import phrase

_HEAD, _LONGEST_TITLE = 5000, 120
_DOCKET_STAMP = re.compile(r"\bCase\b.{0,80}?\bDoc(?:ument|\.)?:? ?#?:? ?([0-9]{1,4}(?:-[0-9]{1,3})?)\b")
_ENTRY = re.compile(
    r"\b(?:ECF|Dkt|Doc(?:ket|ument)?)\W{0,3}(?:No\W{0,2})?0*([0-9]{1,4}(?:-[0-9]{1,3})?)\b|gov\.uscourts\.\w+\.[0-9]+\.([0-9]+\.[0-9]+)",
    re.IGNORECASE,
)
_EXHIBIT = re.compile(r"\b(?i:exhibit|exh?)\b\W{0,3}([A-Za-z]{1,2}(?:-[0-9]+)?|[0-9]{1,3})\b")
_COMPLAINT = re.compile(
    rf"(?:\b(?P<ordinal>{ORDINAL}) )?(?P<amended>\bam(?:ended|\.)? )?"
    r"(?:(?:verified|class action|consol(?:idated|\.)?|and|supplemental) )*(?P<third>third.party )?\bcompl(?:aint)?\b"
    r"|\b(?P<initials>[fst])ac\b",
    re.IGNORECASE,
)
_SWORN = re.compile(r"\b(?P<kind>decl(?:aration)?|aff(?:idavit)?|dep(?:o|osition)?)\b", re.IGNORECASE)
_AFTER_THE_WITNESS = re.compile(r"\b(?:in support|in opposition|iso|re|regarding|taken|on behalf)\b|,", re.IGNORECASE)
_LATER = re.compile(rf"\b(?:supp(?:l|lemental)?|reply|{ORDINAL})\b", re.IGNORECASE)
_SIDE = re.compile(r"\b(?:(?P<plaintiff>pl(?:tf|aintiff)?)|def(?:endant)?)s?\b", re.IGNORECASE)
_FILINGS = {
    "answer": ["Answer"],
    "order": ["Order"],
    "reply": ["Reply"],
    "opposition": ["Opp.", "Opp'n"],
    "response": ["Resp."],
    "motion": ["Mot."],
    "brief": ["Br."],
}
_FILING = re.compile(rf"\b(?:transcript|tr|{'|'.join(_FILINGS)})\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][\w'’-]+")
_PAGE_STAMP = re.compile(
    r"(?P<stamp>[A-Z]{2,12})[-_ ]{0,2}(?P<page>0[0-9]{3,9})"
    r"|(?P<volume>J\.?A|ROA|A\.?R|E\.?R|R)[-. ]{0,2}(?P<number>[0-9]{1,6})"
)
_PAGE_LABEL = re.compile(r"(?:Page |[-–—] ?)?([0-9]{1,5})(?: ?[-–—]| of [0-9]+)?")


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    start: int
    shown: tuple[int, ...] = ()
    """The numbers that it prints, the court's stamp included."""
    counted: int | None = None
    """Its place in the file."""
    stamps: tuple[str, ...] = ()
    """Its Bates number, or its number in an appendix."""

    @property
    def label(self) -> str:
        return str(next(iter(self.shown), self.counted or ""))


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    source: str
    day: date
    digest: str = ""
    names: frozenset[str] = frozenset()
    """Each way to cite it, as in "Ex. A" and "ECF No. 12-1"."""
    body: str = ""
    pages: tuple[Page, ...] = ()
    paragraphs: tuple[tuple[int, int], ...] = ()
    """Where each numbered paragraph starts, with its number."""
    other_numbers: tuple[tuple[int, int], ...] = ()
    """Likewise those out of that series: a counterclaim may start again at 1."""
    trouble: str = ""
    """Why it could not be read, in whole or in part."""

    @property
    def provenance(self) -> Provenance:
        title = phrase("your file {name}", name=file_name(self.source))
        return Provenance(id=OWN_FILES, title=title, origin=self.source, as_of=self.day, may_accuse=False)

    def text(self, key: str) -> Text:
        pages = tuple((page.start, page.label) for page in self.pages)
        return Text(of=key, kind=TextKind.PROVISION, body=self.body, source=self.provenance, pages=pages)


def papers_in(data: bytes, source: str, day: date) -> Iterator[Paper]:
    whole = read_bytes(data, source)
    yield from (_paper(part, day) for part in whole.parts)
    yield from (Paper(source=error.source, day=day, trouble=error.cause) for error in whole.skipped)


def _paper(document: Document, day: date) -> Paper:
    if document.is_unreadable:
        return Paper(source=document.source, day=day, trouble=document.why_unreadable)
    notes = [note for note in document.footnotes if note.label not in ASIDES]
    text, marks = read_margins(body_of(document))
    plain, pages = without_furniture(text), _pages(text, marks)
    automatic = ((each.start, each.number) for each in document.numbered_paragraphs)
    numbers = sorted([*line_opening_numbers(plain), *automatic])
    paragraphs = rising(numbers)
    others = sorted(set(numbers).difference(paragraphs))
    places = sorted({*(page.start for page in pages), *(start for start, _ in (*paragraphs, *others))})
    body, moved = flowed(plain, places, ((start, end) for start, end, _ in marks))
    now_at = dict(zip(places, moved, strict=True))
    pages = [replace(page, start=now_at[page.start]) for page in pages]
    numbered = [(now_at[start], number) for start, number in paragraphs]
    if notes:
        pages.append(Page(start=len(body)))
        numbered += [(len(body), 0)] * bool(numbered)
        body += "".join(f"\n{flowed(document.text[note.start : note.end])[0]}" for note in notes)
    stamps = (stamp for page in pages for stamp in page.stamps)
    return Paper(
        source=document.source,
        day=day,
        digest=digest_of(document),
        names=frozenset([*_names(file_name(document.source), text, plain), *stamps]),
        body=body,
        pages=tuple(pages),
        paragraphs=tuple(numbered),
        other_numbers=tuple((now_at[start], number) for start, number in others),
        trouble=f"some of its pages have no readable text. {document.unreadable_advice}"
        * bool(document.unreadable_pages),
    )


def _pages(text: str, marks: Sequence[PageMark]) -> list[Page]:
    """A transcript may have several of its pages on a sheet, or on none."""
    marked = rising([(start, number) for start, _, number in marks], widest_step=500)
    is_in_the_margin = any(text[start:end].isspace() for start, end, _ in marks[:1])
    if is_in_the_margin or len(marked) > text.count("\f") + 1:
        return [Page(start=start, shown=(number,)) for start, number in marked]
    starts, pages = [0, *(found.end() for found in re.finditer("\f", text))], []
    for counted, (start, (head, foot)) in enumerate(zip(starts, edge_lines(text), strict=True), 1):
        lines = [line for _, line in (*head, *foot)]
        stamps = (_PAGE_STAMP.fullmatch(line) for line in lines)
        pages.append(
            Page(
                start=start,
                shown=tuple(_shown([line for _, line in head], [line for _, line in foot])) if starts[1:] else (),
                counted=counted if starts[1:] else None,
                stamps=tuple(stamped(s["stamp"] or s["volume"], int(s["page"] or s["number"])) for s in stamps if s),
            )
        )
    return pages


def _shown(*edges: Sequence[str]) -> Iterator[int]:
    """A bare number beside its successor is one of a column of line numbers."""
    for edge in edges:
        numbers = Counter(int(found[1]) for line in edge if (found := _PAGE_LABEL.fullmatch(line)))
        yield from (n for n in numbers if numbers[n] > 1 or not (numbers[n + 1] or numbers[n - 1]))
    for line in (line for edge in edges for line in edge if _DOCKET_STAMP.search(line)):
        yield from map(int, re.findall(r"\bPage:? ([0-9]+)", line)[:1])


def _names(file: str, text: str, plain: str) -> Iterator[str]:
    """By the court's stamp, the file's name and the paper's title."""
    if stamp := _DOCKET_STAMP.search(text.partition("\f")[0]):
        yield f"ECF No. {stamp[1]}"
    elif entry := _ENTRY.search(file.replace("_", " ")):
        yield f"ECF No. {entry[1] or entry[2].removesuffix('.0').replace('.', '-')}"
    lines = [" ".join(line.split()).rpartition(") ")[2].strip("#* ") for line in plain[:_HEAD].splitlines()]
    lines = list(filter(None, lines))
    lines = lines[: next((at for at, line in enumerate(lines) if at > 3 and is_prose(line)), len(lines))]
    titles = (
        f"{line} {below}" if _runs_on(line, below) else line
        for line, below in zip(lines, [*lines[1:], ""], strict=False)
        if len(line) < _LONGEST_TITLE and (line.isupper() or line.replace(" of ", " ").istitle())
    )
    named = re.sub(
        r"(?<=[a-z])(?<!Mc)(?<!Mac)(?<!\b[DL][aei])(?=[A-Z])|_|(?<![A-Z])-|-(?![0-9])",
        " ",
        file.rpartition(".")[0] or file,
    )
    by_title = [names for title in titles if (names := _called(title))]
    by_name = _called(named)
    # A slip sheet has the exhibit's letter, and the next page its title.
    by_title = by_title[: 1 + any(name.startswith("Ex. ") for names in by_title[:1] for name in names)]
    own = [name for names in by_title for name in names]
    yield from own
    # A file that is named "complaint" may be the amended one.
    yield from (name for name in by_name if "Compl" not in name or not any("Compl" in each for each in own))


def _runs_on(line: str, below: str) -> bool:
    is_in_the_name = _SWORN.search(line) and not _AFTER_THE_WITNESS.search(line)
    return line.upper().endswith((" OF", "AMENDED")) or bool(is_in_the_name and re.fullmatch(r"[A-Z .,'’-]+", below))


def _called(title: str) -> list[str]:
    """A paper that says which side's it is has its names with that side too."""
    names, side = _kinds(title), _SIDE.search(title)
    kind = _EXHIBIT.search(title) or _FILING.search(title)
    if not side or not kind or side.start() > kind.start():
        return names
    return names + [f"{'Pl.' if side['plaintiff'] else 'Def.'} {name}" for name in names]


def _kinds(title: str) -> list[str]:
    """Only the first kind of paper in a title is its own: "Answer to the Complaint"."""
    names = [f"Ex. {exhibit[1].upper()}"] if (exhibit := _EXHIBIT.search(title)) else []
    kinds = (pattern.search(title) for pattern in (_COMPLAINT, _SWORN, _FILING))
    if not (first := min(filter(None, kinds), key=re.Match.start, default=None)):
        return names
    if exhibit and re.search(r"\bto\b", title[exhibit.end() : first.start()], re.IGNORECASE):
        return names
    if first[0].lower() == "transcript" or re.match(r"(?i)reply (?:\w+ )?(?:decl|aff)", title[first.start() :]):
        first = _SWORN.search(title) or first
    if first[0].lower() in ("transcript", "tr"):
        own = [transcript(word) for word in _WORD.findall(title)]
        usual = ["Hearing Tr.", "Trial Tr."]
        return [*names, "Tr.", *own, *(usual if set(usual).isdisjoint(own) else ())]
    if first.re is _FILING:
        return names + _FILINGS[first[0].lower()]
    if first.re is _COMPLAINT:
        is_amended = bool(first["amended"] or first["initials"])
        ordinal = first["ordinal"] or first["initials"] or "first"
        return [*names, *(complaint(each, is_amended, bool(first["third"])) for each in (ordinal, None))]
    who = _AFTER_THE_WITNESS.split(_SWORN.sub("", _EXHIBIT.sub("", title)))[0]
    words = _WORD.findall(who)
    names += [sworn(word, first["kind"], later) for word in words for later in _LATER.findall(who) or [None]]
    return names + ["Tr.", *map(transcript, words)] * first["kind"].lower().startswith("dep")
