"""The rule `pin-mismatch` for a provision: are the quoted words in the cited subsection?

Only the highest level is compared, since the words of a lower one are often quoted with those that lead into it.
"""

import re
from itertools import count
from string import ascii_lowercase

from citeground.checks.attribution.pin import own_quotations
from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.quoted_words import Hit
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation

# "(a) In general", "(1) the" or "1. The" at the start of a line, unless a reference was wrapped there.
_OPENING = re.compile(
    r"^(?<!section\n)(?<!graph\n)(?<!division\n)\[?(?:\((?P<bracketed>[a-z]|[0-9]+)\)|(?P<dotted>[0-9]+)\.\s)",
    re.MULTILINE,
)
_SUBSECTION = re.compile(r"\([a-z]\) [A-Z]")
_UNLABELLED_LINE = re.compile(r"\n(?!\(?\w{1,4}\))")
# "ч. 1, 2" and "ч. 1-3" in a pin; ", (c)", "-(c)" and " and (c)" after one
_SEVERAL = re.compile(r"[,-]")
_ANOTHER = re.compile(r"(?:[\s,&–—-]|and|or|to|through)+\(\w{1,4}\)")
# A clause numbered (i) inside (h) looks just like the subsection after (h).
_ALSO_NUMERALS = {"i": "h", "v": "u", "x": "w"}


def check_quoted_part(mention: Mention, _context: Context) -> Observed:
    citation, pins = mention.citation, mention.country.pins
    path = pins.path_of(citation.pin or "")
    if not path or _SEVERAL.search(citation.pin or "") or _ANOTHER.match(mention.examination.text, citation.end):
        return
    for quotation in own_quotations(mention):
        if quotation.sources != (mention.index,) or not mention.has_verbatim(quotation):
            continue
        found = mention.hits(quotation)
        elsewhere = [_another_part(hit, path[0]) for hit in found]
        if all(elsewhere):
            place, source = pins.pin_of([elsewhere[0]]), found[0].copy.text.source
            fact = phrase(
                "The words “{opening} …” are {place}, not {pin}",
                opening=" ".join(quotation.text.split()[:6]).rstrip(","),
                place=phrase("in {part}", part=place),
                pin=citation.pin,
            )
            evidence = {"quoted": quotation.text, "part": place} | source_evidence(source)
            yield Observation.contradicted(
                Rule.PIN_MISMATCH, fact, phrase("correct the pin"), source=source, evidence=evidence
            )


def _another_part(hit: Hit, cited: str) -> str:
    """The label of the part that holds all the words, if the text plainly shows that it is not the cited one."""
    parts = _highest_parts(hit.copy.text.body)
    start, last = hit.alignment.start, hit.alignment.end - 1
    holder = next((label for label, span in parts.items() if start in span and last in span), "")
    return holder if cited in parts and cited not in (holder, _ALSO_NUMERALS.get(holder)) else ""


def _highest_parts(body: str) -> dict[str, range]:
    """The parts that count up from "a" or "1", in the style of the first."""
    openings = list(_OPENING.finditer(body))
    if not openings or not (style := openings[0].lastgroup) or openings[0][style] not in ("a", "1"):
        return {}
    is_lettered = openings[0][style] == "a"
    labels = iter(ascii_lowercase) if is_lettered else map(str, count(1))
    starts, expected = {}, next(labels)
    for opening in openings:
        if opening[style] == expected:
            starts[expected], expected = opening.start(), next(labels, "")
    # Except in a subsection, what follows the last label may be a note, or words that close the whole list.
    last = max(starts.values())
    closing = None if _SUBSECTION.match(body, last) else _UNLABELLED_LINE.search(body, last)
    ends = [*list(starts.values())[1:], closing.start() if closing else len(body)]
    return {label: range(start, end) for (label, start), end in zip(starts.items(), ends, strict=True)}
