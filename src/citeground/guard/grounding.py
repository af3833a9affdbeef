"""Does the answer keep to its sources, in what it cites and in what it quotes?"""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.evidence.namesakes import disagreements, names_of
from citeground.checks.verdict import finding_of
from citeground.claims import WORDS
from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted
from citeground.claims.attribution import is_given_to_another, is_negated
from citeground.claims.marks import Span
from citeground.guard.history import is_only_history
from citeground.guard.messages import cut_short
from citeground.guard.objection import Fault, fault_of
from citeground.guard.provisions import is_a_bare_rule, may_be_a_part_of_it, opens_a_run_with, rules_numbered
from citeground.guard.sentences import statement_at
from citeground.jurisdictions.names import Likeness
from citeground.model.authority import UNNAMED
from citeground.model.citation import Form, Kind
from citeground.model.claim import Quotation, QuotationStatus, Tie
from citeground.model.finding import Finding, Rule
from citeground.model.keys import address, holds, is_as_written, is_open, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation
from citeground.model.word_lists import WordLists

if TYPE_CHECKING:
    from citeground.guard.sources import Given, Sources

_CUES = WordLists(Path(__file__).with_name("data") / "speakers.toml")
_FEWEST_WORDS, _SHOWN = 5, 80
_SHORTEST_TELLING_NUMBER = 4
_SECTION = r"(?:§|\b[Ss]ection)\s*"
_A_BARE_SECTION = re.compile(rf"{_SECTION}([0-9][\w-]*(?:\(\w+\))*)")


def strays(answer: Checked, sources: "Sources") -> Iterator[Fault]:
    """A citation inside a quotation is the source's own, and stands or falls with the quotation."""
    for index, citation in enumerate(answer.report.citations):
        why = _why_not(citation, answer.examination.text, sources)
        if why and not _is_quoted_from(answer, citation, sources) and not is_only_history(answer, index, sources):
            fact, evidence = phrase("{label} {why}", label=citation.label, why=why), {"key": citation.key}
            stray = Observation.noted(Rule.NOT_RETRIEVED, fact, phrase("cite only what they give"), evidence=evidence)
            yield fault_of(citation, finding_of(stray))


def _why_not(citation: CheckedCitation, text: str, sources: "Sources") -> str | None:
    absent = phrase("is not among the retrieved sources")
    if not citation.key or is_open(citation.key):
        return None if _could_be_one(citation, sources) else absent
    if not _is_among(citation, text, sources):
        return absent
    if other := next((k for k in citation.parallel if k not in sources.keys and k not in sources.mentioned), None):
        return phrase("has the parallel citation {address}, which {absent}", address=address(other), absent=absent)
    if citation.day and (days := sources.days.get(citation.key)) and citation.day not in days:
        return phrase("has no ruling of {day} in the retrieved sources", day=citation.day)
    # The checks would let these pass, since a source that may have typos accuses no one.
    if name := another_name(citation, sources):
        return phrase("is {name} in the retrieved sources", name=name)
    cases = sources.layer.cases(citation.key) if citation.form is Form.FULL else ()
    if cases and all(disagreements(citation, case) for case in cases):
        return phrase("has another year or court in the retrieved sources")
    return None


def another_name(citation: CheckedCitation, sources: "Sources") -> str | None:
    """What the sources call the case at that address, if the answer calls it something that nothing confirms."""
    if citation.kind is not Kind.CASE or not (key := citation.key) or not citation.name or citation.name_is_inferred:
        return None
    if all(finding.rule is not Rule.NOT_COVERED for finding in citation.findings):
        return None
    cited = (each for source in sources.given for each in source.citations if key in (each.key, *each.parallel))
    names = [name for case in sources.layer.cases(key) for name in case.names if name != UNNAMED]
    names = names or [each.name for each in cited if each.name and not each.name_is_inferred]
    is_one = any(names_of(citation).compare(citation.name, name) is Likeness.SAME for name in names)
    return None if is_one else next(iter(names), None)


