"""Does the answer rely on a case that the question named, or does it only repeat the name?"""

import re
from collections.abc import Container, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.evidence.namesakes import best_match, names_of, namesakes_of
from citeground.checks.verdict import finding_of
from citeground.claims.lists import span_of
from citeground.claims.prose import Prose
from citeground.corpus.layers import builtin_corpus
from citeground.guard.objection import Fault
from citeground.guard.phrases import folded
from citeground.guard.sentences import statement_at
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.authority import UNNAMED
from citeground.model.citation import Citation, Kind
from citeground.model.document import Document
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.protocols import Holdings
from citeground.model.word_lists import WordLists

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_WORDS = WordLists(Path(__file__).with_name("data") / "asked.toml")
_SIDES = re.compile(r"\s(?:vs?\.?|проти)\s|^(?:In re|Ex parte|Matter of)\s")
_MIGHT_NAME_A_CASE = re.compile(r"\s(?:vs?\.?|проти)\s|in re|ex parte|matter of", re.IGNORECASE)
_MARKUP, _CLAUSE_END = re.compile(r"[*_\"“”«»]"), re.compile(r"[,;:.!?()—–]")
# A longer question has a document in it, whose parties the answer may well speak of.
_LONGEST_PLAIN_QUESTION, _MOST_CASES, _LEAD = 600, 20, 100


def cases_asked(question: str | None, day: date) -> list[Citation]:
    if not question or not _MIGHT_NAME_A_CASE.search(question):
        return []
    cited = scan(Document.from_text(question), day, builtin_corpus())
    return list({each.name: each for each in cited if each.kind is Kind.CASE and each.name}.values())[:_MOST_CASES]


def only_repeated(answer: Checked, asked: Sequence[Citation], question: str) -> set[int]:
    """The starts of the bare names that the answer says it could not find, or gives as the reader's own case."""
    prose, starts = answer.examination.prose, set[int]()
    for case in asked:
        own = [each for each in answer.report.citations if not each.key and _is_named_alike(each, case)]
        if own and (_is_the_readers_own(prose, own, case, question) or _is_only_not_found(prose, own, case)):
            starts.update(each.start for each in own)
    return starts


def _is_named_alike(citation: Citation, case: Citation) -> bool:
    return citation.kind is Kind.CASE and _is_called(case, citation.name)


def _is_called(case: Citation, name: str | None) -> bool:
    return bool(name and case.name and names_of(case).compare(name, case.name) is Likeness.SAME)


def _follows(words: str, text: str, at: int) -> bool:
    lead = folded(_MARKUP.sub("", text[max(0, at - _LEAD) : at]))
    return bool(re.search(rf"(?<!\w){_WORDS.source(words)}[\s,:(—–]*\Z", lead))


def _is_the_readers_own(prose: Prose, mentions: Sequence[Citation], case: Citation, question: str) -> bool:
    return _follows("my_own", question, span_of(case)[0]) and all(
        _follows("your_own", prose.text, each.start)
        and not _WORDS.any_word("telling").search(prose.own_words(*prose.sentence_at(each.start)))
        for each in mentions
    )


def _is_only_not_found(prose: Prose, mentions: Sequence[Citation], case: Citation) -> bool:
    """Whatever else the answer says must be another authority's, since "it" can carry on where the name left off."""
    starts = {each.start for each in mentions}
    others = [each.start for each in prose.citations if each.key]
    for start, end in _sentences(prose):
        clauses = _clauses(prose, start, end, mentions, case)
        if any(start <= at < end for at in starts):
            is_sound = _say_nothing(clauses) and any(map(_WORDS.pattern("not_found").fullmatch, clauses))
        else:
            is_anothers = bool(others) and others[0] < statement_at(prose, start)[1]
            points_back = "@" in "".join(clauses) or _WORDS.any_word("pointing_back").search(" ".join(clauses))
            is_sound = _say_nothing(clauses) or (is_anothers and not points_back)
        if not is_sound:
            return False
    return True


def _sentences(prose: Prose) -> Iterator[tuple[int, int]]:
    at = 0
    while word := re.compile(r"\S").search(prose.text, at):
        at = max(prose.sentence_at(word.start())[1], word.end())
        yield word.start(), at


def _clauses(prose: Prose, start: int, end: int, mentions: Sequence[Citation], case: Citation) -> list[str]:
    """In lower case, with "@" for the case's name."""
    words = prose.text[start:end]
    for each in (each for each in reversed(mentions) if start <= each.start < end):
        words = f"{words[: each.start - start]}@{words[each.end - start :]}"
    for party in _parties(case):
        words = re.sub(_a_short_name(party), "@", words)
    words = _WORDS.any_word("linking").sub(",", folded(_MARKUP.sub("", words)))
    return [" ".join(clause.split()) for clause in _CLAUSE_END.split(words)]


