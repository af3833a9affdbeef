"""Is another country's law passed off as the forum's?"""

from citeground.checks.forum.phrases import has_word, source, whole_words
from citeground.checks.forum.presentation import is_disowned, is_offered
from citeground.checks.forum.sentence import THIS, Setting, setting_of
from citeground.checks.use import Use
from citeground.checks.whole_document import whole_document
from citeground.jurisdictions.registry import judiciary
from citeground.model.forum import Forum

_REACH = 400


def is_foreign(use: Use, forum: Forum) -> bool:
    return use.citation.jurisdiction not in (forum.jurisdiction, *judiciary(forum.jurisdiction).receives)


def passed_off(use: Use, forum: Forum) -> tuple[str, Setting] | None:
    """The words that call it the forum's law, where nothing of the forum's own is cited for them."""
    if not (setting := setting_of(use)) or not is_offered(setting):
        return None
    law = judiciary(forum.jurisdiction).law_names
    claim = whole_words(rf"{source('under')} (?:the )?(?P<before>{law})|(?P<after>{law}) {source('lays_down')}")
    found = claim.search(setting.words)
    if not found or is_disowned(setting.words, found.start()) or _is_called_foreign(use, setting):
        return None
    before, _, after = setting.words.partition(THIS)
    if not setting.stands_alone and (is_disowned(setting.words, len(before)) or has_word("rejected", after)):
        return None
    prose = use.reading.prose
    beside = (prose.citations[i] for cluster in prose.clusters_in(setting.start, setting.end) for i in cluster.members)
    if any(citation.jurisdiction == forum.jurisdiction for citation in beside):
        return None
    return found["before"] or found["after"], setting


def may_govern(use: Use, setting: Setting) -> bool:
    """The document speaks of that country's law somewhere, or is drawing a comparison here."""
    law = judiciary(use.citation.jurisdiction).law_names
    return has_word("abroad", setting.words) or whole_document(use.reading).says(rf"(?i)\b(?:{law})")


def _is_called_foreign(use: Use, setting: Setting) -> bool:
    """The text says whose law it is, there or just before, or is drawing a comparison."""
    before = use.reading.prose.own_words(max(0, setting.start - _REACH), setting.start)
    mentions = whole_words(judiciary(use.citation.jurisdiction).mentions)
    own = f"{setting.words} {use.claim.aside}"
    return has_word("abroad", own) or bool(mentions.search(f"{before} {own}"))
