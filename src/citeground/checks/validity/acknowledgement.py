"""Does the document itself say that an authority is no longer the law, and does it mean the same event?"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from citeground.checks.examination import Examination
from citeground.checks.labels import Labelled
from citeground.jurisdictions.country import Jurisdiction
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Act
from citeground.model.citation import Citation, Kind
from citeground.model.dates import within_a_year
from citeground.model.history import Treatment, TreatmentKind
from citeground.model.protocols import ActCatalog

# In the patterns, this stands for another citation.
_OTHER = "¤"
_UNDONE = r"""(?: (?: overruled | overturned | reversed | rev['’]?d | vacated | abrogated | superseded | disapproved
                    | retired | repudiated | repealed | renumbered | recodified | reclassified | redesignated
                    | transferred ) \b
                  (?! \s+ (?! (?: by | in | on | as | and | to | at | when | last | for | sub | per | en | effective
                                | \w+ \s years? ) \b | [0-9] ) [\w¤] )
                | (?: abrogation | overruling ) \s recognized
                | no \s longer \s (?: good \s law | the \s law | in \s (?: force | effect ) ) | bad \s law \b
                | (?: now | currently ) \s (?: codified | found | at ) \b | current \s version \s at
                | now (?= \s ¤ ) )"""
_WHEN = r"(?: (?: \w+ly | later | since | now | then | itself ) \s )*"
_WAS = rf"{_WHEN} (?: (?: was | is | ha[sd] \s {_WHEN} been ) \s )? {_WHEN}"
_IT = r"(?: it | which | (?: that | this | the | an? ) \s (?: decision | case | holding | ruling | precedent ) )"
_NO_NEW_SENTENCE = r"(?:(?![a-z)”\"]{4}\.\s+[A-Z]|\)\.\s|[;|¤]).)"
# , was overruled    , held so, but has been overruled    , and Doe, 1 U.S. 1, were overruled    . That case was …
_AFTER_A_CASE = re.compile(
    rf"""(?: [\s,;(\[—–:)-]* (?: {_IT} \s (?: that \s )? )? {_WAS}
           | {_NO_NEW_SENTENCE}{{0,160}}? \b (?: but | and | until | before | (?: al )? though ) \s
             (?: {_IT} \s {_WAS} | {_WHEN} (?: was | being | has \s {_WHEN} been ) \s {_WHEN} )
           | (?: [\s,;] | and | ¤ )+ (?: which \s )? (?: were | are | have \s {_WHEN} been ) \s
             (?: both \s | all \s )? {_WHEN}
           | {_NO_NEW_SENTENCE}{{0,160}}? \S{{0,4}} [.;] \s
             (?: (?: but | however, | note: ) \s )? (?: {_IT} | @ ) \s {_WAS} )
         (?! transferred | repealed | now \s at ) (?P<undone> {_UNDONE} )""",
    re.VERBOSE | re.IGNORECASE,
)
# , which Dobbs overruled    . The Court overruled that decision
_UNDONE_BY = re.compile(
    rf"""(?: ,? \s? which \s (?P<subject> (?: [\w¤]+ ,? \s ){{1,4}}? ) (?= overruled | overturned | abrogated )
           | {_NO_NEW_SENTENCE}{{0,160}}? \S{{0,4}} [.;] \s (?P<next_subject> (?: [\w¤]+ ,? \s ){{1,6}}? )
             (?= (?: overruled | overturned | abrogated ) \s
                 (?: it | @ | th (?: at | is ) \s (?: decision | case ) ) (?! \w ) ) )""",
    re.VERBOSE,
)
# (repealed 1996)    , which was later renumbered    (current version at
_AFTER_A_PROVISION = re.compile(
    rf"""(?: (?: [\s,] | and | ¤ )* (?= \s (?: were | have ) \b ) )? {_NO_NEW_SENTENCE}{{0,160}}?
         (?: (?: [(,\[—] | \b (?: was | were | is | been | later | since | now | then | expressly ) ) \s*
           | \b (?= no \s longer | now \s codified | current \s version ) ) (?P<undone> {_UNDONE} )""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_WITH_IT = re.compile(rf"(?: status: \s )? {_WAS} (?P<undone> {_UNDONE} )", re.VERBOSE | re.IGNORECASE)
_UNDOING = r"""\b (?: (?: overrul | overturn | abrogat | repeal | retir | repudiat | supersed ) (?: ed | ing )
                     | overrules | overturns )"""
# Dobbs overruled    overruling both Doe, 1 U.S. 1, and    abrogated the pleading standard of
_BEFORE_A_CASE = re.compile(
    rf"""{_UNDOING} (?! \s (?: by | in (?! \s part ) | on ) \b )
         (?: [^.;¤]{{0,70}}? \b (?: decision | holding | ruling | rule | precedent | test | standard | doctrine | case
                                 | framework | regime | deference ) s?
             (?: \s \w+ed | \s set \s \w+ )? (?: \s (?: in | of | from | by | like ) | , \s including ) )?
         (?: [\s,(] | ¤ | and | both | in \s part )* \Z""",
    re.VERBOSE,
)
_BEFORE_A_PROVISION = re.compile(
    rf"""(?: {_UNDOING} (?! \s (?: by | in | on ) \b ) | \b [Ff]ormer (?: ly )? \b )
         {_NO_NEW_SENTENCE}{{0,140}} (?: ¤ (?: [\s,] | and )* )* \Z""",
    re.VERBOSE,
)
# Overruled cases    Decisions that are no longer good law
_HEADING = re.compile(
    r"""(?: (?: the | these | following | cases? | decisions? | precedents? | authorit\w+ | statutes? | provisions?
              | law | that | which | are | were | have | been | now | since | later | or | and | do \s not \s cite
              | норм[аи] | статт[яі] | положення | закони | акти | що | які
              | (?P<undone> overruled | overturned | reversed | vacated | abrogated | superseded | repealed | former
                          | no \s longer \s good | bad | нечинн[аі] | (?: скасован | виключен | колишн ) [аія]
                          | [ву]тратил[аи] \s чинність ) ) \b [\s,/()—–-]* )+""",
    re.VERBOSE | re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|n['’]t|nor|no (?!longer)\w+|declin\w+|without|whether|if|should)\b")
_INVALID = re.compile(
    r"""unconstitutional | str(?:uck|ik\w+) \s (?: \w+ \s )? down | invalid | \b void | неконституційн
      | не \s відповіда\w+ \s Конституції | Конституційн\w+ \s Суд | \b КСУ \b | трати\w+ \s чинність""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:(?![a-z)”\"]{4}\.\s|[;|)]).){0,120}")
_NAMED = re.compile(r"\b(?:by|in) (?!The\b|Part\b|Congress|SCOTUS|Supreme|\w+\.? [0-9])([A-Z][\w'’-]{2,})")
_YEAR = re.compile(r"\b(?:1[789]|20)[0-9]{2}\b")
_ON_APPEAL = re.compile(r"revers|rev['’]?d|vacat", re.IGNORECASE)
_BY_A_LAW = re.compile(r"by (?:statute|rule|constitutional amendment)")
_NOTHING = re.compile(r"\W*|no|none|n/a", re.IGNORECASE)
_STEMS = ("overrul", "overturn", "abrogat", "repeal", "retir", "repudiat", "supersed", "ormer")
_RELAYED = re.compile(r"[^;]{0,250}?[(\[] ?(?:quoting|citing|discussing)[\s*_]*")
_REACH = 400


@dataclass(frozen=True, slots=True)
class Admission:
    """One statement that an authority was undone."""

    words: str
    by: Citation | None = None
    is_plain: bool = True
    """False where the words stand before the citation or above it, and may say less of it."""

    def is_of(self, event: Treatment) -> bool:
        """It is, unless it names another decision, year or kind of event."""
        if "recognized" in self.words or "as stated" in self.words:
            return True
        is_limited = "other ground" in self.words or "in part" in self.words
        if self.by and self.by.kind is not Kind.CASE:
            return event.kind.startswith(TreatmentKind.SUPERSEDED)
        if self.by and (event.by_key or event.by_name):
            return self._is_by(self.by, event)
        if (named := _NAMED.search(self.words)) and event.by_name:
            return named[1].lower() in event.by_name.lower()
        if (year := _YEAR.search(self.words)) and event.on > date.min:
            return within_a_year(int(year[0]), event.on.year)
        if _BY_A_LAW.search(self.words):
            return event.kind.startswith(TreatmentKind.SUPERSEDED)
        if "in part" in self.words and event.kind.ends_the_case:
            return False
        return not is_limited or bool(_ON_APPEAL.search(self.words)) == bool(_ON_APPEAL.search(event.kind))

    def _is_by(self, by: Citation, event: Treatment) -> bool:
        if event.by_key in (by.key, *by.parallel):
            return True
        if by.year and event.on > date.min and not within_a_year(by.year, event.on.year):
            return False
        if not by.name or by.name_is_inferred or not event.by_name:
            return bool(by.year)
        return jurisdiction(by.jurisdiction).names.compare(by.name, event.by_name) is not Likeness.DIFFERENT


class Admissions:
    """An admission in any one mention of an authority counts for all of them."""

    def __init__(self, examination: Examination) -> None:
        self._examination = examination
        self._known: dict[tuple[object, ...], bool] = {}
        self._made: dict[str | None, list[Admission]] = {}
        self._repealed: dict[str, set[str]] = {}

    def of_bad_law(self, citation: Citation) -> bool:
        return bool(self.about(citation))

    def of_repeal(self, act: Act, country: Jurisdiction, catalog: ActCatalog) -> bool:
        """To say that a whole act was repealed admits that of each of its provisions."""
        whole, code = self._examination, act.key.partition(":")[0]
        if code not in self._repealed:
            self._repealed[code] = country.acts_called_repealed(whole.text, whole.as_of, catalog)
        return act.key in self._repealed[code]

    def of_treatment(self, citation: Citation, told: Treatment, known: Sequence[Treatment] = ()) -> bool:
        """It admits the treatment that is told, or another that ended the case.

        Courts credit a partial undoing to different decisions, so any admission will do for that.
        """
        if told.kind.is_bad_law and not told.kind.ends_the_case:
            return self.of_bad_law(citation)
        events = [told, *(each for each in known if each.kind.ends_the_case)]
        return any(admission.is_of(event) for admission in self.about(citation) for event in events)

    def is_only_relayed(self, citation: Citation, told: Treatment) -> bool:
        """Each mention is as in "Twombly, 550 U.S. at 555 (quoting Conley …)": the part that the later court kept."""
        if told.kind.ends_the_case or not told.by_key or not self._examination.text:
            return False
        mentions = self._mentions[citation.key or citation.name]
        return bool(mentions) and all(self._is_relayed(index, told.by_key) for index in mentions)

    def _is_relayed(self, index: int, by_key: str) -> bool:
        prose = self._examination.prose
        if not index or by_key not in ((host := prose.citations[index - 1]).key, *host.parallel):
            return False
        return bool(_RELAYED.fullmatch(prose.text, host.end, prose.extents[index][0]))

    def of_invalidity(self, citation: Citation) -> bool:
        return self.of_bad_law(citation) or self._in_any_mention(citation, _speaks_of_invalidity)

    def about(self, citation: Citation) -> list[Admission]:
        if not self._examination.text:
            return []  # A result of a search is checked with no document around it.
        if (authority := citation.key or citation.name) not in self._made:
            self._made[authority] = [each for index in self._mentions[authority] for each in self.at(index)]
        return self._made[authority]

    def _in_any_mention(self, citation: Citation, admits: Callable[[Citation, str], bool]) -> bool:
        authority, whole = citation.key or citation.name, self._examination
        if (asked := (admits, authority)) not in self._known:
            self._known[asked] = any(admits(whole.citations[each], whole.text) for each in self._mentions[authority])
        return self._known[asked]

    @cached_property
    def _mentions(self) -> dict[str | None, list[int]]:
        mentions = defaultdict(list)
        for index, citation in enumerate(self._examination.citations):
            mentions[citation.key or citation.name].append(index)
        return mentions

    def at(self, index: int) -> Iterator[Admission]:
        """What is admitted in one mention, given by its place in the document."""
        citations = self._examination.citations
        if citations[index].acknowledged and citations[index].kind is not Kind.CASE:
            yield Admission("")
        if linked := [link for link in self._examination.links.get(index, ()) if link.earlier == index and link.undoes]:
            yield from (Admission(link.words, citations[link.later]) for link in linked)
        else:
            yield from self._after(index)
            yield from self._before(index)
        if labelled := self._examination.labels.get(index):
            yield from self._in_labels(labelled)

    def _after(self, index: int) -> Iterator[Admission]:
        citation, end = self._examination.citations[index], self._examination.prose.extents[index][1]
        is_case = citation.kind is Kind.CASE
        for aside in citation.parentheticals:
            if _OPENS_WITH_IT.match(aside):
                yield Admission(aside)
        start = end if is_case else citation.end
        words, others = self._masked(start, start + _REACH, index)
        if is_case and (party := (citation.name or "").partition(" ")[0]).isalpha():
            words = words.replace(f" {party} ", " @ ")
        found = (_AFTER_A_CASE if is_case else _AFTER_A_PROVISION).match(words)
        if found and not _DENIAL.search(found[0][-50:]):
            yield _admission(words, found.start("undone"), others)
        elif is_case and (found := _UNDONE_BY.match(words)):
            subject = found["subject"] or found["next_subject"]
            if not _DENIAL.search(subject):
                said = _admission(words, found.end(), others)
                yield Admission(said.words, others[0] if _OTHER in subject else said.by, is_plain=False)

    def _before(self, index: int) -> Iterator[Admission]:
        is_case, start = self._examination.citations[index].kind is Kind.CASE, self._examination.prose.extents[index][0]
        words, _ = self._masked(max(0, start - _REACH), start, index)
        if not any(stem in words for stem in _STEMS):
            return
        found = (_BEFORE_A_CASE if is_case else _BEFORE_A_PROVISION).search(words)
        if found and not _DENIAL.search(words[max(0, found.start() - 30) : found.start()]):
            yield Admission(found[0].split()[0], is_plain=False)

    def _in_labels(self, labelled: Labelled) -> Iterator[Admission]:
        for label in labelled.above:
            if (heading := _HEADING.fullmatch(label.words)) and heading["undone"]:
                yield Admission(heading["undone"].lower(), is_plain=False)
        for label in labelled.beside:
            words, others = self._masked(label.start, label.end)
            if (found := _OPENS_WITH_IT.match(label.words)) and (at := words.find(found["undone"])) >= 0:
                yield _admission(words, at, others)
            elif _OPENS_WITH_IT.match(label.column) and not _NOTHING.fullmatch(label.words):
                if not _DENIAL.search(label.words.lower()):
                    yield Admission(f"{label.column.rstrip('?')} {label.words}", next(iter(others), None))
            elif label.column.lower().rstrip("?").endswith("good law") and re.match(r"No\b", label.words):
                yield Admission("no longer good law")

    def _masked(self, start: int, end: int, own: int | None = None) -> tuple[str, list[Citation]]:
        """The words there with a mark for each other citation, and those citations."""
        prose, pieces, others = self._examination.prose, [], []
        first = bisect_left(prose.citations, start, key=lambda citation: citation.start)
        for index in range(first, bisect_left(prose.citations, end, key=lambda citation: citation.start)):
            opens, closes = prose.extents[index]
            if index == own or closes <= start or (own is not None and index < own and closes > end):
                continue
            is_own = own is not None and prose.citations[index].key == prose.citations[own].key
            pieces += [prose.text[start:opens].replace(_OTHER, " "), "@" if is_own else _OTHER]
            others += [] if is_own else [prose.citations[index]]
            start = closes
        words = "".join([*pieces, prose.text[start:end].replace(_OTHER, " ")]).replace("*", "")
        return " ".join(re.sub(r"\n\s*(?:[-•]|[0-9]+\.)\s", " | ", words).split()), others


def _admission(words: str, at: int, others: Sequence[Citation]) -> Admission:
    clause = found[0] if (found := _CLAUSE.match(words, at)) else ""
    said, mark, _ = clause.partition(_OTHER)
    is_the_actor = mark and said.rstrip(" ,").endswith((" by", " in"))
    return Admission(said.strip(" .,("), others[words.count(_OTHER, 0, at)] if is_the_actor else None)


def _speaks_of_invalidity(citation: Citation, text: str) -> bool:
    """A writer who speaks of invalidity in the same paragraph knows of the doubt, whichever side they take."""
    before = re.split(r"\n\s*\n", text[max(0, citation.start - _REACH) : citation.start])[-1]
    after = re.split(r"\n\s*\n", text[citation.end : citation.end + _REACH])[0]
    return bool(_INVALID.search(" ".join(f"{before} {after}".split())))
