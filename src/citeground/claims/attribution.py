"""Tie each quotation to the citation that it is given as coming from."""

import re
from collections.abc import Iterator
from functools import cache

from citeground.claims import WORDS
from citeground.claims.marks import Span
from citeground.claims.prose import Cluster, Prose
from citeground.model.claim import Quotation

# Anything shorter is as likely a term of art, a defined term or a sneer.
_FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_TERM = 6
_DEFINES = re.compile(r"(?:\((?:the|collectively,?|together,?|hereinafter|далі\W*)|so-called|known as)[\s*]*\Z")
_NAMES = re.compile(
    r"(?:\b(?:(?:en)?titled|terms?|термін\w*|поняття|(?:Закон\w*|Міністрів|Президента)\sУкраїни)|№\s?\S+)[\s*]*\Z"
)
_SENTENCES_TO_LOOK_AHEAD = 3
_MOST_SOURCES = 25
"""The nearest are kept: a text with no full stops would have each quotation sought in every authority."""
_LONGEST_GAP = 25
"""In words, between a quotation and its citation."""
_GOES_ON = re.compile(r"\)?[ ]+(?!at\b|and\b|or\b|et\b)[a-zа-яіїє]")
_OPEN_PARENTHETICAL = re.compile(r"\s*\((?:[a-z]+ing\s+(?:that\s+)?)?[\"“]")
# The start of a name that the grammar left out of a citation: "Ctr. for", of "Ctr. for Immigr. Stud., 9 F.4th at 2"
_PART_OF_A_NAME = re.compile(r"""[\s"”’'.]*+(?!In\s)(?:(?:[A-Z][^\s\d"“”;:()]*|of|for|the|and|&|v\.)\s++){1,12}""")
_DIRECT_SIGNALS = (None, "see", "e.g.", "see, e.g.", "see e.g.", "accord", "quoting")


def quotations(prose: Prose) -> Iterator[Quotation]:
    for span in prose.spans:
        words = _WORD.findall(prose.text, span.start, span.end)
        if len(words) < _FEWEST_WORDS or is_a_name(prose, span):
            continue
        start = _start_of_the_lead(prose, span)
        lead = prose.own_words(start, span.start)
        sources, is_sure = _in_a_parenthetical(prose, span) or _in_prose(prose, span, lead)
        if sources and (is_sure or len(words) > _FEWEST_WORDS):
            yield Quotation(
                text=" ".join(prose.words_of(span.start, span.end).split()),
                start=span.start,
                end=span.end,
                sources=tuple(dict.fromkeys(sources[:_MOST_SOURCES])),
                is_sure=is_sure,
                is_negated=is_negated(prose, span),
            )


def is_negated(prose: Prose, span: Span) -> bool:
    """Whether the document's own sentence puts a negation before the quoted words."""
    start = max(_start_of_the_lead(prose, span), span.start - 300)
    return bool(WORDS.any_word("negation").search(prose.text[start : span.start]))


def _start_of_the_lead(prose: Prose, span: Span) -> int:
    """A colon introduces what follows it, on however distant a line."""
    low = max(0, span.start - 200)
    before = prose.text[low : span.start].rstrip(' \t\r\n\f"“«')
    return prose.sentence_at(low + len(before) - 1 if before.endswith(":") else span.start)[0]


def is_a_name(prose: Prose, span: Span) -> bool:
    """A defined term, or the title of a work or a law."""
    words = _WORD.findall(prose.text, span.start, span.end)
    before = max(0, span.start - 24), span.start - 1
    is_defined = len(words) <= _LONGEST_TERM and _DEFINES.search(prose.text, *before)
    is_title = words[:1] == ["Про"] or all(word[0].isupper() for word in words if len(word) > 3)
    return is_title or bool(is_defined or _NAMES.search(prose.text, *before))


def _in_a_parenthetical(prose: Prose, span: Span) -> tuple[list[int], bool] | None:
    cluster = prose.cluster_before(span.start)
    if not cluster:
        return None
    if span.start >= cluster.end:
        # The grammar reads only a parenthetical that it sees closed, and not one that a page's foot interrupts.
        is_in_one = span.start - cluster.end < 300 and _OPEN_PARENTHETICAL.fullmatch(
            prose.text, cluster.end, span.start
        )
        return ([cluster.members[-1]], True) if is_in_one else None
    holders = [i for i in cluster.members + cluster.nested if prose.extents[i][0] < span.start < prose.extents[i][1]]
    if not holders:
        return [], False
    end = prose.extents[holders[0]][1]
    inner = [index for index in cluster.nested if holders[0] < index and prose.citations[index].start < end]
    return [holders[-1], *holders, *inner], True


