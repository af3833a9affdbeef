"""Gather what one opinion says became of the authorities that it cites."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from citeground.corpus.citator.appeal import decision_below
from citeground.corpus.citator.captions import Captions
from citeground.corpus.citator.cues import Cue, cues
from citeground.corpus.citator.invalidity import holdings_in, struck_down
from citeground.corpus.citator.outlines import Earlier, Passage
from citeground.corpus.citator.reading import as_cited
from citeground.corpus.citator.roles import Actor, Roles, roles
from citeground.corpus.citator.screening import places_to_read
from citeground.corpus.citator.words import listed, pattern
from citeground.corpus.opinions import Section, sections
from citeground.model.authority import Text, TextKind
from citeground.model.history import Cited, Remark, TreatmentKind

_BEFORE, _AFTER = 1000, 600
_LONGEST_SENTENCE = 1500
# One judge's view, in an opinion whose heading was not recognised
_ONE_JUDGE = re.compile(
    r"\b(?:I (?:would|think|believe|cannot|agree|am|do|should)|[Mm]y|the majority|[Tt]he Court today)\b"
)
_NOT_CITED = {Actor.STATUTE: Cited(key=None, name="statute"), Actor.UNNAMED: Cited(key=None)}
_OF_THE_COURT = (TextKind.MAJORITY, TextKind.OPINION)
_IN_PART = pattern(listed("in_part"))
_IMPLIED = pattern(listed("implied"))
_OTHER_GROUNDS = pattern(r"[^<;]{0,30} \b on \s (?: an )? other \s ground")
# Courts say these of one point of a case, and leave the rest standing.
_OF_ONE_POINT = pattern(r"disapprov | reced | modified | cannot \s (?: approve | follow )")


def remarks_in(text: Text) -> list[Remark]:
    captions, parts = Captions(text.body), cache(lambda: sections(text))
    found: list[Remark] = []
    done = 0
    for at in places_to_read(text.body):
        if at >= done:
            done, remarks = _read_sentence(text, at, captions)
            for remark, is_history in remarks:
                if _is_the_courts(at, parts()):
                    found.append(remark)
                elif is_history:
                    found.append(_from_one_judge(remark))
    if text.kind in _OF_THE_COURT:
        found += struck_down(text, (held for held in holdings_in(text.body) if _is_the_courts(held.start(), parts())))
        found += decision_below(text, parts()[0]) if "certiorari" in text.body else ()
    distinct = {(remark.about, remark.kind, remark.by and remark.by.key, not remark.by): remark for remark in found}
    return list(distinct.values())


def _is_the_courts(at: int, parts: list[Section]) -> bool:
    """Where a text has several opinions, a footnote may be any one's."""
    return at < parts[0].end and parts[0].kind in _OF_THE_COURT


def _from_one_judge(remark: Remark) -> Remark:
    """A reversal is a matter of record, but whether a case was overruled can be just what the judges differ on."""
    if remark.kind not in (TreatmentKind.OVERRULED, TreatmentKind.ABROGATED):
        return remark
    return replace(remark, kind=TreatmentKind.APPARENTLY_OVERRULED, words=TreatmentKind.APPARENTLY_OVERRULED.value)


def _read_sentence(text: Text, at: int, captions: Captions) -> tuple[int, list[tuple[Remark, bool]]]:
    """Where the sentence ends, and its remarks, each with whether it is a citation's history."""
    body, floor, ceiling = text.body, max(0, at - _BEFORE), at + _AFTER
    paragraph = body.rfind("\n", floor, max(floor, at - _BEFORE // 3)) + 1 or floor
    words = body[paragraph : found if (found := body.find("\n", at + _AFTER // 3, ceiling)) > 0 else ceiling]
    passage = Passage(words, captions)
    start, end = passage.prose.sentence_at(at - paragraph)
    # The last citation of a sentence that the passage cuts short may have lost its history.
    done = paragraph + end if end < len(words) or found > 0 else at + _AFTER // 2
    return done, list(_remarks(text, passage, start, end)) if end - start < _LONGEST_SENTENCE else []


def _remarks(text: Text, passage: Passage, start: int, end: int) -> Iterator[tuple[Remark, bool]]:
    sentence, outline = " ".join(passage.words[start:end].split()), passage.outline(start, end)
    for cue in cues(outline):
        cast = roles(outline, cue, Earlier(passage, start))
        if not cast or (_ONE_JUDGE.search(sentence) and not cast.is_history):
            continue
        if cue.kind.is_mild and cast.by in _NOT_CITED:
            continue  # "Smith was questioned" is as likely said of a suspect.
        by = _NOT_CITED.get(cast.by) if isinstance(cast.by, Actor) else as_cited(passage.cases[cast.by])
        kind, words = extent(outline, cue, cast)
        for case in (passage.cases[number] for number in cast.treated if number != cast.by):
            about, source = as_cited(case), text.source
            said = Remark(about=about, kind=kind, words=words, sentence=sentence, said_in=text.of, source=source, by=by)
            for key in (case.key, *case.parallel):
                yield replace(said, about=replace(about, key=key)), cast.is_history


def extent(outline: str, cue: Cue, cast: Roles) -> tuple[TreatmentKind, str]:
    """The kind, and the words for it in a message."""
    if cue.kind.is_mild:
        return cue.kind, cue.kind.value
    if cast.is_inferred:
        return TreatmentKind.APPARENTLY_OVERRULED, TreatmentKind.APPARENTLY_OVERRULED.value
    before, after = outline[: cue.start], outline[cue.end :]
    # In a string of citations, only the words between this one's two cases qualify it.
    clause = before.rpartition(">")[2] + " " + after.partition("<")[0] if cast.is_history else outline
    kind = TreatmentKind.ABROGATED if cue.kind is TreatmentKind.OVERRULED and _IMPLIED.search(clause) else cue.kind
    in_part = TreatmentKind(f"{kind} in part")
    if _OTHER_GROUNDS.match(after):
        return in_part, f"{kind} on other grounds"
    if _OF_ONE_POINT.search(outline, cue.start, cue.end):
        return in_part, "disapproved"
    is_qualified = _IN_PART.search(after.partition(";")[0] if cast.is_history and before.endswith("(") else clause)
    return (in_part, in_part.value) if cast.is_of_a_portion or is_qualified else (kind, kind.value)
