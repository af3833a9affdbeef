"""Find every quotation, and tie it to the citation that it is given as coming from.

The shape of the sentence decides. A word list can make a tie surer or less sure, but never hides a quotation.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from citeground.claims import WORDS
from citeground.claims.marks import Span
from citeground.claims.prose import Cluster, Prose
from citeground.model.citation import RECORD, Form
from citeground.model.claim import Quotation, Tie

# Anything shorter is as likely a term of art or a sneer, unless its citation comes straight after it.
_FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_TERM, _LONGEST_TITLE = 6, 30
_DEFINES = re.compile(r"(?:\((?:the|collectively,?|together,?|hereinafter|далі\W*)|so-called|known as)[\s*]*\Z")
_A_TERM = re.compile(r"\b(?:terms?|термін\w*|поняття)[\s*]*\Z")
_A_TITLE = re.compile(r"(?:\b(?:(?:en)?titled|(?:Закон\w*|Міністрів|Президента)\sУкраїни)|№\s?\S+)[\s*]*\Z")
_LONGEST_DOCUMENT = 16
_A_VERB = re.compile(r"(?:ться|[аяую]є|[юуия]ть|[аеи]но|ти)\b|\b(?:є|не|може|має|повин\w+)\b")
_SENTENCES_TO_LOOK_AHEAD = 3
_MOST_SOURCES = 25
"""The nearest are kept: a text with no full stops would have each quotation sought in every authority."""
_LONGEST_GAP = 25
"""In words, between a quotation and its citation."""
_NEAR = 600
"""In characters, how far to either side a quotation of no clear speaker is sought."""
_GOES_ON = re.compile(r"\)?[ ]+(?!at\b|and\b|or\b|et\b)[a-zа-яіїє]|[*_]?[ ]?['’]s\b")
# What makes a case's bare name the source of the words before it: '…' under Mapp    '…' (Mapp)
_CREDITS_A_NAME = re.compile(r"\W*(?:(?:\w+\s+)?(?:in|under|per|to|from|of|by)\W+)?", re.IGNORECASE)
_OPEN_PARENTHETICAL = re.compile(
    r"""[-–\s0-9,]{0,16}+ (?>(?: \( [^()]{1,40} \) [-–\s]*+ ){0,4})        # the rest of a damaged pin, and the date
        [(\[] (?: [a-z]+ing \b (?: [^()] | \( \w{1,4} \) )*? )? ["“]""",
    re.VERBOSE,
)
# The start of a name that the grammar left out of a citation: "Ctr. for", of "Ctr. for Immigr. Stud., 9 F.4th at 2"
_PART_OF_A_NAME = re.compile(r"""[\s"”’'.]*+(?!In\s)(?:(?:[A-Z][^\s\d"“”;:()]*|of|for|the|and|&|v\.)\s++){1,12}""")
_DIRECT_SIGNALS = (None, "see", "e.g.", "see, e.g.", "see e.g.", "accord", "quoting")
_REVIEW_DECLINED = re.compile(r"\b(?:den|dism|ref)")
_ONLY_MARKS = re.compile(r"""[\s"”’'».,(]*""")
# What stands between a citation and the words that it heads, in a list or a table: X: "…"    X — "…"    | X | "…" |
_HEADS = re.compile(r"""[^."“«]{0,40}?[:—–|][\s*_>]*["“«]""")
# The pin of something that is no authority that we read: Letter at 2.    ¶ 4
_ANOTHERS_PIN = re.compile(r"¶|\bat\s+[0-9*]|\b[0-9]+:[0-9]+|https?:")
# The parenthetical of such a source: Ex. A at 2 ("…")    ECF No. 4 (stating that "…")
_IN_ANOTHERS_PARENTHETICAL = re.compile(r"""[0-9)\]]\s*\((?:[a-z]+ing\b[^()]{0,200})?["“]\Z""")
_OPENS_A_LINE = re.compile(r"(?:\A|\n)[ \t#*_•|>0-9.-]*\Z")
_FOOTNOTE_MARK = re.compile(
    r"""(?:["”’'».,]{1,3}+(?:\[\^?)?|(?<=\.)["”]\s{1,2})(?P<label>[0-9]{1,3})(?![0-9.,]|\s[A-Z][\w']*\.)"""
)
_RELATIVE_CLAUSE = re.compile(r"[\s,)]*(?:which|that|where|in\swhich)\s")
_NEXT_ROW = re.compile(r"\|[ \t\r]*\n[ \t]*\|")
_MARK_REACH, _FARTHEST_FOOTNOTE = 7, 8000
_NEW_CLAUSE = re.compile(r";|[,—]\s*(?:and|but|while|whereas|yet|so|because|as|а|але|проте)\s|\bhere\b", re.IGNORECASE)

_Tied = tuple[Sequence[int], Tie]


def quotations(prose: Prose) -> Iterator[Quotation]:
    for span in prose.spans:
        words = _WORD.findall(prose.text, span.start, span.end)
        if not words or _is_a_name(prose, span, words):
            continue
        if len(words) < _FEWEST_WORDS and not _touches_its_citation(prose, span):
            continue
        sources, tie = _in_a_parenthetical(prose, span) or _in_prose(prose, span)
        if len(words) >= _FEWEST_WORDS or tie is Tie.SURE:
            yield Quotation(
                text=" ".join(prose.words_of(span.start, span.end).split()),
                start=span.start,
                end=span.end,
                sources=tuple(dict.fromkeys(sources[:_MOST_SOURCES])),
                tie=tie,
                is_negated=is_negated(prose, span),
                is_block=span.is_block,
            )


def is_negated(prose: Prose, span: Span) -> bool:
    """Whether the document's own sentence puts a negation before the quoted words."""
    start = max(_start_of_the_lead(prose, span), span.start - 300)
    return bool(WORDS.any_word("negation").search(prose.text[start : span.start]))


def is_given_to_another(prose: Prose, quotation: Quotation) -> bool:
    """Whether its sentence names a speaker who is no authority, such as a party or a contract."""
    start = _start_of_the_lead(prose, Span(quotation.start, quotation.end))
    return bool(WORDS.any_word("other_speaker").search(prose.own_words(start, quotation.start)))


def may_change_hands(prose: Prose, quotation: Quotation, is_matched: bool) -> bool:
    """Whether words that are added to the text could still give the quotation to another citation."""
    end = prose.sentence_at(quotation.end - 1)[1]
    if mark := _FOOTNOTE_MARK.search(prose.text, quotation.end, max(end + 1, quotation.end + _MARK_REACH)):
        notes = prose.lines_labelled(mark["label"], mark.end())
        if not notes or not prose.text[notes[0] :].partition("\n")[2].strip():
            return True
    if quotation.is_sure:
        return False
    for _ in range(_SENTENCES_TO_LOOK_AHEAD):
        end = prose.sentence_at(end + 1)[1]
    return max(end, 0 if is_matched else quotation.end + _NEAR) >= len(prose.text)


def _start_of_the_lead(prose: Prose, span: Span) -> int:
    """A colon or a comma introduces what follows it, on however distant a line."""
    low = max(0, span.start - 200)
    before = prose.text[low : span.start].rstrip(' \t\r\n\f"“«>*_')
    return prose.sentence_at(low + len(before) - 1 if before.endswith((":", ",")) else span.start)[0]


def _is_a_name(prose: Prose, span: Span, words: Sequence[str]) -> bool:
    """Whether the span is a defined term, or the title of a work or a law."""
    before = prose.text, max(0, span.start - 24), span.start - 1
    if len(words) <= _LONGEST_TERM and (_DEFINES.search(*before) or _A_TERM.search(*before)):
        return True
    if words[0] == "Про" or _A_TITLE.search(*before):
        return True
    if _names_a_document(prose, span, words):
        return True
    long = [word for word in words if len(word) > 3]
    most = _LONGEST_TERM if all(map(str.isupper, words)) else _LONGEST_TITLE
    return len(words) <= most and all(word[0].isupper() for word in long or words)


def _names_a_document(prose: Prose, span: Span, words: Sequence[str]) -> bool:
    """«заяву про видачу судового наказу» names a paper to file. With a verb, or given as a law's words, it quotes."""
    if span.is_block or len(words) > _LONGEST_DOCUMENT or not WORDS.any_word("document").match(" ".join(words[:3])):
        return False
    lead = prose.text[max(0, span.start - 40) : span.start]
    return not (_A_VERB.search(" ".join(words)) or WORDS.any_word("speech").search(lead))


def _touches_its_citation(prose: Prose, span: Span) -> bool:
    if (holder := prose.cluster_before(span.start)) and span.start < holder.end:
        return True
    following = prose.clusters_in(span.end, span.end + 8)
    is_pinned = bool(following and prose.citations[following[0].members[0]].pin)
    return is_pinned and bool(_ONLY_MARKS.fullmatch(prose.text, span.end, following[0].start))


def _in_a_parenthetical(prose: Prose, span: Span) -> _Tied | None:
    if not (cluster := prose.cluster_before(span.start)):
        return None
    if span.start >= cluster.end:
        # The grammar reads only a parenthetical that it sees closed, and not one that a page's foot interrupts.
        is_open = span.start - cluster.end < 600 and _OPEN_PARENTHETICAL.fullmatch(prose.text, cluster.end, span.start)
        return ([cluster.members[-1]], Tie.SURE) if is_open else None
    holders = [i for i in cluster.members + cluster.nested if prose.extents[i][0] < span.start < prose.extents[i][1]]
    if not holders:
        return cluster.members, Tie.UNCLEAR
    if _REVIEW_DECLINED.search(prose.citations[holders[0]].history or ""):
        # "X, cert. denied, Y (holding that '…')" explains X.
        return [max(index for index in cluster.members if index < holders[0]), *holders], Tie.SURE
    end = prose.extents[holders[0]][1]
    inner = [index for index in cluster.nested if holders[0] < index and prose.citations[index].start < end]
    return [holders[-1], *holders, *inner], Tie.SURE


def _in_prose(prose: Prose, span: Span) -> _Tied:
    start, end = _start_of_the_lead(prose, span), prose.sentence_at(span.end - 1)[1]
    start = max((row.end() - 1 for row in _NEXT_ROW.finditer(prose.text, start, span.start)), default=start)
    after, is_adjacent = _following(prose, span, end)
    if _is_followed_by_the_record(prose, span, min(end, after.start) if after else end, after):
        return (), Tie.UNCLEAR
    is_footnoted = not is_adjacent and _FOOTNOTE_MARK.match(prose.text, span.end)
    if is_footnoted or _IN_ANOTHERS_PARENTHETICAL.search(prose.text, max(0, span.start - 220), span.start):
        return _near(prose, span), Tie.UNCLEAR
    lead = prose.own_words(start, span.start)
    is_anothers = bool(WORDS.any_word("other_speaker").search(_since_a_relative_clause(prose, start, span) or lead))
    later = [*after.members, *after.nested] if after else []
    nearest = later[:1] if is_adjacent else [each.members[-1] for each in prose.clusters_in(start, span.start)[-1:]]
    # A party or a witness is just who speaks in the record.
    is_anothers = is_anothers and not any(prose.citations[index].jurisdiction == RECORD for index in nearest)
    if span.is_guessed:
        return later, Tie.SURE if WORDS.any_word("speech").search(lead) and not is_anothers else Tie.LIKELY
    earlier, tie = _speaker(prose, span, start, lead)
    end = row.start() if (row := _NEXT_ROW.search(prose.text, span.end, end)) else end
    earlier = [*earlier, *(index for each in prose.clusters_in(span.end, end) for index in each.members)]
    signal = prose.citations[later[0]].signal if later else None
    if is_adjacent and not signal:
        return [*later, *earlier], Tie.SURE
    if is_anothers:
        return [*later, *earlier, *_near(prose, span)], Tie.UNCLEAR
    if tie is Tie.SURE:
        # "A held that '…'. See also B."
        return [*earlier, *later], tie
    if is_adjacent:
        return [*later, *earlier], Tie.SURE if signal in _DIRECT_SIGNALS else tie if earlier else Tie.LIKELY
    if after and _is_cited_for_it(prose, span, end, after) and (after.start < end or not _has_its_own_speaker(lead)):
        return [*later, *earlier], Tie.LIKELY
    return [*earlier, *_near(prose, span)], tie


def _since_a_relative_clause(prose: Prose, start: int, span: Span) -> str:
    """In "…under X, which permits '…'", whoever spoke before X is not the speaker."""
    before = prose.clusters_in(start, span.start)
    words = prose.own_words(before[-1].end, span.start) if before else ""
    return words if _RELATIVE_CLAUSE.match(words) else ""


def _has_its_own_speaker(lead: str) -> bool:
    return bool(_WORD.search(lead)) and not _is_that_authority(lead)


def _is_that_authority(words: str) -> bool:
    return bool(WORDS.pattern("that_authority").match(words.lstrip(" \t\r\n*_-•>")))


def _is_cited_for_it(prose: Prose, span: Span, end: int, after: Cluster) -> bool:
    """Whether a citation further on closes the quotation's own sentence, or a run of sentences that all quote."""
    if _ANOTHERS_PIN.search(prose.own_words(span.end, after.start)):
        return False
    if after.start < end:
        return prose.closes(after)
    last = prose.sentence_at(after.start)[0]
    while end < last:
        start, end = prose.sentence_at(end + 1)
        if end <= last and _WORD.search(prose.text, start, end) and not prose.spans_in(start, end):
            return False
    return prose.is_a_sentence(after)


def _speaker(prose: Prose, span: Span, start: int, lead: str) -> _Tied:
    """The citations before the quotation that may be saying it, the nearest first."""
    if before := prose.clusters_in(start, span.start):
        earlier = [index for cluster in reversed(before[-_MOST_SOURCES:]) for index in cluster.members[-_MOST_SOURCES:]]
        tie = _in_its_sentence(prose, before[-1], span, start)
        keys = {prose.citations[index].key for index in before[-1].members}
        return earlier, Tie.LIKELY if tie is Tie.SURE and len(keys) > 1 else tie
    last = prose.cluster_before(span.start)
    if not last or span.start - last.end > _NEAR or _ANOTHERS_PIN.search(prose.own_words(last.end, span.start)):
        return (), Tie.UNCLEAR
    is_just_before = not _WORD.search(prose.text, prose.sentence_at(last.end - 1)[1], max(start, last.end))
    is_the_court = _is_that_authority(lead)
    is_bare = not _WORD.search(lead) or bool(_HEADS.fullmatch(prose.text, start, span.start))
    is_bare = is_bare and (
        is_just_before or bool(_OPENS_A_LINE.search(prose.text, max(0, last.start - 12), last.start))
    )
    if WORDS.any_word("denial").search(lead) or not (is_the_court or is_bare):
        return (), Tie.UNCLEAR
    is_sure = is_just_before and len(last.members) == 1 and (is_the_court or span.is_block)
    return last.members, Tie.SURE if is_sure else Tie.LIKELY


def _in_its_sentence(prose: Prose, cluster: Cluster, span: Span, start: int) -> Tie:
    """How plainly the sentence makes that citation say the words, whatever verb it uses."""
    between = prose.own_words(cluster.end, span.start).strip(' \t\r\n\f,)*_"“«>')
    if WORDS.any_word("denial").search(between) or len(_WORD.findall(between)) > _LONGEST_GAP:
        return Tie.UNCLEAR
    if span.is_block or not _WORD.search(between) or between.endswith(":"):
        return Tie.SURE
    if _NEW_CLAUSE.search(between):
        return Tie.UNCLEAR
    opening = prose.own_words(start, cluster.start).strip(" \t\r\n*_-•>(")
    is_its_subject = between[0].islower() and not WORDS.any_word("new_subject").match(between)
    is_its_subject = is_its_subject and (len(_WORD.findall(opening)) <= 4 or between.endswith("that"))
    is_under_it = bool(WORDS.pattern("under").fullmatch(opening))
    is_the_court = _is_that_authority(between)
    speaks = is_its_subject or is_under_it or is_the_court or WORDS.any_word("speech").search(f"{opening} {between}")
    return Tie.SURE if speaks else Tie.LIKELY


def _near(prose: Prose, span: Span) -> list[int]:
    clusters = prose.clusters_in(span.start - _NEAR, span.end + _NEAR)
    nearest = sorted(clusters, key=lambda each: min(abs(span.start - each.end), abs(each.start - span.end)))
    return [index for each in nearest[:_MOST_SOURCES] for index in each.members[:_MOST_SOURCES]]


def _following(prose: Prose, span: Span, end: int) -> tuple[Cluster | None, bool]:
    """The next citation that can be the quotation's, and whether it comes straight after it or its sentence."""
    if noted := _in_its_footnote(prose, span, end):
        return noted, True
    cluster, is_adjacent = _next_citation(prose, span, end)
    if cluster and _NEXT_ROW.search(prose.text, span.end, cluster.start):
        return None, False
    # One that heads a quotation of its own is the next item of a list.
    heads = _HEADS.match(prose.text, cluster.end) if cluster else None
    return (None, False) if heads and not _NEXT_ROW.search(heads[0]) else (cluster, is_adjacent)


def _in_its_footnote(prose: Prose, span: Span, end: int) -> Cluster | None:
    """The citation that opens a footnote whose mark follows the quotation or its sentence."""
    if any(
        _ONLY_MARKS.fullmatch(prose.text, span.end, each.start) for each in prose.clusters_in(span.end, span.end + 8)
    ):
        return None
    openings = list(filter(None, [prose.footnote_after(span.end, end + 1)]))
    if not openings and (mark := _FOOTNOTE_MARK.search(prose.text, span.end, max(end + 1, span.end + _MARK_REACH))):
        later = prose.lines_labelled(mark["label"], mark.end())
        # A note is at the foot of its page, or else among the endnotes, where no other may have its label.
        openings = [at for at in later if at < mark.end() + _FARTHEST_FOOTNOTE][:1] or later
    cited = [
        cluster
        for opening in openings
        for cluster in prose.clusters_in(opening, opening + 40)[:1]
        if prose.only_leads_to(opening, cluster)
    ]
    return cited[0] if len(cited) == 1 else None


def _next_citation(prose: Prose, span: Span, end: int) -> tuple[Cluster | None, bool]:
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
        is_in_the_grammar = goes_on or not gap.rstrip().endswith((",", '"', "”", "»", "’", "'", "("))
        if is_in_the_grammar and (following := _citation_sentence_at(prose, end)):
            return following, True
        is_in_passing = _is_a_bare_name(prose, cluster) and not _CREDITS_A_NAME.fullmatch(gap)
        return cluster, len(_WORD.findall(gap)) <= most and not goes_on and not is_in_passing
    for distance in range(_SENTENCES_TO_LOOK_AHEAD):
        start, end = prose.sentence_at(end + (not prose.text[end : end + 1].strip()))
        if clusters := prose.clusters_in(start, end):
            is_a_sentence = prose.is_a_sentence(clusters[0])
            return clusters[0] if is_a_sentence or not distance else None, is_a_sentence and not distance
    return None, False


def _is_a_bare_name(prose: Prose, cluster: Cluster) -> bool:
    first = prose.citations[cluster.members[0]]
    return first.form is Form.SHORT and " ".join(first.text.split()) == first.name and not (first.pin or first.signal)


def _citation_sentence_at(prose: Prose, start: int) -> Cluster | None:
    clusters = prose.clusters_in(*prose.sentence_at(start + (not prose.text[start : start + 1].strip())))
    return next(filter(prose.is_a_sentence, clusters[:1]), None)


def _is_followed_by_the_record(prose: Prose, span: Span, end: int, after: Cluster | None) -> bool:
    limit = after.start if after else len(prose.text)
    return any(_record().match(prose.text, at, min(limit, at + 80)) for at in (span.end, end))


@cache
def _record() -> re.Pattern[str]:
    """A citation of the record, such as (Smith Decl. ¶ 4), See Tr. 12, ECF No. 3 or FDA-000354."""
    return re.compile(
        rf"[\s\"”’'.,(\[]*+(?:[Ss]ee,?\s)?(?:[A-Z0-9][\w.'’]*\s){{0,3}}?{WORDS.source('record')}(?:(?<=[.¶])|\b)[^a-z]"
        r"|[\s\"”’'.,(\[]*+(?:[Ss]ee,?\s)?[A-Z]{2,12}[-_\s]{0,40}0[0-9]{3}"
    )
