"""What a document says that one cited decision did to another: quoted it, affirmed it, overruled it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citeground.claims.prose import Prose
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Kind

_LONGEST_GAP = 120
_HOW_FAR = r"(?: ,? \s (?: in \s (?: relevant \s )? part | on \s (?: an )? other \s grounds? | with \s approval ) )*"
_WHEN = r"(?: (?: \w+ly | later | since | then | itself ) \s )?"
_DID = "(?: overruled | overturned | reversed | vacated | abrogated | disapproved | affirmed | reaffirmed )"
# , was later overruled by    (quoted in
_PASSIVE = re.compile(
    rf"""[\s,(—–-]* (?: (?: which | but | and ) \s )? (?: (?: was | ha[sd] \s {_WHEN} been ) \s )? {_WHEN}
         (?P<words> (?: {_DID} | (?P<use> quoted | cited | followed ) ) {_HOW_FAR} \s (?: by | in ) ) ,?""",
    re.VERBOSE,
)
# , which overruled    , quoting
_ACTIVE = re.compile(
    rf"""[\s,]* (?: (?: which | the \s (?: \w+ \s )? [Cc]ourt ) \s {_WHEN}
                    (?P<did> {_DID} | (?P<use> quoted | cited | followed | relied \s on ) )
                  | {_WHEN} (?P<undid> overruled | overturned | abrogated | overruling | abrogating | [ra]\w\w'g \.? )
                  | (?P<using> quoting | citing ) ) ,??""",
    re.VERBOSE,
)
# (quoting    (relying on    (overruling in part
_IN_A_PARENTHETICAL = re.compile(
    rf"""[(\[] \s? (?! pre | anticipat | foreshadow | antedat )
         (?P<words> [a-z]+ing (?: \s on )? {_HOW_FAR} ) (?: , \s (?: inter \s alia | e\.g\. ) )? ,? \Z""",
    re.VERBOSE,
)
# aff'g    revg.
_PRIOR_HISTORY = re.compile(r"(?:aff|rev)'?g")
_UNDOES = re.compile(r"overrul|overturn|abrogat|supersed|disapprov|revers|rev'?[dg]|vacat")


@dataclass(frozen=True, slots=True)
class Link:
    """Two citations, each by its place in the document, of which one must be the later decision."""

    earlier: int
    later: int
    words: str
    is_history: bool
    """The later one decided the earlier one's fate, and did not only use it."""

    @property
    def undoes(self) -> bool:
        return self.is_history and bool(_UNDOES.search(self.words))


def links_in(prose: Prose) -> Iterator[Link]:
    holders: list[int] = []
    # For each citation that holds others in its parentheticals, and for the text itself: the last one read there,
    # and the decision that opens that one's chain of history.
    last: dict[int | None, tuple[int, int]] = {}
    for index, citation in enumerate(prose.citations):
        while holders and prose.extents[holders[-1]][1] <= citation.start:
            holders.pop()
        holder, link = holders[-1] if holders else None, None
        previous, first = last.get(holder, (index, index))
        if citation.kind is Kind.CASE:
            link = _after(prose, previous, first, index) if previous != index else None
            if not link and holder is not None:
                link = _inside(prose, holder, index, is_first=previous == index)
        if link and prose.citations[link.earlier].kind is prose.citations[link.later].kind:
            yield link
        last[holder] = index, first if link and link.is_history and link.earlier == first else index
        holders.append(index)


def _after(prose: Prose, previous: int, first: int, index: int) -> Link | None:
    start, end = prose.extents[previous][1], prose.extents[index][0]
    if not 0 < end - start <= _LONGEST_GAP:
        return None
    gap, citation = _words(prose, start, end), prose.citations[index]
    if found := _PASSIVE.fullmatch(gap):
        return Link(previous if found["use"] else first, index, found["words"], not found["use"])
    is_named = citation.name and not citation.name_is_inferred
    if (found := _ACTIVE.fullmatch(gap)) and ("'g" in gap or (is_named and not gap.endswith(","))):
        words = found["did"] or found["undid"] or found["using"]
        return Link(index, previous, words, not (found["use"] or found["using"]))
    history = jurisdiction(citation.jurisdiction).history.phrase_at(prose.text, start)
    # After a name alone, such a word is a sentence's verb: "Gomillion modified Hunter".
    if not history or history[1] < end or (gap[0].isalpha() and not prose.citations[previous].text[0].isdigit()):
        return None
    if _PRIOR_HISTORY.match(history[0]):
        return Link(index, previous, history[0], True)
    return Link(first, index, history[0], True)


def _inside(prose: Prose, holder: int, index: int, is_first: bool) -> Link | None:
    end = prose.extents[index][0]
    before = _words(prose, max(prose.citations[holder].end, end - _LONGEST_GAP), end)
    if "(" in before and (found := _PASSIVE.fullmatch(before, before.rindex("("))):
        return Link(holder, index, found["words"], not found["use"])
    if found := _IN_A_PARENTHETICAL.search(before):
        return Link(index, holder, found["words"], is_first and bool(_UNDOES.match(found["words"])))
    return None


def _words(prose: Prose, start: int, end: int) -> str:
    return " ".join(prose.text[start:end].replace("’", "'").replace("*", " ").split())
