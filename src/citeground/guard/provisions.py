"""Tell which retrieved provision an answer means, where it names a wider one or gives a number alone."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from citeground.checks.evidence.outline import find_in
from citeground.checks.examination import Examination
from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.registry import jurisdiction
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.authority import Presence
from citeground.model.citation import Citation, Form, Kind
from citeground.model.document import Document
from citeground.model.keys import country_of, is_open, leading_number, split_key
from citeground.model.word_lists import WordLists

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_NAMES = WordLists(Path(__file__).with_name("data") / "sources.toml")
_AND_THE_REST = re.compile(r"[\s,*_]*et\.? seq")
# How far past its first section an act that is cited "et seq." is taken to run.
_LONGEST_RUN = 100
_A_NUMBER_ALONE = re.compile(r"(?:§+|[Ss]ection|Sec\.)\s*(?P<number>[0-9][\w.-]*?)\.?(?:\(.*)?")
_IN_ENGLISH = re.compile(r"\w+:\? (?P<act>.+) art\. (?P<number>[0-9-]+)")
_OF_UKRAINE = re.compile(r" of Ukraine\b|^Ukrainian |^Ukraine['’]s ")
# (2)    (2)(3)
_NUMBERED_PARTS = re.compile(r"(?:\((?P<part>[0-9]+)\)(?:\((?P<point>[0-9]+)\))?)?")
# part 9    the ninth paragraph of    of 1963
_A_PART_OR_AN_EDITION = re.compile(
    r"\b(?:sub-?)?(?:part|para(?:graph)?|clause|item|point|section|pt|cl)s?\b|[§¶]|\b(?:19|20)[0-9]{2}\b", re.IGNORECASE
)


def opens_a_run_with(citation: Citation, key: str, text: str) -> bool:
    """ "§ 2000e et seq." takes in § 2000e-2."""
    if not citation.key or not ("et seq" in citation.text or _AND_THE_REST.match(text, citation.end)):
        return False
    (code, first), (other_code, number) = split_key(citation.key), split_key(key)
    start, at = leading_number(first), leading_number(number)
    return code == other_code and start is not None and at is not None and 0 <= at - start < _LONGEST_RUN


def is_a_bare_rule(citation: Citation) -> bool:
    """It does not say which set of rules it is in."""
    return citation.kind is Kind.RULE and split_key(citation.key or "")[0].endswith(":? Rule")


def rules_numbered(citation: Citation, sources: "Sources") -> set[str]:
    """The rules of that number, in any named set, that the sources are or cite."""
    alike = (key for key in sources.keys | sources.mentioned if split_key(key)[1] == split_key(citation.key or "")[1])
    return {key for key in alike if " R. " in key and not is_open(key)}


def may_be_a_part_of_it(citation: Citation, sources: "Sources") -> bool:
    """A bare rule's subsection is in a set that the sources name or, if they name none, in one of the usual sets."""
    number = split_key(citation.key or "")[1]
    keys = rules_numbered(citation, sources) or {f"{each} {number}" for each in _NAMES.entries("sets_of_rules")}
    path = jurisdiction(citation.jurisdiction).pins.path_of(citation.pin or "")
    parts = (find_in(outline, path).part for key in keys for outline in builtin_corpus().outlines(key) if path)
    return not citation.pin or any(part and part.presence is Presence.PRESENT for part in parts)


def with_bare_numbers_read(examination: Examination, sources: "Sources") -> Examination:
    """ "Article 625" is that of the one retrieved act that has it, and is then checked as any citation of it is."""
    citations = [_from_english(each, examination, sources) or _read(each, sources) for each in examination.citations]
    if all(new is old for new, old in zip(citations, examination.citations, strict=True)):
        return examination
    return Examination(examination.document, examination.as_of, citations)


def _from_english(citation: Citation, examination: Examination, sources: "Sources") -> Citation | None:
    """ "Article 257 of the Civil Code of Ukraine", if that article was retrieved."""
    named, pin = _IN_ENGLISH.fullmatch(citation.key or ""), _NUMBERED_PARTS.fullmatch(citation.pin or "")
    if not named or not pin:
        return None
    code, is_of_ukraine = _OF_UKRAINE.subn("", named["act"])
    if not is_of_ukraine or not (act := _NAMES.table["in_english"].get(code.lower())):
        return None
    # The grammar has not read a part that is given in words, or an edition, so no check would see a false one.
    own = examination.prose.own_words(*examination.prose.sentence_at(citation.start))
    if _A_PART_OR_AN_EDITION.search(own):
        return None
    parts = "".join(f"{unit} {pin[name]} " for unit, name in (("п.", "point"), ("ч.", "part")) if pin[name])
    read = scan(Document.from_text(f"{parts}ст. {named['number']} {act}"), examination.as_of, builtin_corpus())
    if len(read) != 1 or read[0].key not in sources.keys:
        return None
    return replace(citation, key=read[0].key, jurisdiction=read[0].jurisdiction, kind=read[0].kind, pin=read[0].pin)


def _read(citation: Citation, sources: "Sources") -> Citation:
    if not (number := _bare_number(citation)) or (citation.key and sources.has(citation.key)):
        return citation
    is_a_rule = citation.kind is Kind.RULE

    def among(keys: frozenset[str]) -> set[str]:
        alike = (key for key in keys if split_key(key)[1] == number and country_of(key) == citation.jurisdiction)
        return {key for key in alike if not is_open(key) and (" R. " in key if is_a_rule else "§" in key or "/" in key)}

    meant = among(sources.keys) or (among(sources.mentioned) if is_open(citation.key or ":?") else set())
    return replace(citation, key=meant.pop(), name=None, antecedent=None) if len(meant) == 1 else citation


def _bare_number(citation: Citation) -> str | None:
    if citation.kind is Kind.CASE:
        return None
    if not citation.key:
        return found["number"] if (found := _A_NUMBER_ALONE.fullmatch(citation.text)) else None
    collection, number = split_key(citation.key)
    if is_open(citation.key):
        return number if not citation.name and collection.endswith(("?", "? Rule", "? §")) else None
    # The act of a short form is only the grammar's guess, from what was cited last.
    return number if citation.form is Form.SHORT and number in citation.text and _names_no_act(citation) else None


def _names_no_act(citation: Citation) -> bool:
    """Its words end with its number or its pin."""
    return citation.text[-1].isdigit() or citation.text.endswith(")")