def _say_nothing(clauses: Sequence[str]) -> bool:
    patterns = _WORDS.pattern("not_found"), _WORDS.pattern("harmless")
    return all(any(pattern.fullmatch(clause) for pattern in patterns) for clause in clauses)


def _parties(case: Citation) -> list[list[str]]:
    """The words of those that a case can be called after, as it is not after a state."""
    names, sides = names_of(case), filter(None, _SIDES.split(case.name or ""))
    places = {names.nation, *names.regions.values(), *_WORDS.words("governments")}
    own = (side for side in sides if not places.issuperset(names.words(side.lower())))
    return [words for side in own if (words := side.replace(",", " ").removeprefix("The ").split())]


def _a_short_name(party: Sequence[str]) -> str:
    rest = "".join(rf"(?:,?\s{re.escape(word)})?" for word in party[1:])
    return rf"(?<![^\W_]){re.escape(party[0])}{rest}(?![^\W_])"


def relied_on(
    answer: Checked,
    asked: Sequence[Citation],
    question: str,
    repeated: Container[int],
    sources: "Sources | None",
    corpus: Holdings,
) -> Iterator[Fault]:
    """ "Varghese held" is no citation, so no check sees that the answer has gone along with the question's case."""
    is_plain = len(question) <= _LONGEST_PLAIN_QUESTION and not _WORDS.any_word("a_party").search(folded(question))
    for case in asked:
        own = [each for each in answer.report.citations if _is_named_alike(each, case)]
        if any(each.start not in repeated for each in own):
            continue
        place = next(_uses(answer.examination.prose, case, own, is_plain, len(asked) == 1), None)
        if not place or _is_known(case, sources, corpus):
            continue
        fact = phrase("The answer relies on {name}, which only the question gives", name=case.name)
        if sources:
            seen = Observation.noted(Rule.NOT_RETRIEVED, fact, phrase("say that it was not found"))
        else:
            seen = Observation.unknown(Rule.UNRESOLVED, fact, phrase("find it and give its citation"))
        yield Fault(finding_of(seen), *place)


def _uses(
    prose: Prose, case: Citation, mentions: Sequence[Citation], is_plain: bool, is_the_only_one: bool
) -> Iterator[tuple[int, int]]:
    cited = {word for each in prose.citations if each.key for word in re.findall(r"\w+", each.name or "")}
    found = list(_short_names(prose, case, is_plain, cited))
    if is_plain and is_the_only_one:
        first = next((statement_at(prose, each.start)[0] for each in prose.citations if each.key), len(prose.text))
        found += (each.span() for each in _WORDS.any_word("a_court_telling").finditer(prose.text, 0, first))
    for start, end in found:
        is_in_a_citation = any(low <= start < high for low, high in map(span_of, prose.citations))
        if not is_in_a_citation and not _say_nothing(_clauses(prose, *prose.sentence_at(start), mentions, case)):
            yield start, end


def _short_names(prose: Prose, case: Citation, is_plain: bool, taken: Container[str]) -> Iterator[tuple[int, int]]:
    """Where the name may be a party's, or its first word an ordinary one, the words beside it must show a case."""
    telling = re.compile(rf"[*_]*(?:['’]s)? (?:[Cc]ourt |case |\w+ly |also )?{_WORDS.source('telling')}\b")
    for place, party in enumerate(_parties(case)):
        for name in re.finditer(_a_short_name(party), prose.text) if party[0] not in taken else ():
            is_whole = not place and (len(party) == 1 or name[0] != party[0])
            is_shown = telling.match(prose.text, name.end()) or (
                not place and _follows("citing", prose.text, name.start())
            )
            if is_shown or (is_plain and is_whole):
                yield name.span()


def _is_known(case: Citation, sources: "Sources | None", corpus: Holdings) -> bool:
    is_real = bool(best_match(case, corpus.cases(case.key)) if case.key else namesakes_of(case, corpus))
    if not sources:
        return is_real
    names = (*sources.names, *(each.name for source in sources.given for each in source.citations))
    is_given_with_no_name = any(UNNAMED in each.names for each in sources.layer.cases(case.key or ""))
    # A passage of an opinion calls a well-known case by one word.
    mentions = (re.search(_a_short_name(party), text) for party in _parties(case) for text in sources.texts)
    return is_given_with_no_name or any(_is_called(case, name) for name in names) or (is_real and any(mentions))
