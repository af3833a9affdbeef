"""Gather what one opinion says became of the authorities that it cites."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citeground.corpus.citator.appeal import decision_below
from citeground.corpus.citator.captions import Captions
from citeground.corpus.citator.cues import Cue, cues
from citeground.corpus.citator.invalidity import struck_down
from citeground.corpus.citator.outlines import Passage
from citeground.corpus.citator.reading import as_cited
from citeground.corpus.citator.roles import Actor, Roles, roles
from citeground.corpus.citator.screening import places_to_read
from citeground.corpus.citator.words import listed
from citeground.corpus.opinions import Section, sections
from citeground.model.authority import Cited, Remark, Text, TextKind, TreatmentKind

_BEFORE, _AFTER = 1000, 600
_LONGEST_SENTENCE = 1500
_IN_PART = re.compile(listed("in_part"))
_IMPLIED = re.compile(listed("implied"))
_OTHER_GROUNDS = re.compile(r"[^<;]{0,30}\bon (?:an)?other ground")
# One judge's view, in an opinion whose heading was not recognised
_ONE_JUDGE = re.compile(
    r"\b(?:I (?:would|think|believe|cannot|agree|am|do|should)|[Mm]y|the majority|[Tt]he Court today)\b"
)
_NOT_CITED = {Actor.STATUTE: Cited(key=None, name="statute"), Actor.UNNAMED: Cited(key=None)}


def remarks_in(text: Text) -> list[Remark]:
    captions, parts = Captions(text.body), sections(text)
    found: list[Remark] = []
    done = 0
    for at in places_to_read(text.body):
        if at >= done:
            section = next(section for section in parts if at < section.end)
            # Where a text has several opinions, a footnote may be any one's.
            is_the_courts = section.kind is TextKind.MAJORITY or (len(parts) == 1 and text.kind is TextKind.OPINION)
            done, remarks = _read_sentence(text, at, section, captions)
            found += (remark for remark, is_history in remarks if is_history or is_the_courts)
    if parts[0].kind in (TextKind.MAJORITY, TextKind.OPINION):
        found += [*decision_below(text, parts[0]), *struck_down(text, parts[0])]
    distinct = {(remark.about.key, remark.kind, remark.by and remark.by.key, not remark.by): remark for remark in found}
    return list(distinct.values())


def _read_sentence(text: Text, at: int, section: Section, captions: Captions) -> tuple[int, list[tuple[Remark, bool]]]:
    """Where the sentence ends, and its remarks, each with whether it is a citation's history."""
    body, floor, ceiling = text.body, max(section.start, at - _BEFORE), min(section.end, at + _AFTER)
    paragraph = body.rfind("\n", floor, max(floor, at - _BEFORE // 3)) + 1 or floor
    words = body[paragraph : found if (found := body.find("\n", at + _AFTER // 3, ceiling)) > 0 else ceiling]
    passage = Passage(words, captions)
    start, end = passage.prose.sentence_at(at - paragraph)
    sentence = " ".join(words[start:end].split())
    outline = passage.outline(start, end)
    said = list(cues(outline)) if len(sentence) < _LONGEST_SENTENCE else []
    earlier = []
    while said and start > 0 and len(earlier) < 2:
        start, stop = passage.prose.sentence_at(start - 1)
        earlier.append(passage.outline(start, stop))
    remarks = []
    for cue in said:
        if (cast := roles(outline, cue, earlier)) and (cast.is_history or not _ONE_JUDGE.search(sentence)):
            remarks += [(each, cast.is_history) for each in _remarks(text, sentence, outline, cue, cast, passage)]
    return paragraph + end, remarks


def _remarks(text: Text, sentence: str, outline: str, cue: Cue, cast: Roles, passage: Passage) -> Iterator[Remark]:
    is_light = cue.kind.rank >= TreatmentKind.QUESTIONED.rank
    if is_light and cast.by in _NOT_CITED:
        return  # "Smith was questioned" is as likely said of a suspect.
    by = _NOT_CITED.get(cast.by) if isinstance(cast.by, Actor) else as_cited(passage.cases[cast.by])
    kind, words = (cue.kind, cue.kind.value) if is_light else _extent(outline, cue, cast)
    for case in (passage.cases[number] for number in cast.treated if number != cast.by):
        remark = Remark(
            about=as_cited(case), kind=kind, words=words, sentence=sentence, said_in=text.of, source=text.source, by=by
        )
        yield from (replace(remark, about=as_cited(case, key)) for key in (case.key, *case.parallel))


def _extent(outline: str, cue: Cue, cast: Roles) -> tuple[TreatmentKind, str]:
    before, after = outline[: cue.start], outline[cue.end :]
    # In a string of citations, only the words between this one's two cases qualify it.
    clause = before.rpartition(">")[2] + " " + after.partition("<")[0] if cast.is_history else outline
    kind = TreatmentKind.ABROGATED if cue.kind is TreatmentKind.OVERRULED and _IMPLIED.search(clause) else cue.kind
    in_part = TreatmentKind(f"{kind} in part")
    if _OTHER_GROUNDS.match(after):
        return in_part, f"{kind} on other grounds"
    is_qualified = _IN_PART.search(after.partition(";")[0] if cast.is_history and before.endswith("(") else clause)
    return (in_part, in_part.value) if cast.is_of_a_portion or is_qualified else (kind, kind.value)
