"""Is another country's law passed off as the forum's?"""

from dataclasses import replace

from citeground.checks.context import Mention
from citeground.checks.forum.presentation import PHRASES, has_word, is_disowned, is_offered
from citeground.checks.forum.sentence import THIS, Sentence, marked_words, sentence_of
from citeground.jurisdictions.registry import judiciary
from citeground.model.citation import Kind
from citeground.model.forum import Forum
from citeground.model.word_lists import whole_words

_REACH = 400
_NAME_OF_AN_ACT = 60


def is_foreign(mention: Mention, forum: Forum) -> bool:
    return mention.citation.jurisdiction not in (forum.jurisdiction, *judiciary(forum.jurisdiction).receives)


def passed_off(mention: Mention, forum: Forum) -> tuple[str, Sentence] | None:
    """The words that call it the forum's law, where nothing of the forum's own is cited for them."""
    if not (sentence := sentence_of(mention)) or not is_offered(sentence):
        return None
    law = judiciary(forum.jurisdiction).law_names
    claim = whole_words(
        rf"{PHRASES.source('under')} (?:the )?(?P<before>{law})|(?P<after>{law}) {PHRASES.source('lays_down')}"
    )
    found = claim.search(sentence.words)
    if not found or is_disowned(sentence.words, found.start()) or _is_called_foreign(mention, sentence):
        return None
    before, _, after = sentence.words.partition(THIS)
    if not sentence.stands_alone and (is_disowned(sentence.words, len(before)) or has_word("rejected", after)):
        return None
    prose = mention.examination.prose
    beside = (
        prose.citations[i] for cluster in prose.clusters_in(sentence.start, sentence.end) for i in cluster.members
    )
    if any(citation.jurisdiction == forum.jurisdiction for citation in beside):
        return None
    return found["before"] or found["after"], sentence


def binding_in_ukraine(mention: Mention, forum: Forum | None) -> Sentence | None:
    """The Ukrainian sentence that calls another country's statute binding on Ukraine's courts or officials."""
    cited, prose = mention.citation, mention.examination.prose
    if cited.kind is Kind.CASE or (forum and forum.jurisdiction != "ua"):
        return None
    named = prose.text[cited.start : cited.end]
    # "ст. 5 BGB" is read without the name of the code that follows it.
    follows = "" if cited.name else prose.text[cited.end : cited.end + _NAME_OF_AN_ACT].lstrip(" *_")
    is_abroad = (cited.key and cited.jurisdiction in ("us", "uk")) or has_word("foreign_statute", named)
    if not (is_abroad or PHRASES.any_word("foreign_statute").match(follows)):
        return None
    if not mention.examination.says("(?i)бов.яз|повин|мус[ия]") or not (sentence := sentence_of(mention)):
        return None
    if sentence.stands_alone or len(sentence.cluster.members) > 1:
        return None
    words, (start, end) = sentence.words, prose.sentence_at(sentence.end)
    following = marked_words(prose, start, min(end, start + _REACH), sentence.cluster)
    if start == sentence.end and PHRASES.pattern("that_provision").match(following):
        words, sentence = f"{words} {following}", replace(sentence, end=end)
    found = PHRASES.pattern("binds_in_ukraine").search(words) or (
        forum and PHRASES.pattern("binds_the_court").search(words)
    )
    if not found or is_disowned(words, found.start()):
        return None
    own = words.find(THIS)
    if not 0 <= own < found.end() or has_word("turns_away", words[own : found.start()]):
        return None
    context = prose.own_words(max(0, sentence.start - _REACH), sentence.start)
    is_chosen = has_word("chosen_law", f"{context} {words}") or has_word("only_where", words)
    return None if is_chosen else sentence


def may_govern(mention: Mention, sentence: Sentence) -> bool:
    """The document speaks of that country's law somewhere, or is drawing a comparison here."""
    law = judiciary(mention.citation.jurisdiction).law_names
    return has_word("abroad", sentence.words) or mention.examination.says(rf"(?i)\b(?:{law})")


def _is_called_foreign(mention: Mention, sentence: Sentence) -> bool:
    """The text says whose law it is, there or just before, or is drawing a comparison."""
    before = mention.examination.prose.own_words(max(0, sentence.start - _REACH), sentence.start)
    mentions = whole_words(judiciary(mention.citation.jurisdiction).mentions)
    own = f"{sentence.words} {mention.claim.aside}"
    return has_word("abroad", own) or bool(mentions.search(f"{before} {own}"))
