"""Is another country's law passed off as the forum's?"""

from citeground.checks.context import Mention
from citeground.checks.forum.presentation import PHRASES, has_word, is_disowned, is_offered
from citeground.checks.forum.sentence import THIS, Sentence, sentence_of
from citeground.jurisdictions.registry import judiciary
from citeground.model.forum import Forum
from citeground.model.word_lists import whole_words

_REACH = 400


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
