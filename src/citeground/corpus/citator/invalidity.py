"""Find where an opinion plainly holds a section of the US Code unconstitutional."""

import re
from collections.abc import Iterable, Iterator

from citeground.claims.prose import Prose
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.citator.screening import occurrences
from citeground.corpus.citator.words import listed, pattern
from citeground.model.authority import Text
from citeground.model.history import Cited, Remark, RevisionKind

# "Accordingly, we hold that 18 U.S.C. § 48(a) is facially unconstitutional"
_HOLDING = pattern(
    r"""[Ww]e \s (?: (?: \w+ly | therefore | thus | now ) \s )? (?: hold | conclude ) ,? \s
        (?: \w+ , \s )? (?: that \s )? (?P<portion> (?: the | that ) \s (?: [\w-]+ \s ){1,3} of \s )?
        (?: (?P<title> [0-9]{1,2} ) \s U\. \s? S\. \s? C\. \s )? (?: § \s? | [Ss]ection \s )
        (?P<number> [0-9]+ [a-z]{0,3} (?: -[0-9]+ )? ) (?P<pin> (?>(?: \s? \( \w{1,4} \) )*) )
        ,? \s (?: (?: is \s | to \s be \s )? (?: (?: facially | therefore ) \s )?
                  (?: unconstitutional | unconstitutionally \s (?: vague | overbroad ) )
                | violates \s the \s (?: [A-Z]\w+ \s ){0,3} (?: Amendment | Clause | Constitution ) ) \b
        (?! ,? \s (?: only | if | unless | nor ) \b )"""
)
_SUPPOSED = pattern(rf"{listed('frames')} | {listed('negation')} | {listed('doubt')} | \b (?: were | should ) \b")
_SO_FAR = pattern(rf"{listed('in_part')} | \b as \s (?: applied | to ) \b | \b when \b | \b in \s (?: its | this ) \b")
_NEAR, _REACH = 70, 400


def holdings_in(body: str) -> list[re.Match[str]]:
    """A pattern that starts with a choice of letters would take longer than all the rest of an import."""
    places = (at for verb in (" hold", " conclude") for at in occurrences(body, verb))
    near = (at for at in places if "§" in body[at : at + _NEAR] or "ection " in body[at : at + _NEAR])
    return [held for at in near if (held := _HOLDING.search(body, max(0, at - 20), at + _REACH)) and held.start() < at]


def struck_down(text: Text, holdings: Iterable[re.Match[str]]) -> Iterator[Remark]:
    for held in holdings:
        if not (title := held["title"] or _title_of(held["number"], text.body)):
            continue
        start = max(0, held.start() - _REACH)
        words, at = text.body[start : held.end() + _REACH], held.start() - start
        prose = Prose(words, citations_in(words))
        first, last = prose.sentence_at(at)
        if prose.span_at(at) or _SUPPOSED.search(words[first:at].lower()):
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