def _in_prose(prose: Prose, span: Span, lead: str) -> tuple[list[int], bool]:
    start, end = _start_of_the_lead(prose, span), prose.sentence_at(span.end - 1)[1]
    before = prose.clusters_in(start, span.start)
    after, is_adjacent = _following(prose, span, end)
    if _is_followed_by_the_record(prose, span, min(end, after.start) if after else end, after):
        return [], False
    is_anothers = bool(WORDS.any_word("other_speaker").search(lead))
    earlier = [index for cluster in reversed(before[-_MOST_SOURCES:]) for index in cluster.members[-_MOST_SOURCES:]]
    speaks = bool(before) and _speaks(prose, before[-1], span, lead)
    if span.is_guessed:
        return (
            (after.members, bool(WORDS.any_word("speech").search(lead)) and not is_anothers) if after else ([], False)
        )
    if not after:
        return earlier, speaks and not is_anothers and len(earlier) == 1
    later = [*after.members, *after.nested]
    first = prose.citations[later[0]]
    is_direct = is_adjacent and first.signal in _DIRECT_SIGNALS
    if speaks and (not is_direct or first.signal):
        # "A held that '…'. See also B."
        return [*earlier, *later], not is_anothers and len(earlier) == 1
    return [*later, *earlier], is_direct and not is_anothers


def _speaks(prose: Prose, cluster: Cluster, span: Span, lead: str) -> bool:
    """Whether the sentence makes that citation say the words: not "§ 2 does not say", nor in a later clause."""
    between = prose.own_words(cluster.end, span.start)
    is_near = ";" not in between and len(_WORD.findall(between)) <= _LONGEST_GAP
    is_introduced = (
        span.is_block or lead.rstrip(' "“«\r\n').endswith(":") or bool(WORDS.any_word("speech").search(lead))
    )
    return is_near and is_introduced and not WORDS.any_word("denial").search(between)


def _following(prose: Prose, span: Span, end: int) -> tuple[Cluster | None, bool]:
    """The next citation that can be the quotation's, and whether it comes straight after it or its sentence."""
    for at in (span.end, end):
        for cluster in prose.clusters_in(span.end, at + 120)[:1]:
            is_named = _PART_OF_A_NAME.fullmatch(prose.text, at, cluster.start) and prose.text[at - 1] in '.?!”"'
            if is_named and prose.citations[cluster.members[0]].pin and prose.closes(cluster):
                return cluster, True
    for cluster in prose.clusters_in(span.end, end):
        # Further on in the sentence, a citation may belong to another clause, or be a part of the grammar.
        gap = prose.text[span.end : cluster.start]
        most = _LONGEST_GAP if gap.rstrip().endswith((",", '"', "”", "»", "’", "'")) else 2
        goes_on = _GOES_ON.match(prose.text, cluster.end) and prose.text[cluster.end - 1] != "."
        return cluster, len(_WORD.findall(gap)) <= most and not goes_on
    for distance in range(_SENTENCES_TO_LOOK_AHEAD):
        start, end = prose.sentence_at(end + (not prose.text[end : end + 1].strip()))
        if clusters := prose.clusters_in(start, end):
            is_a_sentence = prose.is_a_sentence(clusters[0])
            return clusters[0] if is_a_sentence or not distance else None, is_a_sentence and not distance
    return None, False


def _is_followed_by_the_record(prose: Prose, span: Span, end: int, after: Cluster | None) -> bool:
    limit = after.start if after else len(prose.text)
    return any(_record().match(prose.text, at, min(limit, at + 80)) for at in (span.end, end))


@cache
def _record() -> re.Pattern[str]:
    """(Smith Decl. ¶ 4)    See Tr. 12    ECF No. 3"""
    words = "|".join(sorted(WORDS.words("record")))
    return re.compile(
        rf"[\s\"”’'.,(\[]*+(?:[Ss]ee,?\s)?(?:[A-Z0-9][\w.'’]*\s){{0,3}}?(?:{words})(?:(?<=[.¶])|\b)[^a-z]"
    )