def _is_among(citation: CheckedCitation, text: str, sources: "Sources") -> bool:
    key = citation.key or ""
    if sources.has(key) or any(opens_a_run_with(citation, each, text) for each in sources.keys):
        return True
    if key in sources.mentioned or any(holds(key, each) for each in sources.mentioned):
        return True
    number = split_key(key)[1]
    is_anothers = any(split_key(each)[1] == number for each in (*sources.keys, *sources.mentioned))
    if citation.kind is Kind.STATUTE and " § " in key and not is_anothers and _has_the_bare_section(number, sources):
        return True
    # An opinion's "Rule 702" is the answer's "Fed. R. Evid. 702".
    return citation.kind is Kind.RULE and f"{citation.jurisdiction}:? Rule {number}" in sources.mentioned


def _has_the_bare_section(number: str, sources: "Sources") -> bool:
    """An opinion's "§ 1983" is the answer's "42 U.S.C. § 1983". Many codes have a section of a shorter number."""
    return len(number) >= _SHORTEST_TELLING_NUMBER and _has_the_words(_SECTION, number, sources)


def repeats_a_source(citation: CheckedCitation, sources: "Sources") -> bool:
    """It has no whole address, as "Rule 56(c)" has none, but a retrieved text has just the same."""
    if not citation.key and (section := _A_BARE_SECTION.fullmatch(citation.text)):
        return _has_the_words(_SECTION, section[1], sources)
    if citation.kind is Kind.CASE or not citation.key or not is_as_written(citation.key):
        return False
    theirs = (each for source in sources.given for each in source.citations if each.key == citation.key)
    if any((each.pin or "").startswith(citation.pin or "") for each in theirs):
        return True
    if not is_a_bare_rule(citation):
        return False
    # "A 12(b)(6) motion" names the rule without the word.
    is_said = citation.pin and _has_the_words(r"(?<![\w.-])", split_key(citation.key)[1] + citation.pin, sources)
    return bool(is_said or _has_the_rule(citation, sources)) and may_be_a_part_of_it(citation, sources)


def _has_the_words(opening: str, words: str, sources: "Sources") -> bool:
    return any(map(re.compile(rf"{opening}{re.escape(words)}(?![\w-]|\.[0-9])").search, sources.texts))


def _has_the_rule(citation: CheckedCitation, sources: "Sources") -> bool:
    return citation.key in sources.mentioned or bool(rules_numbered(citation, sources))


def _could_be_one(citation: CheckedCitation, sources: "Sources") -> bool:
    """It has no whole address, which is a finding of its own."""
    if citation.key and "/" in citation.key:
        return any(split_key(key)[1] == split_key(citation.key)[1] for key in sources.keys)
    if is_a_bare_rule(citation):
        return _has_the_rule(citation, sources) or repeats_a_source(citation, sources)
    return not citation.name or names_a_source(citation, sources)


def names_a_source(citation: CheckedCitation, sources: "Sources") -> bool:
    """A case that has no address in the answer, but the name of one that was retrieved."""
    name = citation.name if citation.kind is Kind.CASE and not citation.key else None
    return any(names_of(citation).compare(name, known) is Likeness.SAME for known in sources.names) if name else False


def _is_quoted_from(answer: Checked, citation: CheckedCitation, sources: "Sources") -> bool:
    span = answer.examination.prose.span_at(citation.start)
    return bool(span and _is_long(answer, span) and sources.having(_quoted(answer, span)))


def given_words(answer: Checked, sources: "Sources | None", question: str | None) -> set[int]:
    """The starts of the quotations that no check matched, but which are rightly the question's or a source's."""
    unsettled = {each.start for each in answer.report.quotations if each.status is not QuotationStatus.MATCHED}
    asked = Letters(question or "") if unsettled else None
    own = (each for each in answer.examination.quotations if each.start in unsettled)
    return {each.start for each in own if asked and _is_given(answer, each, sources, asked)}


def _is_given(answer: Checked, quotation: Quotation, sources: "Sources | None", asked: Letters) -> bool:
    """Words that are put in one authority's mouth are not made good by standing in another's text."""
    quoted, citations = answer.examination.quoted(quotation), answer.report.citations
    if _is_the_readers(answer, quotation):
        return True
    holders = sources.having(quoted) if sources else []
    is_long = _is_long(answer, Span(quotation.start, quotation.end))
    if not is_long or quotation.tie is Tie.UNCLEAR or not quotation.sources:
        return bool(holders) or quoted.is_in(asked)
    if quotation.is_sure:
        key = citations[quotation.sources[0]].key or ""
        is_the_readers = is_given_to_another(answer.examination.prose, quotation) and quoted.is_in(asked)
        return is_the_readers or any(_speaks_for(each, key) for each in holders)
    keys = {each.key or "" for each in citations}
    return quoted.is_in(asked) or any(not each.keys or any(_speaks_for(each, key) for key in keys) for each in holders)


