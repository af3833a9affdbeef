"""The rule `not-binding`: does the text offer as the forum's law an authority that is not?"""

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.forum.foreign_law import binding_in_ukraine, is_foreign, may_govern, passed_off
from citeground.checks.forum.presentation import Presented, presentation
from citeground.checks.forum.sentence import Sentence
from citeground.checks.forum.weight import force_of
from citeground.jurisdictions.forums import forum_named
from citeground.jurisdictions.registry import judiciary
from citeground.model.citation import Kind
from citeground.model.claim import Force, Weight
from citeground.model.finding import Rule
from citeground.model.forum import BindingForce, Forum
from citeground.model.keys import is_as_written
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import NO_FORUM

_NO_FORUM = Observation.skipped(NO_FORUM)
_SOUND = Observation.confirmed(Rule.NOT_BINDING)


def check_forum(mention: Mention, context: Context) -> Observed:
    cited = mention.citation
    if claim := binding_in_ukraine(mention, context.occasion.forum):
        ukraine = context.occasion.forum or forum_named("Ukraine")
        fact = phrase("This is another country's law, but the text presents it as binding in Ukraine")
        yield _not_binding(mention, ukraine, claim, fact, phrase("cite the forum's own, or say whose it is"))
        return
    if not (
        forum := context.occasion.forum or (cited.court and judiciary(cited.jurisdiction).binds_nowhere_in(cited.court))
    ):
        yield _NO_FORUM
        return
    key = mention.citation.key
    if (not key or is_as_written(key)) and mention.citation.kind is not Kind.CASE:
        yield Observation.skipped(phrase("what it refers to is not known"))
        return
    binding = force_of(mention, forum, context) if mention.citation.kind is Kind.CASE else None
    if binding:
        yield Weight(binding.force, binding.reason)
    if is_foreign(mention, forum) and (found := passed_off(mention, forum)):
        law, sentence = found
        fact = phrase("This is another country's law, but the text offers it for “{law}”", law=law)
        yield _not_binding(mention, forum, sentence, fact, phrase("cite the forum's own, or say whose it is"))
    elif binding and binding.force is Force.UNKNOWN:
        yield Observation.skipped(phrase("cannot tell whether it binds"))
    elif binding and binding.force is Force.PERSUASIVE and binding.is_sure:
        yield _if_overstated(mention, binding, forum, context) or _SOUND
    else:
        yield _SOUND


def _if_overstated(mention: Mention, binding: BindingForce, forum: Forum, context: Context) -> Observation | None:
    if not (found := presentation(mention, forum)):
        return None
    how, sentence = found
    if is_foreign(mention, forum) and may_govern(mention, sentence):
        return None
    if how is Presented.AS_THIS_CIRCUITS and not binding.is_from_elsewhere:
        return None
    # What is said of a string of citations is true if it is true of one of them, or of a case that one quotes.
    is_shared = how is not Presented.BY_NAME or sentence.stands_alone or mention.claim.signal
    beside = (mention.context.mentions[member] for member in (*sentence.cluster.members, *sentence.cluster.nested))
    if is_shared and any(other is not mention and _may_bind(other, forum, context) for other in beside):
        return None
    role = phrase("this circuit's") if how is Presented.AS_THIS_CIRCUITS else phrase("controlling")
    fact = phrase(
        "The text presents this case as {role}, but the forum is {name}, and {reason}",
        role=role,
        name=forum.name,
        reason=binding.reason,
    )
    return _not_binding(
        mention, forum, sentence, fact, phrase("cite a case that binds, or offer this one as persuasive")
    )


def _may_bind(mention: Mention, forum: Forum, context: Context) -> bool:
    if mention.citation.kind is not Kind.CASE:
        return not is_foreign(mention, forum)
    binding = force_of(mention, forum, context)
    return binding.force is not Force.PERSUASIVE or not binding.is_sure


def _not_binding(mention: Mention, forum: Forum, sentence: Sentence, fact: str, advice: str) -> Observation:
    evidence = {
        "forum": forum.name,
        "forum_origin": forum.origin.value,
        "sentence": " ".join(mention.examination.prose.text[sentence.start : sentence.end].split()),
    }
    return Observation.contradicted(Rule.NOT_BINDING, fact, advice, evidence=evidence)
