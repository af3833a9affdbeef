"""Tell a case's separate opinions apart, where one text holds them all."""

import re
from typing import NamedTuple

from citeground.model.authority import Text, TextKind

# JUSTICE ASH, with whom JUSTICE ELM joins, dissenting.    ASH, Circuit Judge (concurring in part):
_HEADING = re.compile(
    r"""(?P<author> (?: (?: M[Rr][Ss]?\. | The | THE ) \s )? (?: (?i: chief | associate | senior ) \s )?
                    (?i: justice | judge ) \b [^,\n(]{0,40}?
                  | [A-Z][^,\n(]{1,40} (?: , \s [A-Z][^,\n(]{0,30} ){0,2}? ,? \s
                    (?: J | (?i: judge | justice ) | C\.\s?J ) \.? )
        ,? (?: \s \(? (?: with \s )? whom \s [^\n]{3,200}? )? \s \(? (?: (?: further | specially ) \s )?
        (?P<role> (?i: dissenting | concurring )
                  (?: ,? \s (?: in | and | the | part | result | judgment | dissenting | concurring | specially ) )* )
        \)? (?: [.:] | \Z | ,? \s with \s whom \s [^\n]{3,200} \Z )""",
    re.VERBOSE,
)
_ROLE = re.compile("(?:[dD]issent|[cC]oncurr)ing|DISSENTING|CONCURRING")
_LEXIS_HEADING = re.compile(
    r"^(?P<role>Concur|Dissent) by: ?(?P<author>[^\n(]*\w)(?P<part> \(In Part\))?", re.MULTILINE
)
_NOTES = re.compile(r"\n(?:NOTES|Notes|Footnotes|FOOTNOTES):?\n|\n\[[*1]\] ")
_LONGEST_HEADING = 300
_SHORTEST_OPINION = 300


class Section(NamedTuple):
    start: int
    end: int
    kind: TextKind
    author: str | None


def sections(text: Text) -> list[Section]:
    """They cover the body, in order. The footnotes of all come last, and their kind is `OPINION`: not known."""
    if text.kind is TextKind.OPINION:
        return sections_of(text.body, text.author)
    return [Section(0, len(text.body), text.kind, text.author)]


def sections_of(body: str, author: str | None) -> list[Section]:
    starts: dict[int, tuple[TextKind, str | None]] = {}
    for role in _ROLE.finditer(body):
        line = body.rfind("\n", max(0, role.start() - _LONGEST_HEADING), role.start()) + 1
        end = body.find("\n", role.end())
        if line > _SHORTEST_OPINION and (heading := _HEADING.match(body, line, end if end >= 0 else len(body))):
            starts[line] = _kind(heading["role"].lower()), heading["author"].strip(" ,")
    for heading in _LEXIS_HEADING.finditer(body) if " by:" in body else ():
        starts[heading.start()] = (
            _kind(f"{heading['role'].lower()}ing {heading['part'] or ''}".lower()),
            heading["author"],
        )
    if not starts:
        return [Section(0, len(body), TextKind.OPINION, author)]
    if notes := _NOTES.search(body, max(starts)):
        starts[notes.start() + 1] = TextKind.OPINION, None
    starts = {0: (TextKind.MAJORITY, author), **dict(sorted(starts.items()))}
    return [Section(start, end, *starts[start]) for start, end in zip(starts, [*starts, len(body)][1:], strict=True)]


def _kind(role: str) -> TextKind:
    if "dissenting" not in role:
        return TextKind.CONCURRENCE
    return TextKind.CONCURRENCE_IN_PART if "concurring" in role or "in part" in role else TextKind.DISSENT
