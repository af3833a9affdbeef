"""Does the answer give a figure or a heading where its source gives another?"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.verdict import finding_of
from citeground.guard.figures import WORDS, Figure, figures_in
from citeground.guard.objection import Fault
from citeground.guard.phrases import folded
from citeground.guard.references import Reference
from citeground.guard.sentences import statement_at
from citeground.model.citation import Kind
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation

if TYPE_CHECKING:
    from citeground.guard.sources import Given, Sources

_STEM = re.compile(r"(?<!\w)[^\W\d_]{5}")
_AROUND, _FEWEST_SHARED = 150, 2
# «Крадіжка»    (Theft)    and, after an article that opens a line, ". Крадіжка"
_TITLE = r"[A-ZА-ЯІЇЄҐ][a-zа-яіїєґ][^\n«»“”\"()|*.0-9]{2,150}"
_BESIDE = re.compile(rf"[ *_,—–-]{{0,5}}(?:\(?[«“\"](?P<marked>{_TITLE})[»”\"]|\((?P<aside>{_TITLE})\))")
_AS_A_HEADING = re.compile(rf"\. (?P<heading>{_TITLE})(?:\*\*|$)", re.MULTILINE)
_OPENS_A_HEADING = re.compile(r"(?:#+ \**|\*\*)")


def contradicted_figures(
    answer: Checked, sources: "Sources", references: Sequence[Reference], question: str | None
) -> Iterator[Fault]:
    """A figure that the source merely lacks is left alone: it must have another of the same kind in that place."""
    text, prose = answer.examination.text, answer.examination.prose
    stated = [each for each in figures_in(text) if not each.is_implied] if sources.texts else []
    asked = list(figures_in(question or "")) if stated else []
    for figure in stated:
        if prose.span_at(figure.start) or any(start <= figure.start < end for start, end in prose.extents):
            continue
        start, end = statement_at(prose, figure.start)
        if _is_not_asserted(text, start, end, figure):
            continue
        keys = [each.key for each in answer.report.citations if start <= each.start < end]
        cited = [source for key in keys for source in sources.of(key)]
        cited += (source for each in references if start <= each.start < end for source in each.sources or ())
        if keys and not (cited and all(source.texts for source in cited)):
            continue
        beside = [each for each in stated if start <= each.start < end and each.measures == figure.measures]
        # Beside a second figure, it may be another source's, or be reckoned from the right one.
        known = [
            each for source in (cited if cited and len(beside) == 1 else sources.given) for _, each in source.figures
        ]
        if any(_is_among(each, known) for each in beside if each is figure or each.unit != figure.unit):
            continue
        # To repeat the reader's own figure is no fault, unless a provision is cited for it alone.
        if _is_among(figure, asked) and not (len(beside) == 1 and any(each.is_a_provision for each in cited)):
            continue
        if other := _instead(figure, _stems(prose.own_words(start, end)), cited, sources):
            yield _fault(text, figure.start, figure.end, *other)


def _is_not_asserted(text: str, start: int, end: int, figure: Figure) -> bool:
    before = re.findall(r"\w+", folded(text[max(start, figure.start - 20) : figure.start]))[-1:]
    is_denied = bool(before) and before[0] in WORDS.words("denying")
    return (
        is_denied or "?" in text[figure.end : end] or bool(WORDS.any_word("supposing").search(text, start, figure.end))
    )


def _is_among(figure: Figure, others: Sequence[Figure]) -> bool:
    return figure.amounts <= {amount for each in others if each.measures == figure.measures for amount in each.amounts}


def _instead(figure: Figure, stems: set[str], cited: list["Given"], sources: "Sources") -> tuple[str, "Given"] | None:
    """What the source has. A provision that is cited is about the matter; other texts must share some of its words."""
    rivals = []
    for source in cited or sources.given:
        for body, other in source.figures:
            if other.measures == figure.measures and not other.is_implied and (cited or other.unit == figure.unit):
                shared = len(stems & _stems(body[max(0, other.start - _AROUND) : other.end + _AROUND]))
                if shared >= _FEWEST_SHARED or (cited and source.is_a_provision):
                    rivals.append(((other.unit == figure.unit, shared), body[other.start : other.end], source))
    return max(rivals, key=lambda rival: rival[0])[1:] if rivals else None


def contradicted_headings(answer: Checked, sources: "Sources") -> Iterator[Fault]:
    text = answer.examination.text
    for citation in (each for each in answer.report.citations if each.kind is not Kind.CASE):
        opening = text[text.rfind("\n", 0, citation.start) + 1 : citation.start]
        found = _BESIDE.match(text, citation.end)
        found = found or (_AS_A_HEADING.match(text, citation.end) if _OPENS_A_HEADING.fullmatch(opening) else None)
        source = next((each for each in sources.of(citation.key) if each.heading), None) if found else None
        if not found or not found.lastgroup or not source or not source.heading:
            continue
        (start, end), body = found.span(found.lastgroup), " ".join(source.texts)
        if any(start < each.end and each.start < end for each in answer.report.citations):
            continue
        stems = _stems(text[start:end])
        if found.lastgroup == "marked":
            differs = 2 * len(stems & _stems(source.heading)) < len(stems) and folded(text[start:end]) not in folded(
                body
            )
        else:  # It may be the writer's own summary.
            differs = bool(stems) and stems.isdisjoint(_stems(body))
        if differs:
            yield _fault(text, start, end, source.heading, source)._replace(end=found.end())


def _stems(words: str) -> set[str]:
    return set(_STEM.findall(folded(words)))


def _fault(text: str, start: int, end: int, instead: str, source: "Given") -> Fault:
    said, instead = " ".join(text[start:end].replace("*", "").split()), " ".join(instead.split())
    fact = phrase(
        "The answer has “{said}” where {source} has “{instead}”", said=said, source=source.label, instead=instead
    )
    evidence = {"said": said, "source_text": instead, "source": source.reading.number}
    seen = Observation.noted(Rule.SOURCE_CONTRADICTS, fact, phrase("keep to the source"), evidence=evidence)
    return Fault(finding_of(seen), start, end)
