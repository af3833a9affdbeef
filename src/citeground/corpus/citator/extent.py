"""Tell how far a treatment goes: the whole case, a part of it, or other grounds."""

from citeground.corpus.citator.cues import Cue
from citeground.corpus.citator.roles import Roles
from citeground.corpus.citator.words import listed, pattern
from citeground.model.authority import TreatmentKind

_IN_PART = pattern(listed("in_part"))
_IMPLIED = pattern(listed("implied"))
_OTHER_GROUNDS = pattern(r"[^<;]{0,30} \b on \s (?: an )? other \s ground")
# Courts say these of one point of a case, and leave the rest standing.
_OF_ONE_POINT = pattern(r"disapprov | reced | modified | cannot \s (?: approve | follow )")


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
