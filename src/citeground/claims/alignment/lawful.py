"""Which differences between a quotation and its source are the quoter's right, or the source's noise?"""

import re
from collections.abc import Sequence
from functools import lru_cache

from citeground.claims.alignment.tokens import RAISED, WORD, WORDS, Role, Token, listed, plain

_SHORTEST_TO_LOSE_A_LETTER = 8
_LONGEST_RUNNING_HEAD = 25
_SPECKS = "ilj"
"""What OCR makes of a speck inside a word."""
_PARENTHETICAL = re.compile(r"\((?![0-9])[^()]*(?:\([^()]*\)[^()]*)*\)?")
_ADDRESS = re.compile(r"[0-9]\s?[A-Z][\w.,'’& ]{0,24}\s[0-9*_]|\bat\s(?:p\.\s)?\*?[0-9]|\b(?i:id|ibid|supra|ante)\b|§")
_BEFORE_A_FOOTNOTE_MARK = re.compile(r"(?:[.\"”]|[a-z]{4}[,;])\s*\Z")
_SETS_OFF = ",.;:(\"”’'[—"
_NEGATING_PREFIX = re.compile(r"\[(?:un|non-?|i[lmnr]|dis|не)\]", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[,;:()—]|[.?!][\"”’']*\s")
_NO_NEGATION = re.compile(
    r"\bor not\b|\bnot (?:only|merely|just|simply)\b|\bno (?:less|doubt|matter)\b|\bNo\.|\bне (?:лише|тільки)"
)


def is_same_word(quoted: Token, written: str, source: str) -> bool:
    """`written` is the quoted word as the document has it."""
    if quoted.word == source:
        return True
    if quoted.role is Role.ADAPTED:
        stem, ending = plain(written.partition("[")[0]), plain(written.rpartition("]")[2])
        is_whole = len(source) >= len(stem) + len(ending) and source.startswith(stem) and source.endswith(ending)
        return is_whole and not _NEGATING_PREFIX.match(written) and _negates([quoted.word]) == _negates([source])
    return quoted.role is Role.PLAIN and _is_a_variant(quoted.word, source)


@lru_cache(maxsize=4096)
def _is_a_variant(one: str, other: str) -> bool:
    """Another spelling, or what OCR makes of it. A different ending is a different word: employer, employee."""
    if one.isdigit() or abs(len(one) - len(other)) > 2:
        return False
    if sum(any(word.startswith(start) for word in (one, other)) for start in listed("near_misses")) > 1:
        return False
    if _rewritten(one, "spellings") == _rewritten(other, "spellings"):
        return True
    if any(other[:at] + other[at + 1 :] == one for at in range(1, len(other) - 1) if other[at] in _SPECKS):
        return True
    from rapidfuzz.distance import Indel, Levenshtein

    if _rewritten(one, "misreadings") == _rewritten(other, "misreadings"):
        # "on" and "en", "he" and "be": among short words, a misreading is as likely another word.
        return len(one) > 2 and Levenshtein.distance(one, other) <= 2
    is_long = len(one) >= _SHORTEST_TO_LOSE_A_LETTER
    return is_long and one[:2] == other[:2] and one[-2:] == other[-2:] and Indel.distance(one, other) == 1


def _rewritten(word: str, rules: str) -> str:
    for written, meant in WORDS.table[rules]:
        word = word.replace(written, meant)
    return word


def is_noise(tokens: Sequence[Token], text: str) -> bool:
    """A citation, a footnote's mark, a page's number or head, a label or a speck: none is a word of the sentence."""
    start, end = tokens[0].start, tokens[-1].end
    before = text[max(0, start - 12) : start]
    if text[start] in RAISED:
        return False  # It is an index or a power, since a footnote's raised mark is no token.
    if len(tokens) == 1 and end - start < 4 and before.rstrip("( ").endswith("\n") and text[end : end + 1] in ").":
        return True  # The label of an item in a list.
    if len(tokens) == 1 and tokens[0].word.isdigit() and end - start < 5:
        is_glued = before[-1:].isalpha() or (before[-1:] in (*_SETS_OFF, "*", ")") and not before[-2:-1].isdigit())
        is_on_the_edge = before.rstrip(" ").endswith("\n") and text[end : end + 3].lstrip(" ")[:1] in "\r\n"
        return is_glued or is_on_the_edge or bool(_BEFORE_A_FOOTNOTE_MARK.search(before))
    if all(len(token.word) == 1 and token.word.isascii() and token.word not in "aiy" for token in tokens[:4]):
        return len(tokens) == 1 and not tokens[0].word.isdigit() and before[-1:] != "("
    if before.endswith("\n") and text[end : end + 3].lstrip(".-) ").startswith("\n") and before[-2:-1].isalpha():
        return len(tokens) <= _LONGEST_RUNNING_HEAD
    return before.rstrip()[-1:] in _SETS_OFF and _is_a_citation(text[start:end], before.rstrip().endswith("("))


def _is_a_citation(written: str, is_in_brackets: bool) -> bool:
    if re.match(
        r"(?i)(?:emphasis|italics|footnotes?|citations?|internal)\b.{0,60}(?:added|omitted|supplied|ours)\Z", written
    ):
        return True
    if is_in_brackets and re.match(r"(?:quoting|citing)\s", written):
        return True
    words = WORD.findall(_PARENTHETICAL.sub("", written))
    return bool(_ADDRESS.search(written)) and all(
        not w[0].islower() or plain(w) in listed("in_citations") for w in words
    )


def _negates(words: Sequence[str]) -> bool:
    return not listed("negations").isdisjoint(words)


def _words(written: str) -> list[str]:
    return [plain(word) for word in WORD.findall(_NO_NEGATION.sub("", written))]


def changes_the_sense(quoted: str, source: str) -> bool:
    """One of the two has a negation that the other lacks, or "may" where the other has "shall"."""
    ours, theirs = _words(quoted.replace("[", "").replace("]", "")), _words(source)
    modals = [listed("modals").intersection(words) for words in (ours, theirs)]
    return _negates(ours) != _negates(theirs) or (all(modals) and modals[0].isdisjoint(modals[1]))


def elides_a_negation(elided: str) -> bool:
    """One in a clause that is partly kept. A whole clause or sentence may go, with whatever it says."""
    clauses = [_words(clause) for clause in _CLAUSE_BREAK.split(elided)]
    if len(clauses) == 1:
        return _negates(clauses[0])
    return _negates(clauses[0][:2]) or _negates(clauses[-1][-3:])


def is_slight(quoted: str, source: str) -> bool:
    """Only a small word, or a word's ending."""
    ours, theirs = ([word for word in _words(side) if word not in listed("slight")] for side in (quoted, source))
    return len(ours) == len(theirs) and all(map(_differ_in_ending, ours, theirs))


def _differ_in_ending(one: str, other: str) -> bool:
    if not one.isascii():
        stem = max(4, len(one) - 3, len(other) - 3)
        return one[:stem] == other[:stem]
    endings = ("", "s", "es", "d", "ed", "ing", "ly")
    return any(one.removesuffix(a) == other.removesuffix(b) for a in endings for b in endings)
