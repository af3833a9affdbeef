"""How much of an unfinished answer is safe to show?"""

import re
from collections.abc import Iterable, Iterator, Sequence

from citeground.checks.examination import Examination
from citeground.claims import WORDS
from citeground.claims.attribution import may_change_hands
from citeground.claims.prose import Prose
from citeground.guard.assessment import Assessment
from citeground.guard.marks import Cut
from citeground.guard.policy import Action
from citeground.guard.references import has_a_reference
from citeground.guard.sentences import statement_at
from citeground.model.claim import QuotationStatus

_STOP = re.compile(
    r"""[.?!] [)\]"”’»*_]{0,8} (?: \[ \^? [0-9]{1,3} \] )? (?= \s )      # sacred.”[2]
      | \n (?= \r? \n | [-*•|] [ ] | [0-9]{1,2} \. [ ] )                # before a paragraph, an item or a row""",
    re.VERBOSE,
)
LONGEST_STOP = 16
# What stands before a full stop that cannot be in a case's name or a reporter's
_LAST_WORD = re.compile(
    r"""(?: [)\]"”»*_%] | [^\s.] \.? [ ] [0-9][-–0-9]*                  # (1965).    at 564-65.
          | \b (?P<word> [a-z]{2,} | [A-Z][a-z]{6,} | [а-яіїєґА-ЯІЇЄҐ]{4,} | [IVX]{2,} | Yes | Так | Ні ) ) \Z""",
    re.VERBOSE,
)
# A mark that stays open this long opens nothing.
_LONGEST_QUOTATION = 4000
_LONGEST_WORD, _LONGEST_TITLE = 13, 300
_END_OF_EMPHASIS = re.compile(r"(?<=\S)[*_]+(?=\s)")
_OPENING_MARK = re.compile(r"""[“«„]|(?<![^\s(\[—*_:])["'‘](?=\S)""")


def next_stop(text: str, start: int) -> int | None:
    """The next place where a sentence has surely ended, whatever follows."""
    for stop in _STOP.finditer(text, start):
        at = stop.start()
        if text[at] == "\n":
            if text[at - 1 : at].strip("\n"):
                return at
        elif text[at] != "." or (
            (last := _LAST_WORD.search(text, max(0, at - 30), at))
            and (last["word"] or "").lower() not in WORDS.words("abbreviations")
        ):
            return stop.end()
    return None


def settled_end(examination: Examination, shown: int) -> int:
    """In a text that ends at a stop, the end of what no later word can make part of a citation or a quotation.

    The last sentence waits for the next, which may be its citation.
    """
    prose = examination.prose
    limit = prose.sentence_at(len(prose.text.rstrip()) - 1)[0]
    if (colon := prose.open_block()) is not None:
        limit = min(limit, prose.sentence_at(colon)[0])
    for mark in _OPENING_MARK.finditer(prose.text, max(shown, len(prose.text) - _LONGEST_QUOTATION)):
        if not prose.span_at(mark.end()) and not _is_closed(prose.text, mark):
            limit = min(limit, prose.sentence_at(mark.start())[0])
            break
    return max(shown, _before_quotations(examination, limit, shown, None))


def safe_end(assessment: Assessment, settled: int, shown: int, cuts: Sequence[Cut] | None) -> int:
    """The end of a sentence, or `shown`. There are no `cuts` under a policy that removes nothing."""
    examination, limit = assessment.answer.examination, settled
    prose = examination.prose
    for objection in assessment.those_that(Action.BLOCK):
        limit = min(limit, _start_of_the_one_before(prose, objection.start))
        if (quoted := objection.quoted_start) is not None:
            limit = min(limit, prose.sentence_at(quoted)[0])
    limit = min([limit, *(prose.sentence_at(at)[0] for at in _open_references(assessment) if at >= shown)])
    matched = {each.start for each in assessment.answer.report.quotations if each.status is QuotationStatus.MATCHED}
    limit = _before_quotations(examination, limit, shown, matched)
    limit = limit if cuts is None else _before_removals(prose, limit, (cut for cut in cuts if cut.end > shown))
    emphasis = _END_OF_EMPHASIS.match(prose.written, limit)
    return max(shown, emphasis.end() if emphasis else limit)


def _open_references(assessment: Assessment) -> Iterator[int]:
    """A list at the answer's foot can give a number its meaning, or give quoted words to another source."""
    for objection in assessment.objections:
        if objection.action is not Action.REVIEW and "number" in objection.finding.evidence:
            yield objection.start
    examination = assessment.answer.examination
    for quotation in examination.quotations if len(assessment.sources) > 1 else ():
        if has_a_reference(examination.text, quotation):
            yield quotation.start


def _before_removals(prose: Prose, limit: int, cuts: Iterable[Cut]) -> int:
    """A statement is kept or removed whole, with the citations that follow it. A later sentence may yet clear it."""
    if waiting := prose.text[limit:].lstrip():
        limit = min(limit, statement_at(prose, len(prose.text) - len(waiting))[0])
    return min([limit, *(cut.start for cut in cuts)])


def _before_quotations(examination: Examination, limit: int, shown: int, matched: set[int] | None) -> int:
    """A quotation that waits keeps back the citation that introduces it. Before a check, any may prove matched."""
    prose = examination.prose
    for quotation in reversed(examination.quotations):
        if quotation.end <= shown:
            break
        if quotation.end > limit or may_change_hands(prose, quotation, matched is None or quotation.start in matched):
            starts = [prose.extents[index][0] for index in quotation.sources[:1]]
            limit = min(limit, prose.sentence_at(min([quotation.start, *starts]))[0])
    return limit


def _start_of_the_one_before(prose: Prose, offset: int) -> int:
    """Of the last sentence with words of its own: "See A. But see B." are both about the sentence before them."""
    start = prose.sentence_at(max(offset, 0))[0]
    while start:
        start, end = prose.sentence_at(start - 1)
        clusters = prose.clusters_in(start, end)
        if prose.text[start:end].strip() and not (clusters and prose.is_a_sentence(clusters[0])):
            break
    return start


def _is_closed(text: str, mark: re.Match[str]) -> bool:
    """Titles and single words are closed, though they are no quotations."""
    closing = {"“": "”", "«": "»", "„": "“", "‘": "’"}.get(mark[0], mark[0])
    reach = _LONGEST_WORD if mark[0] in "'‘" else _LONGEST_TITLE
    return bool(re.search(rf"{closing}(?!\w)", text[mark.end() : mark.end() + reach]))
