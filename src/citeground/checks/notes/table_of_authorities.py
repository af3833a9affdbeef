"""The rules `table-omits`, `table-uncited` and `table-differs`: does the table of authorities agree with the body?

They are notes on the document, since a slip in the table says nothing against an authority.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

from citeground.checks.examination import Examination
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.scanning.furniture import blank_furniture
from citeground.model.citation import RECORD, Citation, Form, Kind
from citeground.model.finding import Rule
from citeground.model.keys import address, is_docket, is_open, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation

# Alone on its line, but for a margin number or Markdown's signs. In the table of contents a page number follows.
_HEADING = re.compile(
    r"""^ [ \t\f\#*0-9]{0,120}+ (?: table | index | list ) [ ]{1,3} of [ ]{1,3} (?: cited [ ] )?
        (?: authorities | citations | cases (?: [ ] and [ ] authorities )? ) (?: [ ] cited )?
        [ \t*:]*+ (?: page \(? s? \)? )? [ \t\r]*+ $""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
# The end of an entry: "..... 3, 7-8", " passim", or Word's tab in place of the dots.
_PAGES = re.compile(
    r"""(?: (?: [.…·_] [ ]? [.…·_] | … | \t | (?<= \) ) [ ] (?: [. ] [ ]? )? | [ ]{3} ) [ *]{0,3}+
            (?: [0-9]{1,3} | [ivx]{1,5} ) (?: [-–, ]{1,3}+ (?: n\.[ ]? )? [0-9ivx]{1,4}+ ){0,40} ,?
          | \b [Pp]assim ) [ \t\r*|]*+ $""",
    re.VERBOSE | re.MULTILINE,
)
_CONTENTS = re.compile(r"TABLE OF CONTENTS|Table of Contents")
_SIGNATURE = re.compile(r"Respectfully\s+[Ss]ubmitted|RESPECTFULLY\s+SUBMITTED|CERTIFICATE\s+OF\s+SERVICE")
_NUMBER = re.compile(r"[0-9][0-9A-Za-z]*+(?>(?:[.,-][0-9][0-9A-Za-z]*+)*)")
_AND_WHAT_FOLLOWS = re.compile(r"[\s,*_]{0,20}et\.?\s+seq")
_COURT_AND_YEAR = re.compile(r"\([^()]{0,200}[0-9]{4}\)")
_PAPER_FOLLOWS = re.compile(r"[\s,(]{0,9}(?:ECF|Dkt|Doc|D\.I)\b")
_LONGEST_ENTRY, _WIDEST_GAP = 600, 6000
"""Without white space, and with it: a page may break between two entries."""
_FEWEST_ENTRIES, _MOST_NAMESAKES, _MOST_HEADINGS = 3, 8, 5
_SECOND_HAND = ("quoting", "citing")


def check_table(examination: Examination, citations: Sequence[CheckedCitation]) -> Iterator[Observation]:
    headings = list(islice(_HEADING.finditer(examination.text), _MOST_HEADINGS))
    text = blank_furniture(examination.text) if headings else ""
    for heading in headings:
        start, end = heading.end(), _end_of_table(text, heading.end())
        cited = [each for each in citations if each.jurisdiction != RECORD]
        if any(start <= each.start < end for each in cited):
            yield from _Comparison(examination, text, start, end, cited).faults()
        if end > start:
            return


def _end_of_table(text: str, start: int) -> int:
    """Where its last entry ends, or `start` if no list with page numbers follows the heading."""
    end, count = start, 0
    while pages := _PAGES.search(text, end, end + _WIDEST_GAP):
        entry = text[end : pages.start()]
        if len("".join(entry.replace(".", "").split())) > _LONGEST_ENTRY or _CONTENTS.search(entry):
            break
        end, count = pages.end(), count + 1
    return end if count >= _FEWEST_ENTRIES else start


class _Comparison:
    def __init__(
        self, examination: Examination, text: str, start: int, end: int, citations: Sequence[CheckedCitation]
    ) -> None:
        self._examination, self._text, self._end = examination, text, end
        self._listed = [each for each in citations if start <= each.start < end]
        self._cited = [each for each in citations if not start <= each.start < end]
        # The scanner misses some forms, such as a section under the heading of its title, so the bare words count too.
        self._in_table, self._in_body = _Words(text[start:end]), _Words(f"{text[:start]} {text[end:]}")

    def faults(self) -> Iterator[Observation]:
        entries = _once_each(each for each in self._listed if _can_be_compared(each) and not each.history)
        by_key: defaultdict[str, list[CheckedCitation]] = defaultdict(list)
        for each in self._cited:
            for key in _keys(each):
                by_key[key].append(each)
        unlisted, namesakes = self._unlisted(), _Namesakes(self._cited)
        differing, uncited = [], []
        for entry in entries:
            mentions, named = [each for key in _keys(entry) for each in by_key[key]], namesakes.of(entry)
            # A short form may lean on the table's entry, and so does not show that the body has the same address.
            is_cited_in_full = any(each.form is Form.FULL for each in mentions)
            elsewhere = (each for each in named if each.key in unlisted and each.year)
            if moved := next((each for each in elsewhere if not is_cited_in_full or _is_a_slip(entry, each)), None):
                differing.append((entry, unlisted.pop(moved.key)))
            elif rival := _rival(entry, mentions):
                differing.append((entry, rival))
            elif not (mentions or self._in_body.has(entry)) and all(map(_is_whole, named)):
                uncited.append(entry)
        for entry, rival in differing:
            fact = phrase(
                "The table of authorities has {entry}, but the body has {cited}",
                entry=_written(entry, self._text),
                cited=_written(rival, self._text),
            )
            yield Observation.noted(Rule.TABLE_DIFFERS, fact, evidence=_evidence(entry=entry, cited=rival))
        for each in self._expected(unlisted.values()):
            fact = phrase("The table of authorities omits {cited}", cited=_written(each, self._text))
            yield Observation.noted(Rule.TABLE_OMITS, fact, evidence=_evidence(cited=each))
        # What the table lists may be cited on a page that could not be read.
        for entry in () if self._examination.document.unreadable_pages else uncited:
            fact = phrase(
                "The table of authorities lists {entry}, but no citation of it was found in the body",
                entry=_written(entry, self._text),
            )
            yield Observation.noted(Rule.TABLE_UNCITED, fact, evidence=_evidence(entry=entry))

    def _unlisted(self) -> dict[str | None, CheckedCitation]:
        """The first citation of each authority that the brief itself cites in full, and that the table lacks."""
        listed = {key for each in self._listed for key in _keys(each)}
        listed |= {key for each in self._cited if not listed.isdisjoint(_keys(each)) for key in _keys(each)}
        # The members of a range share their words, and a table may give the range by its first.
        ranges = {each.start for each in self._cited if each.key in listed}
        document, signature = self._examination.document, _SIGNATURE.search(self._text, self._end)
        # What follows the signature is an exhibit, unless it is the text of a Word file's footnote.
        last = signature.start() if signature else len(self._text)
        lacking = [
            each
            for each in self._cited
            if self._end <= each.start
            and (each.start < last or document.footnote_at(each.start))
            and _can_be_compared(each)
            and each.key not in listed
            and each.start not in ranges
            and not self._in_table.has(each)
        ]
        return {each.key: each for each in _once_each(self._at_first_hand(lacking))} if lacking else {}

    def _at_first_hand(self, citations: Iterable[CheckedCitation]) -> Iterator[CheckedCitation]:
        """Not in a quotation, in another citation's parenthetical, or in another case's history."""
        spans = sorted(
            [(each.start, each.end) for each in self._examination.quotations]
            + [(each.end, each.full_end) for each in self._cited if each.parentheticals and each.full_end]
        )
        reach = list(accumulate((end for _, end in spans), max))
        for each in citations:
            before = bisect_right(spans, each.start, key=lambda span: span[0])
            if not (each.history or each.signal in _SECOND_HAND or (before and each.start < reach[before - 1])):
                yield each

    def _expected(self, unlisted: Iterable[CheckedCitation]) -> Iterator[CheckedCitation]:
        """Those of a kind that the table lists, and not of an act that it gives whole, with "et seq."."""
        namesakes = _Namesakes(self._listed)
        kinds = {_kind_of(each) for each in self._listed if each.key}
        whole = {split_key(each.key)[0] for each in self._listed if each.key and self._is_a_whole_act(each)}
        for each in unlisted:
            key = each.key or ""
            # A page's footnotes can cut a citation in two, which leaves it a false page and no year.
            is_cut_short = not each.year and namesakes.of(each)
            is_a_paper = is_docket(key) and _PAPER_FOLLOWS.match(self._text, each.full_end or each.end)
            # A table gives an act by the sections that are cited, so one that is only named needs no entry.
            is_an_act = split_key(key)[0] in whole or self._is_a_whole_act(each)
            if _kind_of(each) in kinds and not (is_cut_short or is_a_paper or is_an_act):
                yield each

    def _is_a_whole_act(self, citation: Citation) -> bool:
        is_a_provision = citation.kind is not Kind.CASE
        return is_a_provision and bool("seq" in citation.text or _AND_WHAT_FOLLOWS.match(self._text, citation.end))


class _Words:
    """A stretch of the text, in which an authority is sought without the scanner."""

    def __init__(self, text: str) -> None:
        self._squashed = _squashed(text)
        # A table's page numbers are no sections.
        self._numbers = {number.replace(",", "") for number in _NUMBER.findall(_PAGES.sub(" ", text))}
        self._numbers |= {part for number in self._numbers for part in number.split("-")}

    def has(self, citation: Citation) -> bool:
        key = citation.key or ""
        if citation.kind is not Kind.CASE:
            return split_key(key)[1] in self._numbers
        if is_docket(key):
            return all(number.lstrip("0") in self._squashed for number in re.findall("[0-9]+", split_key(key)[1]))
        return _squashed(address(key)) in self._squashed


class _Namesakes:
    """The cases that the body names, with or without an address."""

    def __init__(self, citations: Iterable[CheckedCitation]) -> None:
        self._by_word: defaultdict[str, dict[object, CheckedCitation]] = defaultdict(dict)
        for each in citations:
            for word in _words_of(each):
                if len(group := self._by_word[word]) < _MOST_NAMESAKES:
                    group.setdefault((each.key, each.name), each)

    def of(self, entry: CheckedCitation) -> list[CheckedCitation]:
        """One lawsuit has many decisions, so those of another year or court are left out."""
        return [
            each
            for word in _words_of(entry)
            for each in self._by_word[word].values()
            if _likeness(entry, each) is Likeness.SAME and not _has_other_details(entry, each)
        ]


def _rival(entry: CheckedCitation, mentions: Iterable[CheckedCitation]) -> CheckedCitation | None:
    """The body's first full citation at the entry's address, unless one of them agrees with the entry."""
    full = [each for each in mentions if each.form is Form.FULL and each.kind is Kind.CASE]
    differ = (_has_other_details(entry, each) or _likeness(entry, each) is not Likeness.SAME for each in full)
    return full[0] if full and all(differ) else None


def _is_a_slip(one: Citation, other: Citation) -> bool:
    """Two decisions in one lawsuit may share a volume, but hardly a first page."""
    return split_key(one.key or "")[1] == split_key(other.key or "")[1]


def _is_whole(citation: Citation) -> bool:
    """A namesake that is not could be any decision of that name."""
    return bool(citation.key and citation.year) and citation.form is Form.FULL


def _has_other_details(one: Citation, other: Citation) -> bool:
    return any(a and b and a != b for a, b in ((one.year, other.year), (one.court, other.court)))


def _likeness(one: Citation, other: Citation) -> Likeness:
    """A name that is not given, or was only inferred, differs from none."""
    if not (one.name and other.name) or one.name_is_inferred or other.name_is_inferred:
        return Likeness.SAME
    names = jurisdiction(one.jurisdiction).names
    return max(names.compare(one.name, other.name), names.compare(other.name, one.name))


def _words_of(citation: Citation) -> list[str]:
    is_named = citation.kind is Kind.CASE and citation.name and not citation.name_is_inferred
    return jurisdiction(citation.jurisdiction).names.search_words(citation.name or "") if is_named else []


def _can_be_compared(citation: Citation) -> bool:
    """A constitution is mostly cited in words ("due process"), which no table's entry can be matched with."""
    is_addressed = citation.key and not is_open(citation.key) and citation.form is Form.FULL
    return bool(is_addressed) and citation.kind is not Kind.CONSTITUTION


def _kind_of(citation: Citation) -> object:
    """Cases are one kind. Each code, set of rules and gazette is another, whatever its title or volume."""
    collection = split_key(citation.key or "")[0]
    return citation.kind, citation.kind is Kind.CASE or re.sub(r"[0-9 ]", "", collection)


def _keys(citation: Citation) -> list[str]:
    return [citation.key, *citation.parallel] if citation.key else []


def _once_each(citations: Iterable[CheckedCitation]) -> list[CheckedCitation]:
    """Parallel citations are of one authority, and the members of a range are one entry."""
    seen: set[object] = set()
    kept = []
    for each in citations:
        if seen.isdisjoint(marks := [each.start, *_keys(each)]):
            kept.append(each)
        seen.update(marks)
    return kept


def _squashed(text: str) -> str:
    """Without punctuation, and with a space only on each side of a number: " 912 f 3 d 1104 "."""
    pieces = (re.sub(r"[\W_]+", "", piece) for piece in re.split("([0-9]+)", text.lower()))
    return f" {' '.join(filter(None, pieces))} "


def _written(citation: CheckedCitation, text: str) -> str:
    if citation.kind is not Kind.CASE:
        return citation.label
    name = f"{citation.name}, " if citation.name and citation.name not in citation.label else ""
    rest = _COURT_AND_YEAR.search(text, citation.end, citation.full_end or citation.end)
    return name + citation.label + (f" {' '.join(rest[0].split())}" if rest else "")


def _evidence(**sides: Citation) -> dict[str, object]:
    return {side: {"key": each.key, "start": each.start, "page": each.page} for side, each in sides.items()}