def _speaks_for(source: "Given", key: str) -> bool:
    return key in source.keys or key in source.mentioned or any(holds(key, each) for each in source.keys)


def is_requoted(answer: Checked, citation: CheckedCitation, finding: Finding, sources: "Sources") -> bool:
    """A retrieved text has the words, and cites for them the authority that the answer says it was quoting."""
    start, end = finding.evidence.get("quoted_start"), finding.evidence.get("quoted_end")
    if citation.signal != "quoting" or not isinstance(start, int) or not isinstance(end, int):
        return False
    # A passage may cite the case only as "Id.", and the passage of that case may be another.
    holders, is_retrieved = sources.having(_quoted(answer, Span(start, end))), sources.has(citation.key or "")
    return any(is_retrieved or citation.key in each.mentioned for each in holders)


def loose_quotations(answer: Checked, sources: "Sources | None", given: Container[int]) -> Iterator[Fault]:
    """The quotations that a reader would take for the law's, and of which no citation's finding speaks."""
    findings = (finding for citation in answer.report.citations for finding in citation.findings)
    spoken_of = {each.evidence.get("quoted_start"): each.rule for each in findings}
    has_texts = bool(sources and sources.texts)
    for listed, quotation in zip(answer.report.quotations, answer.examination.quotations, strict=True):
        if listed.status is QuotationStatus.MATCHED or listed.start in given or not _is_given_as_law(answer, quotation):
            continue
        said, shown = spoken_of.get(listed.start), phrase("The words “{words}”", words=cut_short(listed.text, _SHOWN))
        if (
            has_texts
            and said in (None, Rule.QUOTE_UNCHECKED)
            and not (sources and sources.having(answer.examination.quoted(quotation)))
        ):
            observation = Observation.noted(
                Rule.NOT_RETRIEVED,
                phrase("{shown} are in none of the retrieved sources", shown=shown),
                phrase("quote exactly"),
            )
        elif not said:
            observation = Observation.unknown(
                Rule.QUOTE_UNCHECKED, phrase("{shown} were not checked", shown=shown), phrase("find them")
            )
        else:
            continue
        finding = finding_of(replace(observation, evidence={"quoted": listed.text}))
        yield Fault(finding, listed.start, listed.end + (not quotation.is_block))


def _is_given_as_law(answer: Checked, quotation: Quotation) -> bool:
    prose = answer.examination.prose
    if _is_the_readers(answer, quotation):
        return False
    if quotation.is_sure or not _is_long(answer, Span(quotation.start, quotation.end)):
        return quotation.is_sure
    lead = prose.own_words(prose.sentence_at(quotation.start)[0], quotation.start)
    is_introduced = quotation.sources or quotation.is_block or prose.cluster_before(quotation.start)
    return bool(is_introduced or WORDS.any_word("speech").search(lead)) and not is_given_to_another(prose, quotation)


def _is_the_readers(answer: Checked, quotation: Quotation) -> bool:
    """It is a wording that the answer suggests, or what someone in the reader's story says, with no citation by it."""
    prose = answer.examination.prose
    start, end = statement_at(prose, quotation.start)
    if quotation.is_sure or any(start <= each.start < end for each in prose.citations):
        return False
    if quotation.is_block or not any(map(str.isalpha, prose.text[start : quotation.start])):
        start = statement_at(prose, max(0, len(prose.text[: quotation.start].rstrip(' \r\n>*_"“«')) - 1))[0]
    lead = prose.own_words(start, quotation.start)
    return bool(_CUES.any_word("everyday").search(lead)) and not _CUES.any_word("authority").search(lead)


def _is_long(answer: Checked, span: Span) -> bool:
    return len(answer.examination.text[span.start : span.end].split()) >= _FEWEST_WORDS


def _quoted(answer: Checked, span: Span) -> Quoted:
    prose = answer.examination.prose
    return Quoted(prose.words_of(span.start, span.end), is_negated(prose, span))
