"""How much of an unfinished answer is safe to show?"""

import re
from collections.abc import Iterable

from citeground.claims.prose import Prose
from citeground.guard.objection import Objection

# Until this much more has come, a full stop may yet turn out to be in a case's name or a reporter's.
_MARGIN = 120
# A quotation's citation can be three sentences on, and a mark that stays open this long opens nothing.
_SENTENCES_AFTER_A_QUOTATION, _LONGEST_QUOTATION = 3, 4000
_LONGEST_WORD, _LONGEST_TITLE = 13, 300
_OPENING_MARK = re.compile(r"""[“«„]|(?<![^\s(\[—*_:])["'‘](?=\S)""")


def safe_end(prose: Prose, blocking: Iterable[Objection], shown: int) -> int:
    """The end of a sentence, or `shown`. A sentence waits for the next, which may be its citation."""
    limit = _start_of_the_one_before(prose, len(prose.text) - _MARGIN)
    for objection in blocking:
        limit = min(limit, _start_of_the_one_before(prose, objection.start))
        if (quoted := objection.quoted_start) is not None:
            limit = min(limit, prose.sentence_at(quoted)[0])
    for span in reversed(prose.spans):
        if span.end > shown and _end_of_a_later_one(prose, span.end) > len(prose.text) - _MARGIN:
            limit = min(limit, prose.sentence_at(span.start)[0])
    for mark in _OPENING_MARK.finditer(prose.text, max(shown, len(prose.text) - _LONGEST_QUOTATION), max(limit, 0)):
        if not prose.span_at(mark.end()) and not _is_closed(prose.text, mark):
            return max(shown, prose.sentence_at(mark.start())[0])
    return max(shown, limit)


def _start_of_the_one_before(prose: Prose, offset: int) -> int:
    """Of the last sentence with words of its own: "See A. But see B." are both about the sentence before them."""
    start = prose.sentence_at(max(offset, 0))[0]
    while start:
        start, end = prose.sentence_at(start - 1)
        clusters = prose.clusters_in(start, end)
        if prose.text[start:end].strip() and not (clusters and prose.is_a_sentence(clusters[0])):
            break
    return start


def _end_of_a_later_one(prose: Prose, offset: int) -> int:
    for _ in range(_SENTENCES_AFTER_A_QUOTATION + 1):
        offset = prose.sentence_at(offset + 1)[1]
    return offset


def _is_closed(text: str, mark: re.Match[str]) -> bool:
    """Titles and single words are closed, though they are no quotations."""
    closing = {"“": "”", "«": "»", "„": "“", "‘": "’"}.get(mark[0], mark[0])
    reach = _LONGEST_WORD if mark[0] in "'‘" else _LONGEST_TITLE
    return bool(re.search(rf"{closing}(?!\w)", text[mark.end() : mark.end() + reach]))
