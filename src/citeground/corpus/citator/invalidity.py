"""Find where an opinion plainly holds a section of the US Code unconstitutional."""

import re
from collections.abc import Iterator

from citeground.claims.prose import Prose
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.citator.words import listed, pattern
from citeground.corpus.opinions import Section
from citeground.model.authority import Cited, Remark, RevisionKind, Text

# "Accordingly, we hold that 18 U.S.C. § 48(a) is facially unconstitutional"
_HOLDING = pattern(
    r"""[Ww]e \s (?: (?: \w+ly | therefore | thus | now ) \s )? (?: hold | conclude ) ,? \s
        (?: \w+ , \s )? (?: that \s )? (?P<portion> (?: the | that ) \s (?: [\w-]+ \s ){1,3} of \s )?
        (?: (?P<title> [0-9]{1,2} ) \s U\. \s? S\. \s? C\. \s )? (?: § \s? | [Ss]ection \s )
        (?P<number> [0-9]+ [a-z]{0,3} (?: -[0-9]+ )? ) (?P<pin> (?>(?: \s? \( \w{1,4} \) )*) )
        ,? \s (?: is \s | to \s be \s )? (?: (?: facially | therefore ) \s )? unconstitutional \b
        (?! ,? \s (?: only | if | unless | nor ) \b )"""
)
_SUPPOSED = pattern(rf"{listed('frames')} | {listed('negation')} | {listed('doubt')} | \b (?: were | should ) \b")
_SO_FAR = pattern(rf"{listed('in_part')} | \b as \s (?: applied | to ) \b | \b when \b | \b in \s (?: its | this ) \b")
_REACH = 400


def struck_down(text: Text, opinion: Section) -> Iterator[Remark]:
    body, at = text.body, opinion.start
    while (at := body.find(" unconstitutional", at + 1, opinion.end)) >= 0:
        words = body[(start := max(0, at - _REACH)) : at + _REACH]
        held = next((each for each in _HOLDING.finditer(words) if each.start() < at - start < each.end()), None)
        if not held or not (title := held["title"] or _title_of(held["number"], body)):
            continue
        prose = Prose(words, citations_in(words))
        first, last = prose.sentence_at(held.start())
        if prose.span_at(held.start()) or _SUPPOSED.search(words[first : held.start()].lower()):
            continue
        is_partial = held["portion"] or _SO_FAR.search(words[first:last].lower())
        yield Remark(
            about=Cited(key=f"us:{title} U.S.C. § {held['number']}", pin=held["pin"].replace(" ", "") or None),
            kind=RevisionKind.STRUCK_DOWN_IN_PART if is_partial else RevisionKind.STRUCK_DOWN,
            words="held unconstitutional in part" if is_partial else "held unconstitutional",
            sentence=" ".join(words[first:last].split()),
            said_in=text.of,
            source=text.source,
        )


def _title_of(number: str, body: str) -> str | None:
    """A bare "§ 5" is seldom the Code's number, so the opinion must cite it in full, and in one title only."""
    titles = set(re.findall(rf"\b([0-9]{{1,2}}) U\. ?S\. ?C\. §§? ?{number}(?![\w-])", body))
    return titles.pop() if len(titles) == 1 else None
