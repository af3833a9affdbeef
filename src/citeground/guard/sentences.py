"""The stretch of an answer that makes one statement."""

import re

from citeground.claims.prose import Prose

# A line that is a table's row, a list's item, a heading or a note
_OWN_LINE = re.compile(r"[ \t]*(?:[|#]|[-*•+] |[0-9]{1,3}[.)] |\[\^?[0-9]{1,3}\])")
_BULLET = re.compile(r"\s*(?:(?:[-*•+>]|[0-9]{1,3}[.)]|#+|\[\^?[0-9]{1,3}\]:?) +)?")
_ONLY_REFERENCES = re.compile(r"(?:[ ]*\[\^?[0-9, ]{1,12}\])+\.?")
_MOST_CITATION_SENTENCES = 4


def statement_at(prose: Prose, offset: int) -> tuple[int, int]:
    """A sentence with the citations that follow it as sentences of their own; or a table's row."""
    start, end = _sentence_at(prose, offset)
    if prose.text.startswith("|", start):
        return start, end
    for _ in range(_MOST_CITATION_SENTENCES):
        before = len(prose.text[:start].rstrip())
        if not before or _is_on_its_own_line(prose, start) or not _only_cites(prose, start, end):
            break
        start = _sentence_at(prose, before - 1)[0]
    for _ in range(_MOST_CITATION_SENTENCES):
        if marks := _ONLY_REFERENCES.match(prose.text, end):
            end = marks.end()
        after = len(prose.text) - len(prose.text[end:].lstrip())
        if after >= len(prose.text) or _is_on_its_own_line(prose, after):
            break
        if not _only_cites(prose, *(following := _sentence_at(prose, after))):
            break
        end = max(end, following[1])
    return start, end


def _line_at(text: str, offset: int) -> tuple[int, int]:
    end = text.find("\n", offset)
    return text.rfind("\n", 0, offset) + 1, len(text) if end < 0 else end


def _is_on_its_own_line(prose: Prose, offset: int) -> bool:
    """It opens an item, and so supports nothing above it."""
    start = _line_at(prose.text, offset)[0]
    bullet = _BULLET.match(prose.text, start)
    return bool(_OWN_LINE.match(prose.text, start) and bullet and offset <= bullet.end())


def _only_cites(prose: Prose, start: int, end: int) -> bool:
    return any(prose.only_leads_to(start, cluster) for cluster in prose.clusters_in(start, end)[:1])


def _sentence_at(prose: Prose, offset: int) -> tuple[int, int]:
    """Markdown ends a sentence with its line, where prose would run on."""
    text, (start, end), (first, last) = prose.text, prose.sentence_at(offset), _line_at(prose.text, offset)
    if text[first:last].lstrip().startswith("|"):
        return text.index("|", first), len(text[:last].rstrip())
    lines = [(at.end(), _OWN_LINE.match(text, at.end())) for at in re.compile("\n").finditer(text, start, end)]
    is_own = bool(_OWN_LINE.match(text, first))
    breaks = [at for at, own in lines if own or is_own or text.startswith("\n", at)]
    start = max((at for at in breaks if at <= offset), default=start)
    end = min((at for at in breaks if at > offset), default=end)
    if text.startswith("[", start + 1) and (marks := _ONLY_REFERENCES.match(text, start, offset)):
        start = marks.end()
    opens_a_line = not text[_line_at(text, start)[0] : start].strip() or text.startswith(("\n", "\r"), start)
    lead = _BULLET.match(text, start, max(start, offset)) if opens_a_line else None
    start = lead.end() if lead else end - len(text[start:end].lstrip())
    return min(start, offset), max(start + len(text[start:end].rstrip()), offset + 1)
