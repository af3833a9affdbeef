"""Read a downloaded statute, rule or section of a treatise: which it is, and its words without the annotations."""

import re
from collections.abc import Iterator
from datetime import date

from citeground.corpus.layers import builtin_corpus
from citeground.corpus.supplied.heads import head_lines, is_prose
from citeground.corpus.supplied.layout import flowed, without_furniture
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.citation import Form, Kind
from citeground.model.document import Document
from citeground.model.keys import is_as_written, is_open, split_key

_LINES_ABOVE = 20
# How Westlaw and Lexis head some codes, and how a brief cites them.
_SERVICES_STYLES = [
    (re.compile(style), usual)
    for style, usual in (
        (r"\AUSCS Fed Rules Civ Proc R", "Fed. R. Civ. P."),
        (r"\AUSCS Fed Rules Crim Proc R", "Fed. R. Crim. P."),
        (r"\AUSCS Fed Rules App Proc R", "Fed. R. App. P."),
        (r"\AUSCS Fed Rules Evid R", "Fed. R. Evid."),
        (r"\AUSCS Bankruptcy R", "Fed. R. Bankr. P."),
        (r"\A(?:West.s Ann\.Cal\.C\.C\.P\.|Cal Code Civ Proc)", "Cal. Civ. Proc. Code"),
        (r"\AWest.s Ann\.Cal\.(\S+?) ?Code", r"Cal. \1 Code"),
        (r"\AWest.s F\.S\.A\.", "Fla. Stat."),
        (r"\AMcKinney.s (?!CPLR)", "N.Y. "),
        (r"\AV\.T\.C\.A\.,", "Tex."),
    )
]
_THEN_ITS_TITLE = re.compile(r"\s*(?:\Z|[-–—.:,] |\([12][0-9]{3}\))")
_HEADING = re.compile(r"^(?:§|Rule|RULE) ?(?P<number>[0-9][\w.:-]*?)\.? +[A-Z\[][^\n]{0,200}$", re.MULTILINE)
_ANNOTATIONS = re.compile(
    r"""^ [ \t]* (?: Credits | CREDIT\(S\) | Notes \s of \s Decisions .{0,12} | Editors.? \s Notes | History | HISTORY
                   | Annotations | Editorial \s Notes | (?i: notes \s of \s advisory \s committee ) .{0,40}
                   | (?i: advisory \s committee \s notes? ) | Notes ) :? [ \t]* $""",
    re.VERBOSE | re.MULTILINE,
)


def provisions_in(text: str, named: str | None) -> dict[str, str]:
    """Each provision's words, by its key. `named` is the key in the file's name, which gives only the code."""
    lines = head_lines(text)[:_LINES_ABOVE]
    key = next(filter(None, _keys_above_prose(lines)), None)
    headings = list(_HEADING.finditer(text))
    if not key and named and any(each["number"] == split_key(named)[1] for each in headings):
        key = named
    if not key and headings:
        # A booklet has the name of its rules or its code above the first.
        key = next(filter(None, (key_opening(f"{line} {headings[0][0]}") for line in lines if line[0].isalpha())), None)
    if not key:
        return {}
    plain, (collection, number) = without_furniture(text), split_key(key)
    if (
        len({each["number"] for each in headings}) < 2
        or headings[0]["number"] != number
        or _has_annotations_first(text)
    ):
        return {key: words_of(plain)}
    found: dict[str, str] = {}
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=True):
        own, start = f"{collection} {heading['number']}", heading.start()
        # A table of contents has the same headings, with nothing under them.
        found[own] = max(found.get(own, ""), words_of(plain[start:end]), key=len)
    return {key: words for key, words in found.items() if is_prose(words.partition("\n")[2] or words[80:])}


def words_of(plain: str) -> str:
    """A subsection opens a line, however full the line above it is."""
    end = found.start() if (found := _ANNOTATIONS.search(plain)) else len(plain)
    parts = re.split(r"[\n\f](?=[ \t]*\(\w{1,4}\)(?:\(\w{1,4}\))* +(?!(?:of|and|or)\b))", plain[:end])
    return "\n".join(filter(None, (flowed(part)[0] for part in parts)))


def key_opening(line: str) -> str | None:
    """The key of the provision whose citation opens the line, with at most a title after it."""
    for style, usual in _SERVICES_STYLES:
        line = style.sub(usual, line)
    for citation in scan(Document.from_text(line[:300]), date.today(), builtin_corpus())[:1]:
        key = citation.key if citation.kind is not Kind.CASE and citation.form is Form.FULL else None
        is_its_head = not citation.start and not citation.pin and _THEN_ITS_TITLE.match(line, citation.end)
        if key and is_its_head and (not is_open(key) or (is_as_written(key) and "§" in key)):
            return key
    return None


def _keys_above_prose(lines: list[str]) -> Iterator[str | None]:
    for line in lines:
        if any(map(str.isdecimal, line[:80])):
            yield key_opening(line)
        if is_prose(line):
            return


def _has_annotations_first(text: str) -> bool:
    """An annotated section quotes the headings of others."""
    return "Currentness" in text or "Notes of Decisions" in text or "Annotations" in text
