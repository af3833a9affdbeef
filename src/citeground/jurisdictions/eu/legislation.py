"""Articles, and the act or treaty that each belongs to."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from citeground.jurisdictions.eu.names import BY_NAME, CHARTER, NAMED_ACTS, any_of
from citeground.jurisdictions.eu.numbered_acts import AUTHORS, TYPES, UNKNOWN, NumberedAct, numbered_acts
from citeground.jurisdictions.scanning.antecedents import with_antecedents
from citeground.jurisdictions.scanning.provision_lists import JOIN, MOST_MEMBERS, Member, read_members
from citeground.model.citation import Citation, Form, Kind

_REACH = 1500
"""How far back "that Directive" may point, and how long a text is taken to stay on EU law."""
_MOST_DEFINITIONS = 100

_WORD = r"[Aa]rt(?<=\b...)(?:icles?|s?\.?)\s*+(?=[0-9])"  # Articles, Art., art
_ARTICLE = re.compile(_WORD)
_POINTS_OF = (  # points (a) and (b) of; the second subparagraph of
    r"(?:(?:points?|paragraphs?)\s[\s(),0-9a-z]{1,40}?(?<=[0-9)])|the\s++\w++\s++(?:sub)?paragraph)\s++of\s++"
)
_ANOTHER_ARTICLE = re.compile(rf"\s*+{JOIN}(?:(?:in|to)\s++)?(?:{_POINTS_OF})?(?P<word>{_WORD})")
_AND_ANNEX = r"of,?\s++and\s++Annex(?:es)?\s[\w\s,]{1,40}?\sto,?"  # of, and Annex II to,
_HEADING = r"\s*+\([A-Za-z][a-z]{2}[^()]{0,120}\)(?=\s++(?:of\s|[A-Z]{3}))"  # (Right to erasure)
_OTHER_SUBDIVISIONS = (  # the ".c" of "5.1.c"; "Abs. 1 lit. f"
    r"\.[a-z]\b\)?|(?:\s++(?:Abs\.|Satz|S\.|Nr\.|[Nn]o\.?|lit\.|Buchst\.)\s*+(?:[0-9]{1,2}|[a-z])\b\)?){1,4}"
)
_LINK = re.compile(
    rf"""(?:{_OTHER_SUBDIVISIONS})? (?:{_HEADING})?
    \s*+ (?P<comma>,)? \s*+ (?P<bracket>\()? (?P<of> (?:{_AND_ANNEX}|of) \s++ )?
    (?P<the> [Tt]he \s++ )? (?P<eu> (?:EU(?:['’]s)?|European) \s++ )?""",
    re.VERBOSE,
)
_NAME = re.compile(
    rf"(?:{any_of(BY_NAME)})(?![\w-]|(?<=EC)\s++[0-9]++/|(?<=Act)\s++(?:of\s++)?(?:19|20)[0-9][0-9](?![/0-9]))"
)
_TYPE = r"(?:(?:Delegated|Implementing|Framework)\s++)?(?P<type>Regulation|Directive|Decision|Treaty|Charter)"
_POINTER = re.compile(
    rf"(?:(?P<which>that|this|said|same)\s++)?{_TYPE}\b"
    r"(?![^\S\n]++(?:(?:of|on|for)\s++(?:the\s++)?)?(?:[A-Z0-9]|\(E))"
)
_LOWER_POINTER = re.compile(r"(?P<which>that|said|same)\s++(?P<type>regulation|directive|decision)\b")
_UNLISTED_NAME = re.compile(  # AI Liability Directive
    r"(?!UK\b|United\s)(?:[A-Z][\w-]{0,30}+\s++(?:(?:and|of|on)\s++)?){1,6}?(?P<type>Directive|Regulation)\b(?!\s*+[(0-9N][E0-9o])"
)
_NEXT_NUMBER = re.compile(rf"\s*+{JOIN}(?=[0-9])")
_DRAFT = re.compile(r"\s++(?:[Pp]roposal|[Dd]raft|Bill)\b")
_NOT_THE_EUS = re.compile(
    r"""\(? (?: [Pp]roposed | [Dd]raft | Swiss | Korean? | Chinese | Brazilian | Canadian | Japanese | Colorado
      | (?: UK | Britain | Switzerland | Korea | China | Brazil | Canada | Japan | Colorado ) ['’]s )""",
    re.VERBOSE,
)
"""Before an act's name: a draft or a namesake, whose articles differ."""
_AUTHORS = re.compile(rf"{AUTHORS}\Z")
_THEREOF = re.compile(r"\s*+,?\s*+thereof\b")
_ANOTHER_INSTRUMENT = re.compile(
    r"\s*+,?\s*+(?:of\b|(?:Data\s++Protection\s++)?Working\s++Party|§|[Ss]ec|\(?[A-Z][A-Za-z]*[A-Z]|[A-Z]\.)"
)
_ANOTHER_ACT = re.compile(r"(?<!his\s)(?<!hat\s)(?:Regulation|Directive|Decision|Convention|Treaty|Act)\b")
_DEFINITION = re.compile(
    r"""[^.;]{0,300}? \( \s*+ (?:hereinafter\s++)? (?:the\s++)? [‘'"“] (?:the\s++)?  # ('the VAT Directive')
    (?P<name> [A-Z][\w\s-]{1,60} ) [’'"”] \s*+ \)""",
    re.VERBOSE,
)
_SPEAKS_OF_THE_EU = re.compile(r"\bEU\b|\bUnion\b|TFEU|Directive|Member\s++State")
_ANOTHER_CHARTER = re.compile(r"(?:UN|Nations|Social|Canadian|Energy)\s++Charter|Charter\s++of\s++(?!Fund)")
_LONGEST_NAME = 9


class _Holder(NamedTuple):
    """The act that a run of articles belongs to, and the span of the words that say so."""

    celex: str
    form: Form
    start: int
    end: int


def scan_legislation(text: str) -> list[Citation]:
    return with_antecedents(_Reader(text).citations(), act_of=lambda key: key.partition("/")[0])


class _Reader:
    """Reads one text from start to end, remembering which acts it has named."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._acts = list(numbered_acts(text)) if "/" in text else []
        self._act_at = {act.start: act for act in self._acts}
        self._act_ending_at = {act.end: act for act in self._acts}
        self._attached: set[int] = set()
        self._subjects = [act for act in self._acts if not act.in_a_title]
        self._last_named: _Holder | None = None
        self._is_spelt_out: dict[str, bool] = {}

    def citations(self) -> list[Citation]:
        floor = 0
        found: list[Citation] = []
        while word := _ARTICLE.search(self._text, floor):
            members = self._members(word)
            holder = self._holder(floor, members) if members else None
            floor = members[-1].end if members else word.end()
            while holder:
                floor = max(floor, holder.end)
                if self._is_a_uk_insertion(members):
                    holder = holder._replace(celex=UNKNOWN)
                found += self._articles(members, holder)
                if holder.celex != UNKNOWN:
                    self._last_named = holder
                members, holder = self._without_article_word(floor)
        for act in self._acts:
            if act.start not in self._attached:
                found.append(self._citation(act.celex, "", Form.FULL, act.start, act.end, None))
        return found

    def _members(self, word: re.Match[str]) -> list[Member]:
        members = read_members(self._text, word.start(), word.end())
        while 0 < len(members) < MOST_MEMBERS and (more := _ANOTHER_ARTICLE.match(self._text, members[-1].end)):
            following = read_members(self._text, more.start("word"), more.end())
            if not following:
                break
            members += following
        return members

    def _without_article_word(self, position: int) -> tuple[list[Member], _Holder | None]:
        """The second half of "Articles 101 TFEU and 102 TFEU", as the Court writes it."""
        joint = _NEXT_NUMBER.match(self._text, position)
        members = read_members(self._text, joint.end(), joint.end()) if joint else []
        link = _LINK.match(self._text, members[-1].end) if members else None
        holder = self._named_after(link) if link and not link["comma"] and not link["bracket"] else None
        is_an_article = holder and _type(holder.celex) == "Treaty" and len(members[0].number) < 4
        return members, holder if is_an_article else None

    def _is_a_uk_insertion(self, members: list[Member]) -> bool:
        """The UK letters its inserted articles in capitals, and its lawyers often drop the "UK" of "UK GDPR"."""
        return any(member.number[-1].isupper() for member in members) and self._speaks_of_the_uk_gdpr

    def _holder(self, floor: int, members: list[Member]) -> _Holder | None:
        start, end = members[0].start, members[-1].end
        link = _LINK.match(self._text, end)
        assert link  # Every part of the pattern is optional.
        after = self._named_after(link)
        if after and not (link["comma"] and not link["of"]):
            return self._attach(after)
        if link["of"] or _THEREOF.match(self._text, end):
            return self._pointed_to(start, link)
        # "Article 5, Regulation 1/2003" is one citation, but "Article 5, the GDPR requires" need not be.
        holder = self._named_before(floor, start) or (None if link["the"] else after)
        return self._attach(holder) if holder else self._untold(start, end)

    def _attach(self, holder: _Holder) -> _Holder:
        self._attached.add(holder.start)
        return holder

    def _named_after(self, link: re.Match[str]) -> _Holder | None:
        for position in (link.start("eu"), link.end()) if link["eu"] else (link.end(),):
            if act := self._act_at.get(position):
                return _Holder(act.celex, Form.FULL, act.start, act.end)
            if holder := self._name_at(position):
                return holder._replace(celex=UNKNOWN) if _DRAFT.match(self._text, holder.end) else holder
        return None

    def _name_at(self, position: int) -> _Holder | None:
        name = _NAME.match(self._text, position)
        defined = self._defined_name.match(self._text, position) if self._definitions else None
        if defined and not (name and name.end() >= defined.end()):
            return _Holder(self._definitions[_collapsed(defined[0])], Form.SHORT, *defined.span())
        if not name:
            return None
        written = _collapsed(name[0])
        if written in self._definitions:
            return _Holder(self._definitions[written], Form.SHORT, *name.span())
        act = BY_NAME[written]
        is_clear = written in act.names or self._spells_out(act.celex)
        return _Holder(act.celex, Form.FULL, *name.span()) if is_clear else None

    def _spells_out(self, celex: str) -> bool:
        if celex not in self._is_spelt_out:
            is_named = re.search(any_of(NAMED_ACTS[celex].names), self._text)
            self._is_spelt_out[celex] = bool(is_named) or any(act.celex == celex for act in self._acts)
        return self._is_spelt_out[celex]

    def _named_before(self, floor: int, start: int) -> _Holder | None:
        """The act in "GDPR Art. 17" or "Directive 95/46/EC, Article 7"."""
        floor = max(floor, start - _REACH)
        before = self._text[floor:start].rstrip().removesuffix("(").rstrip().removesuffix(",").rstrip()
        before = before.removesuffix("'s").removesuffix("’s")
        if before.endswith("Council") and (authors := _AUTHORS.search(before)):
            before = before[: authors.start()].rstrip()
        end = position = floor + len(before)
        if (act := self._act_ending_at.get(end)) and act.start >= floor:
            return _Holder(act.celex, Form.FULL, act.start, act.end)
        found = None
        for word in reversed(before.rsplit(None, _LONGEST_NAME)[-_LONGEST_NAME:]):
            position = self._text.rfind(word, floor, position)
            if word.lstrip("(") == "UK":
                return None  # The UK GDPR and its like have been amended apart from the EU's.
            if found and _NOT_THE_EUS.fullmatch(word):
                is_beside = not self._text[position + len(word) : found.start].strip()
                return found._replace(celex=UNKNOWN) if is_beside else found
            holder = self._name_at(position + word.startswith("("))
            if holder and holder.end == end:
                found = holder
            elif found and not word[0].islower():
                break
        return found

    def _pointed_to(self, start: int, link: re.Match[str]) -> _Holder | None:
        """The act meant by "of that Directive", "of the Charter" or "thereof"."""
        if thereof := _THEREOF.match(self._text, link.start()):
            celex = self._nearest(start, "")
            return _Holder(celex, Form.SHORT, *thereof.span()) if celex else None
        pointer = _POINTER.match(self._text, link.end()) or _LOWER_POINTER.match(self._text, link.end())
        if not pointer:
            return self._unlisted(link)
        if not (pointer["which"] or link["the"]):
            return None
        type_ = pointer["type"].capitalize()
        if type_ in ("Charter", "Treaty", "Decision") and not self._speaks_of_the_eu:
            return None
        if type_ == "Charter":
            charter = UNKNOWN if self._may_mean_the_un_charter else CHARTER
            return _Holder(charter, Form.FULL, *pointer.span()) if self._means_the_eu_charter else None
        if pointer["which"] == "this" or type_ == "Treaty":
            celex = None
        elif pointer["which"]:
            celex = self._nearest(start, type_)
        else:
            celex = self._only.get(type_)
        return _Holder(celex or UNKNOWN, Form.SHORT, *pointer.span())

    def _unlisted(self, link: re.Match[str]) -> _Holder | None:
        """An act whose name is in no table may be invented, so it is reported as one that cannot be told."""
        name = _UNLISTED_NAME.match(self._text, link.end()) if link["the"] else None
        is_european = name and (name["type"] == "Directive" or link["eu"] or self._speaks_of_the_eu)
        return _Holder(UNKNOWN, Form.FULL, *name.span()) if name and is_european else None

    def _nearest(self, start: int, type_: str) -> str | None:
        """The last act of this type, unless the text has since named an act that we cannot place."""
        index = bisect_left(self._subjects, start, key=lambda act: act.start)
        earlier: list[NumberedAct | _Holder] = [*self._subjects[max(0, index - 8) : index]]
        if self._last_named:
            earlier.append(self._last_named)
        fitting = [act for act in earlier if _type(act.celex).endswith(type_) and start - act.end < _REACH]
        if not fitting:
            return None
        act = max(fitting, key=lambda act: act.end)
        since = self._text[act.end : start]
        for other in _ANOTHER_ACT.finditer(since):
            is_rival = other[0] in (type_, "Act") or not type_
            if is_rival and not self._is_in_a_title(act.end + other.start()):
                return None
        names = (BY_NAME[_collapsed(name[0])].celex for name in _NAME.finditer(since))
        is_clear = all(other == act.celex or other[0] == "1" or not _type(other).endswith(type_) for other in names)
        return act.celex if is_clear else None

    def _is_in_a_title(self, position: int) -> bool:
        index = bisect_left(self._acts, position + 1, key=lambda act: act.start)
        return bool(index) and position < self._acts[index - 1].end and self._acts[index - 1].in_a_title

    def _untold(self, start: int, end: int) -> _Holder | None:
        """A bare "Article 17" is EU law only soon after EU law, with no other instrument beside it."""
        index = bisect_left(self._acts, start, key=lambda act: act.start)
        ends = [self._acts[index - 1].end] if index else []
        ends += [self._last_named.end] if self._last_named else []
        if not ends or start - max(ends) > _REACH or _ANOTHER_INSTRUMENT.match(self._text, end):
            return None
        previous = "".join(self._text[max(0, start - 100) : start].split()[-1:]).rstrip(",)")
        is_initials = previous.isupper() and previous.isalpha()
        if previous[-4:].isdigit() or is_initials or previous in ("Convention", "Const."):
            return None
        return _Holder(UNKNOWN, Form.SHORT, start, end)

    @cached_property
    def _definitions(self) -> dict[str, str]:
        names: dict[str, str] = {}
        limits = [act.start for act in self._acts[1:]] + [len(self._text)]
        for act, limit in zip(self._acts, limits, strict=False):
            if len(names) < _MOST_DEFINITIONS and not act.in_a_title:
                defined = _DEFINITION.match(self._text, act.end, limit)
                # In "Directive 95/46 and the Charter ('the Charter')", the definition is not the directive's.
                if defined and not _ANOTHER_ACT.search(self._text, act.end, defined.start("name")):
                    name = _collapsed(defined["name"])
                    if name.isupper() or name.endswith((*TYPES.values(), "Act")):
                        names[name] = act.celex
        return {name: celex for name, celex in names.items() if name not in _UNAMBIGUOUS}

    @cached_property
    def _defined_name(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{any_of(self._definitions)})\b(?!\s*+[(0-9][E0-9])")

    @cached_property
    def _only(self) -> dict[str, str]:
        """For each type, the act that "the Directive" must mean because the text names no other."""
        named = {BY_NAME[_collapsed(name[0])].celex for name in _NAME.finditer(self._text)}
        cited = {act.celex for act in self._subjects} | named
        types = [_type(celex) for celex in cited]
        return {_type(celex): celex for celex in cited if types.count(_type(celex)) == 1} if len(cited) < 20 else {}

    @cached_property
    def _speaks_of_the_eu(self) -> bool:
        return bool(self._acts or _SPEAKS_OF_THE_EU.search(self._text))

    @cached_property
    def _speaks_of_the_uk_gdpr(self) -> bool:
        return bool(re.search(r"UK\s++GDPR", self._text))

    @cached_property
    def _may_mean_the_un_charter(self) -> bool:
        return bool(re.search(r"Security\s++Council", self._text))

    @cached_property
    def _means_the_eu_charter(self) -> bool:
        return not _ANOTHER_CHARTER.search(self._text)

    def _articles(self, members: list[Member], holder: _Holder) -> Iterator[Citation]:
        for member in members:
            start = min(member.start, holder.start) if member is members[0] else member.start
            end = max(member.end, holder.end) if member is members[-1] else member.end
            yield self._citation(holder.celex, member.number.lower(), holder.form, start, end, member.pin)

    def _citation(self, celex: str, article: str, form: Form, start: int, end: int, pin: str | None) -> Citation:
        named = NAMED_ACTS.get(celex)
        return Citation(
            key=f"eu:{celex}/{article}" if article else f"eu:{celex}",
            kind=_KINDS.get(_type(celex), Kind.OTHER),
            form=form,
            jurisdiction="eu",
            text=self._text[start:end],
            start=start,
            end=end,
            name=named.names[0] if named else None,
            pin=pin,
        )


_KINDS = {"Regulation": Kind.REGULATION, "Directive": Kind.STATUTE, "Treaty": Kind.TREATY, "": Kind.STATUTE}
_UNAMBIGUOUS = frozenset(name for act in NAMED_ACTS.values() for name in act.names)


def _type(celex: str) -> str:
    if celex == UNKNOWN:
        return ""
    return "Treaty" if celex[0] == "1" else TYPES[celex[5]]


def _collapsed(written: str) -> str:
    return " ".join(written.split())
