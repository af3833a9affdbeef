"""Find, cheaply, the few places in an opinion that are worth a close reading."""

import re
from collections.abc import Iterator

from citeground.corpus.citator.cues import cues
from citeground.corpus.citator.words import WORDS, listed, pattern

_SCREEN = {letters: group for group, listing in WORDS["screen"].items() for letters in listing}
_REACH = 70
_WORDS_BEFORE = 5
_ROUGH_STOP = re.compile(r"(?<=[a-z]{4})\. |\n")
_NAME = r"\b (?! (?: We | The | It | Court | This | That | They | In ) \b ) [A-Z][a-z]+ \b"
_A_CASE = pattern(rf"{_NAME} | [0-9]+ \)? ,")
# "Ash, 1 U.S. 1 (", "the Ash case has since been ", "Ash is "
_A_CASE_BEFORE = pattern(
    rf"""(?: [0-9)] | supra ) [,;]? \s \(? (?: \w+ly \s )? \Z
       | (?: [0-9)] | supra | {_NAME} (?: \s case | \s decision )? ) [,;]? \s
         (?: (?: is | are | was | were | has | have | been | which | \w+ly | also | since | later | be ) \s )*
         (?: (?: in | must | should | limited | confined | to | inconsistent | conflicts? ) \s )* \Z"""
)
# "reject Ash", "departed from the rule announced in Ash", "decline to follow the Ash case"
_A_CASE_AFTER = pattern(
    rf"""\w+ (?: \s (?: follow | question | on | from | with | in ) )? \s
         (?: (?: \w+ \s ){{0,3}} (?: {listed("precedent")} | {listed("portion")} ) \s (?: \w+ \s )? (?: in | of ) \s )?
         (?: the \s (?= \w+ \s (?: case | decision | rule ) ) )? {_NAME}"""
)
# "1 F.3d 1 (1993), ", "aff'd in part and ", "which was "
_AFTER_A_CITATION = pattern(
    r"""(?: [0-9)] (?: , \s | \s \( ) | , \s aff\S+ \s in \s part ,? \s (?: and \s )?
          | \b (?: was | which ) \s (?: \w+ \s )? ) \Z"""
)


def places_to_read(body: str) -> Iterator[int]:
    """Where each such word starts, in order."""
    for at, group in sorted((at, kind) for letters, kind in _SCREEN.items() for at in occurrences(body, letters)):
        start = body.rfind(" ", max(0, at - 12), at) + 1 or at
        start += body.startswith("(", start)
        before, after = body[max(0, start - _REACH) : start], body[start : start + 2 * _REACH]
        if group == "on_appeal" and not _AFTER_A_CITATION.search(before[-40:]):
            continue
        if group == "light" and not (_A_CASE_AFTER.match(after) or _A_CASE_BEFORE.search(before)):
            continue
        if _has_a_cue(before, after):
            yield start


def occurrences(body: str, letters: str) -> Iterator[int]:
    """Far faster than a pattern of alternatives."""
    at = -1
    while (at := body.find(letters, at + 1)) >= 0:
        yield at


def _has_a_cue(before: str, after: str) -> bool:
    """With every name taken for a case's, and too few words before it for a distant "not" to count."""
    lead = _rough_outline(" ".join(_ROUGH_STOP.split(before)[-1].split(" ")[-_WORDS_BEFORE - 1 :]))
    rest = _rough_outline(_ROUGH_STOP.split(after[:1].lower() + after[1:])[0])
    return any(cue.start <= len(lead) + 3 and cue.end > len(lead) for cue in cues(lead + rest))


def _rough_outline(words: str) -> str:
    return _A_CASE.sub("<0>", words).lower().replace("’", "'")
