"""Does the answer state the law with confidence, and cite nothing for it?"""

import re
from collections.abc import Iterator
from functools import cache

from citeground.checks.engine import Checked
from citeground.claims.prose import Prose
from citeground.guard.messages import cut_short, data_file, language_of
from citeground.guard.objection import Fault
from citeground.guard.phrases import Phrases, folded
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.language import say

_PARAGRAPH_BREAK = re.compile(r"(?<![:\s])(?<!:\*\*)[ \t\r]*\n[ \t\r]*\n")
_LONGEST_PARAGRAPH, _SHOWN = 1000, 160


def uncited_claims(answer: Checked) -> Iterator[Fault]:
    """A citation serves the sentence before it, its own, and the rest of its paragraph or of the list that it heads."""
    (confident, hedges), text = _phrases(language_of(answer.examination.text)), folded(answer.examination.text)
    cues = (start for start, _ in confident.spans(text))
    for start, end in sorted(
        {answer.examination.prose.sentence_at(at) for at in cues if not answer.examination.prose.span_at(at)}
    ):
        sentence = " ".join(answer.examination.text[start:end].split())
        is_a_statement = not (sentence.rstrip("*_").endswith("?") or sentence.startswith("#"))
        if (
            is_a_statement
            and not _is_cited(answer.examination.prose, start, end)
            and not any(hedges.spans(text[start:end]))
        ):
            message = say("No authority is cited for “{words}”; cite one.", words=cut_short(sentence, _SHOWN))
            end = start + len(answer.examination.text[start:end].rstrip())
            start = end - len(answer.examination.text[start:end].lstrip())
            yield Fault(Finding(Rule.UNCITED_CLAIM, Severity.NOTE, message, {"start": start, "end": end}), start, end)


def _is_cited(prose: Prose, start: int, end: int) -> bool:
    first_word = end - len(prose.text[start:end].lstrip())
    low = max(0, first_word - _LONGEST_PARAGRAPH)
    low = max((found.end() for found in _PARAGRAPH_BREAK.finditer(prose.text, low, first_word)), default=low)
    next_word = end + len(rest := prose.text[end : end + 200]) - len(rest.lstrip())
    high = prose.sentence_at(next_word)[1]
    return any(low <= citation.start < high for citation in prose.citations)


@cache
def _phrases(language: str) -> tuple[Phrases, Phrases]:
    listed = data_file("claims")[language]
    return Phrases(listed["confident"]), Phrases(listed["hedges"])
