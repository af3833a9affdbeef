"""Read which decision a file is from its own head and running heads, and never from what it cites."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from citeground.corpus.sources.own_tables.citing import citations_in
from citeground.corpus.supplied.captions import captions_in
from citeground.corpus.supplied.layout import edge_lines
from citeground.jurisdictions.forums import forum_in_caption
from citeground.jurisdictions.registry import countries, judiciary, jurisdiction
from citeground.jurisdictions.us.dockets import dockets_in
from citeground.model.citation import Citation, Kind
from citeground.model.dates import ENGLISH_DAY, english_day

_LONGEST_HEAD, _MOST_LINES = 9000, 90
_MARGIN = re.compile(r"\A[\s#*_>=]+|[\s*_=]+\Z")
_PROSE_WORD = re.compile(r"(?<![\w@./-])[a-z]{2,}(?![\w@/-])")
_PROSE_FROM_WORDS = 7
# Editors' matter, counsel and the decisions above and below all cite other cases.
_ENDS_THE_HEAD = re.compile(
    r"""(?: Synopsis | SYNOPSIS | West \s Headnotes | SUMMARY | HEADNOTES | Core \s Terms | Case \s Summary | Held:
          | Attorneys \s and \s Law \s Firms | (?: Subsequent | Prior ) \s History | Counsel: | TABLE \s OF \s )""",
    re.VERBOSE,
)
_THE_COURT_BELOW = re.compile(
    r"\b(?:appeal(?:ed)? from|certiorari to|remand from|error to|review (?:of|from|pursuant))\b", re.IGNORECASE
)
_NAMES_A_COURT = re.compile(r"(?:[A-Z][\w.'’]*,? |(?:of|the|for) )*(?:Courts?|COURT|Tribunal|TRIBUNAL)\b")
_AFTER_THE_DOCKET = re.compile(
    r"\b(?:(?:D\.? ?C\.?|USDC|Agency|Trial Court|Super\. Ct\.) (?:Case )?Nos?|Argued|Decided|Filed)\b"
)
_STAMP = re.compile(r"\bCase:? .*\bDoc")
_DECIDED = re.compile(
    rf"""(?: \b (?P<label> Decided | DECIDED | Filed | FILED | Signed | Entered | Dated? | DATED? )
             [:\s]+ (?: on \s )? )?
         {ENGLISH_DAY} (?: ,\s (?P<after> Decided | Filed ) )?""",
    re.VERBOSE,
)
_BESIDE_A_CITATION = re.compile(
    r"Neutral Citation(?: Number)?|Cite as|Not Reported in [\w. ]+"
    r"|\((?:Mem|Table|(?:[^()]+ )?[12][0-9]{3})\)|[\s*;:,.()]"
)
_CITE_AS = re.compile(r"Cite as:? (?P<volume>[0-9]+ U\. ?S\.) (?P<page>[0-9]+|_+) \((?P<year>[0-9]{4})\)")
# The U.S. Reports print the volume on the left-hand page, and the case's first page on the right.
_SECTION = r"(?:Syllabus|Opinion of .{3,30}|Per Curiam|.{3,30} J\., \w+)\.?"
_VOLUME_ON_THE_LEFT = re.compile(rf"{_SECTION} (?P<volume>[0-9]+ U\. ?S\.)")
_PAGE_ON_THE_RIGHT = re.compile(rf"(?P<page>[0-9]+) {_SECTION}")
_A_PARTYS_PAPER = re.compile(
    r"""(?: [A-Z][A-Z'’-]+ \s ){0,4} (?: BRIEF | COMPLAINT | MOTION | OPPOSITION | DECLARATION | AFFIDAVIT | REPLY
                                       | MEMORANDUM \s (?: OF \s (?: LAW | POINTS ) | IN \s ) | \[?PROPOSED ) \b""",
    re.VERBOSE,
)
_A_COURTS_PAPER = re.compile(r"(?:[A-Z&]+ ){0,3}(?:OPINION|ORDER|DECISION|RULING|JUDGMENT|RECOMMENDATION)\b")


@dataclass(frozen=True, slots=True, kw_only=True)
class Head:
    """What a decision prints of itself."""

    addresses: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    court: str | None = None
    dockets: tuple[str, ...] = ()
    days: tuple[date, ...] = ()
    """When it was decided, signed or filed."""
    year: int | None = None
    names_a_court: bool = False

    @property
    def is_a_decisions(self) -> bool:
        """Anyone's notes can have a case's name and citation for a title."""
        return bool(self.names and self.names_a_court and (self.addresses or (self.dockets and self.court)))


def head_of(text: str) -> Head:
    lines = head_lines(text)
    running = [line for top, _ in edge_lines(text) for _, line in top] if "\f" in text else []
    own = list(_own_citations(lines))
    in_running_heads, year = _in_running_heads(running)
    addresses = tuple(dict.fromkeys([*(k for c in own for k in (c.key, *c.parallel) if k), *in_running_heads]))
    names = [*captions_in(lines), *(c.name for c in own if c.name)]
    if in_running_heads or (names and _CITE_AS.search(text, 0, _LONGEST_HEAD)):
        names += captions_in(_repeated(running))
    at = next((index for index, line in enumerate(lines) if _is_a_court(line)), None)
    court = _court(lines, at) or next(filter(None, map(_court_of, own)), None)
    days = _days(lines, text.partition("\f")[0])
    if _is_a_partys_paper(lines):
        return Head()
    return Head(
        addresses=addresses,
        names=tuple(dict.fromkeys(names)),
        court="scotus" if in_running_heads or year else court,
        dockets=_dockets(lines),
        days=days,
        year=next((day.year for day in days), None) or year or next((c.year for c in own if c.year), None),
        names_a_court=at is not None or bool(in_running_heads),
    )


def head_lines(text: str) -> list[str]:
    """Those above the editors' matter and the opinion. A court's notice may stand above the caption."""
    lines: list[str] = []
    prose = 0
    for written in text[:_LONGEST_HEAD].replace("\f", "\n").splitlines():
        line = _MARGIN.sub("", " ".join(written.split()))
        if not line or line.isdecimal():
            continue
        prose = prose + 1 if is_prose(line) else 0
        is_past_it = (prose > 2 or len(line) > 400) and any(captions_in(lines))
        if is_past_it or _ENDS_THE_HEAD.match(line) or len(lines) >= _MOST_LINES:
            break
        lines.append(line)
    return lines


def is_prose(line: str) -> bool:
    return len(_PROSE_WORD.findall(line)) >= _PROSE_FROM_WORDS


def lone_citations(line: str) -> list[Citation]:
    """The citations of a line that has nothing else."""
    if len(line) > 300 or is_prose(line) or not any(map(str.isdecimal, line)):
        return []
    found, rest = citations_in(line.replace("*", " "), date.today()), line
    for citation in reversed(found):
        start = citation.start if citation.full_start is None else citation.full_start
        rest = f"{rest[:start]} {rest[max(citation.end, citation.full_end or 0) :]}"
    is_cited = any(each.signal or each.pin or each.history or each.parentheticals[1:] for each in found)
    return [] if is_cited or _BESIDE_A_CITATION.sub("", rest) else found


def _own_citations(lines: Sequence[str]) -> Iterator[Citation]:
    """Those that stand alone in the head, above any prose and any word of the court below."""
    names: set[str] = set()
    for line in lines:
        if is_prose(line) or _THE_COURT_BELOW.search(line):
            return
        for citation in lone_citations(line):
            names.update(filter(None, [citation.name]))
            if len(names) > 1:
                return
            if citation.kind is Kind.CASE and not citation.docket:
                yield citation


def _in_running_heads(lines: Sequence[str]) -> tuple[list[str], int | None]:
    """The address in the U.S. Reports, and the year. A slip opinion leaves the page blank."""
    for line in lines:
        if found := _CITE_AS.search(line):
            return _keys(f"{found['volume']} {found['page']}") if found["page"].isdecimal() else [], int(found["year"])
    volumes = Counter(found["volume"] for line in lines if (found := _VOLUME_ON_THE_LEFT.fullmatch(line)))
    pages = Counter(found["page"] for line in lines if (found := _PAGE_ON_THE_RIGHT.fullmatch(line)))
    if not volumes or not pages:
        return [], None
    return _keys(f"{volumes.most_common(1)[0][0]} {pages.most_common(1)[0][0]}"), None


def _keys(address: str) -> list[str]:
    return [citation.key for citation in citations_in(address, date.today()) if citation.key]


def _repeated(lines: Sequence[str]) -> list[str]:
    counts = Counter(line.strip(" 0123456789") for line in lines)
    return [line for line, count in counts.items() if count > 1 and " v. " in line and line[:3].isupper()][:1]


def _is_a_court(line: str) -> bool:
    is_named = _NAMES_A_COURT.match(line.removeprefix("In the ")) and not _THE_COURT_BELOW.search(line)
    return bool(is_named) and not is_prose(line) and " v. " not in line


def _court(lines: Sequence[str], at: int | None) -> str | None:
    if at is None:
        return None
    if (forum := forum_in_caption("\n".join(lines))) and forum.court:
        return forum.court
    for length in (2, 1):
        title = " ".join(lines[at : at + length]).rstrip(".").replace("of United States", "of the United States")
        found = [forum for code in countries() for forum in judiciary(code).named(title[:200])]
        if len(found) == 1 and found[0].court:
            return found[0].court
    return None


def _court_of(citation: Citation) -> str | None:
    return jurisdiction(citation.jurisdiction).court_in_address(citation)


def _dockets(lines: Sequence[str]) -> tuple[str, ...]:
    """The first that is given is the court's own, and the rest are those of the courts below."""
    for line in lines:
        own = _AFTER_THE_DOCKET.split(line)[0].replace("–", "-")
        if not is_prose(line) and not _STAMP.search(line) and (found := list(dockets_in(own))):
            if lone_citations(line):
                continue
            listed = re.findall(r"(?<=, )[0-9]+-[0-9]+", own)
            return tuple(dict.fromkeys([*found, *(core for each in listed for core in dockets_in(f"No. {each}"))]))
    return ()


def _days(lines: Sequence[str], first_page: str) -> tuple[date, ...]:
    """The days that are labelled as the decision's; or else one that stands alone, or the clerk's stamp."""
    head = "\n".join(lines)
    labelled = [found for found in _DECIDED.finditer(head) if found["label"] or found["after"]]
    alone = (found for line in lines if (found := _DECIDED.fullmatch(line.strip("[].|"))))
    stamped = (found for found in _DECIDED.finditer(first_page[:_LONGEST_HEAD]) if found["label"] in ("Filed", "FILED"))
    labelled.sort(key=lambda found: (found["label"] or found["after"]).lower() != "decided")
    return tuple(dict.fromkeys(filter(None, map(english_day, labelled or list(alone)[:1] or list(stamped)[:1]))))


def _is_a_partys_paper(lines: Sequence[str]) -> bool:
    """A brief has the same caption as the opinion that answers it."""
    for line in lines:
        if _A_COURTS_PAPER.match(line):
            return False
        if _A_PARTYS_PAPER.match(line):
            return True
    return False
