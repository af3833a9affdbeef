"""Sections, schedules and regulations, and the Act or instrument that each belongs to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeground.jurisdictions.scanning.antecedents import with_antecedents
from citeground.jurisdictions.scanning.overlaps import apart
from citeground.jurisdictions.scanning.provision_lists import JOIN, MOST_MEMBERS, Member, read_members
from citeground.jurisdictions.uk.hint import AMERICAN_INITIALS
from citeground.jurisdictions.uk.short_titles import UNKNOWN, short_titles
from citeground.jurisdictions.uk.titles import Enactment
from citeground.model.citation import Citation, Form, Kind

_SECTION = r"§§?|[Ss]ections?|[Ss]ecs?\.|[Ss]\.?s\.?|s\.?|S(?:\.|(?=\s))"
_SCHEDULE = r"[Ss]chedules?|[Ss]ch(?:ed)?s?\.?"
_REGULATION = r"[Rr]egulations?|[Rr]egs?\.?|[Aa]rticles?|[Aa]rts?\.?|[Rr]ules?|rr?\.?"
_PARAGRAPH = r"(?:[Pp]aragraphs?|[Pp]aras?\.?|[Rr]ule|Part|Pt\.?)\s*+[A-Z]?[0-9IVX]{1,4}[A-Z]?(?:\(\w{1,4}\)){0,4}"
_UNIT = re.compile(
    rf"""(?<![\w'’.]) (?:
        (?P<section>{_SECTION})
      | (?: (?P<paragraph>{_PARAGRAPH}) (?:,|\s++of|\s++in)? \s++ )?  # para 22 of Sch 36
        (?P<schedule>{_SCHEDULE})
      | (?P<regulation>{_REGULATION})
    ) \s*+ (?=[0-9]|(?P<lettered>[A-Z][0-9]{{1,2}}\b))""",
    re.VERBOSE,
)
_PART = re.compile(r",?\s++(?:[Pp]arts?|Pt\.?)\s*+[0-9IVX]{1,4}\b")  # Schedule 36, Part 3
_AND = re.compile(rf"(?:\s++(?:of|to))?\s*+{JOIN}")  # section 3 of, and Schedule 1 to, the Act
_HEADING = r"\s*+\([^()]{3,120}\)(?=\s++(?:of|to)\s)"  # section 994 (unfair prejudice) of
_LINK = re.compile(
    rf"(?:{_HEADING}|\))?\s*+(?P<comma>,)?\s*+(?P<of>(?:of|to),?\s++)?(?:the\s++(?!same|said|principal))?"
)
_OF_SOMETHING_ELSE = re.compile(r"\s*+(?:(?:of|to)\s++(?:the|this|that|[A-Z])|[A-Z]{2})")
_LEAD_IN = re.compile(r"\b(?:[Tt]he|[Uu]nder|of|Schedule|Part\s+[0-9]+)\s+\Z")
_SENTENCE_END = re.compile(r"[a-z0-9)”][.?!][”\"]?\s++[A-Z“]")
_REACH = 3000
"""How long after an Act a bare "section 5" is taken to be a section of some Act."""


class _Provision(NamedTuple):
    unit: str
    member: Member


def scan_legislation(text: str, full: list[Enactment], is_british: bool, is_american: bool) -> list[Citation]:
    """`full` holds the Acts that the text names in full. `is_british` lets looser forms be read too.

    An American text may cite English law, and still mean its own by a bare section or by initials.
    """
    if is_american and not full:
        return []
    is_british = is_british and not is_american
    reads_untold = bool(full or is_british) and not is_american
    full = apart(full)
    mentions = apart([*full, *short_titles(text, full, not is_american)])
    starting_at = {mention.start: mention for mention in mentions}
    ending_at = {mention.end: mention for mention in mentions}
    attached: set[int] = set()
    holders: dict[str, Enactment | None] = {}
    citations: list[Citation] = []
    named = iter(mention for mention in mentions if mention.address != UNKNOWN)
    last_named, next_named = None, next(named, None)
    for run in _runs(text):
        start, end = run[0].member.start, run[-1].member.end
        while next_named and next_named.end <= start:
            last_named, next_named = next_named, next(named, None)
        if (citations and start < citations[-1].end) or (next_named and next_named.start < end):
            continue
        holder = _holder(text, run, starting_at, ending_at, attached)
        if holder and holder.address != UNKNOWN:
            for provision in run:
                earlier = holders.setdefault(_number(provision), holder)
                if earlier and earlier.address != holder.address:
                    holders[_number(provision)] = None
        if holder and (reads_untold or holder.address != UNKNOWN):
            attached.add(holder.start)
            reads_untold = not is_american
            citations += _provisions(text, run, holder)
        elif reads_untold and last_named and start - last_named.end < _REACH:
            act = _act_of_the_sentence(text, run, last_named, next_named)
            citations += [] if _OF_SOMETHING_ELSE.match(text, end) else _bare_provisions(text, run, holders, act)
    for mention in mentions:
        if mention.start in attached or mention.address == UNKNOWN:
            continue
        initials, _, year = text[mention.start : mention.end].partition(" ")
        # With nothing else to go by, "CA 2006" may be California and a year; "under CA 2006" is not.
        is_led_in = _LEAD_IN.search(text, max(0, mention.start - 20), mention.start)
        if full or is_british or attached or (year and (initials not in AMERICAN_INITIALS or is_led_in)):
            citations.append(_citation(text, mention, "", None, mention.start, mention.end))
    return with_antecedents(citations, act_of=act_of)


def act_of(key: str) -> str:
    """The key without its provision. An instrument's number has a slash of its own: "uk:SI 1998/1833/4"."""
    return "/".join(key.split("/")[: 2 if key.startswith(("uk:SI ", "uk:SSI ")) else 1])


def _runs(text: str) -> Iterator[list[_Provision]]:
    """Each run of provisions that share an Act: "ss 3 and 4 and Sch 1"."""
    position = 0
    while unit := _UNIT.search(text, position):
        run = _listed(text, unit)
        while 0 < len(run) < MOST_MEMBERS and (joint := _AND.match(text, run[-1].member.end)):
            following = _UNIT.match(text, joint.end())
            if not following or not (more := _listed(text, following)):
                break
            run += more
        position = run[-1].member.end if run else unit.end()
        if run:
            yield run


def _listed(text: str, unit: re.Match[str]) -> list[_Provision]:
    if not unit["schedule"]:
        name = "section" if unit["section"] else "regulation"
        return [_Provision(name, member) for member in read_members(text, unit.start(), unit.end())]
    letter = unit["lettered"][0] if unit["lettered"] else ""  # Schedule B1
    members = read_members(text, unit.start(), unit.end() + len(letter))
    if members:
        pin = " ".join(unit["paragraph"].split()) if unit["paragraph"] else members[0].pin
        members[0] = members[0]._replace(number=letter + members[0].number, pin=pin)
        if part := _PART.match(text, members[-1].end):
            members[-1] = members[-1]._replace(end=part.end())
    return [_Provision("schedule", member) for member in members]


def _holder(
    text: str,
    run: list[_Provision],
    starting_at: dict[int, Enactment],
    ending_at: dict[int, Enactment],
    attached: set[int],
) -> Enactment | None:
    start, end = run[0].member.start, run[-1].member.end
    link = _LINK.match(text, end)
    assert link  # Every part of the pattern is optional.
    window = text[max(0, start - 500) : start]
    gap = len(window) - len(window.rstrip().removesuffix("(").rstrip().removesuffix(",").rstrip())
    before, after = ending_at.get(start - gap), starting_at.get(link.end())
    if before and (before.address == UNKNOWN or before.start in attached):
        before = None
    if after and not link["of"] and (after.address == UNKNOWN or link["comma"]) and (before or "the" in link[0]):
        after = None
    if link["of"] and not after and _OF_SOMETHING_ELSE.match(text, end):
        return None
    for holder in (after, before) if link["of"] or not before else (before, after):
        if holder and _can_hold(text, holder, run[0].unit):
            return holder
    return None


def _can_hold(text: str, holder: Enactment, unit: str) -> bool:
    """Acts have sections; instruments have regulations, articles or rules; both have schedules."""
    return unit == "schedule" or (unit == "section") == _is_an_act(text, holder)


def _is_an_act(text: str, holder: Enactment) -> bool:
    if holder.address == UNKNOWN:
        return not text.endswith(("Regulations", "Rules", "Order"), holder.start, holder.end)
    return any(f" {type_} " in holder.address[-30:] for type_ in ("Act", "Measure"))


def _number(provision: _Provision) -> str:
    return ("sch" if provision.unit == "schedule" else "") + provision.member.number.upper()


def _provisions(text: str, run: list[_Provision], holder: Enactment) -> Iterator[Citation]:
    for provision in run:
        member = provision.member
        start = min(member.start, holder.start) if provision is run[0] else member.start
        end = max(member.end, holder.end) if provision is run[-1] else member.end
        yield _citation(text, holder, _number(provision), member.pin, start, end)


def _act_of_the_sentence(
    text: str, run: list[_Provision], last: Enactment, following: Enactment | None
) -> Enactment | None:
    """The Act named earlier in this sentence, unless the sentence goes on to name another."""
    if _SENTENCE_END.search(text, last.end - 1, run[0].member.start + 1):
        return None
    end = run[-1].member.end
    is_rival = following and following.address != last.address and following.start - end < _REACH
    return None if following and is_rival and not _SENTENCE_END.search(text, end, following.start) else last


def _bare_provisions(
    text: str, run: list[_Provision], holders: dict[str, Enactment | None], act: Enactment | None
) -> Iterator[Citation]:
    """A bare section is of the one Act that the text has cited that number from, or else of `act`, if any."""
    for provision in run:
        member = provision.member
        if provision.unit != "regulation":
            holder = holders.get(_number(provision), act)
            if not holder or not _can_hold(text, holder, provision.unit):
                holder = Enactment(UNKNOWN, None, member.start, member.end)
            short = holder._replace(is_short=True)
            yield _citation(text, short, _number(provision), member.pin, member.start, member.end)


def _citation(text: str, holder: Enactment, number: str, pin: str | None, start: int, end: int) -> Citation:
    return Citation(
        key=f"uk:{holder.address}/{number}" if number else f"uk:{holder.address}",
        kind=Kind.STATUTE if _is_an_act(text, holder) else Kind.REGULATION,
        form=Form.SHORT if holder.is_short else Form.FULL,
        jurisdiction="uk",
        text=text[start:end],
        start=start,
        end=end,
        name=holder.title,
        pin=pin,
    )
